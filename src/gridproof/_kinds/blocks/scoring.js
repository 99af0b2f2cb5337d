// The words that a board's letters can spell, and the score of what is on it.
import { inflated } from "../../_output/player/dom.js";

const SHORTEST = 3;

/** Gzipped lines, each a digit for the letters shared with the word before, and then the rest. */
export async function unpack(packed) {
  const words = new Set();
  let word = "";
  for (const line of (await inflated(packed, "gzip")).split("\n")) {
    word = word.slice(0, Number(line[0])) + line.slice(1);
    words.add(word);
  }
  return words;
}

/** Each scoring run, as its cells. `letters` maps "row,column" to a letter, and `codes` that to one character. */
export function scoringRuns(letters, words, codes) {
  const runs = [];
  for (const start of letters.keys()) {
    const [row, column] = start.split(",").map(Number);
    for (const [down, across] of [
      [0, 1],
      [1, 0],
    ]) {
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
