// Starting a game from a link, which holds it all after the #. Later releases must open these too.
import { el, inflated } from "./dom.js";
import { PRIMER } from "./primer.js";
import { start } from "./start.js";

const bytesOf = (text) => new TextEncoder().encode(text);

/** Returns the text of a zlib stream that lacks its start, which is the primer, stored as it is. */
async function afterPrimer(packed) {
  const primer = bytesOf(PRIMER);
  const size = [primer.length & 255, primer.length >> 8];
  const head = [0x78, 0xda, 0, ...size, ...size.map((byte) => byte ^ 255), ...primer];
  const whole = btoa(String.fromCharCode(...head) + atob(packed));
  return (await inflated(whole, "deflate")).slice(PRIMER.length);
}

/** Does what `seal` in game.py does. */
function seal(secret, text) {
  let state = 0x811c9dc5;
  const mix = (byte) => {
    state = Math.imul(state ^ byte, 0x01000193) >>> 0;
    return state >>> 24;
  };
  bytesOf(secret).forEach(mix);
  const plain = [0, 0, 0, 0, ...bytesOf(text)];
  return btoa(String.fromCharCode(...plain.map((byte, i) => byte ^ mix(i % 256))));
}

function sealOf({ at: [row, column], down, length }, grid) {
  const line = down ? grid.slice(row).map((each) => each[column]) : grid[row].slice(column);
  const letters = line.slice(0, length).join(" ");
  return seal(letters, letters);
}

/** Undoes `_unsealed` in links.py. */
function resealed({ grid, squares, ...data }) {
  const seals = grid.flatMap((letters, row) =>
    letters.flatMap((letter, column) =>
      letter ? seal(`${letter} ${row},${column} ${data.id}`, letter) : [],
    ),
  );
  return {
    ...data,
    grid: grid.map((letters) => letters.map((letter) => (letter ? 1 : 0))),
    squares: squares.map((own, index) => own ?? seals[index]),
  };
}

const GAPS = new Map(Object.entries({ ".": null, 0: 0, 1: 1 }));

/** Undoes `_brief` in links.py. */
function inFull(data) {
  const grid = data.grid.map((row) =>
    Array.isArray(row) ? row : [...row].map((cell) => (GAPS.has(cell) ? GAPS.get(cell) : cell)),
  );
  if (!data.words || Array.isArray(data.words)) return { ...data, grid };
  const fields = Object.entries(data.words);
  const words = fields[0][1].map((_, index) => {
    const own = fields.map(([name, values]) => [name, values[index]]);
    const word = Object.fromEntries(own.filter(([, value]) => value !== null));
    return word.at && word.length ? { sealed: sealOf(word, grid), ...word } : word;
  });
  return { ...data, grid, words };
}

/** Returns the game's data. Links of format 1 start with `#game=`, and those of 2 with `#play=`. */
async function linked() {
  const [, name, safe] = /^#(game|play)=(.*)/.exec(location.hash);
  const packed = safe.replaceAll("-", "+").replaceAll("_", "/");
  if (name === "game") return JSON.parse(await inflated(packed, "deflate"));
  const data = inFull(JSON.parse(await afterPrimer(packed)));
  return data.squares ? resealed(data) : data;
}

async function open(phrases, games) {
  const data = await linked();
  if (![1, 2].includes(data.format) || data.stages) throw new RangeError("not a link of ours");
  Object.assign(document.documentElement, {
    lang: data.sheet_language,
    dir: data.rtl ? "rtl" : "ltr",
  });
  document.title = data.title;
  const say = { ...phrases.en, ...phrases[data.sheet_language], ...data.wording };
  await start({ ...data, say, course: false }, games[data.kind]);
}

export function openLink(phrases, games) {
  addEventListener("hashchange", () => location.reload());
  open(phrases, games).catch(() => {
    const problem = "This link is cut short or damaged. Ask for the whole link again.";
    document.body.replaceChildren(
      el("main", { class: "campaign" }, el("p", { role: "alert" }, problem)),
    );
  });
}
