// The course's Lernweg, as booktools/site/progress.py writes it into every page.
import { element } from "../dom.js";

/**
 * @typedef {object} Task An Aufgabe or a Frage.
 * @property {string} name its anchor
 * @property {string} title
 * @property {string} page
 * @property {string} key the name of its stored answer
 * @property {string} kind that of its definition, "frage" or ""
 * @property {number} points of its marking scheme
 * @property {boolean} withheld whether its solution is
 * @property {boolean} byHand whether the reader just ticks it off
 */
/**
 * @typedef {object} Step
 * @property {number} number
 * @property {string} title
 * @property {string} page
 * @property {string} start the anchor at which its reading begins
 * @property {Task[]} tasks
 * @property {number} rung of a written proof, or 0 for all of the task
 * @property {number} minutes
 */
/** @typedef {{statement: string, skill: string, verb: string, step: number, tasks: Task[]}} Skill */

const NONE = '{"tasks": [], "steps": [], "skills": [], "final": []}';
const data = JSON.parse(document.getElementById("route")?.textContent ?? NONE);

/** By name. @type {Map<string, Task>} */
export const TASKS = new Map(data.tasks.map((/** @type {Task} */ task) => [task.name, task]));

/** @param {string[]} names */
const named = (names) => names.flatMap((name) => TASKS.get(name) ?? []);

/** @param {any} entry */
const withTasks = (entry) => ({ ...entry, tasks: named(entry.tasks) });

/** @type {Step[]} */
export const STEPS = data.steps.map(withTasks);

/** What a reader should be able to do with each statement. @type {Skill[]} */
export const SKILLS = data.skills.map(withTasks);

/** The exam's tasks on the lecture. */
export const FINAL = named(data.final);

export const LERNWEG = "chapters/lernweg";

/** @param {string} page @param {string} rest such as "#anchor" */
export function address(page, rest = "") {
  const root = document.documentElement.dataset.content_root;
  return new URL(`${root}${page}.html${rest}`, location.href);
}

/** @param {string} text @param {URL} to */
export const link = (text, to, className = "") => element("a", { href: to.href, className }, text);

/** @param {Task} task */
export const addressOf = (task) => address(task.page, `#${task.name}`);

/** The tasks of this page with their boxes. */
export const tasksHere = () =>
  [...TASKS.values()].flatMap((task) => {
    const box = document.getElementById(task.name);
    return box && task.page === DOCUMENTATION_OPTIONS.pagename ? [{ task, box }] : [];
  });
