// The page's whole state, its history, and My puzzles. Each action is a `change` to the present work.
//
// A *work* is one puzzle in the making. Later releases must read these, so only add fields.
//   kind, rows, theme      what it is made from. rows.js describes a row.
//   options, look, set     the settings that are not at their usual values
//   puzzles                for each kind: { document, notes, layout, content }. The last two say
//                          what the document was made from. A week has `documents` as well.
//   layouts                for each kind that is not on show, its own size, level, seed and so on
//   findsPictures          each word gets the drawing that it names
//   readAs                 names the reading of a list that gave the rows
//   isSample               it is a theme that nobody has touched, and not worth keeping
//
// A *record* is a work in My puzzles: { format, saved, work }, where `saved` is the time. A record
// that `isHandedOut` was downloaded, printed or shared, and is never changed.
import { config } from "./dom.js";
import { kept, put, read, write } from "./storage.js";

export { kept, put, read, whenSaved, write } from "./storage.js";

export const FORMAT = 1;
const PREFIX = "gridproof:work:";
const TAB = "gridproof:tab";
const [MOST_UNDONE, MOST_KEPT_ON_RELOAD] = [200, 15];
const MOST_IN_TAB = 2_000_000; // characters

// A stored `content` is a digest that took the options in this order, and any others after them.
const STORED_ORDER = `title level size shape directions prefer pick effort seed tight show message
  solution bonus ban given language fill_in groups partial`.split(/\s+/);
export const inStoredOrder = (names) =>
  [...new Set([...STORED_ORDER, ...names])].filter((name) => names.includes(name));

export const freshSeed = () => String(1 + Math.floor(Math.random() * 999_999_998));
export const freshId = () => `${Date.now().toString(36)}${freshSeed()}`;

export function blankWork(own = {}) {
  const paper = /-(US|CA|MX|PH)$|^en$/.test(navigator.language) ? {} : { paper: "a4" };
  const kind = Object.keys(config.kinds)[0];
  const work = { kind, rows: [], look: paper, set: {}, puzzles: {}, ...own, id: freshId() };
  return { ...work, options: { seed: freshSeed(), ...own.options } };
}

/** Returns whether something from outside can be used. An entry of the book has fewer `fields`. */
export function isWork(work, fields = ["options", "look", "set", "puzzles"]) {
  const parts = fields.map((name) => work?.[name]);
  const hasRows =
    Array.isArray(work?.rows) && work.rows.every((row) => typeof row?.text === "string");
  return (
    hasRows && work.kind in config.kinds && parts.every((part) => part && typeof part === "object")
  );
}

const listeners = { change: () => {}, settle: () => {}, warning: () => {} };
export const listen = (own) => Object.assign(listeners, own);

const records = () =>
  [...kept]
    .filter(([key, record]) => key.startsWith(PREFIX) && isWork(record?.work))
    .map(([, record]) => record)
    .sort((a, b) => b.saved - a.saved);

/** Returns the record of a work's id, if there is one. */
export const savedWork = (id) => kept.get(PREFIX + id);

/** Returns a text that two works share if they print the same. */
const essenceOf = ({ kind, rows, options, look, set, puzzles }) =>
  JSON.stringify([kind, rows, options, look, set, puzzles[kind]?.document?.id]);

function twinsOf(work) {
  const essence = essenceOf(work);
  return records().filter((record) => essenceOf(record.work) === essence);
}

/** Returns the records, latest first. Of those that print the same, one stands for all. */
export function savedWorks() {
  const different = new Map();
  for (const record of records()) {
    const essence = essenceOf(record.work);
    if (record.isHandedOut || !different.has(essence)) different.set(essence, record);
  }
  return [...different.values()];
}

let hasAskedToPersist = false;

async function save(record) {
  const isSaved = put(PREFIX + record.work.id, record);
  if (!hasAskedToPersist && !record.work.isSample) {
    hasAskedToPersist = true;
    navigator.storage?.persist();
  }
  if (await isSaved) return true;
  listeners.warning("This browser cannot keep your work. Under My puzzles, save it to a file.");
  return false;
}

/** Moves the records that earlier releases kept in localStorage, which is too small for photos. */
async function moveEarlierRecords() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const record = read("localStorage", key);
    if (kept.get(key)?.saved >= record?.saved || (await put(key, record)))
      write("localStorage", key, null);
  }
}
await moveEarlierRecords().catch(() => {}); // Storage may be forbidden.

