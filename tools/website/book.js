// The toys: show the frame that the controls select.
for (const toy of document.querySelectorAll(".toy")) {
  const show = () => {
    const frame = toy.querySelector("[type=range]").value;
    const choice = toy.querySelector(":checked")?.value;
    for (const item of toy.querySelectorAll("[data-frame]")) {
      const chosen = item.dataset.frame === frame && item.dataset.choice === choice;
      item.toggleAttribute("hidden", !chosen);
      if (chosen) toy.querySelector("output").textContent = item.dataset.text;
    }
  };
  toy.addEventListener("input", show);
  window.addEventListener("pageshow", show); // browsers restore controls on Back
  show();
}

// The language switch moves to the top bar, and keeps the section being read.
const languages = document.querySelector(".languages");
document.querySelector("#quarto-search").before(languages);
languages.addEventListener("click", (event) => {
  const passed = [...document.querySelectorAll("main section.level2")].filter(
    (section) => section.getBoundingClientRect().top < window.innerHeight / 3,
  );
  if (event.target.href) event.target.hash = passed.at(-1)?.id ?? "";
});
