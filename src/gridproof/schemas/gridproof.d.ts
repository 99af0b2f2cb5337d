// Gridproof's documents, format 1. Made from the JSON Schemas by scripts/build_types.mjs.

/**
 * The shape only: `gridproof verify` checks that the claims are true.
 */
export interface Board {
  format: 1;
  kind: "blocks";
  title?: string;
  /**
   * A language code, such as en.
   */
  language?: string;
  /**
   * Text runs from right to left.
   */
  rtl?: boolean;
  seed?: number;
  /**
   * A hash of the kind, the grid and the key.
   */
  id?: string;
  /**
   * Rows of equal length. null is a cell outside the puzzle.
   *
   * @minItems 1
   * @maxItems 20
   */
  grid: [[string | null, ...(string | null)[]], ...[string | null, ...(string | null)[]][]];
  /**
   * @minItems 1
   * @maxItems 400
   */
  blocks: [
    {
      /**
       * Its cells in the answer.
       *
       * @minItems 1
       * @maxItems 400
       */
      cells: [[number, number], ...[number, number][]];
    },
    ...{
      /**
       * Its cells in the answer.
       *
       * @minItems 1
       * @maxItems 400
       */
      cells: [[number, number], ...[number, number][]];
    }[]
  ];
  /**
   * How many runs spell a dictionary word.
   */
  score: number;
  /**
   * The words that the grid was built from.
   *
   * @maxItems 800
   */
  entries?: {
    /**
     * Its letters, joined.
     */
    text: string;
    /**
     * [row, column], from 0 at the top left.
     *
     * @minItems 2
     * @maxItems 2
     */
    at: [number, number];
    direction: "E" | "S";
    /**
     * It is one of a theme's words.
     */
    featured?: boolean;
  }[];
  /**
   * The least and the most cells that a block may have.
   *
   * @minItems 2
   * @maxItems 2
   */
  rung?: [number, number];
  proof?: {
    /**
     * The hash of the dictionary.
     */
    dictionary?: string;
    /**
     * How many fillings the board has.
     */
    fillings?: number;
  };
  rating?: {
    value?: number;
    tier?: number;
    /**
     * How many blocks could go down at each step of the answer.
     */
    walk?: {
      /**
       * The share of steps with one choice.
       */
      forced?: number;
      mean?: number;
      worst?: number;
      sum?: number;
    };
    /**
     * How many blocks could go down at each step of the answer.
     */
    letter_walk?: {
      /**
       * The share of steps with one choice.
       */
      forced?: number;
      mean?: number;
      worst?: number;
      sum?: number;
    };
  };
  /**
   * Where the loose blocks start. Positions may be negative.
   */
  tray?: {
    /**
     * For each block, the top left of the box round it.
     */
    starts: [number, number][];
    /**
     * The top left of the box round the board and every block.
     *
     * @minItems 2
     * @maxItems 2
     */
    at?: [number, number];
    /**
     * [rows, columns].
     *
     * @minItems 2
     * @maxItems 2
     */
    size?: [number, number];
    /**
     * A cell's side in pixels, on a screen of 390 by 700.
     */
    cell?: number;
  };
}

/**
 * The shape only: `gridproof verify` checks that the claims are true.
 */
