// Starts the deck of booktools/slides, or lays it out as a handout if the address ends in ?handout.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { wakeHidden } from "./cells/hidden.js";
import { figureIn, startFigures } from "./figures/figure.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".reveal"));
const slides = [...root.querySelectorAll(".slides > section")];

const SETTINGS = {
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 5,
  center: false,
  display: "grid",
  transition: /** @type {const} */ ("none"),
  hash: true,
  hashOneBasedIndex: true,
  controls: false,
  slideNumber: /** @type {const} */ ("c/t"),
  scrollActivationWidth: 0,
  defaultTiming: /** @type {any} */ (60), // reveal.js mistypes it
  plugins: [Notes],
};

/**
 * Move the slide's figure as these elements say, one after the other.
 * @param {Element} slide
 * @param {Iterable<Element>} elements
 */
function place(slide, elements) {
  /** @type {Record<string, number>} */
  const position = {};
  for (const each of elements) {
    Object.assign(position, JSON.parse(each.getAttribute("data-position") ?? "{}"));
  }
  for (const [name, index] of Object.entries(position)) figureIn(slide)?.choose(name, index);
}

/**
 * Show the slide as it is after some of its clicks.
 * @param {Element} slide
 * @param {string} made selects those clicks
 */
function rewind(slide, made) {
  place(slide, [...slide.querySelectorAll(".picture"), ...slide.querySelectorAll(made)]);
  for (const option of slide.querySelectorAll("details")) {
    option.open = option.matches(`.richtig:has(~ .verdict:is(${made}))`);
  }
}

async function present() {
  const deck = new Reveal(root, SETTINGS);
  for (const type of ["ready", "slidechanged", "fragmenthidden"])
    deck.on(type, () => rewind(deck.getCurrentSlide(), ".visible"));
  // A click moves only what it names, so that the lecturer's own moves stay.
  deck.on("fragmentshown", (/** @type {any} */ { fragments }) => {
    if (fragments[0].matches(".verdict")) rewind(deck.getCurrentSlide(), ".visible");
    else place(deck.getCurrentSlide(), fragments);
  });
  // A slider or a point that kept the focus would take the clicker's keys for itself.
  const release = () =>
    document.activeElement instanceof HTMLElement && document.activeElement.blur();
  addEventListener("pointerup", () => setTimeout(release));
  addEventListener("keydown", ({ key }) => key.startsWith("Page") && release(), true);
  await deck.initialize();
  Object.assign(window, { deck });
}

/** @returns {Promise<number[]>} the numbers of the slides that hold more than fits */
async function handout() {
  root.className = "handout";
  for (const slide of slides) rewind(slide, ".fragment");
  await Promise.all([...root.querySelectorAll("img")].map((image) => image.decode()));
  /** @param {Element} part */
  const overflows = (part) =>
    part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
  return slides.flatMap((slide, k) =>
    [slide, ...slide.querySelectorAll(".words")].some(overflows) ? [k + 1] : [],
  );
}

startFigures(wakeHidden);
const typeset = window.MathJax.startup.promise.then(() => document.fonts.ready);
if (location.search === "?handout") Object.assign(window, { handout: typeset.then(handout) });
else typeset.then(present);
