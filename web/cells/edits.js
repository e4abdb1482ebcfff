// A page's edits in the store of the reader's work.
import { DISCARDED, editPlace } from "../work/entries.js";
import * as store from "../work/store.js";

/** @import { Edit } from "../work/entries.js" */

export class Edits {
  /** @param {string} page */
  constructor(page) {
    this.page = page;
  }

  /** @returns {Edit[]} */
  all() {
    return store.read(this.page).map(({ value }) => value);
  }

  /** Those that a reset has set aside. @returns {Edit[]} */
  discarded() {
    return store.read(DISCARDED + this.page).map(({ value }) => value);
  }

  /** @param {Edit} cell */
  place(cell) {
    return editPlace(this.page, cell);
  }

  /** The code that a cell is to show. @param {Edit} cell @returns {string} */
  sourceOf(cell) {
    return store.valueAt(this.place(cell))?.source ?? cell.original;
  }

  /** Returns whether the browser has taken it. @param {Edit} cell */
  save({ id, original, source }) {
    const edit = { id, original, source, saved: Date.now() };
    return store.write([{ ...this.place(edit), value: source === original ? undefined : edit }]);
  }

  /** For good. @param {Edit} edit */
  remove(edit) {
    this.save({ ...edit, source: edit.original });
  }
}
