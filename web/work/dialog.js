// "Meine Arbeit" in the top bar: saves all of a reader's edits and answers as one file, and loads it.
import { button, element, saveFile } from "../dom.js";
import { compare, content, fileText, isAnswer, readFile } from "./entries.js";
import * as store from "./store.js";

/** @import { Piece } from "./entries.js" */

const HOW_LONG =
  "Deinen Code und deine Antworten speichert nur dieser Browser, und nicht für immer: Sie verschwinden, wenn du " +
  "Websitedaten löschst oder ein privates Fenster schließt. Safari löscht sie von selbst, wenn du das Buch " +
  "sieben Tage lang nicht benutzt; auf iPhone und iPad kann das jeden Browser treffen.";
const WHAT_FOR =
  "Sichere sie deshalb als Datei. Sie enthält deine Arbeit aus allen Kapiteln, und du kannst sie auch auf einem " +
  "anderen Gerät oder unter einer anderen Adresse des Buchs laden.";
const MOST_LISTED = 200; // conflicts; the book has fewer cells and exercises

const allWork = () => store.names().flatMap(store.read);

/** @param {Piece[]} all */
function amount(all) {
  const answers = all.filter(({ name }) => isAnswer(name)).length;
  const cells = all.length - answers;
  return `${cells} geänderte ${cells === 1 ? "Zelle" : "Zellen"} und ${answers} ${answers === 1 ? "Antwort" : "Antworten"}`;
}

/** @param {Iterable<string>} names */
const passedOver = (names) =>
  [...names]
    .map(
      (name) =>
        ` „${name}“ bleibt außen vor: Was der Browser dazu gespeichert hat, ist nicht lesbar.`,
    )
    .join("");

/** Where a piece belongs, in the words of the list of chapters. @param {Piece} piece */
function title({ name }) {
  const last = name.split("/").pop();
  if (isAnswer(name)) return `Antwort zu ${last}`;
  const links = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(".bd-links a")]);
  return `Zelle in „${links.find(({ pathname }) => pathname.endsWith(`/${name}.html`))?.textContent?.trim() ?? last}“`;
}

/** Two versions to choose from, the newer one chosen. @param {{ours: Piece, theirs: Piece}} conflict @param {number} k */
function choice({ ours, theirs }, k) {
  const theirsIsNewer = theirs.value.saved > ours.value.saved; // not if either has no date
  /** @param {string} place @param {Piece} piece @param {boolean} checked */
  const option = (place, piece, checked) => {
    const { saved } = piece.value;
    const date = Number.isFinite(saved)
      ? new Date(saved).toLocaleString("de", { dateStyle: "medium", timeStyle: "short" })
      : "ohne Datum";
    const radio = element("input", { type: "radio", name: `work-${k}`, checked });
    const label = element("label", {}, radio, ` ${place} (${date})`);
    return {
      radio,
      box: element("div", {}, label, element("pre", { tabIndex: 0 }, content(piece))),
    };
  };
  const [here, file] = [
    option("Aus diesem Browser", ours, !theirsIsNewer),
    option("Aus der Datei", theirs, theirsIsNewer),
  ];
  return {
    box: element("fieldset", {}, element("legend", {}, title(ours)), here.box, file.box),
    taken: () => (file.radio.checked ? [theirs] : []),
  };
}

function openWork() {
  const report = element("div", { role: "status" });
  const say = (/** @type {string} */ text, /** @type {Node[]} */ ...more) =>
    report.replaceChildren(element("p", {}, text), ...more);
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });

  function save() {
    const work = allWork();
    const skipped = passedOver(store.names().filter(store.isUnreadable));
    if (!work.length) return say(`Es gibt noch nichts zu sichern.${skipped}`);
    const name = `regularisierung-arbeit-${new Date().toLocaleDateString("sv")}.json`; // year-month-day
    saveFile(name, fileText(work), "application/json");
    store.markAsInFile();
    say(`Die Datei ${name} enthält ${amount(work)}.${skipped}`);
  }

  /** @param {Piece[]} wanted */
  function take(wanted) {
    if (store.write(wanted)) say(`Geladen: ${amount(wanted)}.`);
    else
      say("Der Speicher des Browsers ist voll, gesperrt oder nicht lesbar. Bewahre die Datei auf.");
  }

  /** @param {Piece[]} file */
  function load(file) {
    const { fresh, conflicts } = compare(allWork(), file);
    if (conflicts.length > MOST_LISTED)
      throw new Error(`Die Datei widerspricht deiner Arbeit an mehr als ${MOST_LISTED} Stellen.`);
    if (!conflicts.length)
      return fresh.length ? take(fresh) : say("Alles aus dieser Datei ist schon hier.");
    const choices = conflicts.map(choice);
    say(
      "Hier weicht die Datei von deiner Arbeit in diesem Browser ab. Wähle jeweils, was gelten soll. Noch ist nichts geladen.",
      ...choices.map(({ box }) => box),
      button(
        "Mit dieser Auswahl laden",
        () => take([...fresh, ...choices.flatMap(({ taken }) => taken())]),
        "live-main",
      ),
    );
  }

  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (file)
      await readFile(file)
        .then(load)
        .catch(({ message }) => say(`${message} Nichts wurde geändert.`));
    picker.value = ""; // or the same file could not be chosen again
  };
  const dialog = element("dialog", { className: "live-work", ariaLabel: "Meine Arbeit" });
  dialog.append(
    element("h2", {}, "Meine Arbeit"),
    element("p", {}, HOW_LONG),
    element("p", {}, WHAT_FOR),
    element(
      "div",
      { className: "live-actions" },
      button("Als Datei sichern", save, "live-main"),
      button("Datei laden", () => picker.click()),
      button("Schließen", () => dialog.close()),
      picker,
    ),
    report,
  );
  dialog.onclose = () => dialog.remove();
  dialog.onkeydown = (event) => event.stopPropagation(); // Sphinx turns the page on an arrow key
  say(`In diesem Browser: ${amount(allWork())}.`);
  document.body.appendChild(dialog).showModal();
}

export function startWork() {
  const icon = element(
    "span",
    { className: "btn__icon-container" },
    element("i", { className: "fas fa-floppy-disk", ariaHidden: "true" }),
  );
  const names = { title: "Meine Arbeit sichern oder laden", ariaLabel: "Meine Arbeit" };
  const opener = element(
    "button",
    { type: "button", className: "btn btn-sm live-work-button", onclick: openWork, ...names },
    icon,
  );
  opener.append(element("span", {}, "Meine Arbeit"));
  document.querySelector(".article-header-buttons")?.prepend(opener);
}
