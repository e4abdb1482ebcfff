// The reader's answers, as the forms and the overviews see them; docs/exercises.md has the format.
import { language, ORIGINAL } from "../language.js";
import { ANSWERS, answerPlace, FORMAT, isAnswer } from "../work/entries.js";
import * as store from "../work/store.js";

/** It may come from a file, and so be of any shape. @typedef {Record<string, any>} State */

/** @param {unknown} value */
export const asText = (value) => (typeof value === "string" ? value : "");

/** All answers of the book by name, such as "3.1". @returns {Map<string, State>} */
export function allAnswers() {
  const pieces = store.names().filter(isAnswer).flatMap(store.read);
  return new Map(pieces.map(({ name, value }) => [name.slice(ANSWERS.length), value]));
}

/** Be told when any answer changes, here or in another tab. @param {() => void} listener */
export const watchAnswers = (listener) => store.watch(() => [...allAnswers()], listener);

/** What "Seite zurücksetzen" discards. @type {import("../work/entries.js").Place[]} */
export const answersOnPage = [];

/** The answer to a form on this page. */
export class Answer {
  /**
   * Called when anything but `save` has changed it: another tab, a file, a reset.
   * @type {(() => void)[]}
   */
  onOtherTab = [];
  onChange = () => {};
  #place;
  #saving = false;

  /** @param {string} name without a slash */
  constructor(name) {
    this.#place = answerPlace(name);
    answersOnPage.push(this.#place);
    store.watch(
      () => this.state,
      () => this.#changed(),
    );
  }

  /** @returns {State} */
  get state() {
    return store.valueAt(this.#place) ?? {};
  }

  /** Once right, it stays so, even while the reader tries other numbers. */
  get solved() {
    return this.state.solved === true;
  }

  /** A verdict is stored as its text, and so is shown only in the edition that gave it. */
  get verdict() {
    const { state } = this;
    return (state.language ?? ORIGINAL) === language() ? asText(state.verdict) : "";
  }

  /** @param {Record<string, unknown>} changes */
  save(changes) {
    const solved = this.solved || changes.solved === true;
    const value = { ...this.state, ...changes, solved, format: FORMAT, saved: Date.now() };
    this.#saving = true;
    try {
      store.write([{ ...this.#place, value }]);
    } finally {
      this.#saving = false;
    }
  }

  /** Remove it for good. */
  forget() {
    store.write([{ ...this.#place, value: undefined }]);
  }

  #changed() {
    if (!this.#saving) for (const listener of this.onOtherTab) listener();
    this.onChange();
  }
}
