// A proof of class "mit-bild" and the figure after it advance together: scrolling moves the figure's
// slider "step", and the slider scrolls to its step.
import { figureIn } from "./figure.js";

const MARGIN = 6; // px

/** @param {Element} proof @returns {Element[]} */
function wrapSteps(proof) {
  const steps = [];
  for (const part of [...proof.children]) {
    if (/^Schritt \d/.test(part.querySelector(":scope > strong")?.textContent ?? "")) {
      steps.push(
        proof.insertBefore(
          Object.assign(document.createElement("div"), { className: "step" }),
          part,
        ),
      );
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
  const control = () => figureIn(cell)?.controls.find(({ name }) => name === "step");
  const slider = () =>
    /** @type {HTMLInputElement | null} */ (cell.querySelector("input[name=step]"));
  /** @param {string} selector */
  const heightOf = (selector) => cell.querySelector(selector)?.getBoundingClientRect().height ?? 0;

  /** The part of the screen that the top bar and the picture leave to the text. */
  const room = () => {
    const top =
      (document.querySelector(".bd-header-article")?.getBoundingClientRect().height ?? 0) + MARGIN;
    const beside = getComputedStyle(both).display === "grid";
    const bottom =
      innerHeight - MARGIN - (beside ? 0 : heightOf(".cell_output") - heightOf("figcaption"));
    // Like a scroll bar's thumb, the line that is being read moves down the room as the proof moves up.
    const { top: start, height } = proof.getBoundingClientRect();
    return { top, bottom, start, height, way: Math.max(height - (bottom - top), height / 3) };
  };
  const stepInView = () => {
    const { top, start, height, way } = room();
    const line = start + (height * (top - start)) / way;
    return Math.max(
      steps.findLastIndex((step) => step.getBoundingClientRect().top <= line),
      0,
    );
  };

  /** @param {number} now */
  const mark = (now) => {
    steps.forEach((step, k) => step.classList.toggle("current", k === now));
    const panels = cell.querySelector(".panels");
    const subject = control()?.panels[now] ?? 0;
    panels?.scrollTo({ left: (subject * panels.scrollWidth) / panels.childElementCount }); // where only one fits
  };

  /** Where the slider has left the page; the scroll event that follows is not the reader's. */
  let placed = NaN;
  /** The whole step if it fits, and its heading in any case. @param {number} now */
  const scrollToStep = (now) => {
    const step = steps[now]?.getBoundingClientRect();
    if (!step) return;
    const { top, bottom, start, height, way } = room();
    const centred = start - top + (way * (step.top + step.height / 2 - start)) / height;
    scrollBy({
      top: Math.min(Math.max(centred, step.bottom - bottom), step.top - top),
      behavior: "instant",
    });
    placed = scrollY;
  };

  let leading = false; // whether the slider's move comes from scrolling
  const follow = () => {
    const [input, now] = [slider(), stepInView()];
    if (!input || input.valueAsNumber === now || scrollY === placed || cell.querySelector(".large"))
      return;
    placed = NaN;
    leading = true;
    input.valueAsNumber = now;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    leading = false;
  };
  cell.addEventListener("input", ({ target }) => {
    const input = slider();
    if (!input || target !== input) return;
    mark(input.valueAsNumber);
    if (!leading) scrollToStep(input.valueAsNumber);
  });
  new ResizeObserver(() =>
    both.style.setProperty("--caption", `${heightOf("figcaption")}px`),
  ).observe(both);

  const first = slider()?.valueAsNumber ?? 0;
  mark(first);
  const { id } = figureIn(cell)?.element ?? {};
  const linked =
    new URLSearchParams(location.search).get("bild") === id && location.hash === `#${id}`;
  if (!linked) return addEventListener("scroll", follow);
  // The figure's "Link" leads to its step, once the formulas have their height.
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    mark(first);
    scrollToStep(first);
    addEventListener("scroll", follow);
  });
}

export function coupleProofs() {
  for (const proof of document.querySelectorAll(".bd-article .mit-bild:has(+ .cell .explorer)")) {
    couple(proof, /** @type {Element} */ (proof.nextElementSibling));
  }
}
