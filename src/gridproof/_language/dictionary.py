"""Dictionaries for block boards: one word a line, or packed with one line a word length."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import groupby

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._core.geometry import Letters

from .languages import DATA
from .spelling import Speller, speller_for

ENGLISH = DATA / "english"
SHORTEST = 3
_PACKED_LINE = re.compile(r"([1-9][0-9]?)=(.*)")
# A second word, a count, a number, a meaning or a spell checker's flags would run into the word.
_MORE_THAN_A_WORD = re.compile(r"[,;\t/|:=(]\s*+\w|\s[-–—]\s|\s\d|^\d++[.)]?\s")


@dataclass(frozen=True)
class Dictionary:
    """Kept as its packed text, which is small enough to send to a worker with every job."""

    text: str = field(repr=False)

    @property
    def words(self) -> frozenset[Letters]:
        return _unpacked(self.text)

    @cached_property
    def hash(self) -> str:
        return _hash(self.text)

    @property
    def is_shipped(self) -> bool:
        return self.hash == english().hash

    def __reduce__(self) -> tuple[object, ...]:
        """Every board that comes back from a worker holds one, and they should all share it."""
        return (english, ()) if self.text == english().text else (_shared, (self.text,))

    @property
    def notice(self) -> str:
        """The credit that goes with these words."""
        if self == english():
            return _ENGLISH_CREDIT + (ENGLISH / "NOTICE.txt").read_text("utf-8")
        return "dictionary.txt came from this pack's maker. Put the credit it asks for here.\n"


@lru_cache(maxsize=4)
def _shared(text: str) -> Dictionary:
    return Dictionary(text)


BOOK_CREDIT = "Word list: SCOWL, © 2000-2011 Kevin Atkinson."
_ENGLISH_CREDIT = """\
dictionary.txt is made from SCOWL (Spell Checker Oriented Word Lists) by Kevin Atkinson.
Its notice follows, and must go with every copy of the dictionary.

"""


@lru_cache(maxsize=4)
def _hash(text: str) -> str:
    lines = "\n".join(sorted(map(" ".join, _unpacked(text))))
    return hashlib.sha256(lines.encode()).hexdigest()[:16]


def _capital(letter: str) -> str:
    return letter if "\u10d0" <= letter[0] <= "\u10ff" else letter.upper()  # Georgian has none.


def packed(words: Iterable[Letters]) -> str:
    ordered = sorted(set(words), key=lambda word: (len(word), word))
    letters = {letter for word in ordered for letter in word}
    between = " " if any(len(letter) > 1 for letter in letters) else ""
    # Lower case, unless that would lose something, as it would of Turkish İ.
    lossless = all(_capital(c.lower()) == c and len(c.lower()) == len(c) for c in letters)
    written = {letter: letter.lower() if lossless else letter for letter in letters}
    return "".join(
        f"{length}={between.join(written[letter] for word in group for letter in word)}\n"
        for length, group in groupby(ordered, key=len)
    )


def _packed_lines(text: str) -> Iterable[tuple[int, list[str]]]:
    lines = [match for line in text.splitlines() if (match := _PACKED_LINE.fullmatch(line.strip()))]
    spaced = any(" " in match[2] for match in lines)
    for match in lines:
        if match[2].isascii():
            yield int(match[1]), match[2].upper().split() if spaced else list(match[2].upper())
        else:
            yield int(match[1]), list(map(_capital, match[2].split() if spaced else match[2]))


@lru_cache(maxsize=4)
def _unpacked(text: str) -> frozenset[Letters]:
    return frozenset(
        word
        for length, letters in _packed_lines(text)
        if length >= SHORTEST
        for word in zip(*[iter(letters)] * length, strict=True)
    )


@cache
def english(name: str = "dictionary") -> Dictionary:
    """The words that score, or the "common" ones that grids are built from."""
    return Dictionary((ENGLISH / f"{name}.txt").read_text("utf-8"))


def of_words(words: Iterable[str], source: str, speller: Speller | None = None) -> Dictionary:
    spelled = map(
        (speller or speller_for()).spell, (word[: limits.CLUE_CHARACTERS] for word in words)
    )
    text = packed(word for word in spelled if SHORTEST <= len(word) <= limits.BOARD_SIDE)
    if not text:
        raise InputError(
            f"{source} has no words of {SHORTEST} to {limits.BOARD_SIDE} letters. Put one "
            "on each line."
        )
    return Dictionary(text)


def parse_dictionary(text: str, source: str, speller: Speller) -> Dictionary:
    lines = [line.strip() for line in text.splitlines()]
    is_packed = any(map(_PACKED_LINE.fullmatch, lines))
    for number, line in enumerate(lines, 1):
        if is_packed and line and not _PACKED_LINE.fullmatch(line):
            raise InputError(f"{source}, line {number}: a packed line starts with a length and =.")
        if not is_packed and not line.startswith("#") and _MORE_THAN_A_WORD.search(line):
            raise InputError(
                f"{source}, line {number}: put one word on each line, and nothing else."
            )
    if not is_packed:
        return of_words((line for line in lines if not line.startswith("#")), source, speller)
    for length, letters in _packed_lines(text):
        if len(letters) % length:
            raise InputError(
                f"{source}: the line for {length}-letter words is cut short. Copy the file again."
            )
    dictionary = Dictionary("".join(f"{line}\n" for line in lines if line))
    if not dictionary.words:
        raise InputError(f"{source} has no words of {SHORTEST} letters or more. Give another.")
    return dictionary


@cache
def common_english(length: int) -> frozenset[Letters]:
    """The common words of one length, which is quicker than unpacking them all."""
    line = re.search(f"(?m)^{length}=.*", english("common").text)
    return _unpacked.__wrapped__(line[0]) if line else frozenset()
