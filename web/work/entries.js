// A reader's work as data: the entries of local storage, and the file that holds them all.
// docs/live-cells.md describes both formats. Nothing here touches the page or the storage.
import { language, tr } from "../language.js";

/**
 * @typedef {object} Edit
 * @property {string} id
 * @property {string} original the cell's code in the German book
 * @property {string} [given] its code in the translation in which it was edited
 * @property {string} source
 * @property {number} [saved]
 */
/** @typedef {Map<string, any>} Work The entries by name: a page's edits, or an exercise's answer. */
/** @typedef {{name: string, key: string}} Place An entry, and in a page's entry the cell. */
/** @typedef {Place & {value: any}} Piece One edit, or one answer. */

export const FORMAT = 1;
export const ANSWERS = "answers/";
/** Begins the name of an entry that holds what was reset in the entry named after it. */
export const DISCARDED = "discarded/";
const KIND = "regularisierung-arbeit";
const MOST_MEGABYTES = 20; // a browser stores about 5 million characters

/**
 * Other names belong to a setting, or to another book in a folder below this one.
 * @param {string} name
 */
export const isWork = (name) => /^(index|(chapters|answers)\/[^/]+)$/.test(name);

/** @param {string} name */
export const isAnswer = (name) => name.startsWith(ANSWERS) || name.startsWith(DISCARDED + ANSWERS);

/** @param {string} name @returns {Place} */
export const answerPlace = (name) => ({ name: ANSWERS + name, key: "" });

/**
 * An edit belongs to the cell with its id and its original source.
 * @param {string} page @param {Edit} cell @returns {Place}
 */
export const editPlace = (page, { id, original }) => ({
  name: page,
  key: JSON.stringify([id, original]),
});

/** @param {any} edit */
const isEdit = (edit) =>
  ["id", "original", "source"].every((key) => typeof edit?.[key] === "string");

/** @param {string} name @param {any} entry */
export function isEntry(name, entry) {
  if (entry?.format !== FORMAT) return false;
  return isAnswer(name) || (Array.isArray(entry.edits) && entry.edits.every(isEdit));
}

/** @param {Work} work @returns {Piece[]} */
export function pieces(work) {
  return [...work].flatMap(([name, entry]) => {
    if (isAnswer(name)) return [{ name, key: "", value: entry }];
    /** @type {Edit[]} */
    const edits = entry.edits;
    return edits.map((edit) => ({ ...editPlace(name, edit), value: edit }));
  });
}

/** The entries that these pieces make. @param {Piece[]} all @returns {Work} */
export function assemble(all) {
  const work = new Map();
  for (const { name, value } of all) {
    if (isAnswer(name)) work.set(name, value);
    else if (work.has(name)) work.get(name).edits.push(value);
    else work.set(name, { format: FORMAT, edits: [value] });
  }
  return work;
}

/** What the reader wrote, without its date. @param {Piece} piece @returns {string} */
function content({ name, value }) {
  if (!isAnswer(name)) return value.source;
  const wording = { title: undefined, summary: undefined }; // in the language of its page
  return JSON.stringify({ ...value, format: undefined, saved: undefined, ...wording });
}

/**
 * What a file would add to the work here, and where the two disagree.
 * @param {Piece[]} here @param {Piece[]} file
 */
export function compare(here, file) {
  const known = new Map(here.map((piece) => [piece.name + piece.key, piece]));
  const fresh = [];
  const conflicts = [];
  for (const theirs of file) {
    const ours = known.get(theirs.name + theirs.key);
    if (!ours) fresh.push(theirs);
    else if (content(ours) !== content(theirs)) conflicts.push({ ours, theirs });
  }
  return { fresh, conflicts };
}

/** A solved answer is worth more than a later try. @param {Piece} one @param {Piece} other */
export function isBetter({ value: one }, { value: other }) {
  const solved = one.solved === true;
  if (solved !== (other.solved === true)) return solved;
  return one.saved > other.saved; // false if either has no date
}

/** @param {Piece[]} all */
export function fileText(all) {
  const entries = Object.fromEntries(assemble(all));
  return JSON.stringify({ kind: KIND, format: FORMAT, language: language(), entries }, null, 1);
}

/**
 * All of the file or, with a message for the reader, none of it.
 * @param {Blob} file @returns {Promise<Piece[]>}
 */
export async function readFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(
      tr("Die Datei ist größer als {size} MB und kann keine Sicherung sein.", {
        size: MOST_MEGABYTES,
      }),
    );
  let data;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    data = JSON.parse(text);
  } catch {
    throw new Error(
      tr(
        "Die Datei ist keine Sicherung, oder sie ist beschädigt: " +
          "Sie enthält kein vollständiges JSON in UTF-8.",
      ),
    );
  }
  if (data?.nbformat)
    throw new Error(
      tr("Das ist ein Notebook; öffne es in Jupyter. Eine Sicherung endet auf „.json“."),
    );
  if (data?.kind !== KIND) throw new Error(tr("Die Datei ist keine Sicherung aus diesem Buch."));
  if (data.format > FORMAT)
    throw new Error(tr("Die Sicherung stammt aus einer neueren Fassung des Buchs. Lade sie dort."));
  if (data.format !== FORMAT || data.entries?.constructor !== Object)
    throw new Error(tr("Die Sicherung ist beschädigt."));
  const work = new Map(Object.entries(data.entries));
  for (const [name, entry] of work) {
    if (!isWork(name) || !isEntry(name, entry))
      throw new Error(
        tr("Der Eintrag „{name}“ ist beschädigt oder stammt aus einer neueren Fassung des Buchs.", {
          name: name.slice(0, 80),
        }),
      );
  }
  return pieces(work);
}
