import {
  ARROWS,
  beyond,
  button,
  cellName,
  el,
  frame,
  gridOf,
  load,
  pictureOf,
  same,
  save,
  say,
} from "../../_player/static/shell.js";

/** The end of the straight run that lies nearest to a drag. */
function straightened(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  if (Math.abs(down) > 2 * Math.abs(across)) return [to[0], from[1]];
  if (Math.abs(across) > 2 * Math.abs(down)) return [from[0], to[1]];
  const length = Math.min(Math.abs(down), Math.abs(across));
  return [from[0] + Math.sign(down) * length, from[1] + Math.sign(across) * length];
}

function stroke([from, to], attributes) {
  const ends = { x1: from[1] + 0.5, y1: from[0] + 0.5, x2: to[1] + 0.5, y2: to[0] + 0.5 };
  return el("line", { ...ends, ...attributes });
}

export function play(puzzle) {
  const { words } = puzzle;
  // The two ends of each find, under the word's letters: an id does not fix the list's order.
  let found = new Map(Object.entries(load(puzzle.id).found ?? {}));
  let cursor = beyond(puzzle, [puzzle.grid.findIndex((row) => row.some(Boolean)), -1], [0, 1]);
  let anchor = null;
  let dragging = false;

  const { grid, cellAt } = gridOf(puzzle, { "aria-describedby": "help" }, (at, letter) => {
    const label = `${letter}, ${cellName(at)}`;
    const hint = puzzle.hints.some((first) => same(first, at));
    return el(
      "div",
      { tabindex: -1, "aria-label": label, "data-at": at, class: hint && "hint" },
      letter,
    );
  });
  const size = `0 0 ${puzzle.grid[0].length} ${puzzle.grid.length}`;
  const ink = el("svg", { viewBox: size, "aria-hidden": "true" });
  grid.prepend(ink);
  const list = el("ul", { class: puzzle.sentences ? "words sentences" : "words" });
  const restart = button("restart", () => {
    found = new Map();
    update();
  });
  const report = frame(puzzle, [restart], el("div", { class: "table" }, grid), list);

  function draw() {
    const finds = [...found.values()].map((ends, i) => stroke(ends, { class: `hue${i % 6}` }));
    const tried = anchor
      ? [stroke([anchor, straightened(anchor, cursor)], { class: "trying" })]
      : [];
    ink.replaceChildren(...finds, ...tried);
  }

  function update(latest = "") {
    const listed = words.filter((word) => !word.bonus);
    const count = listed.filter((word) => found.has(word.key)).length;
    const items = words
      .filter((word) => !word.bonus || found.has(word.key))
      .map((word) => {
        if (!found.has(word.key)) return el("li", {}, pictureOf(word), el("bdi", {}, word.prompt));
        const answer = word.prompt === word.text ? [] : [" ", el("bdi", {}, word.text)];
        return el(
          "li",
          { class: "found" },
          pictureOf(word),
          "✓ ",
          el("s", {}, el("bdi", {}, word.prompt)),
          ...answer,
        );
      });
    list.replaceChildren(...items);
    const won = count === listed.length;
    report(won ? puzzle.message : latest + say("found", { count, total: listed.length }), won);
    save(puzzle.id, { found: Object.fromEntries(found), won });
    draw();
  }

  function attempt() {
    const ends = [anchor, straightened(anchor, cursor)];
    const reads = (from, to) => (word) =>
      !found.has(word.key) && word.readings.some(([a, b]) => same(a, from) && same(b, to));
    const word = words.find(reads(ends[0], ends[1])) ?? words.find(reads(ends[1], ends[0]));
    if (word) found.set(word.key, ends);
    cellAt(anchor).removeAttribute("aria-selected");
    anchor = null;
    update(word ? `${word.text} · ` : "");
  }

  /** The first mark starts a word, and the second ends it. */
  function mark() {
    if (anchor) return attempt();
    anchor = cursor;
    cellAt(anchor).setAttribute("aria-selected", "true");
    draw();
  }

  function moveTo(at) {
    if (!cellAt(at)) return false;
    cellAt(cursor).tabIndex = -1;
    cursor = at;
    cellAt(at).tabIndex = 0;
    draw();
    return true;
  }

  function under({ clientX, clientY }) {
    const { left, top, width } = grid.getBoundingClientRect();
    const cell = width / puzzle.grid[0].length;
    return [Math.floor((clientY - top) / cell), Math.floor((clientX - left) / cell)];
  }

  grid.addEventListener("pointerdown", (event) => {
    if (event.button || !moveTo(under(event))) return;
    dragging = !anchor;
    grid.setPointerCapture(event.pointerId);
    mark();
  });
  grid.addEventListener("pointermove", (event) => anchor && moveTo(under(event)));
  grid.addEventListener("pointerup", () => {
    if (dragging && anchor && !same(anchor, cursor)) attempt();
    dragging = false;
  });
  grid.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      moveTo(beyond(puzzle, cursor, ARROWS[event.key]));
      cellAt(cursor).focus();
    } else if (event.key === "Enter" || event.key === " ") {
      mark();
    } else if (event.key === "Escape" && anchor) {
      cellAt(anchor).removeAttribute("aria-selected");
      anchor = null;
      draw();
    } else return;
    event.preventDefault();
  });

  // A grid too wide for the screen must scroll under a finger; tapping both ends still works.
  if (grid.offsetWidth > grid.parentElement.clientWidth + 1)
    grid.style.touchAction = "manipulation";
  moveTo(cursor);
  update();
}
