// Where the reader stands, worked out from the stored answers alone.
import { tr } from "../language.js";
import { SKILLS, STEPS } from "./route.js";

/** @typedef {import("./route.js").Task} Task */
/** @typedef {import("./route.js").Step} Step */
/** @typedef {Map<string, import("../exercises/answers.js").State>} Answers */
/** @typedef {"open" | "begun" | "done"} State */
/** @typedef {{state: State, text: string, rung?: number}} Standing */

export const RUNGS = 3;
export const WORDS = { open: tr("offen"), begun: tr("begonnen"), done: tr("geschafft") };

/** A stored value may come from a file, and so be anything. @param {unknown} value */
export const asNumber = (value) => (Number.isFinite(value) ? Number(value) : 0);

/** The name under which the reader's own marking of a task is stored. @param {Task} task */
export const ticksKey = (task) => `punkte-${task.key}`;

/** @param {State} state @returns {Standing} */
const plain = (state) => ({ state, text: WORDS[state] });

/**
 * The highest rung passed. A solved answer without `rung` is an order of lines.
 * @param {import("../exercises/answers.js").State | undefined} answer
 */
export const rungOf = (answer) => asNumber(answer?.rung ?? (answer?.solved === true ? 1 : 0));

/** @param {Task} task @param {Answers} answers */
const rungIn = (task, answers) => (task.kind === "written" ? rungOf(answers.get(task.key)) : 0);

/** What the judge knows. @param {Task} task @param {Answers} answers @returns {Standing} */
function judged(task, answers) {
  const answer = answers.get(task.key);
  const rung = rungIn(task, answers);
  if (rung >= RUNGS) return { state: "done", text: tr("selbst bewiesen") };
  if (rung > 0) {
    const text = tr("Stufe {rung} von {rungs} geschafft", { rung, rungs: RUNGS });
    return { state: "begun", text, rung };
  }
  if (!answer) return plain("open");
  return plain(answer.solved === true && task.kind !== "written" ? "done" : "begun");
}

/** @param {Task} task @param {Answers} answers @returns {Standing} */
export function standing(task, answers) {
  const byJudge = judged(task, answers);
  const ticks = answers.get(ticksKey(task));
  if (task.points && ticks) {
    const points = Math.min(asNumber(ticks.points), task.points);
    const text = tr("selbst bewertet: {earned} von {points} Punkten", {
      earned: points,
      points: task.points,
    });
    return { state: points === task.points ? "done" : "begun", text };
  }
  // Beside a marking scheme, a form checks only a part of the task.
  if (task.points && byJudge.state === "done")
    return { state: "begun", text: tr("teils geprüft, noch nicht bewertet") };
  if (task.byHand && ticks && byJudge.state !== "done")
    return { state: "done", text: tr("selbst abgehakt") };
  return byJudge;
}

/**
 * When the reader last worked on any of these, in ms, or 0.
 * @param {Task[]} tasks
 * @param {Answers} answers
 */
export function lastSaved(tasks, answers) {
  const keys = tasks.flatMap((task) => [task.key, ticksKey(task)]);
  return Math.max(...keys.map((key) => asNumber(answers.get(key)?.saved)));
}

/** @param {Task} task @param {Step} step @param {Answers} answers @returns {State} */
export function stateInStep(task, step, answers) {
  const { state } = standing(task, answers);
  const rung = rungIn(task, answers);
  if (state === "done" || (step.rung && rung >= step.rung)) return "done";
  // A proof may come twice. The rungs of the earlier step do not begin the later one.
  const earlier = STEPS.find((each) => each.number < step.number && each.tasks.includes(task));
  return earlier && rung <= earlier.rung ? "open" : state;
}

/** @param {Step} step @param {Answers} answers @returns {Standing} */
export function stepStanding(step, answers) {
  const states = step.tasks.map((task) => stateInStep(task, step, answers));
  const done = states.filter((state) => state === "done").length;
  if (states.every((state) => state === "open")) return plain("open");
  const state = done === states.length ? "done" : "begun";
  if (states.length > 1)
    return { state, text: tr("{done} von {all} geschafft", { done, all: states.length }) };
  return { state, text: standing(step.tasks[0], answers).text };
}

/**
 * The first unfinished step from where the reader last worked, so that one may be skipped.
 * @param {Answers} answers
 */
export function nextStep(answers) {
  const unfinished = STEPS.filter((step) => stepStanding(step, answers).state !== "done");
  const touched = STEPS.filter((step) => stepStanding(step, answers).state !== "open");
  const [latest] = touched.sort(
    (a, b) => lastSaved(b.tasks, answers) - lastSaved(a.tasks, answers),
  );
  return unfinished.find((step) => step.number >= (latest?.number ?? 0)) ?? unfinished.at(0);
}

/** @param {Answers} answers */
export const missingSkills = (answers) =>
  SKILLS.filter(({ tasks }) => !tasks.some((task) => standing(task, answers).state === "done"));
