// Wiring the page to its state. Every change goes through store.js, which then redraws it all.
import { openBook } from "./book.js";
import { CLASS_SET, controlFor, settingsOf } from "./controls.js";
import { $, button, config, el } from "./dom.js";
import { cancel, prefetch, warmUp } from "./engine.js";
import "./library.js";
import { hasLink } from "./link.js";
import { chooseKind, enable, refresh, whenShown } from "./making.js";
import { placeCancel, showFailure, showStatus } from "./messages.js";
import { lookToKeep, openFirstForm, openLink, showOpening } from "./opening.js";
import { canPrint, showFormats } from "./outputs.js";
import { blankWork, change, current, history, listen, redo, undo } from "./store.js";
import { showTable } from "./table.js";

const FIRST_KINDS = 2;
let controls = [];
let controlsKind = null; // the kind that they were built for
let idle = []; // the settings of the sheet that have no effect on the puzzle on show

function bound(control) {
  const { group, name, type, choices } = control;
  function store(value) {
    const set = (work) => {
      work[group][name] = value;
    };
    change(set, !type && !choices && name);
  }
  return controlFor(control, store);
}

const [top, ...headings] = config.sections;
const sections = headings.toSpliced(-1, 0, CLASS_SET).map((heading, index) => {
  const [chosen, body] = [el("small"), el("div", { class: "pair" })];
  const summary = el("summary", {}, heading, chosen);
  $("settings").append(el("details", { class: "card", open: index === 0 && "" }, summary, body));
  return { heading, chosen, body };
});
const controlsIn = (heading) => controls.filter(({ section }) => section === heading);

function buildControls(kind) {
  [controls, controlsKind] = [settingsOf(kind).map(bound), kind];
  for (const { heading, body } of [{ heading: top, body: $("titled") }, ...sections])
    body.replaceChildren(...controlsIn(heading).map(({ node }) => node));
}

const tabs = Object.entries(config.kinds).map(([kind, { label }]) => {
  const choose = () => chooseKind(kind);
  const input = el("input", { type: "radio", name: "kind", value: kind, change: choose });
  $("kinds").append(el("label", {}, input, label));
  return input;
});
// The first screen offers the commonest kinds. The others come with the words, or on request.
let wantsAllKinds = false;
const moreKinds = button(
  "More…",
  () => {
    wantsAllKinds = true;
    showKinds();
    tabs[FIRST_KINDS].focus();
  },
  "More kinds",
);
$("kinds").append(moreKinds);

function showKinds() {
  const { kind, rows } = current();
  const isFirst = tabs.slice(0, FIRST_KINDS).some((tab) => tab.value === kind);
  moreKinds.hidden = wantsAllKinds || rows.length > 0 || !isFirst;
  for (const [index, tab] of tabs.entries()) {
    tab.checked = tab.value === kind;
    tab.parentNode.hidden = index >= FIRST_KINDS && !moreKinds.hidden;
  }
}

function showSettings() {
  const work = current();
  if (work.kind !== controlsKind) buildControls(work.kind);
  for (const { group, name, node, show } of controls) {
    show(work[group][name]);
    node.hidden = group === "look" && idle.includes(name);
  }
  // A closed section still says what is set in it.
  for (const { heading, chosen } of sections) {
    const isSet = ({ group, name, node }) =>
      !node.hidden && name !== "seed" && work[group][name] !== undefined;
    chosen.textContent = controlsIn(heading)
      .filter(isSet)
      .map(({ label, type, input }) =>
        type ? label : `${label}: ${input.selectedOptions?.[0]?.text ?? input.value}`,
      )
      .join(" · ");
  }
}

function showAll(isTyping) {
  const { canUndo, canRedo } = history();
  [$("undo").disabled, $("redo").disabled] = [!canUndo, !canRedo];
  showKinds();
  showSettings();
  showTable();
  showOpening();
  showFormats();
  refresh(isTyping);
}

listen({ change: showAll, settle: showTable, warning: (message) => showFailure(message, null) });
whenShown((shown) => {
  prefetch();
  idle = shown.idle;
  showSettings();
});
for (const form of document.querySelectorAll("form:not([method])"))
  form.addEventListener("submit", (event) => event.preventDefault());
$("undo").onclick = undo;
$("redo").onclick = redo;
$("new").onclick = () => {
  change(({ kind, look }) => blankWork({ kind, look: lookToKeep(look) }));
  $("paste").focus();
};
$("open-book").hidden = !canPrint;
$("open-book").onclick = () => openBook();
$("cancel").onclick = () => {
  cancel();
  showStatus("Cancelled.");
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () =>
    dialog.querySelector(":scope > [role=status]")?.replaceChildren(),
  );
  dialog.addEventListener("close", placeCancel);
}
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || event.target.closest("#paste, dialog")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
addEventListener("hashchange", () => hasLink() && openLink());

warmUp();
showAll();
enable("page", true);
if (hasLink()) openLink();
else openFirstForm();
