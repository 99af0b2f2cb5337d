// Starting a game from a link, which holds it all after the #. Later releases must open these too.
import { el, inflated } from "./dom.js";
import { start } from "./start.js";

const FORMAT = 1;

async function open(phrases, games) {
  const packed = location.hash
    .replace(/^#game=/, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const data = JSON.parse(await inflated(packed, "deflate"));
  if (data.format !== FORMAT || data.stages) throw new RangeError("not a link of ours");
  Object.assign(document.documentElement, {
    lang: data.sheet_language,
    dir: data.rtl ? "rtl" : "ltr",
  });
  document.title = data.title;
  const say = { ...phrases.en, ...phrases[data.sheet_language], ...data.wording };
  await start({ ...data, say, course: false }, games[data.kind]);
}

export function openLink(phrases, games) {
  addEventListener("hashchange", () => location.reload());
  open(phrases, games).catch(() => {
    const problem = "This link is cut short or damaged. Ask for the whole link again.";
    document.body.replaceChildren(
      el("main", { class: "campaign" }, el("p", { role: "alert" }, problem)),
    );
  });
}
