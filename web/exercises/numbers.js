// An exercise that asks for numbers or formulas: a field for each, and further sets of numbers.
import { button, element } from "../dom.js";
import { tr } from "../language.js";
import {
  actions,
  askedFor,
  bookText,
  forgetRequest,
  form,
  plainText,
  say,
  typeset,
  verdictArea,
} from "./parts.js";
import { Row } from "./row.js";

/**
 * @typedef {import("./judge.js").Quantity} Quantity
 * @typedef {{keys: string[], quantities: Quantity[], onTheWay: Quantity[], advice: number}} NumberSet
 *   Its entries are stored under the first key, and looked for under all.
 * @typedef {{number: string, anchor: string, sets: NumberSet[], variants: Record<string, number>[],
 *   withheld: boolean}} Exercise If it is withheld, a quantity has only what `Row.showReading` needs.
 */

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
    sentences.push(tr("Schreibe zum Beispiel 0,25 oder 1/4. Drei gültige Ziffern genügen."));
  }
  if (quantities.some((each) => "count" in each && each.count)) {
    sentences.push(tr("Eine Anzahl muss genau stimmen."));
  }
  if (quantities.some((each) => "points" in each)) {
    sentences.push(tr("Eine Formel schreibst du etwa so: 3 alpha^2 / (4 sqrt(m))."));
    sentences.push(tr("Für ρ tippst du rho, für σ sigma und für λ lambda."));
  }
  return element(
    "p",
    { className: "exercise-help", hidden: !sentences.length },
    sentences.join(" "),
  );
}

