// A proof of class "mit-bild" and the figure after it advance together: scrolling moves the figure's
// slider "step", and the slider scrolls to its step.
import { figureIn } from "./figure.js";

/** @param {Element} proof @returns {Element[]} */
function wrapSteps(proof) {
  const steps = [];
  for (const part of [...proof.children]) {
    if (/^Schritt \d/.test(part.querySelector(":scope > strong")?.textContent ?? "")) {
      steps.push(proof.insertBefore(Object.assign(document.createElement("div"), { className: "step" }), part));
    }
    steps.at(-1)?.append(part);
  }
  return steps;
}

/** @param {Element} proof @param {Element} cell */
function couple(proof, cell) {
  const both = Object.assign(document.createElement("div"), { className: "proof-and-picture" });
  proof.before(both);
  both.append(proof, cell);
  const steps = wrapSteps(proof);
  const slider = () => /** @type {HTMLInputElement | null} */ (cell.querySelector("input[name=step]"));
  const picture = () => cell.querySelector(".explorer")?.getBoundingClientRect() ?? new DOMRect();
  const beside = () => getComputedStyle(both).display === "grid";
  const textEnd = () => (beside() ? innerHeight : Math.min(picture().top, innerHeight));

  /** @param {number} now */
  const mark = (now) => {
    steps.forEach((step, k) => step.classList.toggle("current", k === now));
    const panels = cell.querySelector(".panels");
    const subject = figureIn(cell)?.controls.find(({ name }) => name === "step")?.panels[now] ?? 0;
    panels?.scrollTo({ left: (subject * panels.scrollWidth) / panels.childElementCount }); // where only one fits
  };
  let leading = false; // whether the slider's move comes from scrolling
  addEventListener("scroll", () => {
    const input = slider();
    const now = Math.max(steps.findLastIndex((step) => step.getBoundingClientRect().top + 90 < textEnd()), 0);
    if (!input || input.valueAsNumber === now || cell.querySelector(".large")) return;
    leading = true;
    input.valueAsNumber = now;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    leading = false;
  });
  cell.addEventListener("input", ({ target }) => {
    const input = slider();
    if (!input || target !== input) return;
    const step = steps[input.valueAsNumber];
    mark(input.valueAsNumber);
    if (leading || !step) return;
    const end = innerHeight - (beside() ? 0 : picture().height);
    scrollBy({ top: step.getBoundingClientRect().bottom + 8 - end, behavior: "instant" });
  });
  mark(0);
}

export function coupleProofs() {
  for (const proof of document.querySelectorAll(".bd-article .mit-bild:has(+ .cell .explorer)")) {
    couple(proof, /** @type {Element} */ (proof.nextElementSibling));
  }
}
