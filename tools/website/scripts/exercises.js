// The editors of an exercise page: checking, keeping, resetting and downloading the answers.
import { makeEditor } from "./editor.js";
import { mark, PATIENCE, stop } from "./python.js";
import { element, openedAsFiles, say, site } from "./site.js";
import { load, save } from "./store.js";

const sheet = document.querySelector(".worksheet");
const { page, prelude } = sheet.dataset;
const button = (key, onclick) => element("button", { type: "button", className: key, onclick }, say(key));
const withCode = (text) => text.split("`").map((part, k) => (k % 2 ? element("code", {}, part) : part));

function obstacle() {
  if (openedAsFiles) return "needs_server";
  return window.WebAssembly && window.Worker ? null : "needs_browser";
}

function described({ heading, paragraphs, printed }) {
  const parts = [element("strong", {}, heading)];
  for (const [text, block] of paragraphs) {
    parts.push(element("p", {}, ...withCode(text)));
    if (block) parts.push(element("pre", {}, block));
  }
  if (printed) parts.push(element("p", {}, say("printed")), element("pre", {}, printed));
  return parts;
}

class Exercise {
  constructor(box) {
    Object.assign(this, box.dataset); // task, name and starter
    const kept = load(page, this.task);
    const hint = element("small", { id: `${this.task}-keys` }, say("editor_keys"));
    this.editor = makeEditor({
      code: kept?.code ?? this.starter,
      label: say("editor_label", { name: this.task }),
      describedBy: hint.id,
      onChange: () => this.following || this.keep(this.status && "tried"),
      onCheck: () => this.check(),
    });
    this.checkButton = button("check", () => this.check());
    this.stopButton = Object.assign(button("stop", () => stop()), { hidden: true });
    this.tick = element("span", { className: "tick" });
    this.report = element("div", { className: "report", role: "status" });
    this.warning = element("p", { className: "unsaved", role: "alert" });
    const buttons = [this.checkButton, this.stopButton, button("reset", () => this.reset())];
    const controls = element("div", { className: "controls" }, ...buttons, this.tick);
    box.replaceChildren(this.editor.dom, controls, hint, this.warning, this.report);
    this.show(kept?.status);
  }

  show(status) {
    this.status = this.tick.dataset.status = status ?? "";
    this.tick.textContent = { passed: `✓ ${say("passed")}`, tried: say("tried") }[status] ?? "";
  }

  keep(status) {
    this.show(status);
    const kept = save(page, this.task, { code: this.editor.code, status: status || null });
    this.warning.textContent = kept ? "" : say("not_kept");
  }

  // Take up what another tab has stored, so that typing here does not undo it.
  follow() {
    const kept = load(page, this.task);
    const code = kept?.code ?? this.starter;
    this.following = true;
    if (code !== this.editor.code) this.editor.code = code;
    this.following = false;
    this.show(kept?.status);
  }

  reset() {
    if (this.editor.code !== this.starter && !confirm(say("reset_sure"))) return;
    this.editor.code = this.starter;
    save(page, this.task, null);
    this.show(null);
    this.tell("");
  }

  tell(status, ...parts) {
    this.report.dataset.status = status;
    this.report.replaceChildren(...parts);
  }

  async check() {
    if (obstacle()) return this.tell("fault", ...withCode(say(obstacle())));
    if (exercises.some((other) => other.busy)) return this.busy || this.tell("fault", say("busy"));
    const { task, name } = this;
    const code = this.editor.code;
    const others = exercises.filter((other) => other !== this);
    const answers = Object.fromEntries(others.map((other) => [other.task, other.editor.code]));
    const bar = element("progress", { ariaLabel: say("loading") });
    this.setBusy(true);
    this.tell("working", say("loading"), bar);
    const verdict = await mark({ lang: site.lang, prelude, task, name, code, answers }, (news) => {
      if (news.running) this.tell("working", say("checking"));
      else bar.value = news.share;
    });
    this.setBusy(false);
    if (verdict.fault) return this.tell("fault", say(verdict.fault, { seconds: PATIENCE }));
    this.tell(verdict.status, ...described(verdict));
    const judged = verdict.status !== "blank" && code === this.editor.code;
    if (judged) this.keep(verdict.status === "passed" ? "passed" : "tried");
  }

  setBusy(busy) {
    if (document.activeElement === this.stopButton) this.checkButton.focus();
    this.busy = busy;
    this.stopButton.hidden = !busy;
  }
}

async function downloadAnswers() {
  const link = document.querySelector("a.download");
  const note = sheet.querySelector("[role=status]");
  try {
    const notebook = await (await fetch(link.href)).json();
    for (const { task, editor } of exercises) {
      notebook.cells.find((cell) => cell.id === `${task}-start`).source = editor.code;
    }
    const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
    element("a", { href, download: link.download.replace(".ipynb", "_answers.ipynb") }).click();
    note.textContent = "";
  } catch {
    note.replaceChildren(...withCode(say(openedAsFiles ? "needs_server" : "download_failed")));
  }
}

const exercises = [...document.querySelectorAll(".exercise")].map((box) => new Exercise(box));
sheet.append(button("download_answers", downloadAnswers), element("p", { role: "status" }));
if (obstacle()) sheet.querySelector("p").replaceChildren(...withCode(say(obstacle())));
const followAll = () => exercises.forEach((exercise) => exercise.follow());
addEventListener("storage", followAll);
addEventListener("pageshow", (event) => event.persisted && followAll());
