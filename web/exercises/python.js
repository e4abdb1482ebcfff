// Asks the page's Python for the verdict on an exercise that only Python can judge.
import { runApart } from "../cells/chapter.js";
import { display } from "../cells/outputs.js";
import { element } from "../dom.js";
import { tr } from "../language.js";
import { FROM_DISK, NEEDS_SERVER } from "../site.js";

/** Why nothing can be judged in Python on this page, or "". */
export function whyNoPython() {
  if (FROM_DISK) return NEEDS_SERVER;
  if (document.getElementById("live-cells")) return "";
  return tr("Prüfen kannst du deine Antwort im heruntergeladenen Notebook.");
}

/**
 * What a method of the exercise returns. The arguments reach Python as one string, which is read
 * as JSON and never run. Rejects with a message for the reader.
 * @param {{number: string, definition: string}} exercise
 * @param {string} method
 * @param {object} args by name
 * @param {HTMLElement} picture gets the figures that it shows
 * @returns {Promise<any>}
 */
export async function callPython(exercise, method, args = {}, picture = element("div", {})) {
  if (whyNoPython()) throw new Error(whyNoPython());
  const quoted = JSON.stringify;
  const source = [
    exercise.definition,
    "import json",
    "from rlmbook.exercises.registry import find",
    `arguments = json.loads(${quoted(quoted(args))})`,
    `print(json.dumps(find(${quoted(exercise.number)}).${method}(**arguments)))`,
  ].join("\n");
  const shown = display(picture);
  const texts = { stdout: "", error: "" };
  /** @param {{kind: string, text: string}} output */
  const text = ({ kind, text }) => {
    if (kind === "stdout" || kind === "error") texts[kind] += text;
  };
  try {
    await runApart(source, { ...shown, text });
  } finally {
    shown.close(true);
  }
  if (texts.error) throw new Error(`${tr("Das konnte ich nicht prüfen.")} ${texts.error}`);
  return JSON.parse(texts.stdout);
}
