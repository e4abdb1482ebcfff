// Lines of a proof, and the judge's words on them, set as formulas.
import { element } from "../../dom.js";
import { asText } from "../answers.js";
import { tokens } from "../notation.js";
import { PAGE } from "../parts.js";
import { GAP, lineElement } from "../typeset.js";

/**
 * @typedef {object} Exercise
 * @property {string} kind
 * @property {string} number
 * @property {string} anchor
 * @property {string} definition
 * @property {boolean} withheld
 * @property {import("../typeset.js").Vocabulary} vocabulary
 * @property {string[]} buttons
 * @property {string[]} reasons
 */

const LAST_BRACKET = /(?<!∈ ?|in )\[([^[\]]*)\][\s.$∎□]*$/;

/**
 * The line without its reason, and that, as phrases.py tells them apart.
 * @param {string} line
 * @param {Exercise} exercise
 */
export function withoutReason(line, { vocabulary, kind }) {
  const found = line.match(LAST_BRACKET);
  if (!found || found[1].length > 100) return [line, ""];
  const inside = tokens(found[1], vocabulary, PAGE.kinds[kind]);
  const isNote = inside.some((token) => token.kind === "word" || "=≔≤<≥>≠∈→".includes(token.text));
  const hasName = inside.some((token) => token.kind === "name");
  if (hasName && !isNote && !"+*/:".includes(inside[0].text)) return [line, ""];
  return [line.slice(0, found.index), found[1]];
}

/** @param {string} typed @param {Exercise} exercise @param {object} [options] */
function formula(typed, { vocabulary, kind }, options) {
  const names = { ...vocabulary.names, [GAP]: GAP };
  return lineElement(typed, { ...vocabulary, names }, PAGE.kinds[kind], options);
}

/** @param {string} line @param {Exercise} exercise */
export function setLine(line, exercise, unfinished = false) {
  const [statement, reason] = withoutReason(line, exercise);
  const cited = reason && element("span", { className: "written-reason" }, `[${reason}]`);
  return element(
    "span",
    { className: "written-set" },
    formula(statement, exercise, { large: true, unfinished }),
    " ",
    cited,
  );
}

/**
 * A text of the judge, which has its formulas between backticks.
 * @param {unknown} text
 * @param {Exercise} exercise
 */
export const worded = (text, exercise) =>
  asText(text)
    .split("`")
    .map((part, k) => (k % 2 ? formula(part, exercise) : part));
