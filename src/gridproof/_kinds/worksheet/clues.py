"""Turning a word's clue or sentence into a prompt that does not give the word away."""

import re
from unicodedata import category, normalize

from gridproof._output.page import GAP
from gridproof._words.clues import lone_picture, seen_as
from gridproof._words.languages import script_of
from gridproof._words.wordlist import Word

from .writing import written

_GAP = re.compile("[_＿]{2,}")
# These scripts put no space round a word, or join short words on to it.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_PREFIXED = ("HEBREW", "ARABIC")
_ENDING = re.compile("(?:s|es|ed|ing)?", re.IGNORECASE)


def _is_in_a_word(character: str) -> bool:
    return bool(character) and category(character)[0] in "LMN"


def _blanked(text: str, word: Word) -> str:
    """Return the text with a gap wherever it has the word. An ending stays: "____s" for "cats"."""
    text = _GAP.sub(GAP, normalize("NFC", text))
    letters = written(word.text, word.letters)
    pattern = "".join(
        r"[\W_]*?" * bool(sign) + re.escape(letter)
        for sign, letter in zip(letters.signs, letters.letters, strict=True)
    )
    script, is_long = script_of(word.letters[0][0]), len(word.letters) > 2

    def gap_if_whole(match: re.Match[str]) -> str:
        start, end = match.span()
        if is_long and (ending := _ENDING.match(text, end)):
            end = ending.end()
        opens = not _is_in_a_word(text[start - 1 : start]) or (is_long and script in _PREFIXED)
        closes = not _is_in_a_word(text[end : end + 1])
        return GAP if script in _UNSPACED or (opens and closes) else match[0]

    return re.sub(f"{re.escape(word.text)}|{pattern}", gap_if_whole, text, flags=re.IGNORECASE)


def clue_for(word: Word) -> str:
    """Return the word's clue as a sheet may print it, or "" if it has none that says anything."""
    clue = _blanked(word.clue, word) if word.clue and not lone_picture(word) else ""
    return clue if seen_as(clue, None) else ""


def sentence_for(word: Word) -> str:
    """Return a sentence with a gap for the word, or "" if it has none. A clue may serve."""
    sentences = (_blanked(text, word) for text in (word.sentence, word.clue) if text)
    return next((text for text in sentences if GAP in text and seen_as(text, None)), "")
