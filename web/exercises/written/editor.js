// The field for one line of a proof, with the line as it is read and buttons for its symbols.
import { button, element } from "../../dom.js";
import { tr } from "../../language.js";
import { say, TYPED } from "../parts.js";
import { setLine, withoutReason } from "./lines.js";

const SIGNS = ["≤", "≥", "=", "+", "-", "·", "/", "²", "(", ")", "2"];
const CLINGING = /^[²)/]/; // to what stands before it

/**
 * One stop for the Tab key; the arrow keys move within it.
 * @param {string} label
 * @param {HTMLButtonElement[]} keys
 */
function toolbar(label, keys) {
  const made = element("div", { className: "written-keys" }, ...keys);
  made.setAttribute("role", "toolbar");
  made.setAttribute("aria-label", label);
  keys.forEach((key, k) => (key.tabIndex = k ? -1 : 0));
  made.onpointerdown = (event) => event.preventDefault(); // the caret stays in the field
  made.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation(); // or the theme would turn the page
    const place = keys.findIndex((key) => key === event.target);
    const next = keys[(place + step + keys.length) % keys.length];
    for (const key of keys) key.tabIndex = key === next ? 0 : -1;
    next.focus();
  };
  return made;
}

export class LineEditor {
  input = element("textarea", { rows: 2, enterKeyHint: "done", ...TYPED });
  label = element("label", {});
  onInput = () => {};
  #preview = element("div", { className: "written-preview" });

  /** @param {import("./lines.js").Exercise} exercise */
  constructor(exercise) {
    this.exercise = exercise;
    this.input.id = this.label.htmlFor = `${exercise.anchor}-line`;
    this.input.setAttribute("autocorrect", "off");
    this.#preview.dataset.empty = tr("Hier siehst du, wie ich deine Zeile lese.");
    this.input.oninput = () => this.#edited();
    this.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.input.form?.requestSubmit();
    };
    const symbols = [...exercise.buttons, ...SIGNS].map((text) =>
      button(text, () => this.#insert(text)),
    );
    const erase = button("⌫", () => this.#erase());
    erase.setAttribute("aria-label", tr("Letztes Zeichen löschen"));
    const reasons = exercise.reasons.map((name) => button(`[${name}]`, () => this.#cite(name)));
    this.root = element(
      "div",
      { className: "written-editor" },
      this.label,
      this.input,
      this.#preview,
      toolbar(tr("Symbol einfügen"), [...symbols, erase]),
      toolbar(tr("Grund angeben"), reasons),
    );
  }

  get text() {
    return this.input.value;
  }

  set text(value) {
    if (value !== this.input.value) this.input.value = value;
    const lines = value
      .split("\n")
      .filter((line) => line.trim())
      .slice(0, 40);
    say(
      this.#preview,
      "",
      ...lines.map((line) => element("div", {}, setLine(line, this.exercise, true))),
    );
  }

  #edited() {
    this.text = this.input.value;
    this.onInput();
  }

  /** @param {string} symbol */
  #insert(symbol) {
    const { selectionStart, selectionEnd, value } = this.input;
    const apart = /[^\s(/]$/.test(value.slice(0, selectionStart)) && !CLINGING.test(symbol);
    this.input.setRangeText(apart ? ` ${symbol}` : symbol, selectionStart, selectionEnd, "end");
    this.#edited();
  }

  #erase() {
    const { selectionStart, selectionEnd } = this.input;
    const start =
      selectionStart === selectionEnd ? Math.max(0, selectionStart - 1) : selectionStart;
    this.input.setRangeText("", start, selectionEnd, "end");
    this.#edited();
  }

  /** The reason ends the line, and the caret stays before it. @param {string} reason */
  #cite(reason) {
    const statement = withoutReason(this.text, this.exercise)[0].trimEnd();
    this.input.value = `${statement} [${reason}]`;
    this.input.setSelectionRange(statement.length, statement.length);
    this.#edited();
  }
}
