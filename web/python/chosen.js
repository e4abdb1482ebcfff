// The files that a reader has chosen. Python finds them by name, and no server sees them.
// IndexedDB keeps them over a reload; they would crowd the reader's work out of local storage.
import { BOOK_KEY } from "../site.js";

const FORMAT = 1; // the database's version; a browser refuses to open a later one
const STORE = "files";

/** Replaced on each change, so that a change shows by identity. @type {Map<string, ArrayBuffer>} */
let files = new Map();

export const all = () => files;

/**
 * Resolves once the browser has done it for good.
 * @template T
 * @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
function stored(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(BOOK_KEY + STORE, FORMAT);
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Bring back the files of earlier visits. A blocked storage holds none. */
export async function load() {
  const kept = await stored("readonly", (store) => store.getAll()).catch(() => []);
  files = new Map([...new Map(kept.map(({ name, bytes }) => [name, bytes])), ...files]);
}

/**
 * Resolves to whether the file will outlast this page.
 * @param {string} name @param {ArrayBuffer} bytes
 */
export async function add(name, bytes) {
  files = new Map(files).set(name, bytes);
  try {
    await stored("readwrite", (store) => store.put({ name, bytes }));
    return true;
  } catch {
    await erase(name); // or an older file of this name would come back
    return false;
  }
}

/** @param {string} name */
export function remove(name) {
  files = new Map(files);
  files.delete(name);
  return erase(name);
}

/** @param {string} name */
const erase = (name) => stored("readwrite", (store) => store.delete(name)).catch(() => {});
