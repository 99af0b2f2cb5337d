"""The options of one wheel, and of a pack of them."""

from gridproof._base.options import Control, Section, option, short_text, whole
from gridproof._puzzle.options import PuzzleOptions
from gridproof._puzzle.supply import theme_names
from gridproof._words.options import BanOptions, DictionaryOptions, WordSource, word_source

SIZES = range(3, 9)  # the letters in a ring
USUAL_SIZE = 6
_size = whole(min(SIZES), max(SIZES))


def _sizes(value: object) -> tuple[int, ...]:
    several = value if isinstance(value, list | tuple | range) else [value]
    try:
        return tuple(sorted(set(map(_size, several))))
    except ValueError as error:
        raise ValueError(f"{error}. For several sizes, repeat the option or give a list") from None


class WordOptions(BanOptions, DictionaryOptions, PuzzleOptions):
    """The options that say which words a wheel may have."""

    common: WordSource | None = option(
        word_source, "The words to build grids from.", "FILE", names_file=True
    )
    theme: tuple[str, ...] = option(
        theme_names, "Use a list from `gridproof themes`.", "NAME", default=(), repeats=True
    )


class WheelOptions(WordOptions):
    letters: str | None = option(
        short_text,
        "The ring's letters, or a word of them.",
        "WORD",
        control=Control("Letters", Section.TOP, "Any", new_grid=True),
    )
    size: int | None = option(
        _size,
        f"How many letters the ring has. [default: {USUAL_SIZE}]",
        "3-8",
        control=Control("Letters in the ring", Section.LAYOUT, str(USUAL_SIZE)),
    )


class WheelPackOptions(WordOptions):
    size: tuple[int, ...] = option(
        _sizes, "How many letters a ring has. May repeat.", "3-8", default=(), repeats=True
    )
