// My puzzles, and the book that is made from them or from a spreadsheet.
import { formOf } from "./controls.js";
import { $, button, config, counted, el, onFile, uploadOf } from "./dom.js";
import { run } from "./engine.js";
import { wordsIn } from "./making.js";
import { showProgress, showStatus, withoutAdvice } from "./messages.js";
import { canPrint, deliver, print, shownPuzzle } from "./outputs.js";
import { blankWork, forget, read, reopen, restore, savedWorks, write } from "./store.js";
import { rowsOf } from "./table.js";

const BOOK_KEY = "gridproof:book";

const nameOf = (work) =>
  work.options.title ||
  wordsIn(work)
    .slice(0, 3)
    .map((row) => row.text)
    .join(", ");

function described(name, ...facts) {
  const small = el("small", {}, facts.join(" · "));
  return el("span", {}, el("b", { dir: "auto" }, name), small);
}

const describedWork = (work, ...more) =>
  described(
    nameOf(work),
    config.kinds[work.kind].label,
    counted(wordsIn(work).length, "word"),
    ...more,
  );

function entry(record) {
  const { work, saved } = record;
  const action = (text, click) => button(text, click, `${text} ${nameOf(work)}`);
  const open = action("Open", () => {
    $("library").close();
    reopen(record);
  });
  const remove = action("Delete", () => {
    forget(work.id);
    const back = action("Bring back", () => {
      restore(record);
      item.replaceWith(entry(record));
    });
    item.replaceChildren(el("span", {}, `Deleted ${nameOf(work)}.`), back);
    back.focus();
  });
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const printing = canPrint ? action("Print", () => print(work)) : "";
  const item = el("li", {}, describedWork(work, when), open, printing, remove);
  return item;
}

$("open-library").onclick = () => {
  const entries = savedWorks().map(entry);
  $("saved").replaceChildren(
    ...(entries.length ? entries : [el("li", {}, "Each puzzle that you make is kept here.")]),
  );
  $("library").showModal();
};

// The book's settings, and the lists of its spreadsheet.
const book = { settings: {}, making: {}, lists: [], ...read("localStorage", BOOK_KEY) };
const keepBook = () => write("localStorage", BOOK_KEY, book);
const listControls = formOf(config.book_lists, book.making, keepBook);
$("book-settings").append(...formOf(config.book, book.settings, keepBook), ...listControls);
let choices = []; // each has its `box`, and a `work` or a `list`

const wasTicked = new Map(); // for each saved work that the user has ticked or unticked
$("book-puzzles").addEventListener("change", () => {
  for (const { work, box } of choices) wasTicked.set(work?.id, box.checked);
});

function showBook() {
  const choice = (own, isTicked, label) => ({
    ...own,
    box: el("input", { type: "checkbox", checked: isTicked && "" }),
    label,
  });
  const lists = book.lists.map((list) => {
    const count = counted(list.rows.length, "word");
    return choice({ list }, true, described(list.title, "From the spreadsheet", count));
  });
  const saved = savedWorks()
    .reverse()
    .map(({ work }) =>
      choice({ work }, wasTicked.get(work.id) ?? !lists.length, describedWork(work)),
    );
  choices = [...lists, ...saved];
  $("book-puzzles").replaceChildren(
    ...choices.map(({ box, label }) => el("li", {}, el("label", { class: "tick" }, box, label))),
  );
  for (const node of listControls) node.hidden = !lists.length;
}

/** Its seed is its place and title, so the same spreadsheet gives the same book. */
function workOf({ title, rows, note }, number, count) {
  const level = book.making.graded ? String(1 + Math.floor((5 * number) / count)) : undefined;
  const kind = book.making.kind ?? Object.keys(config.kinds)[0];
  const options = { title, level, seed: `${number} ${title}` };
  return blankWork({ kind, rows, look: { note }, options });
}

async function makeBook(ask) {
  const ticked = choices.filter(({ box }) => box.checked);
  const count = ticked.filter(({ list }) => list).length;
  const works = ticked.map(({ work, list }, number) => work ?? workOf(list, number, count));
  const documents = [];
  for (const work of works) {
    showStatus(`Making puzzle ${documents.length + 1} of ${works.length}…`, "busy");
    showProgress(documents.length / works.length);
    const named = (error) =>
      Promise.reject(Object.assign(error, { message: `${nameOf(work)}: ${error.message}` }));
    documents.push(await shownPuzzle(ask, work).catch(named));
  }
  showStatus("Setting the pages…", "busy");
  deliver(
    await ask("book", { documents, looks: works.map((work) => work.look), book: book.settings }),
  );
}

$("open-book").hidden = !canPrint;
$("open-book").onclick = () => {
  showBook();
  $("book").showModal();
};
$("make-book").onclick = () => run("file", "Making the book…", makeBook);
onFile($("book-upload"), (file) =>
  run("list", "Reading the spreadsheet…", async (ask) => {
    const { lists, notes } = await ask("lists", await uploadOf(file));
    book.lists = lists.map(({ title, words, note }) => ({ title, rows: rowsOf(words), note }));
    keepBook();
    showBook();
    showStatus([`Read ${counted(lists.length, "list")}.`, ...notes.map(withoutAdvice)].join(" "));
  }),
);
