// Reads a formula as students type it, into a tree. rlmbook/exercises/notation.py does the same,
// step for step, and explains the trees. The tables of spellings come from there.

/**
 * @typedef {[pattern: string, replacement: string][]} Table
 * @typedef {{spellings: Table}} Grammar
 * @typedef {{names: Record<string, string>, functions: string[], words: string}} Vocabulary
 * @typedef {{kind: string, text: string, spaced: boolean}} Token
 * @typedef {[string, ...any[]]} Tree
 */

const MOST_CHARACTERS = 600;
const MOST_TOKENS = 250;
const MOST_DEPTH = 20;
const NUMBER = /^(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][+-]?\d{1,3})?/;
const LETTERS = /^[A-Za-zÄÖÜäöüß]+/;
const OTHER_NAME = /^[A-Za-zΑ-ΡΤ-ωℓ](?:_[A-Za-z0-9])?/;
export const CLOSING = new Map(
  ["()", "[]", "{}", "‖‖", "||", "⟨⟩"].map((pair) => [pair[0], pair[1]]),
);
const STANDARD = ["√", "ln", "exp"];

/** Its message is "long", "missing", "unclosed", "unexpected" or "ambiguous". */
export class Unreadable extends Error {}

/** @param {string[]} symbols @returns {Vocabulary} */
export function vocabularyOf(symbols) {
  const exact = [...symbols, ...STANDARD].map((name) => [name, name]);
  const loose = exact.flatMap(([name]) =>
    ["^", "_", ""].map((mark) => [name.replace(/[_^](?=\w$)/, mark).replace("ℓ", "l"), name]),
  );
  return { names: Object.fromEntries([...loose, ...exact]), functions: [], words: "" };
}

/** @param {string} text @param {Table} table */
export function respelt(text, table) {
  for (const [pattern, replacement] of table) {
    text = text.replace(new RegExp(pattern, "g"), replacement.replace(/\\(\d)/g, "$$$1"));
  }
  return text;
}

/** @param {string} typed @param {Vocabulary} vocabulary @param {Grammar} grammar */
export function tokens(typed, vocabulary, grammar) {
  if (typed.length > MOST_CHARACTERS) throw new Unreadable("long");
  const text = respelt(typed, grammar.spellings);
  /** @type {Token[]} */
  const found = [];
  let place = 0;
  while (place < text.length) {
    for (const [kind, content, length] of pieces(text, place, vocabulary)) {
      if (content !== " ") found.push({ kind, text: content, spaced: text[place - 1] === " " });
      place += length;
    }
  }
  if (found.length > MOST_TOKENS) throw new Unreadable("long");
  return found;
}

/**
 * @param {string} text @param {number} place @param {Vocabulary} vocabulary
 * @returns {[kind: string, content: string, length: number][]}
 */
function pieces(text, place, vocabulary) {
  const rest = text.slice(place);
  const number = rest.match(NUMBER)?.[0];
  const afterOperand = place > 0 && !" (+-*/^".includes(text[place - 1]);
  if (number && !(".,".includes(number[0]) && afterOperand)) {
    return [["number", number.replace(",", "."), number.length]];
  }
  const word = rest.match(new RegExp(`^${vocabulary.words}`, "i"))?.[0];
  if (word) return [["word", word, word.length]];
  const run = rest.match(LETTERS)?.[0] ?? rest[0];
  const found = names(rest, run.length, vocabulary);
  if (found.length) return found.map((each) => ["name", vocabulary.names[each], each.length]);
  if (run.length > 1) return [["word", run, run.length]];
  const other = rest.match(OTHER_NAME)?.[0];
  return [other ? ["name", other, other.length] : ["sign", run, 1]];
}

/** @param {string} text @param {number} end @param {Vocabulary} vocabulary */
function names(text, end, vocabulary) {
  const longestFirst = Object.keys(vocabulary.names).sort((a, b) => b.length - a.length);
  const found = [];
  let place = 0;
  while (place < end) {
    const spelling = longestFirst.find((each) => text.startsWith(each, place));
    if (!spelling) return [];
    found.push(spelling);
    place += spelling.length;
  }
  return text[place] === "_" ? [] : found;
}

/** @param {Token[]} pieces @param {Vocabulary} vocabulary */
export function parse(pieces, vocabulary) {
  const parser = new Parser([...pieces, { kind: "end", text: "", spaced: false }], vocabulary);
  const tree = parser.sum();
  if (parser.next.kind !== "end") throw new Unreadable("unexpected");
  return tree;
}

