// The small signs of progress: in a task's box, in the sidebar and on the checklist.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { address, LERNWEG, SKILLS, STEPS, TASKS, tasksHere } from "./route.js";
import { nextStep, standing, stepStanding, WORDS } from "./standing.js";

/** @typedef {import("./standing.js").Answers} Answers */
/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {import("./route.js").Task} Task */

/**
 * An empty, a half-filled or a ticked circle; a proof's holds its rung.
 * @param {Pick<Standing, "state" | "rung">} standing
 */
export function dot({ state, rung }) {
  const sign = state === "done" ? "✓" : String(rung ?? "");
  return element("span", { className: `dot ${state}`, ariaHidden: "true" }, sign);
}

/** Shown only where they say more than the dot. @param {Standing} standing */
function inWords({ state, text }) {
  const className = text === WORDS[state] ? "visually-hidden" : `state ${state}`;
  return element("span", { className }, text);
}

/** @param {Task} task */
const stepOf = (task) => STEPS.find(({ tasks }) => tasks.includes(task));

/** What an untouched task is for. @param {Task} task */
function purpose(task) {
  const step = stepOf(task);
  if (step) return tr("Lernweg, Schritt {number}", { number: step.number });
  if (!STEPS.some(({ page }) => page === task.page)) return "";
  return SKILLS.some(({ tasks }) => tasks.includes(task))
    ? tr("für die Klausur")
    : tr("weitere Übung");
}

/** @returns {(answers: Answers) => void} */
export function markBoxes() {
  const badges = tasksHere().map(({ task, box }) => {
    const badge = element("span", { className: "badge-of-task d-print-none" });
    box.firstElementChild?.append(badge);
    return { task, badge };
  });
  return (answers) => {
    for (const { task, badge } of badges) {
      const now = standing(task, answers);
      if (now.state === "open") badge.replaceChildren(" ", purpose(task));
      else badge.replaceChildren(" ", dot(now), " ", now.text);
    }
  };
}

/**
 * The route's tasks, and all others that the reader has touched.
 * @param {Task[]} tasks
 * @param {Answers} answers
 */
function rowOfDots(tasks, answers) {
  const shown = tasks
    .map((task) => ({ task, now: standing(task, answers) }))
    .filter(({ task, now }) => stepOf(task) || now.state !== "open");
  const words = shown.map(({ task, now }) => `${task.title}: ${now.text}`);
  const dots = shown.map(({ now }, k) => Object.assign(dot(now), { title: words[k] }));
  return dots.length
    ? [element("span", { role: "img", ariaLabel: words.join("; ") }, ...dots)]
    : [];
}

/** @param {Answers} answers */
export function stepsDone(answers) {
  const done = STEPS.filter((step) => stepStanding(step, answers).state === "done");
  return tr("{done} von {steps} Schritten geschafft", { done: done.length, steps: STEPS.length });
}

/** @returns {(answers: Answers) => void} */
export function markSidebar() {
  const entries = [...document.querySelectorAll(".bd-links li > a")].map((entry) => {
    const { pathname } = /** @type {HTMLAnchorElement} */ (entry);
    const leadsTo = (/** @type {string} */ page) => address(page).pathname === pathname;
    const row = element("div", { className: "sidebar-progress" });
    entry.after(row);
    const tasks = [...TASKS.values()].filter(({ page }) => leadsTo(page));
    return { row, tasks, isLernweg: STEPS.length > 0 && leadsTo(LERNWEG) };
  });
  return (answers) => {
    for (const { row, tasks, isLernweg } of entries)
      row.replaceChildren(...(isLernweg ? [stepsDone(answers)] : rowOfDots(tasks, answers)));
  };
}

/** Ticks the boxes that booktools/sources/checklist.py has written. @returns {(answers: Answers) => void} */
export function markChecklist() {
  const ticks = [...document.querySelectorAll("span.tick")].map((each) => {
    const tick = /** @type {HTMLElement} */ (each);
    const step = STEPS[Number(tick.dataset.step) - 1];
    const words = element("span", {});
    (step ? tick.parentElement?.querySelector(".estimate") : tick.nextElementSibling)?.after(
      " ",
      words,
    );
    return { tick, words, step, task: TASKS.get(tick.dataset.task ?? "") };
  });
  return (answers) => {
    const next = nextStep(answers);
    for (const { tick, words, step, task } of ticks) {
      const now = task ? standing(task, answers) : stepStanding(step, answers);
      tick.replaceChildren(dot(now));
      words.replaceChildren(inWords(now));
      if (step) tick.closest("li")?.setAttribute("aria-current", step === next ? "step" : "false");
    }
  };
}
