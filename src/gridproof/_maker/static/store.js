// The page's whole state, its history, and the copy of it that the browser keeps.
//
// A *work* is one puzzle in the making. Later releases must read these, so only add fields.
//   kind, rows, theme      what it is made from. A row is { text, clue, picture, form, sentence }.
//   options, look, set     the settings that are not at their usual values
//   puzzles                for each kind: { document, notes, layout, content }. The last two say
//                          what the document was made from
//   isSample               it is a theme that nobody has touched, and not worth keeping
import { config } from "./dom.js";

const FORMAT = 1;
const PREFIX = "gridproof:work:";
const TAB = "gridproof:tab";
const [MOST_UNDONE, MOST_KEPT_ON_RELOAD] = [200, 15];

// A stored `content` is a digest that took the options in this order, and any others after them.
const STORED_ORDER = `title level size shape directions prefer pick effort seed tight show message
  solution bonus ban given language fill_in groups partial`.split(/\s+/);
export const inStoredOrder = (names) =>
  [...new Set([...STORED_ORDER, ...names])].filter((name) => names.includes(name));

export const freshSeed = () => String(1 + Math.floor(Math.random() * 999_999_998));
const freshId = () => `${Date.now().toString(36)}${freshSeed()}`;

export function blankWork(own = {}) {
  const paper = /-(US|CA|MX|PH)$|^en$/.test(navigator.language) ? {} : { paper: "a4" };
  const kind = Object.keys(config.kinds)[0];
  const work = { kind, rows: [], look: paper, set: {}, puzzles: {}, ...own, id: freshId() };
  return { ...work, options: { seed: freshSeed(), ...own.options } };
}

export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

/** Whether it could be kept. Storage may be full or forbidden. */
export function write(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function isWork(work) {
  const parts = [work?.options, work?.look, work?.set, work?.puzzles];
  const hasRows =
    Array.isArray(work?.rows) && work.rows.every((row) => typeof row?.text === "string");
  return (
    hasRows && work.kind in config.kinds && parts.every((part) => part && typeof part === "object")
  );
}

/** Each has `work`, and `saved`, the time. The latest comes first. */
export function savedWorks() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const records = keys.map((key) => read("localStorage", key));
    return records.filter((record) => isWork(record?.work)).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

const tab = read("sessionStorage", TAB);
const latest = savedWorks()[0];
const isResumed = isWork(tab?.work);
let work = isResumed ? tab.work : (latest?.work ?? blankWork());
let { past = [], future = [] } = isResumed ? tab : {};
// When this tab last read or wrote each work. Any other time means that another tab has changed it.
const seen = isResumed ? tab.seen : { [work.id]: latest?.saved };
let typingIn = null;
const listeners = { change: () => {}, warning: () => {} };

export const current = () => work;
export const history = () => ({ canUndo: past.length > 0, canRedo: future.length > 0 });
export const listen = (own) => Object.assign(listeners, own);

function keep() {
  const stored = read("localStorage", PREFIX + work.id);
  const isSame = JSON.stringify(stored?.work) === JSON.stringify(work);
  if (stored && !isSame && stored.saved !== seen[work.id]) {
    work = { ...work, id: freshId() };
    listeners.warning("Another tab has changed this puzzle too, so My puzzles keeps both.");
  }
  if (isSame) seen[work.id] = stored.saved;
  else if (work.rows.length) {
    const saved = Math.max(Date.now(), (stored?.saved ?? 0) + 1);
    if (write("localStorage", PREFIX + work.id, { format: FORMAT, saved, work }))
      seen[work.id] = saved;
    else
      listeners.warning(
        "This browser cannot keep your work. Download it as a Gridproof file, or delete some of My puzzles.",
      );
  }
  for (const steps of [MOST_KEPT_ON_RELOAD, 1]) {
    const record = { work, seen, past: past.slice(-steps), future: future.slice(-steps) };
    if (write("sessionStorage", TAB, record)) return;
  }
  write("sessionStorage", TAB, null); // An older state must not come back on a reload.
}

function become(next, isTyping = false) {
  if (work.isSample && next.id !== work.id) write("localStorage", PREFIX + work.id, null);
  work = next;
  keep();
  listeners.change(isTyping);
}

/** One step that can be undone. A run of typing in one `field` is one step. */
export function change(edit, field = null) {
  if (!field || field !== typingIn) past = [...past.slice(-MOST_UNDONE), work];
  [future, typingIn] = [[], field];
  const draft = { ...structuredClone(work), isSample: undefined };
  become(edit(draft) ?? draft, Boolean(field));
}

/** What the engine made of the present state. It is no step of its own. */
export function settle(edit) {
  work = structuredClone(work);
  edit(work);
  keep();
}

export function reopen({ work: saved, saved: time }) {
  seen[saved.id] = time;
  change(() => saved);
}

export function forget(id) {
  if (id === work.id) change(() => blankWork({ kind: work.kind }));
  write("localStorage", PREFIX + id, null);
}

export function restore(record) {
  write("localStorage", PREFIX + record.work.id, record);
}

function travel(from, to) {
  if (!from.length) return;
  to.push(work);
  typingIn = null;
  become(from.pop());
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
