// For a page that has a chapter's figures and the sources of its cells, but shows no cells.
import { attach } from "../figures/figure.js";
import { NO_FIGURE, Notebook } from "./notebook.js";

/** @returns {import("../figures/figure.js").Wake} */
export function startHiddenCells() {
  const notebook = new Notebook();
  /** What makes each figure live, by its id on the page. @type {Map<string, (container: Element) => void>} */
  const shown = new Map();

  notebook.display = () => ({
    text() {},
    figure(description, frame) {
      const id = new DOMParser().parseFromString(description.html, "text/html").querySelector("figure")?.id;
      shown.set(id ?? "", (container) => attach(container, description, frame));
    },
    close() {},
  });

  return async (figure) => {
    for (const cell of notebook.cells.filter((each) => each.runnable)) {
      if (!shown.has(figure.id)) await notebook.run(cell, { again: false });
    }
    const show = shown.get(figure.id);
    if (!show || !figure.parentElement) throw new Error(NO_FIGURE);
    show(figure.parentElement);
  };
}
