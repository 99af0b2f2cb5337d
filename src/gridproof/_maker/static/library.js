// My puzzles: the list of saved works and books, and the file that holds them all.
import * as books from "./book-store.js";
import { $, base64Of, button, config, counted, download, el, onFile } from "./dom.js";
import { wordsIn } from "./making.js";
import { showStatus } from "./messages.js";
import { canPrint, print } from "./outputs.js";
import * as works from "./store.js";

const FILE_NAME = "My puzzles.gridproof";

export const nameOf = (work) =>
  work.options.title ||
  wordsIn(work)
    .slice(0, 3)
    .map((row) => row.text)
    .join(", ") ||
  config.kinds[work.kind].label;

export function described(name, ...facts) {
  const small = el("small", {}, facts.join(" · "));
  return el("span", {}, el("b", { dir: "auto" }, name), small);
}

const storeOf = (record) => (record.work ? works : books);
const titleOf = ({ work, book }) => (work ? nameOf(work) : book.settings.title || "Untitled book");
const allRecords = () =>
  [...works.savedWorks(), ...books.savedBooks()].sort((a, b) => b.saved - a.saved);

export function describedRecord(record) {
  const { work, book, saved, isHandedOut } = record;
  const what = work
    ? [config.kinds[work.kind].label, counted(wordsIn(work).length, "word")]
    : ["Book", counted(book.entries.length, "puzzle")];
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const code = work?.puzzles[work.kind]?.document?.id?.toUpperCase().match(/..../g)?.slice(0, 2);
  const facts = isHandedOut ? [`Handed out ${when}`, code?.join("-")] : [when];
  return described(titleOf(record), ...what, ...facts.filter(Boolean));
}

function entry(record) {
  const [{ work }, { reopen, forget, restore }] = [record, storeOf(record)];
  const action = (text, click) => button(text, click, `${text} ${titleOf(record)}`);
  const open = action("Open", () => {
    $("library").close();
    reopen(record);
    if (!work) $("open-book").click();
  });
  const remove = action("Delete", () => {
    forget(record);
    const back = action("Bring back", () => {
      restore(record);
      item.replaceWith(entry(record));
    });
    item.replaceChildren(el("span", {}, `Deleted ${titleOf(record)}.`), back);
    back.focus();
  });
  const printing = canPrint && work ? action("Print", () => print(work)) : "";
  const item = el("li", {}, describedRecord(record), open, printing, remove);
  return item;
}

function showSaved() {
  const entries = allRecords().map(entry);
  $("saved").replaceChildren(
    ...(entries.length ? entries : [el("li", {}, "Each puzzle that you make is kept here.")]),
  );
  $("back-up").disabled = !entries.length;
}

const countsKept = () => [works.savedWorks().length, books.savedBooks().length];

async function restoreFrom(file) {
  const { records } = (await new Response(file).json().catch(() => null)) ?? {};
  if (!Array.isArray(records)) {
    const advice = `Choose the one that “Save all to a file” gave, such as ${FILE_NAME}.`;
    return showStatus(`${file.name} is not a file of My puzzles. ${advice}`, "problem");
  }
  const isUsable = (each) => (each?.work ? works.isWork(each.work) : books.isBook(each?.book));
  const [before, usable] = [countsKept(), records.filter(isUsable)];
  for (const record of usable) storeOf(record).restore(record);
  showSaved();
  const unread = records.length - usable.length;
  const [puzzles, bound] = countsKept().map((count, index) => count - before[index]);
  const added = `Added ${counted(puzzles, "puzzle")}${bound ? ` and ${counted(bound, "book")}` : ""}.`;
  showStatus(unread ? `${added} This page cannot open ${unread} more.` : added);
}

$("open-library").onclick = () => {
  showSaved();
  $("library").showModal();
};
$("back-up").onclick = async () => {
  const text = JSON.stringify({ format: works.FORMAT, records: allRecords() });
  download({ name: FILE_NAME, data: await base64Of(new Blob([text])) });
  showStatus(`Downloaded ${FILE_NAME}.`);
};
onFile($("restore"), restoreFrom);
