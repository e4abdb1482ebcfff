// The switch "Ohne Code lesen". _static/book.css says what it hides.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { BOOK_KEY } from "../site.js";

const KEY = `${BOOK_KEY}reading`;
const FORMAT = 1;

/** @type {HTMLInputElement} */
const box = element("input", { type: "checkbox", role: "switch", autocomplete: "off" });
const apply = () => document.documentElement.classList.toggle("without-code", box.checked);

function recall() {
  try {
    box.checked = JSON.parse(localStorage.getItem(KEY) ?? "{}").withoutCode === true;
  } catch {
    // Where storage is forbidden, the switch holds for this page.
  }
  apply();
}

/** The text that the reader is at stays where it is on the screen. */
function flip() {
  const texts = [
    ...document.querySelectorAll(
      ".bd-article :is(section, .fold[open], .step) > :is(p, h1, h2, h3, .admonition)",
    ),
  ];
  const anchor = texts.find((text) => text.getBoundingClientRect().bottom > innerHeight / 4);
  const top = () => anchor?.getBoundingClientRect().top ?? 0;
  const before = top();
  apply();
  scrollBy({ top: top() - before, behavior: "instant" });
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, withoutCode: box.checked }));
  } catch {
    // As above.
  }
}

if (document.querySelector(".bd-article .cell_input")) {
  document
    .querySelector(".article-header-buttons")
    ?.prepend(element("label", { className: "code-switch" }, box, tr("Ohne Code lesen")));
  const reminder = tr("Um den Code zu ändern, schalte oben „Ohne Code lesen“ aus.");
  document.documentElement.style.setProperty("--code-reminder", JSON.stringify(reminder));
  box.addEventListener("change", flip);
  addEventListener("pageshow", recall); // the way back from a page on which it was flipped
  recall();
}
