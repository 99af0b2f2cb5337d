// The words, as rows that are edited in place.
import { $, button, config, counted, el, listed, onFile } from "./dom.js";
import { run } from "./engine.js";
import { wordsIn } from "./making.js";
import { showNotes, showProblem } from "./messages.js";
import { isSuggested, swapped, withCell, withSense } from "./rows.js";
import { change, current } from "./store.js";

const FIRST_ROWS = 150; // More than this wait behind a button, since each row costs time.
const MOST_ROWS = 5000;
const PICTURE_SIDE = 400; // pixels, as the command line scales them
const BLANK = { text: "", clue: "", picture: "" };
const lines = [];
let showsAll = false;
let onLines = () => {};

/** For a list that is pasted into a cell, or typed into the `field` of the last word. */
export const whenLinesPasted = (listener) => {
  onLines = listener;
};

/** Returns the engine's words as rows. An image file is not here, so its name is left out. */
export function rowsOf(words) {
  if (words.length > MOST_ROWS)
    throw new Error("The page takes up to 5,000 words, and this list has more. Split it.");
  return words.map(({ text, clue, picture = "", picture_file, form = "", sentence }) => {
    return { text, clue: clue && clue !== picture_file ? clue : "", picture, form, sentence };
  });
}

function edit(index, name, value, field) {
  const isNew = index === current().rows.length;
  change(({ rows }, before) => {
    // A word that is typed back as it was still has its suggestions.
    const was = before.rows[index];
    rows[index] = was?.[name] === value ? was : withCell(rows[index] ?? BLANK, name, value);
  }, field);
  if (isNew) lines[index]?.node.scrollIntoView({ block: "nearest" });
}

