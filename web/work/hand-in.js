// What "Meine Arbeit" says about the withheld exercises: which of them the file would answer.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { addressOf, link, TASKS } from "../progress/route.js";
import { ANSWERS, isAnswer } from "./entries.js";

/** @import { Piece } from "./entries.js" */
/** @import { Task } from "../progress/route.js" */

/**
 * What would be marked. For a program that is its cell, whether or not it has run.
 * @param {Task} task @param {any} answer @param {Piece[]} work
 */
function entered(task, answer, work) {
  if (task.kind !== "program")
    return Array.isArray(answer?.summary) ? answer.summary.join("\n") : "";
  const edits = work.filter(({ name }) => !isAnswer(name)).map(({ value }) => value);
  const edit = edits.findLast(({ original }) => original.includes(`check("${task.key}"`));
  return String(edit?.source ?? answer?.source ?? "");
}

/** @param {any} answer */
function details({ variant, blank }) {
  const found = [];
  if (Number.isInteger(variant)) found.push(tr("Variante {chosen}", { chosen: variant }));
  if (blank === 1) found.push(tr("ein Feld ist leer"));
  if (blank > 1) found.push(tr("{blank} Felder sind leer", { blank }));
  return found;
}

/** @param {Task} task @param {Piece[]} work */
function item(task, work) {
  const answer = work.find(({ name }) => name === ANSWERS + task.key)?.value;
  const text = entered(task, answer, work).trim();
  const title = link(task.title, addressOf(task));
  if (!task.kind) return element("li", {}, "– ", title, `: ${tr("gehört nicht in diese Datei")}`);
  if (!text) return element("li", {}, "○ ", title, `: ${tr("nicht beantwortet")}`);
  const state = [tr("beantwortet"), ...details(answer ?? {})].join(", ");
  const entries = element(
    "details",
    {},
    element("summary", {}, tr("Deine Einträge")),
    element("pre", { tabIndex: 0 }, text),
  );
  return element("li", {}, "● ", title, `: ${state}`, entries);
}

/** Nothing if the course withholds no exercise. @param {Piece[]} work */
export function handInOverview(work) {
  const withheld = [...TASKS.values()].filter((task) => task.withheld);
  if (!withheld.length) return [];
  return [
    element("h3", {}, tr("Aufgaben zum Abgeben")),
    element(
      "p",
      {},
      tr("Gib die Datei ab, die du mit „Als Datei sichern“ bekommst. Das steht darin:"),
    ),
    element("ul", {}, ...withheld.map((task) => item(task, work))),
  ];
}
