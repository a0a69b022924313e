// Search by plain substrings, since Chinese and Japanese have no spaces to find words by.
import { edition, element, loadScript, say, site } from "./site.js";

const MOST_RESULTS = 20;
const EXCERPT = 150; // characters
const POINTS = { heading: 6, defined: 5, title: 12, together: 3, code: 0.7 };
const ENDING = /(?<=[a-z]{4})(ence|ent|ing|ed|es|e|s)$/; // so that "diverge" finds "diverging"

const plain = (text) => text.normalize("NFKC").toLowerCase();
const count = (text, forms) => forms.reduce((sum, form) => sum + text.split(form).length - 1, 0);

// For each word or quoted phrase, the forms in which the book may have it.
function terms(query) {
  const parts = [...plain(query).matchAll(/["“「]([^"”」]+)["”」]?|[^\s"“”「」,、。?]+/g)];
  return parts.map(([word, phrase]) => {
    const typed = phrase?.trim().replace(/\s+/g, " ") || word;
    const forms = [typed];
    for (const [other, ours] of Object.entries(site.spellings)) {
      if (typed.includes(other)) forms.push(typed.replaceAll(other, ours));
    }
    return phrase ? forms : forms.map((form) => form.replace(ENDING, ""));
  });
}

// A section teaches a term if its heading names it or its text defines it. Every term must occur.
function score(section, wanted, whole) {
  section.plain ??= Object.fromEntries(
    ["title", "heading", "defined", "text", "code"].map((field) => [field, plain(section[field])]),
  );
  let total = 0;
  for (const forms of wanted) {
    let points = Math.log2(1 + count(section.plain.text, forms));
    for (const field of ["heading", "defined", "title", "code"]) {
      if (count(section.plain[field], forms)) points += POINTS[field];
    }
    if (!points) return 0;
    const share = count(section.plain.defined, forms) ? 1 : section.passing;
    total += share * Math.sqrt(points); // all the terms in fair measure beat one term many times
  }
  if (wanted.length > 1 && section.plain.text.includes(whole)) total += Math.sqrt(POINTS.together);
  return total * section.weight;
}

function excerpt(section, wanted) {
  const forms = wanted.flat().sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${forms.map((x) => x.replace(/[^\p{L}\p{N} ]/gu, "\\$&")).join("|")})`, "i");
  const start = Math.max(section.text.search(pattern) - EXCERPT / 4, 0);
  const pieces = section.text.slice(start, start + EXCERPT).split(pattern);
  const marked = pieces.map((piece, k) => (k % 2 ? element("mark", {}, piece) : piece));
  return [start ? "…" : "", ...marked, start + EXCERPT < section.text.length ? "…" : ""];
}

function results(sections, query) {
  const wanted = terms(query);
  const whole = wanted.map(([typed]) => typed).join(" ");
  return sections
    .map((section) => ({ section, score: score(section, wanted, whole) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RESULTS)
    .map(({ section }) => {
      const name = element("strong", {}, [section.title, section.heading].filter(Boolean).join(" › "));
      const href = new URL(section.address, edition).href;
      return element("li", {}, element("a", { href }, name, ...excerpt(section, wanted)));
    });
}

export function addSearch(after) {
  const label = say("search");
  const input = element("input", { type: "search", ariaLabel: label, placeholder: label });
  const [status, list] = [element("p", { role: "status" }), element("ol")];
  const close = element("button", { type: "button", onclick: () => dialog.close() }, say("close"));
  const bar = element("div", {}, input, close);
  const dialog = element("dialog", { id: "search-dialog", ariaLabel: label }, bar, status, list);
  const button = element("button", { id: "open-search", ariaLabel: label, className: "bi bi-search" });
  let loading;

  async function show() {
    try {
      await (loading ??= loadScript(new URL("search-index.js", edition)));
    } catch {
      loading = null;
      status.textContent = say("search_failed");
      return;
    }
    list.replaceChildren(...results(window.mlcourseSections, input.value));
    status.textContent = input.value.trim() && !list.children.length ? say("no_results") : "";
  }

  function open() {
    dialog.showModal();
    show();
  }

  button.onclick = open;
  input.oninput = show;
  dialog.onclick = (event) => (event.target === dialog || event.target.closest("a")) && dialog.close();
  dialog.onkeydown = (event) => {
    if (event.isComposing) return; // the keys belong to the input method
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    if (event.key === "Escape") dialog.close();
    if (event.key === "Enter" && event.target === input) stops[1]?.click();
    if (step || (event.key === "Enter" && event.target === input)) event.preventDefault();
  };
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, [contenteditable], dialog")) {
      event.preventDefault();
      open();
    }
  });
  after.after(button);
  document.body.append(dialog);
}
