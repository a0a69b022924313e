// Answers and verdicts, shared by all editions. docs/site.md describes the format.
// Each task has its own entry, so that two tabs cannot undo each other's work.
const key = (page, task) => `mlcourse:1:${page}:${task}`;
export const CHANGED = "mlcourse:changed";

export function load(page, task) {
  try {
    const { code, status } = JSON.parse(localStorage.getItem(key(page, task)));
    return typeof code === "string" ? { code, status } : null;
  } catch {
    return null; // there is none, or the browser forbids storage
  }
}

// Says whether it was kept. A null answer removes the entry.
export function save(page, task, answer) {
  try {
    if (answer) localStorage.setItem(key(page, task), JSON.stringify(answer));
    else localStorage.removeItem(key(page, task));
  } catch {
    return false;
  }
  dispatchEvent(new Event(CHANGED));
  return true;
}