// A reload resumes this tab's own work. A new tab starts from the latest.
const tab = read("sessionStorage", TAB) ?? {};
const latest = savedWork(tab.id) ?? records().find((record) => !record.isHandedOut);
const isResumed = isWork(tab.work);
let work = isResumed ? tab.work : (latest?.work ?? blankWork());
let { past = [], future = [], typingIn = null } = isResumed ? tab : {};
// When this tab last read or wrote each work. A later time means that another tab has changed it.
const seen = isResumed ? tab.seen : { [work.id]: latest?.saved };

export const current = () => work;
export const history = () => ({ canUndo: past.length > 0, canRedo: future.length > 0 });

/** Keeps as much of this tab's history as fits, for a reload. */
function keepTab(size) {
  const steps = Math.min(MOST_KEPT_ON_RELOAD, Math.floor(MOST_IN_TAB / size / 3));
  const recent = { work, seen, typingIn, past: past.slice(-steps), future: future.slice(-steps) };
  if (!(steps && write("sessionStorage", TAB, recent)))
    write("sessionStorage", TAB, { id: work.id });
}

function keep() {
  const [stored, text] = [savedWork(work.id), JSON.stringify(work)];
  const isSame = JSON.stringify(stored?.work) === text;
  if (stored && !isSame && stored.saved > (seen[work.id] ?? 0)) {
    work = { ...work, id: freshId() };
    listeners.warning("Another tab has changed this puzzle too, so My puzzles keeps both.");
  }
  if (isSame) seen[work.id] = stored.saved;
  else if (work.rows.length || work.puzzles[work.kind]) {
    seen[work.id] = Math.max(Date.now(), (stored?.saved ?? 0) + 1);
    save({ format: FORMAT, saved: seen[work.id], work });
  }
  keepTab(text.length);
}

function become(next, isTyping = false) {
  if (work.isSample && next.id !== work.id) put(PREFIX + work.id, null);
  work = next;
  keep();
  listeners.change(isTyping);
}

/**
 * Makes one step that can be undone. A run of typing in one `field` is one step, and each key
 * starts again from the puzzles as they stood before it, so a half-typed word leaves no trace.
 * `edit` gets a draft to change, and the work as it was before the step.
 */
export function change(edit, field = null) {
  if (!field || field !== typingIn) past = [...past.slice(-MOST_UNDONE), work];
  [future, typingIn] = [[], field];
  const draft = structuredClone({ ...work, puzzles: past.at(-1).puzzles, isSample: undefined });
  become(edit(draft, past.at(-1)) ?? draft, Boolean(field));
}

/** Records what the engine made of the present state. It is no step of its own. */
export function settle(edit) {
  work = structuredClone(work);
  edit(work);
  keep();
  listeners.settle();
}

/** Keeps a work for good, as it was when it was downloaded, printed or shared. */
export function keepHandedOut(given) {
  if (twinsOf(given).some((record) => record.isHandedOut)) return;
  const copy = { ...given, id: freshId(), isSample: undefined };
  save({ format: FORMAT, saved: Date.now(), isHandedOut: true, work: copy });
}

/** Shows a record's work. One that was handed out stays as it is, and a copy is edited. */
export function reopen({ work: saved, saved: time, isHandedOut }) {
  if (isHandedOut) return openCopy(saved);
  seen[saved.id] = time;
  change(() => saved);
}

/** Shows a work from elsewhere, such as a link. If My puzzles has its twin, that is shown. */
export function openCopy(given) {
  const twin = twinsOf(given).find((record) => !record.isHandedOut);
  if (twin) reopen(twin);
  else change(() => blankWork(given));
}

/** Removes a work from My puzzles, with all that print the same. */
export function forget({ work: unwanted }) {
  const ids = twinsOf(unwanted).map((record) => record.work.id);
  if (ids.includes(work.id)) change(() => blankWork({ kind: work.kind }));
  for (const id of ids) put(PREFIX + id, null);
}

/** Adds a record to My puzzles, unless it is there. It never replaces another. */
export function restore(record) {
  const isThere = twinsOf(record.work).some((twin) => twin.isHandedOut || !record.isHandedOut);
  const { id } = record.work;
  const isFree = typeof id === "string" && !savedWork(id) && id !== work.id;
  if (!isThere) save({ ...record, work: { ...record.work, id: isFree ? id : freshId() } });
}

function travel(from, to) {
  if (!from.length) return;
  to.push(work);
  typingIn = null;
  become(from.pop());
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