export interface Crossword {
  format: 1;
  kind: "crossword";
  title?: string;
  /**
   * A language code, such as en.
   */
  language?: string;
  /**
   * Text runs from right to left.
   */
  rtl?: boolean;
  seed?: number;
  /**
   * A hash of the kind, the grid and the key.
   */
  id?: string;
  /**
   * Rows of equal length. null is a cell outside the puzzle.
   *
   * @minItems 1
   * @maxItems 200
   */
  grid: [[string | null, ...(string | null)[]], ...[string | null, ...(string | null)[]][]];
  /**
   * @minItems 1
   * @maxItems 500
   */
  words: [
    {
      /**
       * The word as it is printed.
       */
      text: string;
      /**
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      letters: [string, ...string[]];
      /**
       * The cell of its first letter.
       *
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
      /**
       * As the grid is displayed.
       */
      direction: "E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE";
      clue?: string;
      /**
       * An emoji, or a PNG or JPEG as a data: address.
       */
      picture?: string;
      number: number;
      also?: never;
      bonus?: never;
      scramble?: never;
    },
    ...{
      /**
       * The word as it is printed.
       */
      text: string;
      /**
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      letters: [string, ...string[]];
      /**
       * The cell of its first letter.
       *
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
      /**
       * As the grid is displayed.
       */
      direction: "E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE";
      clue?: string;
      /**
       * An emoji, or a PNG or JPEG as a data: address.
       */
      picture?: string;
      number: number;
      also?: never;
      bonus?: never;
      scramble?: never;
    }[]
  ];
  /**
   * The substitutions that turn texts into letters.
   */
  spelling?: {
    [k: string]: string;
  };
  /**
   * The words fit the grid in only one way.
   */
  fill_in?: boolean;
  /**
   * The words that the sheet cannot tell apart fit the grid in only one way.
   */
  unique?: boolean;
  /**
   * How many connected pieces the letters form. 1 if left out.
   */
  groups?: number;
  /**
   * The cells whose letters the sheet shows.
   */
  given?: [number, number][];
  /**
   * Words from the list that are not in the grid.
   */
  left_out?: {
    text: string;
    reason: string;
  }[];
  /**
   * The level that was asked for.
   */
  level?: number;
  /**
   * How hard the model solver finds it.
   */
  rating?: {
    value?: number;
  };
  /**
   * The sheet lists every word beside the clues.
   */
  word_bank?: boolean;
  /**
   * Distinct cells, none of them given, whose letters spell the text in order.
   */
  solution?: {
    text: string;
    cells: [number, number][];
  };
  measures?: {
    /**
     * [rows, columns].
     *
     * @minItems 2
     * @maxItems 2
     */
    size?: [number, number];
    /**
     * The percentage of cells with letters, rounded down.
     */
    density?: number;
    /**
     * The mean percentage of a word that is blank when the model solver reaches it.
     */
    blank?: number;
    /**
     * The number of cells in two words.
     */
    crossings?: number;
  };
  /**
   * The sheet options, such as style and paper, that it was last saved with. It claims nothing.
   */
  look?: {
    [k: string]: unknown;
  };
  /**
   * The options that it was made with.
   */
  options?: {
    /**
     * The largest grid allowed.
     *
     * @minItems 2
     * @maxItems 2
     */
    size?: [number, number];
    [k: string]: unknown;
  };
}

/**
 * The shape only: `gridproof verify` checks that the claims are true.
 */
export interface Wheel {
  format: 1;
  kind: "wheel";
  title?: string;
  /**
   * A language code, such as en.
   */
  language?: string;
  /**
   * Text runs from right to left.
   */
  rtl?: boolean;
  seed?: number;
  /**
   * A hash of the kind, the grid and the key.
   */
  id?: string;
  /**
   * The ring, clockwise from the top.
   *
   * @minItems 3
   * @maxItems 8
   *
   * Items: What one cell holds.
   */
  letters: [string, string, string, ...string[]];
  /**
   * Rows of letters, with null where there is no cell.
   */
  grid: (string | null)[][];
  words: {
    text: string;
    /**
     * Items: What one cell holds.
     */
    letters: string[];
    /**
     * The first letter's row and column, from 0.
     *
     * @minItems 2
     * @maxItems 2
     */
    at: [number, number];
    direction: "E" | "S" | "W";
    number?: number;
    /**
     * It is a theme's word.
     */
    featured?: boolean;
  }[];
  /**
   * Every other word of the dictionary that the ring spells, in capitals.
   */
  bonus: string[];
  rating?: {
    value?: number;
  };
  /**
   * A list of rude words that the words and the ring avoid.
   */
  blocklist?: {
    name: string;
    version: number;
  };
  proof?: {
    /**
     * The dictionary's hash.
     */
    dictionary?: string;
  };
}

