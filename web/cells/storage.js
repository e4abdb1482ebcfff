// A page's edits in the browser's local storage, in the format of ../work/entries.js.
// An edit belongs to the cell with its id and its original source. When a newer book has no such
// cell, the edit stays stored until the reader takes it over or discards it.
import { BOOK_KEY } from "../site.js";
import * as status from "../status.js";
import { cellKey, editsEntry, isEntry } from "../work/entries.js";

/** @typedef {import("../work/entries.js").Edit} Edit */

const ADVICE = "Du kannst weiterarbeiten; sichere deine Änderungen oben unter „Meine Arbeit“.";
const REFUSED = `Der Browser speichert deine Änderungen nicht: Sein Speicher ist voll oder gesperrt. ${ADVICE}`;
const UNREADABLE =
  "Zu dieser Seite ist etwas gespeichert, das diese Fassung des Buchs nicht lesen kann. " +
  `Es bleibt erhalten, und bis du die Seite zurücksetzt, wird nichts Neues gespeichert. ${ADVICE}`;

/** @param {Edit} a @param {Edit} b */
export const sameCell = (a, b) => a.id === b.id && a.original === b.original;

export class Edits {
  #key;
  #warned = false;
  /** Changes that the browser has not taken. @type {Map<string, Edit>} */
  #unsaved = new Map();

  /** @param {string} page */
  constructor(page) {
    this.page = page;
    this.#key = BOOK_KEY + page;
  }

  /** @returns {Edit[]} */
  all() {
    return this.#withUnsaved(this.#attempt(() => this.#read()) ?? []);
  }

  /** Reads first, so that another tab's edits of other cells stay. @param {Edit} edit */
  save({ id, original, source }) {
    const edit = { id, original, source, saved: Date.now() };
    this.#unsaved.set(cellKey(edit), edit);
    const stored = this.#attempt(() => {
      const edits = this.#withUnsaved(this.#read());
      if (edits.length) localStorage.setItem(this.#key, JSON.stringify(editsEntry(edits)));
      else localStorage.removeItem(this.#key);
      this.#unsaved.clear();
      this.#warned = false;
      status.show("storage");
      return true;
    });
    return stored ?? false;
  }

  /** @param {Edit} edit */
  discard(edit) {
    return this.save({ ...edit, source: edit.original });
  }

  /** Forget the edits of these cells, and whatever cannot be read. @param {Edit[]} cells */
  reset(cells) {
    try {
      this.#read();
    } catch {
      this.#attempt(() => localStorage.removeItem(this.#key));
    }
    for (const cell of cells) this.discard(cell);
  }

  /** Be told when another tab may have changed them. @param {() => void} listener */
  watch(listener) {
    addEventListener("storage", ({ key }) => key === this.#key && listener());
    // A page that waits behind the Back button hears of no change.
    addEventListener("pageshow", ({ persisted }) => persisted && listener());
  }

  /** @returns {Edit[]} */
  #read() {
    const stored = JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? editsEntry([]);
    if (!isEntry(this.page, stored)) throw new SyntaxError("unknown format");
    return stored.edits;
  }

  /** @param {Edit[]} stored */
  #withUnsaved(stored) {
    const kept = stored.filter((edit) => !this.#unsaved.has(cellKey(edit)));
    return [...kept, ...this.#unsaved.values()].filter(
      ({ source, original }) => source !== original,
    );
  }

  /** @template T @param {() => T} action */
  #attempt(action) {
    try {
      return action();
    } catch (error) {
      if (!this.#warned)
        status.warn("storage", error instanceof DOMException ? REFUSED : UNREADABLE);
      this.#warned = true;
    }
  }
}
