// Where the page's Python lives, and whether it can start there. Every script lies in _static/.
import { tr } from "./language.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** The address of a file in _static/live/. @param {string} file */
export const asset = (file) => new URL(`live/${file}`, script).href;

/** Browsers start no worker from a file. */
export const FROM_DISK = location.protocol === "file:";

export const NEEDS_SERVER = tr(
  "Du hast das Buch als Datei geöffnet, und so startet der Browser kein Python. Öffne es im Netz, " +
    "mit „make serve“ oder mit „python -m http.server“ im Ordner der Datei index.html.",
);

/** Begins every key in local storage. Books on one host share it, so this holds the book's folder. */
export const BOOK_KEY = `regularisierung:${new URL("..", script).pathname}`;
