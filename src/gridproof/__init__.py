"""Word puzzles whose answer keys are proven.

The names in `__all__` are the public API. Every module that starts with `_` is private.
"""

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
from ._core import VERSION as _VERSION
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
