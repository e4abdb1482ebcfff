// Verdicts on numbers and proofs, as rlmbook/exercises gives them. Texts are places in a page's list.
import { asThousands, NoValue, stated } from "./typed.js";

/**
 * @typedef {[value: number | string, tolerance: number]} Bounds
 * @typedef {{name: string, label: number}} Named
 * @typedef {Named & {count: boolean, holds: string, right: Bounds, mistakes: [...Bounds, hint:
 *   number][]}} Amount
 * @typedef {Named & {points: Record<string, number>[], holds: string, symbols: number, values:
 *   number[], mistakes: [values: number[], hint: number][]}} Formula
 * @typedef {Named & {options: string[], storedAs: string[], hints: number[], right: number}} Choice
 * @typedef {Amount | Formula | Choice} Quantity
 * @typedef {[state: string, ...hints: number[]]} Judgement
 * @typedef {import("./typed.js").Grammar} Grammar
 * @typedef {{name: string, alias?: string, text: number, why: number, after?: string[][], aside?:
 *   number}} Line A false one has no `after`. `alias` is its name while the exercise is withheld.
 */

const ACCURACY = 0.00501;

/** @param {number} answer @param {[...Bounds, ...unknown[]]} bounds */
const agree = (answer, [value, tolerance]) =>
  answer === Number(value) || Math.abs(answer - Number(value)) <= tolerance;

/** @param {Quantity} quantity @param {string} text @param {Grammar} grammar @returns {Judgement} */
export function judgeQuantity(quantity, text, grammar) {
  if (!text.trim()) return ["blank"];
  if ("options" in quantity) {
    const chosen = quantity.storedAs.indexOf(text);
    return chosen === quantity.right ? ["right"] : ["wrong", quantity.hints[chosen] ?? 0];
  }
  try {
    if ("points" in quantity) return judgeFormula(quantity, text, grammar);
    return judgeAmount(quantity, text, grammar);
  } catch (error) {
    return whyUnread(quantity, error);
  }
}

/**
 * All that can be said without the answer: the entry's value, or why it has none.
 * @param {Amount | Formula} quantity @param {string} text @param {Grammar} grammar
 * @returns {number | Judgement}
 */
export function readQuantity(quantity, text, grammar) {
  try {
    if ("points" in quantity) return stated(text, grammar, quantity.points[0]).value;
    const { value } = stated(text, grammar);
    const isAmbiguous = quantity.count && stated(asThousands(text), grammar).value !== value;
    return isAmbiguous ? ["thousands"] : value;
  } catch (error) {
    return whyUnread(quantity, error);
  }
}

/** @param {Amount | Formula} quantity @param {unknown} error @returns {Judgement} */
function whyUnread(quantity, error) {
  if (!(error instanceof NoValue)) throw error;
  const unread = ["unreadable", "symbols"].includes(error.message);
  return unread && "points" in quantity ? ["formula", quantity.symbols] : [error.message];
}

/** @param {string[]} relations @param {string} holds @returns {Judgement} */
function byRelation(relations, holds) {
  if (relations.every((sign) => sign === holds)) return ["right"];
  return [holds || relations.includes("≠") ? "relation" : "bare"];
}

/** @param {Amount} amount @param {string} text @param {Grammar} grammar @returns {Judgement} */
function judgeAmount({ count, holds, right, mistakes }, text, grammar) {
  const { value, relations } = stated(text, grammar);
  const grouped = stated(asThousands(text), grammar).value;
  if (agree(value, right)) return byRelation(relations, holds);
  if (grouped !== value && (count || agree(grouped, right))) return ["thousands"];
  const hints = mistakes.filter((mistake) => agree(value, mistake)).map((mistake) => mistake[2]);
  if (hints.length || !Number.isFinite(value)) return ["wrong", ...hints];
  if (count) return [value % 1 ? "fractional" : "wrong"];
  const hasTwoDigits = Number(value.toPrecision(2)) === value;
  const isNear = agree(value, [right[0], Math.abs(value) / 20]);
  return [hasTwoDigits && isNear ? "rough" : "wrong"];
}

/** @param {Formula} formula @param {string} text @param {Grammar} grammar @returns {Judgement} */
function judgeFormula({ points, holds, values, mistakes }, text, grammar) {
  const readings = points.map((point) => stated(text, grammar, point));
  const alike = (/** @type {number[]} */ expected) =>
    expected.every((goal, k) =>
      agree(readings[k].value, [goal, Math.max(ACCURACY * Math.abs(goal), 1e-12)]),
    );
  if (alike(values))
    return byRelation(
      readings.flatMap(({ relations }) => relations),
      holds,
    );
  return ["wrong", ...mistakes.filter(([wrong]) => alike(wrong)).map(([, hint]) => hint)];
}

/**
 * @param {{lines: Line[], claim: string}} proof @param {string[]} names
 * @returns {[state: string, place: number, why: number]} The place counts from 1, and is 0 for no line.
 */
export function judgeProof({ lines, claim }, names) {
  /** @type {[string, number, number] | undefined} */
  let detour;
  for (const [k, name] of names.entries()) {
    const { after, why, aside } = /** @type {Line} */ (lines.find((line) => line.name === name));
    if (!after) return ["false", k + 1, why];
    if (!after.every((need) => need.some((other) => names.slice(0, k).includes(other))))
      return ["early", k + 1, why];
    if (aside) detour ??= ["detour", k + 1, aside];
  }
  if (!names.includes(claim)) return [names.length ? "unfinished" : "blank", 0, 0];
  return detour ?? ["right", 0, 0];
}
