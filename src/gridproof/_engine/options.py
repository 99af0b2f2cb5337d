"""The options of each puzzle kind."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from os import PathLike
from typing import Annotated, TypedDict

from gridproof._core import limits
from gridproof._core.geometry import STEPS, Direction, Size
from gridproof._core.options import (
    Option,
    SizeLike,
    _old_choice,
    number,
    pairs,
    path,
    short_text,
    size_up_to,
    switch,
    text,
    texts,
    whole,
)
from gridproof._language import themes
from gridproof._language.languages import RULES, language_code

Texts = str | Sequence[str] | None
WordSource = PathLike[str] | Iterable[str] | None  # a plain str is a path too
LEAST_EFFORT = 0.01
LEVELS: dict[str, tuple[Direction, ...]] = {
    "easy": ("E", "S"),
    "medium": ("E", "SE", "S", "NE"),
    "hard": tuple(STEPS),
}


def _rules(value: object) -> tuple[str, ...]:
    names = texts(value)
    if not set(names) <= set(RULES):
        raise ValueError("one of " + ", ".join(RULES))
    return names


def _directions(value: object) -> str | tuple[Direction, ...]:
    names = re.split("[, ]+", ",".join(texts(value)).upper())
    if len(names) == 1 and names[0].lower() in LEVELS:
        return names[0].lower()
    if not set(names) <= set(STEPS):
        raise ValueError(f"easy, medium, hard, or some of {','.join(STEPS)}")
    return tuple(direction for direction in STEPS if direction in names)


def _word_source(value: object) -> str | tuple[str, ...]:
    if isinstance(value, str | PathLike):
        return path(value)
    if not isinstance(value, Iterable):
        raise ValueError("a file's path, or the words")
    return tuple(map(text, value))


def _theme(value: object) -> str:
    name = text(value).strip().lower().replace(" ", "-")
    if name not in themes.names():
        close = get_close_matches(name, themes.names(), 1)
        raise ValueError(
            "a name that `gridproof themes` lists" + "".join(f", such as {c}" for c in close)
        )
    return name


class SeedOptions(TypedDict, total=False):
    seed: Annotated[
        int | None,
        Option(whole(-limits.SEED, limits.SEED), "The same seed gives the same result.", "N"),
    ]


class LetterOptions(TypedDict, total=False):
    language: Annotated[
        str | None,
        Option(language_code, "Spell by this language's rules; see `gridproof languages`.", "CODE"),
    ]
    rule: Annotated[Texts, Option(_rules, "Turn a spelling rule on.", "NAME", (), repeats=True)]
    no_rule: Annotated[Texts, Option(_rules, "Turn a spelling rule off.", "NAME", (), repeats=True)]
    spell: Annotated[
        Mapping[str, str] | None,
        Option(pairs, "A substitution of your own, such as ø=OE.", "FROM=TO", {}, repeats=True),
    ]


class TitleOptions(TypedDict, total=False):
    title: Annotated[str | None, Option(short_text, "The heading on the sheet.", "TEXT", "")]


class EffortOptions(TypedDict, total=False):
    effort: Annotated[
        float,
        Option(
            number(LEAST_EFFORT, 100), "How long to search: 0.2 is quick, 5 is thorough.", "X", 1.0
        ),
    ]


class BanOptions(TypedDict, total=False):
    ban: Annotated[Texts, Option(texts, "Keep this word out too.", "WORD", (), repeats=True)]


class ListOptions(TitleOptions, SeedOptions, LetterOptions, total=False):
    theme: Annotated[str | None, Option(_theme, "Use a list from `gridproof themes`.", "NAME")]
    pick: Annotated[
        int | None, Option(whole(1, limits.WORDSEARCH_WORDS), "Draw N words from the list.", "N")
    ]


class WordSearchOptions(ListOptions, BanOptions, total=False):
    size: Annotated[
        SizeLike | None,
        Option(size_up_to(limits.GRID_SIDE), "15, or ROWSxCOLUMNS. Chosen if left out.", "SIZE"),
    ]
    tight: Annotated[bool, Option(switch, "Find the smallest square.", default=False)]
    directions: Annotated[
        Texts, Option(_directions, "Which ways words run.", "easy|medium|hard|E,S,...", "hard")
    ]
    crossings: Annotated[
        str, _old_choice("Whether words share cells.", "prefer", "forbid", default="prefer")
    ]
    fill: Annotated[
        str,
        _old_choice(
            "Filler from the list's own letters, or evenly from the alphabet.",
            "blend",
            "uniform",
            default="blend",
        ),
    ]
    shape: Annotated[
        str | PathLike[str] | None,
        Option(path, "A shape from `gridproof shapes`, or a text or PNG file.", "NAME|FILE"),
    ]
    message: Annotated[str | None, Option(short_text, "Hide this in the leftover cells.", "TEXT")]
    bonus: Annotated[
        Texts, Option(texts, "A word for the key, but not the list.", "WORD", (), repeats=True)
    ]
    show: Annotated[
        str, _old_choice("What the sheet lists.", "words", "clues", "scrambled", default="words")
    ]
    blocklist: Annotated[bool, Option(switch, "Keep rude words out of the grid.", default=True)]


class CrosswordOptions(ListOptions, EffortOptions, total=False):
    size: Annotated[
        SizeLike | None,
        Option(size_up_to(limits.GRID_SIDE), "The largest grid allowed.", "LARGEST"),
    ]
    prefer: Annotated[
        str,
        _old_choice(
            "The smallest grid, or the most interlocked.", "compact", "crossings", default="compact"
        ),
    ]
    partial: Annotated[
        bool, Option(switch, "Leave out words that cannot join, and list them.", default=False)
    ]
    given: Annotated[int, Option(whole(0, 10_000), "Print N letters in the grid.", "N", 0)]
    fill_in: Annotated[
        bool,
        Option(switch, "List the words by length, as for a list with no clues.", default=False),
    ]


class AlternativeOptions(TypedDict, total=False):
    alternatives: Annotated[
        int | None, Option(whole(1, 100), "Give N really different layouts, best first.", "N")
    ]


class CopyOptions(TypedDict, total=False):
    copies: Annotated[
        int, Option(whole(1, limits.PUZZLES), "Make N different puzzles from the list.", "N", 1)
    ]


class DictionaryOptions(LetterOptions, total=False):
    dictionary: Annotated[
        WordSource,
        Option(
            _word_source, "The words that score: one a line, or a pack's dictionary.txt.", "FILE"
        ),
    ]


class GridOptions(SeedOptions, DictionaryOptions, BanOptions, total=False):
    common: Annotated[WordSource, Option(_word_source, "The words to build grids from.", "FILE")]


class CutOptions(TitleOptions, SeedOptions, DictionaryOptions, EffortOptions, total=False):
    pass


class BoardOptions(GridOptions, CutOptions, total=False):
    pass


def _sizes(value: object) -> tuple[Size, ...]:
    """One size, or a list of them. Two numbers in a tuple are one size."""
    several = isinstance(value, list) or (
        isinstance(value, tuple) and not (len(value) == 2 and isinstance(value[0], int))
    )
    return tuple(
        map(
            size_up_to(limits.BOARD_SIDE),
            value if several and isinstance(value, list | tuple) else [value],
        )
    )


class BuildOptions(BoardOptions, total=False):
    boards: Annotated[
        int | None, Option(whole(1, limits.PUZZLES), "How many boards in all. [default: 24]", "N")
    ]
    size: Annotated[
        SizeLike | list[SizeLike] | None,
        Option(_sizes, "A shape to use. May repeat.", "SIZE", (), repeats=True),
    ]
    extend: Annotated[
        str | PathLike[str] | None,
        Option(path, "Keep every stage of this pack, and add more after them.", "OLD_PACK"),
    ]
