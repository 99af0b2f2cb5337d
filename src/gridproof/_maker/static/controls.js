// The page's settings, each declared once: where it is kept, what it is called, and its choices.
import { config, el } from "./dom.js";

const capital = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
const named = (names) => Object.fromEntries(names.map((name) => [name, capital(name)]));
const languages = Object.fromEntries(config.languages);
const sheetLanguages = config.languages.filter(([code]) => config.sheet_languages.includes(code));

const field = (name, label, placeholder) => ({ name, label, placeholder });
const tick = (name, label, usual = false) => ({ name, label, type: "checkbox", usual });
/** `unset` names the choice that leaves the option out. */
const menu = (name, label, unset, choices) => ({ name, label, unset, choices });
const kept = (group, controls, more) => controls.map((control) => ({ ...control, group, ...more }));

const LEVELS = {
  1: "1: a five-year-old",
  2: "2: easy",
  3: "3: medium",
  4: "4: hard",
  5: "5: expert",
};
const style = menu(
  "style",
  "Style",
  "Plain",
  named(config.styles.filter((name) => name !== "plain")),
);

// A change to one of these needs a new grid. A change to any other option keeps the words in place.
export const LAYOUT = kept("options", [
  menu("level", "Level", "None set", LEVELS),
  field("size", "Size", "Automatic"),
  menu("shape", "Shape", "Square", named(config.shapes)),
  menu("directions", "Directions", "By level", {
    easy: "Across and down",
    medium: "Diagonals too",
    hard: "All eight",
  }),
  menu("prefer", "Layout", "By level", {
    compact: "Compact",
    crossings: "Most crossings",
    tall: "Tall",
    branching: "Branching",
  }),
  field("pick", "Use only this many words", "All"),
  menu("effort", "Search", "Usual", { 0.2: "Quick", 4: "Thorough" }),
  field("seed", "Seed"),
  tick("tight", "Smallest square"),
]);

export const FOREMOST = [{ ...field("title", "Title"), group: "options" }, LAYOUT[0]];
export const SECTIONS = {
  "The sheet": kept("look", [
    style,
    menu("paper", "Paper", "Letter", { a4: "A4", a5: "A5", a3: "A3", legal: "Legal" }),
    menu("keys", "Answer key", "After the puzzles", {
      separate: "In its own file",
      none: "Left out",
    }),
    menu("per_page", "Sheets to a page", "One", { 2: "Two", 4: "Four" }),
    menu("sheet_language", "Instructions in", "Automatic", Object.fromEntries(sheetLanguages)),
    menu("list_order", "List order", "By style", {
      given: "As typed",
      alphabetical: "A to Z",
      length: "By length",
    }),
    field("note", "A note under the puzzle"),
    menu("word_bank", "Word bank", "By level", { true: "Shown", false: "Hidden" }),
    menu("hints", "First letters", "By level", { true: "Shown", false: "Hidden" }),
    tick("lowercase", "Lower case"),
    tick("large_print", "Large print"),
    tick("grid_lines", "Grid lines"),
    tick("translations", "List each word with its clue"),
    tick("reveal", "Hints in the playable game", true),
  ]),
  "Size and layout, which make a new grid": LAYOUT.slice(1),
  "Class set": kept("set", [
    field("copies", "Different copies like this one", "1"),
    ...Object.keys(LEVELS).map((n) => field(`level${n}`, `Copies at level ${LEVELS[n]}`, "0")),
  ]),
  "Hidden words and more": kept("options", [
    menu("show", "The sheet lists", "Words", { clues: "Clues", scrambled: "Scrambled words" }),
    field("message", "Hidden message"),
    field("solution", "Solution word"),
    field("bonus", "Bonus words"),
    field("ban", "Also keep out"),
    field("given", "Letters given", "By level"),
    menu("language", "The words' language", "Automatic", languages),
    tick("fill_in", "Fill-in, with no clues"),
    tick("groups", "Allow separate groups"),
    tick("partial", "Leave out words that cannot join"),
  ]),
};
export const SETTINGS = [...FOREMOST, ...Object.values(SECTIONS).flat()];

