// A proof of class "mit-bild" and the figure after it advance together: scrolling moves the
// figure's slider "step", and the slider scrolls to its step.
import { element } from "../dom.js";
import { figureIn } from "./figure.js";

const MARGIN = 6; // px

/** @param {Element | null} part */
const heightOf = (part) => part?.getBoundingClientRect().height ?? 0;

/**
 * A step begins with a paragraph that opens in bold with a word and the step's number.
 * @param {Element} proof
 */
function wrapSteps(proof) {
  const steps = [];
  for (const part of [...proof.children]) {
    const opening = part.querySelector(":scope > strong")?.textContent ?? "";
    if (Number(/^\S+\s(\d+)/.exec(opening)?.[1]) === steps.length + 1) {
      const step = element("div", { className: "step" });
      part.before(step);
      steps.push(step);
    }
    steps.at(-1)?.append(part);
  }
  return steps;
}

class ProofWithPicture {
  /** Where the slider has left the page. The scroll event that follows is not the reader's. */
  placedAt = NaN;

  /**
   * @param {Element} proof
   * @param {Element} cell holds the figure, which Python may replace
   */
  constructor(proof, cell) {
    this.proof = proof;
    this.cell = cell;
    this.both = element("div", { className: "proof-and-picture" });
    proof.before(this.both);
    this.both.append(proof, cell);
    this.steps = wrapSteps(proof);
    this.mark();

    addEventListener("scroll", () => this.followScroll());
    cell.addEventListener("linked", () => this.scrollToStep());
    cell.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "step") this.scrollToStep();
    });
    const measureCaption = () =>
      this.both.style.setProperty("--caption", `${heightOf(cell.querySelector("figcaption"))}px`);
    new ResizeObserver(measureCaption).observe(this.both);
  }

  /** The index of the step that the figure is set to, and of the panel that shows it. */
  shown() {
    const figure = figureIn(this.cell);
    const k = figure?.controls.findIndex(({ name }) => name === "step") ?? -1;
    if (!figure || k < 0) return undefined;
    const step = figure.request.position[k];
    return { step, panel: figure.controls[k].panels[step] ?? 0 };
  }

  /** The part of the screen that the top bar and the picture leave to the text. */
  room() {
    const top = heightOf(document.querySelector(".bd-header-article")) + MARGIN;
    const picture =
      heightOf(this.cell.querySelector(".cell_output")) -
      heightOf(this.cell.querySelector("figcaption"));
    const beside = getComputedStyle(this.both).display === "grid";
    const bottom = innerHeight - MARGIN - (beside ? 0 : picture);
    // Like a scroll bar's thumb, the line that is being read moves down the room as the proof moves
    // up. `way` is how far the page scrolls while that line passes through the whole proof.
    const { top: start, height } = this.proof.getBoundingClientRect();
    const way = Math.max(height - (bottom - top), height / 3);
    return { top, bottom, start, height, way };
  }

  stepInView() {
    const { top, start, height, way } = this.room();
    const line = start + (height * (top - start)) / way;
    const last = this.steps.findLastIndex((step) => step.getBoundingClientRect().top <= line);
    return Math.max(last, 0);
  }

  /** Highlight the figure's step, and bring its panel into view where only one fits. */
  mark() {
    const { step = 0, panel = 0 } = this.shown() ?? {};
    this.steps.forEach((each, k) => each.classList.toggle("current", k === step));
    const panels = this.cell.querySelector(".panels");
    panels?.scrollTo({ left: (panel * panels.scrollWidth) / panels.childElementCount });
  }

  /** Show the whole step if it fits, and its heading in any case. */
  scrollToStep() {
    this.mark();
    const step = this.steps[this.shown()?.step ?? -1]?.getBoundingClientRect();
    if (!step) return;
    const { top, bottom, start, height, way } = this.room();
    const toCentre = start - top + (way * (step.top + step.height / 2 - start)) / height;
    const toShowEnd = step.bottom - bottom;
    const toKeepHeading = step.top - top;
    scrollBy({ top: Math.min(Math.max(toCentre, toShowEnd), toKeepHeading), behavior: "instant" });
    this.placedAt = scrollY;
  }

  followScroll() {
    const shown = this.shown();
    if (!shown || scrollY === this.placedAt || this.cell.querySelector(".large")) return;
    const inView = this.stepInView();
    if (inView === shown.step) return;
    this.placedAt = NaN;
    figureIn(this.cell)?.choose("step", inView);
    this.mark();
  }
}

export function coupleProofs() {
  for (const proof of document.querySelectorAll(".bd-article .mit-bild:has(+ .cell .explorer)")) {
    new ProofWithPicture(proof, /** @type {Element} */ (proof.nextElementSibling));
  }
}
