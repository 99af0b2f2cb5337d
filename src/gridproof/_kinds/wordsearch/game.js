import {
  ARROWS,
  beyond,
  cased,
  cellName,
  claimDrags,
  el,
  gridOf,
  pictureOf,
  plus,
  same,
  say,
  unseal,
} from "../../_output/player/dom.js";
import { frame } from "../../_output/player/shell.js";
import { viewOf } from "../../_output/player/view.js";

const FIRST_LETTER = 0.25; // the share of a word that a hint of its first letter gives away
const SCROLL_PAUSE = 300; // milliseconds for each cell, while a drag is held outside the window

/** Return the cells of the straight run that lies nearest to a drag. */
function runBetween(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const step = [
    Math.abs(across) > 2 * Math.abs(down) ? 0 : Math.sign(down),
    Math.abs(down) > 2 * Math.abs(across) ? 0 : Math.sign(across),
  ];
  const reach = step.every(Boolean)
    ? Math.floor((Math.abs(down) + Math.abs(across)) / 2)
    : Math.max(Math.abs(down), Math.abs(across));
  return Array.from({ length: reach + 1 }, (_, i) => plus(from, step, i));
}

function stroke([from, to], look) {
  const ends = { x1: from[1] + 0.5, y1: from[0] + 0.5, x2: to[1] + 0.5, y2: to[0] + 0.5 };
  return el("line", { ...ends, class: look });
}

