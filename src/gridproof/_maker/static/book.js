// The book's own screen: its puzzles in order, and its pages and cover as they will print.
import { edit, editorControls } from "./book-editor.js";
import {
  amend,
  book,
  canUndo,
  entriesOf,
  entryAt,
  isReady,
  makeReady,
  present,
  reorder,
  restore,
  stored,
  undo,
  unmade,
} from "./book-store.js";
import { formOf } from "./controls.js";
import { button, config, counted, download, el, onFile, uploadOf } from "./dom.js";
import { cancel, Refusal, run } from "./engine.js";
import { described, describedRecord, nameOf } from "./library.js";
import { documentOf, refresh, wordsIn } from "./making.js";
import { showStatus, withoutAdvice } from "./messages.js";
import { freshSeed, savedWorks } from "./store.js";
import { rowsOf } from "./table.js";

const LANE = "book";
const PAUSE_IN_TYPING = 700;
const TERM = /"[^"\n]*"|`([^`=]+)(?:=[^`]*)?`|\b(trim)\b/g;

/** Returns a message with this screen's names for options. Advice that needs others is left out. */
function inBookWords(message, kind = Object.keys(config.kinds)[0]) {
  const controls = [...config.book, ...editorControls(kind)];
  const labelOf = (name) => controls.findLast((control) => control.name === name)?.label;
  const isUsable = (sentence) =>
    [...sentence.matchAll(TERM)].every(([, name]) => !name || labelOf(name));
  return withoutAdvice(message)
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence, index) => !index || isUsable(sentence))
    .join(" ")
    .replace(/\bgive `/g, "choose `")
    .replace(/\bGive `/g, "Choose `")
    .replace(TERM, (whole, name, bare) => {
      const label = labelOf(name ?? bare);
      return label ? `“${label}”` : (name?.replaceAll("_", " ") ?? whole);
    });
}

const list = el("ol", { id: "book-puzzles", "aria-label": "The book's puzzles" });
const saved = el("ul");
const [making, settings] = [el("div", { class: "pair" }), el("div", { class: "pair" })];
const pages = el("div", { id: "book-pages" });
const notes = el("ul", { class: "notes", "aria-label": "Before you print" });
let timer;

/** Runs a task in place of any other of the book's. */
function work(doing, task) {
  clearTimeout(timer);
  return run(LANE, doing, (ask) =>
    task(ask).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      showStatus(inBookWords(error.message), "problem");
    }),
  );
}

/** Makes the puzzles that are yet to be made. Returns whether the book can be printed. */
async function makePuzzles(ask) {
  const { order } = book();
  for (const [index, key] of order.entries()) {
    if (isReady(entryAt(key))) continue;
    showStatus(`Making puzzle ${index + 1} of ${order.length}…`, "busy");
    await makeReady(ask, key);
    list.querySelector(`[data-key="${key}"] > .summary`)?.replaceWith(summaryOf(entryAt(key)));
  }
  const failed = order.findIndex((key) => entryAt(key).problem);
  if (failed >= 0) {
    const { problem, kind } = entryAt(order[failed]);
    const advice = "Under Puzzles, edit or remove it.";
    showStatus(`Puzzle ${failed + 1}: ${inBookWords(problem, kind)} ${advice}`, "problem");
  } else if (order.length)
    showStatus(`Keys checked: ${counted(order.length, "puzzle")}`, "checked");
  else showStatus("The book is empty. Under Puzzles, add some.");
  return failed < 0 && order.length > 0;
}

async function bound(ask, preview) {
  const { order, settings, collection } = book();
  const entries = order.map(entryAt);
  showStatus("Setting the pages…", "busy");
  const documents = entries.map((entry) => entry.document);
  const looks = entries.map(({ look, section }) => ({ ...look, section }));
  const reply = await ask("book", { documents, looks, book: settings, collection, preview });
  notes.replaceChildren(...reply.notes.map((note) => el("li", { dir: "auto" }, inBookWords(note))));
  return reply;
}

async function showPages(ask) {
  const { files } = await bound(ask, true);
  const figures = files.map(({ data }, number) => {
    const alt = number ? `Page ${number}` : "The cover";
    return el("img", { src: `data:image/png;base64,${data}`, alt, loading: "lazy" });
  });
  pages.replaceChildren(...figures);
  pages.className = "";
  showStatus(`Keys checked: ${counted(files.length - 1, "page")} and a cover`, "checked");
}

async function downloadBook(ask) {
  if (!(await makePuzzles(ask))) return;
  if (pagesTab.checked && pages.className) await showPages(ask);
  const { files } = await bound(ask, false);
  restore({ ...present(), saved: Date.now(), isHandedOut: true });
  for (const file of files) download(file);
  const done = `Keys checked. Downloaded ${files.map((file) => file.name).join(" and ")}.`;
  const advice = notes.children.length ? " See the notes under Pages and cover." : "";
  showStatus(done + advice, "checked");
}

