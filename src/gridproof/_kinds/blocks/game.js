import {
  ARROWS,
  cased,
  cellName,
  claimDrags,
  el,
  inflated,
  page,
  plus,
  same,
  say,
  unseal,
} from "../../_output/player/dom.js";
import { frame } from "../../_output/player/shell.js";
import { layOut } from "./loose.js";

const SHORTEST = 3; // letters in a word that scores
const DRAG = 6; // pixels that tell a drag from a tap
const MARKED = 0.25; // Marking a block as wrong counts as this share of revealing it.
const SIDES = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };
let dictionary = null;

/** Return the words of gzipped lines. Each starts with how many letters it shares with the last. */
async function unpack(packed) {
  const words = new Set();
  let word = "";
  for (const line of (await inflated(packed, "gzip")).split("\n")) {
    word = word.slice(0, Number(line[0])) + line.slice(1);
    words.add(word);
  }
  return words;
}

/** Return the cells of each run that is a word. `letters` maps "row,column" to a letter. */
function scoringRuns(letters, words, codes) {
  const runs = [];
  for (const start of letters.keys()) {
    const [row, column] = start.split(",").map(Number);
    for (const [down, across] of [SIDES.right, SIDES.bottom]) {
      const cells = [];
      let spelled = "";
      for (let at = start; letters.has(at); ) {
        cells.push(at);
        spelled += codes[letters.get(at)];
        if (cells.length >= SHORTEST && words.has(spelled)) runs.push([...cells]);
        at = String([row + down * cells.length, column + across * cells.length]);
      }
    }
  }
  return runs;
}

function placeAt(node, [row, column]) {
  node.style.setProperty("--row", row);
  node.style.setProperty("--column", column);
  return node;
}

/** Return the block with its element, and the elements of its letters. */
function blockOf(block, number, language) {
  const own = new Set(block.cells.map(([at]) => String(at)));
  const tiles = block.cells.map(([at, letter]) => {
    const edges = Object.keys(SIDES).filter((side) => !own.has(String(plus(at, SIDES[side]))));
    return placeAt(el("span", { class: edges.join(" ") }, cased(letter, language)), at);
  });
  const attributes = {
    class: `block hue${number % 8}`,
    role: "button",
    tabindex: 0,
    "aria-describedby": "help",
  };
  const node = el("div", attributes, ...tiles.flatMap((tile) => [tile, " "]));
  claimDrags(node);
  // A real box, so that a screen reader can find the block by touch.
  const span = (axis) =>
    `calc(var(--cell) * ${1 + Math.max(...block.cells.map(([at]) => at[axis]))})`;
  [node.style.height, node.style.width] = [span(0), span(1)];
  return { ...block, tiles, node, likeness: JSON.stringify(block.cells), start: [0, 0] };
}

