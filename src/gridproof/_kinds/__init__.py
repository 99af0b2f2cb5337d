"""The table of kinds. Each has a folder, with a `Puzzle` class and the `Recipe` that makes it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from gridproof._base.options import one_of, parsed
from gridproof._output.writers import WRITERS
from gridproof._puzzle.recipe import Kind

RECIPES = {
    "wordsearch": "WordSearchRecipe",
    "crossword": "CrosswordRecipe",
    "blocks": "BoardRecipe",
    "worksheet": "WorksheetRecipe",
    "wheel": "WheelRecipe",
}
_import = cache(resolve_name)


class _Kinds(Mapping[str, Kind]):
    """Gives each kind's recipe class, which is imported from its folder when first asked for."""

    def __getitem__(self, name: str) -> Kind:
        kind: Kind = _import(f"{__name__}.{name}.recipe:{RECIPES[name]}")
        return kind

    def __iter__(self) -> Iterator[str]:
        return iter(RECIPES)

    def __len__(self) -> int:
        return len(RECIPES)


KINDS = _Kinds()


def kind_named(name: object) -> Kind:
    return KINDS[parsed("`kind`", one_of(*KINDS), name)]


def plain_kinds() -> dict[str, Kind]:
    """Return the kinds that need no extra. Each gets a command."""
    return {name: kind for name, kind in KINDS.items() if not kind.extra}


def list_kinds() -> dict[str, Kind]:
    """Return the plain kinds that are made from a word list. Each gets a tab in the maker."""
    return {name: kind for name, kind in plain_kinds().items() if kind.takes_list()}


def output_suffixes(kinds: Iterable[Kind] = ()) -> list[str]:
    """Return the extensions of the files that these kinds, or else any, can be saved as."""
    exports = (suffix for kind in kinds or KINDS.values() for suffix in kind.puzzle.exports)
    return list(dict.fromkeys([*WRITERS, *exports]))
