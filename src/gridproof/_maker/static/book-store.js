// The book's state, and making its puzzles. Later releases must read it, so only add fields.
//
// The book is { settings, making, order, collection, suggested }. `order` has its entries' keys,
// and `suggested` has the settings that came with the collection.
// Each *entry* is stored by itself, and a change to one puts a new entry in its place:
//   kind, rows, options, look, section   what its puzzle is made from, and how it is shown
//   document, figure, notes              its puzzle, once that is made
//   keep                                 the puzzle before an edit, whose words stay in place
//   page                                 the settings of the page that it was fitted to
//   isSaved                              it came from My puzzles, and is printed as it is
//
// A *record* is a book in My puzzles: { format, saved, book }, whose book has `entries` in place of
// `order`. One that `isHandedOut` was downloaded, and is never changed.
import { config } from "./dom.js";
import { Refusal } from "./engine.js";
import { showFailure } from "./messages.js";
import { kept, put, read, write } from "./storage.js";
import { FORMAT, freshId, freshSeed, isWork } from "./store.js";

const KEY = "gridproof:book";
const PREFIX = `${KEY}:`;
const SHELF = "gridproof:shelf:";
const PAGE_SETTINGS = ["trim", "style", "large_print", "lowercase", "sheet_language"];
const LEVELS = 5;
const past = []; // the earlier orders, for Undo

export const entryAt = (key) => kept.get(key);

export function book() {
  const { order = [], ...own } = kept.get(KEY) ?? {};
  return { settings: {}, making: {}, ...own, order: order.filter(entryAt) };
}

export const canUndo = () => past.length > 0;

async function save(key, value) {
  const isSaved = await put(key, value);
  if (!isSaved) showFailure("This browser cannot keep your book. Download it before you leave.");
  return isSaved;
}

export const amend = (own) => save(KEY, { ...book(), saved: Date.now(), ...own });

/** Stores an entry, and returns its key. */
export function stored(entry) {
  const key = `${PREFIX}${Date.now()}-${freshSeed()}`;
  save(key, entry);
  return key;
}

/** Makes one step that can be undone. */
export function reorder(order) {
  past.push(book().order);
  amend({ order });
}

export const undo = () => amend({ order: past.pop() });

/** Returns an entry for each list. The same lists always start the same book. */
export function entriesOf(lists, { kind = Object.keys(config.kinds)[0], graded }) {
  return lists.map(({ title, rows, note, section }, index) => {
    const level = graded ? String(1 + Math.floor((LEVELS * index) / lists.length)) : undefined;
    const seed = `${book().order.length + index} ${title}`;
    return { kind, rows, section, look: { note }, options: { title, level, seed } };
  });
}

/** Returns an entry without its puzzle, so that a new one is made. */
export const unmade = ({ kind, rows, options, look, section }) => ({
  kind,
  rows,
  options,
  look,
  section,
});

const pageOf = ({ settings }) => JSON.stringify(PAGE_SETTINGS.map((name) => settings[name]));
export const isReady = (entry) => entry.isSaved || entry.page === pageOf(book());

function requestFor({ kind, rows, options, look, document, keep }) {
  const { controls, takes_list } = config.kinds[kind];
  // In an edit, a null option is off, and one that is left out is as the old puzzle had it.
  const own = controls.map(({ name, new_grid }) => [
    name,
    options[name] ?? (new_grid ? undefined : null),
  ]);
  const { settings, order, collection } = book();
  return {
    kind,
    words: takes_list ? rows : null,
    options: { ...Object.fromEntries(own), keep },
    look,
    document,
    book: Object.fromEntries(PAGE_SETTINGS.map((name) => [name, settings[name]])),
    count: order.length,
    collection,
  };
}

/** Makes an entry's puzzle, or fits it to a new page. A refusal is kept as its `problem`. */
export async function makeReady(ask, key) {
  const [entry, page] = [entryAt(key), pageOf(book())];
  try {
    const made = await ask("fit", requestFor(entry));
    save(key, { ...entry, ...made, page, keep: undefined, problem: undefined });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    save(key, { ...entry, page, problem: error.message });
  }
}

/** Returns the book on the screen as a record. */
export function present() {
  const { order, saved = Date.now(), ...own } = book();
  return { format: FORMAT, saved, book: { ...own, entries: order.map(entryAt) } };
}

export const isBook = (given) =>
  Boolean(given?.settings) &&
  Array.isArray(given.entries) &&
  given.entries.every((entry) => isWork(entry, ["options", "look"]));

/** Returns a text that two records share if they print the same. */
const essenceOf = ({ book: { settings, collection, entries } }) =>
  JSON.stringify([settings, collection, entries.map((each) => [unmade(each), each.document?.id])]);

const shelved = () => [...kept].filter(([key, { book }]) => key.startsWith(SHELF) && isBook(book));

function twinsOf(record) {
  const essence = essenceOf(record);
  return shelved().filter(([, each]) => essenceOf(each) === essence);
}

/** Returns the records, with the book on the screen unless one of them prints the same. */
export function savedBooks() {
  const [records, own] = [shelved().map(([, record]) => record), present()];
  return own.book.entries.length && !twinsOf(own).length ? [own, ...records] : records;
}

/** Adds a record to My puzzles, unless it is empty or there. */
export function restore(record) {
  const [[key, twin] = [SHELF + freshId()]] = twinsOf(record);
  const isNews = !twin || (record.isHandedOut && !twin.isHandedOut);
  if (isNews && record.book.entries.length) save(key, record);
}

/** Puts a record's book on the screen. The one that was there stays in My puzzles. */
export function reopen(record) {
  restore(present());
  const { entries, ...own } = record.book;
  past.length = 0;
  save(KEY, { ...own, saved: record.saved, order: entries.map(stored) });
  for (const [key, twin] of twinsOf(record)) if (!twin.isHandedOut) put(key, null);
}

export function forget(record) {
  for (const [key] of twinsOf(record)) put(key, null);
  if (essenceOf(record) === essenceOf(present())) reorder([]);
}

/** Drops the entries that only Undo could reach, and moves in the book of an earlier release. */
async function tidy() {
  const used = new Set(book().order);
  for (const key of kept.keys()) if (key.startsWith(PREFIX) && !used.has(key)) put(key, null);
  const earlier = read("localStorage", KEY);
  if (!earlier || kept.has(KEY)) return;
  const { settings = {}, making = {}, lists = [] } = earlier;
  const order = entriesOf(lists, making).map(stored);
  if (await amend({ settings, making, order })) write("localStorage", KEY, null);
}
await tidy();
