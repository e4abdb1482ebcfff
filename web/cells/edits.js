// A page's edits in the store of the reader's work.
import { DISCARDED, editPlace } from "../work/entries.js";
import * as store from "../work/store.js";

/** @import { Edit } from "../work/entries.js" */
/** @import { Cell } from "./notebook.js" */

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

  /** The code that a cell is to show. @param {Cell} cell @returns {string} */
  sourceOf(cell) {
    return store.valueAt(this.place(cell))?.source ?? cell.given;
  }

  /** Returns whether the browser has taken it. @param {Cell} cell */
  save({ id, original, given, source }) {
    const translated = given === original ? {} : { given };
    const edit = { id, original, ...translated, source, saved: Date.now() };
    return store.write([{ ...this.place(edit), value: source === given ? undefined : edit }]);
  }

  /** For good. @param {Edit} edit */
  remove(edit) {
    store.write([{ ...this.place(edit), value: undefined }]);
  }
}
