// For booktools/marks: draws the formulas of a page into it, so that it needs no script or font.
import { PAGE } from "./parts.js";
import { setLine, worded } from "./written/lines.js";

const FORMULA = /\\\((.*?)\\\)|\\\[(.*?)\\\]/gs;
/** In place of a formula while the page is a tree, since copying drawings is slow. */
const SLOT = /<slot name="(\d+)"><\/slot>/g;
const GLYPH = /(?<=href="#)MJX[\w-]+/g;

/** @type {any} */
const { MathJax } = window;
/** The place in `drawings` of each formula so far. @type {Map<string, number>} */
const places = new Map();
/** @type {string[]} */
const drawings = [];

/** @param {RegExpExecArray} formula */
function slotFor([whole, inline, displayed]) {
  if (!places.has(whole)) {
    const tex = inline ?? displayed;
    const drawing = MathJax.tex2svg(tex, { display: inline === undefined }).firstChild;
    drawing.removeAttribute("aria-hidden");
    drawing.setAttribute("aria-label", tex);
    places.set(whole, drawings.push(drawing.outerHTML) - 1);
  }
  return Object.assign(document.createElement("slot"), { name: String(places.get(whole)) });
}

/** Only the book and `setLine` make such an element, so no TeX is a student's. @param {Element} math */
function makeSlots(math) {
  const text = math.textContent;
  const parts = [];
  let end = 0;
  for (const formula of text.matchAll(FORMULA)) {
    parts.push(text.slice(end, formula.index), slotFor(formula));
    end = formula.index + formula[0].length;
  }
  math.replaceChildren(...parts, text.slice(end));
}

/** The letters and signs that the drawings in a page refer to. @param {string} html */
function glyphsOf(html) {
  const used = new Set(html.match(GLYPH));
  /** @type {Element[]} */
  const known = [...MathJax.startup.output.fontCache.getCache().children];
  const glyphs = known.filter(({ id }) => used.has(id)).map(({ outerHTML }) => outerHTML);
  return `<svg style="display: none"><defs>${glyphs.join("")}</defs></svg>`;
}

/** @param {string} html */
function withFormulas(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const text of page.querySelectorAll(".typed, .worded")) {
    const number = text.closest("[data-exercise]")?.getAttribute("data-exercise");
    const exercise = PAGE.exercises.find((each) => each.number === number);
    if (text.matches(".typed")) text.replaceChildren(setLine(text.textContent, exercise));
    else text.replaceChildren(...worded(text.textContent, exercise));
  }
  page.querySelectorAll(".math").forEach(makeSlots);
  const drawn = page.documentElement.outerHTML.replace(SLOT, (_, place) => drawings[place]);
  return `<!doctype html>${drawn.replace("</body>", () => `${glyphsOf(drawn)}</body>`)}\n`;
}

Object.assign(globalThis, { withFormulas });
