// A toy shows the frame that its controls select. The package computed every frame.
export function play(toy) {
  const runs = JSON.parse(toy.dataset.runs);
  const [slider, image, output] = ["[type=range]", "img", "output"].map((x) => toy.querySelector(x));
  const show = () => {
    const frames = runs[toy.querySelector(":checked")?.value ?? 0];
    slider.max = frames.length - 1;
    const frame = frames[slider.value];
    image.src = frame.src;
    image.alt = output.textContent = frame.text;
    slider.setAttribute("aria-valuetext", frame.text);
  };
  const preload = () => runs.flat().forEach((frame) => (new Image().src = frame.src));
  toy.addEventListener("input", show);
  toy.addEventListener("input", preload, { once: true });
  addEventListener("pageshow", show); // browsers restore controls on Back
  show();
}
