// My puzzles: the list of saved works, and the file that holds them all.
import { $, base64Of, button, config, counted, download, el, onFile } from "./dom.js";
import { wordsIn } from "./making.js";
import { showStatus } from "./messages.js";
import { canPrint, print } from "./outputs.js";
import { FORMAT, forget, isWork, reopen, restore, savedWorks } from "./store.js";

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

export const describedWork = (work, ...more) =>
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
    forget(work);
    const back = action("Bring back", () => {
      restore(record);
      item.replaceWith(entry(record));
    });
    item.replaceChildren(el("span", {}, `Deleted ${nameOf(work)}.`), back);
    back.focus();
  });
  const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const printing = canPrint ? action("Print", () => print(work)) : "";
  const code = work.puzzles[work.kind]?.document?.id?.toUpperCase().match(/..../g)?.slice(0, 2);
  const facts = record.isHandedOut ? [`Handed out ${when}`, code?.join("-")] : [when];
  const item = el("li", {}, describedWork(work, ...facts), open, printing, remove);
  return item;
}

function showSaved() {
  const entries = savedWorks().map(entry);
  $("saved").replaceChildren(
    ...(entries.length ? entries : [el("li", {}, "Each puzzle that you make is kept here.")]),
  );
  $("back-up").disabled = !entries.length;
}

async function restoreFrom(file) {
  const { records } = (await new Response(file).json().catch(() => null)) ?? {};
  if (!Array.isArray(records)) {
    const advice = `Choose the one that “Save all to a file” gave, such as ${FILE_NAME}.`;
    return showStatus(`${file.name} is not a file of My puzzles. ${advice}`, "problem");
  }
  const [before, usable] = [savedWorks().length, records.filter((each) => isWork(each?.work))];
  for (const record of usable) restore(record);
  showSaved();
  const unread = records.length - usable.length;
  const added = `Added ${counted(savedWorks().length - before, "puzzle")}.`;
  showStatus(unread ? `${added} This page cannot open ${unread} more.` : added);
}

$("open-library").onclick = () => {
  showSaved();
  $("library").showModal();
};
$("back-up").onclick = async () => {
  const text = JSON.stringify({ format: FORMAT, records: savedWorks() });
  download({ name: FILE_NAME, data: await base64Of(new Blob([text])) });
  showStatus(`Downloaded ${FILE_NAME}.`);
};
onFile($("restore"), restoreFrom);
