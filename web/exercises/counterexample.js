// An exercise in which the reader's own data go to the page's Python, whose solver judges them.
import { element } from "../dom.js";
import { language, tr } from "../language.js";
import {
  actions,
  bookText,
  field,
  form,
  plainText,
  say,
  TYPED,
  typeset,
  verdictArea,
} from "./parts.js";
import { callPython, whyNoPython } from "./python.js";
import { asShown, asStored } from "./typed.js";

/** @typedef {{name: string, label: number, start: string, help: string, kind: string}} Field */

/** @param {string} kind */
const layoutOf = (kind) => ({ rows: kind !== "Scalar" });

/** A verdict that was stored without its state is German. @param {string} verdict */
const stateOf = (verdict) =>
  verdict.startsWith("Richtig") ? "right" : verdict.startsWith("Noch kein") ? "wrong" : "";

/**
 * @param {{number: string, anchor: string, definition: string, fields: Field[], withheld: boolean}} exercise
 * @param {Element} task
 * @param {import("./answers.js").Answer} answer
 */
export function askCounterexample(exercise, task, answer) {
  const { number, anchor, fields, withheld } = exercise;
  const [verdict, picture] = [verdictArea(), element("div", { className: "exercise-picture" })];
  const inputs = fields.map(({ kind }) =>
    kind === "Table"
      ? element("textarea", { rows: 4, ...TYPED })
      : element("input", { type: "text", ...TYPED }),
  );
  const entries = () => Object.fromEntries(fields.map(({ name }, k) => [name, inputs[k].value]));
  const summary = () => fields.map(({ label }, k) => `${plainText(label)}: ${inputs[k].value}`);
  let running = false;

  /** @param {string} text @param {string} state as Python gives it */
  function tell(text, state = "") {
    if (!text) return say(verdict, "");
    const [head, ...more] = text.split("\n");
    const tone = state === "right" || state === "wrong" ? state : "note";
    say(verdict, tone, head, ...more.map((line) => element("p", {}, line)));
  }

  /** @param {object} outcome */
  function save(outcome) {
    const stored = fields.map(({ name, kind }, k) => [
      name,
      asStored(inputs[k].value, layoutOf(kind)),
    ]);
    answer.save({ entries: Object.fromEntries(stored), summary: summary(), ...outcome });
  }

  async function submit() {
    if (running) return;
    running = true;
    const asked = entries();
    tell(withheld ? tr("Ich lese deine Daten …") : tr("Der Löser rechnet …"));
    try {
      const { state, text } = await callPython(exercise, "reply", { entries: asked }, picture);
      if (JSON.stringify(asked) !== JSON.stringify(entries())) return edited();
      tell(text, state);
      if (!withheld)
        save({ verdict: text, state, language: language(), solved: state === "right" });
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
    } finally {
      running = false;
    }
  }

  function edited() {
    tell("");
    picture.replaceChildren();
    save({ verdict: "" });
  }

  function show() {
    fields.forEach(({ name, start, kind }, k) => {
      const stored = answer.state.entries?.[name];
      inputs[k].value = typeof stored === "string" ? asShown(stored, layoutOf(kind)) : start;
    });
    picture.replaceChildren();
    tell(answer.verdict, answer.state.state ?? stateOf(answer.verdict));
  }

  for (const input of inputs) input.oninput = edited;
  const rows = fields.map(({ name, label, help }, k) =>
    field(
      bookText(label),
      inputs[k],
      element("div", { className: "exercise-help" }, help),
      `${anchor}-${name}`,
    ),
  );
  const how = () => [
    tr("Trage deine Daten ein; jedes echte Gegenbeispiel zählt."),
    withheld ? tr("Bei dieser Aufgabe prüfe ich nur, ob ich sie lesen kann.") : "",
    tr("Zum Prüfen lädt dein Browser einmal Python (etwa {megabytes} MB).", {
      megabytes: RUNTIME.megabytes,
    }),
  ];
  const made = form(
    number,
    submit,
    element("div", { className: "exercise-fields" }, ...rows),
    element("p", { className: "exercise-help" }, whyNoPython() || how().join(" ")),
    ...(whyNoPython() ? [] : [actions()]),
    verdict,
    picture,
  );
  task.append(made);
  typeset(made);
  answer.onOtherTab.push(show);
  show();
}
