// The second rung: the author's proof, with a gap in each line.
import { element } from "../../dom.js";
import { tr } from "../../language.js";
import { asText } from "../answers.js";
import { respelt } from "../notation.js";
import { actions, form, PAGE, say, TYPED, verdictArea } from "../parts.js";
import { callPython, whyNoPython } from "../python.js";
import { GAP } from "../typeset.js";
import { setLine, worded } from "./lines.js";
import { explain, isAccepted, toneOf } from "./replies.js";

const HOW = tr(
  "Fülle die Lücken. Tippe rho für ρ, sigma für σ, lambda für λ, alpha für α, l für ℓ, " +
    "w^i für wⁱ, ||u||^2 für ‖u‖² und <u, v> für ⟨u, v⟩.",
);

/** The same for the names of one reason in all editions. @param {string} name */
const reasonOf = (name) => respelt(name.toLowerCase(), PAGE.kinds.written.reasonSpellings);

/** One line with its fields. */
class GappedLine {
  #set = element("div", { className: "written-set" });
  note = element("div", { className: "written-note" });

  /** @param {import("./rungs.js").Written} exercise @param {number} place @param {() => void} edited */
  constructor(exercise, place, edited) {
    this.exercise = exercise;
    this.line = exercise.milestones[place].line;
    this.fields = [...this.line.matchAll(/«.*?»(\])?/g)].map(([, endsReason]) => {
      const options = exercise.reasons.map((name) => new Option(name));
      const field = endsReason
        ? element("select", {}, new Option(tr("Grund wählen"), ""), ...options)
        : element("input", { type: "text", ...TYPED });
      field.setAttribute("aria-label", tr("Lücke in Zeile {line}", { line: place + 1 }));
      field.setAttribute("aria-describedby", `${exercise.anchor}-gap-${place}`);
      field.oninput = () => {
        this.draw();
        edited();
      };
      return field;
    });
    this.#set.id = `${exercise.anchor}-gap-${place}`;
    const head = element("span", { className: "written-state" }, `${place + 1}.`);
    this.root = element(
      "li",
      {},
      head,
      this.#set,
      element("div", { className: "written-gap" }, ...this.fields),
      this.note,
    );
  }

  get values() {
    return this.fields.map(({ value }) => value.trim());
  }

  /** @param {any} stored the values, perhaps from another edition */
  fill(stored) {
    this.fields.forEach((field, k) => {
      const text = asText(stored?.[k]);
      const reason = this.exercise.reasons.find((name) => reasonOf(name) === reasonOf(text));
      field.value = field instanceof HTMLSelectElement ? (reason ?? "") : text;
    });
    this.draw();
  }

  /** A sum or a fraction gets brackets where it is a factor. */
  get filled() {
    const values = this.values;
    return this.line.replace(/«.*?»/g, (gap, place) => {
      const value = values.shift() || GAP;
      const before = this.line.slice(0, place);
      const after = this.line.slice(place + gap.length);
      const standsAlone = /(^|[=≤≥([])\s*$/.test(before) && /^\s*($|[=≤≥)[\]])/.test(after);
      return standsAlone || !/[-−+/]/.test(value) ? value : `(${value})`;
    });
  }

  draw() {
    say(this.#set, "", setLine(this.filled, this.exercise));
  }
}

/**
 * @param {import("./rungs.js").Written} exercise @param {import("../answers.js").Answer} answer
 * @param {() => object} earned what is stored when all gaps are right
 * @param {() => (Node | string)[]} onward what is said then
 */
export function gapsForm(exercise, answer, earned, onward) {
  const verdict = verdictArea();
  const rows = exercise.milestones.map((_, place) => new GappedLine(exercise, place, edited));
  const typed = () => rows.map(({ values }) => values);

  function clear() {
    for (const { root, note } of rows) {
      delete root.dataset.tone;
      say(note, "");
    }
    say(verdict, "");
  }

  function edited() {
    clear();
    const summary = rows.map(({ filled }) => filled);
    answer.save({ gaps: typed(), ...(!answer.state.steps?.length && { summary }) });
  }

  /** Up to the first line that is open or wrong. */
  async function judge() {
    const asked = JSON.stringify(typed());
    for (const [place, row] of rows.entries()) {
      if (row.values.includes(""))
        return say(
          verdict,
          "note",
          tr("In Zeile {line} ist noch eine Lücke.", { line: place + 1 }),
        );
      const request = { lines: rows.slice(0, place + 1).map(({ filled }) => filled), gaps: true };
      const reply = await callPython(exercise, "reply", request);
      if (asked !== JSON.stringify(typed())) return;
      row.root.dataset.tone = toneOf(reply);
      if (!isAccepted(reply)) {
        explain(row.note, exercise, row.filled, reply, request);
        return say(
          verdict,
          toneOf(reply),
          tr("Zeile {line} ist noch nicht in Ordnung.", { line: place + 1 }),
          element("span", { className: "exercise-spoken" }, ...worded(reply.text, exercise)),
        );
      }
    }
    say(verdict, "right", tr("Richtig."), " ", ...onward());
    answer.save({ ...earned() });
  }

  function submit() {
    clear();
    say(verdict, "note", tr("Ich prüfe …"));
    judge().catch((error) => say(verdict, "note", error.message));
  }

  function show() {
    rows.forEach((row, place) => row.fill(answer.state.gaps?.[place]));
    clear();
  }

  const list = element("ol", { className: "written-lines" }, ...rows.map(({ root }) => root));
  list.addEventListener("focusin", () => callPython(exercise, "warm_up").catch(() => {}), {
    once: true,
  });
  const help = element("p", { className: "exercise-help" }, `${HOW} ${whyNoPython()}`);
  answer.onOtherTab.push(show);
  show();
  return form(exercise.number, submit, help, list, actions(), verdict);
}