const catchUp = () =>
  work("Making the book…", async (ask) => {
    if ((await makePuzzles(ask)) && pagesTab.checked && pages.className) await showPages(ask);
  });

function summaryOf(entry) {
  const { kind, rows, options, section, figure, problem } = entry;
  const drawing = figure?.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  const src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  const facts = [
    section,
    config.kinds[kind].label,
    config.kinds[kind].controls.find(({ name }) => name === "activity")?.choices[options.activity],
    rows.length && counted(rows.length, "word"),
    options.level && `level ${options.level}`,
  ];
  const news = (entry.notes ?? []).filter((note) => !note.startsWith("Kept "));
  const said = problem ? [problem] : news;
  return el(
    "div",
    { class: "summary", "data-puzzle": entry.document?.id },
    figure ? el("img", { src, alt: "", loading: "lazy" }) : el("span"),
    described(nameOf(entry), ...facts.filter(Boolean)),
    ...said.map((note) =>
      el("small", { class: problem && "problem", dir: "auto" }, inBookWords(note, kind)),
    ),
  );
}

/** Makes a change to the order, and puts the focus back on a control of the puzzle at `index`. */
function rearrange(order, index, control) {
  reorder(order);
  showBook();
  const item = list.children[Math.min(index, order.length - 1)];
  item?.querySelector(`[aria-label^="${control}"]`).focus();
}

function itemOf(key, index, order) {
  const [name, last] = [nameOf(entryAt(key)), order.length - 1];
  const replace = (entry, control) =>
    rearrange(
      book().order.map((each) => (each === key ? stored(entry) : each)),
      index,
      control,
    );
  const others = () => book().order.filter((each) => each !== key);
  function move(wanted, control) {
    const to = Math.max(0, Math.min(last, Math.round(wanted)));
    place.value = index + 1;
    if (to === index) return;
    // It joins the section that it is moved into, which would otherwise be cut in two.
    const moved = stored({ ...entryAt(key), section: entryAt(order[to]).section });
    rearrange(others().toSpliced(to, 0, moved), to, control);
  }
  function shuffle() {
    const entry = unmade(entryAt(key));
    replace({ ...entry, options: { ...entry.options, seed: freshSeed() } }, "Shuffle");
  }
  const place = el("input", {
    type: "number",
    value: index + 1,
    "aria-label": `Number of ${name}`,
    change: () => move(place.value ? place.value - 1 : index, "Number"),
  });
  const action = (text, click) => button(text, click, `${text} ${name}`);
  const actions = [
    place,
    button("↑", () => move(index - 1, "Move up"), `Move up ${name}`),
    button("↓", () => move(index + 1, "Move down"), `Move down ${name}`),
    action("Edit", () =>
      edit(entryAt(key), `Puzzle ${index + 1}`, (entry) => replace(entry, "Edit")),
    ),
    action("Shuffle", shuffle),
    action("Remove", () => rearrange(others(), index, "Remove")),
  ];
  return el(
    "li",
    { class: "card", "data-key": key },
    summaryOf(entryAt(key)),
    el("div", { class: "line" }, ...actions),
  );
}

function add(entries) {
  reorder([...book().order, ...entries.map(stored)]);
  showBook();
}

/** Adds a saved work's puzzle as it is, or each sheet of a week. */
async function addWork(ask, saved) {
  const { kind, options, look, puzzles } = saved;
  const [own, entries] = [
    { kind, rows: config.kinds[kind].takes_list ? wordsIn(saved) : [], options, look },
    [],
  ];
  const { document: one, documents: week } = puzzles[kind];
  for (const document of week ?? [one]) {
    const { figure } = await ask("check", { document });
    const opened = week && (await ask("open", { document }));
    const sheet = week && {
      kind: document.kind,
      rows: rowsOf(opened.words),
      options: opened.options,
    };
    entries.push({ ...own, ...sheet, document, figure, isSaved: true });
  }
  add(entries);
}

function addLists(lists) {
  const withRows = lists.map(({ words, ...own }) => ({ ...own, rows: rowsOf(words) }));
  add(entriesOf(withRows, book().making));
}

const upload = el("input", {
  type: "file",
  id: "book-upload",
  accept: ".xlsx,.xls,.ods,.csv,.tsv",
});
const reading = el("ul", { class: "notes", "aria-label": "Notes on your spreadsheet" });
onFile(upload, (file) =>
  work("Reading the spreadsheet…", async (ask) => {
    const { lists, notes } = await ask("lists", await uploadOf(file));
    reading.replaceChildren(...notes.map((note) => el("li", { dir: "auto" }, inBookWords(note))));
    addLists(lists);
  }),
);

