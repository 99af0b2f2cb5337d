// Where a work comes from: a paste, a file, a theme or a link. A list is read once, into rows.
import { formOf, optionControls, settingsOf } from "./controls.js";
import { $, config, counted, el, onFile, uploadOf } from "./dom.js";
import { Refusal, run } from "./engine.js";
import { linked } from "./link.js";
import { madeFrom, refresh } from "./making.js";
import { inPageWords, showNotes, showStatus, withoutAdvice } from "./messages.js";
import { withReading } from "./rows.js";
import { blankWork, change, current, freshSeed, isWork, openCopy, read, write } from "./store.js";
import { rowsOf, whenLinesPasted } from "./table.js";

const DRAFT = "gridproof:draft";
const ROWS_SHOWN = 5;
// These suit the class and its printer, whatever the words are.
const LASTING_LOOK = ["paper", "style", "large_print", "lowercase", "grid_lines"];
// The list last read: { source, reading, adds, field }, and the reader's `reply` and `rows`.
// `taken` has the rows and title of each reading that was used, by the work's `readAs`.
let latest = null;
let notesFor = null; // the work that the notes on reading are about

/** Returns the part of a look that a new puzzle inherits. */
export const lookToKeep = (look) =>
  Object.fromEntries(LASTING_LOOK.map((name) => [name, look[name]]));

/** Returns a new work for a list. Settings that were chosen before there were any words are its own. */
function withList(work, rows, { title: listTitle, ...own }) {
  const { options, look, set } = work.rows.length
    ? { options: { level: work.options.level }, look: lookToKeep(work.look), set: {} }
    : work;
  const title = options.title || listTitle || undefined;
  const chosen = { ...options, ...own.options, title };
  const kind = config.kinds[work.kind].takes_list ? work.kind : blankWork().kind;
  return blankWork({ kind, look, set, rows, ...own, options: chosen });
}

function noted(notes) {
  notesFor = current().id;
  showNotes($("notes"), notes);
}

/** On a phone the puzzle is far below the list. */
function showResult() {
  const first = $("notes").children.length ? $("notes") : $("result");
  if ($("result").getBoundingClientRect().top > innerHeight / 2) first.scrollIntoView();
}

