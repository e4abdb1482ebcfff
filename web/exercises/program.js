// A programming exercise is a live cell. This keeps its verdict for as long as its code stays.
import { bookSource, onOutput, restoreOutput } from "../cells/chapter.js";
import { language, tr } from "../language.js";
import { asText } from "./answers.js";

/** @param {import("../python/python.js").Output[]} outputs */
function verdictOf(outputs) {
  const last = outputs.findLast(({ kind }) => kind !== "note");
  if (!last || last.kind === "figure" || last.kind === "error") return "";
  return last.text;
}

/**
 * @param {{anchor: string}} exercise
 * @param {Element} _task
 * @param {import("./answers.js").Answer} answer
 */
export function watchProgram({ anchor }, _task, answer) {
  const cell = document.querySelector(`.code-${CSS.escape(anchor)}`);
  if (!cell) return;
  const untouched = bookSource(cell);

  onOutput(({ root, source, outputs }) => {
    if (root !== cell || source === untouched) return;
    const verdict = verdictOf(outputs);
    // A cell also runs on the way to another one, and that is no new answer.
    if (source === answer.state.source && verdict === answer.verdict) return;
    answer.save({
      source,
      verdict,
      language: language(),
      solved: verdict.trim() === tr("Richtig."),
    });
  });

  const show = () => {
    const { verdict } = answer;
    if (verdict) restoreOutput(cell, asText(answer.state.source), verdict);
  };
  // Stored work may hold the book's own code, which is nobody's answer.
  if (answer.state.source === untouched && !answer.solved) answer.forget();
  answer.onOtherTab.push(show);
  show();
}
