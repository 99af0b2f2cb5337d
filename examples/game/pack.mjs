// @ts-check
// Loads a pack's one file, judges guesses at a wheel and scores a board, as a game would.
// Run: node pack.mjs pack.json [GUESS...]
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

/** @import { Wheel } from "../../src/gridproof/schemas/gridproof.js" */
/** @import { PackFile } from "../../src/gridproof/schemas/pack-file.js" */

/** `gridproof render PACK -o pack.json` writes the file. @param {string} file */
export async function loadPack(file) {
  /** @type {PackFile} */
  const pack = JSON.parse(await readFile(file, "utf8"));
  const words = new Set(pack.dictionary);
  // If any letter has several code points, spaces part the letters of every word.
  const between = pack.dictionary?.some((word) => word.includes(" ")) ? " " : "";
  const isWord = (/** @type {(string | null)[]} */ letters) => words.has(letters.join(between));
  return { stages: pack.stages, isWord };
}

/** A wheel lists every word that it accepts, so it needs no dictionary.
 * @param {Wheel} wheel @param {string[]} letters from its ring, in the order swiped */
export function judge(wheel, letters) {
  const guess = letters.join("");
  if (wheel.words.some((word) => word.letters.join("") === guess)) return "grid";
  return wheel.bonus.includes(guess) ? "bonus" : "wrong";
}

/** A point for each run of three letters or more, across or down, that is a word.
 * @param {(string | null)[][]} grid null is an empty cell
 * @param {(letters: (string | null)[]) => boolean} isWord */
export function score(grid, isWord) {
  let points = 0;
  for (const line of [...grid, ...grid[0].map((_, column) => grid.map((row) => row[column]))]) {
    for (let start = 0; start < line.length; start++) {
      for (let end = start + 3; end <= line.length; end++) {
        const run = line.slice(start, end);
        if (!run.includes(null) && isWord(run)) points++;
      }
    }
  }
  return points;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [file, ...guesses] = process.argv.slice(2);
  const { stages, isWord } = await loadPack(file);
  for (const { id, puzzle } of stages) {
    if (puzzle.kind === "blocks") console.log(id, score(puzzle.grid, isWord), "of", puzzle.score);
    else if (puzzle.kind !== "wheel") console.log(id, puzzle.kind);
    else console.log(id, ...guesses.map((guess) => judge(puzzle, [...guess.toUpperCase()])));
  }
}
