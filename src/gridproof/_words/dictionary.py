"""Dictionaries for block boards: one word a line, or packed with one line a word length."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from itertools import groupby
from math import log10
from typing import NamedTuple, Self

from gridproof._base import limits
from gridproof._base.documents import fingerprint
from gridproof._base.errors import InputError
from gridproof._base.geometry import Letters

from . import blocklists
from .languages import DATA
from .spelling import Speller, speller_for

ENGLISH = DATA / "english"
SHORTEST = 3
FIRST_ENGLISH = "45c0ee6e8e348904"  # the hash of dictionary-1.txt
_COUNTED = re.compile(r'"?(\S*[^\s\d,;"])"?(?:\s*[,;]\s*|\s+)([0-9]{1,18}(?:\.[0-9]{1,18})?)')
_PACKED_LINE = re.compile(r"([1-9][0-9]?)=(.*)")
# A second word, a count, a number, a meaning or a spell checker's flags would run into the word.
_MORE_THAN_A_WORD = re.compile(r"[,;\t/|:=(]\s*+\w|\s[-–—]\s|\s\d|^\d++[.)]?\s")


class _WordLine(NamedTuple):
    text: str
    letters: Letters
    number: float | None  # a count, or a rank


class ListFacts(NamedTuple):
    ordinary: frozenset[Letters]  # fit to build a grid from
    proper: frozenset[Letters]  # surely a name or an abbreviation, so not fit to score either
    counts: dict[Letters, float]


@dataclass(frozen=True)
class Dictionary:
    """Holds the words that score, as packed text that is small enough to send to a worker."""

    text: str = field(repr=False)
    # What else was learnt from a plain list. This is not sent to workers.
    listed: ListFacts | None = field(default=None, repr=False, compare=False)

    @property
    def words(self) -> frozenset[Letters]:
        return _unpacked(self.text)

    @cached_property
    def hash(self) -> str:
        return _hash(self.text)

    @property
    def is_shipped(self) -> bool:
        return self.hash in (FIRST_ENGLISH, english().hash)

    def for_pack(self, language: str, speller: Speller) -> "Dictionary":
        """Return a user's dictionary without its rude words, names and abbreviations."""
        if self.is_shipped:
            return self
        unfit = self.listed.proper if self.listed else frozenset()
        if (name := language.partition("-")[0]) in blocklists.available():
            unfit |= blocklists.current(name, speller)[0]
        return self if unfit.isdisjoint(self.words) else Dictionary(packed(self.words - unfit))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it so that all the boards that come back from workers share one dictionary."""
        return (english, ()) if self.text == english().text else (_shared, (self.text,))

    @property
    def notice(self) -> str:
        """The credit that goes with these words."""
        if self.is_shipped:
            return _ENGLISH_CREDIT + (ENGLISH / "NOTICE.txt").read_text("utf-8")
        return NO_NOTICE


@lru_cache(maxsize=4)
def _shared(text: str) -> Dictionary:
    return Dictionary(text)


NO_NOTICE = "dictionary.txt came from this pack's maker. Put the credit it asks for here.\n"
BOOK_CREDIT = "Word list: SCOWL, © 2000-2011 Kevin Atkinson."
_ENGLISH_CREDIT = """\
dictionary.txt is made from SCOWL (Spell Checker Oriented Word Lists) by Kevin Atkinson.
Its notice follows, and must go with every copy of the dictionary.

"""


@lru_cache(maxsize=4)
def _hash(text: str) -> str:
    lines = "\n".join(sorted(map(" ".join, _unpacked(text))))
    return hashlib.sha256(lines.encode()).hexdigest()[:16]


def _upper(letter: str) -> str:
    return letter if "\u10d0" <= letter[0] <= "\u10ff" else letter.upper()  # Georgian has none.


def packed(words: Iterable[Letters]) -> str:
    """Return the words as text with one line for each length, such as "3=catdog"."""
    ordered = sorted(set(words), key=lambda word: (len(word), word))
    letters = {letter for word in ordered for letter in word}
    between = " " if any(len(letter) > 1 for letter in letters) else ""
    # Lower case, unless that would lose something, as it would of Turkish İ.
    lossless = all(_upper(c.lower()) == c and len(c.lower()) == len(c) for c in letters)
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
            yield int(match[1]), list(map(_upper, match[2].split() if spaced else match[2]))


def unpack(text: str) -> frozenset[Letters]:
    return frozenset(
        word
        for length, letters in _packed_lines(text)
        if length >= SHORTEST
        for word in zip(*[iter(letters)] * length, strict=True)
    )


_unpacked = lru_cache(maxsize=4)(unpack)


@cache
def english(name: str = "dictionary") -> Dictionary:
    """Return a shipped list: "dictionary", its first edition "dictionary-1", or "common"."""
    return Dictionary((ENGLISH / f"{name}.txt").read_text("utf-8"))


def english_named(claimed: object) -> Dictionary:
    """Return the shipped dictionary that a board's hash names, or the first if it has none."""
    is_first = not isinstance(claimed, str) or claimed.lower() == FIRST_ENGLISH
    return english("dictionary-1") if is_first else english()


