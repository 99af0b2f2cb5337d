"""The public names of `gridproof`, which imports this module when one of them is first used."""

from ._api.functions import (
    audit,
    languages,
    load,
    load_all,
    make_crossword,
    make_crossword_alternatives,
    make_puzzles,
    make_week,
    make_wheel,
    make_wordsearch,
    make_worksheet,
    read_words,
    save,
    shapes,
    themes,
)
from ._base.errors import GridproofError, InputError, NoPuzzleError, NotProvenError
from ._books.book import Book, make_book
from ._checker import Fault, Reading, Report
from ._kinds.blocks.puzzle import Board
from ._kinds.crossword.puzzle import Crossword
from ._kinds.wheel.puzzle import Wheel
from ._kinds.wordsearch.puzzle import WordSearch
from ._kinds.worksheet.puzzle import Worksheet
from ._packs.build import make_pack
from ._packs.folder import load_pack, verify
from ._packs.pack import Pack
from ._puzzle.puzzle import Puzzle
from ._words.lists.load import AmbiguousListError
from ._words.wordlist import WordList

__all__ = [
    "AmbiguousListError",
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
    "Wheel",
    "WordList",
    "WordSearch",
    "Worksheet",
    "audit",
    "languages",
    "load",
    "load_all",
    "load_pack",
    "make_book",
    "make_crossword",
    "make_crossword_alternatives",
    "make_pack",
    "make_puzzles",
    "make_week",
    "make_wheel",
    "make_wordsearch",
    "make_worksheet",
    "read_words",
    "save",
    "shapes",
    "themes",
    "verify",
]
