// An exercise that asks for numbers or formulas: a field for each, and further sets of numbers.
import { button, element } from "../dom.js";
import { asText } from "./answers.js";
import { judgeQuantity } from "./judge.js";
import { vocabularyOf } from "./notation.js";
import {
  actions,
  askedFor,
  bookText,
  field,
  forgetRequest,
  form,
  PAGE,
  plainText,
  say,
  TYPED,
  typeset,
  verdictArea,
} from "./parts.js";
import { lineElement } from "./typeset.js";

/**
 * @typedef {import("./judge.js").Quantity} Quantity
 * @typedef {{given: string, quantities: Quantity[], onTheWay: Quantity[], advice: number}} NumberSet
 * @typedef {{number: string, anchor: string, sets: NumberSet[], variants: Record<string, number>[]}} Exercise
 */

const WRONG = ["wrong", "relation"];

/** The task, and the hint and the solution that follow it. @param {Element} task */
function boxesOf(task) {
  const boxes = new Map([["aufgabe", task]]);
  for (
    let next = task.nextElementSibling;
    next && !next.matches(".aufgabe");
    next = next.nextElementSibling
  ) {
    for (const kind of ["tipp", "loesung"])
      if (next.classList.contains(kind) && !boxes.has(kind)) boxes.set(kind, next);
  }
  return boxes;
}

/**
 * Put a set's text in the place of the printed one, which stays in the page.
 * @param {Element} box
 * @param {number | undefined} text
 */
function rewrite(box, text) {
  box.querySelector(":scope > .exercise-variant")?.remove();
  box.classList.toggle("exercise-varied", text !== undefined);
  if (text === undefined) return;
  const variant = bookText(text, "div");
  variant.classList.add("exercise-variant");
  box.firstElementChild?.after(variant);
  typeset(variant);
}

/** @param {Quantity[]} quantities */
function howToType(quantities) {
  const sentences = [];
  if (quantities.some((each) => "count" in each)) {
    sentences.push("Schreibe zum Beispiel 0,25 oder 1/4. Drei gültige Ziffern genügen.");
  }
  if (quantities.some((each) => "count" in each && each.count)) {
    sentences.push("Eine Anzahl muss genau stimmen.");
  }
  if (quantities.some((each) => "points" in each)) {
    sentences.push("Eine Formel schreibst du etwa so: 3 alpha^2 / (4 sqrt(m)).");
    sentences.push("Für ρ tippst du rho, für σ sigma und für λ lambda.");
  }
  return element(
    "p",
    { className: "exercise-help", hidden: !sentences.length },
    sentences.join(" "),
  );
}

/** One quantity's field, with the note below it. */
class Row {
  note = element("div", { className: "exercise-note" });

  /** @param {Quantity} quantity @param {string} anchor @param {unknown} stored @param {() => void} edited */
  constructor(quantity, anchor, stored, edited) {
    this.quantity = quantity;
    if ("options" in quantity) {
      const options = quantity.options.map((text) => new Option(text, text));
      this.input = element("select", {}, new Option("Bitte wählen", ""), ...options);
    } else this.input = element("input", { type: "text", ...TYPED });
    this.input.value = asText(stored);
    this.input.oninput = () => {
      say(this.note, "", ...this.#asRead());
      this.input.removeAttribute("aria-invalid");
      edited();
    };
    this.root = field(
      bookText(quantity.label),
      this.input,
      this.note,
      `${anchor}-${quantity.name}`,
    );
  }

  /** A formula is set while it is typed. */
  #asRead() {
    if (!("points" in this.quantity) || !this.input.value.trim()) return [];
    const vocabulary = vocabularyOf(Object.keys(this.quantity.points[0]));
    return [lineElement(this.input.value, vocabulary, PAGE.kinds.numbers, { large: true }), " "];
  }