function accept() {
  const { source, reply, rows, adds, field, taken } = latest;
  const stem = source.name?.replace(/\.\w+$/, "").replaceAll("_", " ");
  const title = reply.title || stem?.replace(/^./, (first) => first.toUpperCase());
  const [earlier, readAs] = [taken.get(current().readAs), freshSeed()];
  taken.set(readAs, { rows, title });
  function takeRows(work) {
    if (!earlier && !adds) return withList(work, rows, { title, readAs });
    work.readAs = readAs;
    if (earlier) {
      work.rows = withReading(work.rows, earlier.rows, rows);
      if (!adds && (work.options.title ?? "") === (earlier.title ?? ""))
        work.options.title = title || undefined;
    } else {
      // A list that was typed into the last row takes that row's place.
      if (field && work.rows.at(-1)?.text === source.words) work.rows.pop();
      work.rows.push(...rows);
    }
  }
  change(takeRows, !earlier && field);
  if (source.words === $("paste").value) setDraft("");
  // The choices are controls, behind the button under this note.
  const remarks = reply.notes.flatMap((note) =>
    withoutAdvice(note).split(/(?<=\.) (?=(?:[^"]*"[^"]*")*[^"]*$)/),
  );
  const plainFact = /^(The (first word|last word|lines are|words are)|It is) |: Read [\d,]+ word/;
  const decisions = remarks.filter((text) => !plainFact.test(text));
  if (reply.words.some((word) => word.picture_file))
    decisions.push("The list names image files. Add each one in the table.");
  noted(decisions);
  if (!adds) showResult();
  $("pasting").open = false;
}

/** Reads the latest list. If the engine refuses it, its reply is that refusal. */
async function readList(ask) {
  const [list, work] = [latest, current()];
  const isForThisWork = list.adds || list.taken.has(work.readAs) || !work.rows.length;
  const options = isForThisWork ? { language: work.options.language } : {};
  try {
    list.reply = await ask("read", { ...list.source, reading: list.reading, options });
    list.rows = rowsOf(list.reply.words);
  } catch (error) {
    if (!(error instanceof Refusal && error.controls)) throw error;
    [list.reply, list.rows] = [error, []];
  }
}

const readAgain = () =>
  run("list", "Reading…", async (ask) => {
    await readList(ask);
    showReader();
  });

/** Takes the list in one of the ways that the engine offered, unless that raises a new question. */
const useReading = (options) =>
  run("list", "Reading…", async (ask) => {
    Object.assign(latest.reading, options);
    await readList(ask);
    $("reader-choices").replaceChildren(
      ...formOf(latest.reply.controls, latest.reading, readAgain),
    );
    if (latest.reply.message) return showReader();
    $("reader").close();
    accept();
  });

function showReader() {
  const { rows, reply } = latest;
  const { message: question, lines } = reply;
  const row = (tag, texts) => el("tr", {}, ...texts.map((text) => el(tag, { dir: "auto" }, text)));
  const width = Math.max(0, ...lines.map((cells) => cells.length));
  const numbers = Array.from({ length: width }, (_, column) => String(column + 1));
  const heads = width > 1 ? [row("th", numbers)] : [];
  $("reader-lines").replaceChildren(...heads, ...lines.map((cells) => row("td", cells)));
  const shown = rows.slice(0, ROWS_SHOWN).map(({ text, clue }) => row("td", [text, clue]));
  $("reader-rows").replaceChildren(...(rows.length ? [row("th", ["Word", "Clue"]), ...shown] : []));
  const cards = (reply.readings ?? []).map(({ options, sample, words }) => {
    const card = el(
      "button",
      { type: "button" },
      el("table", {}, ...sample.map(([text, clue]) => row("td", [text, clue ?? ""]))),
      `Use these ${counted(words, "word")}`,
    );
    card.onclick = () => useReading(options);
    return card;
  });
  $("reader-cards").replaceChildren(...cards);
  $("reader-use").disabled = Boolean(question);
  if (!$("reader").open) $("reader").showModal();
  showStatus(
    question ? inPageWords(question.split("\n")[0]) : `This gives ${counted(rows.length, "word")}.`,
    question ? "problem" : "",
  );
}

async function take(ask, source, adds, field) {
  latest = { source, reading: {}, adds, field, taken: new Map() };
  $("reread").hidden = true;
  await readList(ask);
  $("reader-choices").replaceChildren(...formOf(latest.reply.controls, latest.reading, readAgain));
  if (latest.reply.message) showReader();
  else accept();
}

const takeText = (words, adds, field) =>
  run("list", "Reading the list…", (ask) => take(ask, { words }, adds, field));

function setDraft(text) {
  if ($("paste").value !== text) $("paste").value = text;
  write("localStorage", DRAFT, text);
}

/**
 * Opens a puzzle. The page's controls take the options that they can show, and an edit inherits
 * the rest. It gets the look that it was saved with, or else the `otherwise` look.
 */
async function openPuzzle(ask, source, otherwise = lookToKeep(current().look)) {
  const { document, words, options, look, notes } = await ask("open", source);
  const work = blankWork({
    kind: document.kind,
    rows: rowsOf(words),
    options: { seed: document.id },
  });
  work.look = Object.keys(look).length ? look : otherwise;
  for (const { name, choices, type, usual } of optionControls(work.kind)) {
    const text = [options[name] ?? ""].flat().join(", ");
    if (type ? options[name] === !usual : text && (!choices || text in choices))
      work.options[name] = type ? !usual : text;
  }
  work.puzzles[work.kind] = madeFrom(work, document);
  openCopy(work);
  noted(notes);
}

async function openFile(ask, file) {
  if (/\.(pdf|html?|zip|png|svg)$/i.test(file.name)) {
    throw new Error(
      `${file.name} is a finished page, which cannot be edited. Find its puzzle under My puzzles, or open its Gridproof file.`,
    );
  }
  const source = await uploadOf(file);
  const suffix = /\.\w+$/.exec(file.name.toLowerCase())?.[0] ?? "";
  const isDocument = suffix.startsWith(".json") && /"format"\s*:\s*\d/.test(await file.text());
  if (isDocument) await openPuzzle(ask, source, blankWork().look);
  else if (config.imports.includes(suffix)) await openPuzzle(ask, source);
  else await take(ask, source, false);
}

export function openLink() {
  run("list", "Opening the link…", async (ask) => {
    const { work, puzzle } = await linked();
    if (!work) await openPuzzle(ask, { document: puzzle });
    else if (isWork(work)) openCopy({ ...work, isSample: undefined });
    else throw new Error("This link holds no puzzle that this page can open.");
    history.replaceState(null, "", location.pathname + location.search);
  });
}

const FIRST_FORM = "gridproof:maker";
const FIRST_READINGS = {
  lines: { separator: "tab", clues: true, header: false, skip: 0, numbering: false },
  clues: { clues: true },
  words: { clues: false },
  spaces: { separator: "space" },
};

/** The first release kept one form, as the values of its controls. It becomes a work. */
export function openFirstForm() {
  const form = read("localStorage", FIRST_FORM);
  if (!form?.words?.trim() || form.isCarriedOver) return;
  run("list", "Opening your last puzzle…", async (ask) => {
    const [reading, options] = [FIRST_READINGS[form.reading], { language: form.language || null }];
    const rows = await ask("read", { words: form.words, reading, options })
      .then(({ words }) => rowsOf(words))
      .catch((error) => (error instanceof Refusal ? [] : Promise.reject(error)));
    const work = blankWork({ rows, ...(form.kind in config.kinds && { kind: form.kind }) });
    work.look = {};
    for (const { name, group, choices } of Object.keys(config.kinds).flatMap(settingsOf)) {
      if (form[name] && (!choices || form[name] in choices)) work[group][name] = form[name];
    }
    if (!rows.length) setDraft(form.words);
    change(() => work);
    write("localStorage", FIRST_FORM, { ...form, isCarriedOver: true });
  });
}

let collection = []; // the lists of the collection last chosen

function takeSample(rows, own) {
  const sample = { ...own, isSample: true, options: { language: undefined } };
  change((work) => withList(work, rows, sample));
}

function takeFromCollection() {
  const { title, words } = collection[$("collection").value];
  takeSample(rowsOf(words), { title });
}

/** Shows a collection's first list, and a menu of the others. */
async function openCollection(ask, name) {
  collection = (await ask("collection", { name })).lists;
  const options = collection.map(({ title }, index) => new Option(title, index));
  const sections = Map.groupBy(options, ({ value }) => collection[value].section);
  $("collection").replaceChildren(
    ...[...sections].map(([label, own]) => el("optgroup", { label }, ...own)),
  );
  $("collection").value = 0;
  takeFromCollection();
}

let hadRows = null;
export function showOpening() {
  const hasRows = current().rows.length > 0;
  if (hasRows !== hadRows) $("pasting").open = !hasRows || Boolean($("paste").value);
  hadRows = hasRows;
  $("pasting").classList.toggle("first", !hasRows);
  $("use-list").textContent = hasRows ? "Start a new puzzle" : "Make the puzzle";
  $("add-list").hidden = !hasRows;
  $("reread").hidden = !latest?.taken.has(current().readAs);
  if (notesFor !== current().id) showNotes($("notes"), []);
  $("collection").hidden = !(current().isSample && !current().theme && collection.length);
}

$("paste").value ||= read("localStorage", DRAFT) ?? "";
$("paste").addEventListener("input", ({ target, inputType }) => {
  const wasEmpty = !read("localStorage", DRAFT)?.trim();
  setDraft(target.value);
  if (inputType === "insertFromPaste" && wasEmpty && !current().rows.length)
    takeText(target.value, false);
});
for (const id of ["use-list", "add-list"]) {
  $(id).onclick = () =>
    $("paste").value.trim() ? takeText($("paste").value, id === "add-list") : $("paste").focus();
}
whenLinesPasted((text, field) => takeText(text, true, field));
onFile($("upload"), (file) => run("list", "Reading the file…", (ask) => openFile(ask, file)));
$("reread").onclick = showReader;
$("reader-use").onclick = () => {
  $("reader").close();
  accept();
};
$("reader").addEventListener("close", () => refresh());
const themes = Object.entries(config.themes).map(([name, { title }]) => new Option(title, name));
const collections = Object.entries(config.collections).map(
  ([name, title]) => new Option(`${title}…`, `collection:${name}`),
);
$("theme").append(
  el("optgroup", { label: "Themes, with clues" }, ...themes),
  el("optgroup", { label: "Collections of many lists" }, ...collections),
);
$("theme").onchange = ({ target }) => {
  const [theme, name] = target.value.split(":");
  target.value = "";
  if (name) return run("list", "Opening the collection…", (ask) => openCollection(ask, name));
  const { title, words } = config.themes[theme];
  const rows = words.map(([text, clue]) => ({ text, clue, picture: "" }));
  takeSample(rows, { theme, title });
};
$("collection").onchange = takeFromCollection;
