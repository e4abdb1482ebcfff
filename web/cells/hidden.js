// For the slides, which have figures and the sources of their chapters' cells, but show no cells.
import { attach } from "../figures/figure.js";
import { NO_FIGURE, Notebook } from "./notebook.js";

/**
 * @param {string} chapter
 * @returns {(name: string, container: Element) => Promise<void>} makes a figure live
 */
function startChapter(chapter) {
  const notebook = new Notebook(`cells-${chapter}`);
  /** @type {Map<string, (container: Element) => void>} */
  const shown = new Map();

  notebook.display = () => ({
    text() {},
    figure(description, frame) {
      const parsed = new DOMParser().parseFromString(description.html, "text/html");
      const id = parsed.querySelector("figure")?.id;
      shown.set(id ?? "", (container) => attach(container, description, frame));
    },
    close() {},
  });

  return async (name, container) => {
    for (const cell of notebook.cells.filter((each) => each.runnable)) {
      if (!shown.has(name)) await notebook.run(cell, { again: false });
    }
    const show = shown.get(name);
    if (!show) throw new Error(NO_FIGURE);
    show(container);
  };
}

/** @type {Map<string, ReturnType<typeof startChapter>>} */
const started = new Map();

/** @type {import("../figures/figure.js").Wake} */
export async function wakeHidden(figure) {
  const container = /** @type {HTMLElement} */ (figure.parentElement);
  const { cells = "", figure: name = "" } = container.dataset;
  if (!started.has(cells)) started.set(cells, startChapter(cells));
  await started.get(cells)?.(name, container);
}
