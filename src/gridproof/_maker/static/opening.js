// Where a work comes from: a paste, a file, a theme or a link. A list is read once, into rows.
import { formOf, READING, SETTINGS } from "./controls.js";
import { $, config, counted, el, onFile, uploadOf } from "./dom.js";
import { run } from "./engine.js";
import { linked } from "./link.js";
import { madeFrom, refresh } from "./making.js";
import { inPageWords, showNotes, showStatus } from "./messages.js";
import { blankWork, change, current, isWork, read, write } from "./store.js";
import { whenLinesPasted } from "./table.js";

const DRAFT = "gridproof:draft";
const ROWS_SHOWN = 5;
let latest = null; // the list last read: { source, adds, before }, and the reader's `reply`
let notesFor = null; // the work that the notes on reading are about

/** A new list is a new work, so that no setting of the old list's lives on unseen. */
function withList(work, rows, own) {
  const { language, level } = work.options;
  const options = work.rows.length ? { language, level } : work.options;
  const look = work.rows.length ? { ...work.look, note: undefined } : work.look;
  const set = work.rows.length ? {} : work.set;
  const title = options.title || own.title || undefined;
  return blankWork({
    kind: work.kind,
    look,
    set,
    rows,
    ...own,
    options: { ...options, ...own.options, title },
    title: undefined,
  });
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
  const { reply, adds, before } = latest;
  // From the work as it was before this list, in case the list is being read a second time.
  change(() =>
    adds
      ? { ...before, isSample: undefined, rows: [...before.rows, ...reply.rows] }
      : withList(before, reply.rows, {
          title:
            reply.title ||
            latest.source.name
              ?.replace(/\.\w+$/, "")
              .replaceAll("_", " ")
              .replace(/^./, (c) => c.toUpperCase()),
        }),
  );
  if (latest.source.text === $("paste").value) setDraft("");
  // The choices are controls, behind the button under this note.
  const remarks = reply.notes.flatMap((note) =>
    note.replace(/ \([^()]*`[^()]*\)/g, "").split(/; (?=(?:[^"]*"[^"]*")*[^"]*$)/),
  );
  const decisions = remarks.filter((text) => !/^the first is |: [\d,]+ words?\b/.test(text));
  noted(decisions.map((text) => `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`));
  if (!adds) showResult();
  $("reread").hidden = false;
  $("pasting").open = false;
}

const reading = {};
const readingControls = formOf($("reader-choices"), READING, reading, () =>
  run("list", "Reading…", async (ask) => {
    await readList(ask);
    showReader();
  }),
);

async function readList(ask) {
  const options = { language: current().options.language };
  latest.reply = await ask("table", { ...latest.source, reading, options });
}

function showReader() {
  const { rows = [], question, sheets, lines } = latest.reply;
  const row = (tag, texts) => el("tr", {}, ...texts.map((text) => el(tag, { dir: "auto" }, text)));
  const width = Math.max(0, ...lines.map((cells) => cells.length));
  const letters = width > 1 ? [row("th", [..."ABCDEFGHIJKL"].slice(0, width))] : [];
  $("reader-lines").replaceChildren(...letters, ...lines.map((cells) => row("td", cells)));
  const shown = rows.slice(0, ROWS_SHOWN).map(({ text, clue }) => row("td", [text, clue]));
  $("reader-rows").replaceChildren(...(rows.length ? [row("th", ["Word", "Clue"]), ...shown] : []));
  const isText = !/\.(xlsx?|ods|docx)$/i.test(latest.source.name ?? "");
  for (const { name, node, input, show } of readingControls) {
    if (name === "sheet" && sheets.length)
      input.replaceChildren(input.options[0], ...sheets.map((sheet) => new Option(sheet)));
    node.hidden =
      { sheet: input.length < 3, encoding: !(latest.source.data && isText) }[name] ?? false;
    show(reading[name]);
  }
  $("reader-use").disabled = Boolean(question);
  if (!$("reader").open) $("reader").showModal();
  showStatus(
    question ? inPageWords(question) : `This gives ${counted(rows.length, "word")}.`,
    question ? "problem" : "",
  );
}

async function take(ask, source, adds) {
  for (const name of Object.keys(reading)) delete reading[name];
  readingControls[0].input.length = 1;
  latest = { source, adds };
  await readList(ask);
  latest.before = current();
  if (latest.reply.question) showReader();
  else accept();
}

const takeText = (text, adds) =>
  run("list", "Reading the list…", (ask) => take(ask, { text }, adds));

function setDraft(text) {
  if ($("paste").value !== text) $("paste").value = text;
  write("localStorage", DRAFT, text);
}

/** The page's controls take the options that they can show. An edit inherits the rest. */
async function openPuzzle(ask, source) {
  const { document, rows, options, notes } = await ask("reopen", source);
  const work = blankWork({
    kind: document.kind,
    rows,
    look: { ...current().look, note: undefined },
  });
  for (const { name, choices, type } of SETTINGS.filter(({ group }) => group === "options")) {
    const value =
      name === "size" && Array.isArray(options.size) ? options.size.join("x") : options[name];
    const text = [value ?? ""].flat().join(", ");
    if (type ? value === true : text && name !== "pick" && (!choices || text in choices))
      work.options[name] = type ? true : text;
  }
  work.puzzles[work.kind] = madeFrom(work, document);
  change(() => work);
  noted(notes);
}

async function openFile(ask, file) {
  if (/\.(pdf|html?|zip|png|svg)$/i.test(file.name)) {
    throw new Error(
      `${file.name} is a finished page, which cannot be edited. Find its puzzle under My puzzles, or open its Gridproof file.`,
    );
  }
  const source = await uploadOf(file);
  const isDocument = /\.jsonl?$/i.test(file.name) && /"grid"\s*:\s*\[\s*\[/.test(await file.text());
  if (isDocument || /\.(ipuz|puz|jpz)$/i.test(file.name)) await openPuzzle(ask, source);
  else await take(ask, source, false);
}

export function openLink() {
  run("list", "Opening the link…", async (ask) => {
    const { work, puzzle } = await linked();
    if (!work) await openPuzzle(ask, { document: puzzle });
    else if (isWork(work)) change(() => blankWork(work));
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
    const request = {
      text: form.words,
      reading: FIRST_READINGS[form.reading],
      options: { language: form.language || null },
    };
    const { rows = [] } = await ask("table", request);
    const work = blankWork({ rows, ...(form.kind in config.kinds && { kind: form.kind }) });
    work.look = {};
    for (const { name, group, choices } of SETTINGS) {
      if (form[name] && (!choices || form[name] in choices)) work[group][name] = form[name];
    }
    if (!rows.length) setDraft(form.words);
    change(() => work);
    write("localStorage", FIRST_FORM, { ...form, isCarriedOver: true });
  });
}

let hadRows = null;
export function showOpening() {
  const hasRows = current().rows.length > 0;
  if (hasRows !== hadRows) $("pasting").open = !hasRows || Boolean($("paste").value);
  hadRows = hasRows;
  $("pasting").classList.toggle("first", !hasRows);
  $("use-list").textContent = hasRows ? "Start a new puzzle" : "Make the puzzle";
  $("add-list").hidden = !hasRows;
  if (notesFor !== current().id) {
    showNotes($("notes"), []);
    $("reread").hidden = true;
  }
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
whenLinesPasted((text) => takeText(text, true));
onFile($("upload"), (file) => run("list", "Reading the file…", (ask) => openFile(ask, file)));
$("reread").onclick = showReader;
$("reader-use").onclick = () => {
  $("reader").close();
  accept();
};
$("reader").addEventListener("close", () => refresh());
for (const [name, { title }] of Object.entries(config.themes))
  $("theme").add(new Option(title, name));
$("theme").onchange = ({ target }) => {
  const theme = target.value;
  const { title, words } = config.themes[theme];
  const rows = words.map(([text, clue]) => ({ text, clue, picture: "" }));
  target.value = "";
  change((work) =>
    withList(work, rows, { theme, title, isSample: true, options: { language: undefined } }),
  );
};
