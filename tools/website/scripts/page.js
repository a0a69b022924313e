// What every page loads.
import { showProgress } from "./progress.js";
import { addSearch } from "./search.js";
import { assets, loadScript, openedAsFiles } from "./site.js";
import { play } from "./toys.js";

const NEAR_TOP = 80; // pixels below the top bar
const header = document.querySelector("#quarto-header");
const languages = document.querySelector(".languages");
document.querySelector(".quarto-navbar-tools").before(languages);

// The section that the reader is in: its heading is the last to have come near the top.
function currentSection() {
  const top = (section) => section.getBoundingClientRect().top;
  const sections = [...document.querySelectorAll("main section[id], main .anchor")];
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const linked = sections.find((section) => `#${section.id}` === location.hash);
  const reach = atEnd ? innerHeight : header.offsetHeight + NEAR_TOP;
  if (linked && top(linked) >= 0 && top(linked) < reach) return linked;
  const reached = sections.filter((section) => section.matches("section") && top(section) < reach);
  // A heading and its first subheading can both be near the top.
  const first = reached.find((section) => top(section) >= header.offsetHeight);
  return first && !atEnd ? first : reached.at(-1);
}

for (const link of languages.querySelectorAll("a")) {
  for (const event of ["click", "pointerdown"]) {
    link.addEventListener(event, () => (link.hash = currentSection()?.id ?? ""));
  }
}

// A browser shows a local notebook as raw text, but it does save an archive.
if (openedAsFiles) {
  for (const link of document.querySelectorAll("a[data-archive]")) {
    link.href = link.dataset.archive;
    link.download = "";
    link.textContent = link.dataset.archiveLabel;
  }
}

// A formula wraps at its operators. One with a part that cannot wrap is made smaller instead.
function fitFormulas() {
  for (const formula of document.querySelectorAll(".math.display")) {
    formula.style.fontSize = "";
    const size = parseFloat(getComputedStyle(formula).fontSize);
    const share = formula.clientWidth / formula.scrollWidth;
    if (share < 1) formula.style.fontSize = `${0.98 * share * size}px`;
  }
}
document.fonts.ready.then(fitFormulas);
for (const event of ["load", "resize"]) addEventListener(event, fitFormulas);

addSearch(languages);
showProgress();
document.querySelectorAll(".toy").forEach(play);
if (document.querySelector(".exercise")) loadScript(new URL("exercises.js", assets));
