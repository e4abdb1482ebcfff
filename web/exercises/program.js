// A programming exercise is a live cell. This keeps its verdict for as long as its code stays.
import { onOutput, restoreOutput } from "../cells/chapter.js";
import { asText } from "./answers.js";

/** @param {{anchor: string}} exercise @param {Element} _task @param {import("./answers.js").Answer} answer */
export function watchProgram({ anchor }, _task, answer) {
  const cell = document.querySelector(`.code-${CSS.escape(anchor)}`);
  if (!cell) return;
  onOutput(({ root, source, outputs }) => {
    if (root !== cell) return;
    const last = outputs.at(-1);
    const verdict = last && last.kind !== "figure" && last.kind !== "error" ? last.text : "";
    answer.save({ source, verdict, solved: verdict.trim() === "Richtig." });
  });
  if (asText(answer.state.verdict))
    restoreOutput(cell, asText(answer.state.source), answer.state.verdict);
}
