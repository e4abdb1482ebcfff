// The second rung: the author's proof, with a gap in each line.
import { element } from "../../dom.js";
import { asText } from "../answers.js";
import { actions, form, say, TYPED, verdictArea } from "../parts.js";
import { GAP } from "../typeset.js";
import { ask, explain, isAccepted, setLine, toneOf, whyNoPython, worded } from "./lines.js";

const HOW =
  "Fülle die Lücken. Tippe rho für ρ, sigma für σ, lambda für λ, alpha für α, l für ℓ, " +
  "w^i für wⁱ, ||u||^2 für ‖u‖² und <u, v> für ⟨u, v⟩.";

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
        ? element("select", {}, new Option("Grund wählen", ""), ...options)
        : element("input", { type: "text", ...TYPED });
      field.setAttribute("aria-label", `Lücke in Zeile ${place + 1}`);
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
        return say(verdict, "note", `In Zeile ${place + 1} ist noch eine Lücke.`);
      const request = { lines: rows.slice(0, place + 1).map(({ filled }) => filled), gaps: true };
      const reply = await ask(exercise, request);
      if (asked !== JSON.stringify(typed())) return;
      row.root.dataset.tone = toneOf(reply);
      if (!isAccepted(reply)) {
        explain(row.note, exercise, row.filled, reply, request);
        return say(
          verdict,
          toneOf(reply),
          `Zeile ${place + 1} ist noch nicht in Ordnung.`,
          element("span", { className: "exercise-spoken" }, ...worded(reply.text, exercise)),
        );
      }
    }
    say(verdict, "right", "Richtig. ", ...onward());
    answer.save({ ...earned() });
  }

  function submit() {
    clear();
    say(verdict, "note", "Ich prüfe …");
    judge().catch((error) => say(verdict, "note", error.message));
  }

  function show() {
    rows.forEach((row, place) => {
      row.fields.forEach((field, k) => (field.value = asText(answer.state.gaps?.[place]?.[k])));
      row.draw();
    });
    clear();
  }

  const list = element("ol", { className: "written-lines" }, ...rows.map(({ root }) => root));
  list.addEventListener("focusin", () => ask(exercise, { lines: [] }).catch(() => {}), {
    once: true,
  });
  const help = element("p", { className: "exercise-help" }, `${HOW} ${whyNoPython()}`);
  answer.onOtherTab.push(show);
  show();
  return form(exercise.number, submit, help, list, actions(), verdict);
}
