"""Reading clues as a solver does: which are the same, and which give their answer away."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import category, name, normalize

from . import fields
from .report import Findings, quote
from .words import ListedWord

_KEPT = "LNMS"  # Unicode's classes for letters, digits, marks and symbols.
_ASCII_DROPPED = bytes(code for code in range(128) if category(chr(code))[0] not in _KEPT)
# Accents, Hebrew and Arabic vowel points, and variation selectors. Other marks, such as the
# vowels of Thai and Hindi, are part of the spelling.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]"
)
# How Unicode's names start in the scripts that are written without spaces.
_UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_PICTURE = re.compile(
    "data:image/(png;base64,iVBORw0KGg|jpeg;base64,/9j/)[A-Za-z0-9+/]+={0,2}"
    "|[0-9#*]?[©®\u200d\u203c-\u2bff\u3030\u303d\u3297\u3299\ufe0e\ufe0f\U0001f000-\U0001faff]{1,16}"
)


def clue_of(word: ListedWord) -> str:
    return word.record.optional("clue", fields.string) or ""


def picture_of(word: ListedWord) -> str:
    """Empty if it has none, or if the field holds anything else, as an older document's may."""
    picture = word.record.fields.get("picture")
    return picture if isinstance(picture, str) and _PICTURE.fullmatch(picture) else ""


def warn_of_odd_pictures(words: Iterable[ListedWord], found: Findings) -> None:
    for word in words:
        if "picture" in word.record.fields and not picture_of(word):
            predicate = "has a picture that is no emoji, PNG or JPEG, so it was passed over"
            found.warnings.add(word.fault("field-passed-over", predicate))


def look_of(clue: str, word: ListedWord) -> str:
    """What a solver has to go on: the gist of the clue, or, if there is none, the picture."""
    picture = picture_of(word)
    return gist(clue) or (picture if picture.startswith("data:") else gist(picture))


def gist(clue: str) -> str:
    """Two clues are the same if their gists are equal. An empty gist is no clue."""
    return _kept(normalize("NFKC", clue).casefold())


def _kept(text: str) -> str:
    if text.isascii():  # The same result, many times sooner.
        return text.encode().translate(None, _ASCII_DROPPED).decode()
    return "".join([c for c in text if category(c)[0] in _KEPT])


def warn_of_clues_that_hold_answers(words: Iterable[ListedWord], found: Findings) -> None:
    for word in words:
        clue = clue_of(word)
        if clue and _holds(_unaccented(clue), _unaccented(word.text)):
            predicate = f"is given away by its own clue, {quote(clue)}"
            found.warnings.add(word.fault("clue-holds-answer", predicate))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = normalize("NFKD", normalize("NFKD", text).casefold()).replace("ı", "i")
    return normalize("NFC", _ACCENTS.sub("", text))


class _Breaks(NamedTuple):
    """Offsets into what is kept of a text."""

    possible: set[int]  # A word may end here: "cat's" holds both CAT and CATS.
    certain: set[int]  # A space is here: "a lone wolf" doesn't hold ALONE.


def _breaks(text: str) -> _Breaks:
    breaks, at = _Breaks({0}, set()), 0
    for c in text:
        if category(c)[0] not in _KEPT:
            breaks.possible.add(at)
            if c.isspace():
                breaks.certain.add(at)
            continue
        if category(c)[0] == "S" or name(c, "").startswith(_UNSPACED):
            breaks.possible.update((at, at + 1))
        at += 1
    breaks.possible.add(at)
    return breaks


def _holds(clue: str, answer: str) -> bool:
    """Whether the answer is a whole word or phrase of the clue."""
    letters, sought = _kept(clue), _kept(answer)
    if not sought or sought not in letters:
        return False
    in_clue, in_answer = _breaks(clue), _breaks(answer)
    joined = set(range(len(sought))) - in_answer.possible
    return any(
        letters.startswith(sought, start)
        and start + len(sought) in in_clue.possible
        and all(start + i in in_clue.possible for i in in_answer.certain)
        and not any(start + i in in_clue.certain for i in joined)
        for start in in_clue.possible
    )
