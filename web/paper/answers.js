// What the page keeps folded until the reader has tried stands at the back of a printed book.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { pageLink } from "./contents.js";

const OPTIONS = ":scope > details:is(.richtig, .falsch)";

/** @param {Element} box */
const bodyOf = (box) => [...box.querySelectorAll(":scope > :not(summary)")];
/** @param {Element | null | undefined} title */
const copyOf = (title) => [...(title?.cloneNode(true).childNodes ?? [])];

/** The nearest task or heading before a box. @param {Element} box @param {string} selector */
function before(box, selector) {
  const earlier = [...(box.closest(".chapter")?.querySelectorAll(selector) ?? [])];
  return earlier.findLast(
    (each) => each.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
}

/** Leaves the options with their question. @param {Element} question */
function answersTo(question) {
  return [...question.querySelectorAll(OPTIONS)].flatMap((option) => {
    const summary = option.querySelector("summary");
    const body = bodyOf(option);
    body[0]?.prepend(`${summary?.textContent.split(":")[0]}: `); // its letter
    option.replaceWith(element("p", { className: "option" }, ...copyOf(summary)));
    return body;
  });
}

/**
 * The title of an entry at the back, as HTML, since a heading may hold a formula.
 * @param {string} kind such as "Tipp" @param {Element} box @param {Element | undefined} asked
 */
function entryTitle(kind, box, asked) {
  const html = (/** @type {string} */ text) => element("span", {}, text).innerHTML;
  if (!asked) {
    const heading = before(box, "h1, h2, h3")?.innerHTML ?? "";
    return tr("{kind} zu „{heading}“", { kind: html(kind), heading });
  }
  const [task] = (asked.querySelector(".admonition-title")?.textContent ?? "").split(" (");
  return tr("{kind} zu {task}", { kind: html(kind), task: html(task) });
}

/**
 * @param {Element} box a hint, a solution, the answer to a guess, or a question with options
 * @param {string} id of its entry at the back
 */
function moveBack(box, id) {
  const isQuestion = box.matches(".frage");
  const task = box.matches(".tipp, .loesung") ? before(box, ".aufgabe") : undefined;
  const kind = isQuestion
    ? tr("Antwort")
    : (box.querySelector("summary")?.textContent.trim() ?? "");
  const asked = isQuestion ? box : task;

  const entry = element(
    "div",
    { className: "answer" },
    ...(isQuestion ? answersTo(box) : bodyOf(box)),
  );
  const title = element(
    "p",
    { className: "answer-title", id },
    element("strong", { innerHTML: entryTitle(kind, box, asked) }),
  );
  const pointers =
    asked?.querySelector(".pointers") ?? element("p", { className: "pointers", id: `${id}:asked` });
  pointers.append(pageLink(title, tr("{kind}: Seite", { kind }), " "));
  // In the title they take no line, and no page break can part them from it.
  if (asked) asked.querySelector(".admonition-title")?.append(pointers);
  else box.before(pointers);
  if (!isQuestion) box.remove();
  if (asked) asked.id ||= `${id}:question`;
  title.append(pageLink(asked ?? pointers, tr("Seite"), " "));
  entry.prepend(title);
  return entry;
}

/** Hints get a chapter of their own, so that looking one up shows no solution.
 * @param {HTMLElement[]} chapters @returns {HTMLElement[]} the chapters to add */
export function moveAnswersBack(chapters) {
  const kinds = [
    ["tipps", tr("Tipps"), "details.tipp"],
    ["loesungen", tr("Antworten und Lösungen"), "details:is(.loesung, .aufloesung), .frage"],
  ];
  return kinds.flatMap(([name, title, selector]) => {
    const section = element("section", { id: `back:${name}` }, element("h1", {}, title));
    for (const each of chapters) {
      const entries = [...each.querySelectorAll(selector)].map((box, k) =>
        moveBack(box, `${each.id}:${name}-${k}`),
      );
      if (entries.length)
        section.append(element("h3", {}, ...copyOf(each.querySelector("h1"))), ...entries);
    }
    const back = element("div", { className: "chapter answers" }, section);
    back.dataset.part = tr("Zum Nachschlagen");
    return section.childElementCount > 1 ? [back] : [];
  });
}
