// The letter wheel's game.
//
// A record's `found` has each word that was spelled, with spaces between its letters. It also has
// each cell that a hint showed, as "row,column".
import { cased, cellName, el, gridOf, iconButton, say, unseal } from "../../_output/player/dom.js";
import { frame } from "../../_output/player/shell.js";
import { viewOf } from "../../_output/player/view.js";
import { ringOf } from "./ring.js";

const SHORTEST = 3;

/** Returns a phrase that the status line cannot wrap inside. */
const unbroken = (phrase) => phrase.replaceAll(" ", "\u00a0");

export function play(puzzle, place) {
  const { words } = puzzle;
  const shown = (letters) => cased(letters.join(""), puzzle.language);
  const wordOf = (letters) => words.find((word) => unseal(letters.join(""), word.sealed));
  const isBonus = (letters) => puzzle.bonus.some((sealed) => unseal(letters.join(""), sealed));

  /** Returns the letters that a record shows in the grid, and its bonus words and unfilled ones. */
  function read({ found }) {
    const [letters, bonus] = [new Map(), []];
    for (const key of Object.keys(found)) {
      const spelled = key.split(" ");
      const word = wordOf(spelled);
      if (word) for (const [i, at] of word.cells.entries()) letters.set(String(at), spelled[i]);
      else if (isBonus(spelled)) bonus.unshift(spelled);
    }
    const hinted = words.flatMap((word) => word.cells).filter((at) => found[at]);
    for (const at of puzzle.reveals ? hinted : []) {
      letters.set(String(at), puzzle.grid[at[0]][at[1]]);
    }
    const left = words.filter((word) => !word.cells.every((at) => letters.has(String(at))));
    return { letters, bonus, left };
  }

  const { grid, cellAt } = gridOf(puzzle, {}, () => el("div"));
  const size = [puzzle.grid.length, puzzle.grid[0].length];
  const view = viewOf(el("div", { class: "holder" }, grid), size);
  const spelling = el("b", { dir: "auto" });
  const lesson = el("small", { dir: "auto" }, say("swipe"));
  const takeBack = iconButton("⌫", say("undo"), () => ring.takeBack());
  const enter = iconButton("✓", say("check"), submit);
  const bonusList = el("ul", { class: "words", "aria-label": say("bonus") });
  const ring = ringOf(puzzle, { onChange: () => showWord(ring.word()), onSwipe: submit });
  enter.classList.add("enter");
  for (const button of [takeBack, enter]) {
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** Shows the word that is being spelled, or the last one with its `outcome`. */
  function showWord(letters, outcome = "") {
    spelling.textContent = shown(letters);
    spelling.className = outcome;
    takeBack.disabled = enter.disabled = !ring.word().length;
  }

  function submit() {
    const letters = ring.word();
    if (!letters.length) return;
    const [word, key, before] = [wordOf(letters), letters.join(" "), game.load()];
    ring.clear();
    if (letters.length < SHORTEST || !(word || isBonus(letters))) {
      showWord(letters, "refused");
      game.show(unbroken(say(letters.length < SHORTEST ? "too-short" : "not-listed")));
    } else if (word ? !read(before).left.includes(word) : before.found[key]) {
      showWord(letters, "repeated");
      game.show(unbroken(say("found-before")));
    } else {
      showWord(letters, word ? "right" : "extra");
      game.move(({ found }) => {
        found[key] = true;
        return word ? shown(letters) : `★ ${shown(letters)}`;
      });
    }
  }

  const game = frame(puzzle, place, {
    field: "found",
    view,
    strip: el("div", { class: "strip" }, spelling, lesson),
    panel: el(
      "div",
      {},
      el("div", { class: "hand", dir: "ltr" }, takeBack, ring.node, enter),
      bonusList,
    ),
    notes: [say("swipe")],
    actions: { "/": ["shuffle", ring.shuffle] },
    keys: [
      ["Enter", "check"],
      ["⌫", "undo"],
    ],
    judge(record) {
      const { bonus, left } = read(record);
      const [done, total] = [words.length - left.length, words.length];
      const extra = `${say("bonus")} ${bonus.length}/${puzzle.bonus.length}`;
      const counts = [
        ...(left.length ? [say("found", { count: done, total })] : []),
        ...(puzzle.bonus.length ? [extra] : []),
      ];
      const hidden = puzzle.bonus.length - bonus.length;
      const aside = hidden ? say("bonus-left", { count: hidden }) : "";
      return { won: !left.length, done, total, status: counts.map(unbroken).join(" · "), aside };
    },
    draw(record) {
      const { letters, bonus, left } = read(record);
      const solved = new Set(words.flatMap((w) => (left.includes(w) ? [] : w.cells.map(String))));
      for (const at of words.flatMap((word) => word.cells)) {
        const [cell, letter] = [cellAt(at), shown([letters.get(String(at)) ?? ""])];
        cell.textContent = letter;
        cell.setAttribute("aria-label", `${cellName(at)} ${letter}`);
        cell.classList.toggle("solved", solved.has(String(at)));
      }
      bonusList.replaceChildren(...bonus.map((word) => el("li", {}, `★ ${shown(word)}`)));
      bonusList.tabIndex = bonus.length ? 0 : -1; // The keyboard can scroll it.
      lesson.hidden = solved.size > 0;
    },
    hint(record) {
      const { letters, left } = read(record);
      if (!left.length) return undefined;
      const { cells } = left[0];
      const at = cells.find((each) => !letters.has(String(each)));
      record.found[at] = true;
      record.revealed[at] = 1 / cells.length;
      return `${cellName(at)}: ${shown([puzzle.grid[at[0]][at[1]]])}`;
    },
    focus: () => ring.node.focus({ preventScroll: true }),
  });

  addEventListener(
    "keydown",
    (event) => {
      const isCovered = document.querySelector("dialog[open]");
      if (isCovered || event.metaKey || (event.ctrlKey && !event.altKey)) return;
      if (event.key === "Enter" && !event.target.closest("button")) submit();
      else if (event.key === "Backspace") ring.takeBack();
      else if (event.key === "Escape") ring.clear();
      else if (/^[\p{L}\p{M}]$/u.test(event.key)) {
        ring.node.focus({ preventScroll: true }); // Enter must then check the word.
        ring.type(event.key);
      } else return;
      event.preventDefault();
    },
    { signal: place.signal },
  );
  showWord([]);
  game.show();
}