/** A collection that starts a book also gives it a title and a look, where none is chosen. */
async function addCollection(ask, name) {
  const { title, drawings, lists } = await ask("collection", { name });
  if (!book().order.length) {
    const { settings, suggested } = book();
    const isChosen = ([key, value]) => value !== undefined && value !== suggested?.[key];
    const chosen = Object.entries(settings).filter(isChosen);
    const own = { title, style: "classic", cover_drawings: drawings.join(" ") };
    amend({
      settings: { ...own, ...Object.fromEntries(chosen) },
      suggested: own,
      collection: name,
    });
    showForms();
  }
  addLists(lists);
}

const collections = el(
  "select",
  { "aria-label": "Add a collection" },
  new Option("Add a collection…", ""),
  ...Object.entries(config.collections).map(([name, title]) => new Option(title, name)),
);
collections.onchange = () => {
  const name = collections.value;
  collections.value = "";
  work("Reading the collection…", (ask) => addCollection(ask, name));
};

function showForms() {
  const [forLists, forBook] = [{ ...book().making }, { ...book().settings }];
  making.replaceChildren(...formOf(config.book_lists, forLists, () => amend({ making: forLists })));
  function changed() {
    amend({ settings: { ...forBook } });
    pages.className = "stale";
    cancel(LANE);
    clearTimeout(timer);
    timer = setTimeout(catchUp, PAUSE_IN_TYPING);
  }
  settings.replaceChildren(...formOf(config.book, forBook, changed));
}

function showBook() {
  const { order } = book();
  const bound = new Set(order.map((key) => entryAt(key).document?.id));
  const choices = savedWorks().map((record) => {
    const { work: each } = record;
    const click = () => work("Adding the puzzle…", (ask) => addWork(ask, each));
    const adding = button("Add", click, `Add ${nameOf(each)}`);
    const id = documentOf(each)?.id;
    if (!id) return el("li", {}, describedRecord(record), "Not finished");
    return el("li", {}, describedRecord(record), bound.has(id) ? "In the book" : adding);
  });
  saved.replaceChildren(...(choices.length ? choices : [el("li", {}, "You have made none yet.")]));
  list.replaceChildren(...order.map(itemOf));
  undoing.disabled = !canUndo();
  emptying.disabled = !order.length;
  pages.className = "stale";
  if (!order.length) for (const node of [pages, notes]) node.replaceChildren();
  catchUp();
}

const tab = (value) => el("input", { type: "radio", name: "book-view", value, change: catchUp });
const [puzzlesTab, pagesTab] = [tab("puzzles"), tab("pages")];
const undoing = button("Undo", () => {
  undo();
  showBook();
});
const emptying = button("Remove all", () => rearrange([], 0));

const top = el(
  "div",
  { class: "line bar" },
  el("h2", { id: "book-heading" }, "Your book"),
  undoing,
  el("form", { method: "dialog" }, el("button", {}, "Close")),
  el(
    "div",
    { class: "tabs", role: "radiogroup", "aria-label": "Show" },
    el("label", {}, puzzlesTab, "Puzzles"),
    el("label", {}, pagesTab, "Pages and cover"),
  ),
);
const adding = el(
  "div",
  { class: "card" },
  making,
  el(
    "div",
    { class: "pair" },
    el("label", { class: "button" }, "Add a spreadsheet", upload),
    collections,
  ),
  el("small", {}, "A spreadsheet has a title at the top of each column, and its words below."),
  reading,
  el("details", {}, el("summary", {}, "Add from My puzzles"), saved),
  emptying,
);
const isWide = matchMedia("(min-width: 55rem)").matches; // On a phone, the pages come into view.
const choosing = el(
  "details",
  { open: isWide && "" },
  el("summary", {}, "Title, page size and cover"),
  settings,
);
const downloading = button("Download book and cover", () => work("Making the book…", downloadBook));
downloading.className = "main";
const screen = el(
  "dialog",
  { id: "book-screen", "aria-labelledby": "book-heading" },
  top,
  el("section", { class: "puzzles" }, adding, list),
  el("section", { class: "pages" }, el("div", { class: "card" }, choosing, notes), pages),
  el("p", { role: "status" }),
  el("div", { class: "line bar" }, downloading),
);
screen.addEventListener("close", () => {
  clearTimeout(timer);
  cancel(LANE);
  refresh(); // It puts the page's own status back.
});
document.body.append(screen);

export function openBook() {
  puzzlesTab.checked = true;
  screen.showModal();
  showForms();
  showBook();
}
