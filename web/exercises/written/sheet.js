// The third rung: the student's own lines, each with its verdict.
import { button, element } from "../../dom.js";
import { language, ORIGINAL, tr } from "../../language.js";
import { asText } from "../answers.js";
import { control, form, PAGE, say, typeset, verdictArea } from "../parts.js";
import { callPython, whyNoPython } from "../python.js";
import { GAP } from "../typeset.js";
import { LineEditor } from "./editor.js";
import { setLine, worded } from "./lines.js";
import { explain, isAccepted, toneOf } from "./replies.js";

/**
 * @typedef {import("./replies.js").Reply} Reply
 * @typedef {{place: number, replaces: boolean, text: string}} Draft What is in the editor, and
 *   where it will go.
 */

const HOW = tr(
  "Schreibe eine Aussage je Zeile, etwa eine Ungleichung oder eine Kette wie a <= b <= c, und " +
    "dahinter in eckigen Klammern ihren Grund. Ohne Grund muss die Zeile durch Rechnen aus den " +
    "früheren folgen. Du kannst sigma, rho, lambda, d^2 und ||u|| tippen oder die Tasten benutzen.",
);
const ONLY_READ = tr("Bei dieser Aufgabe sage ich dir nur, ob ich eine Zeile lesen kann.");
/** @type {Record<string, string>} For a screen reader, and beside the colour. */
const STATES = {
  follows: tr("folgt"),
  remark: tr("Kommentar"),
  read: tr("lesbar"),
  false: tr("stimmt nicht"),
  unreadable: tr("nicht lesbar"),
  reason: tr("passender Grund fehlt"),
  first: tr("zu früh"),
  leap: tr("zu großer Schritt"),
};

/** @param {Reply} reply */
const stateOf = (reply) => STATES[reply.state] ?? tr("folgt nicht");

const NEEDS_LINE_BEFORE = ["first", "leap"];

/** @param {unknown} stored */
const texts = (stored) => (Array.isArray(stored) ? stored.map(asText) : []);

/**
 * @param {import("./rungs.js").Written} exercise @param {import("../answers.js").Answer} answer
 * @param {() => object} earned what is stored with a right proof
 */
