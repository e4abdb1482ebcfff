// Puts the reader's edits into the chapter's notebook.
import { tr } from "../language.js";

/** @typedef {import("../page/download.js").NotebookFile["cells"][number]} FileCell */

const HOMELESS = tr("Die folgenden Änderungen von dir gehören zu keiner Zelle dieses Notebooks.");

/**
 * @param {import("../page/download.js").NotebookFile} file
 * @param {import("./notebook.js").Notebook} page
 * @param {import("../work/entries.js").Edit[]} orphans Edits of cells that the book no longer has.
 */
export function addEdits({ cells }, page, orphans) {
  const edited = page.cells.filter((cell) => cell.edited);
  const homeless = [...orphans];
  for (const edit of edited) {
    const cell = cells.find((each) => each.id === edit.id && textOf(each) === edit.given);
    if (cell) cell.source = edit.source;
    else homeless.push(edit);
  }
  if (edited.length > 0) clearOutputs(cells);
  if (homeless.length === 0) return;
  cells.push({ id: "eigene-0", cell_type: "markdown", metadata: {}, source: HOMELESS });
  homeless.forEach(({ source }, k) => {
    // Raw cells, so that "Run All" passes over them.
    cells.push({ id: `eigene-${k + 1}`, cell_type: "raw", metadata: {}, source });
  });
}

/** A notebook's file holds a source as one string or as its lines. @param {FileCell} cell */
const textOf = ({ source }) => (Array.isArray(source) ? source.join("") : source);

/** @param {FileCell[]} cells */
function clearOutputs(cells) {
  for (const cell of cells.filter(({ cell_type }) => cell_type === "code")) {
    cell.outputs = [];
    cell.execution_count = null;
  }
}
