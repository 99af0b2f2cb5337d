// Starting a page: one puzzle, or a pack's list of stages.
import { courseShelf } from "./course.js";
import { el, page, say } from "./dom.js";
import { browserShelf, isDone } from "./progress.js";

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

/** Shows a pack's stages. Progress is kept by puzzle id, so it survives a pack that grows. */
function stageList({ title, stages }, shelf) {
  const done = stages.map((stage) => isDone(shelf.load(stage.id)));
  const links = stages.map((stage, i) => {
    const size = `${stage.grid.length}×${stage.grid[0].length}`;
    const look = [stage.tone, done[i] ? "done" : "", i === done.indexOf(false) ? "due" : ""];
    const label = `${stage.name}, ${size}${done[i] ? " ✓" : ""}`;
    const attributes = { href: `#${stage.id}`, class: look.join(" "), "aria-label": label };
    return el("a", attributes, el("b", {}, i + 1), el("small", {}, done[i] ? "✓" : size));
  });
  const count = `${done.filter(Boolean).length} / ${stages.length}`;
  const items = links.map((link) => el("li", {}, link));
  document.body.className = "";
  document.body.replaceChildren(
    el(
      "main",
      { class: "campaign" },
      el("header", {}, el("h1", { dir: "auto" }, title), el("p", { id: "status" }, count)),
      el("ol", { class: "stages", "aria-label": say("stages") }, ...items),
    ),
  );
  links[done.indexOf(false)]?.focus();
}

export async function start(data, play) {
  Object.assign(page, data);
  applyLook(data.look);
  followViewport();
  const ids = (data.stages ?? [data]).map((puzzle) => puzzle.id);
  const shelf = (data.course && (await courseShelf(ids))) || browserShelf();
  let visit = new AbortController();
  if (!data.stages) return play(data, { shelf, signal: visit.signal });

  function route() {
    visit.abort();
    visit = new AbortController();
    const index = ids.findIndex((id) => `#${id}` === location.hash);
    if (index < 0) return stageList(data, shelf);
    const go = (id) => () => location.assign(`#${id}`);
    const next = ids[index + 1] && go(ids[index + 1]);
    play(data.stages[index], { shelf, signal: visit.signal, back: go(""), next, isFirst: !index });
  }

  addEventListener("hashchange", route);
  route();
}