class Parser {
  place = 0;
  depth = 0;
  /** @type {string[]} */
  opened = [];

  /** @param {Token[]} pieces @param {Vocabulary} vocabulary */
  constructor(pieces, vocabulary) {
    this.pieces = pieces;
    this.functions = vocabulary.functions;
  }

  get next() {
    return this.pieces[this.place];
  }

  /** @param {string[]} wanted */
  take(...wanted) {
    return wanted.includes(this.next.text) ? this.pieces[this.place++].text : "";
  }

  /** @returns {Tree} */
  sum() {
    let tree = this.product();
    while (["+", "-"].includes(this.next.text)) tree = [this.take("+", "-"), tree, this.product()];
    return tree;
  }

  /** @returns {Tree} */
  product() {
    let tree = this.power();
    let last = tree;
    for (;;) {
      const sign = this.take("*", "/");
      if (!sign && !this.startsFactor()) return tree;
      const first = this.next;
      if (!sign && tree[0] === "/" && !this.leavesFraction(last)) throw new Unreadable("ambiguous");
      const factor = this.power();
      if (!sign && (first.kind === "number" || mixedNumber(last, factor))) {
        throw new Unreadable("ambiguous");
      }
      tree = [sign || "*", tree, factor];
      last = factor;
    }
  }

  startsFactor() {
    const { kind, text } = this.next;
    if (text === "‖" || text === "|") return this.opened.at(-1) !== text;
    return ["name", "number"].includes(kind) || [...CLOSING.keys(), ..."⅟Σ⅀"].includes(text);
  }

  /** @param {Tree} denominator */
  leavesFraction(denominator) {
    const { kind, text, spaced } = this.next;
    if (kind === "sign" || this.functions.includes(text)) return true;
    return denominator[0] === "number" && spaced && ![...STANDARD, "π"].includes(text);
  }

  /** @returns {Tree} */
  power() {
    return this.deeper(() => {
      if (this.take("+")) return this.power();
      if (this.take("-")) return ["neg", this.power()];
      let tree = this.atom();
      if (this.take("^")) tree = ["^", tree, this.power()];
      return this.take("%") ? ["/", tree, ["number", "100"]] : tree;
    });
  }

  /** @param {() => Tree} read */
  deeper(read) {
    if (++this.depth > MOST_DEPTH) throw new Unreadable("long");
    const tree = read();
    this.depth--;
    return tree;
  }

  /** @returns {Tree} */
  atom() {
    const { kind, text } = this.next;
    const argument = () => this.deeper(() => this.atom());
    if (CLOSING.has(text)) {
      const parts = this.bracket(text === "⟨" ? 2 : 1);
      if (text === "⟨" && parts.length === 1) throw new Unreadable("missing");
      return ["([{".includes(text) ? "(" : text, ...parts];
    }
    if (this.take("⅟")) return ["(", ["/", argument(), argument()]];
    if (this.take("Σ", "⅀")) return [text, this.product()];
    if (kind !== "name" && kind !== "number") {
      throw new Unreadable(kind === "word" ? "unexpected" : "missing");
    }
    this.place++;
    if (STANDARD.includes(text)) return ["call", text, argument()];
    if (this.functions.includes(text) && this.next.text === "(") {
      return ["call", text, ...this.bracket(3)];
    }
    return [kind, text];
  }

  /** @param {number} most */
  bracket(most) {
    const opening = this.take(this.next.text);
    this.opened.push(opening);
    const parts = [this.sum()];
    while (parts.length < most && this.take(",", ";")) parts.push(this.sum());
    this.opened.pop();
    if (this.take(CLOSING.get(opening) ?? "")) return parts;
    throw new Unreadable(this.next.kind === "end" ? "unclosed" : "unexpected");
  }
}

/** @param {Tree} whole @param {Tree} part */
function mixedNumber(whole, part) {
  const [operation, ...operands] = part[0] === "(" ? part[1] : part;
  if (whole[0] !== "number" || operation !== "/") return false;
  return operands.every((/** @type {Tree} */ each) => ungrouped(each)[0] === "number");
}

/** @param {Tree} tree @returns {Tree} */
export const ungrouped = (tree) => (tree[0] === "(" ? ungrouped(tree[1]) : tree);
