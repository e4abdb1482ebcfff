// The exercises of a page that answer back, and how many of them the reader has solved.
import { element } from "../dom.js";
import { Answer } from "./answers.js";
import { askCounterexample } from "./counterexample.js";
import { askNumbers } from "./numbers.js";
import { PAGE } from "./parts.js";
import { watchProgram } from "./program.js";
import { askProof } from "./proof.js";

/** @type {Record<string, (exercise: any, task: Element, answer: Answer) => void>} */
const KINDS = {
  numbers: askNumbers,
  proof: askProof,
  counterexample: askCounterexample,
  program: watchProgram,
};

export function startExercises() {
  const tally = element("span", {});
  const progress = element("p", { className: "exercise-progress" }, tally);
  /** @type {Answer[]} */
  const answers = [];

  for (const exercise of PAGE.exercises) {
    const task = document.getElementById(exercise.anchor);
    if (!task) continue;
    const answer = new Answer(exercise.number);
    const badge = element("span", { className: "exercise-solved" }, "✓ gelöst");
    const link = element("a", { href: `#${exercise.anchor}` });
    if (answers.push(answer) === 1)
      task.parentElement?.querySelector(":scope > .aufgabe")?.before(progress);
    task.firstElementChild?.append(badge);
    progress.append(link);
    answer.onChange = () => {
      badge.hidden = !answer.solved;
      link.textContent = answer.solved ? `✓ ${exercise.number}` : exercise.number;
      link.dataset.tone = answer.solved ? "right" : "";
      link.setAttribute(
        "aria-label",
        `Aufgabe ${exercise.number}, ${answer.solved ? "gelöst" : "offen"}`,
      );
      tally.textContent = `Hier geprüft und gelöst: ${answers.filter(({ solved }) => solved).length} von ${answers.length}`;
    };
    KINDS[exercise.kind](exercise, task, answer);
  }
  for (const answer of answers) answer.onChange();
  addEventListener("page-reset", () => answers.forEach((answer) => answer.forget()));
}
