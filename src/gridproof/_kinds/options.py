"""The groups of options that several kinds of puzzle share.

A dataclass lists the fields of its last base first, and that is their order in `--help`.
"""

import re
from collections.abc import Iterable
from datetime import date
from os import PathLike

from gridproof._core import limits
from gridproof._core.chance import derive
from gridproof._core.options import (
    Options,
    number,
    option,
    pairs,
    path,
    short_text,
    switch,
    text,
    texts,
    whole,
)
from gridproof._core.puzzle import Document, Puzzle
from gridproof._files.decoding import decode
from gridproof._files.disk import read_bytes
from gridproof._language import themes
from gridproof._language.dictionary import Dictionary, of_words, parse_dictionary
from gridproof._language.languages import RULES, language_code
from gridproof._language.spelling import Speller, speller_for

LEAST_EFFORT = 0.01
LEVELS = (1, 2, 3, 4, 5)

WordSource = str | tuple[str, ...]  # a file's path, or the words themselves


def _rules(value: object) -> tuple[str, ...]:
    names = texts(value)
    if not set(names) <= set(RULES):
        raise ValueError("one of " + ", ".join(RULES))
    return names


def _seed(value: object) -> int:
    """Text, such as a date, stands for a number, which is what a document records."""
    if isinstance(value, date):
        value = value.isoformat()
    if (
        isinstance(value, str)
        and value.strip()
        and not re.fullmatch(r"-?[0-9]{1,16}", value.strip())
    ):
        return derive("seed", text(value).strip())
    try:
        return whole(-limits.SEED, limits.SEED)(value)
    except ValueError as error:
        raise ValueError(f"some text, or {error}") from None


def _levels(value: object) -> tuple[int, ...]:
    given = texts(value) if isinstance(value, str) else value
    several = given if isinstance(given, list | tuple | range) else [given]
    return tuple(dict.fromkeys(map(whole(min(LEVELS), max(LEVELS)), several)))


def word_source(value: object) -> WordSource:
    if isinstance(value, str | PathLike):
        return path(value)
    if not isinstance(value, Iterable):
        raise ValueError("a file's path, or the words")
    return tuple(map(text, value))


def _earlier_puzzle(value: object) -> str | Puzzle | Document:
    if isinstance(value, Puzzle | dict):
        return value
    if not isinstance(value, str | PathLike):
        raise ValueError("a saved puzzle's path, or the puzzle")
    return path(value)


def theme_name(value: object) -> str:
    name = text(value).strip().lower().replace(" ", "-")
    if name in themes.names():
        return name
    from difflib import get_close_matches

    close = get_close_matches(name, themes.names(), 1)
    raise ValueError(
        "a name that `gridproof themes` lists" + (f", such as {close[0]}" if close else "")
    )


class TitleOptions(Options):
    title: str = option(short_text, "The heading on the sheet.", "TEXT", default="")


class SeedOptions(Options):
    seed: int | None = option(
        _seed, "The same seed gives the same result. Any text will do.", "TEXT"
    )


class LetterOptions(Options):
    language: str | None = option(
        language_code, "Spell by this language's rules; see `gridproof languages`.", "CODE"
    )
    rule: tuple[str, ...] = option(
        _rules, "Turn a spelling rule on.", "NAME", default=(), repeats=True
    )
    no_rule: tuple[str, ...] = option(
        _rules, "Turn a spelling rule off.", "NAME", default=(), repeats=True
    )
    spell: tuple[tuple[str, str], ...] = option(
        pairs, "A substitution of your own, such as ø=OE.", "FROM=TO", default=(), repeats=True
    )

    @property
    def speller(self) -> Speller:
        return speller_for(self.language, self.rule, self.no_rule, self.spell)

    def open_dictionary(self, source: WordSource | None) -> Dictionary | None:
        if source is None:
            return None
        if isinstance(source, tuple):
            return of_words(source, "The dictionary", self.speller, self.language)
        words, _ = decode(read_bytes(source), source, None, self.language)
        return parse_dictionary(words, source, self.speller, self.language)


class PuzzleOptions(LetterOptions, SeedOptions, TitleOptions):
    """What every kind of puzzle takes."""


class ListOptions(PuzzleOptions):
    level: tuple[int, ...] = option(
        _levels,
        "From 1, for a five-year-old, to 5. Repeat it for the same words at several levels.",
        "1-5",
        default=(),
        repeats=True,
    )
    theme: str | None = option(theme_name, "Use a list from `gridproof themes`.", "NAME")
    pick: int | None = option(whole(1, limits.WORDSEARCH_WORDS), "Draw N words from the list.", "N")
    pictures: bool | None = option(switch, "Find a line drawing for each word, by its name.")
    keep: str | Puzzle | Document | None = option(
        _earlier_puzzle,
        "Edit this puzzle: its words stay in place, and its options are the defaults.",
        "OLD.json",
        names_file=True,
    )


class EffortOptions(Options):
    effort: float = option(
        number(LEAST_EFFORT, 100),
        "How long to search: 0.2 is quick, 5 is thorough.",
        "X",
        default=1.0,
    )


class BanOptions(Options):
    ban: tuple[str, ...] = option(
        texts,
        "Keep this word, or this list's words, out too.",
        "WORD|FILE",
        default=(),
        repeats=True,
    )


class DictionaryOptions(LetterOptions):
    dictionary: WordSource | None = option(
        word_source,
        "The words that score: one a line, or a pack's dictionary.txt.",
        "FILE",
        names_file=True,
    )

    def own_dictionary(self) -> Dictionary | None:
        return self.open_dictionary(self.dictionary)


class AlternativeOptions(Options):
    alternatives: int | None = option(
        whole(1, 100), "Give N really different layouts, best first.", "N"
    )


class CopyOptions(Options):
    copies: int = option(
        whole(1, limits.PUZZLES), "Make N different puzzles from the list.", "N", default=1
    )
