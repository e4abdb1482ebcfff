// An exercise that asks for numbers: a field for each, and further sets of them.
import { button, element } from "../dom.js";
import { asText } from "./answers.js";
import { judgeQuantity } from "./judge.js";
import { actions, bookText, field, form, PAGE, say, TYPED, typeset, verdictArea } from "./parts.js";

/** @typedef {{given: string, boxes: Record<string, number>, quantities: (import("./judge.js").Amount | import("./judge.js").Choice)[]}} NumberSet */

const ACCURACY = "Schreibe zum Beispiel 0,25 oder 1/4. Drei gültige Ziffern genügen";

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

/** Put a set's text in the place of the printed one, which stays in the page. @param {Element} box @param {number | undefined} text */
function rewrite(box, text) {
  box.querySelector(":scope > .exercise-variant")?.remove();
  box.classList.toggle("exercise-varied", text !== undefined);
  if (text === undefined) return;
  const variant = bookText(text, "div");
  variant.classList.add("exercise-variant");
  box.firstElementChild?.after(variant);
  typeset(variant);
}

/** @param {{number: string, anchor: string, sets: NumberSet[]}} exercise @param {Element} task @param {import("./answers.js").Answer} answer */
export function askNumbers({ number, anchor, sets }, task, answer) {
  const [fields, verdict, boxes] = [
    element("div", { className: "exercise-fields" }),
    verdictArea(),
    boxesOf(task),
  ];
  const back = button("Gedruckte Zahlen", () => choose(0));
  const more = button("Neue Zahlen", () => choose((current % (sets.length - 1)) + 1));
  let current = 0;
  /** @type {{quantity: NumberSet["quantities"][0], input: HTMLInputElement | HTMLSelectElement, note: HTMLElement}[]} */
  let rows = [];

  const entries = () =>
    Object.fromEntries(rows.map(({ quantity, input }) => [quantity.name, input.value]));

  /** What was typed is kept for each set, under its numbers. @param {boolean} checked */
  function save(checked, solved = false) {
    const { given } = sets[current];
    answer.save({
      given,
      sets: { ...answer.state.sets, [given]: { entries: entries(), checked } },
      solved,
    });
  }

  function judge() {
    const spoken = element("span", { className: "exercise-spoken" });
    const states = rows.map(({ quantity, input, note }) => {
      const [state, ...hints] = judgeQuantity(quantity, input.value);
      const content = () => [
        PAGE.messages.numbers[state],
        ...hints.flatMap((hint, k) => [k ? " Oder: " : " ", bookText(hint)]),
      ];
      say(note, state === "right" || state === "wrong" ? state : "note", ...content());
      input.setAttribute("aria-invalid", String(state !== "right"));
      if (state !== "right") spoken.append(" ", bookText(quantity.label), ": ", ...content());
      return state;
    });
    const right = states.filter((state) => state === "right").length;
    const tally =
      rows.length > 1
        ? `${right} von ${rows.length} Antworten ${right === 1 ? "stimmt" : "stimmen"}.`
        : "";
    if (right === rows.length)
      say(verdict, "right", rows.length > 1 ? "Richtig: Alle Antworten stimmen." : "Richtig.");
    else
      say(
        verdict,
        states.includes("wrong") ? "wrong" : "note",
        `Noch nicht gelöst. ${tally}`,
        spoken,
      );
    return right === rows.length;
  }

  /** @param {NumberSet["quantities"][0]} quantity @param {unknown} stored */
  function row(quantity, stored) {
    const input =
      "options" in quantity
        ? element(
            "select",
            {},
            new Option("Bitte wählen", ""),
            ...quantity.options.map((text) => new Option(text, text)),
          )
        : element("input", { type: "text", ...TYPED });
    const note = element("div", { className: "exercise-note" });
    input.value = asText(stored);
    input.oninput = () => {
      for (const outdated of [note, verdict]) say(outdated, "");
      input.removeAttribute("aria-invalid");
      save(false);
    };
    return { quantity, input, note };
  }

  function show() {
    current = Math.max(
      0,
      sets.findIndex(({ given }) => given === answer.state.given),
    );
    const stored = answer.state.sets?.[sets[current].given];
    for (const [kind, box] of boxes) rewrite(box, sets[current].boxes[kind]);
    rows = sets[current].quantities.map((quantity) =>
      row(quantity, stored?.entries?.[quantity.name]),
    );
    fields.replaceChildren(
      ...rows.map(({ quantity, input, note }) =>
        field(bookText(quantity.label), input, note, `${anchor}-${quantity.name}`),
      ),
    );
    typeset(fields);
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
    say(
      verdict,
      "note",
      place
        ? `Die Aufgabe hat jetzt andere Zahlen (${place} von ${sets.length - 1}), ihre Lösung auch.`
        : "Die Aufgabe hat wieder die gedruckten Zahlen.",
    );
  }

  const amounts = sets[0].quantities.filter((quantity) => "count" in quantity);
  const exact = amounts.some(({ count }) => count) ? "; eine Anzahl muss genau stimmen." : ".";
  const help = element(
    "p",
    { className: "exercise-help", hidden: !amounts.length },
    ACCURACY + exact,
  );
  task.append(
    form(
      number,
      () => save(true, judge()),
      fields,
      help,
      actions(...(sets.length > 1 ? [more, back] : [])),
      verdict,
    ),
  );
  answer.onOtherTab.push(show);
  show();
}
