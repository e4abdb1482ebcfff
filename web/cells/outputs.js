// Puts the outputs of a run under its cell. All but our own figures is shown as text.
import { element } from "../dom.js";
import { attach } from "../figures/figure.js";

/**
 * The old outputs stay until the new ones arrive, and a figure keeps its container, so that the
 * page does not jump and a point that the reader holds stays in hand.
 * @param {HTMLElement} area
 * @returns {import("./notebook.js").Display}
 */
export function display(area) {
  const old = new Set(area.children);
  /** @type {HTMLElement | undefined} */
  let last;

  /** @param {HTMLElement} output */
  function place(output) {
    for (const each of old) if (!each.querySelector("figure.explorer")) each.remove();
    if (!old.delete(output)) last ? last.after(output) : area.prepend(output);
    return (last = output);
  }

  return {
    text({ kind, text }) {
      if (last?.dataset.kind !== kind) {
        place(element("pre", { className: "live-text", tabIndex: 0 })).dataset.kind = kind;
      }
      last?.append(text);
    },
    figure(description, frame) {
      const kept = /** @type {HTMLElement[]} */ ([...old]).find((each) =>
        each.querySelector("figure.explorer"),
      );
      const container = place(kept ?? element("div", { className: "output text_html" }));
      Object.assign(container.dataset, { kind: "figure", text: description.text });
      attach(container, description, frame);
    },
    close(finished) {
      if (finished) for (const each of old) each.remove();
    },
  };
}
