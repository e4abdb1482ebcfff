// What no judge can check, the reader marks: the points in a solution become boxes to tick.
import { element } from "../dom.js";
import { Answer } from "../exercises/answers.js";
import { tr } from "../language.js";
import { ticksKey } from "./standing.js";

/** @typedef {import("./route.js").Task} Task */
/** @typedef {{id: string, part: string, points: number, input: HTMLInputElement}} Tick */

/** In italics, a number and its unit in any language, as booktools/sources/route.py finds them. */
const POINTS = /^(\d+) \p{L}+$/u;
export const PART = /\((\w)\)/;

/** The boxes of each task on this page, by its name. @type {Map<string, Tick[]>} */
export const schemes = new Map();

/** @param {Tick[]} ticks */
export const pointsOf = (ticks) => ticks.reduce((sum, { points }) => sum + points, 0);

/** @param {Tick[]} ticks */
export const earned = (ticks) => pointsOf(ticks.filter(({ input }) => input.checked));

/** @param {Tick[]} ticks */
export const score = (ticks) => ({ earned: earned(ticks), points: pointsOf(ticks) });

/** @param {Element} box */
function solutionOf(box) {
  let next = box.nextElementSibling;
  while (next && !next.matches(".loesung")) next = next.nextElementSibling;
  return next;
}

/** A bold "(b)" begins a part, and "b2" is the id of its second box. @param {Element} solution */
function boxesIn(solution) {
  /** @type {Tick[]} */
  const ticks = [];
  let part = "";
  for (const words of solution.querySelectorAll("strong, em")) {
    if (words.matches("strong")) part = PART.exec(words.textContent)?.[1] ?? part;
    const points = Number(POINTS.exec(words.textContent)?.[1]);
    if (!points || !words.matches("em")) continue;
    const id = `${part}${ticks.filter((each) => each.part === part).length + 1}`;
    const ariaLabel = tr("{points} für Schritt {id}", { points: words.textContent, id });
    const input = element("input", { type: "checkbox", autocomplete: "off", ariaLabel });
    const label = element("label", { className: "points" }, input);
    const before = words.previousSibling;
    words.replaceWith(label);
    // Or a line could end with the opening bracket.
    if (before instanceof Text && before.data.endsWith("("))
      label.prepend(before.splitText(before.length - 1));
    label.append(words);
    ticks.push({ id, part, points, input });
  }
  return ticks;
}

/** Keeps boxes and storage alike. @param {Task} task @param {Tick[]} ticks @param {() => string} describe */
function keep(task, ticks, describe) {
  const answer = new Answer(ticksKey(task));

  function save() {
    const ticked = ticks.filter(({ input }) => input.checked).map(({ id }) => id);
    const title = tr("Deine Bewertung von {task}", { task: task.title });
    if (ticked.length) answer.save({ ticked, points: earned(ticks), title, summary: [describe()] });
    else answer.forget();
  }

  function show() {
    const { ticked } = answer.state;
    for (const { id, input } of ticks) input.checked = Array.isArray(ticked) && ticked.includes(id);
  }

  for (const { input } of ticks) input.onchange = save;
  answer.onOtherTab.push(show);
  show();
  return answer;
}

/** @param {(Node | string)[]} content */
const note = (...content) => element("p", { className: "marking d-print-none" }, ...content);

/** @param {Task} task @param {Element} box */
export function offerScheme(task, box) {
  const solution = solutionOf(box);
  if (!solution) return;
  const ticks = boxesIn(solution);
  const describe = () => tr("Selbst bewertet: {earned} von {points} Punkten.", score(ticks));
  const total = Object.assign(note(), { role: "status" });
  box.append(
    note(tr("Schreibe deine Lösung auf Papier. Öffne danach die Lösung und hake deine Punkte ab.")),
  );
  solution.firstElementChild?.after(
    note(tr("Hake ab, was du auch hattest. Ein anderer richtiger Weg zählt ebenso.")),
  );
  solution.append(total);
  schemes.set(task.name, ticks);
  const answer = keep(task, ticks, describe);
  /** The same boxes in the solution for other numbers, while it is shown. @type {Tick[]} */
  let copies = [];
  /** @param {Tick} copy */
  const printed = (copy) => ticks.find(({ id }) => id === copy.id)?.input;
  answer.onChange = () => {
    total.replaceChildren(describe());
    for (const copy of copies) copy.input.checked = printed(copy)?.checked ?? false;
  };
  answer.onChange();
  new MutationObserver(() => {
    const variant = solution.querySelector(".exercise-variant:not(:has(.points))");
    if (!variant) return;
    copies = boxesIn(variant);
    for (const copy of copies) copy.input.onchange = () => printed(copy)?.click();
    answer.onChange();
  }).observe(solution, { childList: true });
}

/**
 * For a task without a scheme, such as one whose solution is withheld.
 * @param {Task} task
 * @param {Element} box
 */
export function offerTick(task, box) {
  const input = element("input", { type: "checkbox", autocomplete: "off" });
  box.append(
    note(element("label", { className: "points" }, input, tr("Ich habe die Aufgabe gelöst."))),
  );
  keep(task, [{ id: "1", part: "", points: 0, input }], () => tr("Selbst abgehakt."));
}
