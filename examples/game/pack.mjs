// @ts-check
// Loads a pack of block boards and scores them, as a game would. Run: node pack.mjs PACK
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @import { Board, Catalog } from "../../src/gridproof/schemas/gridproof.js" */

/** Each word, in capitals, with a space between its letters. @param {string} text */
export function unpack(text) {
  const words = new Set();
  for (const [, length, packed] of text.matchAll(/^(\d+)=(.*)$/gm)) {
    const letters = text.includes(" ") ? packed.split(" ") : [...packed];
    for (let i = 0; i < letters.length; i += Number(length)) {
      words.add(
        letters
          .slice(i, i + Number(length))
          .join(" ")
          .toUpperCase(),
      );
    }
  }
  return words;
}

/** @param {string} folder */
export async function loadPack(folder) {
  const read = (/** @type {string} */ name) => readFile(join(folder, name), "utf8");
  /** @type {Catalog} */
  const catalog = JSON.parse(await read("catalog.json"));
  /** @type {Board[]} */
  const boards = [];
  for (const stage of catalog.stages) boards.push(JSON.parse(await read(stage.file)));
  return { catalog, boards, words: unpack(await read("dictionary.txt")) };
}

/** A point for each run of three letters or more, across or down, that is a word.
 * @param {(string | null)[][]} grid null is an empty cell @param {Set<string>} words */
export function score(grid, words) {
  let points = 0;
  for (const line of [...grid, ...grid[0].map((_, column) => grid.map((row) => row[column]))]) {
    for (let start = 0; start < line.length; start++) {
      for (let end = start + 3; end <= line.length; end++) {
        const run = line.slice(start, end);
        if (!run.includes(null) && words.has(run.join(" ").toUpperCase())) points++;
      }
    }
  }
  return points;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { boards, words } = await loadPack(process.argv[2]);
  for (const board of boards) console.log(board.id, score(board.grid, words), "of", board.score);
}
