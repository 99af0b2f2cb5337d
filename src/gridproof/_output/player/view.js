// The window onto a grid: it fits the grid to the room, and zooms by a button or by two fingers.
import { el, iconButton, say } from "./dom.js";

const [LARGEST_CELL, EASY_CELL, MOST_ZOOM] = [72, 30, 5];
const PANS = { up: ["▲", -1, 0], down: ["▼", 1, 0], left: ["◀", 0, -1], right: ["▶", 0, 1] };

/** Makes the window. The grid scrolls when its cells would shrink under `leastCell()`. */
export function viewOf(
  content,
  [rows, columns],
  { leastCell = () => 6, onResize = () => {} } = {},
) {
  const scroller = el(
    "div",
    { class: "scroller", dir: "ltr", tabindex: -1, scroll: showPans },
    content,
  );
  // These bars lie beside the grid and move it, since a finger on the grid would mark a word.
  const pans = Object.entries(PANS).map(([name, [icon, down, across]]) => {
    const click = () =>
      scroller.scrollBy(0.7 * across * scroller.clientWidth, 0.7 * down * scroller.clientHeight);
    return el("span", { class: `pan ${name}`, "aria-hidden": "true", click }, icon);
  });
  const node = el("div", { class: "table" }, scroller, ...pans);
  node.style.cssText = `--rows: ${rows}; --columns: ${columns}`;
  const zoomButton = iconButton(el("span", { "aria-hidden": "true" }), say("zoom"), () => {
    zoomTo(zoom > 1 ? 1 : Math.max(1.6, (1.15 * EASY_CELL) / fitted()));
  });
  zoomButton.classList.add("zoom");
  const fingers = new Map();
  let [zoom, cell] = [1, 0];

  function fitted() {
    const room = Math.min((node.clientWidth - 6) / columns, (node.clientHeight - 6) / rows);
    return Math.min(LARGEST_CELL, Math.max(leastCell(), room));
  }

  function showPans() {
    const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } =
      scroller;
    const more = [scrollTop, scrollHeight - clientHeight - scrollTop, scrollLeft];
    more.push(scrollWidth - clientWidth - scrollLeft);
    for (const [i, pan] of pans.entries()) pan.classList.toggle("spent", more[i] < 4);
  }

  /** Zooms, and keeps the point of the grid that is under `[x, y]` in its place. */
  function zoomTo(wanted, [x, y] = [node.clientWidth / 2, node.clientHeight / 2]) {
    const before = cell;
    zoom = Math.min(MOST_ZOOM, Math.max(1, wanted));
    cell = Math.floor(4 * fitted() * zoom) / 4;
    const left = scroller.scrollLeft + x - scroller.offsetLeft;
    const top = scroller.scrollTop + y - scroller.offsetTop;
    node.style.setProperty("--cell", `${cell}px`);
    node.classList.toggle("too-wide", cell * columns > node.clientWidth);
    node.classList.toggle("too-tall", cell * rows > node.clientHeight);
    if (before) {
      scroller.scrollTo(
        (left * cell) / before - x + scroller.offsetLeft,
        (top * cell) / before - y + scroller.offsetTop,
      );
    }
    zoomButton.firstChild.textContent = zoom > 1 ? "−" : "+";
    zoomButton.setAttribute("aria-pressed", zoom > 1);
    zoomButton.hidden = zoom === 1 && cell >= EASY_CELL;
    showPans();
  }

  function spread() {
    const [[x1, y1], [x2, y2]] = fingers.values();
    const { left, top } = node.getBoundingClientRect();
    return [Math.hypot(x2 - x1, y2 - y1) || 1, (x1 + x2) / 2 - left, (y1 + y2) / 2 - top];
  }

  const track = (event) => fingers.set(event.pointerId, [event.clientX, event.clientY]);
  const forget = (event) => fingers.delete(event.pointerId);
  scroller.addEventListener(
    "pointerdown",
    (event) => {
      if (event.isPrimary) fingers.clear();
      track(event);
    },
    true,
  );
  scroller.addEventListener("pointerup", forget);
  scroller.addEventListener("pointercancel", forget);
  scroller.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    if (fingers.size !== 2) return track(event);
    const [gap, x, y] = spread();
    track(event);
    const [newGap, newX, newY] = spread();
    zoomTo((zoom * newGap) / gap, [x, y]);
    scroller.scrollBy(x - newX, y - newY);
  });
  new ResizeObserver(() => {
    zoomTo(zoom);
    onResize();
  }).observe(node);

  /** Scrolls just enough to show an element, with a cell to spare. */
  function show(element) {
    const [box, frame] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const beyond = (start, end, size) => {
      const spare = Math.min(cell, (size - cell) / 2);
      return (
        Math.min(0, box[start] - frame[start] - spare) + Math.max(0, box[end] - frame[end] + spare)
      );
    };
    scroller.scrollBy(beyond("left", "right", frame.width), beyond("top", "bottom", frame.height));
  }

  /** Returns the point `[x, y]` of the window that is nearest to a pointer. */
  function within({ clientX, clientY }) {
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    return [
      Math.max(left, Math.min(right - 1, clientX)),
      Math.max(top, Math.min(bottom - 1, clientY)),
    ];
  }

  /** Scrolls by one cell towards a pointer, if it is outside the window. */
  function scrollTowards(pointer) {
    const [x, y] = within(pointer);
    scroller.scrollBy(cell * Math.sign(pointer.clientX - x), cell * Math.sign(pointer.clientY - y));
  }

  const isPinching = () => fingers.size > 1;
  return { node, zoomButton, show, within, scrollTowards, isPinching, ratio: rows / columns };
}
