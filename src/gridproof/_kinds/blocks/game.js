import {
  ARROWS,
  button,
  cellName,
  data,
  el,
  frame,
  load,
  plus,
  save,
  say,
} from "../../_player/static/shell.js";
import { scoringRuns, unpack } from "./scoring.js";

const DRAG = 5; // pixels that tell a drag from a tap
const SIDES = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };
const dictionary = unpack(data.words);

function placeAt(node, [row, column]) {
  node.style.setProperty("--row", row);
  node.style.setProperty("--column", column);
  return node;
}

export async function play(puzzle, buttons = []) {
  const words = await dictionary;
  const { tray, grid } = puzzle;
  const onBoard = ([row, column]) => Boolean(grid[row]?.[column]);
  // The corner of each block that is on the board, under its first cell in the answer.
  let placed = load(puzzle.id).placed ?? {};
  let held = null; // { block, at }: lifted by a tap or by the keyboard
  let lit = new Set();

  const blocks = puzzle.blocks.map((block) => {
    const own = new Set(block.cells.map(([at]) => String(at)));
    const tiles = block.cells.map(([at, letter]) => {
      const edges = Object.keys(SIDES).filter((side) => !own.has(String(plus(at, SIDES[side]))));
      return placeAt(el("span", { class: edges.join(" ") }, letter), at);
    });
    return {
      ...block,
      tiles,
      node: el("div", { class: "block", role: "button", tabindex: 0 }, ...tiles),
    };
  });
  const squares = grid.flatMap((letters, row) =>
    letters.flatMap((letter, column) => {
      const click = () => held && drop(held.block, plus([row, column], held.block.cells[0][0], -1));
      return letter ? placeAt(el("span", { "data-at": [row, column], click }), [row, column]) : [];
    }),
  );
  const board = el("div", { class: "board" }, ...squares, ...blocks.map((block) => block.node));
  const table = el("div", { class: "tray", dir: "ltr" }, placeAt(board, plus([0, 0], tray.at, -1)));
  table.style.setProperty("--rows", tray.size[0]);
  table.style.setProperty("--columns", tray.size[1]);
  const restart = button("restart", () => {
    [placed, held] = [{}, null];
    update();
  });
  const report = frame(puzzle, [...buttons, restart], table);

  function lettersBut(except) {
    const letters = new Map();
    for (const block of blocks.filter((each) => each !== except && placed[each.key])) {
      for (const [at, , code] of block.cells)
        letters.set(String(plus(placed[block.key], at)), data.codes[code]);
    }
    return letters;
  }

  function update(note = "") {
    const letters = lettersBut(held?.block);
    const runs = scoringRuns(letters, words);
    lit = new Set(runs.flat());
    for (const block of blocks) {
      const isHeld = held?.block === block;
      const at = isHeld ? held.at : (placed[block.key] ?? block.start);
      const spelled = say("block", { letters: block.cells.map(([, letter]) => letter).join(" ") });
      placeAt(block.node, at).classList.toggle("held", isHeld);
      block.node.setAttribute("aria-pressed", isHeld);
      block.node.setAttribute(
        "aria-label",
        at === block.start ? spelled : `${spelled}, ${cellName(at)}`,
      );
      block.cells.forEach(([offset], i) => {
        block.tiles[i].classList.toggle("lit", !isHeld && lit.has(String(plus(at, offset))));
      });
    }
    // Any full board that ties the intended score wins; none can do better.
    const full = letters.size === squares.length;
    const won = full && runs.length >= puzzle.score;
    const score = say("score", { score: runs.length, target: puzzle.score });
    report([score, full && !won ? say("not-best") : note].filter(Boolean).join(" · "), won);
    save(puzzle.id, { placed, won: won || Boolean(load(puzzle.id).won) });
  }

  function drop(block, at) {
    const others = lettersBut(block);
    const cells = block.cells.map(([offset]) => plus(at, offset));
    const fits = cells.every((cell) => onBoard(cell) && !others.has(String(cell)));
    held = null;
    if (fits) placed[block.key] = at;
    else delete placed[block.key];
    update(fits || !cells.some(onBoard) ? "" : say("no-room"));
  }

  function takeBack(block) {
    held = null;
    delete placed[block.key];
    update();
  }

  function lift(block) {
    const taken = lettersBut(block);
    const empty = squares.map((square) => square.dataset.at).find((at) => !taken.has(at));
    const at = placed[block.key] ?? plus(empty.split(",").map(Number), block.cells[0][0], -1);
    held = { block, at };
    update(cellName(plus(at, block.cells[0][0])));
  }

  function onKey(block, event) {
    const isHeld = held?.block === block;
    if (event.key === "Enter" || event.key === " ") {
      if (isHeld) drop(block, held.at);
      else lift(block);
    } else if (event.key in ARROWS && isHeld) {
      const at = plus(held.at, ARROWS[event.key]);
      if (block.cells.some(([offset]) => onBoard(plus(at, offset)))) held.at = at;
      update(cellName(plus(held.at, block.cells[0][0])));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      takeBack(block);
    } else if (event.key === "Escape") {
      held = null;
      update();
    } else return;
    event.preventDefault();
  }

  function onPress(block, press) {
    if (press.button) return;
    const { node } = block;
    const from = held?.block === block ? held.at : (placed[block.key] ?? block.start);
    const cell = squares[0].getBoundingClientRect().width;
    const moved = (event) => [event.clientY - press.clientY, event.clientX - press.clientX];
    node.setPointerCapture(press.pointerId);
    node.onpointermove = (event) => {
      if (Math.hypot(...moved(event)) > DRAG) node.classList.add("dragged");
      placeAt(node, plus(from, moved(event), 1 / cell));
    };
    node.onpointerup = node.onpointercancel = (event) => {
      const dragged = node.classList.contains("dragged") && event.type === "pointerup";
      node.onpointermove = node.onpointerup = node.onpointercancel = null;
      node.classList.remove("dragged");
      if (dragged) return drop(block, plus(from, moved(event), 1 / cell).map(Math.round));
      if (placed[block.key] || held?.block === block) return takeBack(block);
      held = { block, at: block.start };
      update();
    };
  }

  for (const block of blocks) {
    // A real box, so that a screen reader can find the block by touch.
    const span = (axis) => 1 + Math.max(...block.cells.map(([at]) => at[axis]));
    block.node.style.height = `calc(var(--cell) * ${span(0)})`;
    block.node.style.width = `calc(var(--cell) * ${span(1)})`;
    block.node.setAttribute("aria-describedby", "help");
    block.node.addEventListener("keydown", (event) => onKey(block, event));
    block.node.addEventListener("pointerdown", (event) => onPress(block, event));
  }
  update();
}
