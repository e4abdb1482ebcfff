// A proof with one faulty line, which the student names and writes anew.
import { element } from "../../dom.js";
import { asText } from "../answers.js";
import { actions, field, form, verdictArea } from "../parts.js";
import { LineEditor } from "./editor.js";
import { ask, explain, toneOf, whyNoPython } from "./lines.js";

/**
 * @param {import("./lines.js").Exercise & {lines: string[]}} exercise @param {Element} task
 * @param {import("../answers.js").Answer} answer
 */
export function askRepair(exercise, task, answer) {
  const options = exercise.lines.map(
    (_, place) => new Option(`Zeile ${place + 1}`, `${place + 1}`),
  );
  const choice = element("select", {}, new Option("Bitte wählen", ""), ...options);
  const editor = new LineEditor(exercise);
  const verdict = verdictArea();
  const request = () => ({ line: Number(choice.value), instead: editor.text.replace(/\s/g, " ") });

  /** @param {import("./lines.js").Reply} [reply] */
  function tell(reply) {
    explain(verdict, exercise, editor.text, reply, request());
    verdict.dataset.tone = toneOf(reply);
  }

  /** What was typed is kept for each line. @param {import("./lines.js").Reply} [reply] */
  function save(reply) {
    const { line, instead } = request();
    const entries = { ...answer.state.entries, [line]: instead };
    const summary = [`Zeile ${line}: ${instead}`];
    answer.save({ line, entries, reply, summary, solved: reply?.state === "follows" });
    tell(reply);
  }

  function showLine() {
    const line = Number(choice.value);
    editor.root.hidden = !line;
    editor.text = asText(answer.state.entries?.[line] ?? exercise.lines[line - 1]);
  }

  async function submit() {
    const asked = request();
    if (!asked.line) return tell({ state: "", text: "Wähle zuerst die Zeile." });
    tell({ state: "", text: "Ich prüfe …" });
    try {
      const reply = await ask(exercise, asked);
      if (JSON.stringify(asked) === JSON.stringify(request())) save(reply);
    } catch (error) {
      tell({ state: "", text: /** @type {Error} */ (error).message });
    }
  }

  function show() {
    choice.value = exercise.lines[answer.state.line - 1] ? answer.state.line : "";
    showLine();
    tell(answer.state.reply);
  }

  choice.oninput = () => {
    showLine();
    if (choice.value) save();
  };
  editor.label.textContent = "So muss die Zeile lauten";
  editor.onInput = save;
  const help = element("div", { className: "exercise-help" }, whyNoPython());
  const row = field(new Text("Fehlerhaft ist"), choice, help, `${exercise.anchor}-choice`);
  const fields = element("div", { className: "exercise-fields" }, row);
  task.append(form(exercise.number, submit, fields, editor.root, actions(), verdict));
  answer.onOtherTab.push(show);
  show();
}
