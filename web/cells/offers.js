// Offers back the edits whose cells a newer book has changed or removed.
import { button, element, reveal } from "../dom.js";

/**
 * @param {import("./storage.js").Edit} edit
 * @param {import("./cell.js").CellView | undefined} heir The cell that has the edit's id today.
 * @param {import("./storage.js").Edits} edits
 */
export function offer(edit, heir, edits) {
  const code = (/** @type {string} */ source) => element("pre", { tabIndex: 0 }, source);
  const fate = heir ? "Sie lautet im Buch inzwischen anders." : "Es gibt sie im Buch so nicht mehr.";
  const bar = element("div", { className: "live-bar" });
  const box = element(
    "div",
    { className: "admonition anmerkung live-offer" },
    element("p", { className: "admonition-title" }, "Deine Änderung aus einer früheren Fassung"),
    element("p", {}, `Du hattest eine Zelle geändert. ${fate} Das war dein Code:`),
    code(edit.source),
    ...(heir ? [element("details", {}, element("summary", {}, "So lautet die Zelle jetzt"), code(heir.cell.original))] : []),
    bar,
  );

  if (heir) {
    const adopt = () => {
      const { cell } = heir;
      heir.setSource(cell.edited ? `${cell.source}\n\n${edit.source}` : edit.source);
      heir.onEdit();
      if (edits.save(cell)) edits.discard(edit);
      box.remove();
      reveal(heir.root);
    };
    bar.append(button("In die Zelle übernehmen", adopt));
  }
  const discard = () => {
    if (!confirm("Diesen Code endgültig verwerfen?")) return;
    edits.discard(edit);
    box.remove();
  };
  bar.append(button("Verwerfen", discard));
  return box;
}
