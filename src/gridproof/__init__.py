"""Word puzzles whose answer keys are proven.

The names in `__all__` are the public API. Every module that starts with `_` is private.
"""

import importlib as _importlib
from typing import TYPE_CHECKING

from ._core import VERSION as _VERSION

if TYPE_CHECKING:
    from . import blocks
    from ._api.making import (
        languages,
        make_book,
        make_crossword,
        make_crossword_alternatives,
        make_pack,
        make_puzzles,
        make_wordsearch,
        read_words,
        shapes,
        themes,
    )
    from ._api.storing import audit, load, load_all, load_pack, save, verify
    from ._books.book import Book
    from ._checker import Fault, Reading, Report
    from ._core.errors import GridproofError, InputError, NoPuzzleError, NotProvenError
    from ._core.puzzle import Puzzle
    from ._kinds.blocks.value import Board
    from ._kinds.crossword.value import Crossword
    from ._kinds.wordsearch.value import WordSearch
    from ._language.wordlist import WordList
    from ._packs.pack import Pack

__version__ = _VERSION
__all__ = [
    "Board",
    "Book",
    "Crossword",
    "Fault",
    "GridproofError",
    "InputError",
    "NoPuzzleError",
    "NotProvenError",
    "Pack",
    "Puzzle",
    "Reading",
    "Report",
    "WordList",
    "WordSearch",
    "audit",
    "blocks",
    "languages",
    "load",
    "load_all",
    "load_pack",
    "make_book",
    "make_crossword",
    "make_crossword_alternatives",
    "make_pack",
    "make_puzzles",
    "make_wordsearch",
    "read_words",
    "save",
    "shapes",
    "themes",
    "verify",
]
# Between them these modules hold every name but `blocks`. The lightest come first.
_HOMES = (
    "._core.errors",
    "._checker",
    "._api.making",
    "._api.storing",
    "._kinds.blocks.value",
)


def _loaded(name: str) -> object:
    """The API is loaded when it is first used, so that a command loads only what it needs."""
    if name == "blocks":
        return _importlib.import_module(".blocks", __name__)
    if name not in __all__:
        raise AttributeError(f"module 'gridproof' has no attribute {name!r}")
    homes = (_importlib.import_module(home, __name__) for home in _HOMES)
    globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
    return globals()[name]


if not TYPE_CHECKING:  # A type checker would take it to mean that any name exists.
    __getattr__ = _loaded


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
