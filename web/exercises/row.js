// One quantity's field in a number exercise, with the note below it.
import { element } from "../dom.js";
import { hasDecimalComma, tr } from "../language.js";
import { asText } from "./answers.js";
import { judgeQuantity, readQuantity } from "./judge.js";
import { vocabularyOf } from "./notation.js";
import { bookText, field, PAGE, say, TYPED } from "./parts.js";
import { asShown, asStored } from "./typed.js";
import { lineElement } from "./typeset.js";

const WRONG = ["wrong", "relation"];

/** @param {import("./judge.js").Judgement} judgement */
const inWords = ([state, ...hints]) => [
  PAGE.kinds.numbers.messages[state],
  ...hints.flatMap((hint, k) => [k ? ` ${tr("Oder:")} ` : " ", bookText(hint)]),
];

/** @param {number} value */
function written(value) {
  const digits = String(Number(value.toPrecision(10))).replace("Infinity", "∞");
  return hasDecimalComma() ? digits.replace(".", ",") : digits;
}

export class Row {
  note = element("div", { className: "exercise-note" });

  /**
   * @param {import("./judge.js").Quantity} quantity @param {string} anchor @param {unknown} stored
   * @param {() => void} edited
   */
  constructor(quantity, anchor, stored, edited) {
    this.quantity = quantity;
    if ("options" in quantity) {
      const options = quantity.options.map((text, k) => new Option(text, quantity.storedAs[k]));
      this.input = element("select", {}, new Option(tr("Bitte wählen"), ""), ...options);
    } else this.input = element("input", { type: "text", ...TYPED });
    this.input.value = "options" in quantity ? asText(stored) : asShown(asText(stored));
    this.input.oninput = () => {
      say(this.note, "", ...this.#asRead());
      this.input.removeAttribute("aria-invalid");
      edited();
    };
    this.root = field(
      bookText(quantity.label),
      this.input,
      this.note,
      `${anchor}-${quantity.name}`,
    );
  }

  /** The same in every edition. */
  get stored() {
    return "options" in this.quantity ? this.input.value : asStored(this.input.value);
  }

  /** What the field shows. */
  get text() {
    const { input } = this;
    return input.value && "selectedOptions" in input
      ? input.selectedOptions[0].text
      : input.value.trim();
  }

  /** A formula is set while it is typed. */
  #asRead() {
    if (!("points" in this.quantity) || !this.text) return [];
    const vocabulary = vocabularyOf(Object.keys(this.quantity.points[0]));
    return [lineElement(this.input.value, vocabulary, PAGE.kinds.numbers, { large: true }), " "];
  }

  /** Shows the verdict, and adds it to what a screen reader says. @param {HTMLElement} spoken */
  judge(spoken) {
    const judgement = judgeQuantity(this.quantity, this.input.value, PAGE.kinds.numbers);
    const [state] = judgement;
    const tone = state === "right" ? "right" : WRONG.includes(state) ? "wrong" : "note";
    say(this.note, tone, ...this.#asRead(), ...inWords(judgement));
    this.input.setAttribute("aria-invalid", String(state !== "right"));
    if (state !== "right")
      spoken.append(" ", bookText(this.quantity.label), ": ", ...inWords(judgement));
    return tone;
  }

  /**
   * In place of a verdict: how the entry will be read when it is marked.
   * @param {boolean} finished whether to object, too
   */
  showReading(finished) {
    if ("options" in this.quantity || !this.text) return;
    const reading = readQuantity(this.quantity, this.input.value, PAGE.kinds.numbers);
    if (typeof reading !== "number") {
      if (!finished) return;
      say(this.note, "note", ...this.#asRead(), ...inWords(reading));
      this.input.setAttribute("aria-invalid", "true");
    } else if ("points" in this.quantity) say(this.note, "", ...this.#asRead());
    else say(this.note, "", tr("Gelesen als {value}", { value: written(reading) }));
  }
}
