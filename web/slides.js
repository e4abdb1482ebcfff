// Starts a deck of booktools/slides: breaks what is too long, and binds clicker and proof.
import Reveal from "reveal.js";
import { startHiddenCells } from "./cells/hidden.js";
import { startFigures } from "./figures/figure.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".reveal"));
const SMALLEST = 20; // px

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;

/** Move parts to a further slide until the rest fits; where that cannot help, shrink the type.
 * @param {Element} slide */
function fit(slide) {
  const parts = /** @type {HTMLElement} */ (slide.querySelector(".parts"));
  const breakable = !slide.matches(".frage, :has(.picture)");
  const moved = [];
  while (breakable && parts.scrollHeight > parts.clientHeight + 1 && parts.children.length > 1) {
    moved.unshift(parts.removeChild(parts.children[parts.children.length - 1]));
  }
  for (let size = parseFloat(getComputedStyle(parts).fontSize); size > SMALLEST && overflows(parts); ) {
    parts.style.fontSize = `${--size}px`;
  }
  const picture = /** @type {HTMLElement | null} */ (slide.querySelector(".picture"));
  // With room for the line that a figure may add while Python loads.
  const cramped = () => picture && picture.clientHeight - 30 < (picture.firstElementChild?.clientHeight ?? 0);
  for (let width = 560; width > 300 && cramped(); width -= 10) picture?.style.setProperty("--panel", `${width}px`);
  if (moved.length === 0) return;
  const next = /** @type {Element} */ (slide.cloneNode());
  const rest = Object.assign(document.createElement("div"), { className: "parts" });
  moved[0].classList.remove("fragment");
  rest.append(...moved);
  next.append(slide.children[0].cloneNode(true), rest);
  slide.after(next);
  fit(next);
}

/** @param {import("reveal.js").RevealApi} deck */
function bindClicker(deck) {
  /** @param {string | undefined} address */
  const open = (address) => location.assign(address ?? "");
  // In the capturing phase, since a slider that has the focus would take these keys for itself.
  addEventListener("keydown", (event) => {
    const { next, prev } = deck.availableFragments();
    const actions = new Map([
      ["PageDown", () => (deck.isLastSlide() && !next ? open(root.dataset.after) : deck.next())],
      ["PageUp", () => (deck.isFirstSlide() && !prev ? open(`${root.dataset.before}#/999`) : deck.prev())],
      ["n", () => open(root.dataset.after)],
    ]);
    const action = actions.get(event.key);
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    action();
  }, true);
}

/** A proof's steps and its figure's slider move together. @param {import("reveal.js").RevealApi} deck */
function bindProof(deck) {
  const slider = () => /** @type {HTMLInputElement | null} */ (deck.getCurrentSlide().querySelector("input[name=step]"));
  for (const type of ["slidechanged", "fragmentshown", "fragmenthidden"]) {
    deck.on(type, () => {
      const [input, step] = [slider(), Math.max(deck.getIndices().f ?? 0, 0)];
      if (!input || input.valueAsNumber === step) return;
      input.valueAsNumber = step;
      input.dispatchEvent(new Event("input"));
    });
  }
  root.addEventListener("input", ({ target }) => target === slider() && deck.navigateFragment(slider()?.valueAsNumber));
}

startFigures(startHiddenCells());
addEventListener("load", async () => {
  await window.MathJax.startup.promise;
  await document.fonts.ready;
  root.querySelectorAll(".slides > section").forEach(fit);
  const deck = new Reveal(root, {
    ...{ width: 1280, height: 720, margin: 0, center: false, display: "grid", transition: "none" },
    ...{ hash: true, controls: false, slideNumber: "c/t", scrollActivationWidth: 0 },
  });
  await deck.initialize();
  bindClicker(deck);
  bindProof(deck);
  Object.assign(window, { deck });
});
