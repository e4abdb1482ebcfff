// The value of a typed number or formula. rlmbook/exercises/typed.py does the same, step for step.
import { hasDecimalComma } from "../language.js";
import { parse, respelt, tokens, Unreadable, vocabularyOf } from "./notation.js";

/** @typedef {import("./notation.js").Grammar & {phrases: import("./notation.js").Table}} Grammar */

const MOST_CHARACTERS = 100;
const MAYBE_GROUPED = /(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![.,]?\d)/g;
const GROUPED = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g;
const GROUPED_OR_LISTED = /^[([]?([1-9]\d{0,2}(?:,[1-9]\d\d)+)[)\]]?$/;
const DECIMAL_COMMA =
  /(?<![^\s;|])(?![([][^\s;|]*[)\]](?!\S))([^\s;|,.]*\d),(\d[^\s;|,.]*)(?=,?(?![^\s;|]))/g;
const EQUAL = ["=", "≈", "≔"];
const RELATIONS = [...EQUAL, "≤", "≥", "<", ">", "≠"];
/** @type {Record<string, string>} */
const MIRRORED = { "≤": "≥", "≥": "≤", "<": ">", ">": "<" };
const INFINITIES = new Map(Object.entries({ "∞": Infinity, "+∞": Infinity, "-∞": -Infinity }));
/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": Math.pow,
  neg: (a) => -a,
  "(": (a) => a,
  "|": Math.abs,
  "√": Math.sqrt,
  ln: Math.log,
  exp: Math.exp,
};

/** Its message is "unreadable", "ambiguous", "undefined" or "symbols". */
export class NoValue extends Error {}

/** `8.000` as 8000, where `stated` takes it for 8. @param {string} text */
export function asThousands(text) {
  const marks = hasDecimalComma() ? ".," : ".";
  return text.replace(MAYBE_GROUPED, (whole, head, mark, tail) =>
    marks.includes(mark) ? head + tail : whole,
  );
}

/**
 * What was typed in this edition, as it is read and stored: a comma may be a decimal comma.
 * @param {string} typed
 */
export function asStored(typed, { rows = false } = {}) {
  if (hasDecimalComma()) return typed;
  const text = typed.replaceAll("{,}", ",");
  return rows ? text.split("\n").map(storedRow).join("\n") : withoutGroups(text);
}

/** @param {string} typed */
function storedRow(typed) {
  const unclear = typed.trim().match(GROUPED_OR_LISTED);
  if (unclear) return `(${unclear[1]})`;
  const row = withoutGroups(typed);
  return /[;|\t]/.test(row) ? row : row.replace(/,(?=\S)/g, ", ");
}

/** @param {string} text */
const withoutGroups = (text) => text.replace(GROUPED, (number) => number.replaceAll(",", ""));

/** The text that says in this edition what the stored one says. @param {string} stored */
export function asShown(stored, { rows = false } = {}) {
  if (hasDecimalComma()) return stored;
  const text = stored.replaceAll("{,}", ",").replace(DECIMAL_COMMA, "$1.$2");
  return rows ? text : text.replace(MAYBE_GROUPED, "$1.$3");
}

/**
 * The value in `α ≥ 1/10 = 0,1`, and the relations to it other than equality.
 * @param {string} text @param {Grammar} grammar @param {Record<string, number>} symbols
 */
export function stated(text, grammar, symbols = {}) {
  if (text.length > MOST_CHARACTERS) throw new NoValue("unreadable");
  const values = { π: Math.PI, e: Math.E, ...symbols };
  const vocabulary = vocabularyOf(Object.keys(values));
  /** @type {import("./notation.js").Token[][]} */
  const sides = [[]];
  let signs = [];
  for (const token of tokens(respelt(asStored(text), grammar.phrases), vocabulary, grammar)) {
    if (RELATIONS.includes(token.text)) {
      signs.push(token.text);
      sides.push([]);
    } else sides.at(-1)?.push(token);
  }
  const outcomes = sides.map((side) => outcome(side, vocabulary, values));
  if (typeof outcomes[0] === "number" && outcomes.at(-1) === "symbols") {
    outcomes.reverse();
    signs = signs.map((sign) => MIRRORED[sign] ?? sign);
  }
  const value = outcomes[outcomes.length - 1];
  if (typeof value === "string") throw new NoValue(value);
  const relations = signs.filter((sign) => !EQUAL.includes(sign));
  if (outcomes.some((each) => typeof each === "number" && !isClose(each, value))) {
    relations.push("≠");
  }
  return { value, relations };
}

/** @param {number} a @param {number} b */
const isClose = (a, b) => a === b || Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b)) <= 0.05;

/**
 * @param {import("./notation.js").Token[]} side @param {import("./notation.js").Vocabulary} vocabulary
 * @param {Record<string, number>} values
 */
function outcome(side, vocabulary, values) {
  const infinity = INFINITIES.get(side.map(({ text }) => text).join(""));
  try {
    return infinity ?? valueOf(parse(side, vocabulary), values);
  } catch (error) {
    if (error instanceof NoValue) return error.message;
    if (!(error instanceof Unreadable)) throw error;
    return error.message === "ambiguous" ? "ambiguous" : "unreadable";
  }
}

/** @param {import("./notation.js").Tree} tree @param {Record<string, number>} values @returns {number} */
function valueOf(tree, values) {
  const [operation, ...operands] = tree[0] === "call" ? tree.slice(1) : tree;
  if (operation === "name" && operands[0] in values) return values[operands[0]];
  let value;
  if (operation === "number") value = Number(operands[0]);
  else if (operation in OPERATIONS) {
    const [a, b] = operands.map((each) => valueOf(each, values));
    value = OPERATIONS[operation](a, b);
  } else throw new NoValue("symbols");
  if (!Number.isFinite(value)) throw new NoValue("undefined");
  return value;
}
