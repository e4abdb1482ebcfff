// Five minutes of recall on a later day; docs/lernweg.md has the schedule. It stores nothing.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { address, LERNWEG, link, SKILLS, STEPS, TASKS, tasksHere } from "./route.js";
import { asNumber, lastSaved } from "./standing.js";

/** @typedef {import("./standing.js").Answers} Answers */
/** @typedef {{task: import("./route.js").Task, text: string, done: boolean}} Item */

const STATEMENTS_A_DAY = 3;
const EXERCISES_A_DAY = 1;
const PAUSE = 7; // days after which a statement that was known is asked again
const STATING = SKILLS.filter(({ skill }) => skill === "nennt");
/** Read at once, since the form takes it out of the address. */
const RECALLED = new URLSearchParams(location.search).get("neu");

/** Calendar days from then to today. @param {unknown} time in ms */
function daysAgo(time) {
  const midnight = (/** @type {number} */ ms) => new Date(ms).setHours(0, 0, 0, 0);
  if (!asNumber(time)) return Infinity;
  return Math.round((midnight(Date.now()) - midnight(asNumber(time))) / 86_400_000);
}

/** @param {import("./route.js").Task} task @param {Answers} answers */
function history(task, answers) {
  const passed = daysAgo(answers.get(task.key)?.passed);
  const missed = daysAgo(answers.get(task.key)?.missed);
  // Getting it right a minute after the mistake does not show that it has stuck.
  return { passed, missed, mistaken: missed < Infinity && missed <= passed };
}

/**
 * What was begun today comes first, so that the day's list does not refill.
 * @param {Answers} answers
 * @returns {Item[]}
 */
function statements(answers) {
  const due = STATING.flatMap(({ statement, step, tasks: [task] }) => {
    const { passed, missed, mistaken } = history(task, answers);
    const read = daysAgo(lastSaved(STEPS[step - 1]?.tasks ?? [], answers));
    const earlier = [read, passed, missed].some((days) => days > 0 && days < Infinity);
    const reasons = [passed === 0 || missed === 0, mistaken, passed === Infinity, passed >= PAUSE];
    const item = { task, text: tr("{statement} nennen", { statement }), done: passed === 0 };
    return earlier && reasons.includes(true) ? [{ item, rank: reasons.indexOf(true) }] : [];
  });
  const lastFirst = due.toReversed().sort((a, b) => a.rank - b.rank); // the main theorem is last
  const chosen = lastFirst.slice(0, STATEMENTS_A_DAY);
  return due.filter((each) => chosen.includes(each)).map(({ item }) => item);
}

/** @param {Answers} answers @returns {Item[]} */
function exercises(answers) {
  const stating = STATING.flatMap(({ tasks }) => tasks);
  return [...TASKS.values()]
    .filter((task) => task.kind === "numbers" && !task.points && !stating.includes(task))
    .map((task) => ({ task, ...history(task, answers) }))
    .filter(({ missed }) => missed > 0 && missed < Infinity)
    .filter(({ passed, mistaken }) => mistaken || passed === 0)
    .sort((a, b) => Number(b.passed === 0) - Number(a.passed === 0) || a.missed - b.missed)
    .slice(0, EXERCISES_A_DAY)
    .map(({ task, passed }) => ({
      task,
      text: tr("{task} neu rechnen", { task: task.title }),
      done: passed === 0,
    }));
}

/** @param {Answers} answers */
export const recall = (answers) => [...statements(answers), ...exercises(answers)];

/** @param {Item} item */
export const recallLink = ({ task, text }) =>
  link(text, address(task.page, `?neu=${task.key}#${task.name}`));

/** Below a task that the recall has opened: the way to the next. @returns {(answers: Answers) => void} */
export function guideRecall() {
  const here = tasksHere().find(({ task }) => task.key === RECALLED);
  if (!here) return () => {};
  const line = element("p", {});
  here.box.after(element("div", { className: "signpost recalling d-print-none" }, line));
  return (answers) => {
    const next = recall(answers).find(({ task, done }) => !done && task !== here.task);
    const back = link(tr("Zurück zum Lernweg"), address(LERNWEG));
    const words = next
      ? tr("Danach geht die Wiederholung weiter:")
      : tr("Das ist für heute die letzte Wiederholung.");
    line.replaceChildren(words, " ", element("strong", {}, next ? recallLink(next) : back));
  };
}
