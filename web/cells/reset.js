// "Seite zurücksetzen", and the way back from it.
import { button } from "../dom.js";
import { answersOnPage } from "../exercises/answers.js";
import { tr } from "../language.js";
import * as store from "../work/store.js";

const QUESTION = tr(
  "Deinen Code in allen Zellen und deine Antworten auf alle Aufgaben dieser Seite zurücksetzen?",
);

/** @param {import("./edits.js").Edits} edits @param {import("./notebook.js").Cell[]} cells */
export function resetButtons(edits, cells) {
  const reset = button(tr("Seite zurücksetzen"), () => {
    if (!confirm(QUESTION)) return;
    const places = [...cells.map((cell) => edits.place(cell)), ...answersOnPage];
    for (const { name } of places) store.removeUnreadable(name);
    // A reload brings the book's outputs back, but would lose what the browser has not stored.
    if (store.discard(places)) location.reload();
  });

  /** What the last reset on this page has set aside, even of cells that the book has changed since. */
  function lastDiscarded() {
    const places = [...edits.discarded().map((edit) => edits.place(edit)), ...answersOnPage];
    const discarded = places.filter(store.discardedAt);
    const last = Math.max(...discarded.map(store.discardedAt));
    return discarded.filter((place) => store.discardedAt(place) === last);
  }

  const undo = button(tr("Zurücksetzen rückgängig machen"), () => store.restore(lastDiscarded()));
  const update = () => (undo.hidden = lastDiscarded().length === 0);
  store.watch(lastDiscarded, update);
  update();
  addEventListener("DOMContentLoaded", update); // by then the forms have made their answers
  return [reset, undo];
}
