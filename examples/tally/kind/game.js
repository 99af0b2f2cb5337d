// The letter tally's game: the words, and a box for the count.
import { el, unseal } from "../../_output/player/dom.js";
import { frame } from "../../_output/player/shell.js";

export function play(puzzle, place) {
  const box = el("input", { inputmode: "numeric", "aria-label": puzzle.intro });
  const game = frame(puzzle, place, {
    field: "typed",
    view: { node: el("div", {}, el("p", {}, puzzle.intro), box) },
    panel: el("p", {}, puzzle.words.join(", ")),
    judge({ typed }) {
      const won = Boolean(unseal(typed.count ?? "", puzzle.sealed));
      return { won, done: Number(won), total: 1 };
    },
    draw({ typed }) {
      box.value = typed.count ?? "";
    },
    hint: () => undefined,
    focus: () => box.focus(),
  });
  box.addEventListener("input", () =>
    game.move(({ typed }) => {
      typed.count = box.value;
    }),
  );
  game.show();
}
