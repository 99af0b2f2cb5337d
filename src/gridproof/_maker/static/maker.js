// Wiring the page to its state. Every change goes through store.js, which then redraws it all.
import { controlFor, FOREMOST, SECTIONS } from "./controls.js";
import { $, config, el } from "./dom.js";
import { cancel, warmUp } from "./engine.js";
import "./library.js";
import { hasLink } from "./link.js";
import { refresh, whenShown } from "./making.js";
import { showFailure, showStatus } from "./messages.js";
import { openFirstForm, openLink, showOpening } from "./opening.js";
import { showFormats } from "./outputs.js";
import { blankWork, change, current, history, listen, redo, undo } from "./store.js";
import { showTable } from "./table.js";

// Settings of the sheet that only some puzzles heed.
const SOMETIMES = ["word_bank", "hints", "grid_lines", "translations", "list_order"];
let heeded = SOMETIMES;

function bound(control) {
  const { group, name, type, choices } = control;
  const store = (value) =>
    change(
      (work) => {
        work[group][name] = value;
      },
      !type && !choices && name,
    );
  return controlFor(control, store);
}

const controls = FOREMOST.map(bound);
$("titled").append(...controls.map((control) => control.node));
const sections = Object.entries(SECTIONS).map(([heading, declared], index) => {
  const own = declared.map(bound);
  const chosen = el("small");
  const summary = el("summary", {}, heading, chosen);
  const body = el("div", { class: "pair" }, ...own.map((control) => control.node));
  $("settings").append(el("details", { class: "card", open: index === 0 && "" }, summary, body));
  controls.push(...own);
  return { own, chosen };
});
const tabs = Object.entries(config.kinds).map(([kind, { label }]) => {
  const choose = () => change((work) => ({ ...work, kind }));
  const input = el("input", { type: "radio", name: "kind", value: kind, change: choose });
  $("kinds").append(el("label", {}, input, label));
  return input;
});

function showSettings() {
  const work = current();
  for (const tab of tabs) tab.checked = tab.value === work.kind;
  for (const { group, name, node, show } of controls) {
    show(work[group][name]);
    const isIdle = SOMETIMES.includes(name) && !heeded.includes(name);
    node.hidden = group === "options" ? !(name in config.options[work.kind]) : isIdle;
  }
  // A closed section still says what is set in it.
  for (const { own, chosen } of sections) {
    const isSet = ({ group, name, node }) =>
      !node.hidden && name !== "seed" && work[group][name] !== undefined;
    chosen.textContent = own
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
  showSettings();
  showTable();
  showOpening();
  showFormats();
  refresh(isTyping);
}

listen({ change: showAll, warning: (message) => showFailure(message, null) });
whenShown((shown) => {
  heeded = shown.heeds;
  showSettings();
});
$("settings").addEventListener("submit", (event) => event.preventDefault());
$("undo").onclick = undo;
$("redo").onclick = redo;
$("new").onclick = () => {
  change(({ kind, look }) => blankWork({ kind, look: { ...look, note: undefined } }));
  $("paste").focus();
};
$("cancel").onclick = () => {
  cancel();
  showStatus("Cancelled.");
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () =>
    dialog.querySelector(":scope > [role=status]")?.replaceChildren(),
  );
}
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || event.target.closest("textarea, dialog")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
addEventListener("hashchange", () => hasLink() && openLink());

warmUp();
showAll();
if (hasLink()) openLink();
else openFirstForm();
