// The ring of letters, on which a player spells a word by a swipe, by taps or by typing.
import { cased, claimDrags, el } from "../../_output/player/dom.js";

const ORBIT = 34; // of the letters, in hundredths of the ring's width
const REACH = 0.55; // how near a swipe must come to a letter's centre, in widths of the letter
const CANCEL = 0.85; // how far from the centre a swipe is let go to cancel it, in widths of the ring

const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();

/** Makes the ring. It calls `onChange` as the word changes, and `onSwipe` when a swipe ends. */
export function ringOf({ rings, language, title }, { onChange, onSwipe }) {
  let letters = rings[0];
  let picked = []; // places on the ring
  let drag = null;
  const points = letters.map((_, place) => {
    const turn = (2 * Math.PI * place) / letters.length;
    return [50 + ORBIT * Math.sin(turn), 50 - ORBIT * Math.cos(turn)];
  });
  const buttons = points.map(([x, y], place) => {
    // A pointer is followed below. A click with no detail is from a key or a screen reader.
    const click = (event) => event.detail || toggle(place);
    return el("button", { type: "button", style: `left:${x}%;top:${y}%`, click });
  });
  const trail = el("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  const attributes = { class: "ring", role: "group", "aria-label": title, tabindex: -1 };
  const node = el("div", attributes, trail, ...buttons);
  node.classList.toggle("crowded", letters.length > 6);
  node.classList.toggle(
    "wide",
    letters.some((letter) => letter.length > 1),
  );

  function draw(finger) {
    for (const [place, button] of buttons.entries()) {
      button.textContent = cased(letters[place], language);
      button.setAttribute("aria-pressed", picked.includes(place));
    }
    const path = [...picked.map((place) => points[place]), ...(finger ? [finger] : [])];
    const lines = path
      .slice(1)
      .map(([x2, y2], i) => el("line", { x1: path[i][0], y1: path[i][1], x2, y2 }));
    trail.replaceChildren(...lines);
  }

  function pick(places) {
    picked = places;
    draw();
    onChange();
  }

  /** Adds a letter to the word, or takes it back with all that follow it. */
  function toggle(place) {
    pick(picked.includes(place) ? picked.slice(0, picked.indexOf(place)) : [...picked, place]);
  }

  function placeUnder({ clientX, clientY }) {
    return buttons.findIndex((button) => {
      const { left, top, width } = button.getBoundingClientRect();
      return Math.hypot(clientX - left - width / 2, clientY - top - width / 2) < REACH * width;
    });
  }

  function isNearRing({ clientX, clientY }) {
    const { left, top, width } = node.getBoundingClientRect();
    return Math.hypot(clientX - left - width / 2, clientY - top - width / 2) < CANCEL * width;
  }

  claimDrags(node);
  node.addEventListener("mousedown", (event) => event.preventDefault());
  node.addEventListener("pointerdown", (event) => {
    const place = placeUnder(event);
    if (place < 0 || event.button || !event.isPrimary) return;
    node.setPointerCapture(event.pointerId);
    node.focus({ preventScroll: true });
    drag = { start: place, isSwipe: false };
    toggle(place);
  });
  node.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const place = placeUnder(event);
    if (place >= 0 && !drag.isSwipe && place !== drag.start) {
      drag.isSwipe = true; // A swipe is a whole word, whatever was tapped before it.
      pick([drag.start, place]);
    } else if (place >= 0 && drag.isSwipe) {
      if (place === picked.at(-2)) pick(picked.slice(0, -1));
      else if (!picked.includes(place)) pick([...picked, place]);
    }
    const { left, top, width } = node.getBoundingClientRect();
    draw([(100 * (event.clientX - left)) / width, (100 * (event.clientY - top)) / width]);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    node.addEventListener(name, (event) => {
      if (!drag || !event.isPrimary) return;
      const { isSwipe } = drag;
      drag = null;
      draw();
      if (!isSwipe) return;
      if (name === "pointerup" && isNearRing(event)) onSwipe();
      else pick([]);
    });
  }

  /** Adds the letter that a key stands for. It may lack an accent, or be part of one such as IJ. */
  function type(key) {
    const typed = key.toLocaleUpperCase(language === "tr" ? "tr" : "en");
    const free = (test) =>
      letters.findIndex((letter, place) => !picked.includes(place) && test(letter.toUpperCase()));
    const joined = free((letter) => letter === letters[picked.at(-1)] + typed);
    if (joined >= 0) return pick([...picked.slice(0, -1), joined]);
    const place = [
      free((letter) => letter === typed),
      free((letter) => bare(letter) === bare(typed)),
      free((letter) => letter.startsWith(typed)),
    ].find((each) => each >= 0);
    if (place !== undefined) pick([...picked, place]);
  }

  draw();
  return {
    node,
    type,
    word: () => picked.map((place) => letters[place].toUpperCase()),
    clear: () => pick([]),
    takeBack: () => pick(picked.slice(0, -1)),
    /** Shows the next order. The puzzle lists them, since one made by chance might be rude. */
    shuffle() {
      letters = rings[(rings.indexOf(letters) + 1) % rings.length];
      pick([]);
    },
  };
}
