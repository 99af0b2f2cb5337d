"""What a plain word list says beyond its letters: which are names or abbreviations, and counts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridproof._core.geometry import Letters

# Case means something only in a long list that is mostly in lower case.
FEWEST_LINES, MOST_IN_CAPITALS, MOST_CAPITALISED = 500, 0.1, 0.45
NOUN_SHARE = 0.27  # more capitalised words than this are not all names: the list is German
# A German noun has one of these forms in the list. A name has only the -s.
_NOUN_ENDINGS = ("e", "en", "n", "er", "es", "nen")
_ONLY_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]+")


class Line(NamedTuple):
    text: str
    letters: Letters
    number: float | None  # a count, or a rank


class Listed(NamedTuple):
    ordinary: frozenset[Letters]  # fit to build a grid from
    proper: frozenset[Letters]  # surely a name or an abbreviation, so not fit to score either
    counts: dict[Letters, float]


def _is_abbreviation(text: str) -> bool:
    return "." in text or text[1:] != text[1:].lower()


def _is_noun(text: str, texts: set[str]) -> bool:
    def declines(stem: str) -> bool:
        return any(stem + ending in texts for ending in _NOUN_ENDINGS)

    stems = [text.removesuffix(ending) for ending in _NOUN_ENDINGS if text.endswith(ending)]
    return declines(text) or any(stem in texts for stem in stems)


def _counts(lines: Sequence[Line]) -> dict[Letters, float]:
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


def read_listed(lines: Sequence[Line], language: str | None) -> Listed:
    texts, every = {line.text for line in lines}, frozenset(line.letters for line in lines)
    in_capitals = sum(map(_is_abbreviation, texts)) / len(texts)
    capitalised = sum(text[0].isupper() for text in texts) / len(texts)
    has_nouns = (language or "").startswith("de") or capitalised > NOUN_SHARE
    too_many = capitalised > (0.9 if language and has_nouns else MOST_CAPITALISED)
    if len(texts) < FEWEST_LINES or in_capitals > MOST_IN_CAPITALS or too_many:
        return Listed(every, frozenset(), _counts(lines))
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
    return Listed(frozenset(ordinary), every - scoring, _counts(lines))
