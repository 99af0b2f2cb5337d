import { button, el, load, say } from "./shell.js";

/** Progress is kept under each board's id, so it survives a pack that grows. */
export function campaign({ title, stages }, play) {
  function go(id) {
    location.hash = id;
  }

  function stageList() {
    const won = stages.map((stage) => Boolean(load(stage.id).won));
    const items = stages.map((stage, i) => {
      const size = `${stage.grid.length}×${stage.grid[0].length}`;
      const label = `${stage.name}, ${size}${won[i] ? " ✓" : ""}`;
      const look = `${stage.tone}${won[i] ? " done" : ""}`;
      const attributes = { href: `#${stage.id}`, class: look, "aria-label": label };
      return el(
        "li",
        {},
        el("a", attributes, el("b", {}, i + 1), el("small", {}, won[i] ? "✓" : size)),
      );
    });
    const count = `${won.filter(Boolean).length} / ${stages.length}`;
    document.body.className = "";
    document.body.replaceChildren(
      el("header", {}, el("h1", { dir: "auto" }, title), el("p", { id: "status" }, count)),
      el("main", {}, el("ol", { class: "stages", "aria-label": say("stages") }, ...items)),
    );
  }

  function route() {
    const index = stages.findIndex((stage) => `#${stage.id}` === location.hash);
    if (index < 0) return stageList();
    const next = stages[index + 1];
    const buttons = [
      button("stages", () => go("")),
      ...(next ? [button("next", () => go(next.id))] : []),
    ];
    play({ ...stages[index], title: stages[index].name }, buttons);
  }

  addEventListener("hashchange", route);
  route();
}
