// The one place where a reader's work, edits and answers alike, meets the browser's local storage.
// Every read goes to the storage, so no tab writes over what another has done since.
import { tr } from "../language.js";
import { BOOK_KEY } from "../site.js";
import * as status from "../status.js";
import { assemble, DISCARDED, isEntry, isWork, pieces } from "./entries.js";

/** @import { Piece, Place } from "./entries.js" */

const ADVICE = tr("Sichere sie oben unter „Meine Arbeit“, bevor du diese Seite verlässt.");
const REFUSED = tr(
  "Der Browser speichert deine Arbeit nicht: Sein Speicher ist voll oder gesperrt.",
);
const UNREADABLE = tr(
  "Zu dieser Seite ist etwas gespeichert, das diese Fassung des Buchs nicht lesen kann. Es " +
    "bleibt erhalten, und deine neue Arbeit wird an dieser Stelle nicht gespeichert.",
);

/** Changes that the browser has not taken. Every read sees them. @type {Piece[]} */
let unsaved = [];
/** Whether a downloaded file holds those changes. */
let inFile = false;
let warning = "";
/** @type {(() => void)[]} */
const listeners = [];

/** A blocked storage holds nothing. @param {string} name */
function storedText(name) {
  try {
    return localStorage.getItem(BOOK_KEY + name);
  } catch {
    return null;
  }
}

function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(BOOK_KEY));
    return keys.map((key) => key.slice(BOOK_KEY.length));
  } catch {
    return [];
  }
}

/** Null if the entry is damaged, or in another format. @param {string} name */
function storedPieces(name) {
  const text = storedText(name);
  if (text === null) return [];
  try {
    const entry = JSON.parse(text);
    return isEntry(name, entry) ? pieces(new Map([[name, entry]])) : null;
  } catch {
    return null;
  }
}

/** @param {string} name */
export const isUnreadable = (name) => storedPieces(name) === null;

/** The names of all entries of the reader's work. */
export function names() {
  const all = new Set([...storedNames(), ...unsaved.map(({ name }) => name)]);
  return [...all].filter(isWork).sort();
}

/** @param {Place} one @param {Place} other */
const samePlace = (one, other) => one.name === other.name && one.key === other.key;

/** The pieces of one entry. @param {string} name @returns {Piece[]} */
export function read(name) {
  const changes = unsaved.filter((piece) => piece.name === name);
  const stored = storedPieces(name) ?? [];
  const kept = stored.filter((piece) => !changes.some((change) => samePlace(change, piece)));
  return [...kept, ...changes].filter(({ value }) => value !== undefined);
}

/** The edit or the answer at a place, if there is one. @param {Place} place */
export const valueAt = (place) => read(place.name).find(({ key }) => key === place.key)?.value;

/** Hand an entry's changes to the browser, or say why not. @param {string} name */
function flush(name) {
  if (isUnreadable(name)) return UNREADABLE;
  const entry = assemble(read(name)).get(name);
  try {
    if (entry) localStorage.setItem(BOOK_KEY + name, JSON.stringify(entry));
    else localStorage.removeItem(BOOK_KEY + name);
  } catch {
    return REFUSED;
  }
  unsaved = unsaved.filter((piece) => piece.name !== name);
  return "";
}

/**
 * Store pieces; one without a value removes what is in its place. Returns whether the browser has
 * taken all. What it refuses stays in this page, and is tried again with the next change.
 * @param {Piece[]} changes
 */
export function write(changes) {
  const earlier = unsaved.filter((piece) => !changes.some((change) => samePlace(change, piece)));
  unsaved = [...earlier, ...changes];
  inFile = false;
  const changedNames = new Set(unsaved.map(({ name }) => name));
  const problem = [...changedNames].map(flush).find(Boolean) ?? "";
  if (!problem) status.show("storage");
  else if (problem !== warning) status.warn("storage", `${problem} ${ADVICE}`);
  warning = problem;
  announce();
  return !problem;
}

/** @param {Place} place @returns {Place} */
const inBin = ({ name, key }) => ({ name: DISCARDED + name, key });

/** When the work at a place was discarded, or 0. @param {Place} place @returns {number} */
export const discardedAt = (place) => valueAt(inBin(place))?.discarded ?? 0;

/** The change that moves a place's work to the bin. @param {Place} place @param {number} time */
function toBin(place, time) {
  const value = valueAt(place);
  return { ...inBin(place), value: value && { ...value, discarded: time } };
}

/**
 * Empty these places in a way that `restore` takes back, also on a later day.
 * @param {Place[]} places
 */
export function discard(places) {
  const now = Date.now();
  const filled = places.filter(valueAt);
  const removals = filled.map((place) => ({ ...place, value: undefined }));
  return write([...removals, ...filled.map((place) => toBin(place, now))]);
}

/**
 * Bring discarded work back. Newer work in its place goes to the bin in turn.
 * @param {Place[]} places
 */
export function restore(places) {
  const now = Date.now();
  const changes = places.filter(discardedAt).flatMap((place) => {
    const value = { ...valueAt(inBin(place)), discarded: undefined };
    return [toBin(place, now), { ...place, value }];
  });
  return write(changes);
}

/** Give up an entry that cannot be read, so that new work can be stored. @param {string} name */
export function removeUnreadable(name) {
  if (isUnreadable(name)) localStorage.removeItem(BOOK_KEY + name);
}

/** The reader has downloaded all work, and may leave the page unasked. */
export function markAsInFile() {
  inFile = true;
}

/**
 * Be told when a value that comes from the store has changed, here or in another tab.
 * @param {() => unknown} select @param {() => void} listener
 */
export function watch(select, listener) {
  let seen = JSON.stringify(select());
  listeners.push(() => {
    const present = JSON.stringify(select());
    if (present === seen) return;
    seen = present;
    listener();
  });
}

function announce() {
  for (const listener of listeners) listener();
}

addEventListener("storage", announce);
// A page that waits behind the Back button hears of no change.
addEventListener("pageshow", announce);
addEventListener("beforeunload", (event) => {
  if (!inFile && unsaved.some(({ value }) => value)) event.preventDefault();
});
