// Saved progress: one record for each puzzle, under its id. Later releases must still read these
// records, so only add fields.
//
//   found, typed, placed   each game's own state
//   won                    it is solved now
//   score, best            out of 100, less what was revealed; and the highest at any win
//   mark                   in a course, the highest score so far
//   seconds, hints         the time taken, and how many hints
//   revealed               how much of each word, letter or block a hint gave away, up to 1
//   undo                   the record before "Start again"

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Returns the browser's storage for records. `courseShelf` gives these members and more. */
export function browserShelf() {
  const unsaved = new Map(); // Storage may be full or forbidden; the game goes on without it.
  return {
    load(id) {
      if (unsaved.has(id)) return structuredClone(unsaved.get(id));
      try {
        const record = JSON.parse(localStorage.getItem(`gridproof:${id}`));
        return isRecord(record) ? record : {};
      } catch {
        return {};
      }
    },
    save(id, record) {
      try {
        localStorage.setItem(`gridproof:${id}`, JSON.stringify(record));
        unsaved.delete(id);
      } catch {
        unsaved.set(id, record);
      }
    },
    commit() {},
    warning: "",
    isMarked: false,
  };
}

export const isDone = (record) => Boolean(record.won) || record.best !== undefined;

/** Tells whether a record of any game holds answers, a hint or a win. */
export const hasWork = (record) =>
  isDone(record) ||
  Object.values(record).some((field) => isRecord(field) && Object.values(field).some(Boolean));

export const givenAway = ({ revealed = {} }) =>
  Object.values(revealed).reduce((sum, share) => sum + share, 0);

/** Reads and changes one puzzle's record. Each change reloads it, so two tabs add up. */
export function progressOf(shelf, id, field) {
  let since = performance.now();
  const load = () => {
    const record = { seconds: 0, hints: 0, revealed: {}, ...shelf.load(id) };
    return { ...record, [field]: isRecord(record[field]) ? record[field] : {} };
  };

  function change(edit) {
    const record = load();
    const now = performance.now();
    if (!record.won) record.seconds = Math.round(10 * record.seconds + (now - since) / 100) / 10;
    since = now;
    const changed = edit(record) ?? record;
    shelf.save(id, changed);
    return changed;
  }

  return {
    load,
    change,
    /** Restarts the clock, so that time spent in another tab does not count. */
    resume() {
      since = performance.now();
    },
    isEmpty: (record) => !Object.values(record[field]).some(Boolean),
    restart: () =>
      change(({ undo, ...before }) => ({
        ...{ [field]: {}, seconds: 0, hints: 0, best: before.best, undo: before },
        // Starting again must not wipe the hints from a mark.
        revealed: shelf.isMarked ? before.revealed : {},
      })),
    undo: () => change((record) => record.undo),
  };
}