  /** Shows the verdict, and adds it to what a screen reader says. @param {HTMLElement} spoken */
  judge(spoken) {
    const [state, ...hints] = judgeQuantity(this.quantity, this.input.value, PAGE.kinds.numbers);
    const words = () => [
      PAGE.kinds.numbers.messages[state],
      ...hints.flatMap((hint, k) => [k ? " Oder: " : " ", bookText(hint)]),
    ];
    const tone = state === "right" ? "right" : WRONG.includes(state) ? "wrong" : "note";
    say(this.note, tone, ...this.#asRead(), ...words());
    this.input.setAttribute("aria-invalid", String(state !== "right"));
    if (state !== "right") spoken.append(" ", bookText(this.quantity.label), ": ", ...words());
    return tone;
  }
}

/** @param {Exercise} exercise @param {Element} task @param {import("./answers.js").Answer} answer */
export function askNumbers({ number, anchor, sets, variants }, task, answer) {
  const boxes = boxesOf(task);
  const fields = element("div", { className: "exercise-fields" });
  const stepFields = element("div", { className: "exercise-fields" });
  const steps = element(
    "details",
    { className: "exercise-steps", hidden: !sets[0].onTheWay.length },
    element("summary", {}, "Zwischenergebnisse prüfen"),
    stepFields,
  );
  const verdict = verdictArea();
  const back = button("Zurück zu den ersten Zahlen", () => choose(0));
  const more = button("Neue Zahlen", () => choose((current % (sets.length - 1)) + 1));
  let current = 0;
  /** @type {Row[]} */
  let asked = [];
  /** @type {Row[]} */
  let onTheWay = [];

  /**
   * What was typed is kept for each set, under its numbers.
   * @param {boolean} checked
   * @param {object} outcome
   */
  function save(checked, outcome = {}) {
    const { given } = sets[current];
    const rows = [...onTheWay, ...asked];
    const entries = Object.fromEntries(
      rows.map(({ quantity, input }) => [quantity.name, input.value]),
    );
    const summary = rows
      .filter(({ input }) => input.value)
      .map(({ quantity, input }) => `${plainText(quantity.label)}: ${input.value}`);
    const typed = {
      ...answer.state.sets,
      [given]: { ...answer.state.sets?.[given], entries, checked },
    };
    answer.save({ given, sets: typed, summary, ...outcome });
  }

  function judge() {
    const spoken = element("span", { className: "exercise-spoken" });
    for (const row of onTheWay) if (row.input.value.trim()) row.judge(spoken);
    const tones = asked.map((row) => row.judge(spoken));
    const right = tones.filter((tone) => tone === "right").length;
    if (right === asked.length) {
      say(verdict, "right", asked.length > 1 ? "Richtig: Alle Antworten stimmen." : "Richtig.");
      return "right";
    }
    const tone = tones.includes("wrong") ? "wrong" : "note";
    const sentences = ["Das stimmt noch nicht."];
    if (asked.length > 1) {
      sentences[0] = `${right} von ${asked.length} Antworten ${right === 1 ? "stimmt" : "stimmen"}.`;
    }
    if (tone === "wrong" && onTheWay.length) {
      sentences.push("Unter „Zwischenergebnisse prüfen“ findest du heraus, wo der Fehler beginnt.");
    }
    const { advice } = sets[current];
    const further = tone === "wrong" && advice ? [" ", bookText(advice)] : [];
    say(verdict, tone, sentences.join(" "), ...further, spoken);
    return tone;
  }

  function submit() {
    const outcomes = {
      right: { solved: true, passed: Date.now() },
      wrong: { missed: Date.now() },
      note: {},
    };
    save(true, outcomes[judge()]);
  }

  function show() {
    current = Math.max(
      0,
      sets.findIndex(({ given }) => given === answer.state.given),
    );
    const stored = answer.state.sets?.[sets[current].given];
    const edited = () => {
      say(verdict, "");
      save(false);
    };
    const row = (/** @type {Quantity} */ each) =>
      new Row(each, anchor, stored?.entries?.[each.name], edited);
    for (const [kind, box] of boxes) rewrite(box, variants[current][kind]);
    asked = sets[current].quantities.map(row);
    onTheWay = sets[current].onTheWay.map(row);
    fields.replaceChildren(...asked.map(({ root }) => root));
    stepFields.replaceChildren(...onTheWay.map(({ root }) => root));
    steps.open = onTheWay.some(({ input }) => input.value);
    typeset(made);
    back.hidden = current === 0;
    if (stored?.checked) judge();
    else say(verdict, "");
  }

  /** @param {number} place */
  function choose(place) {
    boxes.get("loesung")?.removeAttribute("open"); // or it would give the new answer away
    answer.save({ given: sets[place].given });
    show();
    if (place === 0) more.focus();
    task.scrollIntoView({ block: "nearest" });
    const changed = `Die Aufgabe hat jetzt andere Zahlen (${place} von ${sets.length - 1}), ihre Lösung auch.`;
    say(verdict, "note", place ? changed : "Die Aufgabe hat wieder ihre ersten Zahlen.");
  }

  /** For recall. The old answer stays stored until a new one is typed. */
  function startAfresh() {
    forgetRequest("neu");
    const untried = sets.findIndex(({ given }, place) => place > 0 && !answer.state.sets?.[given]);
    if (untried > 0) return choose(untried);
    for (const { input, note } of [...asked, ...onTheWay]) {
      input.value = "";
      input.removeAttribute("aria-invalid");
      say(note, "");
    }
    say(verdict, "");
  }

  const others = sets.length > 1 ? [more, back] : [];
  const made = form(
    number,
    submit,
    fields,
    howToType(sets[0].quantities),
    steps,
    actions(...others),
    verdict,
  );
  task.append(made);
  answer.onOtherTab.push(show);
  show();
  if (askedFor("neu", anchor)) startAfresh();
}
