"""Turning a word's clue or sentence into a prompt that does not give the word away."""

import re
from collections.abc import Iterator
from itertools import accumulate
from unicodedata import category, normalize

from gridproof._output.page import GAP
from gridproof._words.clues import lone_picture, seen_as
from gridproof._words.languages import script_of
from gridproof._words.wordlist import Word

from .writing import folded, written

_GAP = re.compile("[_＿]{2,}")
# These scripts put no space round a word, or join short words on to it.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_PREFIXED = ("HEBREW", "ARABIC")
_ENDING = re.compile("(?:s|es|ed|ing)?")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")  # with Hebrew and Arabic points


def _plain(text: str) -> str:
    return _ACCENTS.sub("", normalize("NFKD", folded(text)))


def _is_in_a_word(character: str) -> bool:
    return bool(character) and category(character)[0] in "LMN"


def _places_of(word: Word, text: str) -> Iterator[tuple[int, int]]:
    """Yield where the text has the word, whatever its case and accents, or before an ending."""
    pieces = list(map(_plain, text))
    plain, own = "".join(pieces), written(word.text, word.letters)
    # For each place in the plain text where a character starts, that character's index.
    indexes = {place: index for index, place in enumerate(accumulate(map(len, pieces), initial=0))}
    spelled = "".join(
        r"[\W_]*?" * bool(place and sign) + re.escape(_plain(letter))
        for place, (sign, letter) in enumerate(zip(own.signs, own.letters, strict=True))
    )
    script, is_long = script_of(word.letters[0][0]), len(word.letters) > 2
    for match in re.finditer(f"{re.escape(_plain(word.text))}|{spelled}", plain):
        start, end = match.span()
        after = ending.end() if is_long and (ending := _ENDING.match(plain, end)) else end
        opens = not _is_in_a_word(plain[start - 1 : start]) or (is_long and script in _PREFIXED)
        closes = not _is_in_a_word(plain[after : after + 1])
        if start in indexes and end in indexes and (script in _UNSPACED or (opens and closes)):
            yield indexes[start], indexes[end]


def _blanked(text: str, word: Word) -> tuple[str, set[str]]:
    """Return the text with a gap wherever it has the word, and the spellings that it had."""
    text, spellings = _GAP.sub(GAP, normalize("NFC", text)), set()
    for start, end in reversed(list(_places_of(word, text))):
        spellings.add("".join(filter(_is_in_a_word, folded(text[start:end]))))
        text = text[:start] + GAP + text[end:]
    return text, spellings


def clue_for(word: Word) -> str:
    """Return the word's clue as a sheet may print it, or "" if it has none that says anything."""
    clue, _ = _blanked("" if lone_picture(word) else word.clue or "", word)
    return clue if seen_as(clue, None) else ""


def sentence_for(word: Word) -> str:
    """Return a sentence with a gap for the word, or "" if it has none. A clue may serve.

    One with two spellings, such as "ou" and "où", will not do: one gap would be for another word.
    """
    for text in filter(None, [word.sentence, word.clue]):
        sentence, spellings = _blanked(text, word)
        if GAP in sentence and seen_as(sentence, None) and len(spellings) < 2:
            return sentence
    return ""
