// Sets a typed line as the book sets its formulas, so that its writer sees how it is read.
import { element } from "../dom.js";
import { hasDecimalComma } from "../language.js";
import { CLOSING, parse, tokens, ungrouped, Unreadable } from "./notation.js";

/**
 * @typedef {import("./notation.js").Tree} Tree
 * @typedef {import("./notation.js").Token} Token
 * @typedef {import("./notation.js").Vocabulary & {vectors?: string[]}} Vocabulary
 */

export const GAP = "▢";
const BETWEEN = [..."=≈≔≤≥<>≠∈⇒→:"];
/** @type {Record<string, string>} */
const SIGNS = {
  "*": "\\cdot",
  "‖": "\\|",
  "⟨": "\\langle",
  "⟩": "\\rangle",
  "{": "\\{",
  "}": "\\}",
  "≔": ":=",
  "⅟": "\\tfrac{\\square}{\\square}",
  [GAP]: "\\boxed{\\,?\\,}",
  "√": "\\surd",
  Σ: "\\textstyle\\sum_j",
  "⅀": "\\textstyle\\sum_{j \\ne i}",
  ln: "\\ln",
  exp: "\\exp",
  "^": "{}^\\wedge",
};

/** Only what is known to be harmless reaches MathJax. @param {Token} token @param {Vocabulary} vocabulary */
function tokenTex({ kind, text }, vocabulary) {
  if (kind === "number") return hasDecimalComma() ? text.replace(".", "{,}") : text;
  if (text in SIGNS) return SIGNS[text];
  if (kind !== "name") return /^[-+/()[\]|,;.'!=≈≤≥<>≠∈⇒→:]$/.test(text) ? text : "?";
  const letter = vocabulary.vectors?.includes(text) ? `\\mathbf{${text[0]}}` : text[0];
  const marks = text.slice(1).replace("*", "^*");
  return letter + marks.replace(/_(.+)/, "_{$1}");
}

/** @param {Tree} tree @param {Vocabulary} vocabulary @returns {string} */
function treeTex(tree, vocabulary) {
  const tex = (/** @type {Tree} */ part) => treeTex(part, vocabulary);
  const bare = (/** @type {Tree} */ part) => tex(ungrouped(part));
  const named = (/** @type {string} */ kind) =>
    tokenTex({ kind, text: tree[1], spaced: false }, vocabulary);
  const [operation, a, b] = tree;
  switch (operation) {
    case "number":
    case "name":
      return named(operation);
    case "call":
      if (a === "√") return `\\sqrt{${bare(b)}}`;
      return `${named("name")}(${tree.slice(2).map(bare).join(", ")})`;
    case "(":
      return a[0] === "/" ? tex(a) : `(${bare(a)})`;
    case "/":
      return `\\frac{${bare(a)}}{${bare(b)}}`;
    case "^":
      return `{${ungrouped(a)[0] === "/" ? `\\left(${bare(a)}\\right)` : tex(a)}}^{${bare(b)}}`;
    case "*":
      return `${tex(a)} ${/^(\d|-|\\frac)/.test(tex(b)) ? "\\cdot" : "\\,"} ${tex(b)}`;
    case "neg":
      return `-${tex(a)}`;
    case "‖":
    case "|":
      return `${SIGNS[operation] ?? "|"} ${tex(a)} ${SIGNS[operation] ?? "|"}`;
    case "⟨":
      return `\\langle ${tex(a)}, ${tex(b)} \\rangle`;
    case "Σ":
    case "⅀":
      return `${SIGNS[operation]} ${tex(a)}`;
    default:
      return `${tex(a)} ${operation} ${tex(b)}`;
  }
}

/**
 * A term in pieces between which a narrow screen may break it.
 * @param {Tree} tree
 * @param {Vocabulary} vocabulary
 * @returns {string[]}
 */
function summands(tree, vocabulary) {
  const [operation, a, b] = tree;
  if (operation !== "+" && operation !== "-") return [treeTex(tree, vocabulary)];
  return [...summands(a, vocabulary), `{} ${operation} ${treeTex(b, vocabulary)}`];
}

/** A term that is still being typed gets a gap and its closing brackets. @param {Token[]} term */
function completions(term) {
  /** @type {string[]} */
  const awaited = [];
  for (const { text } of term) {
    if (text === awaited.at(-1)) awaited.pop();
    else if (CLOSING.has(text)) awaited.push(CLOSING.get(text) ?? "");
  }
  const closing = awaited.reverse().map((text) => ({ kind: "sign", text, spaced: false }));
  const gap = { kind: "name", text: GAP, spaced: true };
  return [term, [...term, ...closing], [...term, gap, ...closing], [...term, ...closing, gap]];
}

/**
 * What cannot be read is set sign by sign.
 * @param {Token[]} term
 * @param {Vocabulary} vocabulary
 * @param {boolean} unfinished
 */
function termTex(term, vocabulary, unfinished) {
  for (const tried of unfinished && term.length ? completions(term) : [term]) {
    try {
      return summands(parse(tried, vocabulary), vocabulary);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }
  return term.map((token) => `{}${tokenTex(token, vocabulary)}{}`);
}

/**
 * Words as text and formulas for MathJax; `typeset` in parts.js sets them.
 * @param {string} typed @param {Vocabulary} vocabulary @param {import("./notation.js").Grammar} grammar
 */
export function lineElement(
  typed,
  vocabulary,
  grammar,
  { large = false, unfinished = false } = {},
) {
  const style = large ? "\\displaystyle " : "";
  const formula = (/** @type {string} */ tex) =>
    element("span", { className: "math" }, `\\(${style}${tex}\\)`);
  const made = element("span", { className: "exercise-text" });
  /** @type {Token[]} */
  let term = [];
  let depth = 0;
  let space = ""; // which a word leaves before whatever follows, but for punctuation

  function endTerm() {
    if (!term.length) return;
    made.append(space, ...termTex(term, vocabulary, unfinished).map(formula));
    space = "";
    term = [];
  }

  let pieces;
  try {
    pieces = tokens(typed, vocabulary, grammar);
  } catch {
    return element("span", {}, `${typed.slice(0, 80)} …`);
  }
  for (const token of pieces) {
    depth += Number("([⟨".includes(token.text)) - Number(")]⟩".includes(token.text));
    if (token.kind === "word") {
      endTerm();
      made.append(token.text.startsWith("-") ? "" : " ", token.text);
      space = " ";
    } else if (BETWEEN.includes(token.text)) {
      endTerm();
      made.append(space, formula(`{} ${tokenTex(token, vocabulary)} {}`));
      space = "";
    } else if (",;.".includes(token.text) && depth <= 0) {
      endTerm();
      made.append(`${token.text} `);
    } else term.push(token);
  }
  endTerm();
  return made;
}
