// The words, as rows that are edited in place.
import { $, button, counted, el, onFile } from "./dom.js";
import { run } from "./engine.js";
import { wordsIn } from "./making.js";
import { showNotes, showProblem } from "./messages.js";
import { change, current } from "./store.js";

const FIRST_ROWS = 150; // More than this wait behind a button, since each row costs time.
const MOST_ROWS = 5000;
const PICTURE_SIDE = 400; // pixels, as the command line scales them
const BLANK = { text: "", clue: "", picture: "" };
const lines = [];
let showsAll = false;
let onLines = () => {};

/** For several lines that are pasted into one cell. */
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

function edit(index, own, field) {
  change((work) => {
    work.rows[index] = { ...BLANK, ...work.rows[index], ...own };
  }, field);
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

function lineFor(index) {
  const cell = (name, label) =>
    el("input", {
      class: name === "text" ? "word" : name,
      "aria-label": `${label} ${index + 1}`,
      dir: "auto",
      // A new word has its textbook notation read afresh.
      input: ({ target }) =>
        edit(
          index,
          { [name]: target.value, ...(name === "text" && { form: undefined }) },
          `${name}${index}`,
        ),
      keydown: ({ key, isComposing, target }) => {
        if (key !== "Enter" || isComposing) return;
        const text = target.value;
        // A new line such as "eel: A long fish" or "frog, toad" is read as a list would be.
        if (
          name === "text" &&
          index === current().rows.length - 1 &&
          !inputs.clue.value &&
          /[,:] /.test(text)
        ) {
          change((work) => void work.rows.pop(), `text${index}`);
          onLines(text);
        } else lines[index + 1]?.inputs[name].focus();
      },
    });
  const inputs = {
    text: cell("text", "Word"),
    clue: cell("clue", "Clue"),
    picture: cell("picture", "Emoji"),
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
    () => edit(index, { picture: "" }),
    `Remove picture ${index + 1}`,
  );
  const file = el("input", {
    type: "file",
    accept: "image/*",
    "aria-label": `Picture file ${index + 1}`,
  });
  onFile(file, (chosen) => scaled(chosen).then((picture) => edit(index, { picture }), showProblem));
  const remove = button(
    "×",
    () => change((work) => void work.rows.splice(index, 1)),
    `Remove word ${index + 1}`,
  );
  const cells = [
    [inputs.text],
    [inputs.clue],
    [inputs.picture, imageButton],
    [el("label", { class: "button photo", title: "Use a picture of your own" }, file)],
    [remove],
  ];
  const node = el("tr", {}, ...cells.map((content) => el("td", {}, ...content)));

  function show(row) {
    const isImage = Boolean(row?.picture?.startsWith("data:image/"));
    for (const [name, input] of Object.entries(inputs)) {
      const value = (name === "picture" && isImage ? "" : row?.[name]) ?? "";
      if (input.value !== value) input.value = value;
    }
    inputs.text.placeholder = row ? "" : "Add a word";
    [inputs.picture.hidden, imageButton.hidden, remove.hidden] = [isImage, !isImage, !row];
    if (isImage && image.src !== row.picture) image.src = row.picture;
  }
  return { node, inputs, show };
}

const hasEmoji = (row) => row.picture && !row.picture.startsWith("data:");
let hasFound = false; // whether the button last added pictures, and so now takes them away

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
  for (const [index, line] of lines.entries()) line.show(work.rows[index]);
  [$("listed").hidden, $("all-rows").hidden] = [!work.rows.length, !isCut];
  showIfMore();
  const { pick } = work.options;
  $("count").textContent =
    counted(wordsIn(work).length, "word") + (pick ? `, of which ${pick} are used` : "");
  hasFound = 3 * work.rows.filter(hasEmoji).length > work.rows.length;
  $("pictures").textContent = hasFound ? "Remove pictures" : "Add pictures";
}

async function findPictures(ask) {
  const work = current();
  const words = work.rows.map(({ text }) => ({ text }));
  const options = { language: work.options.language };
  const { pictures } = await ask("pictures", { words, theme: work.theme, options });
  const found = new Map(words.map(({ text }, i) => [text, pictures[i]]));
  change((now) => {
    for (const row of now.rows) row.picture ||= found.get(row.text) ?? "";
  });
  const lacking = wordsIn(current()).filter((row) => !row.picture);
  const named =
    lacking.length > 6
      ? counted(lacking.length, "word")
      : lacking.map((row) => `"${row.text}"`).join(", ");
  const advice =
    "Type an emoji beside each, or choose a picture of your own. For words that are not English, choose `language`.";
  showNotes($("notes"), lacking.length ? [`No picture was found for ${named}. ${advice}`] : []);
}

$("pictures").onclick = () => {
  if (!hasFound) return run("list", "Finding pictures…", findPictures);
  change((work) => {
    for (const row of work.rows.filter(hasEmoji)) row.picture = "";
  });
};
$("all-rows").onclick = () => {
  showsAll = true;
  showTable();
};
