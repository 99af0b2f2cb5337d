// What leaves the page: downloads, printing, the game, and links.
import { levelsOf, optionControls } from "./controls.js";
import { $, addressOf, bytesOf, config, counted, download, el } from "./dom.js";
import { run } from "./engine.js";
import { linkTo } from "./link.js";
import { documentOf, documentsOf, requestFor, routeFor } from "./making.js";
import { inPageWords, showProgress, showStatus } from "./messages.js";
import { current, keepHandedOut } from "./store.js";

const MOST_COPIES = 200;
const MOST_REPEATS = 20; // seeds in a row that give only puzzles which the set has already
// For each: its name in the menu, its format, and any options that it adds.
const FILES = {
  pdf: ["PDF", "pdf"],
  docx: ["Word", "docx"],
  html: ["Playable page", "html"],
  zip: ["Course package (SCORM)", "zip"],
  png: ["Page as PNG", "png"],
  svg: ["Page as SVG", "svg"],
  "grid-png": ["Grid alone, PNG", "png", { part: "grid" }],
  "list-png": ["List alone, PNG", "png", { part: "list" }],
  "grid-svg": ["Grid alone, SVG", "svg", { part: "grid" }],
  txt: ["Text", "txt"],
  json: ["Gridproof file", "json"],
  ipuz: ["ipuz", "ipuz"],
  puz: ["Across Lite", "puz"],
  jpz: ["jpz", "jpz"],
};
const WITH_KEYS = ["pdf", "docx", "png", "svg", "txt"];
export const canPrint = Object.values(config.kinds)[0].formats.includes("pdf");

/** Returns the options that a level decides. A copy at a level is made without them. */
const setByLevel = (kind) =>
  optionControls(kind)
    .filter((control) => control.by_level)
    .map(({ name }) => name);

/** Returns whether the puzzle on show is a plain one at a level, and so can be one of its copies. */
const isShownAt = ({ kind, options }, level) =>
  Number(options.level) === level && !setByLevel(kind).some((name) => options[name]);

/** Returns how many puzzles to make at each level. With no level, they are like the one on show. */
function countsOf(work) {
  const levels = Object.keys(levelsOf(work.kind))
    .map((level) => [Number(level), Number(work.set[`level${level}`] ?? 0)])
    .filter(([, count]) => count !== 0);
  const fewest = levels.some(([level]) => isShownAt(work, level)) ? 0 : 1;
  const asked = Number(work.set.copies ?? fewest);
  return asked === 0 && levels.length ? levels : [[undefined, asked === 0 ? 1 : asked], ...levels];
}

const sizeOfSet = (work) => countsOf(work).reduce((sum, [, count]) => sum + count, 0);
const isKeyShown = () => document.querySelector("[name=view][value=key]").checked;

export function showFormats() {
  const [work, before] = [current(), $("format").value];
  const usable = ([, [, format]]) => config.kinds[work.kind].formats.includes(format);
  const options = Object.entries(FILES)
    .filter(usable)
    .map(([value, [name]]) => new Option(name, value, false, value === before));
  $("format").replaceChildren(...options);
  const count = sizeOfSet(work);
  const what = isKeyShown() && WITH_KEYS.includes(FILES[$("format").value][1]) ? "key" : "";
  $("download").textContent =
    `Download ${count > 1 ? counted(count, what || (work.kind === "week" ? "week" : "puzzle")) : what}`.trim();
}

async function makeSheets(ask, work, options) {
  const { puzzles } = await ask(routeFor(work), { ...requestFor(work, options), preview: false });
  return puzzles.map(({ document }) => document);
}

/** Returns the work's own sheets, which a saved work may have yet to make. A week has several. */
export const shownSheets = async (ask, work) => documentsOf(work) ?? makeSheets(ask, work);
export const shownPuzzle = async (ask, work) => (await shownSheets(ask, work))[0];

const codeOf = (sheets) => sheets.map(({ id, level }) => `${id} ${level}`).join();

/** Adds `count` new puzzles at one level to the `copies`. Every level gets the same picks of words. */
async function addCopies(ask, work, level, count, copies) {
  const total = sizeOfSet(work);
  const graded = level && {
    ...Object.fromEntries(setByLevel(work.kind).map((name) => [name])),
    level,
  };
  for (let turn = 0, added = 0, repeats = 0; added < count; turn++) {
    showStatus(`Making puzzle ${copies.size + 1} of ${total}…`, "busy");
    showProgress(copies.size / total);
    const seed = turn ? `${work.options.seed} copy ${turn}` : work.options.seed;
    const isShown = !turn && (!level || isShownAt(work, level));
    const sheets = await (isShown
      ? shownSheets(ask, work)
      : makeSheets(ask, work, { seed, ...graded }));
    if (!copies.has(codeOf(sheets))) {
      copies.set(codeOf(sheets), sheets);
      [added, repeats] = [added + 1, 0];
    } else if (++repeats > MOST_REPEATS)
      throw new Error(`These words give only ${added} different puzzles. Ask for fewer.`);
  }
}

