// Showing what the engine said. Only its own markup goes in as HTML, and it escapes users' text.

import { $ } from "./form.js";

// The engine names an option as the way out; here the way out is a control.
const CONTROLS = [
  [/(give |or )?`partial=True` to/g, "$1tick “Leave out words that cannot join” to"],
  [/`groups=True`/g, "tick “Allow separate groups”"],
  [/`ban`/g, "“Also keep out”"],
  [/`show="clues"`/g, "Listing clues"],
  [/`tight`/g, "“Smallest square”"],
  [/`separator="space"`/g, "Read as “Split at spaces”"],
  [/`(separator="line"|skip=0|header=False|numbering=False)`/g, "Read as “One entry a line”"],
  [/`clues=False`/g, "Read as “Words only”"],
  [/`clues(=True)?`/g, "Read as “Words with clues”"],
  [/`(\w+)(?:="?([^`"]+)"?)?`/g, (_, name, value) => (value ? `${name} ${value}` : name)],
  [/give tick/g, "tick"],
  [/^(Impossible|Not found): /, ""],
];

// An error that names more words than this is about the whole list.
const MOST_BLAMED = 12;

export function plainly(message) {
  const text = CONTROLS.reduce((said, [flag, control]) => said.replace(flag, control), message);
  return text[0].toUpperCase() + text.slice(1);
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

export function showStatus(text, checked = false) {
  $("status").textContent = text;
  $("status").classList.toggle("checked", checked);
}

export function showNotes(notes) {
  $("notes").replaceChildren(...[...new Set(notes)].map((note) => element("li", plainly(note))));
}

/** `problems` maps a word's text to what is wrong with it. */
export function showWords(words, problems = new Map()) {
  const items = words.map(({ text, letters, clue }) => {
    const item = element("li", element("bdi", text));
    item.title = [letters.join(" "), clue].filter(Boolean).join(": ");
    if (problems.has(text)) {
      item.className = "problem";
      item.append(` ${problems.get(text)}`);
    }
    return item;
  });
  $("read").replaceChildren(...items);
}

/** For each word that an error is about, the part of its message that names the word. */
export function besideWords({ message, words = [] }) {
  const parts = message.replace(/^(Impossible|Not found): /, "").split(/; |(?<=\.) (?=[A-Z])/);
  const about = (word) => parts.find((part) => part.includes(`"${word}"`)) ?? parts[0];
  const said = (word) => about(word).replace(/^"[^"]*" (?!and )/, "");
  return new Map(words.length > MOST_BLAMED ? [] : words.map((word) => [word, said(word)]));
}

export function showProblem(message = "") {
  $("problem").hidden = !message;
  $("problem").textContent = message && plainly(message);
}

/** The puzzle on show no longer matches the form, so nothing may be done with it. */
export function showStale() {
  $("paper").classList.add("stale");
  $("layouts").replaceChildren();
  for (const button of $("actions").querySelectorAll("button")) button.disabled = true;
}

export function showPuzzle(puzzle) {
  $("paper").hidden = !puzzle;
  $("empty").hidden = Boolean(puzzle);
  $("paper").classList.remove("stale");
  $("sheet").innerHTML = puzzle?.sheet ?? "";
  $("key").innerHTML = puzzle?.key ?? "";
  for (const button of $("actions").querySelectorAll("button")) button.disabled = !puzzle;
  const checked = puzzle?.verdict === "proven";
  showStatus(
    checked ? `✓ Key checked: all ${puzzle.document.words.length} words read back` : "",
    checked,
  );
}

export function showLayouts(puzzles, chosen, choose) {
  const buttons = (puzzles.length > 1 ? puzzles : []).map((puzzle) => {
    const { size, density, crossings } = puzzle.document.measures;
    const button = element("button");
    button.innerHTML = puzzle.figure;
    button.append(`${size.join("×")}, ${density}% full, ${crossings} crossings`);
    button.type = "button";
    button.setAttribute("aria-pressed", puzzle === chosen);
    button.onclick = () => choose(puzzle);
    return button;
  });
  $("layouts").replaceChildren(...buttons);
}
