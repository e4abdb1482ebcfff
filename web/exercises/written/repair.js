// A proof with one faulty line, which the student names and writes anew.
import { element } from "../../dom.js";
import { language, ORIGINAL, tr } from "../../language.js";
import { asText } from "../answers.js";
import { actions, field, form, verdictArea } from "../parts.js";
import { callPython, whyNoPython } from "../python.js";
import { LineEditor } from "./editor.js";
import { explain, toneOf } from "./replies.js";

/**
 * @param {import("./lines.js").Exercise & {lines: string[]}} exercise @param {Element} task
 * @param {import("../answers.js").Answer} answer
 */
export function askRepair(exercise, task, answer) {
  const options = exercise.lines.map(
    (_, place) => new Option(tr("Zeile {line}", { line: place + 1 }), `${place + 1}`),
  );
  const choice = element("select", {}, new Option(tr("Bitte wählen"), ""), ...options);
  const editor = new LineEditor(exercise);
  const verdict = verdictArea();
  const request = () => ({ line: Number(choice.value), instead: editor.text.replace(/\s/g, " ") });

  /** @param {import("./replies.js").Reply} [reply] */
  function tell(reply) {
    explain(verdict, exercise, editor.text, reply, request());
    verdict.dataset.tone = toneOf(reply);
  }

  /** What was typed is kept for each line. @param {import("./replies.js").Reply} [reply] */
  function save(reply) {
    const { line, instead } = request();
    const entries = { ...answer.state.entries, [line]: instead };
    const summary = [`${line}. ${instead}`];
    const solved = reply?.state === "follows";
    answer.save({ line, entries, reply, language: language(), summary, solved });
    tell(reply);
  }

  function showLine() {
    const line = Number(choice.value);
    editor.root.hidden = !line;
    editor.text = asText(answer.state.entries?.[line] ?? exercise.lines[line - 1]);
  }

  async function submit() {
    if (exercise.withheld) return;
    const asked = request();
    if (!asked.line) return tell({ state: "", text: tr("Wähle zuerst die Zeile.") });
    tell({ state: "", text: tr("Ich prüfe …") });
    try {
      const reply = await callPython(exercise, "reply", asked);
      if (JSON.stringify(asked) === JSON.stringify(request())) save(reply);
    } catch (error) {
      tell({ state: "", text: /** @type {Error} */ (error).message });
    }
  }

  function show() {
    choice.value = exercise.lines[answer.state.line - 1] ? answer.state.line : "";
    showLine();
    const isFromHere = (answer.state.language ?? ORIGINAL) === language();
    tell(isFromHere && !exercise.withheld ? answer.state.reply : undefined);
  }

  choice.oninput = () => {
    showLine();
    if (choice.value) save();
  };
  editor.label.textContent = tr("So muss die Zeile lauten");
  editor.onInput = save;
  const help = element(
    "div",
    { className: "exercise-help" },
    exercise.withheld ? "" : whyNoPython(),
  );
  const row = field(new Text(tr("Fehlerhaft ist")), choice, help, `${exercise.anchor}-choice`);
  const fields = element("div", { className: "exercise-fields" }, row);
  const checking = exercise.withheld ? [] : [actions(), verdict];
  task.append(form(exercise.number, submit, fields, editor.root, ...checking));
  answer.onOtherTab.push(show);
  show();
}
