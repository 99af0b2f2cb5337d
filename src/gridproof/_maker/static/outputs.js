// What leaves the page: downloads, printing, the game, and links.
import { levelsOf } from "./controls.js";
import { $, addressOf, bytesOf, config, counted, download, el } from "./dom.js";
import { run } from "./engine.js";
import { linkTo } from "./link.js";
import { documentOf, requestFor } from "./making.js";
import { inPageWords, showProgress, showStatus } from "./messages.js";
import { current, settle } from "./store.js";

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

/** How many puzzles to make at each level. With no level, they are like the one on show. */
function countsOf({ kind, set }) {
  const levels = Object.keys(levelsOf(kind)).map((level) => [Number(level), set[`level${level}`]]);
  const asked = [[undefined, set.copies], ...levels];
  const counts = asked
    .map(([level, count]) => [level, Number(count ?? 0)])
    .filter(([, n]) => n !== 0);
  return counts.length ? counts : [[undefined, 1]];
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
    `Download ${count > 1 ? counted(count, what || "puzzle") : what}`.trim();
}

async function makeDocument(ask, work, options) {
  const { puzzles } = await ask("make", { ...requestFor(work, options), preview: false });
  return puzzles[0].document;
}

/** Returns the work's own puzzle, which a saved work may have yet to make. */
export const shownPuzzle = async (ask, work) => documentOf(work) ?? makeDocument(ask, work);

/** Returns `count` different puzzles at one level. Every level gets the same picks of words. */
async function copiesAt(ask, work, level, count, report) {
  const shown = await shownPuzzle(ask, work);
  const copies = level === undefined || level === shown.level ? [shown] : [];
  for (let turn = copies.length, repeats = 0; copies.length < count; turn++) {
    report(copies.length);
    const seed = turn ? `${work.options.seed} copy ${turn}` : work.options.seed;
    const document = await makeDocument(ask, work, { seed, ...(level && { level }) });
    repeats = copies.some(({ id }) => id === document.id) ? repeats + 1 : 0;
    if (repeats > MOST_REPEATS) {
      throw new Error(`These words give only ${copies.length} different puzzles. Ask for fewer.`);
    }
    if (!repeats) copies.push(document);
  }
  return copies;
}

/** The puzzle on show and its copies, level by level. The same work always gives the same set. */
async function classSet(ask, work) {
  const [wanted, documents] = [countsOf(work), []];
  const total = sizeOfSet(work);
  if (!wanted.every(([, count]) => Number.isInteger(count) && count > 0) || total > MOST_COPIES) {
    throw new Error(`A class set takes whole numbers of \`copies\`, up to ${MOST_COPIES} in all.`);
  }
  function report(done) {
    showStatus(`Making puzzle ${documents.length + done + 1} of ${total}…`, "busy");
    showProgress((documents.length + done) / total);
  }
  for (const [level, count] of wanted)
    documents.push(...(await copiesAt(ask, work, level, count, report)));
  showProgress();
  return documents;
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
  // A sheet that was handed out is worth keeping, even if it is only a theme.
  if (work.isSample && work.id === current().id) settle((now) => delete now.isSample);
  return ask("render", { documents, format, look, download: true });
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
    const reply = await filesOf(ask, work, "pdf", { isKey, isWhole: true });
    if (!navigator.pdfViewerEnabled || matchMedia("(pointer: coarse)").matches)
      return deliver(reply);
    const address = addressOf(reply.files[0], "application/pdf");
    const load = ({ target }) => target.contentWindow.print();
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
  showStatus("Key checked", "checked");
  $("sharing").showModal();
}

const downloadAs = (choice, isKey) =>
  run("file", "Preparing the file…", async (ask) =>
    deliver(await filesOf(ask, current(), choice, { isKey })),
  );

$("download").onclick = () => downloadAs($("format").value, isKeyShown());
$("playable").onclick = () => downloadAs("html", false);
$("print").onclick = () => print(current(), isKeyShown());
$("share").onclick = () => run("file", "Making the links…", share);
$("play").onclick = () =>
  run("file", "Preparing the game…", async (ask) => {
    const { files } = await filesOf(ask, { ...current(), set: {} }, "html");
    $("game").querySelector("iframe").srcdoc = new TextDecoder().decode(bytesOf(files[0].data));
    showStatus("Key checked", "checked");
    $("game").showModal();
  });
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
