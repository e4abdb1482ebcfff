// The search page: hits with excerpts, renewed while the reader types.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { finder, WORD } from "./finder.js";

/** @typedef {import("./finder.js").Hit} Hit */

const AT_ONCE = 15;
const EXCERPT = { before: 12, length: 42 }; // in words; a formula counts as one
const FORMULA = /\\\(.*?\\\)|\\\[.*?\\\]/;
const FORMULA_OR_WORD = new RegExp(`(${FORMULA.source}|${WORD.source})`, "u");

const [input, status, list, more] =
  /** @type {[HTMLInputElement, Element, Element, HTMLElement]} */ (
    ["input", "[role=status]", "ol", "button"].map((part) =>
      document.querySelector(`.bd-search-container ${part}`),
    )
  );
const find = finder(SEARCH_INDEX);
/** @type {Hit[]} */
let waiting = [];

/** Words and formulas stand at the odd positions. @param {string} text */
const pieces = (text) => text.split(FORMULA_OR_WORD);

/**
 * A displayed formula joins the line, without the breaks that fit it to a phone.
 * @param {string} formula with its delimiters
 */
function inLine(formula) {
  const tex = formula.slice(2, -2).replace(/\\(begin|end)\{(split|aligned|gathered)\}/g, "");
  const needsBreaks = tex.includes("\\begin"); // such as a matrix
  const joined = needsBreaks ? tex : tex.replace(/&\s*(\\q?quad)?|\\\\(\[\w+\])?/g, " ");
  return element("span", { className: "math" }, `\\(${joined}\\)`);
}

/** @param {string[]} text @param {Hit["matches"]} matches */
function marked(text, matches) {
  return text.map((piece) => {
    if (FORMULA.test(piece)) return inLine(piece);
    return matches(piece) ? element("mark", {}, piece) : piece;
  });
}

/** The words around the first match, or the first words if the title matches. @param {Hit} hit */
function excerpt({ place, matches }) {
  const text = pieces(place.text);
  const first = pieces(place.title).some(matches) ? 0 : text.findIndex(matches);
  const start = first < EXCERPT.length ? 0 : first - 2 * EXCERPT.before;
  const end = start + 2 * EXCERPT.length;
  return [
    start ? "… " : "",
    ...marked(text.slice(start, end), matches),
    end < text.length ? " …" : "",
  ];
}

/** @param {Hit} hit */
function item(hit) {
  const { place, matches } = hit;
  const shown = `${place.title} ${place.text}`;
  const inView = shown.match(WORD)?.some(matches);
  const found = new Set(
    pieces(shown.toLowerCase()).filter((piece) => piece.length > 1 && matches(piece)),
  );
  // Sphinx's script on the page marks the words that `highlight` names.
  const href = place.url.replace("#", `?highlight=${encodeURIComponent([...found].join(" "))}#`);
  const link = element("a", { href }, ...marked(pieces(place.title || place.within), matches));
  const where = element("small", {}, ...marked(pieces(place.page), () => false));
  if (!inView) where.append(" · ", tr("im eingeklappten Teil"));
  const text = element("p", { className: place.kind === "cell" ? "code" : "" }, ...excerpt(hit));
  return element("li", {}, link, where, text);
}

function showMore() {
  const items = waiting.splice(0, AT_ONCE).map(item);
  list.append(...items);
  more.hidden = !waiting.length;
  const { startup } = window.MathJax;
  startup.promise = startup.promise.then(() =>
    window.MathJax.typesetPromise(items.filter((li) => li.isConnected)),
  );
}

/** @param {number} count @param {string} query */
function tally(count, query) {
  if (count === 0) return tr("Keine Treffer für „{query}“", { query });
  if (count === 1) return tr("1 Treffer für „{query}“", { query });
  return tr("{count} Treffer für „{query}“", { count, query });
}

function search() {
  const query = input.value.trim();
  waiting = find(query);
  status.textContent = query && tally(waiting.length, query);
  list.replaceChildren();
  showMore();
}

addEventListener("DOMContentLoaded", () => {
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  search();
  more.addEventListener("click", showMore);
  input.addEventListener("input", () => {
    const address = new URL(location.href);
    address.searchParams.set("q", input.value);
    history.replaceState(null, "", address); // for the way back
    search();
  });
});
