// A pack in one file, as `gridproof render PACK -o pack.json` writes it. See pack-file.json.
import type { Catalog, Puzzle } from "./gridproof.js";

export type PackStage<P = Puzzle> = Omit<Catalog["stages"][number], "file"> & { puzzle: P };

/** `P` is the type of every stage's puzzle, such as `Board`. */
export interface PackFile<P = Puzzle> extends Omit<Catalog, "stages" | "dictionary"> {
  /** In campaign order. */
  stages: PackStage<P>[];
  /** In capitals. If any letter has several code points, spaces part the letters of every word. */
  dictionary?: string[];
  dictionary_hash?: string;
  /** The dictionary's credit, to ship with it. */
  notice?: string;
}
