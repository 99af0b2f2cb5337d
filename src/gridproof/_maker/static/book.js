// The book's own screen.
import { el } from "./dom.js";

const screen = el(
  "dialog",
  { id: "book-screen", "aria-label": "Your book" },
  el("form", { method: "dialog" }, el("button", {}, "Close")),
);
document.body.append(screen);

export const openBook = () => screen.showModal();
