// Gives each exercise of a page the form of its kind.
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

export function startExercises() {
  for (const exercise of PAGE.exercises) {
    const task = document.getElementById(exercise.anchor);
    if (task) KINDS[exercise.kind](exercise, task, new Answer(exercise.number));
  }
}