/** @param {Exercise} exercise @param {Element} task @param {import("./answers.js").Answer} answer */
export function askNumbers({ number, anchor, sets, variants, withheld }, task, answer) {
  const boxes = boxesOf(task);
  const fields = element("div", { className: "exercise-fields" });
  const stepFields = element("div", { className: "exercise-fields" });
  const steps = element(
    "details",
    { className: "exercise-steps", hidden: !sets[0].onTheWay.length },
    element("summary", {}, tr("Zwischenergebnisse prüfen")),
    stepFields,
  );
  const verdict = verdictArea();
  const chooser = element("select", {}, ...sets.map((_, place) => new Option(String(place))));
  chooser.oninput = () => choose(chooser.selectedIndex);
  const more = button(tr("Neue Zahlen"), () => choose((current % (sets.length - 1)) + 1));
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
    const [given] = sets[current].keys;
    const rows = [...onTheWay, ...asked];
    const entries = Object.fromEntries(rows.map(({ quantity, stored }) => [quantity.name, stored]));
    const summary = rows
      .filter(({ text }) => text)
      .map(({ quantity, text }) => `${plainText(quantity.label)}: ${text}`);
    const blank = asked.filter(({ text }) => !text).length;
    const typed = {
      ...answer.state.sets,
      [given]: { ...answer.state.sets?.[given], entries, checked },
    };
    const variant = sets.length > 1 ? current : undefined;
    answer.save({ given, sets: typed, summary, variant, blank, ...outcome });
  }

  function judge() {
    const spoken = element("span", { className: "exercise-spoken" });
    for (const row of onTheWay) if (row.input.value.trim()) row.judge(spoken);
    const tones = asked.map((row) => row.judge(spoken));
    const right = tones.filter((tone) => tone === "right").length;
    if (right === asked.length) {
      say(
        verdict,
        "right",
        asked.length > 1 ? tr("Richtig: Alle Antworten stimmen.") : tr("Richtig."),
      );
      return "right";
    }
    const tone = tones.includes("wrong") ? "wrong" : "note";
    const sentences = [tr("Das stimmt noch nicht.")];
    if (asked.length > 1) {
      const counts = { right, asked: asked.length };
      sentences[0] =
        right === 1
          ? tr("{right} von {asked} Antworten stimmt.", counts)
          : tr("{right} von {asked} Antworten stimmen.", counts);
    }
    if (tone === "wrong" && onTheWay.length) {
      sentences.push(
        tr("Unter „Zwischenergebnisse prüfen“ findest du heraus, wo der Fehler beginnt."),
      );
    }
    const { advice } = sets[current];
    const further = tone === "wrong" && advice ? [" ", bookText(advice)] : [];
    say(verdict, tone, sentences.join(" "), ...further, spoken);
    return tone;
  }

  function submit() {
    if (withheld) return; // Enter in its only field
    const outcomes = {
      right: { solved: true, passed: Date.now() },
      wrong: { missed: Date.now() },
      note: {},
    };
    save(true, outcomes[judge()]);
  }

  /** @param {Quantity} quantity @param {unknown} stored */
  function rowOf(quantity, stored) {
    const row = new Row(quantity, anchor, stored, () => {
      say(verdict, "");
      if (withheld) row.showReading(false);
      save(false);
    });
    if (withheld) {
      row.input.onblur = () => row.showReading(true);
      row.showReading(true);
    }
    return row;
  }

  /** @param {NumberSet} set */
  const storedFor = ({ keys }) => keys.map((key) => answer.state.sets?.[key]).find(Boolean);

  function show() {
    current = Math.max(
      0,
      sets.findIndex(({ keys }) => keys.includes(answer.state.given)),
    );
    const stored = storedFor(sets[current]);
    const row = (/** @type {Quantity} */ each) => rowOf(each, stored?.entries?.[each.name]);
    for (const [kind, box] of boxes) rewrite(box, variants[current][kind]);
    asked = sets[current].quantities.map(row);
    onTheWay = sets[current].onTheWay.map(row);
    fields.replaceChildren(...asked.map(({ root }) => root));
    stepFields.replaceChildren(...onTheWay.map(({ root }) => root));
    steps.open = onTheWay.some(({ input }) => input.value);
    typeset(made);
    chooser.selectedIndex = current;
    if (stored?.checked && !withheld) judge();
    else say(verdict, "");
  }

  /** @param {number} place */
  function choose(place) {
    boxes.get("loesung")?.removeAttribute("open"); // or it would give the new answer away
    const [given] = sets[place].keys;
    if (withheld) {
      // One answer is handed in. It goes along, for a student who chooses the variant last.
      const { [sets[current].keys[0]]: typed, ...others } = answer.state.sets ?? {};
      answer.save({ given, sets: { ...others, [given]: typed }, variant: place });
    } else answer.save({ given });
    show();
    task.scrollIntoView({ block: "nearest" });
    const changed = tr("Die Aufgabe hat jetzt die Zahlen der Variante {place}.", { place });
    say(verdict, "note", place ? changed : tr("Die Aufgabe hat wieder ihre ersten Zahlen."));
  }

  /** For recall. The old answer stays stored until a new one is typed. */
  function startAfresh() {
    forgetRequest("neu");
    const untried = sets.findIndex((set, place) => place > 0 && !storedFor(set));
    if (untried > 0) return choose(untried);
    for (const { input, note } of [...asked, ...onTheWay]) {
      input.value = "";
      input.removeAttribute("aria-invalid");
      say(note, "");
    }
    say(verdict, "");
  }

  const variant = element(
    "label",
    { className: "exercise-variants", hidden: sets.length === 1 },
    withheld ? tr("Variante deines Blatts") : tr("Variante"),
    chooser,
  );
  more.hidden = sets.length === 1;
  const help = howToType(sets[0].quantities);
  const parts = withheld ? [variant, fields, help] : [fields, help, steps, actions(more, variant)];
  const made = form(number, submit, ...parts, verdict);
  task.append(made);
  answer.onOtherTab.push(show);
  show();
  if (askedFor("neu", anchor) && !withheld) startAfresh();
  const linked = Number(askedFor("variante", anchor) ?? NaN);
  if (sets[linked]) {
    forgetRequest("variante");
    choose(linked);
  }
}
