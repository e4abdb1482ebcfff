// Starts the deck of booktools/slides, or lays it out as a handout if the address ends in ?handout.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { wakeHidden } from "../cells/hidden.js";
import { startFigures } from "../figures/figure.js";
import { FROM_DISK } from "../site.js";
import * as status from "../status.js";
import { place, rewind, showStepsPanel } from "./slide.js";
import { IN_SPEAKERS_WINDOW, joinWindows, MESSAGES } from "./speaker.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".reveal"));
const stage = /** @type {HTMLElement} */ (root.querySelector(".slides"));
const slides = [...stage.querySelectorAll(":scope > section")];

// A slide has the screen's shape, from 16:9 to 4:3. slides.css gives the extra height to its parts.
const WIDTH = 1344;
const LOWEST = 756;
const TALLEST = 1008;
const ACTS_ON_A_CLICK = "a, button, figure, details";

const SETTINGS = {
  width: WIDTH,
  margin: 0,
  maxScale: 5,
  center: false,
  display: "grid",
  transition: /** @type {const} */ ("none"),
  hash: true,
  hashOneBasedIndex: !IN_SPEAKERS_WINDOW, // which counts from 0 in the addresses of its frames
  controls: false,
  progress: false,
  scrollActivationWidth: 0,
  defaultTiming: /** @type {any} */ (60), // reveal.js mistypes it
  plugins: [Notes],
};

/** @param {number} height */
const setHeight = (height) => root.style.setProperty("--extra", `${height - LOWEST}px`);

/** @param {import("reveal.js").RevealApi} deck */
function fitScreen(deck) {
  const height = Math.min(Math.max((WIDTH * innerHeight) / innerWidth, LOWEST), TALLEST);
  setHeight(height);
  deck.configure({ height });
}

/** @param {import("reveal.js").RevealApi} deck */
function turnByMouse(deck) {
  // The press decides: a drag that ends beside its slider is a click on the slide, too.
  let onBlank = false;
  stage.addEventListener("pointerdown", ({ target }) => {
    onBlank = !deck.isOverview() && !(/** @type {Element} */ (target).closest(ACTS_ON_A_CLICK));
  });
  stage.addEventListener("click", ({ target }) => {
    const clicked = /** @type {Element} */ (target);
    if (clicked.matches("footer .back")) deck.prev();
    else if (clicked.matches("footer .on") || (onBlank && !getSelection()?.toString())) deck.next();
  });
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
  turnByMouse(deck);
  status.placeIn(stage);

  const started = deck.initialize();
  deck.configure(MESSAGES); // only now, since a frame's address overrides SETTINGS
  await started;
  fitScreen(deck);
  addEventListener("resize", () => fitScreen(deck));
  joinWindows(deck);
  Object.assign(window, { deck });
}

/** @returns {Promise<number[]>} the numbers of the slides that hold more than fits some screen */
async function handout() {
  root.className = "handout";
  for (const slide of slides) rewind(slide, ".fragment");
  await Promise.all([...root.querySelectorAll("img")].map((image) => image.decode()));
  /** @param {Element} part */
  const overflows = (part) =>
    part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
  const overfull = [TALLEST, LOWEST].flatMap((height) => {
    setHeight(height);
    return slides.filter((slide) =>
      [...slide.querySelectorAll(".words, .picture")].some(overflows),
    );
  });
  return slides.flatMap((slide, k) => (overfull.includes(slide) ? [k + 1] : []));
}

/** From disk a point snaps to its stops, which is no news for the hall. @param {Element} figure */
const stayAsleep = async (figure) => figure.querySelector(".status")?.replaceChildren();

startFigures(FROM_DISK ? stayAsleep : wakeHidden);
slides.forEach(showStepsPanel);
const typeset = window.MathJax.startup.promise.then(() => document.fonts.ready);
if (location.search === "?handout") Object.assign(window, { handout: typeset.then(handout) });
else typeset.then(present);
