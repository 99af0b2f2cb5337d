// The dialog that edits one puzzle of the book.
import { unmade } from "./book-store.js";
import { formOf } from "./controls.js";
import { button, config, el } from "./dom.js";
import { wordsOf } from "./making.js";

const kindControl = config.book_lists.find(({ name }) => name === "kind");
const OWN_CONTROLS = [
  { ...kindControl, label: "Kind" },
  { name: "section", label: "Section", unset: "None" },
];
const NOTE = config.look.filter(({ name }) => name === "note");

export const editorControls = (kind) => [...config.kinds[kind].controls, ...NOTE];

function rowOf(row, hasSentences) {
  const cell = (name, label) => {
    const input = ({ target }) => Object.assign(row, { [name]: target.value });
    const attributes = { value: row[name] ?? "", "aria-label": label, dir: "auto", input };
    return el("td", {}, el("input", attributes));
  };
  const { text, form, picture } = row;
  const shown = el("span", {}, picture?.startsWith("data:") ? "Photo" : (picture ?? ""));
  const word = cell("text", "Word");
  // The picture belongs to the word as it was, so a new word does not inherit it.
  word.addEventListener("input", () => {
    shown.hidden = row.text.trim() !== text.trim();
    Object.assign(row, shown.hidden ? { form: undefined, picture: "" } : { form, picture });
  });
  return el(
    "tr",
    {},
    word,
    cell("clue", "Clue"),
    hasSentences ? cell("sentence", "Sentence") : "",
    el("td", {}, shown),
  );
}

/** Returns the entry that a draft asks for. Its words stay in place unless its layout changed. */
function edited(entry, draft) {
  const [{ controls, takes_list }, old] = [config.kinds[draft.kind], entry.document ?? entry.keep];
  const isSame = (name) => JSON.stringify(entry[name]) === JSON.stringify(draft[name]);
  if (!entry.problem && ["kind", "rows", "options"].every(isSame)) return { ...entry, ...draft };
  const hasLayout = controls.every(
    ({ name, new_grid }) => !new_grid || entry.options[name] === draft.options[name],
  );
  const texts = new Set(draft.rows.map((row) => row.text.trim()));
  const stays = takes_list && old?.kind === draft.kind && hasLayout;
  return {
    ...draft,
    keep: stays && wordsOf(old).some(({ text }) => texts.has(text)) ? old : undefined,
  };
}

/** Shows the editor. However it is closed, `use` gets the entry if anything was changed. */
export function edit(entry, heading, use) {
  const draft = structuredClone(unmade(entry));
  const [settings, more, body] = [
    el("div", { class: "pair" }),
    el("div", { class: "pair" }),
    el("tbody"),
  ];
  const hasSentences = entry.rows.some((row) => row.sentence);
  const columns = ["Word", "Clue", ...(hasSentences ? ["Sentence"] : [])];
  const usualKind = Object.keys(config.kinds)[0];

  function showSettings() {
    const { controls } = config.kinds[draft.kind];
    const isTop = ({ section }) => section === config.sections[0];
    const form = (own, values) => formOf(own, values, () => {});
    settings.replaceChildren(
      ...form(controls.filter(isTop), draft.options),
      ...form(NOTE, draft.look),
    );
    more.replaceChildren(
      ...form(
        controls.filter((each) => !isTop(each)),
        draft.options,
      ),
    );
  }
  function addRow() {
    draft.rows.push({ text: "", clue: "" });
    body.append(rowOf(draft.rows.at(-1), hasSentences));
    body.lastChild.querySelector("input").focus();
  }
  function close() {
    removeEventListener("pagehide", close);
    dialog.remove();
    draft.rows = draft.rows.filter((row) => row.text.trim());
    if (JSON.stringify(draft) !== JSON.stringify(unmade(entry))) use(edited(entry, draft));
  }

  const { takes_list } = config.kinds[entry.kind];
  const own = { kind: draft.kind === usualKind ? undefined : draft.kind, section: draft.section };
  const ownForm = formOf(OWN_CONTROLS.slice(takes_list ? 0 : 1), own, () => {
    Object.assign(draft, { section: own.section, kind: own.kind ?? usualKind });
    showSettings();
  });
  const words = el(
    "div",
    { hidden: !takes_list && "" },
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...columns.map((name) => el("th", {}, name)))),
      body,
    ),
    el(
      "div",
      { class: "line" },
      button("Add a word", addRow),
      el("small", {}, "Empty a word to remove it."),
    ),
  );
  const dialog = el(
    "dialog",
    { id: "book-editor", "aria-label": heading, close },
    el("h2", {}, heading),
    el("div", { class: "pair" }, ...ownForm),
    settings,
    words,
    el("details", {}, el("summary", {}, "More settings"), more),
    el("form", { method: "dialog" }, el("button", { class: "main" }, "Done")),
  );
  showSettings();
  body.append(...draft.rows.map((row) => rowOf(row, hasSentences)));
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("pagehide", close);
}
