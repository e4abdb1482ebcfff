// Remembers which options of a Frage the reader has opened.
import { button, element } from "../dom.js";
import { Answer } from "../exercises/answers.js";
import { tr } from "../language.js";

/** @param {import("./route.js").Task} task @param {Element} box */
export function rememberQuestion(task, box) {
  const answer = new Answer(task.key);
  const options = [...box.querySelectorAll("details")].filter((each) =>
    each.matches(".richtig, .falsch"),
  );
  const letterOf = (/** @type {HTMLDetailsElement} */ option) =>
    option.textContent.trim().split(":")[0];
  /** @returns {unknown[]} */
  const chosen = () => (Array.isArray(answer.state.chosen) ? answer.state.chosen : []);

  /** @param {unknown[]} letters */
  function save(letters, solved = false) {
    const inTurn = letters.join(`, ${tr("dann")} `);
    const summary = [
      letters.length ? tr("Gewählt: {letters}", { letters: inTurn }) : tr("Nichts gewählt"),
    ];
    answer.save({ chosen: letters, solved, title: task.title, summary });
  }

  function show() {
    for (const option of options) option.open = chosen().includes(letterOf(option));
  }

  // Not on "toggle": printing and searching open options too.
  for (const option of options)
    option.querySelector("summary")?.addEventListener("click", () => {
      if (option.open || chosen().includes(letterOf(option))) return;
      save([...chosen(), letterOf(option)], option.matches(".richtig"));
    });

  const again = button(tr("Neu beantworten"), () => {
    save([]);
    show();
    options[0].querySelector("summary")?.focus();
  });
  const row = element("p", { className: "d-print-none" }, again);
  box.append(row);
  answer.onChange = () => (row.hidden = !chosen().length);
  answer.onOtherTab.push(show);
  answer.onChange();
  show();
}
