// Turning what a keyboard or an input method types into the letters of a grid.

const MARKS = /\p{M}/gu;
const KATAKANA_OFFSET = 0x60;

export function speller(puzzle) {
  const alphabet = [...new Set(puzzle.grid.flat().filter(Boolean))];
  const begins = (text) => alphabet.some((letter) => letter.startsWith(text));
  const substitutions = new Map(Object.entries(puzzle.spelling));

  /** The grid's way of writing one typed character, which may be several. */
  function spelled(character) {
    const upper = character.toLocaleUpperCase(puzzle.language === "tr" ? "tr" : "en");
    const otherKana = /[ぁ-ゖァ-ヶ]/.test(character)
      ? String.fromCodePoint(
          character.codePointAt(0) + (character < "ァ" ? 1 : -1) * KATAKANA_OFFSET,
        )
      : upper;
    const bare = upper.normalize("NFD").replace(MARKS, "") || upper;
    const substitute = substitutions.get(character.toLowerCase());
    return substitute ?? [upper, character, otherKana, bare].find(begins) ?? upper;
  }

  return {
    characters: (text) =>
      [...text.normalize("NFC").replace(/[\s\p{P}]/gu, "")].flatMap((typed) => [...spelled(typed)]),
    /** Whether a character carries on the letter before it, as in IJ or बि. */
    joins: (before, character) => /\p{M}/u.test(character) || begins(before + character),
  };
}

/**
 * Calls `type` with each finished piece of text. The field is left alone while an input method
 * composes, since changing it would cut a Korean or Japanese word short.
 */
export function listen(field, alphabetic, type, erase) {
  let taken = 0;
  function take() {
    const fresh = field.value.slice(taken);
    if (field.value.length < taken) erase();
    taken = field.value.length;
    type(fresh);
  }
  field.addEventListener("input", (event) => {
    // Phone keyboards compose plain Latin words too, and those letters should not wait.
    const plain = alphabetic && /^[a-z]*$/i.test(field.value.slice(taken));
    field.classList.toggle("composing", event.isComposing && !plain);
    if (!event.isComposing || plain) take();
  });
  field.addEventListener("compositionend", () => {
    field.classList.remove("composing");
    take();
  });
  return function clear() {
    field.value = "";
    taken = 0;
  };
}
