// The frame round every game: its status, controls, help and win, all in view together.
//
// A game gives `frame` its parts and four functions:
//   judge(record)   how it stands: { won, done, total, status, message, aside }
//   draw(record)    brings its own elements up to date
//   hint(record)    changes the record by one step of help, and may return a note
//   focus()         puts the keyboard back on the grid
// It may also give `reset()`, which drops a move in the making when the player starts again.
// It makes every move through `move`, which saves, judges and draws.
import { button, el, iconButton, page, say } from "./dom.js";
import { givenAway, progressOf } from "./progress.js";

const CONFETTI = 36;

export function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function helpDialog(puzzle, keys, onClose) {
  const paragraph = (text) => (text ? el("p", { dir: "auto" }, text) : "");
  const dialog = el(
    "dialog",
    { "aria-labelledby": "help-title", close: onClose },
    el("h2", { id: "help-title" }, say("how-to-play")),
    el(
      "div",
      { id: "help" },
      ...[puzzle.intro, say(`play-${puzzle.kind}`), ...keys.notes].map(paragraph),
    ),
    el(
      "ul",
      {},
      ...keys.list.map(([key, name]) => el("li", {}, el("kbd", {}, key), ` ${say(name)}`)),
    ),
    paragraph(puzzle.note),
    page.notice
      ? el(
          "details",
          {},
          el("summary", {}, "©"),
          el("pre", { lang: "en", dir: "ltr" }, page.notice),
        )
      : "",
    el(
      "nav",
      {},
      button("close", () => {
        dialog.close();
        onClose(); // The dialog's own event comes a frame later.
      }),
      button("print", () => {
        dialog.close();
        print();
      }),
    ),
  );
  return dialog;
}

export function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, i) => {
    const piece = el("i", { class: `hue${i % 8}` });
    piece.style.cssText = `left:${(i * 37) % 100}%;animation-delay:${(i * 53) % 700}ms`;
    return piece;
  });
  return el("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
}

/**
 * Shows a game. `place` has its storage and a signal for leaving it. In a pack it also has the ways
 * `back` and to the `next` stage, and `isPackDone()`.
 */
