// What the forms of all kinds are made of.
import { button, element } from "../dom.js";
import { tr } from "../language.js";
import { respelt } from "./notation.js";

/**
 * Written by booktools/site/exercises.py.
 * @type {{exercises: any[], texts: string[], kinds: Record<string, any>}}
 */
export const PAGE = JSON.parse(
  document.getElementById("exercises")?.textContent ?? '{"exercises": []}',
);

/**
 * One of the book's own texts, which the build has made HTML.
 * @param {number} place
 * @param {"span" | "div"} tag
 */
export const bookText = (place, tag = "span") =>
  element(tag, { className: "exercise-text", innerHTML: PAGE.texts[place] });

let queue = Promise.resolve();

/** Set the formulas that are new in an element. @param {Element} parent */
export function typeset(parent) {
  queue = queue.then(async () => {
    if (document.readyState !== "complete")
      await new Promise((done) => addEventListener("load", done));
    await window.MathJax?.startup?.promise;
    const unset = ".exercise-text .math:not(:has(mjx-container), .exercise-fold:not([open]) *)";
    const fresh = [...parent.querySelectorAll(unset)];
    if (fresh.length) await window.MathJax?.typesetPromise?.(fresh);
  });
}

/** A live region: a screen reader says what `say` puts into it. */
export function verdictArea() {
  const area = element("div", { className: "exercise-verdict" });
  area.setAttribute("role", "status");
  return area;
}

/**
 * @param {HTMLElement} area
 * @param {"right" | "wrong" | "note" | ""} tone
 * @param {(Node | string)[]} content
 */
export function say(area, tone, ...content) {
  area.dataset.tone = tone;
  area.replaceChildren(...content);
  typeset(area);
}

/** @param {string} number @param {() => unknown} submit @param {Node[]} children */
export function form(number, submit, ...children) {
  const made = element(
    "form",
    { className: "exercise-form", autocomplete: "off", noValidate: true },
    ...children,
  );
  made.setAttribute("aria-label", tr("Deine Antwort zu Aufgabe {number}", { number }));
  made.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return made;
}

/** The button "Prüfen", and others beside it. @param {Node[]} others */
export const actions = (...others) =>
  element(
    "div",
    { className: "exercise-actions" },
    element("button", { type: "submit", className: "live-button exercise-check" }, tr("Prüfen")),
    ...others,
  );

/**
 * A button with a sign, about one line.
 * @param {string} sign
 * @param {string} label
 * @param {string} describedBy
 * @param {() => void} action
 */
export function control(sign, label, describedBy, action) {
  const made = Object.assign(button(sign, action), { title: label });
  made.setAttribute("aria-label", label);
  made.setAttribute("aria-describedby", describedBy);
  return made;
}

/** Its formulas are set when it opens. @param {Node | string} title @param {Node} content */
export function fold(title, content) {
  const made = element(
    "details",
    { className: "exercise-fold" },
    element("summary", {}, title),
    content,
  );
  made.addEventListener("toggle", () => typeset(made));
  return made;
}

/**
 * The value of `name` in the page's address, if the address leads to this exercise.
 * @param {string} name
 * @param {string} anchor
 */
export const askedFor = (name, anchor) =>
  location.hash === `#${anchor}` ? new URLSearchParams(location.search).get(name) : null;

/** Or a reload would do again what the address asks for. @param {string} name */
export function forgetRequest(name) {
  const address = new URL(location.href);
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}

/** A text of the book without its markup, for "Meine Arbeit". @param {number} place */
export function plainText(place) {
  const spellings = Object.values(PAGE.kinds).find((kind) => kind.spellings)?.spellings ?? [];
  return bookText(place).textContent.replace(/\\\((.*?)\\\)/g, (_, tex) =>
    respelt(tex, spellings)
      .replace(/⅟\{(.*?)\}\{(.*?)\}/g, "($1)/$2")
      .replace(/\\mathbf|[\\{}]/g, ""),
  );
}

/** A phone's keypad for numbers lacks the minus and the slash, so this is a field for text. */
export const TYPED = { autocapitalize: "off", spellcheck: false };

/** @param {Node} label @param {HTMLElement} input @param {HTMLElement} note @param {string} id */
export function field(label, input, note, id) {
  input.id = id;
  note.id = `${id}-note`;
  input.setAttribute("aria-describedby", note.id);
  const spoken = element("span", { className: "visually-hidden" }, `${tr("Antwort:")} `); // a formula alone is no name
  return element(
    "div",
    { className: "exercise-field" },
    element("label", { htmlFor: id }, spoken, label),
    input,
    note,
  );
}
