// The words that a board's letters can spell, and the score of what is on it.

const SHORTEST = 3;

/** Gzipped lines, each a digit for the letters shared with the word before, and then the rest. */
export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const words = new Set();
  let word = "";
  for (const line of (await new Response(stream).text()).split("\n")) {
    word = word.slice(0, Number(line[0])) + line.slice(1);
    words.add(word);
  }
  return words;
}

/** Each scoring run, as its cells. `letters` maps "row,column" to a letter's one-character code. */
export function scoringRuns(letters, words) {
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
        spelled += letters.get(at);
        if (cells.length >= SHORTEST && words.has(spelled)) runs.push([...cells]);
        at = String([row + down * cells.length, column + across * cells.length]);
      }
    }
  }
  return runs;
}
