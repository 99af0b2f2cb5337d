// Writes the TypeScript types from the JSON Schemas. With --check, fails if they are out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const PACKAGE = new URL("../src/gridproof/", import.meta.url);
const SCHEMAS = {
  WordSearch: "_kinds/wordsearch/schema.json",
  Crossword: "_kinds/crossword/schema.json",
  Board: "_kinds/blocks/schema.json",
  Catalog: "schemas/pack.json",
};

/** Each schema has its own copy of the shared shapes, so they are written in place, with no name. */
function inlined(part, shared) {
  if (Array.isArray(part)) return part.map((item) => inlined(item, shared));
  if (typeof part !== "object" || part === null) return part;
  const { $ref, $defs, ...rest } = part;
  const whole = $ref ? { ...shared[$ref.split("/").pop()], ...rest } : rest;
  return Object.fromEntries(Object.entries(whole).map(([k, v]) => [k, inlined(v, shared)]));
}

let text =
  "// Gridproof's documents, format 1. Made from the JSON Schemas by scripts/build_types.mjs.\n";
for (const [title, file] of Object.entries(SCHEMAS)) {
  const schema = JSON.parse(readFileSync(new URL(file, PACKAGE), "utf8"));
  const options = { bannerComment: "", maxItems: 4, additionalProperties: false };
  text += `\n${await compile({ ...inlined(schema, schema.$defs), title }, title, options)}`;
}
text += "\nexport type Puzzle = WordSearch | Crossword | Board;\n";

const target = new URL("schemas/gridproof.d.ts", PACKAGE);
if (!process.argv.includes("--check")) writeFileSync(target, text);
else if (readFileSync(target, "utf8") !== text) throw new Error("Run scripts/build_types.mjs.");