export function play(puzzle, place) {
  const { words } = puzzle;
  const listed = words.filter((word) => !word.bonus);
  const letters = (cells) => cells.map(([row, column]) => puzzle.grid[row]?.[column] ?? "");
  let cursor = beyond(puzzle, [puzzle.grid.findIndex((row) => row.some(Boolean)), -1], [0, 1]);
  let anchor = null; // the first end of a word, marked by a tap or a key
  let marks = []; // the cells marked one after another in a straight line
  let pressed = null; // where a finger went down
  let pointer = null; // its latest event
  let scrolling = 0; // the timer that scrolls while it is outside the window

  const { grid, cellAt, cells } = gridOf(puzzle, { "aria-describedby": "help" }, (at, letter) => {
    const ringed = puzzle.hints.some((first) => same(first, at));
    const label = `${letter}, ${cellName(at)}`;
    const attributes = {
      tabindex: -1,
      "aria-label": label,
      "data-at": at,
      class: ringed && "ringed",
    };
    return el("div", attributes, cased(letter, puzzle.language));
  });
  const size = [puzzle.grid.length, puzzle.grid[0].length];
  const [finds, trying] = [0, 1].map(() =>
    el("svg", { viewBox: `0 0 ${size[1]} ${size[0]}`, "aria-hidden": "true" }),
  );
  const holder = el("div", { class: "holder" }, finds, trying, grid);
  const view = viewOf(holder, size);
  const list = el("ul", { class: puzzle.sentences ? "words sentences" : "words" });
  const bank = puzzle.bank.length
    ? el(
        "p",
        { class: "bank" },
        el("b", {}, `${say("word-bank")}: `),
        puzzle.bank.join(say("comma")),
      )
    : "";

  // A found word is saved under its letters, since one puzzle may list its words in any order.
  const opened = new Map();
  function wordFor(key) {
    if (!opened.has(key)) {
      const word = words.find((each) => unseal(key, each.sealed) !== null);
      opened.set(key, word && { word, key, text: unseal(key, word.sealed) });
    }
    return opened.get(key);
  }

  /** Return each word found so far, with its key, its text and its two ends. */
  function foundIn(record) {
    const known = Object.entries(record.found).filter(([key]) => wordFor(key));
    return new Map(known.map(([key, ends]) => [wordFor(key).word, { ...wordFor(key), ends }]));
  }

  const keyOf = (word) => letters(runBetween(...word.ends)).join(" ");
  function hinted(record, found) {
    return words.find((word) => word.ends && !found.has(word) && record.hinted === keyOf(word));
  }

  /** Return the message's text and cells. Both are empty until even the bonus words are found. */
  function messageOf(found) {
    const secret = words.map((word) => found.get(word)?.key).join();
    return JSON.parse(puzzle.message && unseal(secret, puzzle.message)) ?? ["", []];
  }

  function judge(record) {
    const found = foundIn(record);
    const done = listed.filter((word) => found.has(word)).length;
    const [won, hidden] = [
      done === listed.length,
      words.length - listed.length - found.size + done,
    ];
    const aside = hidden ? say("bonus-left", { count: hidden }) : "";
    return {
      ...{ won, done, total: listed.length, aside, revealsNext: Boolean(hinted(record, found)) },
      status: [won ? "" : say("found", { count: done, total: listed.length }), aside]
        .filter(Boolean)
        .join(" · "),
      message: messageOf(found)[0],
    };
  }

  function item(word, find, isHinted) {
    const prompt = el("bdi", {}, word.prompt || find.text);
    if (!find) return el("li", { class: isHinted && "chosen" }, pictureOf(word), prompt);
    const answer = word.prompt && puzzle.hidesWords ? [" ", el("bdi", {}, find.text)] : [];
    return el("li", { class: "found" }, pictureOf(word), el("s", {}, prompt), ...answer);
  }

  function draw(record) {
    const found = foundIn(record);
    const wanted = hinted(record, found);
    const left = listed.filter((word) => word.prompt && !found.has(word));
    // The words that are left come first, so that a short list box shows those.
    list.replaceChildren(
      ...[...left, ...found.keys()].map((word) => item(word, found.get(word), word === wanted)),
    );
    list.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
    finds.replaceChildren(...[...found.values()].map(({ ends }, i) => stroke(ends, `hue${i % 8}`)));
    const spelled = new Set(messageOf(found)[1].map(String));
    for (const [at, cell] of cells) {
      cell.classList.toggle("leftover", spelled.has(at));
      cell.classList.toggle("pointed", at === String(wanted?.ends[0]));
    }
  }

  function hint(record) {
    const found = foundIn(record);
    const wanted = hinted(record, found);
    const word = wanted ?? words.find((each) => !found.has(each));
    if (!word) return undefined;
    const key = keyOf(word);
    if (!word.bonus)
      record.revealed[key] = Math.max(record.revealed[key] ?? 0, wanted ? 1 : FIRST_LETTER);
    if (wanted) record.found[key] = word.ends;
    record.hinted = key;
    anchor = null;
    moveTo(word.ends[0]);
    drawTry();
    view.show(cellAt(cursor));
    return wanted
      ? wordFor(key).text
      : `${say("hint")}: ${cased(key.split(" ")[0], puzzle.language)}…`;
  }

  const panel = el("div", {}, list, bank);
  const focus = () => cellAt(cursor).focus({ preventScroll: true });
  const shell = frame(puzzle, place, {
    ...{ field: "found", view, panel, judge, draw, hint, focus, reset },
  });

  function reset() {
    [anchor, marks] = [null, []];
    drawTry();
  }

  function drawTry() {
    const from = pressed && !same(pressed, cursor) ? pressed : anchor;
    const run = from ? runBetween(from, cursor) : [];
    trying.replaceChildren(...(from ? [stroke([from, run.at(-1)], "trying")] : []));
    grid.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (anchor) cellAt(anchor).setAttribute("aria-selected", "true");
    return run;
  }

  /** Return whether a find counts in these cells. With a message, RAIN in RAINBOW does not. */
  function countsAt({ word, key }, cells) {
    if (!word.only) return true;
    const ends = JSON.parse(unseal(key, word.only));
    return [cells[0], cells.at(-1)].every((at) => ends.some((end) => same(end, at)));
  }

  /** Record the run as found if it spells a new word either way, and return whether it did. */
  function attempt(from, to) {
    const run = runBetween(from, to);
    const found = foundIn(shell.load());
    for (const cells of [run, [...run].reverse()]) {
      const find = wordFor(letters(cells).join(" "));
      if (!find) continue;
      const isNew = !found.has(find.word);
      if (isNew && countsAt(find, cells)) {
        shell.move((record) => {
          record.found[find.key] = [cells[0], cells.at(-1)];
          return find.text;
        });
        return true;
      }
      shell.show(isNew ? say("own-place") : `${say("found-before")}: ${find.text}`);
    }
    return false;
  }

  /** Mark the cursor's cell as a word's end or, if it ends no word, as the start of one. */
  function mark() {
    const leadsHere = (trail) =>
      trail.length && String(runBetween(trail[0], cursor)) === String([...trail, cursor]);
    // A small child taps every letter in turn, and goes on from RAIN to RAINBOW.
    const starts = anchor || leadsHere(marks) ? marks : [];
    const isFound = [...starts, cursor].some((from) => attempt(from, cursor));
    const trail = [starts, starts.slice(-1)].find(leadsHere);
    const isRepeat = starts.length && same(starts.at(-1), cursor);
    if (trail) marks = [...trail, cursor];
    else if (!isRepeat) marks = isFound && starts.length ? [] : [cursor];
    anchor = isFound ? null : marks[0];
    drawTry();
  }

  function moveTo(at) {
    if (!cellAt(at)) return false;
    cellAt(cursor).tabIndex = -1;
    cursor = at;
    cellAt(at).tabIndex = 0;
    return true;
  }

  /** Return the cell under the pointer, or the nearest one in view if it has slid off the grid. */
  function under(event) {
    const [x, y] = view.within(event);
    const { left, top, width } = grid.getBoundingClientRect();
    const along = [y - top, x - left].map((pixels) => Math.floor((pixels * size[1]) / width));
    return along.map((n, axis) => Math.max(0, Math.min(size[axis] - 1, n)));
  }

  /** Stretch the drag to the cell under the pointer. */
  function follow() {
    if (same(under(pointer), cursor) || !moveTo(under(pointer))) return;
    anchor = null;
    // The finger hides the letters, so they are spelled out too.
    document.getElementById("status").textContent = cased(
      letters(drawTry()).join(""),
      puzzle.language,
    );
  }

  function stopScrolling() {
    clearInterval(scrolling);
    scrolling = 0;
  }

  function release() {
    stopScrolling();
    pressed = null;
    drawTry();
  }

  grid.addEventListener("pointerdown", (event) => {
    if (event.button || view.isPinching() || !moveTo(under(event))) return release();
    pressed = cursor;
    grid.setPointerCapture(event.pointerId);
  });
  grid.addEventListener("pointermove", (event) => {
    if (!pressed) return;
    pointer = event;
    follow();
    // The grid holds still while the finger is on a letter, or a drag would overshoot it.
    if (same(view.within(event), [event.clientX, event.clientY])) return stopScrolling();
    scrolling ||= setInterval(() => {
      view.scrollTowards(pointer);
      follow();
    }, SCROLL_PAUSE);
  });
  place.signal.addEventListener("abort", stopScrolling);
  grid.addEventListener("pointerup", () => {
    if (!pressed) return;
    shell.show();
    if (same(pressed, cursor)) mark();
    else if (!attempt(pressed, cursor)) {
      attempt(pressed, runBetween(pressed, cursor).at(-2)); // A finger often goes one too far.
    }
    release();
  });
  grid.addEventListener("pointercancel", release);
  grid.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      moveTo(beyond(puzzle, cursor, ARROWS[event.key]));
      focus();
      view.show(cellAt(cursor));
    } else if (event.key === "Enter" || event.key === " ") mark();
    else if (event.key === "Escape") reset();
    else return;
    drawTry();
    event.preventDefault();
  });

  claimDrags(grid);
  moveTo(cursor);
  shell.show();
  if (!matchMedia("(pointer: coarse)").matches) focus(); // On a phone its ring would look like a hint.
}