export async function play(puzzle, place) {
  dictionary ??= unpack(page.words);
  const words = await dictionary;
  if (place.signal.aborted) return;
  const onBoard = ([row, column]) => Boolean(puzzle.grid[row]?.[column]);
  const blocks = puzzle.blocks.map((block, i) => blockOf(block, i, puzzle.language));
  const cellsOf = (block, corner) => block.cells.map(([at]) => plus(corner, at));
  // The `block` in hand, and the letter it was tapped `by`. The keys set where it is `at`.
  // It `wasPlaced` if a tap has just taken it off the board.
  let held = null;
  let marked = null; // the block that a hint has called wrong

  const squares = puzzle.grid.flatMap((letters, row) =>
    letters.flatMap((letter, column) => {
      // A click would also come from the tap that takes a block off this square.
      const at = [row, column];
      const pointerup = (event) => held && !event.button && dropOn(at);
      return letter ? placeAt(el("span", { "data-at": at, pointerup }), at) : [];
    }),
  );
  const board = el("div", { class: "board" }, ...squares, ...blocks.map((block) => block.node));
  const tray = el("div", { class: "tray", dir: "ltr" }, board);
  const table = el("div", { class: "table" }, tray);
  const scored = el("ul", { class: "words" });
  const lesson = el("p", { class: "lesson" });

  /** Return the letters on the board, by cell, without those of one block. */
  function lettersBut(record, except) {
    const letters = new Map();
    for (const block of blocks.filter((each) => each !== except && record.placed[each.key])) {
      for (const [at, letter] of block.cells)
        letters.set(String(plus(record.placed[block.key], at)), letter);
    }
    return letters;
  }

  /** Return whether a corner is a block's own. A page with no key has that under a seal. */
  const belongsAt = (block, corner) =>
    block.sealed
      ? unseal(`${corner} ${blocks.indexOf(block)}`, block.sealed) !== null
      : String(corner) === block.home?.join();
  // Two blocks with the same letters in the same shape can take each other's place.
  const isAt = (record, block, home) =>
    block.likeness === home.likeness && belongsAt(home, record.placed[block.key]);
  const isRight = (record, block) => blocks.some((home) => isAt(record, block, home));

  function judge(record) {
    const letters = lettersBut(record);
    const score = scoringRuns(letters, words, page.codes).length;
    // Any full board that ties the intended score wins; none can do better.
    const [isFull, total] = [letters.size === squares.length, blocks.length];
    const won = isFull && score >= puzzle.score;
    const status = [
      isFull && !won ? say("not-best") : "",
      say("score", { score, target: puzzle.score }),
    ];
    return {
      won,
      done: won ? total : blocks.filter((block) => isRight(record, block)).length,
      total,
      status: status.filter(Boolean).join(" · "),
      revealsNext: Boolean(marked),
    };
  }

  let layoutFor = "";
  /** Lay out the board and the loose blocks again, if the room for them has changed. */
  function fit() {
    const room = [table.clientHeight - 8, table.clientWidth - 8];
    const loose = document.body.classList.contains("won") ? [] : blocks;
    if (layoutFor === String([room, loose.length])) return;
    layoutFor = String([room, loose.length]);
    const outlines = loose.map((block) => block.cells.map(([at]) => at));
    const layout = layOut([puzzle.grid.length, puzzle.grid[0].length], outlines, ...room);
    for (const [i, block] of loose.entries()) block.start = layout.starts[i];
    tray.style.setProperty("--cell", `${layout.cell}px`);
    tray.style.setProperty("--rows", layout.size[0]);
    tray.style.setProperty("--columns", layout.size[1]);
    placeAt(board, layout.board);
  }

  function draw(record) {
    fit();
    const letters = lettersBut(record, held?.at && held.block);
    const runs = scoringRuns(letters, words, page.codes);
    const lit = new Set(runs.flat());
    for (const block of blocks) {
      const isHeld = held?.block === block;
      const at = (isHeld && held.at) || (record.placed[block.key] ?? block.start);
      const spelled = say("block", { letters: block.cells.map(([, letter]) => letter).join(" ") });
      placeAt(block.node, at).classList.toggle("held", isHeld);
      block.node.classList.toggle("wrong", block === marked && at !== block.start);
      block.node.setAttribute("aria-pressed", isHeld);
      block.node.setAttribute(
        "aria-label",
        at === block.start ? spelled : `${spelled}, ${cellName(at)}`,
      );
      for (const [i, [offset]] of block.cells.entries()) {
        block.tiles[i].classList.toggle("lit", !isHeld && lit.has(String(plus(at, offset))));
        block.tiles[i].classList.toggle("handle", isHeld && same(offset, held.by));
      }
    }
    const texts = runs.map((run) =>
      cased(run.map((at) => letters.get(at)).join(""), puzzle.language),
    );
    scored.replaceChildren(...texts.sort().map((text) => el("li", {}, el("bdi", {}, text))));
    lesson.textContent = letters.size ? say("colours") : puzzle.intro;
    // The first stage shows its first move, unless another block is in hand.
    const isExample = (block) => block.key === "0,0" && (!held || held.block === block);
    const example = place.isFirst && puzzle.reveals && !letters.size && blocks.find(isExample);
    const target = new Set(example ? cellsOf(example, example.home).map(String) : []);
    for (const square of squares) square.classList.toggle("example", target.has(square.dataset.at));
    for (const block of blocks) block.node.classList.toggle("example", block === example);
  }

  /** Mark a misplaced block. If one is marked already or none is wrong, put a block in place. */
  function hint(record) {
    if (judge(record).won) return undefined;
    held = null;
    const wrong = blocks.filter((block) => record.placed[block.key] && !isRight(record, block));
    if (wrong.length && !wrong.includes(marked)) {
      marked = wrong[0];
      record.revealed[marked.key] ??= MARKED;
      return say("misplaced");
    }
    const open = blocks.filter((home) => !blocks.some((block) => isAt(record, block, home)));
    const home =
      open.find((each) => each.likeness === marked?.likeness) ??
      open.reduce((a, b) => (b.home < a.home ? b : a));
    const block = [...wrong, ...blocks].find(
      (each) => each.likeness === home.likeness && !isRight(record, each),
    );
    const needed = new Set(cellsOf(home, home.home).map(String));
    for (const other of wrong) {
      if (cellsOf(other, record.placed[other.key]).some((at) => needed.has(String(at))))
        delete record.placed[other.key];
    }
    record.placed[block.key] = home.home;
    record.revealed[block.key] = 1;
    marked = null;
    return "";
  }

  function focus() {
    const { placed } = shell.load();
    const next = held?.block ?? blocks.find((block) => !placed[block.key]) ?? blocks[0];
    (board.querySelector(".block.example") ?? next.node).focus();
  }

  const shell = frame(puzzle, place, {
    ...{ field: "placed", view: { node: table }, judge, draw, hint, focus },
    reset() {
      held = marked = null;
    },
    panel: el("div", {}, scored, lesson),
    notes: [say("colours")],
  });

  // A page with the key saved each block under its first cell. Such a block keeps that name here.
  for (const key of Object.keys(shell.load().placed)) {
    const first = key.split(",").map(Number);
    const block = blocks.find((each) => belongsAt(each, plus(first, each.cells[0][0], -1)));
    if (block) block.key = key;
  }

  const isWon = () => document.body.classList.contains("won");

  function fitsAt(record, block, at) {
    const others = lettersBut(record, block);
    return cellsOf(block, at).every((cell) => onBoard(cell) && !others.has(String(cell)));
  }

  /** Put the held block over a square, by the tapped letter or else the nearest one that fits. */
  function dropOn(square) {
    const [record, { block, by }] = [shell.load(), held];
    const corners = block.cells
      .map(([at]) => at)
      .sort((a, b) => Math.hypot(...plus(a, by, -1)) - Math.hypot(...plus(b, by, -1)))
      .map((at) => plus(square, at, -1));
    drop(block, corners.find((at) => fitsAt(record, block, at)) ?? corners[0], true);
  }

  /** Put a block down. If it does not fit, a tapped one stays held and a dragged one goes back. */
  function drop(block, at, staysHeld = false) {
    shell.move((record) => {
      const [fits, cells] = [fitsAt(record, block, at), cellsOf(block, at)];
      if (fits || !staysHeld) held = null;
      if (marked === block) marked = null;
      if (fits) record.placed[block.key] = at;
      else if (!staysHeld) delete record.placed[block.key];
      return fits || !cells.some(onBoard) ? "" : say("no-room");
    });
  }

  const takeBack = (block) => drop(block, [-99, -99]);

  function onKey(block, event) {
    if (isWon()) return;
    const isHeld = held?.block === block && held.at;
    const by = block.cells[0][0];
    if ((event.key === "Enter" || event.key === " ") && isHeld) drop(block, held.at, true);
    else if (event.key === "Enter" || event.key === " ") {
      const record = shell.load();
      const empty = squares
        .map((square) => square.dataset.at)
        .find((at) => !lettersBut(record, block).has(at));
      held = {
        block,
        by,
        at: record.placed[block.key] ?? plus(empty.split(",").map(Number), by, -1),
      };
      shell.show(cellName(plus(held.at, by)));
    } else if (event.key in ARROWS && isHeld) {
      const at = plus(held.at, ARROWS[event.key]);
      if (cellsOf(block, at).some(onBoard)) held.at = at;
      shell.show(cellName(plus(held.at, by)));
    } else if (event.key === "Delete" || event.key === "Backspace") takeBack(block);
    else if (event.key === "Escape") {
      held = null;
      shell.show();
    } else return;
    event.preventDefault();
  }

  function onPress(block, press) {
    const tile = block.tiles.indexOf(press.target);
    if (press.button || tile < 0 || isWon()) return;
    const { node } = block;
    const placed = shell.load().placed[block.key];
    const from = (held?.block === block && held.at) || (placed ?? block.start);
    const cell = squares[0].getBoundingClientRect().width;
    const moved = (event) => [event.clientY - press.clientY, event.clientX - press.clientX];
    node.setPointerCapture(press.pointerId);
    node.onpointermove = (event) => {
      if (Math.hypot(...moved(event)) > DRAG) node.classList.add("dragged");
      if (node.classList.contains("dragged")) placeAt(node, plus(from, moved(event), 1 / cell));
    };
    node.onpointerup = node.onpointercancel = (event) => {
      const dragged = node.classList.contains("dragged") && event.type === "pointerup";
      node.onpointermove = node.onpointerup = node.onpointercancel = null;
      node.classList.remove("dragged");
      const by = block.cells[tile][0];
      if (dragged) return drop(block, plus(from, moved(event), 1 / cell).map(Math.round));
      if (held?.wasPlaced) held = null;
      if (placed && held && held.block !== block) return shell.show(say("no-room"));
      if (placed) takeBack(block);
      held = held?.block === block && same(held.by, by) ? null : { block, by, wasPlaced: placed };
      shell.show();
    };
  }

  for (const block of blocks) {
    block.node.addEventListener("keydown", (event) => onKey(block, event));
    block.node.addEventListener("pointerdown", (event) => onPress(block, event));
  }
  shell.show();
  if (place.back) focus();
  new ResizeObserver(() => place.signal.aborted || draw(shell.load())).observe(table);
}
