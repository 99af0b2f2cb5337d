// Elements, files and the site's own description.

export const $ = (id) => document.getElementById(id);

/** Strings become text nodes, so a user's text can never become markup. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const button = (text, click, label) =>
  el("button", { type: "button", click, "aria-label": label }, text);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Returns some rows' words in quotes or, if they are many, their number. */
export const listed = (rows) =>
  rows.length > 6 ? counted(rows.length, "word") : rows.map((row) => `"${row.text}"`).join(", ");

const MOST_BYTES = 20_000_000;

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (code) => code.charCodeAt(0));

export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** A file as the engine takes it. */
export async function uploadOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is past the limit of 20 MB. Split it.`);
  return { name: file.name, data: await base64Of(file) };
}

export function onFile(input, use) {
  input.addEventListener("change", () => {
    if (input.files[0]) use(input.files[0]);
    input.value = ""; // or choosing the same file again would do nothing
  });
}

export function addressOf({ data }, type) {
  const address = URL.createObjectURL(new Blob([bytesOf(data)], { type }));
  setTimeout(() => URL.revokeObjectURL(address), 600_000);
  return address;
}

export function download(file) {
  el("a", { href: addressOf(file, "application/octet-stream"), download: file.name }).click();
}

const response = await fetch("config.json").catch(() => null);
if (!response?.ok) throw new Error("The file config.json is missing.");
export const config = await response.json();

// The page offers a week as one more kind, whose puzzle is several sheets.
const [usual] = Object.values(config.kinds);
config.kinds.week = {
  label: "A week of sheets",
  takes_list: true,
  formats: usual.formats.filter((format) => ["pdf", "docx", "txt"].includes(format)),
  controls: usual.controls.filter(({ name }) => config.week.includes(name)),
};
