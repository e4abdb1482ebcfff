// Which places answer a query, best first. booktools/site/search.py says what a place is.
import MiniSearch from "minisearch";
import { grammar } from "./grammar.js";

/**
 * @typedef {Record<"url" | "page" | "kind" | "within" | "title" | "defined" | "text", string>
 *   & {folded: string[]}} Place
 * @typedef {{place: Place, matches: (word: string) => boolean}} Hit
 */

/** Words, and numbers such as 13.8, K.2 or 0,05. */
export const WORD = /[\p{L}\p{N}]+(?:(?:\.|(?<=\d),)\d+)*/gu;
const MOST_WORDS = 20;
const LONGEST_COMPOUND = 60; // letters
const SHORTEST_PART = 3;
const GREEK = new Map(
  Object.entries({
    α: "alpha",
    β: "beta",
    δ: "delta",
    ε: "varepsilon",
    η: "eta",
    λ: "lambda",
    ρ: "rho",
    σ: "sigma",
  }),
);

// What defines or states a thing comes before what mentions it. The "parts" of a word are its
// endings, so that "Stabilität" finds "Austauschstabilität".
const FIELDS = {
  title: 6,
  titleParts: 5,
  defined: 6,
  text: 1,
  textParts: 0.3,
  folded: 0.3,
  foldedParts: 0.1,
};
/** @type {Record<string, number>} */
const KINDS = {
  definition: 3,
  glossar: 1.5,
  satz: 1.4,
  lemma: 1.4,
  beweis: 0.7,
  figure: 0.6,
  cell: 0.4,
  dt: 0.3,
};

/** One spelling for é and e, and for ρ and \rho. @param {string} word */
function spelling(word) {
  const plain = word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return GREEK.get(plain) ?? plain;
}

/** @type {Map<string, string>} */
const stems = new Map();
/** @param {string} word */
function stem(word) {
  if (!stems.has(word)) stems.set(word, grammar.stem(spelling(word)));
  return stems.get(word) ?? word;
}

/**
 * Numbers and single letters match only as a whole: 3.1 is neither 13.1 nor 3.10.
 * @param {string} term
 */
const divisible = (term) => term.length >= SHORTEST_PART && !/\d/.test(term);

/** @param {string} term */
const parts = (term) =>
  grammar.hasCompounds ? [...term].map((_, k) => term.slice(k + 1)).filter(divisible) : [];

/** @param {string} text */
const words = (text) => text.normalize().replaceAll("{,}", ",").match(WORD) ?? [];

/**
 * A word that is two of the book's words without their space, such as "Satz13.8", as those two.
 * @param {string} word
 * @param {Set<string>} known the stems of the book's words
 */
function apart(word, known) {
  if (word.length > LONGEST_COMPOUND || known.has(stem(word))) return [word];
  /** @param {string} half */
  const isWord = (half) => half.length >= SHORTEST_PART && known.has(stem(half));
  for (let k = 1; k < word.length; k++) {
    const halves = [word.slice(0, k), word.slice(k)];
    if (halves.every(isWord)) return halves;
  }
  return [word];
}

/**
 * @param {{places: Place[], stopwords: string[]}} index
 * @returns {(query: string) => Hit[]}
 */
export function finder({ places, stopwords }) {
  const engine = new MiniSearch({
    fields: Object.keys(FIELDS),
    extractField: (place, field) => place[field.replace("Parts", "")],
    tokenize: words,
    processTerm: (word, field) => (field?.endsWith("Parts") ? parts(stem(word)) : stem(word)),
    searchOptions: {
      boost: FIELDS,
      boostDocument: (id) => KINDS[places[id].kind] ?? 1,
      prefix: divisible,
      processTerm: (term) => term,
    },
  });
  engine.addAll(places.map((place, id) => ({ ...place, id })));
  const known = new Set(places.flatMap(({ title, text }) => words(`${title} ${text}`).map(stem)));

  return (query) => {
    const typed = words(query)
      .slice(0, MOST_WORDS)
      .flatMap((word) => apart(word, known));
    const telling = typed.filter((word) => !stopwords.includes(word.toLowerCase()));
    const terms = [...new Set((telling.length ? telling : typed).map(stem))];
    // Only a word that stands nowhere is taken for a typing error.
    const unknown = terms.filter((term) => divisible(term) && !engine.search(term).length);
    const results = engine.search(terms.join(" "), {
      fuzzy: (term) => unknown.includes(term) && 0.2,
    });

    // Every word must stand on the page; places that hold more of them come first.
    /** @type {Map<string, Set<string>>} */
    const onPage = new Map();
    for (const { id, queryTerms } of results) {
      onPage.set(places[id].page, new Set([...(onPage.get(places[id].page) ?? []), ...queryTerms]));
    }
    return results
      .filter(({ id }) => onPage.get(places[id].page)?.size === terms.length)
      .sort((a, b) => b.queryTerms.length - a.queryTerms.length)
      .map(({ id, terms: found }) => ({
        place: places[id],
        matches: (word) => [stem(word), ...parts(stem(word))].some((term) => found.includes(term)),
      }));
  };
}
