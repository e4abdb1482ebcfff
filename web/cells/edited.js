// Puts the reader's edits into the chapter's notebook.

const HOMELESS = "Die folgenden Änderungen von dir gehören zu keiner Zelle dieses Notebooks.";

/**
 * @param {import("../page/download.js").NotebookFile} file
 * @param {import("./notebook.js").Notebook} page
 * @param {import("../work/entries.js").Edit[]} orphans Edits of cells that the book no longer has.
 */
export function addEdits({ cells }, page, orphans) {
  const edited = page.cells.filter((cell) => cell.edited);
  const homeless = [...orphans];
  for (const edit of edited) {
    const cell = cells.find(
      ({ id, source }) => id === edit.id && [source].flat().join("") === edit.original,
    );
    if (cell) cell.source = edit.source;
    else homeless.push(edit);
  }
  for (const cell of edited.length ? cells : []) {
    if (cell.cell_type === "code") Object.assign(cell, { outputs: [], execution_count: null });
  }
  // Raw cells, so that "Run All" passes over them.
  const appendix = homeless.length ? [HOMELESS, ...homeless.map((edit) => edit.source)] : [];
  cells.push(
    ...appendix.map((source, k) => ({
      id: `eigene-${k}`,
      cell_type: k ? "raw" : "markdown",
      metadata: {},
      source,
    })),
  );
}
