// Saving progress in a SCORM 1.2 course, which keeps the pupil's work, and is told the mark.
import { deflated, el, inflated, say } from "./dom.js";
import { givenAway, isDone } from "./progress.js";

const MOST_STORED = 4096; // characters of cmi.suspend_data
const SHORT_ID = 7;
const PAUSE = 3000; // milliseconds without a move, after which the work is committed
const RETRY = 15_000; // milliseconds after the course refused

/** Finds the course's window, which is above this one or above the one that opened it. */
function findCourse() {
  for (let frame of [window, window.top.opener]) {
    while (frame) {
      try {
        if (frame.API?.LMSInitialize) return frame;
      } catch {
        // A window from another site cannot be read, but one above it may be ours.
      }
      frame = frame.parent === frame ? null : frame.parent;
    }
  }
  return null;
}

function duration(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

const markOf = ({ mark = 0, best = 0, score = 0 }) => Math.max(mark, best, score);

/** Returns only what a record adds to the mark. */
function brief(record) {
  const earlier = givenAway(record);
  return {
    [isDone(record) ? "best" : "mark"]: markOf(record),
    revealed: earlier ? { earlier } : undefined,
  };
}

/** Compresses every mark and as many answers as fit, or returns null if the marks alone do not. */
async function packed(records, latest) {
  const need = ([id, record]) => (id === latest ? 2 : Number(!isDone(record)));
  const entries = Object.entries(records).sort((a, b) => need(b) - need(a));
  for (let whole = entries.length; whole >= 0; whole = Math.ceil(0.8 * whole) - 1) {
    const kept = entries.map(([id, record], i) => [id, i < whole ? record : brief(record)]);
    const text = await deflated(JSON.stringify(Object.fromEntries(kept)));
    if (text.length <= MOST_STORED) return text;
  }
  return null;
}

/** Returns the course's storage. The browser's is never used, as pupils may share it. */
export async function courseShelf(ids) {
  const warning = el("p", { class: "warning", role: "alert", dir: "auto" }, say("not-recorded"));
  const records = {};
  let host, isOpen, opened, timer, joining, writing, latest, text;
  let earlierMark = 0;

  function call(name, ...values) {
    try {
      return String(host.API[name](...values));
    } catch {
      return "false"; // There is no course, or it is broken.
    }
  }
  const get = (name) => (isOpen ? call("LMSGetValue", `cmi.${name}`) : "");
  const set = (name, value) => isOpen && call("LMSSetValue", `cmi.${name}`, `${value}`) === "true";

  /** Starts a session, as soon as there is a course that will. Its work is added to this page's. */
  async function begin() {
    clearTimeout(joining);
    host = findCourse();
    isOpen = warning.hidden = call("LMSInitialize", "") === "true";
    if (!isOpen) {
      joining = setTimeout(begin, host ? RETRY : PAUSE);
      return;
    }
    opened = performance.now();
    set("core.exit", "suspend");
    if (get("core.lesson_status") === "not attempted") set("core.lesson_status", "incomplete");
    earlierMark = Math.max(earlierMark, Number(get("core.score.raw")) || 0);
    text = get("suspend_data");
    const stored = await inflated(text)
      .then(JSON.parse)
      .catch(() => ({}));
    for (const [key, theirs] of Object.entries(stored)) {
      const ours = records[key] ?? theirs;
      const greater = (measure) => (measure(theirs) > measure(ours) ? theirs : ours);
      records[key] = { ...greater(markOf), revealed: greater(givenAway).revealed ?? {} };
    }
    dispatchEvent(new Event("storage")); // A game that is open draws itself again.
    if (!writing) return;
    write();
    commit();
  }

  const recordOf = (id) => records[id.slice(0, SHORT_ID)] ?? {};

  function mark() {
    const total = ids.reduce((sum, id) => sum + markOf(recordOf(id)), 0);
    return Math.max(earlierMark, Math.round(total / ids.length));
  }

  /** Hands the course any work, and returns whether it took it all. Only a commit stores it. */
  function report() {
    if (!writing) return true;
    set("core.score.min", 0);
    set("core.score.max", 100);
    return [
      set("core.score.raw", mark()),
      !ids.map(recordOf).every(isDone) || set("core.lesson_status", "completed"),
      text !== null && set("suspend_data", text),
    ].every(Boolean);
  }

  function write() {
    const mine = Promise.resolve(writing).then(async () => {
      if (writing !== mine) return; // A later move is waiting.
      text = await packed(records, latest);
      report();
    });
    writing = mine;
  }

  /** A course may block the page while it commits, so this is not for every move. */
  async function commit() {
    clearTimeout(timer);
    await writing;
    if (!isOpen) return;
    const [isTaken, isStored] = [report(), call("LMSCommit", "") === "true"];
    warning.hidden = isTaken && isStored;
    if (!warning.hidden) commitAfter(RETRY);
  }

  function commitAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(commit, delay);
  }

  document.addEventListener("visibilitychange", () => document.hidden && commit());
  addEventListener("pagehide", () => {
    if (!isOpen) return;
    report();
    set("core.session_time", duration((performance.now() - opened) / 1000));
    call("LMSCommit", "");
    call("LMSFinish", ""); // Some courses give the mark only now.
    isOpen = false;
  });
  // The back button can bring back this very page, after its session has finished.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    begin();
    if (!isOpen && host?.top === window.top) host.location.reload();
  });

  await begin();
  return {
    load: (id) => structuredClone(recordOf(id)),
    save(id, record) {
      latest = id.slice(0, SHORT_ID);
      records[latest] = { ...record, mark: Math.max(markOf(record), markOf(recordOf(id))) };
      write();
      commitAfter(PAUSE);
    },
    commit,
    mark,
    warning,
    isMarked: true,
  };
}
