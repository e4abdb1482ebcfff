// Remembers which options of a Frage the reader has opened.
import { button, element } from "../dom.js";
import { Answer } from "../exercises/answers.js";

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
    const summary = [letters.length ? `Gewählt: ${letters.join(", dann ")}` : "Nichts gewählt"];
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

  const again = button("Neu beantworten", () => {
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
