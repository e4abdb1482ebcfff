// An exercise in which a proof is built from shuffled lines. Every move is a button.
import { button, element } from "../dom.js";
import { tr } from "../language.js";
import { judgeProof } from "./judge.js";
import {
  actions,
  bookText,
  control,
  fold,
  form,
  PAGE,
  plainText,
  say,
  verdictArea,
} from "./parts.js";

const HOW = tr(
  "Wähle die Zeilen der Reihe nach aus. Nicht alle stimmen, und oft sind mehrere Reihenfolgen richtig.",
);

/**
 * @typedef {import("./answers.js").Answer} Answer
 * @typedef {{number: string, anchor: string, lines: import("./judge.js").Line[], claim: string,
 *   withheld?: boolean}} Ordering If it is withheld, a line has only a name and a text.
 */

/** @param {Ordering} exercise @param {Element} task @param {Answer} answer */
export function askProof(exercise, task, answer) {
  const builder = orderingForm(exercise, PAGE.kinds.proof.messages, answer, () => ({
    solved: true,
  }));
  // Folded, since the lines are a hint to a reader who wants to find the proof alone.
  const folded = fold(tr("Den Beweis aus Bausteinen zusammensetzen"), builder);
  task.append(folded);
  folded.open = exercise.withheld || answer.state.order?.length > 0;
}

/**
 * @param {Ordering} exercise @param {Record<string, string>} messages @param {Answer} answer
 * @param {() => object} earned what is stored with a right order
 * @param {() => (Node | string)[]} onward what is said then
 */
export function orderingForm(exercise, messages, answer, earned, onward = () => []) {
  const built = element("ol", { className: "proof-built" });
  built.dataset.empty = tr("Noch leer. Wähle unten die erste Zeile.");
  const pool = element("ul", { className: "proof-pool" });
  const verdict = verdictArea();
  const spoken = verdictArea();
  spoken.className = "exercise-spoken";
  /** @type {string[]} */
  let order = [];

  const items = new Map(
    exercise.lines.map(({ name, text }) => {
      const words = Object.assign(bookText(text, "div"), { id: `${exercise.anchor}-${name}` });
      const controls = {
        add: control("+", tr("An den Beweis anfügen"), words.id, () => add(name)),
        up: control("↑", tr("Nach oben"), words.id, () => move(name, -1)),
        down: control("↓", tr("Nach unten"), words.id, () => move(name, 1)),
        remove: control("×", tr("Aus dem Beweis nehmen"), words.id, () => remove(name)),
      };
      const item = element(
        "li",
        {},
        words,
        element("div", { className: "proof-controls" }, ...Object.values(controls)),
      );
      words.onclick = ({ target, detail }) => {
        if (detail > 1) return; // the next line has moved under a double click
        if (!order.includes(name) && !(/** @type {Element} */ (target).closest("a"))) add(name);
      };
      return [name, { item, text, ...controls }];
    }),
  );
  const of = (/** @type {string} */ name) =>
    /** @type {NonNullable<ReturnType<typeof items.get>>} */ (items.get(name));
  const unused = () => [...items.keys()].filter((name) => !order.includes(name));

  function arrange() {
    built.replaceChildren(...order.map((name) => of(name).item));
    pool.replaceChildren(...unused().map((name) => of(name).item));
    for (const [name, { item, add, up, down, remove }] of items) {
      add.hidden = order.includes(name);
      up.hidden = down.hidden = remove.hidden = !add.hidden;
      up.disabled = name === order[0];
      down.disabled = name === order.at(-1);
      delete item.dataset.tone;
    }
    undo.hidden = !known(answer.state.before).length;
    say(verdict, "");
  }

  /** What is stored may be anything. @param {unknown} names @returns {string[]} */
  function known(names) {
    const found = (Array.isArray(names) ? names : []).flatMap((stored) =>
      exercise.lines.filter(({ name, alias }) => stored === name || (alias && stored === alias)),
    );
    return [...new Set(found)].map(({ name }) => name);
  }

  /** @param {string[]} names @param {string} news @param {string[]} before what can be brought back */
  function change(names, news, before = known(answer.state.before)) {
    order = names;
    const summary = order.map((name) => plainText(of(name).text));
    answer.save({ order, before, checked: false, ...(!answer.state.steps?.length && { summary }) });
    arrange();
    spoken.textContent = news;
  }

  /** The focus stays among the unused lines, where the next one is chosen. @param {string} name */
  function add(name) {
    const place = unused().indexOf(name);
    change([...order, name], tr("Angefügt als Zeile {place}.", { place: order.length + 1 }));
    const next = unused()[place] ?? unused().at(-1);
    (next ? of(next).add : of(name).remove).focus({ preventScroll: true });
  }

  /** @param {string} name */
  function remove(name) {
    const place = order.indexOf(name);
    change(
      order.toSpliced(place, 1),
      tr("Zeile {place} ist wieder bei den Bausteinen.", { place: place + 1 }),
    );
    const next = order[place] ?? order.at(-1);
    (next ? of(next).remove : of(name).add).focus({ preventScroll: true });
  }

  /** @param {string} name @param {number} step */
  function move(name, step) {
    const place = order.indexOf(name);
    change(
      order.toSpliced(place, 1).toSpliced(place + step, 0, name),
      tr("Jetzt Zeile {place} von {count}.", { place: place + step + 1, count: order.length }),
    );
    const { up, down } = of(name);
    (down.disabled || (step < 0 && !up.disabled) ? up : down).focus();
  }

  function judge() {
    const [state, place, why] = judgeProof(exercise, order);
    const solved = state === "right" || state === "detour";
    const fault = solved ? 0 : place;
    order
      .slice(0, fault || undefined)
      .forEach((name, k) => (of(name).item.dataset.tone = k + 1 === fault ? "wrong" : "right"));
    say(
      verdict,
      solved ? "right" : fault ? "wrong" : "note",
      `${messages[state].replace("{place}", String(place))} `,
      bookText(why),
      ...(solved ? [" ", ...onward()] : []),
    );
    return solved;
  }

  function show() {
    order = known(answer.state.order);
    arrange();
    if (answer.state.checked && !exercise.withheld) judge();
  }

  const heading = (/** @type {string} */ text) =>
    element("p", { className: "proof-heading" }, text);
  const restart = button(tr("Von vorn"), () => {
    if (order.length) change([], tr("Dein Beweis ist wieder leer."), order);
  });
  const undo = button(tr("Alten Beweis zurückholen"), () => {
    change(known(answer.state.before), tr("Der alte Beweis ist wieder da."), order);
    restart.focus();
  });
  const submit = () => answer.save({ order, checked: true, ...(judge() && earned()) });
  const help = element("p", { className: "exercise-help" }, HOW);
  const builder = form(
    exercise.number,
    submit,
    help,
    heading(tr("Dein Beweis")),
    built,
    exercise.withheld
      ? element("div", { className: "exercise-actions" }, restart, undo)
      : actions(restart, undo),
    verdict,
    heading(tr("Bausteine")),
    pool,
    spoken,
  );
  answer.onOtherTab.push(show);
  show();
  return builder;
}
