// Starting a page: one puzzle, or a pack's list of stages.
import { courseShelf } from "./course.js";
import { button, el, page, say } from "./dom.js";
import { browserShelf, hasWork, isDone } from "./progress.js";
import { clock, confetti } from "./shell.js";

/** Keeps the page within the part of the screen that an on-screen keyboard leaves. */
function followViewport() {
  const fit = () => {
    if (visualViewport.scale > 1.01) return;
    document.body.style.height = `${visualViewport.height}px`;
    document.body.style.top = `${visualViewport.offsetTop}px`;
  };
  visualViewport.addEventListener("resize", fit);
  visualViewport.addEventListener("scroll", fit);
  fit();
}

function applyLook({ classes, colours }) {
  document.documentElement.classList.add(...classes);
  for (const [name, colour] of Object.entries(colours)) {
    document.documentElement.style.setProperty(`--sheet-${name}`, colour);
  }
}

/** Shows a screen that is not a game. */
function showScreen(shelf, title, status, ...content) {
  const heading = [el("h1", { dir: "auto" }, title), el("p", { id: "status" }, status)];
  const main = el("main", { class: "campaign" }, el("header", {}, ...heading), ...content);
  document.body.className = "";
  document.body.replaceChildren(shelf.warning, main);
}

const countDone = (records) => `${records.filter(isDone).length} / ${records.length}`;

/** Asks before showing an earlier visit's answers, which may be another pupil's. */
async function askAboutSavedWork({ title, stages }, ids, shelf) {
  const records = ids.map(shelf.load);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if ((isReload && history.state === "playing") || !records.some(hasWork)) return;
  history.replaceState(null, "");
  const isAfresh = await new Promise((answer) => {
    const carryOn = button("carry-on", () => answer(false));
    const afresh = button("afresh", () => answer(true));
    const question = el("p", { id: "question" }, say("saved-before"));
    const attributes = { class: "notice", "aria-labelledby": "question" };
    const notice = el("section", attributes, question, carryOn, afresh);
    showScreen(shelf, title, stages ? countDone(records) : "", notice);
    carryOn.focus();
  });
  if (isAfresh) for (const id of ids) shelf.save(id, {});
}

/** Returns what a finished pack shows: its mark in a course, or else its time and hints. */
function ending(stages, records, shelf) {
  const total = (field) => records.reduce((sum, record) => sum + (record[field] ?? 0), 0);
  const time = say("time", { time: clock(total("seconds")) });
  const hints = stages[0].reveals ? ` · ${say("hints-used", { count: total("hints") })}` : "";
  return el(
    "section",
    { class: "notice", role: "status" },
    el("h2", {}, el("span", { "aria-hidden": "true" }, "★ "), say("all-solved")),
    el("p", {}, shelf.isMarked ? say("score", { score: shelf.mark(), target: 100 }) : time + hints),
    confetti(),
  );
}

/** Shows a pack's stages. Progress is kept by puzzle id, so it survives a pack that grows. */
function stageList({ title, stages }, shelf) {
  const records = stages.map((stage) => shelf.load(stage.id));
  const done = records.map(isDone);
  const links = stages.map((stage, i) => {
    const size = `${stage.grid.length}×${stage.grid[0].length}`;
    const look = [stage.tone, done[i] ? "done" : "", i === done.indexOf(false) ? "due" : ""];
    const sign = done[i] ? "✓" : hasWork(records[i]) ? "✎" : "";
    const label = `${stage.name}, ${size} ${sign}`.trim();
    const attributes = { href: `#${stage.id}`, class: look.join(" "), "aria-label": label };
    return el("a", attributes, el("b", {}, i + 1), el("small", {}, sign || size));
  });
  const items = links.map((link) => el("li", {}, link));
  showScreen(
    shelf,
    title,
    countDone(records),
    done.includes(false) ? "" : ending(stages, records, shelf),
    el("ol", { class: "stages", "aria-label": say("stages") }, ...items),
  );
  links[done.indexOf(false)]?.focus();
}

export async function start(data, play) {
  Object.assign(page, data);
  applyLook(data.look);
  followViewport();
  const ids = (data.stages ?? [data]).map((puzzle) => puzzle.id);
  const shelf = data.course ? await courseShelf(ids) : browserShelf();
  if (!data.course) await askAboutSavedWork(data, ids, shelf);
  const isPackDone = () => ids.map(shelf.load).every(isDone);
  let visit = new AbortController();

  function route() {
    visit.abort();
    visit = new AbortController();
    history.replaceState("playing", ""); // A reload is then part of this visit.
    const place = { shelf, signal: visit.signal };
    if (!data.stages) return play(data, place);
    const index = ids.findIndex((id) => `#${id}` === location.hash);
    if (index < 0) return stageList(data, shelf);
    const go = (id) => () => location.assign(`#${id}`);
    const next = ids[index + 1] && go(ids[index + 1]);
    play(data.stages[index], { ...place, back: go(""), next, isFirst: !index, isPackDone });
  }

  if (data.stages) addEventListener("hashchange", route);
  return route();
}
