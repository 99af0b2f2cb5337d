// The form: filling it from the engine's own list of options, reading it, and remembering it.

// Later releases must still read what is stored under this name: add fields only.
const STORED = "gridproof:maker";
const LITERAL = { header: false, skip: 0, numbering: false };
const READINGS = {
  lines: { separator: "tab", clues: true, ...LITERAL },
  clues: { clues: true },
  words: { clues: false },
  spaces: { separator: "space" },
};
const FORMATS = {
  pdf: "PDF",
  html: "Playable page",
  png: "PNG picture",
  svg: "SVG picture",
  txt: "Text",
  json: "Gridproof file",
  ipuz: "ipuz",
  puz: "Across Lite",
  jpz: "jpz",
};

export const $ = (id) => document.getElementById(id);
export const form = $("form");
const controls = [...form.elements].filter((control) => control.name && control.type !== "radio");
const valueIn = (control) => (control.type === "checkbox" ? control.checked : control.value);
let config;

export function shuffle() {
  form.elements.seed.value = 1 + Math.floor(Math.random() * 999_999_998);
}

export function setUp(given) {
  config = given;
  const { elements } = form;
  const capital = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  for (const [value, { label }] of Object.entries(config.kinds)) {
    const tab = $("kind-tab").content.cloneNode(true).firstElementChild;
    Object.assign(tab.control, { value, checked: !$("kinds").childElementCount });
    tab.append(label);
    $("kinds").append(tab);
  }
  for (const [code, name] of config.languages) elements.language.add(new Option(name, code));
  for (const name of config.shapes) elements.shape.add(new Option(capital(name), name));
  for (const name of Object.keys(config.themes)) $("theme").add(new Option(capital(name), name));
  $("upload").accept =
    `.txt,.csv,.tsv,.docx,.ewl,.md,.json${config.runtime ? "" : ",.xlsx,.xls,.ods"}`;
  const declared = Object.assign({}, ...Object.values(config.options));
  for (const control of controls.filter(({ name }) => name in declared)) {
    const option = declared[control.name];
    control.title = option.help;
    if (control.tagName === "SELECT" && typeof option.default === "string")
      control.value = option.default;
  }
  shuffle();
  try {
    for (const [name, value] of Object.entries(JSON.parse(localStorage.getItem(STORED)) ?? {})) {
      // Words typed while the page was loading are newer than the stored ones.
      if (!elements[name] || (name === "words" && elements.words.value)) continue;
      elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
    }
  } catch {
    // Nothing usable is stored.
  }
}

function remember() {
  const values = Object.fromEntries(controls.map((control) => [control.name, valueIn(control)]));
  try {
    localStorage.setItem(STORED, JSON.stringify({ ...values, kind: form.elements.kind.value }));
  } catch {
    // Storage may be full or forbidden.
  }
}

export function offerFormats(kind) {
  const before = $("format").value;
  const usable = (name) =>
    config.formats.includes(name) && config.kinds[kind].formats.includes(name);
  const names = Object.keys(FORMATS).filter(usable);
  $("format").replaceChildren(
    ...names.map((name) => new Option(FORMATS[name], name, false, name === before)),
  );
}

/** Shows the controls that suit the kind of puzzle, stores the form, and returns its request. */
export function request() {
  const { kind, words, reading } = form.elements;
  const made = {
    kind: kind.value,
    words: words.value,
    reading: READINGS[reading.value],
    options: {},
    look: {},
  };
  for (const control of controls.filter((each) => each !== words && each !== reading)) {
    const { kind: only = kind.value, needs } = control.dataset;
    const group = control.name in config.options.look ? "look" : "options";
    const known = group === "look" || control.name in config.options[kind.value];
    const shown = known && only === kind.value && (!needs || config.formats.includes(needs));
    control.closest("label").hidden = !shown;
    if (shown && valueIn(control)) made[group][control.name] = valueIn(control);
  }
  $("alternatives").hidden = !config.kinds[kind.value].alternatives;
  remember();
  return made;
}

/** Words whose reading is settled already, as from a file or a theme. */
export function setWords(pairs) {
  const plain = pairs.every(([word]) => /^[\p{L}\p{M}][\p{L}\p{M} '’-]*$/u.test(word));
  const quoted = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
  const clued = pairs.every(([, clue]) => clue);
  const line = (pair) =>
    plain && clued ? pair.join(": ") : pair.filter(Boolean).map(quoted).join("\t");
  form.elements.words.value = `${pairs.map(line).join("\n")}\n`;
  form.elements.reading.value = plain && clued ? "" : "lines";
}