async function scaled(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can open. Save it as a PNG.`);
  });
  const scale = Math.min(1, PICTURE_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const canvas = el("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL(file.type === "image/jpeg" ? file.type : "image/png", 0.85);
}

/** Returns the mark under a suggestion. If the word has other senses, it is a menu of them. */
function suggestionFor(index) {
  const choose = ({ target }) =>
    change(({ rows }) => {
      rows[index] = withSense(rows[index], rows[index].senses, Number(target.value));
    });
  const mark = el("small", {}, "Suggested");
  const menu = el("select", { "aria-label": `Other meanings ${index + 1}`, change: choose });
  const node = el("td", { class: "suggestion" }, mark, menu);

  function show(row, names) {
    const name = names.find((each) => isSuggested(row, each));
    node.hidden = !name;
    if (!name) return;
    const others = row.senses
      .map((sense, number) => new Option(sense.clue, number))
      .filter((_, number) => row.senses[number][name] !== row[name]);
    menu.replaceChildren(new Option(counted(others.length, "other meaning"), ""), ...others);
    menu.hidden = !others.length;
  }
  return { node, show };
}

function lineFor(index) {
  function onEnter(name, text) {
    // A new line such as "eel: A long fish" or "frog, toad" is read as a list would be.
    const isLast = name === "text" && index === current().rows.length - 1;
    if (isLast && !inputs.clue.value && /[,:] /.test(text)) onLines(text, `text${index}`);
    else lines[index + 1]?.inputs[name].focus();
  }
  const cell = (tag, name, label) =>
    el(tag, {
      class: name === "text" ? "word" : name,
      "aria-label": `${label} ${index + 1}`,
      placeholder: tag === "textarea" && label,
      dir: "auto",
      input: ({ target }) =>
        edit(index, name, target.value.replaceAll("\n", " "), `${name}${index}`),
      keydown: (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        onEnter(name, event.target.value);
      },
    });
  const inputs = {
    text: cell("input", "text", "Word"),
    clue: cell("textarea", "clue", "Clue"),
    sentence: cell("textarea", "sentence", "Sentence"),
    picture: cell("input", "picture", "Emoji"),
  };
  inputs.text.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").trim();
    if (!/[\n\t]/.test(text)) return;
    event.preventDefault();
    onLines(text);
  });
  const image = el("img", { alt: "" });
  const imageButton = button(
    image,
    () => edit(index, "picture", ""),
    `Remove picture ${index + 1}`,
  );
  const file = el("input", {
    type: "file",
    accept: "image/*",
    "aria-label": `Picture file ${index + 1}`,
  });
  onFile(file, (chosen) =>
    scaled(chosen).then((picture) => edit(index, "picture", picture), showProblem),
  );
  const remove = button(
    "×",
    () => change((work) => void work.rows.splice(index, 1)),
    `Remove word ${index + 1}`,
  );
  const suggestion = suggestionFor(index);
  const node = el(
    "tr",
    {},
    el("td", {}, inputs.text),
    el("td", { class: "for-clue" }, inputs.clue),
    el("td", {}, inputs.picture, imageButton),
    el("td", {}, el("label", { class: "button photo", title: "Use a picture of your own" }, file)),
    el("td", {}, remove),
    el("td", { class: "for-sentence" }, inputs.sentence),
    suggestion.node,
  );

  function show(row, hasSentence) {
    const isImage = Boolean(row?.picture?.startsWith("data:image/"));
    for (const [name, input] of Object.entries(inputs)) {
      const value = (name === "picture" && isImage ? "" : row?.[name]) ?? "";
      if (input.value !== value) input.value = value;
      input.classList.toggle("suggested", isSuggested(row, name));
    }
    inputs.sentence.parentNode.hidden = !(row && hasSentence);
    suggestion.show(row, hasSentence ? ["clue", "sentence"] : ["clue"]);
    inputs.text.placeholder = row ? "" : "Add a word";
    [inputs.picture.hidden, imageButton.hidden, remove.hidden] = [isImage, !isImage, !row];
    if (isImage && image.src !== row.picture) image.src = row.picture;
  }
  return { node, inputs, show };
}

const hasEmoji = (row) => row.picture && !row.picture.startsWith("data:");
const hasPictures = ({ findsPictures, rows }) =>
  findsPictures || 3 * rows.filter(hasEmoji).length > rows.length;
const usesSentences = (kind) =>
  kind === "week" || config.kinds[kind].controls.some(({ choices }) => choices?.sentences);
const hasClue = (row) => Boolean(row.clue?.trim());

/** Without a sign, a table that scrolls looks like the whole list. */
function showIfMore() {
  const box = $("rows").closest(".scrolling");
  box.classList.toggle("has-more", box.scrollTop + box.clientHeight < box.scrollHeight - 4);
}
$("rows").closest(".scrolling").addEventListener("scroll", showIfMore);

export function showTable() {
  const work = current();
  const isCut = !showsAll && work.rows.length > FIRST_ROWS;
  const count = isCut ? FIRST_ROWS : work.rows.length + 1;
  for (const line of lines.splice(count)) line.node.remove();
  while (lines.length < count) {
    lines.push(lineFor(lines.length));
    $("rows").append(lines.at(-1).node);
  }
  const hasSentences = usesSentences(work.kind);
  for (const [index, line] of lines.entries()) line.show(work.rows[index], hasSentences);
  $("words").classList.toggle("without-list", !config.kinds[work.kind].takes_list);
  $("listed").classList.toggle("has-clues", work.rows.some(hasClue));
  $("swap").hidden = !work.rows.some(hasClue);
  $("suggest").hidden = wordsIn(work).every(
    (row) => hasClue(row) && (row.sentence || !hasSentences),
  );
  [$("listed").hidden, $("all-rows").hidden] = [!work.rows.length, !isCut];
  showIfMore();
  const { pick } = work.options;
  $("count").textContent =
    counted(wordsIn(work).length, "word") + (pick ? `, of which ${pick} are used` : "");
  $("pictures").textContent = hasPictures(work) ? "Remove pictures" : "Add pictures";
}

async function suggestClues(ask) {
  const words = wordsIn(current()).map(({ text, form }) => ({ text, form }));
  const options = { language: current().options.language };
  const { senses } = await ask("suggest", { words, options });
  const found = new Map(words.map(({ text }, index) => [text, senses[index]]));
  change((work) => {
    work.rows = work.rows.map((row) => {
      const own = found.get(row.text);
      // A sense that was chosen earlier stays chosen.
      const index = Math.max(0, own?.findIndex(({ clue }) => clue === row.clue) ?? 0);
      return own?.length ? withSense(row, own, index) : row;
    });
  });
  const lacking = wordsIn(current()).filter((row) => !hasClue(row));
  const note = `No clue was found for ${listed(lacking)}. Type your own.`;
  showNotes($("notes"), lacking.length ? [note] : []);
}

$("suggest").onclick = () => run("list", "Finding clues…", suggestClues);
$("swap").onclick = () => {
  const bare = wordsIn(current()).filter((row) => !hasClue(row));
  change((work) => {
    work.rows = work.rows.map(swapped);
  });
  showNotes($("notes"), bare.length ? [`There was no clue to swap for ${listed(bare)}.`] : []);
};
$("pictures").onclick = () =>
  change((work) => {
    work.findsPictures = !hasPictures(work);
    if (work.findsPictures) return;
    for (const row of work.rows) {
      if (hasEmoji(row)) row.picture = "";
      row.foundFor = undefined;
    }
  });
$("all-rows").onclick = () => {
  showsAll = true;
  showTable();
};