/**
 * The shape only: `gridproof verify` checks that the claims are true.
 */
export interface WordSearch {
  format: 1;
  kind: "wordsearch";
  title?: string;
  /**
   * A language code, such as en.
   */
  language?: string;
  /**
   * Text runs from right to left.
   */
  rtl?: boolean;
  seed?: number;
  /**
   * A hash of the kind, the grid and the key.
   */
  id?: string;
  /**
   * Rows of equal length. null is a cell outside the puzzle.
   *
   * @minItems 1
   * @maxItems 200
   */
  grid: [[string | null, ...(string | null)[]], ...[string | null, ...(string | null)[]][]];
  /**
   * @minItems 1
   * @maxItems 1000
   */
  words: [
    {
      /**
       * The word as it is printed.
       */
      text: string;
      /**
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      letters: [string, ...string[]];
      /**
       * The cell of its first letter.
       *
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
      /**
       * As the grid is displayed.
       */
      direction: "E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE";
      clue?: string;
      /**
       * An emoji, or a PNG or JPEG as a data: address.
       */
      picture?: string;
      number?: number;
      /**
       * Its readings inside other words' places.
       */
      also?: {
        /**
         * [row, column], from 0 at the top left.
         *
         * @minItems 2
         * @maxItems 2
         */
        at: [number, number];
        /**
         * As the grid is displayed.
         */
        direction: "E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE";
      }[];
      /**
       * Rising indices, from 0, of the letters printed beside its clue or scramble.
       */
      given?: number[];
      /**
       * In the key, but not on the printed list.
       */
      bonus?: boolean;
      /**
       * Its letters in another order.
       *
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      scramble?: [string, ...string[]];
    },
    ...{
      /**
       * The word as it is printed.
       */
      text: string;
      /**
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      letters: [string, ...string[]];
      /**
       * The cell of its first letter.
       *
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
      /**
       * As the grid is displayed.
       */
      direction: "E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE";
      clue?: string;
      /**
       * An emoji, or a PNG or JPEG as a data: address.
       */
      picture?: string;
      number?: number;
      /**
       * Its readings inside other words' places.
       */
      also?: {
        /**
         * [row, column], from 0 at the top left.
         *
         * @minItems 2
         * @maxItems 2
         */
        at: [number, number];
        /**
         * As the grid is displayed.
         */
        direction: "E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE";
      }[];
      /**
       * Rising indices, from 0, of the letters printed beside its clue or scramble.
       */
      given?: number[];
      /**
       * In the key, but not on the printed list.
       */
      bonus?: boolean;
      /**
       * Its letters in another order.
       *
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      scramble?: [string, ...string[]];
    }[]
  ];
  /**
   * The directions that words may run in.
   *
   * Items: As the grid is displayed.
   */
  directions?: ("E" | "SE" | "S" | "SW" | "W" | "NW" | "N" | "NE")[];
  /**
   * What the sheet lists.
   */
  show?: "words" | "clues" | "scrambled" | "none";
  /**
   * Each printed clue or scramble leads to only one listed word.
   */
  unique?: boolean;
  /**
   * The substitutions that turn texts into letters.
   */
  spelling?: {
    [k: string]: string;
  };
  /**
   * What the leftover cells spell, in reading order.
   */
  message?: {
    text: string;
    /**
     * @minItems 1
     * @maxItems 40000
     *
     * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
     */
    letters: [string, ...string[]];
    /**
     * It uses every leftover cell.
     */
    exact?: boolean;
  };
  shape?: {
    name?: string;
    /**
     * One string a row: # for a letter and . for none.
     */
    mask?: string[];
  };
  /**
   * The list of rude words that the grid is clear of.
   */
  blocklist?: {
    name: string;
    version: number;
  };
  /**
   * Further lists of rude or grim words that the grid is clear of, in plain letters.
   */
  avoids?: {
    name: string;
    version: number;
    /**
     * Only a reading with a filler cell counts.
     */
    filler_only?: boolean;
  }[];
  /**
   * The common words, of which none in the grid is a second answer to a scramble.
   */
  anagrams?: string;
  /**
   * Further words that the grid is clear of, as hashes of their letters.
   */
  banned?: {
    length: number;
    hash: string;
  }[];
  /**
   * The level that was asked for.
   */
  level?: number;
  /**
   * How hard the model solver finds it.
   */
  rating?: {
    value?: number;
  };
  /**
   * The sheet circles first letters.
   */
  hints?: boolean;
  /**
   * What the model solver meets, summed over the words.
   */
  measures?: {
    looks?: number;
    false_starts?: number;
  };
  /**
   * The sheet options, such as style and paper, that it was last saved with. It claims nothing.
   */
  look?: {
    [k: string]: unknown;
  };
  /**
   * The options that it was made with.
   */
  options?: {
    /**
     * [rows, columns].
     *
     * @minItems 2
     * @maxItems 2
     */
    size?: [number, number];
    /**
     * With forbid, no two words share a cell.
     */
    crossings?: string;
    [k: string]: unknown;
  };
}

/**
 * The shape only: `gridproof verify` checks that the claims are true.
 */
export interface Worksheet {
  format: 1;
  kind: "worksheet";
  title?: string;
  /**
   * A language code, such as en.
   */
  language?: string;
  /**
   * Text runs from right to left.
   */
  rtl?: boolean;
  seed?: number;
  /**
   * A hash of the kind and the key.
   */
  id?: string;
  activity: "match" | "unscramble" | "missing-letters" | "sentences";
  /**
   * @minItems 1
   * @maxItems 200
   */
  items: [
    {
      /**
       * A clue, a scramble, a word with _ for each hidden letter, or a sentence with ____.
       */
      prompt: string;
      /**
       * The word as it is printed.
       */
      answer: string;
      /**
       * The answer's cells.
       *
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      letters?: [string, ...string[]];
      /**
       * A scramble's cells, or a word's with _ for each hidden one.
       *
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      cells?: [string, ...string[]];
      /**
       * The answer's opening letters, which the sheet prints.
       */
      given?: string;
      /**
       * An emoji, or a PNG or JPEG as a data: address.
       */
      picture?: string;
      /**
       * A clue that the sheet prints beside a prompt of letters.
       */
      hint?: string;
      /**
       * The list's clue, for an edit.
       */
      clue?: string;
      /**
       * The list's sentence, for an edit.
       */
      sentence?: string;
    },
    ...{
      /**
       * A clue, a scramble, a word with _ for each hidden letter, or a sentence with ____.
       */
      prompt: string;
      /**
       * The word as it is printed.
       */
      answer: string;
      /**
       * The answer's cells.
       *
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      letters?: [string, ...string[]];
      /**
       * A scramble's cells, or a word's with _ for each hidden one.
       *
       * @minItems 1
       * @maxItems 100
       *
       * Items: What one cell holds: a grapheme cluster or a digraph, with no space or control character.
       */
      cells?: [string, ...string[]];
      /**
       * The answer's opening letters, which the sheet prints.
       */
      given?: string;
      /**
       * An emoji, or a PNG or JPEG as a data: address.
       */
      picture?: string;
      /**
       * A clue that the sheet prints beside a prompt of letters.
       */
      hint?: string;
      /**
       * The list's clue, for an edit.
       */
      clue?: string;
      /**
       * The list's sentence, for an edit.
       */
      sentence?: string;
    }[]
  ];
  /**
   * The words as the sheet lists them.
   *
   * @maxItems 200
   */
  bank?: string[];
  /**
   * With false, the sheet does not list the words.
   */
  word_bank?: boolean;
  /**
   * The substitutions that turn texts into letters.
   */
  spelling?: {
    [k: string]: string;
  };
  /**
   * The level that was asked for.
   */
  level?: number;
  /**
   * How hard it is, by its level and the length of its words.
   */
  rating?: {
    value?: number;
  };
  /**
   * The sheet options, such as style and paper, that it was last saved with. It claims nothing.
   */
  look?: {
    [k: string]: unknown;
  };
  /**
   * The options that it was made with.
   */
  options?: {
    [k: string]: unknown;
  };
}

/**
 * The shape only: `gridproof verify` checks that the claims are true.
 */
export interface Catalog {
  format: 1;
  kind: "pack";
  title?: string;
  /**
   * A language code, such as en.
   */
  language?: string;
  /**
   * Text runs from right to left.
   */
  rtl?: boolean;
  seed?: number;
  /**
   * The `kind` of every stage's document. Left out, it is blocks.
   */
  stage_kind?: string;
  /**
   * The options that it was built with, which an extension inherits.
   */
  made?: {
    [k: string]: unknown;
  };
  /**
   * The words that boards may feature.
   */
  featured?: string[];
  /**
   * The puzzles that were replaced, earliest first.
   */
  retired?: {
    id?: string;
    /**
     * Its place, from 1.
     */
    stage: number;
    rating?: number;
    /**
     * What the scale counted of it.
     */
    measures?: {
      [k: string]: number;
    };
  }[];
  /**
   * In campaign order.
   *
   * @minItems 1
   * @maxItems 100000
   */
  stages: [
    {
      /**
       * The puzzle's path inside the pack, with forward slashes.
       */
      file: string;
      /**
       * The puzzle's id.
       */
      id?: string;
      rating?: number;
      tier?: number;
      tone?: "comfort" | "challenge" | "recovery" | "milestone";
      /**
       * The ordering rules that this stage breaks.
       */
      bent?: string[];
    },
    ...{
      /**
       * The puzzle's path inside the pack, with forward slashes.
       */
      file: string;
      /**
       * The puzzle's id.
       */
      id?: string;
      rating?: number;
      tier?: number;
      tone?: "comfort" | "challenge" | "recovery" | "milestone";
      /**
       * The ordering rules that this stage breaks.
       */
      bent?: string[];
    }[]
  ];
  /**
   * The hash of dictionary.txt.
   */
  dictionary?: string;
  /**
   * The version of the ordering rules.
   */
  ordering?: number;
  /**
   * The stages, from 1, that ended the first build and each extension.
   */
  finales?: number[];
  /**
   * The rating tables, frozen at the first build.
   */
  scale?: {
    /**
     * How many stages, from the first, the tables count.
     */
    boards: number;
    /**
     * Left out, it is 1.
     */
    version?: number;
    /**
     * Each measure's share of a rating, in hundredths. Stored from version 3.
     */
    weights?: {
      [k: string]: number;
    };
    tables?: {
      /**
       * [value, count] pairs, by rising value.
       */
      choice?: [number, number][];
      /**
       * [value, count] pairs, by rising value.
       */
      worst?: [number, number][];
      /**
       * [value, count] pairs, by rising value.
       */
      blocks?: [number, number][];
      /**
       * [value, count] pairs, by rising value.
       */
      alike?: [number, number][];
      /**
       * [value, count] pairs, by rising value.
       */
      cells?: [number, number][];
      /**
       * [value, count] pairs, by rising value.
       */
      reading?: [number, number][];
      /**
       * [value, count] pairs, by rising value.
       */
      guessing?: [number, number][];
    };
    /**
     * The highest rating of tiers 1 to 4.
     *
     * @minItems 4
     * @maxItems 4
     */
    tiers?: [number, number, number, number];
  };
  /**
   * How many attempts were dropped, by reason.
   */
  dropped?: {
    [k: string]: number;
  };
}

export type Puzzle = Board | Crossword | Wheel | WordSearch | Worksheet;
