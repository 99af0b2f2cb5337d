// Writes the TypeScript types from the JSON Schemas. With --check, fails if they are out of date.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const PACKAGE = new URL("../src/gridproof/", import.meta.url);
const read = (file) => readFileSync(new URL(file, PACKAGE), "utf8");

// Each kind that has a schema gets a type with the name of its Python class.
const KINDS = {};
for (const kind of readdirSync(new URL("_kinds", PACKAGE)).sort()) {
  const schema = `_kinds/${kind}/schema.json`;
  if (!existsSync(new URL(schema, PACKAGE))) continue;
  const [, name] = read(`_kinds/${kind}/recipe.py`).match(/^ {4}puzzle = (\w+)/m);
  KINDS[name] = schema;
}

/** Return a schema with each reference written out in place, since schemas share no names. */
function inlined(part, shared) {
  if (Array.isArray(part)) return part.map((item) => inlined(item, shared));
  if (typeof part !== "object" || part === null) return part;
  const { $ref, $defs, ...rest } = part;
  const whole = $ref ? { ...shared[$ref.split("/").pop()], ...rest } : rest;
  return Object.fromEntries(Object.entries(whole).map(([k, v]) => [k, inlined(v, shared)]));
}

let text =
  "// Gridproof's documents, format 1. Made from the JSON Schemas by scripts/build_types.mjs.\n";
for (const [title, file] of Object.entries({ ...KINDS, Catalog: "schemas/pack.json" })) {
  const schema = JSON.parse(read(file));
  const options = { bannerComment: "", maxItems: 4, additionalProperties: false };
  text += `\n${await compile({ ...inlined(schema, schema.$defs), title }, title, options)}`;
}
text += `\nexport type Puzzle = ${Object.keys(KINDS).join(" | ")};\n`;

const target = new URL("schemas/gridproof.d.ts", PACKAGE);
if (!process.argv.includes("--check")) writeFileSync(target, text);
else if (readFileSync(target, "utf8") !== text) throw new Error("Run scripts/build_types.mjs.");
