// What the three games share: building elements, wording, saved progress and the page's frame.

/** Strings become text nodes, so a user's text can never become markup. */
export function el(tag, attributes = {}, ...children) {
  const drawn = tag === "svg" || tag === "line";
  const node = drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const data = JSON.parse(document.getElementById("data").textContent);

export function say(key, values = {}) {
  return data.say[key].replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
}

export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
export const cellName = ([row, column]) => say("cell", { row: row + 1, column: column + 1 });

// Saved under a puzzle's id. Later releases must still read these records: add fields only.
export function load(id) {
  try {
    return JSON.parse(localStorage.getItem(`gridproof:${id}`)) ?? {};
  } catch {
    return {};
  }
}

export function save(id, progress) {
  try {
    localStorage.setItem(`gridproof:${id}`, JSON.stringify(progress));
  } catch {
    // Storage may be full or forbidden; the game goes on without it.
  }
}

/** A word's picture, or nothing. It has no label, which would give the answer away. */
export const pictureOf = (word) =>
  word.picture ? el("img", { class: "picture", src: word.picture, alt: "" }) : "";

export const button = (key, click) => el("button", { type: "button", click }, say(key));

/** Fills the page, and returns a function that reports how the game stands. */
export function frame(puzzle, buttons, ...content) {
  const status = el("p", { id: "status", role: "status", dir: "auto" });
  const help = el("p", { id: "help", dir: "auto" }, say(`play-${puzzle.kind}`));
  document.body.replaceChildren(
    el("header", {}, el("h1", { dir: "auto" }, puzzle.title), status),
    el("p", { class: "intro", dir: "auto" }, puzzle.intro),
    el("main", { class: puzzle.kind }, ...content),
    el(
      "footer",
      {},
      el(
        "nav",
        {},
        ...buttons,
        button("print", () => print()),
      ),
      help,
    ),
  );
  return (text, won = false) => {
    status.textContent = won ? `${say("solved")} ${text}`.trim() : text;
    document.body.classList.toggle("won", won);
  };
}

/** A grid of elements, always laid out left to right, as positions are stored. */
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
  grid.style.setProperty("--rows", puzzle.grid.length);
  grid.style.setProperty("--columns", puzzle.grid[0].length);
  grid.style.setProperty("--letter", puzzle.wide ? 0.42 : 0.6);
  return { grid, cellAt: (at) => cells.get(String(at)), cells };
}

/** The next cell that way, across any gap. */
export function beyond(puzzle, from, step) {
  for (let at = plus(from, step); puzzle.grid[at[0]]?.[at[1]] !== undefined; at = plus(at, step)) {
    if (puzzle.grid[at[0]][at[1]]) return at;
  }
  return from;
}
