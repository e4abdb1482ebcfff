// The reader's language. German stands in the scripts; a page in another language loads its
// words first, from the script that booktools/translation/words.py writes.

export const ORIGINAL = "de";

/** @returns {string} such as "en" */
export const language = () => globalThis.EDITION?.language ?? ORIGINAL;

/**
 * The text in the reader's language, with each `{name}` of `values` filled in.
 * @param {string} german a literal, or a sum of literals, so that the catalogue gets it
 * @param {Record<string, string | number>} values
 */
export function tr(german, values = {}) {
  const text = globalThis.EDITION?.words[german] ?? german;
  return text.replace(/\{(\w+)\}/g, (whole, name) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}

export const hasDecimalComma = () => tr("0,5").includes(",");
