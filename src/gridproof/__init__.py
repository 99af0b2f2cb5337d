"""Word puzzles whose answer keys are proven.

The names in `__all__` are the public API. Every module that starts with `_` is private.
"""

from . import blocks
from ._api.inputs import read_words
from ._api.make import make_crossword, make_crossword_alternatives, make_wordsearch
from ._api.puzzle import Puzzle, load, verify
from ._checker import Fault, Reading, Report
from ._core import VERSION as _VERSION
from ._core.errors import GridproofError, InputError, NoPuzzleError, NotProvenError
from ._language.wordlist import WordList

__version__ = _VERSION

__all__ = [
    "Fault",
    "GridproofError",
    "InputError",
    "NoPuzzleError",
    "NotProvenError",
    "Puzzle",
    "Reading",
    "Report",
    "WordList",
    "blocks",
    "load",
    "make_crossword",
    "make_crossword_alternatives",
    "make_wordsearch",
    "read_words",
    "verify",
]
