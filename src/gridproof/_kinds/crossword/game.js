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
import { listen, speller } from "./typing.js";

export function play(puzzle) {
  const { words } = puzzle;
  const answer = ([row, column]) => puzzle.grid[row][column];
  const isGiven = (at) => puzzle.given.some((given) => same(given, at));
  const through = (at) => words.filter((each) => each.cells.some((cell) => same(cell, at)));
  const { characters, joins } = speller(puzzle);
  let typed = load(puzzle.id).typed ?? {};
  let wrong = new Set();
  let word = words[0];
  let cursor = word.cells[0];
  let previous = null; // the cell last typed in, which a further character may join

  const { grid, cellAt, cells } = gridOf(puzzle, {}, (at) => {
    const number = words.find((each) => same(each.cells[0], at))?.number;
    const mark = 1 + puzzle.solution.findIndex((cell) => same(cell, at));
    const click = () => select(at, same(at, cursor) && document.activeElement === field);
    const attributes = { "data-at": at, class: isGiven(at) && "given", click };
    return el(
      "div",
      attributes,
      el("small", {}, puzzle.numbered && number ? number : ""),
      mark > 0 ? el("i", { class: "mark" }, mark) : "",
      el("span"),
    );
  });
  // Keep the focus, and so a phone's keyboard, in the field while cells are tapped.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
  const field = el("input", {
    "aria-describedby": "help",
    autocomplete: "off",
    spellcheck: "false",
  });
  field.setAttribute("autocorrect", "off");
  field.setAttribute("autocapitalize", "characters");
  const clear = listen(field, /^[\p{sc=Latin}\d]/u.test(answer(cursor)), type, erase);
  const current = el("p", { class: "current", dir: "auto", "aria-live": "polite" });
  const boxes = puzzle.solution.map((_, i) => el("span", { "data-number": i + 1 }));
  const name = (each) => `${each.number} ${say(each.down ? "down" : "across")}`;
  const clues = new Map(
    words.map((each) => {
      const click = () => select(each.cells[0], false, each);
      const clue = el("bdi", {}, each.clue);
      return [each, el("li", { click }, el("b", {}, each.number), pictureOf(each), clue)];
    }),
  );
  const section = (heading, kind, items) =>
    el("section", {}, el("h2", {}, heading), el("ul", { class: kind }, ...items));
  const lists = [
    ...(puzzle.numbered ? [false, true] : []).map((down) => {
      const items = words.filter((each) => each.down === down).map((each) => clues.get(each));
      return section(say(down ? "down" : "across"), "clues", items);
    }),
    ...puzzle.banks.map(([heading, texts]) =>
      section(
        heading,
        "words",
        texts.map((text) => el("li", {}, el("bdi", {}, text))),
      ),
    ),
  ];
  const report = frame(
    puzzle,
    [button("check", check), button("reveal", reveal), button("restart", restart)],
    el(
      "div",
      {},
      current,
      el("div", { class: "table" }, el("div", { class: "holder" }, grid, field)),
      el("p", { class: "solution" }, ...boxes),
    ),
    el("div", { class: "lists" }, ...lists),
  );

  function letterAt(at) {
    return isGiven(at) ? answer(at) : (typed[at] ?? "");
  }

  function update(note = "") {
    const inWord = new Set(word.cells.map(String));
    for (const [key, cell] of cells) {
      cell.lastChild.textContent = letterAt(key.split(",").map(Number));
      cell.classList.toggle("in-word", inWord.has(key));
      cell.classList.toggle("cursor", key === String(cursor));
      cell.classList.toggle("wrong", wrong.has(key));
    }
    for (const [i, box] of boxes.entries()) box.textContent = letterAt(puzzle.solution[i]);
    for (const [each, item] of clues) item.classList.toggle("in-word", each === word);
    const clue = `${puzzle.numbered ? name(word) : say(word.down ? "down" : "across")}: ${word.clue}`;
    if (current.textContent !== clue) current.replaceChildren(pictureOf(word), clue);
    field.setAttribute("aria-label", `${letterAt(cursor)} ${cellName(cursor)}, ${clue}`.trim());
    field.style.left = `${cellAt(cursor).offsetLeft}px`;
    field.style.top = `${cellAt(cursor).offsetTop}px`;
    const won = words.every((each) => each.cells.every((at) => letterAt(at) === answer(at)));
    report(won ? "" : note, won);
    save(puzzle.id, { typed, won });
  }

  function select(at, turn = false, wanted = word) {
    const both = through(at);
    const kept =
      both.find((each) => each === wanted) ?? both.find((each) => each.down === wanted.down);
    word = (turn ? both.find((each) => each !== word) : kept) ?? both[0];
    [cursor, previous] = [at, null];
    clear();
    update();
    field.focus();
  }

  function write(at, letter) {
    if (!isGiven(at)) typed[at] = letter;
    wrong.delete(String(at));
  }

  function step(by) {
    cursor = word.cells[word.cells.findIndex((at) => same(at, cursor)) + by] ?? cursor;
  }

  function type(text) {
    for (const character of characters(text)) {
      const before = previous && letterAt(previous);
      if (
        before &&
        (before !== answer(previous) || /\p{M}/u.test(character)) &&
        joins(before, character)
      ) {
        write(previous, before + character);
      } else {
        previous = cursor;
        write(cursor, character);
        step(1);
      }
    }
    update();
  }

  function erase() {
    if (!letterAt(cursor) || isGiven(cursor)) step(-1);
    write(cursor, "");
    previous = null;
    update();
  }

  function check() {
    const mistaken = (at) => letterAt(at) && letterAt(at) !== answer(at);
    wrong = new Set(words.flatMap((each) => each.cells.filter(mistaken)).map(String));
    update(say("wrong", { count: wrong.size }));
  }

  function reveal() {
    for (const at of word.cells) write(at, answer(at));
    update();
  }

  function restart() {
    [typed, wrong] = [{}, new Set()];
    update();
  }

  field.addEventListener("keydown", (event) => {
    const next = words[words.indexOf(word) + (event.shiftKey ? -1 : 1)];
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key];
      select(beyond(puzzle, cursor, [down, across]), false, { down: down !== 0 });
    } else if (event.key === "Tab" && next) {
      select(next.cells[0], false, next); // After the last word, Tab leaves the grid.
    } else if (event.key === "Enter") {
      select(cursor, true);
    } else if (event.key === "Backspace") {
      clear();
      erase();
    } else if (event.key === "Delete") {
      write(cursor, "");
      update();
    } else return;
    event.preventDefault();
  });
  addEventListener("resize", () => update());
  update();
}