const yesNo = (yes, no) => ({ true: yes, false: no });
const columns = Object.fromEntries(
  [..."ABCDEFGHIJKL"].map((letter, i) => [i + 1, `Column ${letter}`]),
);
export const READING = [
  menu("sheet", "Sheet", "Automatic", {}),
  menu("separator", "Divided by", "Automatic", {
    ...{
      line: "Nothing: one word a line",
      space: "Spaces",
      comma: "Commas",
      semicolon: "Semicolons",
    },
    ...{
      tab: "Tabs",
      colon: "Colons",
      dash: "Dashes",
      "/": "Slashes",
      "=": "Equals signs",
      "|": "Bars",
    },
  }),
  menu("clues", "After a word comes", "Automatic", yesNo("Its clue", "Another word")),
  menu("word_column", "Words from", "Automatic", columns),
  menu("clue_column", "Clues from", "Automatic", columns),
  menu("header", "The first row is", "Automatic", yesNo("Headings", "Words")),
  menu("skip", "Lines to pass over", "Automatic", {
    0: "None",
    1: "1",
    2: "2",
    3: "3",
    4: "4",
    5: "5",
  }),
  menu("first_form", "Brackets and slashes", "Left out of the grid", { false: "Part of the word" }),
  menu("encoding", "Code page", "Automatic", {
    ...{ "utf-8": "Unicode", cp1252: "Western", cp1250: "Central European", cp1251: "Cyrillic" },
    ...{ cp1253: "Greek", cp1254: "Turkish", cp1255: "Hebrew", cp1256: "Arabic", cp1257: "Baltic" },
    ...{ cp874: "Thai", cp932: "Japanese", cp949: "Korean", gb18030: "Chinese, simplified" },
    ...{ cp950: "Chinese, traditional", "mac-roman": "Old Mac", "koi8-r": "KOI8", cp850: "DOS" },
  }),
];

export const BOOK = [
  field("title", "Book title"),
  field("subtitle", "Subtitle"),
  field("author", "Author"),
  field("blurb", "Back cover text"),
  menu("trim", "Page size", "8.5 x 11 in", {
    "8x10": "8 x 10 in",
    "6x9": "6 x 9 in",
    a4: "A4",
    a5: "A5",
  }),
  { ...style, label: "Book style" },
  tick("large_print", "Large print book"),
];
const kinds = Object.entries(config.kinds).map(([name, { label }]) => [name, label]);
export const BOOK_LISTS = [
  menu("kind", "Make each list a", kinds[0][1], Object.fromEntries(kinds.slice(1))),
  tick("graded", "Rise through the levels"),
];

/** Undefined where the control is at its usual setting. */
function valueIn(control, input) {
  if (control.type === "checkbox")
    return input.checked === control.usual ? undefined : input.checked;
  if (control.choices && ["true", "false"].includes(input.value)) return input.value === "true";
  return input.value === "" ? undefined : input.value;
}

/** A labelled control. `onChange` gets its value. */
export function controlFor(control, onChange) {
  const { name, label, type, choices, unset, placeholder } = control;
  const input = choices
    ? el("select", { name }, new Option(unset, ""))
    : el("input", { name, type, placeholder, dir: !type && "auto" });
  for (const [value, text] of Object.entries(choices ?? {})) input.add(new Option(text, value));
  input.addEventListener("input", () => onChange(valueIn(control, input)));
  const node = type ? el("label", { class: "tick" }, input, label) : el("label", {}, label, input);
  function show(value) {
    if (type) input.checked = value ?? control.usual;
    else if (input.value !== String(value ?? "")) input.value = value ?? "";
  }
  show(undefined);
  return { ...control, node, input, show };
}

/** Controls that keep their values in a plain object. */
export function formOf(form, controls, values, onChange = () => {}) {
  const made = controls.map((control) =>
    controlFor(control, (value) => {
      values[control.name] = value;
      onChange();
    }),
  );
  form.append(...made.map((control) => control.node));
  form.addEventListener("submit", (event) => event.preventDefault());
  return made;
}
