// Puts the outputs of a run under its cell. All but our own figures is shown as text.
import { element } from "../dom.js";
import { attach } from "../figures/figure.js";

/** @param {Element} output */
const isFigure = (output) => output.querySelector("figure.explorer") !== null;

/**
 * The old outputs stay until the new ones arrive, and a figure keeps its container, so that the
 * page does not jump and a point that the reader holds stays in hand.
 * @param {HTMLElement} area
 * @returns {import("./notebook.js").Display}
 */
export function display(area) {
  const old = new Set(/** @type {HTMLCollectionOf<HTMLElement>} */ (area.children));
  /** @type {HTMLElement | undefined} */
  let last;

  /** @param {HTMLElement} output */
  function place(output) {
    for (const each of old) if (!isFigure(each)) each.remove();
    if (old.has(output)) old.delete(output);
    else if (last) last.after(output);
    else area.prepend(output);
    last = output;
  }

  return {
    text({ kind, text }) {
      if (last?.dataset.kind !== kind) {
        const box = element("pre", { className: "live-text", tabIndex: 0 });
        box.dataset.kind = kind;
        place(box);
      }
      last?.append(text);
    },
    figure(description, frame) {
      const kept = [...old].find(isFigure);
      const container = kept ?? element("div", { className: "output text_html" });
      container.dataset.kind = "figure";
      container.dataset.text = description.text;
      place(container);
      attach(container, description, frame);
    },
    close(finished) {
      if (finished) for (const each of old) each.remove();
    },
  };
}
