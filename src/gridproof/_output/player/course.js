// Saving progress in a SCORM 1.2 course, which keeps the pupil's work, and is told the score.
import { deflated, inflated } from "./dom.js";
import { isDone } from "./progress.js";

const MOST_STORED = 4096; // characters of cmi.suspend_data
const SHORT_ID = 7;

/** Finds the course's interface, on a window above this one or above the one that opened it. */
function findCourse() {
  for (let frame of [window, window.top.opener]) {
    while (frame) {
      try {
        if (frame.API?.LMSInitialize) return frame.API;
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

/** Compresses as much as fits: all of it, or the scores and the latest puzzle, or the scores alone. */
async function packed(records, latest) {
  const entries = Object.entries(records);
  const brief = ([id, { best }]) => [id, { best }];
  const choices = [
    entries,
    entries.map((entry) =>
      entry[0] === latest ? [latest, { ...entry[1], undo: undefined }] : brief(entry),
    ),
    entries.map(brief),
  ];
  for (const choice of choices) {
    const text = await deflated(JSON.stringify(Object.fromEntries(choice)));
    if (text.length <= MOST_STORED) return text;
  }
  return null;
}

/** Returns the course's storage, or null. The browser's is not used, as pupils may share it. */
export async function courseShelf(ids) {
  const course = findCourse();
  if (!course || String(course.LMSInitialize("")) !== "true") return null;
  const set = (name, value) => course.LMSSetValue(`cmi.${name}`, String(value));
  const stored = course.LMSGetValue("cmi.suspend_data");
  const records = await inflated(stored)
    .then(JSON.parse)
    .catch(() => ({}));
  const load = (id) => structuredClone(records[id.slice(0, SHORT_ID)] ?? {});
  const opened = performance.now();
  let [writing, isOpen] = [Promise.resolve(), true];

  function report() {
    const all = ids.map(load);
    const total = all.reduce((sum, record) => sum + (record.best ?? record.score ?? 0), 0);
    set("core.score.min", 0);
    set("core.score.max", 100);
    set("core.score.raw", Math.round(total / all.length));
    set("core.lesson_status", all.every(isDone) ? "completed" : "incomplete");
  }

  function leave() {
    if (!isOpen) return;
    isOpen = false;
    set("core.session_time", duration((performance.now() - opened) / 1000));
    course.LMSCommit("");
    course.LMSFinish("");
  }

  set("core.exit", "suspend");
  if (course.LMSGetValue("cmi.core.lesson_status") === "not attempted") {
    set("core.lesson_status", "incomplete");
  }
  addEventListener("pagehide", leave);
  return {
    load,
    save(id, record) {
      if (!isOpen) return;
      records[id.slice(0, SHORT_ID)] = record;
      report();
      writing = writing.then(async () => {
        const isLatest = () => isOpen && records[id.slice(0, SHORT_ID)] === record;
        const text = isLatest() && (await packed(records, id.slice(0, SHORT_ID)));
        if (!text || !isOpen) return;
        set("suspend_data", text);
        course.LMSCommit("");
      });
    },
    isMarked: true,
  };
}
