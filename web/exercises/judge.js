// Verdicts on numbers and proofs, as rlmbook/exercises gives them. Texts are places in a page's list.
import { asThousands, read, Unreadable } from "./typed.js";

/**
 * @typedef {[value: number | string, tolerance: number]} Bounds
 * @typedef {{name: string, label: number, count: boolean, right: Bounds, mistakes: [...Bounds, hint: number][]}} Amount
 * @typedef {{name: string, label: number, options: string[], hints: number[], value: string}} Choice
 * @typedef {{name: string, text: number, why: number, after?: string[][], aside?: number}} Line A false one has no `after`.
 */

/** @param {number} answer @param {[...Bounds, ...unknown[]]} bounds */
const agree = (answer, [value, tolerance]) =>
  answer === Number(value) || Math.abs(answer - Number(value)) <= tolerance;

/** @param {Amount | Choice} quantity @param {string} text @returns {[state: string, ...hints: number[]]} */
export function judgeQuantity(quantity, text) {
  if (!text.trim()) return ["blank", 0];
  if ("options" in quantity)
    return text === quantity.value
      ? ["right", 0]
      : ["wrong", quantity.hints[quantity.options.indexOf(text)] ?? 0];
  let number, grouped;
  try {
    [number, grouped] = [read(text), read(asThousands(text))];
  } catch (error) {
    if (error instanceof Unreadable) return [error.message, 0];
    throw error;
  }
  if (agree(number, quantity.right)) return ["right", 0];
  if (grouped !== number && (quantity.count || agree(grouped, quantity.right)))
    return ["thousands", 0];
  const made = quantity.mistakes.filter((mistake) => agree(number, mistake));
  if (made.length) return ["wrong", ...made.map((mistake) => mistake[2])];
  if (quantity.count) return [number % 1 ? "fractional" : "wrong", 0];
  const rounded =
    Number(number.toPrecision(2)) === number &&
    agree(number, [quantity.right[0], Math.abs(number) / 20]);
  return [rounded && Number.isFinite(number) ? "rough" : "wrong", 0];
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
