// Turns what a keyboard or an input method types into the letters of a grid.

const MARK = /\p{M}/u;
const KATAKANA_OFFSET = 0x60;
// A Korean consonant typed by itself does not say whether it starts a syllable or ends one.
const [FINALS, INITIALS] = ["ᆨᆩᆫᆮᆯᆷᆸᆺᆻᆼᆽᆾᆿᇀᇁᇂ", "ᄀᄁᄂᄃᄅᄆᄇᄉᄊᄋᄌᄎᄏᄐᄑᄒ"];
// The field always starts with this, since some phones send no key for a backspace in an empty one.
const LEAD = " ";

/** Returns a letter without its accents, as puzzle.py does to seal an answer. */
export function folded(letter) {
  const bare = letter.normalize("NFD").replace(/([A-ZΑ-Ω])[\u0300-\u036f]+/g, "$1");
  return bare.replace(/[ᆨ-ᇂ]/g, (final) => INITIALS[FINALS.indexOf(final)] ?? final);
}

/** Returns functions that spell typed text by the rules from `Speller.for_typing`. */
export function speller({ alphabet, replace, drop, keep, decompose, own = keep }) {
  // Keyboards differ on whether Romanian Ș and Ț have a comma or a cedilla.
  const parted = (text) => text.normalize("NFD").replaceAll("\u0326", "\u0327");
  const ownLetters = [...own].map((letter) => parted(letter.toUpperCase()));
  const begins = (text) => alphabet.some((letter) => letter.startsWith(text));
  const marks = new RegExp(drop ? `[${drop}]` : "(?!)", "g");
  const ruled = (character) => replace[character] ?? replace[character.toLowerCase()];
  const isKatakana = alphabet.some((letter) => /[ァ-ヶ]/.test(letter));
  const isHiragana = alphabet.some((letter) => /[ぁ-ゖ]/.test(letter));

  /** Converts between hiragana and katakana, if the grid holds only the other one. */
  function inOwnKana(character) {
    const code = character.codePointAt(0);
    if (/[ぁ-ゖ]/.test(character) && !isHiragana)
      return String.fromCodePoint(code + KATAKANA_OFFSET);
    if (/[ァ-ヶ]/.test(character) && !isKatakana)
      return String.fromCodePoint(code - KATAKANA_OFFSET);
    return character;
  }

  /** Returns what the grid holds for one typed character, which may be several or none. */
  function spelled(typed) {
    const character = inOwnKana(typed);
    if (ruled(character) !== undefined) return ruled(character);
    if (begins(character)) return character;
    if (/[\s\p{P}]/u.test(character)) return "";
    if (decompose && /\p{sc=Hangul}/u.test(character)) return character.normalize("NFKD");
    const kept = keep.includes(character.toLowerCase());
    const bare = kept ? character : character.normalize("NFD").replace(marks, "").normalize("NFC");
    const isLower = alphabet.includes(bare.toLowerCase()); // as in Georgian, or an imported grid
    return isLower ? bare.toLowerCase() : bare.toUpperCase();
  }

  /** Returns a letter without the accents that a player may omit. Spanish Ñ stays whole. */
  function essential(letter) {
    const kept = parted(letter).replace(/([A-Z])([\u0300-\u036f]+)/g, (_, base, accents) => {
      const whole = [...accents].map((mark) => base + mark).find((c) => ownLetters.includes(c));
      return whole?.normalize("NFC") ?? base;
    });
    return kept.replace(/[^\p{sc=Latin}]+/gu, folded);
  }

  return {
    essential,
    /** The grid's Latin letters that must be typed as they are, and that a keyboard may lack. */
    rare: [
      ...new Set(
        alphabet
          .map(essential)
          .join("")
          .match(/(?![A-Za-z])\p{sc=Latin}/gu),
      ),
    ],
    /** Tells whether the text ends in an input method's Latin spelling of another script. */
    isRomanised: (text) => /[a-z]$/i.test(text) && !/[a-z]/i.test(alphabet.join("")),
    characters(text) {
      const plain = text.replace(/[\uff00-\uffef]+/g, (wide) => wide.normalize("NFKC"));
      return [...plain.normalize("NFC")].flatMap((typed) => [...spelled(typed)]);
    },
    /** Tells whether a character continues the letter before it, as in IJ or बि. */
    joins: (before, character, answer) =>
      MARK.test(character) || (before !== answer && begins(before + character)),
  };
}

/**
 * Calls `retype` with all that was typed since the last `clear`, at every change. Thus an input
 * method's draft is in the grid at once, and is not lost if it is never committed. Returns `clear`.
 */
export function listen(field, retype, erase) {
  let isComposing = false;
  let isClearing = false;
  function clear() {
    if (isComposing && document.activeElement === field) {
      // Only losing the focus ends a draft on every system.
      isClearing = true;
      field.blur();
      field.focus({ preventScroll: true });
      isClearing = false;
    }
    field.value = LEAD;
    isComposing = false;
  }
  field.addEventListener("compositionstart", () => {
    isComposing = true;
  });
  field.addEventListener("compositionend", () => {
    isComposing = false;
  });
  field.addEventListener("input", () => {
    if (isClearing || document.activeElement !== field) return;
    if (field.value) return retype(field.value);
    erase();
  });
  clear();
  return clear;
}
