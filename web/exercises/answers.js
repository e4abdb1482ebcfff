// An exercise's answer in the browser's local storage; docs/exercises.md has the format.
import { BOOK_KEY } from "../site.js";
import * as status from "../status.js";

const FORMAT = 1;
const REFUSED =
  "Der Browser speichert deine Antworten nicht: Sein Speicher ist voll oder gesperrt.";
const UNREADABLE =
  "Zu einer Aufgabe ist etwas gespeichert, das diese Fassung des Buchs nicht lesen kann. " +
  "Es bleibt erhalten, und bis du die Seite zurücksetzt, wird zu ihr nichts Neues gespeichert.";

/** A stored value may come from a file, and so be anything. @param {unknown} value */
export const asText = (value) => (typeof value === "string" ? value : "");

export class Answer {
  /** Of any shape. @type {Record<string, any>} */
  state = {};
  /** @type {(() => void)[]} Called when another tab has changed the answer. */
  onOtherTab = [];
  onChange = () => {};
  #key;
  #foreign = false;

  /** @param {string} number */
  constructor(number) {
    this.#key = `${BOOK_KEY}answers/${number}`;
    this.#load();
    addEventListener("storage", ({ key }) => {
      if (key !== null && key !== this.#key) return;
      this.#load();
      for (const listener of [...this.onOtherTab, this.onChange]) listener();
    });
  }

  /** Once right, it stays so, even while the reader tries other numbers. */
  get solved() {
    return this.state.solved === true;
  }

  /** @param {Record<string, unknown>} changes */
  save(changes) {
    this.state = {
      ...this.state,
      ...changes,
      solved: this.solved || changes.solved === true,
      format: FORMAT,
      saved: Date.now(),
    };
    try {
      if (this.#foreign) status.warn("answers", UNREADABLE);
      else localStorage.setItem(this.#key, JSON.stringify(this.state));
    } catch {
      status.warn("answers", REFUSED);
    }
    this.onChange();
  }

  forget() {
    try {
      localStorage.removeItem(this.#key);
    } catch {
      // then nothing was stored
    }
  }

  #load() {
    let stored = null;
    try {
      stored = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      this.#foreign = stored !== null && stored.format !== FORMAT;
    } catch (error) {
      this.#foreign = error instanceof SyntaxError;
    }
    this.state = this.#foreign ? {} : (stored ?? {});
  }
}