export function frame(puzzle, place, game) {
  const progress = progressOf(place.shelf, puzzle.id, game.field);
  const status = el("p", { id: "status", role: "status", dir: "auto" });
  const win = el("section", {
    class: "win",
    hidden: "",
    tabindex: -1,
    "aria-label": say("solved"),
  });
  const actions = { ...(puzzle.reveals ? { "?": ["hint", hint] } : {}), ...game.actions };
  const list = [
    ...(game.keys ?? []),
    ...Object.entries(actions).map(([key, [name]]) => [key, name]),
  ];
  const focus = () => (win.hidden ? game.focus() : win.focus());
  const help = helpDialog(puzzle, { list, notes: game.notes ?? [] }, focus);
  const step = el("small", {}, say("reveal"));
  const buttons = Object.entries(actions).map(([key, [name, act]]) => {
    const made = button(name, (event) => {
      act();
      if (event.detail && win.hidden) game.focus(); // After a tap, typing goes on. A key keeps its place.
    });
    made.setAttribute("aria-keyshortcuts", key);
    made.addEventListener("mousedown", (event) => event.preventDefault());
    made.className = name;
    return made;
  });
  if (puzzle.reveals) buttons[0].append(step);
  const again = button("restart", () => {
    game.reset?.();
    show(again.dataset.undo ? progress.undo() : progress.restart());
    focus();
  });
  const panel = el(
    "div",
    { class: "panel", tabindex: 0, role: "group", "aria-label": puzzle.title },
    game.panel,
  );
  const app = el(
    "main",
    { class: `game ${puzzle.kind}` },
    el(
      "header",
      {},
      place.back ? iconButton("☰", say("stages"), place.back) : "",
      el(
        "h1",
        { dir: "auto" },
        [puzzle.name, puzzle.name && puzzle.title === say(puzzle.kind) ? "" : puzzle.title]
          .filter(Boolean)
          .join(" · "),
      ),
      iconButton("?", say("how-to-play"), () => help.showModal()),
    ),
    status,
    game.view.node,
    game.strip ?? "",
    panel,
    win,
    el("nav", { class: "controls" }, ...buttons, again, game.view.zoomButton ?? ""),
  );
  if (game.view.ratio) app.style.setProperty("--ratio", game.view.ratio);
  document.body.replaceChildren(place.shelf.warning, app, help);
  let [wasWon, lastStatus] = [null, null];

  function showWin(record, { message, aside }) {
    const figures = [say("time", { time: clock(record.seconds) })];
    if (puzzle.reveals) figures.push(say("hints-used", { count: record.hints }));
    if (place.shelf.isMarked) figures.push(say("score", { score: record.best, target: 100 }));
    const isLast = place.isPackDone?.();
    const next = !isLast && place.next;
    win.replaceChildren(
      el("h2", {}, el("span", { "aria-hidden": "true" }, "★ "), say("solved")),
      isLast ? el("p", { class: "aside" }, say("all-solved")) : "",
      message ? el("p", { class: "message", dir: "auto" }, message) : "",
      el("p", {}, figures.join(" · ")),
      aside ? el("p", { class: "aside" }, aside) : "",
      next ? button("next", next) : place.back ? button("stages", place.back) : "",
    );
  }

  function show(stored, note = "") {
    const record = { ...progress.load(), ...stored };
    const standing = game.judge(record);
    const canUndo = Boolean(record.undo) && progress.isEmpty(record);
    // Among four buttons there is no room for its name in every language.
    const isBrief = buttons.length > 1 && !canUndo;
    again.title = again.ariaLabel = say(canUndo ? "undo" : "restart");
    again.textContent = isBrief ? "↺" : again.title;
    again.classList.toggle("icon", isBrief);
    again.dataset.undo = canUndo ? "yes" : "";
    again.disabled = !canUndo && progress.isEmpty(record) && !record.hints;
    for (const each of buttons) each.disabled = standing.won && !standing.aside;
    step.hidden = !standing.revealsNext;
    status.textContent = [standing.won ? say("solved") : note, standing.status]
      .filter(Boolean)
      .join(" · ");
    document.body.classList.toggle("won", standing.won);
    win.hidden = !standing.won;
    game.draw(record);
    if (standing.won) showWin(record, standing);
    if (standing.won && wasWon === false) {
      app.querySelector(".confetti")?.remove();
      app.append(confetti());
      win.focus(); // This also puts a phone's keyboard away.
    }
    [wasWon, lastStatus] = [standing.won, standing.status];
  }

  function move(edit) {
    let note = "";
    const changed = progress.change((record) => {
      note = edit(record) ?? "";
      const { won, done, total } = game.judge(record);
      record.won = won;
      record.score = Math.round((100 * Math.max(0, done - givenAway(record))) / total);
      if (won) record.best = Math.max(record.best ?? 0, record.score);
      if (!progress.isEmpty(record)) record.undo = undefined;
    });
    const before = lastStatus;
    show(changed, note);
    // A status changes with each finished word, and not with each letter.
    if (changed.won || lastStatus !== before) place.shelf.commit();
  }

  function hint() {
    move((record) => {
      const note = game.hint(record);
      if (note !== undefined) record.hints += 1;
      return note;
    });
  }

  const { signal } = place;
  const keepTime = () => progress.isEmpty(progress.load()) || progress.change(() => {});
  addEventListener("storage", () => show(), { signal });
  signal.addEventListener("abort", keepTime);
  document.addEventListener(
    "visibilitychange",
    () => (document.hidden ? keepTime() : progress.resume()),
    { signal },
  );
  addEventListener(
    "keydown",
    (event) => {
      if (help.open || event.isComposing || !Object.hasOwn(actions, event.key)) return;
      if (event.metaKey || (event.ctrlKey && !event.altKey)) return; // Ctrl with = zooms the page.
      event.preventDefault();
      actions[event.key][1]();
    },
    { signal },
  );
  return { move, show: (note) => show({}, note), load: progress.load };
}