def of_words(
    words: Iterable[str], source: str, speller: Speller | None = None, language: str | None = None
) -> Dictionary:
    """Return a dictionary of these words, each of which may have a count after it."""
    spell, lines = (speller or speller_for()).spell, []
    for word in words:
        counted = _COUNTED.fullmatch(word) if word[-1:].isdigit() else None
        text = (counted[1] if counted else word)[: limits.CLUE_CHARACTERS]
        if SHORTEST <= len(letters := spell(text)) <= limits.BOARD_SIDE:
            lines.append(_WordLine(text, letters, float(counted[2]) if counted else None))
    if not lines:
        raise InputError(
            f"{source} has no words of {SHORTEST} to {limits.BOARD_SIDE} letters. Put one "
            "on each line."
        )
    return Dictionary(packed(line.letters for line in lines), _facts_about(lines, language))


def _without_counts(lines: list[str], source: str) -> list[str]:
    """Return the lines without their counts and header, if every word has a count."""
    first, *others = [line for line in lines if line and not line.startswith("#")] or [""]
    odd = [line for line in others if not _COUNTED.fullmatch(line)]
    if 2 * len(odd) >= len(others):
        return lines
    if odd:
        raise InputError(
            f"{source}, line {lines.index(odd[0]) + 1}: the other lines have one word and then "
            "a count in plain digits, and this one does not. Mend it, or take it out."
        )
    if not _COUNTED.fullmatch(first):
        if not re.search(r"[,;\s]", first):
            return lines
        lines[lines.index(first)] = ""
    return [counted[1] if (counted := _COUNTED.fullmatch(line)) else line for line in lines]


def parse_dictionary(
    text: str, source: str, speller: Speller, language: str | None = None
) -> Dictionary:
    """Return the dictionary in a file's text, which is packed or has one word a line."""
    lines = [line.strip() for line in text.splitlines()]
    is_packed = any(map(_PACKED_LINE.fullmatch, lines))
    for number, line in enumerate(_without_counts(lines, source), 1):
        if is_packed and line and not _PACKED_LINE.fullmatch(line):
            raise InputError(f"{source}, line {number}: a packed line starts with a length and =.")
        if not is_packed and not line.startswith("#") and _MORE_THAN_A_WORD.search(line):
            raise InputError(
                f"{source}, line {number}: put one word on each line, and nothing else, "
                "or a count after every word."
            )
    if not is_packed:
        words = (line for line in lines if not line.startswith("#"))
        return of_words(words, source, speller, language)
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
def _packed_line(length: int, name: str = "common") -> str:
    line = re.search(f"(?m)^{length}=(.*)", english(name).text)
    return line[1] if line else ""


@cache
def common_english(length: int) -> frozenset[Letters]:
    """Return the common English words of one length, which is quicker than unpacking them all."""
    return unpack(f"{length}={_packed_line(length)}")


@lru_cache(maxsize=4096)
def is_english(word: str, name: str = "common") -> bool:
    """Return whether a word in lower case is in a shipped list, without unpacking that."""
    line, length = _packed_line(len(word), name), len(word)
    place = bisect_left(range(0, len(line), length), word, key=lambda i: line[i : i + length])
    return line.startswith(word, place * length)


# Case means something only in a long list that is mostly in lower case.
FEWEST_LINES, MOST_IN_CAPITALS, MOST_CAPITALISED = 500, 0.1, 0.45
NOUN_SHARE = 0.27  # more capitalised words than this are not all names: the list is German
# A German noun has one of these forms in the list. A name has only the -s.
_NOUN_ENDINGS = ("e", "en", "n", "er", "es", "nen")
_ONLY_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]+")


def _is_abbreviation(text: str) -> bool:
    return "." in text or text[1:] != text[1:].lower()


def _is_noun(text: str, texts: set[str]) -> bool:
    def declines(stem: str) -> bool:
        return any(stem + ending in texts for ending in _NOUN_ENDINGS)

    stems = [text.removesuffix(ending) for ending in _NOUN_ENDINGS if text.endswith(ending)]
    return declines(text) or any(stem in texts for stem in stems)


def _counts(lines: Sequence[_WordLine]) -> dict[Letters, float]:
    numbers = [line.number for line in lines if line.number is not None]
    if not numbers:
        return {}
    # Numbers that climb from the top are ranks, and a word's use falls as one over its rank.
    are_ranks = numbers == sorted(set(numbers)) and numbers[-1] <= 2 * len(numbers)
    counts = dict.fromkeys((line.letters for line in lines), 0.0)
    for line in lines:
        number = line.number or 0
        counts[line.letters] += 1 / (number + 1) if are_ranks else number
    return counts


