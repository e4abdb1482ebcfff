// An exercise in which a proof is built from shuffled lines. Every move is a button.
import { button, element } from "../dom.js";
import { judgeProof } from "./judge.js";
import { actions, bookText, form, PAGE, say, typeset, verdictArea } from "./parts.js";

const HOW =
  "Wähle die Zeilen der Reihe nach aus. Nicht alle stimmen, und oft sind mehrere Reihenfolgen richtig.";

/**
 * @param {{number: string, anchor: string, lines: import("./judge.js").Line[], claim: string}} exercise
 * @param {Element} task @param {import("./answers.js").Answer} answer
 */
export function askProof(exercise, task, answer) {
  const [built, pool, verdict] = [
    element("ol", { className: "proof-built" }),
    element("ul", { className: "proof-pool" }),
    verdictArea(),
  ];
  const spoken = verdictArea();
  spoken.className = "exercise-spoken";
  /** @type {string[]} */
  let order = [];

  /** @param {string} sign @param {string} label @param {string} describedBy @param {() => void} action */
  function control(sign, label, describedBy, action) {
    const made = Object.assign(button(sign, action), { title: label });
    made.setAttribute("aria-label", label);
    made.setAttribute("aria-describedby", describedBy);
    return made;
  }

  const items = new Map(
    exercise.lines.map(({ name, text }) => {
      const words = Object.assign(bookText(text, "div"), { id: `${exercise.anchor}-${name}` });
      const controls = {
        add: control("+", "An den Beweis anfügen", words.id, () => add(name)),
        up: control("↑", "Nach oben", words.id, () => move(name, -1)),
        down: control("↓", "Nach unten", words.id, () => move(name, 1)),
        remove: control("×", "Aus dem Beweis nehmen", words.id, () => remove(name)),
      };
      const item = element(
        "li",
        {},
        words,
        element("div", { className: "proof-controls" }, ...Object.values(controls)),
      );
      words.onclick = ({ target }) => {
        if (!order.includes(name) && !(/** @type {Element} */ (target).closest("a"))) add(name);
      };
      return [name, { item, ...controls }];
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
    say(verdict, "");
  }

  /** @param {string[]} names @param {string} news */
  function change(names, news) {
    order = names;
    arrange();
    spoken.textContent = news;
    answer.save({ order, checked: false });
  }

  /** The focus stays among the unused lines, where the next one is chosen. @param {string} name */
  function add(name) {
    const place = unused().indexOf(name);
    change([...order, name], `Angefügt als Zeile ${order.length + 1}.`);
    const next = unused()[place] ?? unused().at(-1);
    (next ? of(next).add : of(name).remove).focus({ preventScroll: true });
  }

  /** @param {string} name */
  function remove(name) {
    const place = order.indexOf(name);
    change(order.toSpliced(place, 1), `Zeile ${place + 1} ist wieder bei den Bausteinen.`);
    const next = order[place] ?? order.at(-1);
    (next ? of(next).remove : of(name).add).focus({ preventScroll: true });
  }

  /** @param {string} name @param {number} step */
  function move(name, step) {
    const place = order.indexOf(name);
    change(
      order.toSpliced(place, 1).toSpliced(place + step, 0, name),
      `Jetzt Zeile ${place + step + 1} von ${order.length}.`,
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
      `${PAGE.kinds.proof.messages[state].replace("{place}", String(place))} `,
      bookText(why),
    );
    return solved;
  }

  function show() {
    const stored = Array.isArray(answer.state.order) ? answer.state.order : [];
    order = [...new Set(stored)].filter((name) => items.has(name));
    arrange();
    if (answer.state.checked) judge();
  }

  const heading = (/** @type {string} */ text) =>
    element("p", { className: "proof-heading" }, text);
  const restart = button("Von vorn", () => change([], "Dein Beweis ist wieder leer."));
  const submit = () => answer.save({ order, checked: true, solved: judge() });
  const help = element("p", { className: "exercise-help" }, HOW);
  const builder = form(
    exercise.number,
    submit,
    help,
    heading("Dein Beweis"),
    built,
    actions(restart),
    verdict,
    heading("Bausteine"),
    pool,
    spoken,
  );
  // Folded, since the lines are a hint to a reader who wants to find the proof alone.
  const fold = element(
    "details",
    { className: "exercise-fold" },
    element("summary", {}, "Den Beweis aus Bausteinen zusammensetzen"),
    builder,
  );
  fold.ontoggle = () => typeset(fold);
  task.append(fold);
  answer.onOtherTab.push(show);
  show();
  fold.open = order.length > 0;
}
