// From the work to its puzzle. The puzzle is part of the state, and is made again only when it must be:
//   a change of look        draws the same document again
//   a change of content     edits it, and every word that can stays in place
//   a change of layout      starts afresh
import { optionControls } from "./controls.js";
import { $, button, config, counted, el, listed } from "./dom.js";
import { cancel, run } from "./engine.js";
import { clearProblem, showNotes, showStatus } from "./messages.js";
import { lookUpOf, wantsPicture } from "./rows.js";
import { change, current, freshSeed, inStoredOrder, settle } from "./store.js";

const PAUSE_IN_TYPING = 350;
const LAYOUTS = 4;
const FEWEST_TO_KEEP = 4; // A grid of fewer words is a poor start for a longer list.

let timer;
let onShown = () => {};
export const whenShown = (listener) => {
  onShown = listener;
};

export const wordsIn = (work) => work.rows.filter((row) => row.text.trim());
/** Returns the words of a document. One that has no grid may have numbered items instead. */
export const wordsOf = ({ words, items = [] }) =>
  words ?? items.map(({ answer }) => ({ text: answer }));
const takesList = (work) => config.kinds[work.kind].takes_list;
const isWeek = (work) => work.kind === "week";
const layoutControls = (work) => optionControls(work.kind).filter((control) => control.new_grid);

function chosen(work, controls = optionControls(work.kind), unset = undefined) {
  const names = inStoredOrder(controls.map(({ name }) => name));
  return Object.fromEntries(names.map((name) => [name, work.options[name] ?? unset]));
}

/** In an edit, a null option is off, and one that is left out is as the old puzzle had it. */
const optionsOf = (work) => ({
  ...chosen(work, optionControls(work.kind), null),
  ...chosen(work, layoutControls(work)),
});

function digest(value) {
  let [a, b] = [17, 31];
  for (const character of JSON.stringify(value)) {
    a = Math.imul(a ^ character.codePointAt(0), 0x01000193);
    b = Math.imul(b + character.codePointAt(0), 0x5bd1e995) ^ (b >>> 15);
  }
  return `${a}:${b}`;
}

/** The document, with a record of what it was made from. */
export function madeFrom(work, document) {
  return {
    document,
    layout: chosen(work, layoutControls(work)),
    content: digest([wordsIn(work), chosen(work)]),
  };
}

const hasLayout = (work, made) =>
  Boolean(made) &&
  layoutControls(work).every(({ name }) => made.layout[name] === work.options[name]);

/** Its document, if that is up to date. */
export function documentOf(work) {
  const made = work.puzzles[work.kind];
  return hasLayout(work, made) && made.content === madeFrom(work).content ? made.document : null;
}

/** Returns all the sheets on show, which are several in a week, if they are up to date. */
export const documentsOf = (work) =>
  documentOf(work) && (work.puzzles[work.kind].documents ?? [documentOf(work)]);

/** Returns whether a control's option means the same in every kind. A ring's size is no grid's. */
const isShared = ({ name, label }) =>
  Object.keys(config.kinds)
    .flatMap(optionControls)
    .every((other) => other.name !== name || other.label === label);

/** Returns the controls that are a kind's own. Once it has a puzzle, so are its level and seed. */
const ownControls = (work) =>
  layoutControls(work).filter((control) => work.puzzles[work.kind] || !isShared(control));

export function chooseKind(kind) {
  change((work) => {
    work.layouts = { ...work.layouts, [work.kind]: chosen(work, ownControls(work)) };
    work.kind = kind;
    const own = work.layouts[kind] ?? work.puzzles[kind]?.layout;
    for (const { name } of ownControls(work)) work.options[name] = own?.[name];
  });
}

function toKeep(work) {
  const made = work.puzzles[work.kind];
  if (!hasLayout(work, made) || !takesList(work) || isWeek(work)) return undefined;
  const texts = new Set(wordsIn(work).map((row) => row.text.trim()));
  const old = wordsOf(made.document).filter((word) => !word.bonus);
  const isMostlyNew =
    !work.options.pick && texts.size > (old.length < FEWEST_TO_KEEP ? 1 : 3) * old.length;
  return isMostlyNew || !old.some((word) => texts.has(word.text)) ? undefined : made.document;
}

/** Returns the request that brings a work's puzzle up to date, with any `options` of its own. */
export function requestFor(work, options = { keep: toKeep(work) }) {
  const { kind, look } = work;
  const words = takesList(work) ? wordsIn(work) : undefined;
  return { kind, words, options: { ...optionsOf(work), ...options }, look };
}

/** Returns the name of the route that takes a work's request. */
export const routeFor = (work) => (isWeek(work) ? "week" : "make");

/** Switches the controls that need the `page` loaded, some `words`, or a finished `puzzle`. */
export function enable(need, isMet) {
  for (const control of document.querySelectorAll(`[data-needs=${need}]`))
    control.disabled = !isMet;
}

