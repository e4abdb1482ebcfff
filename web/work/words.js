// A piece of work in the reader's words. An answer may come from a file, and so be of any shape.
import { hasDecimalComma, language, tr } from "../language.js";
import { TASKS } from "../progress/route.js";
import { ticksKey } from "../progress/standing.js";
import { ANSWERS, isAnswer } from "./entries.js";

/** @import { Piece } from "./entries.js" */

/** @param {unknown} value @returns {value is string} */
const isText = (value) => typeof value === "string" && value.trim() !== "";

/** The stored title may be in another language. @param {string} key @param {unknown} stored */
function answerTitle(key, stored) {
  for (const task of TASKS.values()) {
    if (key === task.key) return task.title;
    if (key === ticksKey(task)) return tr("Deine Bewertung von {task}", { task: task.title });
  }
  return isText(stored) ? stored : tr("Antwort zu {name}", { name: key });
}

/** Where a piece belongs. @param {Piece} piece */
export function title({ name, value }) {
  if (isAnswer(name)) return answerTitle(name.slice(ANSWERS.length), value.title);
  const links = document.querySelector(".bd-links")?.querySelectorAll("a") ?? [];
  const link = [...links].find(({ pathname }) => pathname.endsWith(`/${name}.html`));
  const page = link?.textContent?.trim() ?? name.replace(/.*\//, "");
  return tr("Zelle in „{page}“", { page });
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
    const plain = given.replace(/[[\]']/g, "");
    const numbers = hasDecimalComma() ? plain.replaceAll(",", ";").replaceAll(".", ",") : plain;
    return [tr("Mit den Zahlen {numbers}:", { numbers }), ...lines];
  });
}

/** @param {unknown} order */
function orderLines(order) {
  const names = Array.isArray(order) ? order.filter(isText) : [];
  return names.length
    ? [tr("Bausteine in dieser Reihenfolge: {names}", { names: names.join(", ") })]
    : [];
}

/** A form's own summary or, if it has saved none, the fields of its kind. @param {any} answer */
function answerLines({ summary, sets, entries, order, source, verdict }) {
  if (Array.isArray(summary)) return summary;
  return [...numberLines(sets), ...fieldLines(entries), ...orderLines(order), source, verdict];
}

/** What the reader wrote. @param {Piece} piece @returns {string} */
export function wording({ name, value }) {
  if (!isAnswer(name)) return value.source;
  return answerLines(value).filter(isText).join("\n") || tr("Nichts eingetragen");
}

/** @param {Piece} piece */
export function dateAndState({ value }) {
  const date = Number.isFinite(value.saved)
    ? new Date(value.saved).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" })
    : tr("ohne Datum");
  return value.solved === true ? tr("{date}, gelöst", { date }) : date;
}

/** @param {Piece[]} pieces */
export function amount(pieces) {
  const answers = pieces.filter(({ name }) => isAnswer(name)).length;
  const cells = pieces.length - answers;
  return new Intl.ListFormat(language()).format([
    cells === 1 ? tr("1 geänderte Zelle") : tr("{cells} geänderte Zellen", { cells }),
    answers === 1 ? tr("1 Antwort") : tr("{answers} Antworten", { answers }),
  ]);
}
