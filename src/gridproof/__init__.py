"""Word puzzles whose answer keys are proven.

The names in `__all__` are the public API. Every module that starts with `_` is private.
"""

import importlib as _importlib
from typing import TYPE_CHECKING

from ._core import VERSION as _VERSION

if TYPE_CHECKING:
    from . import blocks
    from ._api.public import (
        Board,
        Book,
        Crossword,
        Fault,
        GridproofError,
        InputError,
        NoPuzzleError,
        NotProvenError,
        Pack,
        Puzzle,
        Reading,
        Report,
        WordList,
        WordSearch,
        audit,
        languages,
        load,
        load_all,
        load_pack,
        make_book,
        make_crossword,
        make_crossword_alternatives,
        make_pack,
        make_puzzles,
        make_wordsearch,
        read_words,
        save,
        shapes,
        themes,
        verify,
    )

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


def _loaded(name: str) -> object:
    """The API is loaded when it is first used, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'gridproof' has no attribute {name!r}")
    public = _importlib.import_module("._api.public", __name__)
    globals()[name] = getattr(public, name, None) or _importlib.import_module(f".{name}", __name__)
    return globals()[name]


if not TYPE_CHECKING:  # A type checker would take it to mean that any name exists.
    __getattr__ = _loaded


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
