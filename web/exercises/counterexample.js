// An exercise in which the reader's own data go to the page's Python, whose solver judges them.
import { runApart } from "../cells/chapter.js";
import { display } from "../cells/outputs.js";
import { element } from "../dom.js";
import { language, tr } from "../language.js";
import { FROM_DISK, NEEDS_SERVER } from "../site.js";
import { asText } from "./answers.js";
import {
  actions,
  bookText,
  field,
  form,
  PAGE,
  plainText,
  say,
  TYPED,
  typeset,
  verdictArea,
} from "./parts.js";

/** @typedef {{name: string, label: number, start: string, help: string, kind: string}} Field */

/**
 * The data reach Python as one string, which is read as JSON and never run.
 * @param {string} number
 * @param {object} entries
 */
const call = (number, entries) =>
  `check(${JSON.stringify(number)}, **__import__("json").loads(${JSON.stringify(JSON.stringify(entries))}))`;

/**
 * @param {{number: string, anchor: string, definition: string, fields: Field[]}} exercise
 * @param {Element} task
 * @param {import("./answers.js").Answer} answer
 */
export function askCounterexample({ number, anchor, definition, fields }, task, answer) {
  const [verdict, picture] = [verdictArea(), element("div", { className: "exercise-picture" })];
  const inputs = fields.map(({ kind }) =>
    kind === "Table"
      ? element("textarea", { rows: 4, ...TYPED })
      : element("input", { type: "text", ...TYPED }),
  );
  const entries = () => Object.fromEntries(fields.map(({ name }, k) => [name, inputs[k].value]));
  const summary = () => fields.map(({ label }, k) => `${plainText(label)}: ${inputs[k].value}`);
  let running = false;

  /** @param {string} text */
  function tell(text) {
    const [head, ...more] = text.split("\n");
    const { right, wrong } = PAGE.kinds.counterexample.messages;
    const tone = head === right ? "right" : head === wrong ? "wrong" : "note";
    say(
      verdict,
      text ? tone : "",
      ...(text ? [head, ...more.map((line) => element("p", {}, line))] : []),
    );
    return tone === "right";
  }

  async function submit() {
    if (running) return;
    running = true;
    const [asked, shown] = [entries(), display(picture)];
    let text = "";
    tell(tr("Der Löser rechnet …"));
    try {
      await runApart(`${definition}\n${call(number, asked)}`, {
        ...shown,
        text: (output) =>
          void (text += ["result", "error"].includes(output.kind) ? output.text : ""),
      });
      const solved = tell(text);
      if (JSON.stringify(asked) === JSON.stringify(entries()))
        answer.save({
          entries: asked,
          verdict: text,
          language: language(),
          solved,
          summary: summary(),
        });
      else edited();
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
    } finally {
      shown.close(true);
      running = false;
    }
  }

  function edited() {
    tell("");
    picture.replaceChildren();
    answer.save({ entries: entries(), verdict: "", summary: summary() });
  }

  function show() {
    fields.forEach(
      ({ name, start }, k) => (inputs[k].value = asText(answer.state.entries?.[name] ?? start)),
    );
    picture.replaceChildren();
    tell(answer.verdict);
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
  const live = !FROM_DISK && document.getElementById("live-cells");
  const how = live
    ? tr(
        "Ändere die Daten; jedes echte Gegenbeispiel zählt. " +
          "Zum Prüfen lädt dein Browser einmal Python (etwa {megabytes} MB).",
        { megabytes: RUNTIME.megabytes },
      )
    : FROM_DISK
      ? NEEDS_SERVER
      : tr("Prüfen kannst du deine Daten im heruntergeladenen Notebook.");
  const made = form(
    number,
    submit,
    element("div", { className: "exercise-fields" }, ...rows),
    element("p", { className: "exercise-help" }, how),
    ...(live ? [actions()] : []),
    verdict,
    picture,
  );
  task.append(made);
  typeset(made);
  answer.onOtherTab.push(show);
  show();
}
