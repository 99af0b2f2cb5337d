// What the browser keeps. Small values are in its web storage. Large ones, which may hold photos,
// are in IndexedDB, and every tab has a copy of those in memory.
const NAME = "gridproof";
const SHELF = "kept";

export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

/** Returns whether a small value could be kept. Storage may be full or forbidden. */
export function write(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The large values, by key. Change them only through `put`. */
export const kept = new Map();
const setKept = (key, value) => (value === null ? kept.delete(key) : kept.set(key, value));
const otherTabs = new BroadcastChannel(NAME);
otherTabs.onmessage = ({ data }) => setKept(...data);

async function opened() {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
  const connection = await resultOf(request);
  const shelf = connection.transaction(SHELF).objectStore(SHELF);
  const [keys, values] = await Promise.all([shelf.getAllKeys(), shelf.getAll()].map(resultOf));
  for (const [index, key] of keys.entries()) kept.set(key, values[index]);
  return connection;
}

const database = await opened().catch(() => null);
let lastWrite = Promise.resolve(true);

/** Keeps a large value, or removes it if it is null. Resolves to whether the browser took it. */
export function put(key, value) {
  setKept(key, value);
  otherTabs.postMessage([key, value]);
  lastWrite = new Promise((resolve, reject) => {
    const transaction = database.transaction(SHELF, "readwrite");
    [transaction.oncomplete, transaction.onabort] = [() => resolve(true), reject];
    if (value === null) transaction.objectStore(SHELF).delete(key);
    else transaction.objectStore(SHELF).put(value, key);
    transaction.commit(); // It must not wait for this page, which may be closing.
  }).catch(() => false);
  return lastWrite;
}

/** Resolves once all that was put has been written, since writes end in their order. */
export const whenSaved = () => lastWrite;