def _facts_about(lines: Sequence[_WordLine], language: str | None) -> ListFacts:
    """Tell a list's ordinary words from its names and abbreviations, and total its counts."""
    texts, every = {line.text for line in lines}, frozenset(line.letters for line in lines)
    in_capitals = sum(map(_is_abbreviation, texts)) / len(texts)
    capitalised = sum(text[0].isupper() for text in texts) / len(texts)
    has_nouns = (language or "").startswith("de") or capitalised > NOUN_SHARE
    too_many = capitalised > (0.9 if language and has_nouns else MOST_CAPITALISED)
    if len(texts) < FEWEST_LINES or in_capitals > MOST_IN_CAPITALS or too_many:
        return ListFacts(every, frozenset(), _counts(lines))
    ordinary, scoring = set(), set()
    for text, letters, _ in lines:
        is_capitalised = text[0].isupper()
        if _is_abbreviation(text) or (is_capitalised and not has_nouns):
            continue
        scoring.add(letters)
        if re.search("['’ -]", text) or _ONLY_CONSONANTS.fullmatch(text):
            continue
        if not is_capitalised or _is_noun(text, texts):
            ordinary.add(letters)
    return ListFacts(frozenset(ordinary), every - scoring, _counts(lines))


BAND_STARTS = (3.0, 3.5, 4.0)  # in Zipf. Band 0 is all below the first.
UNKNOWN = len(BAND_STARTS)  # the band of every word, where no frequencies are known
ENOUGH_EVERYDAY = 12_000  # with so many, grids fill without the rare words
LARGE = 5_000  # a shorter list was chosen by hand, and needs no weeding by frequency
BORROWED = 0.7  # a word whose Zipf is this much higher in English is mostly quoted, or a name
_BETWEEN_BANDS = "#\n"


@dataclass(frozen=True)
class Stock:
    """Holds the words that grids are built from, as one packed text for each frequency band."""

    text: str = field(repr=False)

    @classmethod
    def of(cls, bands: Mapping[Letters, int]) -> Self:
        each = ([word for word in bands if bands[word] == n] for n in range(UNKNOWN + 1))
        return cls(_BETWEEN_BANDS.join(map(packed, each)))

    @property
    def bands(self) -> Mapping[Letters, int]:
        return _bands(self.text)

    @property
    def hash(self) -> str:
        return fingerprint(self.text)

    @property
    def has_frequencies(self) -> bool:
        return not self.text.startswith(_BETWEEN_BANDS * UNKNOWN)


@lru_cache(maxsize=4)
def _bands(text: str) -> dict[Letters, int]:
    parts = text.split(_BETWEEN_BANDS)[: UNKNOWN + 1]
    return {word: band for band, part in enumerate(parts) for word in unpack(part)}


@cache
def english_stock() -> Stock:
    return Stock((ENGLISH / "stock.txt").read_text("utf-8"))


def banded(zipfs: Mapping[Letters, float]) -> Stock:
    """Return a stock of the words by Zipf frequency. The rare go if there are enough others."""
    # Rounded, so that no band hangs on a float's last bit.
    bands = {word: bisect_right(BAND_STARTS, round(zipf, 2)) for word, zipf in zipfs.items()}
    everyday = {word: band for word, band in bands.items() if band}
    return Stock.of(everyday if len(everyday) >= ENOUGH_EVERYDAY else bands)


def stock_of(dictionary: Dictionary) -> Stock:
    """Return a stock of a dictionary's ordinary words, banded by its counts if it has any."""
    listed = dictionary.listed
    if not listed:
        return Stock.of(dict.fromkeys(dictionary.words, UNKNOWN))
    if not listed.counts:
        return Stock.of(dict.fromkeys(listed.ordinary, UNKNOWN))
    total = sum(listed.counts.values()) or 1
    shares = {word: listed.counts[word] / total for word in listed.ordinary}
    return banded({word: 9 + log10(share) if share else 0 for word, share in shares.items()})


def with_frequencies(stock: Stock, language: str | None, speller: Speller) -> tuple[Stock, str]:
    """Return a large stock banded by wordfreq if it has no bands yet, and a note or ""."""
    if stock.has_frequencies or len(stock.bands) < LARGE:
        return stock, ""
    code = (language or "").partition("-")[0]
    lacking = "Rare words are as likely as everyday ones. Put a count after each word"
    if not (code and find_spec("wordfreq")):
        extra = 'pip install ".[frequencies]"'
        return stock, f"{lacking}, or give `language` and install the extra: {extra}"
    import wordfreq

    if code not in wordfreq.available_languages():
        return stock, f"{lacking}."
    english = {} if code == "en" else wordfreq.get_frequency_dict("en", "small")
    zipfs = dict.fromkeys(stock.bands, 0.0)
    for text, share in wordfreq.get_frequency_dict(code, "small").items():
        word = speller.spell(text)
        if word in zipfs and english.get(text, 0) < share * 10**BORROWED:
            zipfs[word] = max(zipfs[word], 9 + log10(share))
    return banded(zipfs), "Word frequencies are from wordfreq. None of its data is in the output."