function pictureNotes(work) {
  const lacking = wordsIn(work).filter((row) => work.findsPictures && !row.picture);
  const advice =
    "Type an emoji beside each, or choose a picture of your own. For words that are not English, choose `language`.";
  return lacking.length ? [`No picture was found for ${listed(lacking)}. ${advice}`] : [];
}

function show(sheets, notes) {
  // The engine has escaped all that the user typed.
  for (const side of ["sheet", "key"])
    $(side).innerHTML = sheets.map((one) => one[side]).join("<hr>");
  const [{ document, idle }] = sheets;
  $("paper").className = "";
  $("paper").dataset.puzzle = document.id;
  [$("paper").hidden, $("empty").hidden] = [false, true];
  const isNews = (note) => !/^Kept \d+ words?( in place)?\.$/.test(note);
  const own = sheets.flatMap((one) => [...one.warnings, ...one.notes]);
  showNotes($("warnings"), [...pictureNotes(current()), ...notes, ...own].filter(isNews));
  const what =
    sheets.length > 1 ? counted(sheets.length, "sheet") : counted(wordsOf(document).length, "word");
  showStatus(`Key checked: ${what}`, "checked");
  enable("puzzle", true);
  onShown({ idle: idle.filter((name) => sheets.every((one) => one.idle.includes(name))) });
}

/** Looks up the pictures of new and changed words. Any change to the work ends this job. */
async function findPictures(ask) {
  const work = current();
  if (!work.rows.some((row) => wantsPicture(work, row))) return;
  const words = work.rows.map(({ text }) => ({ text }));
  const options = { language: work.options.language };
  const { pictures } = await ask("pictures", { words, theme: work.theme, options });
  settle((now) => {
    for (const [index, row] of now.rows.entries()) {
      if (wantsPicture(now, row))
        Object.assign(row, { picture: pictures[index], foundFor: lookUpOf(now, row) });
    }
  });
}

async function update(ask) {
  await findPictures(ask);
  const work = current();
  if (documentOf(work)) {
    const checks = documentsOf(work).map((document) => ask("check", { document, look: work.look }));
    return show(await Promise.all(checks), work.puzzles[work.kind].notes ?? []);
  }
  const { puzzles, notes } = await ask(routeFor(work), requestFor(work));
  settle((now) => {
    const said = [...notes, ...puzzles.flatMap((one) => one.notes)];
    now.puzzles[work.kind] = {
      ...madeFrom(work, puzzles[0].document),
      documents: isWeek(work) ? puzzles.map((one) => one.document) : undefined,
      notes: said.filter((note) => !note.startsWith("Kept ")),
    };
  });
  show(puzzles, notes);
}

let layoutsFor = null; // the content that the layouts on show were made from

export function refresh(isTyping) {
  const work = current();
  const hasWords = wordsIn(work).length > 0 || !takesList(work);
  cancel("preview");
  clearTimeout(timer);
  enable("puzzle", false);
  enable("words", hasWords);
  $("alternatives").hidden = !config.kinds[work.kind].alternatives;
  $("play").hidden = $("share").hidden = !config.kinds[work.kind].plays;
  $("paper").className = "stale";
  delete $("paper").dataset.puzzle;
  showNotes($("warnings"), []);
  if (layoutsFor !== contentOf(work)) $("layouts").replaceChildren();
  for (const choice of $("layouts").children) {
    choice.setAttribute("aria-pressed", choice.dataset.puzzle === documentOf(work)?.id);
  }
  showStatus(hasWords ? "Making the puzzle…" : "", hasWords ? "busy" : "");
  if (hasWords)
    timer = setTimeout(
      () => run("preview", "Making the puzzle…", update),
      isTyping ? PAUSE_IN_TYPING : 0,
    );
  else {
    clearProblem();
    [$("paper").hidden, $("empty").hidden] = [true, false];
  }
}

const contentOf = (work) => digest([work.kind, wordsIn(work), { ...chosen(work), seed: 0 }]);

async function moreLayouts(ask) {
  const [work, seed] = [current(), freshSeed()];
  const { puzzles } = await ask("make", { ...requestFor(work, { seed }), alternatives: LAYOUTS });
  layoutsFor = contentOf(work);
  const choices = puzzles.map((shown, i) => {
    const choose = () =>
      change((now) => {
        now.options.seed = seed;
        now.puzzles[now.kind] = madeFrom(now, shown.document);
      });
    const drawing = shown.figure.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
    const src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
    const choice = button(el("img", { src, alt: `Layout ${i + 1}` }), choose);
    choice.dataset.puzzle = shown.document.id;
    return choice;
  });
  $("layouts").replaceChildren(...choices);
  refresh();
}

$("alternatives").onclick = () => run("preview", "Finding layouts…", moreLayouts);
$("shuffle").onclick = () =>
  change((work) => {
    work.options.seed = freshSeed();
  });
