// Building elements, and the small things that every game says and counts with.

const DRAWN = new Set(["svg", "line"]);

/** Makes an element. Strings become text nodes, so a user's text can never become markup. */
export function el(tag, attributes = {}, ...children) {
  const node = DRAWN.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** What the page holds once for all its puzzles: `say`, `look`, and whatever a kind shares. */
export const page = {};

export function say(key, values = {}) {
  return page.say[key].replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
}

/** Returns a grid's capitals in the case that the sheet shows them in. */
export function cased(letters, language) {
  return page.look.lowercase ? letters.toLocaleLowerCase(language === "tr" ? "tr" : "en") : letters;
}

export const button = (key, click) => el("button", { type: "button", click }, say(key));

export function iconButton(icon, label, click) {
  return el(
    "button",
    { type: "button", class: "icon", "aria-label": label, title: label, click },
    icon,
  );
}

/** Returns a word's picture, if any. It has no label, which would give the answer away. */
export const pictureOf = (word) =>
  word.picture ? el("img", { class: "picture", src: word.picture, alt: "" }) : "";

export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
export const cellName = ([row, column]) => say("cell", { row: row + 1, column: column + 1 });

/** Makes a grid of elements, always laid out left to right, as positions are stored. */
export function gridOf(puzzle, attributes, cellOf) {
  const cells = new Map();
  const rows = puzzle.grid.map((letters, row) => {
    const made = letters.map((letter, column) => {
      const cell = letter ? cellOf([row, column], letter) : el("div", { class: "gap" });
      cell.setAttribute("role", "gridcell");
      if (letter) cells.set(String([row, column]), cell);
      return cell;
    });
    return el("div", { role: "row" }, ...made);
  });
  const grid = el("div", { class: "grid", role: "grid", dir: "ltr", ...attributes }, ...rows);
  grid.setAttribute("aria-label", puzzle.title);
  grid.classList.toggle("wide", puzzle.wide);
  return { grid, cellAt: (at) => cells.get(String(at)), cells };
}

/** Stops the browser taking a quick drag for a flick, and ignoring the tap that follows it. */
export function claimDrags(node) {
  node.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

/** Returns the next cell that way, across any gap, or `from` if there is none. */
export function beyond(puzzle, from, step) {
  for (let at = plus(from, step); puzzle.grid[at[0]]?.[at[1]] !== undefined; at = plus(at, step)) {
    if (puzzle.grid[at[0]][at[1]]) return at;
  }
  return from;
}

/** Returns the text that `seal` in game.py hid, or null if this is not its secret. */
export function unseal(secret, sealed) {
  let state = 0x811c9dc5;
  const mix = (byte) => {
    state = Math.imul(state ^ byte, 0x01000193) >>> 0;
    return state >>> 24;
  };
  for (const byte of new TextEncoder().encode(secret)) mix(byte);
  const bytes = Uint8Array.from(atob(sealed), (c, i) => c.charCodeAt(0) ^ mix(i % 256));
  return bytes.slice(0, 4).some(Boolean) ? null : new TextDecoder().decode(bytes.slice(4));
}

const MOST_INFLATED = 40_000_000; // bytes

/** Returns the text in compressed base64 data, as a page, a link or a course's record holds it. */
export async function inflated(text, format = "deflate-raw") {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_INFLATED) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
  return new Response(stream.pipeThrough(limit)).text();
}

export async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
