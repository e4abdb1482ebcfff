// Makes a chapter's cells live. Python and the editor are fetched only when the reader asks.
import { CellView } from "./cell.js";
import { button, element } from "../dom.js";
import { tr } from "../language.js";
import { beforeDownload, downloadNotebook } from "../page/download.js";
import { addEdits } from "./edited.js";
import { SMALL_INTEGERS } from "./integers.js";
import { ignoreEnded, NO_FIGURE, Notebook } from "./notebook.js";
import { showOffers } from "./offers.js";
import { display } from "./outputs.js";
import { offerChooser } from "../python/chooser.js";
import { asset, FROM_DISK, NEEDS_SERVER } from "../site.js";
import * as status from "../status.js";
import { Edits } from "./edits.js";
import { resetButtons } from "./reset.js";
import * as store from "../work/store.js";

const invitation = () =>
  tr(
    "Du kannst den Code dieser Seite ändern und ausführen. Dafür lädt dein Browser einmal Python " +
      "(etwa {size} MB). Deine Änderungen speichert nur dieser Browser, und nicht für " +
      "immer: Sichere sie oben unter „Meine Arbeit“.",
    { size: RUNTIME.megabytes },
  );
const LIMITS = tr(
  "Es gibt NumPy, rlmlib und die Standardbibliothek. Eigene Bilder zeichnest du mit " +
    "„from rlmbook import plot“.",
);

/** @type {Notebook} */
let notebook;
/** @type {Edits} */
let edits;
/** @type {Map<import("./notebook.js").Cell, CellView>} */
const views = new Map();

/** @typedef {{root: HTMLElement, source: string, outputs: import("../python/python.js").Output[]}} Run */
/** @type {((run: Run) => void)[]} */
const listeners = [];

/**
 * Be told of each run of a cell, once its outputs are on the page.
 * @param {(run: Run) => void} listener
 */
export const onOutput = (listener) => void listeners.push(listener);

/** @param {Element} inside a cell's root, or a part of it */
const cellOf = (inside) => [...views.values()].find(({ root }) => root.contains(inside))?.cell;

/** A cell's code as the book gives it. @param {Element} root */
export const bookSource = (root) => cellOf(root)?.given ?? null;

/**
 * Show what a cell printed on an earlier visit, if its code is still the same.
 * @param {Element} root @param {string} source @param {string} text
 */
export function restoreOutput(root, source, text) {
  const cell = cellOf(root);
  if (cell?.source === source) notebook.restore(cell, text);
}

/**
 * Run Python source apart from the cells. Its variables are its own, and last until Python ends.
 * Resolves to whether it came to its end. Rejects, with a message for the reader, if Python is
 * stopped or cannot start.
 * @param {string} source @param {import("./notebook.js").Display} display
 */
export async function runApart(source, display) {
  if (!notebook) throw new Error(tr("Auf dieser Seite läuft kein Python."));
  return notebook.runApart(source, display);
}

/** The edits that fit no cell of today's book. One that the book has since made itself is none. */
function orphans() {
  const cells = notebook.cells.filter((cell) => cell.runnable);
  return edits.all().filter((edit) => {
    const today = cells.find((cell) => cell.id === edit.id);
    return today?.original !== edit.original && today?.original !== edit.source;
  });
}

async function runAll() {
  const cells = notebook.cells.filter((cell) => cell.runnable);
  const last = cells.at(-1);
  if (!last || last.waiting) return;
  status.show("all");
  try {
    await notebook.run(last, { all: true });
    const failed = cells.find((cell) => cell.failed);
    if (!failed) return status.mention("all", tr("Alle Zellen sind durchgelaufen."));
    const toError = button(tr("Zum ersten Fehler"), () => views.get(failed)?.reveal());
    status.tell("all", tr("Nicht alle Zellen sind durchgelaufen."), toError);
  } catch (error) {
    ignoreEnded(error);
    if (last.interruption) status.mention("all", last.interruption.message);
  }
}

/** Before the first code in sight, or else at the end. */
function addPageBar() {
  const text = element("p", {}, FROM_DISK ? NEEDS_SERVER : invitation());
  const bar = element("div", { className: "live-page" }, text);
  if (!FROM_DISK) {
    const licences = element("a", { href: asset("lizenzen.txt") }, tr("Lizenzen"));
    const limits = element("p", {}, `${LIMITS} ${SMALL_INTEGERS} `, licences);
    bar.append(
      button(tr("Alles ausführen"), runAll),
      button(tr("Notebook herunterladen"), downloadNotebook),
      ...resetButtons(edits, notebook.cells),
      element("details", {}, element("summary", {}, tr("Python im Browser")), limits),
    );
  }
  const first = [...views.values()].find(({ input }) => input && !input.closest("details"));
  if (first) first.root.before(bar);
  else document.querySelector(".bd-article")?.append(bar);
}

/** Show what is stored, so that typing never starts from code that another tab has left behind. */
function restoreEdits() {
  const editable = [...views.values()].filter(({ cell, input }) => cell.runnable && input);
  for (const view of editable) {
    const source = edits.sourceOf(view.cell);
    if (source !== view.cell.source) view.setSource(source);
  }
  showOffers(orphans(), editable, edits);
  notebook.onChange();
}

/** @param {CellView} view */
function offerFiles(view) {
  const { root, cell } = view;
  /** @param {string} source */
  const edit = (source) => {
    if (source === cell.source) return;
    view.setSource(source);
    edits.save(cell);
  };
  offerChooser({ root, cell, edit, outdate: () => notebook.outdate(cell) });
}

/** @param {HTMLElement} figure */
async function wake(figure) {
  const cell = cellOf(figure);
  if (!cell?.runnable)
    throw new Error(
      tr("Dieses Bild braucht pandas oder scikit-learn und rechnet nur in JupyterLab neu."),
    );
  await notebook.run(cell, { again: false });
  if (!cell.figures.length) throw new Error(NO_FIGURE);
}

/** @returns {import("../figures/figure.js").Wake} */
export function startCells() {
  notebook = new Notebook();
  edits = new Edits(notebook.name);
  notebook.cells.forEach((cell, k) => {
    const root = document.querySelector(`.live-cell-${k}`);
    if (root instanceof HTMLElement)
      views.set(cell, new CellView(notebook, cell, root, views, { edits, runAll }));
  });
  notebook.display = (cell) => display(views.get(cell)?.output ?? element("div", {}));
  notebook.onChange = () => views.forEach((view) => view.update());
  notebook.onRan = (cell, outputs) => {
    const root = views.get(cell)?.root;
    if (!root) return;
    for (const listener of listeners) listener({ root, source: cell.ran ?? "", outputs });
  };

  addPageBar();
  if (!FROM_DISK) {
    restoreEdits();
    views.forEach(offerFiles);
    store.watch(() => edits.all(), restoreEdits);
    beforeDownload((file) => addEdits(file, notebook, orphans()));
  }
  notebook.onChange();
  return wake;
}
