// "Meine Arbeit" in the top bar: saves all of a reader's edits and answers as one file, and loads it.
import { button, element, saveFile } from "../dom.js";
import { BOOK_KEY } from "../site.js";
import {
  assemble,
  compare,
  content,
  editsEntry,
  fileText,
  isAnswer,
  isEntry,
  isWork,
  pieces,
  readFile,
} from "./entries.js";

/** @import { Piece, Work } from "./entries.js" */

const HOW_LONG =
  "Deinen Code und deine Antworten speichert nur dieser Browser, und nicht für immer: Sie verschwinden, wenn du " +
  "Websitedaten löschst oder ein privates Fenster schließt. Safari löscht sie von selbst, wenn du das Buch " +
  "sieben Tage lang nicht benutzt; auf iPhone und iPad kann das jeden Browser treffen.";
const WHAT_FOR =
  "Sichere sie deshalb als Datei. Sie enthält deine Arbeit aus allen Kapiteln, und du kannst sie auch auf einem " +
  "anderen Gerät oder unter einer anderen Adresse des Buchs laden.";
const MOST_LISTED = 200; // conflicts; the book has fewer cells and exercises

/** The open page's edits, which the browser may have refused to store. @type {import("../cells/storage.js").Edits | undefined} */
let openPage;

/** @param {import("../cells/storage.js").Edits} edits */
export const includeEdits = (edits) => void (openPage = edits);

/** The work in this browser, and the names of the entries that cannot be read. */
function gather() {
  /** @type {Work} */
  const work = new Map();
  const unreadable = new Set();
  /** @template T @param {() => T} action */
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  for (const key of attempt(() => Object.keys(localStorage).sort()) ?? []) {
    const name = key.slice(BOOK_KEY.length);
    if (!key.startsWith(BOOK_KEY) || !isWork(name)) continue;
    const entry = attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
    if (isEntry(name, entry)) work.set(name, entry);
    else unreadable.add(name);
  }
  if (openPage?.all().length) work.set(openPage.page, editsEntry(openPage.all()));
  return { work, unreadable };
}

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
  let loaded = false;

  function save() {
    const { work, unreadable } = gather();
    if (!work.size) return say(`Es gibt noch nichts zu sichern.${passedOver(unreadable)}`);
    const name = `regularisierung-arbeit-${new Date().toLocaleDateString("sv")}.json`; // year-month-day
    saveFile(name, fileText(work), "application/json");
    say(`Die Datei ${name} enthält ${amount(pieces(work))}.${passedOver(unreadable)}`);
  }

  /** @param {Piece[]} wanted */
  function store(wanted) {
    const { work, unreadable } = gather(); // afresh: another tab may have gone on
    const taken = wanted.filter(({ name }) => !unreadable.has(name));
    const names = new Set(taken.map(({ name }) => name));
    const skipped = passedOver(
      [...unreadable].filter((blocked) => wanted.some(({ name }) => name === blocked)),
    );
    try {
      for (const [name, entry] of assemble([...pieces(work), ...taken])) {
        if (!names.has(name)) continue;
        localStorage.setItem(BOOK_KEY + name, JSON.stringify(entry));
        loaded = true;
      }
      say(`Geladen: ${amount(taken)}.${skipped}`);
    } catch {
      say(
        "Der Speicher des Browsers ist voll oder gesperrt. Die Datei wurde nicht vollständig geladen; bewahre sie auf.",
      );
    }
  }

  /** @param {Work} file */
  function load(file) {
    const { fresh, conflicts } = compare(gather().work, file);
    if (conflicts.length > MOST_LISTED)
      throw new Error(`Die Datei widerspricht deiner Arbeit an mehr als ${MOST_LISTED} Stellen.`);
    if (!conflicts.length)
      return fresh.length ? store(fresh) : say("Alles aus dieser Datei ist schon hier.");
    const choices = conflicts.map(choice);
    say(
      "Hier weicht die Datei von deiner Arbeit in diesem Browser ab. Wähle jeweils, was gelten soll. Noch ist nichts geladen.",
      ...choices.map(({ box }) => box),
      button(
        "Mit dieser Auswahl laden",
        () => store([...fresh, ...choices.flatMap(({ taken }) => taken())]),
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
  dialog.onclose = () => (loaded ? location.reload() : dialog.remove());
  dialog.onkeydown = (event) => event.stopPropagation(); // Sphinx turns the page on an arrow key
  say(`In diesem Browser: ${amount(pieces(gather().work))}.`);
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