export function sheetForm(exercise, answer, earned) {
  const list = element("ol", { className: "written-lines" });
  const editor = new LineEditor(exercise);
  const verdict = verdictArea();
  const spoken = Object.assign(verdictArea(), { className: "exercise-spoken" });
  const hint = Object.assign(verdictArea(), { className: "written-hint" });
  const submitButton = element(
    "button",
    { type: "submit", className: "live-button exercise-check" },
    exercise.withheld ? tr("Zeile eintragen") : tr("Zeile prüfen"),
  );
  const cancel = button(tr("Am Ende weiterschreiben"), () => moveEditor(steps.length, false));
  const hintButton = button("", nextHint);
  const restart = button(tr("Von vorn"), () => change([], steps));
  const undo = button(tr("Gelöschtes zurückholen"), () => {
    change(texts(answer.state.erased), steps);
    editor.input.focus();
  });
  const entry = element(
    "li",
    { className: "written-entry" },
    editor.root,
    element("div", { className: "exercise-actions" }, submitButton, cancel),
  );
  /** @type {string[]} */
  let steps = [];
  /** For the first so many steps. @type {Reply[]} */
  let replies = [];
  let draft = { place: 0, replaces: false };
  let hintsGiven = 0;
  let judging = false;
  let started = false;
  let lastWasTyped = false;
  /**
   * The items on the page, by all that they show, so that a verdict leaves the others alone.
   * @type {Map<string, HTMLLIElement>}
   */
  let items = new Map();

  /** @param {object} more */
  function save(more = {}) {
    const typed = editor.text.trim() ? { ...draft, text: editor.text } : undefined;
    const summary = typed ? [...steps, typed.text] : steps;
    const source = { language: language(), withheld: exercise.withheld };
    answer.save({ steps, replies, ...source, draft: typed, summary, ...more });
  }

  /** @param {number} place */
  function item(place) {
    const line = steps[place];
    const reply = replies[place];
    const numbered = { line: place + 1 };
    const set = Object.assign(setLine(line, exercise), { id: `${exercise.anchor}-step-${place}` });
    const state = reply ? stateOf(reply) : tr("ungeprüft");
    const note = element("div", { className: "written-note" });
    explain(note, exercise, line, reply, { lines: steps.slice(0, place + 1) });
    if (NEEDS_LINE_BEFORE.includes(reply?.state)) {
      note.append(button(tr("Zeile davor einfügen"), () => moveEditor(place, false)));
    }
    const controls = element(
      "div",
      { className: "proof-controls" },
      control("✎", tr("Zeile {line} ändern", numbered), set.id, () => moveEditor(place, true)),
      control("+", tr("Vor Zeile {line} eine Zeile einfügen", numbered), set.id, () =>
        moveEditor(place, false),
      ),
      control("×", tr("Zeile {line} löschen", numbered), set.id, () => remove(place)),
    );
    const head = element("span", { className: "written-state" }, `${place + 1}. ${state}`);
    const made = element("li", {}, head, set, controls, note);
    made.dataset.tone = toneOf(reply);
    return made;
  }

  function draw() {
    const keys = steps.map((line, place) => JSON.stringify([place, line, replies[place]]));
    items = new Map(keys.map((key, place) => [key, items.get(key) ?? item(place)]));
    const shown = [...items.values()];
    const editorPlace = draft.place + Number(draft.replaces); // below a line that is being changed
    // The editor is not moved, since it would lose the focus and a phone its keyboard.
    for (const each of [...list.children])
      if (each !== entry && !shown.some((one) => one === each)) each.remove();
    shown.forEach((each, place) => {
      const neighbour = place === editorPlace ? entry : shown[place - 1];
      if (neighbour?.nextElementSibling === each) return;
      if (place === 0 && editorPlace > 0) list.prepend(each);
      else neighbour.after(each);
    });
    const above = shown[editorPlace - 1];
    if (above && above.nextElementSibling !== entry) above.after(entry);
    const atEnd = draft.place === steps.length;
    const numbered = { line: draft.place + 1 };
    const added = atEnd ? tr("Zeile {line}", numbered) : tr("Neue Zeile {line}", numbered);
    editor.label.textContent = draft.replaces ? tr("Zeile {line} ändern", numbered) : added;
    entry.hidden = atEnd && !editor.text && replies[steps.length - 1]?.right === true;
    cancel.hidden = atEnd;
    restart.hidden = !steps.length;
    undo.hidden = !texts(answer.state.erased).length;
    drawOutcome();
    typeset(list);
  }

  function drawOutcome() {
    const outcome = replies.length === steps.length ? replies.at(-1) : undefined;
    hintButton.hidden = !nextMilestone() || hintsGiven === 2;
    hintButton.textContent = hintsGiven ? tr("Tipp als Formel") : tr("Tipp zum nächsten Schritt");
    if (outcome)
      say(verdict, outcome.right ? "right" : "note", ...worded(outcome.summary, exercise));
    else if (!steps.length) say(verdict, "");
    else if (!judging)
      say(verdict, "note", tr("Noch ungeprüft."), " ", button(tr("Jetzt prüfen"), judge));
    else
      say(
        verdict,
        "note",
        started ? tr("Ich prüfe …") : tr("Python startet. Du kannst weiterschreiben."),
      );
  }

  function nextMilestone() {
    if (replies.length < steps.length) return undefined;
    return exercise.milestones[steps.length ? (replies.at(-1)?.next ?? -1) : 0];
  }

  function nextHint() {
    const milestone = nextMilestone();
    if (!milestone) return;
    hintsGiven += 1;
    const parts = [element("p", {}, ...worded(milestone.hint, exercise))];
    if (hintsGiven === 2) {
      parts.push(element("p", {}, setLine(milestone.line.replace(/«.*?»/g, GAP), exercise)));
      editor.input.focus({ preventScroll: true });
    }
    say(hint, "", ...parts);
    drawOutcome();
  }

  /** Judge each line that has no verdict. The lines may change meanwhile. */
  async function judge() {
    if (judging) return;
    judging = true;
    drawOutcome();
    try {
      while (replies.length < steps.length) {
        const lines = steps.slice(0, replies.length + 1);
        const reply = await callPython(exercise, "reply", { lines });
        started = true;
        if (replies.length === lines.length - 1 && lines.every((line, k) => line === steps[k]))
          record(reply);
      }
      judging = false;
    } catch (error) {
      judging = started = false;
      say(
        verdict,
        "note",
        /** @type {Error} */ (error).message,
        " ",
        whyNoPython() ? "" : button(tr("Noch einmal prüfen"), judge),
      );
    }
  }

  /** @param {Reply} reply */
  function record(reply) {
    replies = [...replies, reply];
    const isLast = replies.length === steps.length;
    const { points, most, next, right } = reply;
    // A rejected line goes back into the editor, unless the next one may already be under way.
    const isJustWritten = isLast && lastWasTyped && !editor.text;
    const hadFocus = entry.contains(document.activeElement);
    lastWasTyped &&= !isLast;
    if (isLast && next !== (answer.state.next ?? 0)) {
      hintsGiven = 0;
      say(hint, "");
    }
    if (isJustWritten && !isAccepted(reply) && !NEEDS_LINE_BEFORE.includes(reply.state)) {
      draft = { place: steps.length - 1, replaces: true };
      editor.text = steps[draft.place];
    }
    save(isLast ? { points, most, next, ...(right && earned()) } : {});
    draw();
    if (entry.hidden && hadFocus) verdict.focus();
    if (isLast || !isAccepted(reply)) {
      const name = tr("Zeile {line}", { line: replies.length });
      say(spoken, "", `${name}: ${stateOf(reply)}. `, ...worded(reply.text, exercise));
    }
  }

  /** @param {string[]} lines @param {string[]} erased what can be brought back */
  function change(lines, erased = texts(answer.state.erased)) {
    const firstChanged = lines.findIndex((line, place) => line !== steps[place]);
    replies = replies.slice(0, firstChanged < 0 ? lines.length : firstChanged);
    steps = lines;
    draft = { place: steps.length, replaces: false };
    save({ erased });
    draw();
    judge();
  }

  /** Put what is in the editor into the proof. Says whether there was room. */
  function commit() {
    const typed = editor.text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (!typed.length) return true;
    const lines = steps.toSpliced(draft.place, Number(draft.replaces), ...typed);
    const { mostLines } = PAGE.kinds.written;
    if (lines.length > mostLines) {
      say(
        verdict,
        "note",
        tr("Mehr als {most} Zeilen prüfe ich nicht. Streiche Umwege.", { most: mostLines }),
      );
      return false;
    }
    editor.text = "";
    change(lines);
    return true;
  }

  /**
   * A line that was begun is kept as a line.
   * @param {number} place
   * @param {boolean} replaces
   */
  function moveEditor(place, replaces) {
    const target = afterCommit(place);
    if (target === undefined) return;
    draft = { place: target, replaces };
    editor.text = replaces ? steps[target] : "";
    save();
    draw();
    editor.input.focus();
  }

  /** Where the line at this place is once the editor's text is in the proof. @param {number} place */
  function afterCommit(place) {
    const count = steps.length;
    const moves = draft.place <= place;
    if (!commit()) return undefined;
    return moves ? place + steps.length - count : place;
  }

  /** @param {number} place */
  function remove(place) {
    const target = afterCommit(place);
    if (target === undefined) return;
    change(steps.toSpliced(target, 1), steps);
    spoken.textContent = tr("Zeile {line} ist gelöscht.", { line: target + 1 });
    undo.focus({ preventScroll: true });
  }

  function submit() {
    lastWasTyped =
      started && draft.place + Number(draft.replaces) === steps.length && editor.text.trim() !== "";
    commit();
    judge();
    editor.input.focus();
  }

  function show() {
    const { state } = answer;
    steps = texts(state.steps);
    // Verdicts from the other edition, or from while the exercise was withheld, are given anew.
    const isFromHere =
      (state.language ?? ORIGINAL) === language() && Boolean(state.withheld) === exercise.withheld;
    const stored = isFromHere && Array.isArray(state.replies) ? state.replies : [];
    replies = stored.slice(0, steps.length).map(Object);
    const place = state.draft?.place;
    const isInside = Number.isInteger(place) && place >= 0 && place < steps.length;
    draft = {
      place: isInside ? place : steps.length,
      replaces: isInside && state.draft.replaces === true,
    };
    editor.text = asText(state.draft?.text);
    draw();
  }

  verdict.tabIndex = -1;
  editor.onInput = save;
  // Python starts while the first line is typed.
  const warmUp = () =>
    callPython(exercise, "warm_up").then(
      () => (started = true),
      () => {},
    );
  editor.root.addEventListener("focusin", warmUp, { once: true });
  editor.root.addEventListener("click", warmUp, { once: true });
  list.append(entry);
  const goal = element("p", {}, tr("Am Ende steht:"), " ", setLine(exercise.goal, exercise));
  const python =
    whyNoPython() ||
    tr("Zum Prüfen lädt dein Browser einmal Python (etwa {megabytes} MB).", {
      megabytes: RUNTIME.megabytes,
    });
  const how = exercise.withheld ? [HOW, ONLY_READ, python] : [HOW, python];
  const help = element("p", { className: "exercise-help" }, how.join(" "));
  const others = element("div", { className: "exercise-actions" }, hintButton, restart, undo);
  answer.onOtherTab.push(show);
  show();
  return form(exercise.number, submit, goal, help, list, verdict, hint, others, spoken);
}
