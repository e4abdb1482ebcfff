// Offers back the edits whose cells a newer book has changed or removed.
import { button, element, reveal } from "../dom.js";
import { tr } from "../language.js";

/** @typedef {import("../work/entries.js").Edit} Edit */

const REWORDED = tr(
  "Seit du diese Zelle geändert hast, wurde sie im Buch überarbeitet; oben steht die neue " +
    "Fassung. Hier ist dein Code von damals, deine Zeilen sind markiert. Übertrage am besten nur " +
    "diese, denn Namen können sich geändert haben.",
);
const REMOVED = tr(
  "Du hattest eine Zelle geändert, die es hier nicht mehr gibt. Das war dein Code, deine Zeilen " +
    "sind markiert.",
);

/** @param {Edit} edit */
function marked({ original, given = original, source }) {
  const books = new Set(`${original}\n${given}`.split("\n"));
  const code = element("pre", { tabIndex: 0 });
  for (const line of source.split("\n")) {
    if (code.hasChildNodes()) code.append("\n");
    code.append(books.has(line) ? line : element("mark", {}, line));
  }
  return code;
}

/**
 * @param {Edit} edit
 * @param {import("./cell.js").CellView | undefined} heir The cell that has the edit's id today.
 * @param {import("./edits.js").Edits} edits
 */
function offer(edit, heir, edits) {
  const bar = element("div", { className: "live-actions" });
  const box = element(
    "div",
    { className: "admonition anmerkung live-offer" },
    element("p", { className: "admonition-title" }, tr("Dein Code aus einer früheren Fassung")),
    element("p", {}, heir ? REWORDED : REMOVED),
    marked(edit),
    bar,
  );

  if (heir) {
    const adopt = () => {
      const { cell } = heir;
      heir.setSource(cell.edited ? `${cell.source}\n\n${edit.source}` : edit.source);
      if (edits.save(cell)) edits.remove(edit);
      reveal(heir.root);
    };
    bar.append(button(tr("Ganz in die Zelle übernehmen"), adopt));
  }
  const discard = () => {
    if (!confirm(tr("Diesen Code endgültig verwerfen?"))) return;
    edits.remove(edit);
  };
  bar.append(button(tr("Verwerfen"), discard));
  return box;
}

/**
 * Each offer stands below its cell, or else at the end. A line under the title leads to them, since
 * a cell may be folded away.
 * @param {Edit[]} orphans
 * @param {import("./cell.js").CellView[]} views
 * @param {import("./edits.js").Edits} edits
 */
export function showOffers(orphans, views, edits) {
  for (const old of document.querySelectorAll(".live-offer, .live-offers")) old.remove();
  if (!orphans.length) return;
  for (const edit of orphans) {
    const heir = views.find(({ cell }) => cell.id === edit.id);
    const box = offer(edit, heir, edits);
    if (heir) heir.root.after(box);
    else document.querySelector(".bd-article")?.append(box);
  }
  const boxes = [...document.querySelectorAll(".live-offer")];
  const text = tr(
    "Diese Seite wurde überarbeitet. Dein Code aus der früheren Fassung ist erhalten:",
  );
  const ways = boxes.map((box, k) =>
    button(boxes.length > 1 ? tr("Stelle {k}", { k: k + 1 }) : tr("Zur Stelle"), () => reveal(box)),
  );
  const note = element("div", { className: "live-note live-offers" }, element("span", {}, text));
  note.append(...ways);
  document.querySelector(".bd-article h1")?.after(note);
}
