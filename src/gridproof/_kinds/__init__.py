"""The table of kinds. Each has a folder, with a `Puzzle` class and the `Recipe` that makes it."""

from gridproof._base.options import one_of, parsed
from gridproof._output.writers import WRITERS
from gridproof._puzzle.recipe import Kind

from .blocks.recipe import BoardRecipe
from .crossword.recipe import CrosswordRecipe
from .wheel.recipe import WheelRecipe
from .wordsearch.recipe import WordSearchRecipe
from .worksheet.recipe import WorksheetRecipe

KINDS: dict[str, Kind] = {
    "wordsearch": WordSearchRecipe,
    "crossword": CrosswordRecipe,
    "blocks": BoardRecipe,
    "worksheet": WorksheetRecipe,
    "wheel": WheelRecipe,
}


def kind_named(name: object) -> Kind:
    return KINDS[parsed("`kind`", one_of(*KINDS), name)]


def plain_kinds() -> dict[str, Kind]:
    """Return the kinds that need no extra. Each gets a command."""
    return {name: kind for name, kind in KINDS.items() if not kind.extra}


def list_kinds() -> dict[str, Kind]:
    """Return the plain kinds that are made from a word list. Each gets a tab in the maker."""
    return {name: kind for name, kind in plain_kinds().items() if kind.takes_list()}


def output_suffixes() -> list[str]:
    """Return the extensions of all the files that some kind can be saved as."""
    exports = (suffix for kind in KINDS.values() for suffix in kind.puzzle.exports)
    return list(dict.fromkeys([*WRITERS, *exports]))
