// Which words the search takes for the same, in the page's language.
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as german } from "@orama/stemmers/german";
import { language } from "../language.js";

/**
 * @typedef {object} Grammar
 * @property {(word: string) => string} stem of a word in lower case, without accents
 * @property {boolean} hasCompounds whether the end of a word may be a word of its own
 */

/** One spelling for ä, ae and a, and for 13,8 and 13.8. @param {string} word */
const germanSpelling = (word) =>
  word
    .replaceAll(",", ".")
    .replaceAll("ß", "ss")
    .replace(/([aou])e/g, "$1");

/** The stemmer knows only American endings, and would tell "stable" from "stability" and "strongly" from "strong". @param {string} word */
const englishSpelling = (word) =>
  word
    .replace(/,(?=\d{3})/g, "")
    .replace(/(?<=...[iy])s(?=(e[dsr]?|ers|ing|ations?)$)/, "z")
    .replace(/(?<=...)our/, "or")
    .replace(/stable$/, "stability")
    .replace(/(?<=....)ly$/, "");

/** @type {Record<string, Grammar>} */
const GRAMMARS = {
  de: { stem: (word) => german(germanSpelling(word)), hasCompounds: true },
  en: { stem: (word) => english(englishSpelling(word)), hasCompounds: false },
};

/** @type {Grammar} */
export const grammar = GRAMMARS[language()] ?? { stem: (word) => word, hasCompounds: false };
