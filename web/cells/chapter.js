// Makes a chapter's cells live. Python and the editor are fetched only when the reader asks.
import { CellView } from "./cell.js";
import { button, element } from "../dom.js";
import { downloadNotebook } from "../page/download.js";
import { addEdits } from "./edited.js";
import { NO_FIGURE, Notebook } from "./notebook.js";
import { offer } from "./offers.js";
import { display } from "./outputs.js";
import { asset, FROM_DISK, NEEDS_SERVER } from "../site.js";
import { Edits, sameCell } from "./storage.js";

const invitation = () =>
  "Du kannst den Code dieser Seite ändern und ausführen. Dafür lädt dein Browser einmal Python " +
  `(etwa ${RUNTIME.megabytes} MB). Deine Änderungen bleiben auf deinem Gerät.`;

/** @type {Notebook} */
let notebook;
/** @type {Edits} */
let edits;
/** @type {Map<import("./notebook.js").Cell, CellView>} */
const views = new Map();

/** @typedef {{id: string, root: HTMLElement, outputs: import("../python/python.js").Output[], failed: boolean}} Run */
/** @type {((run: Run) => void)[]} */
const listeners = [];

/** Be told of each run of a cell, once its outputs are on the page. @param {(run: Run) => void} listener */
export const onOutput = (listener) => void listeners.push(listener);

/**
 * Run Python source after the cells above an element, with their variables. Resolves to whether it
 * came to its end. Rejects, with a message for the reader, if Python is stopped or cannot start.
 * @param {Element} place @param {string} source @param {import("./notebook.js").Display} display
 */
export async function runAfter(place, source, display) {
  if (!notebook) throw new Error("Auf dieser Seite läuft kein Python.");
  const next = [...views.values()].find(({ root }) => place.compareDocumentPosition(root) & Node.DOCUMENT_POSITION_FOLLOWING);
  return notebook.runBefore(next?.cell.place ?? Infinity, source, display);
}

const orphans = () => edits.all().filter((edit) => !notebook.cells.some((cell) => cell.runnable && sameCell(cell, edit)));

function resetPage() {
  if (!confirm("Alle deine Änderungen und Antworten auf dieser Seite verwerfen?")) return;
  edits.reset(notebook.cells.filter((cell) => cell.runnable));
  location.reload();
}

/** Before the first code in sight, or else at the end. */
function addPageBar() {
  const bar = element("div", { className: "live-page" }, element("p", {}, FROM_DISK ? NEEDS_SERVER : invitation()));
  if (!FROM_DISK) {
    bar.append(
      button("Notebook herunterladen", () => downloadNotebook((file) => addEdits(file, notebook, orphans()))),
      button("Seite zurücksetzen", resetPage),
      element("a", { href: asset("lizenzen.txt") }, "Lizenzen"),
    );
  }
  const first = [...views.values()].find(({ input }) => input && !input.closest("details"));
  if (first) first.root.before(bar);
  else document.querySelector(".bd-article")?.append(bar);
}

function restoreEdits() {
  const editable = [...views.values()].filter(({ cell, input }) => cell.runnable && input);
  for (const edit of edits.all()) editable.find(({ cell }) => sameCell(cell, edit))?.setSource(edit.source);
  const offers = orphans().map((edit) => offer(edit, editable.find(({ cell }) => cell.id === edit.id), edits));
  document.querySelector(".bd-article h1")?.after(...offers);
}

/** @param {HTMLElement} figure */
async function wake(figure) {
  const cell = [...views.values()].find(({ root }) => root.contains(figure))?.cell;
  if (!cell?.runnable) throw new Error("Dieses Bild braucht pandas oder scikit-learn und rechnet nur in JupyterLab neu.");
  await notebook.run(cell, { again: false });
  if (!cell.figures.length) throw new Error(NO_FIGURE);
}

/** @returns {import("../figures/figure.js").Wake} */
export function startCells() {
  notebook = new Notebook();
  edits = new Edits(notebook.name);
  notebook.cells.forEach((cell, k) => {
    const root = document.querySelector(`.live-cell-${k}`);
    const onEdit = () => {
      edits.save(cell);
      notebook.onChange();
    };
    if (root instanceof HTMLElement) views.set(cell, new CellView(notebook, cell, root, views, onEdit));
  });
  notebook.display = (cell) => display(views.get(cell)?.output ?? element("div", {}));
  notebook.onChange = () => views.forEach((view) => view.update());
  notebook.onRan = (cell, outputs) => {
    const root = views.get(cell)?.root;
    if (root) for (const listener of listeners) listener({ id: cell.id, root, outputs, failed: cell.failed });
  };

  addPageBar();
  if (!FROM_DISK) restoreEdits();
  notebook.onChange();
  return wake;
}
