import {
  ARROWS,
  beyond,
  cased,
  cellName,
  el,
  gridOf,
  iconButton,
  pictureOf,
  same,
  say,
  unseal,
} from "../../_output/player/dom.js";
import { frame } from "../../_output/player/shell.js";
import { viewOf } from "../../_output/player/view.js";
import { folded, listen, speller } from "./typing.js";

const TYPING_CELL = 26; // pixels. With a phone's keyboard open, the grid scrolls at this size.

const section = (heading, look, items) =>
  el("section", {}, el("h2", {}, heading), el("ul", { class: look }, ...items));

function clueLists(puzzle, clues) {
  return (puzzle.numbered ? [false, true] : []).map((down) => {
    const items = puzzle.words.filter((word) => word.down === down).map((word) => clues.get(word));
    return items.length ? section(say(down ? "down" : "across"), "clues", items) : "";
  });
}

export function play(puzzle, place) {
  const words = puzzle.words;
  for (const each of words) {
    const across = puzzle.rtl ? -1 : 1;
    each.cells = Array.from({ length: each.length }, (_, i) =>
      each.down ? [each.at[0] + i, each.at[1]] : [each.at[0], each.at[1] + across * i],
    );
  }
  const given = new Map(puzzle.given.map(([at, letter]) => [String(at), letter]));
  const answer = ([row, column]) => (puzzle.reveals ? puzzle.grid[row][column] : undefined);
  const through = (at) => words.filter((each) => each.cells.some((cell) => same(cell, at)));
  const { characters, essential, isRomanised, joins, rare } = speller(puzzle.typing);
  const isAlike = (typed, letter) => essential(typed) === essential(letter);
  let word = words[0];
  let cursor = word.cells[0];
  let wrong = new Set();
  // The typing since the cursor was last placed: its `start` and `text`, what it `covered`, the
  // `last` square that it wrote, and whether it `overflows` the word.
  let run = null;

  const { grid, cellAt, cells } = gridOf(puzzle, {}, (at) => {
    const number = puzzle.numbered && words.find((each) => same(each.at, at))?.number;
    const mark = 1 + puzzle.solution.findIndex((cell) => same(cell, at));
    const click = () => select(at, same(at, cursor) && wasTapped);
    return el(
      "div",
      { "data-at": at, class: given.has(String(at)) && "given", click },
      number ? el("small", {}, number) : "",
      mark ? el("i", { class: "mark" }, mark) : "",
      el("span"),
    );
  });
  let wasTapped = false; // The first tap only opens the keyboard, even on the cursor's own square.
  const field = el("input", {
    "aria-describedby": "help",
    autocomplete: "off",
    spellcheck: "false",
  });
  field.setAttribute("autocorrect", "off");
  field.setAttribute("autocapitalize", "characters");
  field.setAttribute("enterkeyhint", "next");
  const clearField = listen(field, retype, erase);
  const view = viewOf(
    el("div", { class: "holder" }, grid, field),
    [puzzle.grid.length, puzzle.grid[0].length],
    {
      leastCell: () => (isShortOfRoom() ? TYPING_CELL : 10),
      onResize: () => showCursor(),
    },
  );
  const heights = new Map(); // the most room there has been, at each width
  function isShortOfRoom() {
    const { clientWidth, clientHeight } = document.body;
    heights.set(clientWidth, Math.max(heights.get(clientWidth) ?? 0, clientHeight));
    return (
      clientHeight < 0.8 * heights.get(clientWidth) || Math.max(clientHeight, clientWidth) < 480
    );
  }

  const current = el("p", {
    class: "current",
    dir: "auto",
    "aria-live": "polite",
    tabindex: 0,
    click: () => select(cursor, true),
  });
  const keys = rare.map((letter) =>
    iconButton(cased(letter, puzzle.language), letter, () => {
      focus();
      field.value += letter;
      retype(field.value);
    }),
  );
  const strip = el(
    "div",
    { class: "strip" },
    iconButton("‹", say("previous-word"), () => toWord(-1)),
    current,
    iconButton("›", say("next-word"), () => toWord(1)),
    keys.length ? el("div", { class: "keys" }, ...keys) : "",
  );
  const shortened = new Map(puzzle.parts);
  const lettersOf = (text) => shortened.get(text) ?? text;
  const banked = new Map(
    puzzle.banks
      .flatMap(([, texts]) => texts)
      .map((text) => [text, el("li", { click: () => enter(text) }, el("bdi", {}, text))]),
  );
  const banks = puzzle.banks.map(([heading, texts]) =>
    section(
      heading,
      "words",
      texts.map((text) => banked.get(text)),
    ),
  );
  // A fill-in has a bank for each length of word, from the shortest up.
  const lengths = [...new Set(words.map((each) => each.length))].sort((a, b) => a - b);
  const bankFor = (each) => (puzzle.numbered ? undefined : banks[lengths.indexOf(each.length)]);
  const boxes = puzzle.solution.map((_, i) => el("span", { "data-number": i + 1 }));
  const clues = new Map(
    words.map((each) => {
      const parts = [el("b", {}, each.number), pictureOf(each), el("bdi", {}, each.clue)];
      return [each, el("li", { click: () => select(each.at, false, each) }, ...parts)];
    }),
  );
  const panel = el(
    "div",
    {},
    boxes.length ? el("p", { class: "solution" }, ...boxes) : "",
    el("div", { class: "lists" }, ...banks, ...clueLists(puzzle, clues)),
  );
  // Keep the focus, and so a phone's keyboard, in the field while these are tapped.
  for (const part of [view.node, strip, panel]) {
    part.addEventListener("mousedown", (event) => event.preventDefault());
  }

  const typedAt = (record, at) => given.get(String(at)) ?? record.typed[at] ?? "";
  const isFull = (record, each) => each.cells.every((at) => typedAt(record, at));
  const secretOf = (record, each) => each.cells.map((at) => folded(typedAt(record, at))).join(" ");
  /** Returns the word's letters with their accents, if it has been typed rightly. */
  function solved(record, each) {
    if (!isFull(record, each)) return undefined;
    const letters = unseal(secretOf(record, each), each.sealed)?.split(" ");
    const isTyped = (letter, i) => isAlike(typedAt(record, each.cells[i]), letter);
    return letters?.every(isTyped) ? letters : undefined;
  }
  const isWon = () => judge(shell.load()).won;
  const seals = new Map([...cells.keys()].map((at, i) => [at, puzzle.squares?.[i]]));

  /** Tells whether a square holds its answer, which a page with no key has under a seal. */
  function isRight(record, at) {
    const [typed, sealed] = [typedAt(record, at), seals.get(String(at))];
    const letter = sealed ? unseal(`${folded(typed)} ${at} ${puzzle.id}`, sealed) : answer(at);
    return Boolean(letter) && isAlike(typed, letter);
  }

  function judge(record) {
    const right = words.filter((each) => solved(record, each));
    const won = right.length === words.length;
    const filled = words.filter((each) => isFull(record, each)).length;
    const secret = won && words.map((each) => secretOf(record, each)).join();
    const open = [...cells.keys()].filter((at) => !given.has(at));
    const total = Math.max(1, open.length);
    return {
      won,
      done: won ? total : open.filter((at) => isRight(record, at.split(","))).length,
      total,
      status: won
        ? ""
        : filled === words.length
          ? say("mistakes")
          : `✎ ${filled} / ${words.length}`,
      message: won && puzzle.message && unseal(secret, puzzle.message),
      revealsNext: record.hinted === words.indexOf(word) && !right.includes(word),
    };
  }

  function showCursor() {
    field.style.left = `${cellAt(cursor).offsetLeft}px`;
    field.style.top = `${cellAt(cursor).offsetTop}px`;
    view.show(cellAt(cursor));
  }

  function draw(record) {
    const accented = new Map();
    for (const each of words) {
      for (const [i, letter] of (solved(record, each) ?? []).entries())
        accented.set(String(each.cells[i]), letter);
      clues.get(each).classList.toggle("chosen", each === word);
      clues.get(each).classList.toggle("filled", isFull(record, each));
    }
    const shown = (at) => cased(accented.get(String(at)) ?? typedAt(record, at), puzzle.language);
    const entered = new Set(
      words.map((each) => essential(each.cells.map((at) => typedAt(record, at)).join(""))),
    );
    for (const [text, item] of banked) {
      item.classList.toggle("filled", entered.has(essential(characters(lettersOf(text)).join(""))));
    }
    for (const bank of banks) bank.classList.toggle("chosen", bank === bankFor(word));
    const inWord = new Set(word.cells.map(String));
    for (const [at, cell] of cells) {
      cell.lastChild.textContent = shown(at);
      cell.classList.toggle("in-word", inWord.has(at));
      cell.classList.toggle("cursor", at === String(cursor));
      cell.classList.toggle("wrong", wrong.has(at) && Boolean(typedAt(record, at)));
      cell.classList.toggle("revealed", Boolean(record.revealed[at] && record.typed[at]));
    }
    for (const [i, box] of boxes.entries()) box.textContent = shown(puzzle.solution[i]);
    const name =
      `${puzzle.numbered ? word.number : ""} ${say(word.down ? "down" : "across")}`.trim();
    if (current.textContent !== `${name} ${word.clue}`) {
      current.replaceChildren(pictureOf(word), el("span", {}, el("b", {}, name), ` ${word.clue}`));
      (banks.length ? bankFor(word) : clues.get(word))?.scrollIntoView({ block: "nearest" });
    }
    field.setAttribute(
      "aria-label",
      `${shown(cursor)} ${cellName(cursor)}, ${name} ${word.clue}`.trim(),
    );
    showCursor();
  }

  function endRun() {
    run = null;
    clearField();
  }

  function hint(record) {
    endRun();
    const from = words.indexOf(word);
    const open = [...words.slice(from), ...words.slice(0, from)].find(
      (each) => !solved(record, each),
    );
    if (!open) return undefined;
    const missing = open.cells.filter((at) => !isRight(record, at));
    const first = (open === word && missing.find((at) => same(at, cursor))) || missing[0];
    for (const at of record.hinted === words.indexOf(open) ? missing : [first]) {
      record.typed[at] = answer(at);
      record.revealed[at] = 1;
      wrong.delete(String(at));
    }
    [word, record.hinted] = [open, words.indexOf(open)];
    cursor = open.cells.find((at) => !typedAt(record, at)) ?? first;
    return "";
  }

  /** Marks the wrong letters. A page with no key can only tell that a whole word is wrong. */
  function check() {
    endRun();
    const record = shell.load();
    const sure = new Set(
      words.filter((each) => solved(record, each)).flatMap((each) => each.cells.map(String)),
    );
    const doubted = (each) =>
      puzzle.reveals
        ? each.cells.filter((at) => typedAt(record, at) && !isRight(record, at))
        : each.cells.filter(
            (at) => isFull(record, each) && !sure.has(String(at)) && !given.has(String(at)),
          );
    wrong = new Set(words.flatMap(doubted).map(String));
    const count = wrong.size && !puzzle.reveals ? `≤ ${wrong.size}` : wrong.size;
    shell.show(`${count ? "" : "✓ "}${say("wrong", { count })}`);
  }

  const focus = () => field.focus({ preventScroll: true });
  const shell = frame(puzzle, place, {
    ...{ field: "typed", view, strip, panel, judge, draw, hint, focus },
    reset() {
      [word, cursor, wasTapped] = [words[0], words[0].cells[0], false];
    },
    actions: { "=": ["check", check] },
    keys: [
      ["Enter", "next-word"],
      ["Shift Enter", "previous-word"],
    ],
  });

  function select(at, turn = false, wanted = word) {
    if (isWon()) return;
    const both = through(at);
    const kept =
      both.find((each) => each === wanted) ?? both.find((each) => each.down === wanted.down);
    word = (turn ? both.find((each) => each !== word) : kept) ?? both[0];
    [cursor, wasTapped] = [at, true];
    endRun();
    shell.show();
    focus();
  }

  function toWord(by) {
    const next = words.at((words.indexOf(word) + by) % words.length);
    select(next.at, false, next);
  }

  /** Types a word of the bank into the current word's squares. */
  function enter(text) {
    select(word.at);
    retype(lettersOf(text));
    endRun();
  }

  /** Returns where typing starts: at the cursor, or at 0 if only printed letters precede it. */
  function runStart() {
    const index = word.cells.findIndex((at) => same(at, cursor));
    return word.cells.slice(0, index).every((at) => given.has(String(at))) ? 0 : index;
  }

  /** Takes back the run so far and types it afresh, since an input method rewrites its draft. */
  function retype(text) {
    if (isWon()) return;
    run ??= { start: runStart(), covered: new Map(), text: "" };
    if (text !== run.text && run.text.startsWith(text)) {
      // This is a backspace. If what it took had no square of its own, it clears the last square.
      const tookSquare = !run.overflows && characters(text).length < characters(run.text).length;
      if (!tookSquare && !isRomanised(run.text)) return erase();
      for (const at of run.covered.keys()) run.covered.set(at, "");
    }
    Object.assign(run, { text, last: null, overflows: false });
    shell.move((record) => {
      Object.assign(record.typed, Object.fromEntries(run.covered));
      run.covered.clear();
      let next = run.start;
      const write = (at, letter) => {
        if (given.has(String(at))) return;
        if (!run.covered.has(String(at))) run.covered.set(String(at), record.typed[at] ?? "");
        run.last = at;
        const isMeant = answer(at) && isAlike(letter, answer(at));
        record.typed[at] = isMeant ? answer(at) : letter;
        wrong.delete(String(at));
      };
      let letter = "";
      for (const character of characters(text)) {
        if (letter && joins(letter, character, answer(word.cells[next - 1]))) {
          letter += character;
          write(word.cells[next - 1], letter);
          continue;
        }
        // A printed letter may be typed again, or passed over.
        const isOther = (printed) =>
          printed && !essential(printed).startsWith(essential(character));
        while (isOther(given.get(String(word.cells[next])))) next += 1;
        if (next >= word.length) {
          // A letter too many replaces the last one, unless that would spoil a right word.
          run.overflows = true;
          if (solved(record, word)) break;
          next = word.length - 1;
        }
        letter = character;
        write(word.cells[next++], letter);
      }
      cursor = word.cells[Math.min(next, word.length - 1)];
    });
  }

  function erase(stay = false) {
    if (isWon()) return;
    if (!stay && run?.last) cursor = run.last;
    endRun();
    shell.move((record) => {
      const before = word.cells[word.cells.findIndex((at) => same(at, cursor)) - 1];
      if (!stay && before && (!record.typed[cursor] || given.has(String(cursor)))) cursor = before;
      record.typed[cursor] = "";
    });
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key in ARROWS) {
      const down = ARROWS[event.key][0] !== 0;
      const turns = down !== word.down && through(cursor).length > 1;
      select(turns ? cursor : beyond(puzzle, cursor, ARROWS[event.key]), false, { down });
    } else if (event.key === "Enter") toWord(event.shiftKey ? -1 : 1);
    else if (event.key === "Delete") erase(true);
    else if (event.key === "Backspace" && !run?.covered.size) erase();
    else return;
    event.preventDefault();
  });
  field.addEventListener("blur", () => {
    run = null;
    field.value = " ";
  });
  addEventListener("storage", endRun, { signal: place.signal });
  shell.show();
  focus();
}
