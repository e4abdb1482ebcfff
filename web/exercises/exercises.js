// Gives each exercise of a page the form of its kind.
import { button, element } from "../dom.js";
import { tr } from "../language.js";
import { openWork } from "../work/dialog.js";
import { Answer } from "./answers.js";
import { askCounterexample } from "./counterexample.js";
import { askNumbers } from "./numbers.js";
import { PAGE } from "./parts.js";
import { watchProgram } from "./program.js";
import { askProof } from "./proof.js";
import { askRepair } from "./written/repair.js";
import { askWritten } from "./written/rungs.js";

/** @type {Record<string, (exercise: any, task: Element, answer: Answer) => void>} */
const KINDS = {
  numbers: askNumbers,
  proof: askProof,
  written: askWritten,
  repair: askRepair,
  counterexample: askCounterexample,
  program: watchProgram,
};

function howToHandIn() {
  const how = tr(
    "Diese Aufgabe ist zum Abgeben. Dein Browser speichert, was du einträgst. " +
      "Sichere es am Ende als Datei, und gib diese Datei ab.",
  );
  const open = button(tr("Abgabe ansehen"), openWork);
  return element("p", { className: "exercise-hand-in" }, how, " ", open);
}

export function startExercises() {
  for (const exercise of PAGE.exercises) {
    const task = document.getElementById(exercise.anchor);
    if (!task) continue;
    KINDS[exercise.kind](exercise, task, new Answer(exercise.number));
    if (exercise.withheld) task.append(howToHandIn());
  }
}
