// A piece of work in the reader's words. An answer may come from a file, and so be of any shape.
import { ANSWERS, isAnswer } from "./entries.js";

/** @import { Piece } from "./entries.js" */

/** @param {unknown} value @returns {value is string} */
const isText = (value) => typeof value === "string" && value.trim() !== "";

/** Where a piece belongs. @param {Piece} piece */
export function title({ name, value }) {
  if (isAnswer(name))
    return isText(value.title) ? value.title : `Antwort zu ${name.slice(ANSWERS.length)}`;
  const links = document.querySelector(".bd-links")?.querySelectorAll("a") ?? [];
  const link = [...links].find(({ pathname }) => pathname.endsWith(`/${name}.html`));
  const page = link?.textContent?.trim() ?? name.split("/").pop();
  return `Zelle in „${page}“`;
}

/** @param {unknown} entries what was typed, by the fields' names */
function fieldLines(entries) {
  const filled = Object.entries(entries ?? {}).filter(([, text]) => isText(text));
  return filled.map(([name, text]) => `${name} = ${text}`);
}

/** The fields of each set of numbers that has any. @param {unknown} sets */
function numberLines(sets) {
  const all = Object.entries(sets ?? {});
  return all.flatMap(([given, set]) => {
    const lines = fieldLines(set?.entries);
    if (all.length === 1 || lines.length === 0) return lines;
    const numbers = given
      .replaceAll(",", ";")
      .replaceAll(".", ",")
      .replace(/[[\]']/g, "");
    return [`Mit den Zahlen ${numbers}:`, ...lines];
  });
}

/** @param {unknown} order */
function orderLines(order) {
  const names = Array.isArray(order) ? order.filter(isText) : [];
  return names.length ? [`Bausteine in dieser Reihenfolge: ${names.join(", ")}`] : [];
}

/** A form's own summary or, if it has saved none, the fields of its kind. @param {any} answer */
function answerLines({ summary, sets, entries, order, source, verdict }) {
  if (Array.isArray(summary)) return summary;
  return [...numberLines(sets), ...fieldLines(entries), ...orderLines(order), source, verdict];
}

/** What the reader wrote. @param {Piece} piece @returns {string} */
export function wording({ name, value }) {
  if (!isAnswer(name)) return value.source;
  return answerLines(value).filter(isText).join("\n") || "Nichts eingetragen";
}

/** @param {Piece} piece */
export function dateAndState({ value }) {
  const date = Number.isFinite(value.saved)
    ? new Date(value.saved).toLocaleString("de", { dateStyle: "medium", timeStyle: "short" })
    : "ohne Datum";
  return value.solved === true ? `${date}, gelöst` : date;
}

/** @param {Piece[]} pieces */
export function amount(pieces) {
  const answers = pieces.filter(({ name }) => isAnswer(name)).length;
  const cells = pieces.length - answers;
  const cellNoun = cells === 1 ? "Zelle" : "Zellen";
  const answerNoun = answers === 1 ? "Antwort" : "Antworten";
  return `${cells} geänderte ${cellNoun} und ${answers} ${answerNoun}`;
}
