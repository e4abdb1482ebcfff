// Reads a number as students type it. rlmbook/exercises/typed.py does the same, step for step.

const MOST_CHARACTERS = 100;
/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/[ \t-\r\u00a0\u2009\u202f]+/g, " "],
  [/^.*[=≈≤≥]/g, ""],
  [/[−–—]/g, "-"],
  [/\{,\}/g, ","],
  [/\*\*/g, "^"],
  [/[·⋅∙×]|x(?= ?10)/g, "*"],
  [/[:÷⁄]/g, "/"],
  [/sqrt|wurzel/g, "√"],
  [/pi/g, "π"],
  [/unendlich|infinity|inf/g, "∞"],
  [/½/g, "(1/2)"],
  [/¼/g, "(1/4)"],
  [/¾/g, "(3/4)"],
];
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
/** Thousands that cannot be anything else, and the sign that groups them. */
const GROUPED = [
  [/(?<![\d.,])[1-9]\d{0,2}(?:[ '’]\d{3})+(?![\d/])/g, /[ '’]/g],
  [/(?<![\d.,])[1-9]\d{0,2}(?:(?:\.\d{3}){2,}(?!\d)|\.\d{3}(?=,\d))/g, /\./g],
  [/(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?!\d)|,\d{3}(?=\.\d))/g, /,/g],
];
const MAYBE_GROUPED = /(?<![\d.,])([1-9]\d{0,2})[.,](\d{3})(?![\d.,])/g;
const TOKEN = /(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|ln|exp|[^ ]/g;
const FUNCTIONS = new Map([
  ["√", Math.sqrt],
  ["ln", Math.log],
  ["exp", Math.exp],
]);
const CONSTANTS = new Map([
  ["π", Math.PI],
  ["e", Math.E],
]);

/** Its message is "unreadable", "ambiguous" or "undefined". */
export class Unreadable extends Error {}

/** `8.000` as 8000, where `read` takes it for 8. @param {string} text */
export const asThousands = (text) => text.replace(MAYBE_GROUPED, "$1$2");

/** @param {string} text */
export function read(text) {
  if (text.length > MOST_CHARACTERS) throw new Unreadable("unreadable");
  text = text.toLowerCase();
  for (const [pattern, plain] of SPELLINGS) text = text.replace(pattern, plain);
  const lowered = (/** @type {string} */ sign) => "0123456789-"[SUPERSCRIPTS.indexOf(sign)];
  text = text.replace(
    new RegExp(`[${SUPERSCRIPTS}]+`, "g"),
    (power) => `^(${[...power].map(lowered).join("")})`,
  );
  for (const [pattern, sign] of GROUPED)
    text = text.replace(pattern, (found) => found.replace(sign, ""));
  const tokens = [...(text.match(TOKEN) ?? [])];
  if (["∞", "+∞", "-∞"].includes(tokens.join(""))) return tokens[0] === "-" ? -Infinity : Infinity;
  const value = parse(tokens);
  if (tokens.length) throw new Unreadable(/^[\d(]/.test(tokens[0]) ? "ambiguous" : "unreadable");
  return value;
}

/** @param {number} value */
function finite(value) {
  if (!Number.isFinite(value)) throw new Unreadable("undefined");
  return value;
}

/** Recursive descent; it uses up the list. @param {string[]} tokens */
function parse(tokens) {
  const take = (/** @type {string[]} */ ...wanted) =>
    wanted.includes(tokens[0]) ? tokens.shift() : "";

  /** @returns {number} */
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-"));)
      value = finite(value + product() * (sign === "+" ? 1 : -1));
    return value;
  }

  function product() {
    let [value, divided] = [power(), false];
    for (;;) {
      if (take("/")) [value, divided] = [finite(value / power()), true];
      else if (take("*")) value = finite(value * power());
      else if (!["√", "ln", "π"].includes(tokens[0])) return value;
      else if (divided)
        throw new Unreadable("ambiguous"); // 1/2√2
      else value = finite(value * power());
    }
  }

  /** @returns {number} */
  function power() {
    const sign = take("+", "-");
    if (sign) return power() * (sign === "+" ? 1 : -1);
    let value = atom();
    if (take("^")) value = finite(value ** power());
    return take("%") ? value / 100 : value;
  }

  /** @returns {number} */
  function atom() {
    const token = tokens.shift() ?? "";
    const [apply, constant] = [FUNCTIONS.get(token), CONSTANTS.get(token)];
    if (apply) return finite(apply(atom()));
    if (constant) return constant;
    if (token === "(" || token === "{") {
      const value = sum();
      if (take(token === "(" ? ")" : "}")) return value;
    } else if (/\d/.test(token)) return finite(Number(token.replace(",", ".")));
    throw new Unreadable("unreadable");
  }

  return sum();
}
