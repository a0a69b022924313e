// Beside each page of exercises in the contents: how many of its tasks have passed.
import { edition, element, say, site } from "./site.js";
import { CHANGED, load } from "./store.js";

function mark() {
  const links = document.querySelectorAll("#quarto-sidebar a[href], main li a[href]");
  for (const [page, { address, tasks }] of Object.entries(site.worksheets)) {
    const answers = tasks.map((task) => load(page, task));
    const passed = answers.filter((answer) => answer?.status === "passed").length;
    const href = new URL(address, edition).href;
    for (const link of [...links].filter((link) => link.href === href)) {
      link.querySelector(".tally")?.remove();
      if (!answers.some(Boolean)) continue;
      const done = passed === tasks.length ? "✓ " : "";
      const title = say("tally", { passed, total: tasks.length });
      link.append(element("span", { className: "tally", title }, `${done}${passed}/${tasks.length}`));
    }
  }
}

export function showProgress() {
  for (const event of [CHANGED, "storage", "pageshow"]) addEventListener(event, mark);
  mark();
}
