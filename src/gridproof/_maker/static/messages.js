// What the page tells the user, and where. The engine names options; the page names its controls.
import { settingsOf } from "./controls.js";
import { $, config, el } from "./dom.js";
import { current } from "./store.js";

const OPTION = /"[^"\n]*"|`([a-z][a-z_]*)(?:=([^`]+))?`/g;
const SUGGEST = { name: "suggest_clues", label: "Suggest clues", type: "button" };

const namesIn = (message) => [...message.matchAll(OPTION)].map((found) => found[1]).filter(Boolean);

export function inPageWords(message) {
  const controls = [...settingsOf(current().kind), ...config.reading, ...config.book, SUGGEST];
  const respelled = message.replace(OPTION, (whole, name, value) => {
    if (!name) return whole;
    const control = controls.find((each) => each.name === name);
    const bare = value?.replaceAll('"', "").toLowerCase();
    const choice = control?.type ? "" : (control?.choices?.[bare] ?? bare);
    return `“${control?.label ?? name.replaceAll("_", " ")}${choice ? `: ${choice}` : ""}”`;
  });
  return respelled
    .replace(/ ?[^.`"]*`gridproof[^`]*`[^.]*\./g, "")
    .replace(/\b(G|g)ive “/g, (_, g) => `${g === "G" ? "C" : "c"}hoose “`);
}

/** Removes a note's brackets that name an option, where the page has a button for that. */
export const withoutAdvice = (note) => note.replace(/ \([^()]*`[^()]*\)/g, "");

/** In the dialog that is open, if any, since that covers the page's own. */
const statusLine = () => document.querySelector("dialog[open] > [role=status]") ?? $("status");

/** Puts Cancel beside the status line, since nothing behind a dialog can be pressed. */
export function placeCancel() {
  if (statusLine().nextElementSibling !== $("cancel")) statusLine().after($("cancel"));
}

export function showStatus(text, look = "") {
  for (const line of new Set([statusLine(), $("status")])) {
    line.textContent = text;
    line.className = look;
  }
  placeCancel();
}

export function showProgress(share) {
  $("progress").hidden = share === undefined;
  $("progress").value = share ?? 0;
}

export function showNotes(list, notes) {
  list.replaceChildren(
    ...[...new Set(notes)].map((note) => el("li", { dir: "auto" }, inPageWords(note))),
  );
}

export function clearProblem() {
  for (const node of document.querySelectorAll(".beside")) node.remove();
  for (const node of document.querySelectorAll("[aria-invalid]"))
    node.removeAttribute("aria-invalid");
}

/** Beside its cause: a word, a setting, or else the list. The status line, always in view, has it too. */
export function showProblem({ message, words = [] }) {
  clearProblem();
  const text = inPageWords(message);
  showStatus(text, "problem");
  if (document.querySelector("dialog[open]")) return;
  const note = el("p", { class: "problem", role: "alert", dir: "auto" }, text);
  const cells = [...document.querySelectorAll("#rows .word")].filter((input) =>
    words.includes(input.value.trim()),
  );
  const controls = namesIn(message).flatMap((name) => [...document.getElementsByName(name)]);
  const control = controls.find(
    (input) =>
      input.closest("main label:not([hidden])") && input.value && input.type !== "checkbox",
  );
  for (const input of cells.length ? cells : [control]) input?.setAttribute("aria-invalid", "true");
  if (cells.length)
    cells[0].closest("tr").after(el("tr", { class: "beside" }, el("td", { colspan: 5 }, note)));
  else if (control) control.closest("label").after(el("div", { class: "beside" }, note));
  else $("words-problem").append(el("div", { class: "beside" }, note));
  // Whatever it advises changing should be in sight.
  for (const input of controls) input.closest("main details")?.setAttribute("open", "");
}

$("status").addEventListener("click", () => {
  document.querySelector(".beside")?.scrollIntoView({ block: "center" });
});

/** A banner that stays until it is answered. With no `retry`, its button only closes it. */
export function showFailure(message, retry) {
  $("failure").lastElementChild.textContent = retry ? "Retry" : "OK";
  $("failure").classList.toggle("retries", Boolean(retry));
  $("failure").firstElementChild.textContent = message;
  $("failure").lastElementChild.onclick = () => {
    $("failure").hidden = true;
    retry?.();
  };
  $("failure").hidden = false;
}
