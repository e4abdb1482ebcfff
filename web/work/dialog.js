// "Meine Arbeit" in the top bar: saves all of a reader's edits and answers as one file, and loads it.
import { button, element, saveFile } from "../dom.js";
import { tr } from "../language.js";
import { compare, fileText, isBetter, readFile } from "./entries.js";
import { handInOverview } from "./hand-in.js";
import * as store from "./store.js";
import { amount, dateAndState, title, wording } from "./words.js";

/** @import { Piece } from "./entries.js" */
/** @typedef {(text: string, ...more: Node[]) => void} Say Replaces the dialog's report. */

const HOW_LONG = tr(
  "Deinen Code und deine Antworten speichert nur dieser Browser, und nicht für immer: Sie " +
    "verschwinden, wenn du Websitedaten löschst oder ein privates Fenster schließt. Safari löscht " +
    "sie von selbst, wenn du das Buch sieben Tage lang nicht benutzt; auf iPhone und iPad kann das " +
    "jeden Browser treffen.",
);
const WHAT_FOR = tr(
  "Sichere sie deshalb als Datei. Sie enthält deine Arbeit aus allen Kapiteln, und du kannst sie " +
    "auch auf einem anderen Gerät oder unter einer anderen Adresse des Buchs laden.",
);
const CHOOSE = tr(
  "Hier weicht die Datei von deiner Arbeit in diesem Browser ab. Wähle jeweils, was gelten soll. " +
    "Noch ist nichts geladen.",
);
const NOT_STORED = tr(
  "Der Browser konnte aber nicht alles speichern: Sein Speicher ist voll, gesperrt oder nicht " +
    "lesbar. Bewahre die Datei auf, denn auf der nächsten Seite musst du sie wieder laden.",
);
const MOST_CONFLICTS = 1000; // the book has fewer cells and questions

const allWork = () => store.names().flatMap(store.read);

/** @param {Say} say */
function saveWork(say) {
  const work = allWork();
  const unreadable = store.names().filter(store.isUnreadable);
  const remarks = unreadable.map((name) =>
    element(
      "p",
      {},
      tr("Was der Browser unter „{name}“ gespeichert hat, ist nicht lesbar.", { name }),
    ),
  );
  if (work.length === 0) return say(tr("Es gibt noch nichts zu sichern."), ...remarks);
  const today = new Date().toLocaleDateString("sv"); // year-month-day
  const name = tr("regularisierung-arbeit-{today}.json", { today });
  saveFile(name, fileText(work), "application/json");
  store.markAsInFile();
  say(tr("Die Datei {name} enthält {amount}.", { name, amount: amount(work) }), ...remarks);
}

/** One side of a conflict. @param {string} origin @param {Piece} piece @param {string} group */
function option(origin, piece, group) {
  const radio = element("input", { type: "radio", name: group });
  const label = element("label", {}, radio, ` ${origin} (${dateAndState(piece)})`);
  const text = element("pre", { tabIndex: 0 }, wording(piece));
  return { radio, box: element("div", {}, label, text) };
}

/** Two versions to choose from. @param {{ours: Piece, theirs: Piece}} conflict @param {number} k */
function choice({ ours, theirs }, k) {
  const here = option(tr("Aus diesem Browser"), ours, `work-${k}`);
  const file = option(tr("Aus der Datei"), theirs, `work-${k}`);
  const suggested = isBetter(theirs, ours) ? file : here;
  suggested.radio.checked = true;
  const box = element("fieldset", {}, element("legend", {}, title(ours)), here.box, file.box);
  return { box, theirs, fromFile: file.radio };
}

/** @param {Piece[]} pieces @param {Say} say */
function take(pieces, say) {
  const stored = store.write(pieces);
  const loaded = tr("Geladen: {amount}.", { amount: amount(pieces) });
  say(stored ? loaded : `${loaded} ${NOT_STORED}`);
}

/** @param {File} file @param {Say} say */
async function loadWork(file, say) {
  const pieces = await readFile(file);
  const { fresh, conflicts } = compare(allWork(), pieces);
  if (conflicts.length > MOST_CONFLICTS)
    throw new Error(
      tr("Die Datei widerspricht deiner Arbeit an mehr als {most} Stellen.", {
        most: MOST_CONFLICTS,
      }),
    );
  if (conflicts.length === 0 && fresh.length === 0)
    return say(tr("Alles aus dieser Datei ist schon hier."));
  if (conflicts.length === 0) return take(fresh, say);

  const choices = conflicts.map(choice);
  const takeChosen = () => {
    const chosen = choices.filter(({ fromFile }) => fromFile.checked).map(({ theirs }) => theirs);
    take([...fresh, ...chosen], say);
  };
  const boxes = choices.map(({ box }) => box);
  say(CHOOSE, ...boxes, button(tr("Mit dieser Auswahl laden"), takeChosen, "live-main"));
}

export function openWork() {
  const dialog = element("dialog", { className: "live-work", ariaLabel: tr("Meine Arbeit") });
  const close = button(tr("Schließen"), () => dialog.close());
  const report = element("div", { role: "status" });
  const overview = element("div", { className: "work-hand-in" });
  /** @type {Say} */
  const say = (text, ...more) => {
    // A button that goes would leave the focus outside, where Sphinx takes Escape for itself.
    if (report.contains(document.activeElement)) close.focus();
    report.replaceChildren(element("p", {}, text), ...more);
    overview.replaceChildren(...handInOverview(allWork())); // a file may have been loaded
  };

  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    await loadWork(file, say).catch(({ message }) =>
      say(`${message} ${tr("Nichts wurde geändert.")}`),
    );
    picker.value = ""; // or the same file could not be chosen again
  };
  const actions = element(
    "div",
    { className: "live-actions" },
    button(tr("Als Datei sichern"), () => saveWork(say), "live-main"),
    button(tr("Datei laden"), () => picker.click()),
    close,
    picker,
  );
  dialog.append(
    element("h2", {}, tr("Meine Arbeit")),
    element("p", {}, HOW_LONG),
    element("p", {}, WHAT_FOR),
    actions,
    report,
    overview,
  );
  // A link to an exercise of this page would leave the dialog in front of it.
  overview.onclick = ({ target }) => target instanceof HTMLAnchorElement && dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.onkeydown = (event) => event.stopPropagation(); // Sphinx turns the page on an arrow key
  say(tr("In diesem Browser: {amount}.", { amount: amount(allWork()) }));
  document.body.append(dialog);
  dialog.showModal();
}

export function startWork() {
  const opener = element("button", {
    type: "button",
    className: "btn btn-sm live-work-button",
    title: tr("Meine Arbeit sichern oder laden"),
    ariaLabel: tr("Meine Arbeit"),
    onclick: openWork,
  });
  const icon = element("i", { className: "fas fa-floppy-disk", ariaHidden: "true" });
  opener.append(
    element("span", { className: "btn__icon-container" }, icon),
    element("span", {}, tr("Meine Arbeit")),
  );
  document.querySelector(".article-header-buttons")?.prepend(opener);
}
