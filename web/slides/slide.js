// What moves on one slide: its figure, and the options of its question.
import { figureIn } from "../figures/figure.js";

/**
 * @typedef {object} Moves what the lecturer can change by hand
 * @property {import("../figures/figure.js").FrameRequest} [request]
 * @property {boolean[]} opened for each option
 */

/**
 * Move the slide's figure as these elements say, one after the other.
 * @param {Element} slide
 * @param {Iterable<Element>} elements
 */
export function place(slide, elements) {
  /** @type {Record<string, number>} */
  const position = {};
  for (const each of elements) Object.assign(position, positionOf(each));
  for (const [name, index] of Object.entries(position)) figureIn(slide)?.choose(name, index);
}

/** @param {Element} element @returns {Record<string, number>} */
const positionOf = (element) => JSON.parse(element.getAttribute("data-position") ?? "{}");

/**
 * Show the slide as it is after some of its clicks.
 * @param {Element} slide
 * @param {string} made selects those clicks
 */
export function rewind(slide, made) {
  place(slide, [...slide.querySelectorAll(".picture"), ...slide.querySelectorAll(made)]);
  for (const option of slide.querySelectorAll("details")) {
    option.open = option.matches(`.richtig:has(~ .verdict:is(${made}))`);
  }
}

/**
 * Where a slide shows one panel, a slider that names a panel for each value brings that one up. The
 * line of numbers is shown only while it is known to be about the panel in view.
 * @param {Element} slide
 */
export function showStepsPanel(slide) {
  const picture = /** @type {HTMLElement | null} */ (slide.querySelector(".picture"));
  const figure = figureIn(slide);
  const first = picture?.dataset.panel;
  const k = figure?.controls.findIndex(({ panels }) => panels.length) ?? -1;
  if (!figure || !first || k < 0) return;
  const { name, panels } = figure.controls[k];
  figure.addEventListener("frame", () => {
    const step = figure.request.position[k];
    const described = `${panels[step] + 1}`;
    picture.dataset.panel = step === positionOf(picture)[name] ? first : described;
    picture.classList.toggle("described", picture.dataset.panel === described);
  });
}

/** @param {Element} slide @returns {Moves} */
export const movesOn = (slide) => ({
  request: figureIn(slide)?.request,
  opened: [...slide.querySelectorAll("details")].map(({ open }) => open),
});

/** @param {Element} slide @param {Moves} moves */
export function repeat(slide, { request, opened }) {
  slide.querySelectorAll("details").forEach((option, k) => (option.open = opened[k]));
  const figure = figureIn(slide);
  if (!figure || !request) return;
  figure.request = request;
  figure.redraw();
  if (Object.keys({ ...request.spots, ...request.places }).length) figure.wake();
}
