// A reader's work as data: the entries of local storage, and the file that holds them all.
// docs/live-cells.md describes both formats. Nothing here touches the page or the storage.

/** @typedef {{id: string, original: string, source: string, saved?: number}} Edit */
/** @typedef {Map<string, any>} Work The entries by name: a page's edits, or an exercise's answer. */
/** @typedef {{name: string, key: string, value: any}} Piece One edit, or one answer. */

const FORMAT = 1;
const KIND = "regularisierung-arbeit";
const MOST_MEGABYTES = 20; // a browser stores about 5 million characters

/** Other names belong to a setting, or to another book in a folder below this one. @param {string} name */
export const isWork = (name) => /^(index|(chapters|answers)\/[^/]+)$/.test(name);

/** @param {string} name */
export const isAnswer = (name) => name.startsWith("answers/");

/** @param {Edit} edit */
export const cellKey = ({ id, original }) => JSON.stringify([id, original]);

/** @param {Edit[]} edits */
export const editsEntry = (edits) => ({ format: FORMAT, edits });

/** @param {any} edit */
const isEdit = (edit) =>
  ["id", "original", "source"].every((key) => typeof edit?.[key] === "string");

/** @param {string} name @param {any} entry */
export const isEntry = (name, entry) =>
  entry?.format === FORMAT &&
  (isAnswer(name) || (Array.isArray(entry.edits) && entry.edits.every(isEdit)));

/** @param {Work} work @returns {Piece[]} */
export const pieces = (work) =>
  [...work].flatMap(([name, entry]) =>
    isAnswer(name)
      ? [{ name, key: name, value: entry }]
      : entry.edits.map((/** @type {Edit} */ value) => ({
          name,
          key: name + cellKey(value),
          value,
        })),
  );

/** The entries that these pieces make; of two with one key, the later counts. @param {Piece[]} all @returns {Work} */
export function assemble(all) {
  const work = new Map();
  for (const { name, value } of new Map(all.map((piece) => [piece.key, piece])).values()) {
    if (!work.has(name)) work.set(name, isAnswer(name) ? value : editsEntry([]));
    if (!isAnswer(name)) work.get(name).edits.push(value);
  }
  return work;
}

/** What the reader wrote, without its date. @param {Piece} piece @returns {string} */
export const content = ({ name, value }) =>
  isAnswer(name) ? JSON.stringify({ ...value, format: undefined, saved: undefined }) : value.source;

/** What a file would add to the work here, and where the two disagree. @param {Work} here @param {Work} file */
export function compare(here, file) {
  const known = new Map(pieces(here).map((piece) => [piece.key, piece]));
  const pairs = pieces(file).map((theirs) => ({ theirs, ours: known.get(theirs.key) }));
  return {
    fresh: pairs.filter(({ ours }) => !ours).map(({ theirs }) => theirs),
    conflicts: pairs.flatMap(({ ours, theirs }) =>
      ours && content(ours) !== content(theirs) ? [{ ours, theirs }] : [],
    ),
  };
}

/** @param {Work} work */
export const fileText = (work) =>
  JSON.stringify({ kind: KIND, format: FORMAT, entries: Object.fromEntries(work) }, null, 1);

/** All of the file or, with a message for the reader, none of it. @param {Blob} file @returns {Promise<Work>} */
export async function readFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`Die Datei ist größer als ${MOST_MEGABYTES} MB und kann keine Sicherung sein.`);
  let data;
  try {
    data = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new Error(
      "Die Datei ist keine Sicherung, oder sie ist beschädigt: Sie enthält kein vollständiges JSON in UTF-8.",
    );
  }
  if (data?.nbformat)
    throw new Error("Das ist ein Notebook; öffne es in Jupyter. Eine Sicherung endet auf „.json“.");
  if (data?.kind !== KIND) throw new Error("Die Datei ist keine Sicherung aus diesem Buch.");
  const newer = "stammt aus einer neueren Fassung des Buchs";
  if (data.format > FORMAT) throw new Error(`Die Sicherung ${newer}. Lade sie dort.`);
  if (data.format !== FORMAT || data.entries?.constructor !== Object)
    throw new Error("Die Sicherung ist beschädigt.");
  const work = new Map(Object.entries(data.entries));
  for (const [name, entry] of work) {
    if (!isWork(name) || !isEntry(name, entry))
      throw new Error(`Der Eintrag „${name.slice(0, 80)}“ ist beschädigt oder ${newer}.`);
  }
  return work;
}
