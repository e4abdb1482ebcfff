// A page's edits in the browser's local storage: {"format": 1, "edits": [{id, original, source}]}.
// An edit belongs to the cell with its id and its original source. When a newer book has no such
// cell, the edit stays stored until the reader takes it over or discards it.
import { asset } from "../site.js";
import * as status from "../status.js";

/** @typedef {{id: string, original: string, source: string}} Edit */

const FORMAT = 1;
const ADVICE = "Du kannst weiterarbeiten; sichere deine Änderungen mit „Notebook herunterladen“.";
const REFUSED = `Der Browser speichert deine Änderungen nicht: Sein Speicher ist voll oder gesperrt. ${ADVICE}`;
const UNREADABLE =
  "Zu dieser Seite ist etwas gespeichert, das diese Fassung des Buchs nicht lesen kann. " +
  `Es bleibt erhalten, und bis du die Seite zurücksetzt, wird nichts Neues gespeichert. ${ADVICE}`;

/** @param {Edit} a @param {Edit} b */
export const sameCell = (a, b) => a.id === b.id && a.original === b.original;

/** @param {any} edit */
const isEdit = (edit) => ["id", "original", "source"].every((key) => typeof edit?.[key] === "string");

export class Edits {
  #key;
  #warned = false;

  /** Books on one host share its storage, so the key holds the book's folder. @param {string} page */
  constructor(page) {
    this.#key = `regularisierung:${new URL(asset("../..")).pathname}${page}`;
  }

  /** @returns {Edit[]} */
  all() {
    return this.#attempt(() => this.#read()) ?? [];
  }

  /** Reads first, so that another tab's edits of other cells stay. @param {Edit} edit */
  save({ id, original, source }) {
    const edit = { id, original, source };
    return this.#change((edits) => [
      ...edits.filter((each) => !sameCell(each, edit)),
      ...(source === original ? [] : [edit]),
    ]);
  }

  /** @param {Edit} edit */
  discard(edit) {
    this.save({ ...edit, source: edit.original });
  }

  /** Forget the edits of these cells, and whatever cannot be read. @param {Edit[]} cells */
  reset(cells) {
    if (!this.#change((edits) => edits.filter((edit) => !cells.some((cell) => sameCell(cell, edit))))) {
      this.#attempt(() => localStorage.removeItem(this.#key));
    }
  }

  /** @returns {Edit[]} */
  #read() {
    const stored = JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? { format: FORMAT, edits: [] };
    if (stored.format !== FORMAT || !stored.edits.every(isEdit)) throw new SyntaxError("unknown format");
    return stored.edits;
  }

  /** @param {(edits: Edit[]) => Edit[]} change @returns {boolean} Whether it was stored. */
  #change(change) {
    const stored = this.#attempt(() => {
      const edits = change(this.#read());
      if (edits.length) localStorage.setItem(this.#key, JSON.stringify({ format: FORMAT, edits }));
      else localStorage.removeItem(this.#key);
      this.#warned = false;
      status.show("storage");
      return true;
    });
    return stored ?? false;
  }

  /** @template T @param {() => T} action */
  #attempt(action) {
    try {
      return action();
    } catch (error) {
      if (!this.#warned) status.warn("storage", error instanceof DOMException ? REFUSED : UNREADABLE);
      this.#warned = true;
    }
  }
}