/** The puzzle on show and its copies, level by level. The same work always gives the same set. */
async function classSet(ask, work) {
  const [wanted, copies] = [countsOf(work), new Map()];
  const areWhole = wanted.every(([, count]) => Number.isInteger(count) && count > 0);
  if (!areWhole || sizeOfSet(work) > MOST_COPIES) {
    throw new Error(`A class set takes whole numbers of \`copies\`, up to ${MOST_COPIES} in all.`);
  }
  for (const [level, count] of wanted) await addCopies(ask, work, level, count, copies);
  showProgress();
  // In a week, all the copies of one sheet come together.
  const numbered = [...copies.values()].flatMap((sheets) => [...sheets.entries()]);
  return numbered.sort(([a], [b]) => a - b).map(([, document]) => document);
}

async function filesOf(ask, work, choice, { isKey = false, isWhole = false } = {}) {
  let [, format, own] = FILES[choice];
  const documents = await classSet(ask, work);
  const look = { ...work.look, ...own };
  if (isKey && WITH_KEYS.includes(format)) look.keys = "only";
  else if (isWhole && look.keys === "separate") look.keys = "none";
  if (format === "json" && documents.length > 1) format = "jsonl";
  showStatus(
    `Setting ${documents.length > 1 ? `${documents.length} puzzles` : "the page"}…`,
    "busy",
  );
  return ask("render", { documents, format, look, download: true });
}

/** Returns the files of a work, which My puzzles then keeps as it is. */
async function handOut(ask, work, choice, options) {
  const reply = await filesOf(ask, work, choice, options);
  keepHandedOut(work);
  // A file with no title is named for the kind of its first sheet.
  if (work.kind === "week" && !work.options.title)
    for (const file of reply.files) file.name = file.name.replace(/^\w+/, "week");
  return reply;
}

export function deliver({ files, notes }) {
  for (const file of files) download(file);
  const names = files.map((file) => file.name).join(" and ");
  showStatus([`Key checked. Downloaded ${names}.`, ...notes.map(inPageWords)].join(" "), "checked");
}

/** The very PDF that Download gives. A browser that cannot show one gets the file. */
export function print(work, isKey = false) {
  if (!canPrint) return window.print();
  run("file", "Preparing to print…", async (ask) => {
    const reply = await handOut(ask, work, "pdf", { isKey, isWhole: true });
    if (!navigator.pdfViewerEnabled || matchMedia("(pointer: coarse)").matches)
      return deliver(reply);
    const address = addressOf(reply.files[0], "application/pdf");
    function load({ target }) {
      target.contentWindow.print();
      window.focus(); // The unseen frame must not keep the keyboard.
    }
    document.querySelector(".printer")?.remove();
    (document.querySelector("dialog[open]") ?? document.body).append(
      el("iframe", { class: "printer", title: "For printing", src: address, load }),
    );
    showStatus(
      "Key checked. If no print window opens, download the PDF and print that.",
      "checked",
    );
  });
}

async function share(ask) {
  const work = current();
  const page = new URL("play.html", location.href).href;
  const { link, qr } = await ask("link", { document: documentOf(work), look: work.look, page });
  $("pupil-link").value = link;
  $("edit-link").value = await linkTo("work", {
    ...work,
    puzzles: { [work.kind]: work.puzzles[work.kind] },
  });
  $("local").hidden =
    !["127.0.0.1", "localhost"].includes(location.hostname) || Boolean(config.runtime);
  [$("qr").hidden, $("no-qr").hidden] = [!qr || !$("local").hidden, Boolean(qr)];
  $("playable").className = $("local").hidden ? "" : "main";
  $("playable").previousElementSibling.className = $("local").hidden ? "main" : "";
  if (qr) $("qr").src = qr;
  keepHandedOut(work);
  showStatus("Key checked", "checked");
  $("sharing").showModal();
}

const downloadAs = (choice, isKey) =>
  run("file", "Preparing the file…", async (ask) =>
    deliver(await handOut(ask, current(), choice, { isKey })),
  );

$("download").onclick = () => downloadAs($("format").value, isKeyShown());
$("playable").onclick = () => downloadAs("html", false);
$("print").onclick = () => print(current(), isKeyShown());
// The browser's own Print hands out the sheet on show too.
addEventListener("beforeprint", () => documentOf(current()) && keepHandedOut(current()));
$("share").onclick = () => run("file", "Making the links…", share);
$("play").onclick = () =>
  run("file", "Preparing the game…", async (ask) => {
    const { files } = await filesOf(ask, { ...current(), set: {} }, "html");
    $("game").querySelector("iframe").srcdoc = new TextDecoder().decode(bytesOf(files[0].data));
    showStatus("Key checked", "checked");
    $("game").showModal();
  });
// A key that is pressed in a frame never reaches the dialog around it.
function closeOnEscape({ target: frame }) {
  frame.contentWindow?.addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && frame.closest("dialog")?.close(),
  );
}
$("game").querySelector("iframe").addEventListener("load", closeOnEscape);
$("result").addEventListener("change", showFormats);
$("format").addEventListener("change", showFormats);
for (const copier of document.querySelectorAll("[data-copies]")) {
  copier.onclick = async () => {
    const field = $(copier.dataset.copies);
    field.select();
    const isCopied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    showStatus(isCopied ? "Link copied." : "The link is selected. Copy it.");
  };
}
