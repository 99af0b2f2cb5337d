"""The names of `gridproof`, gathered so that it can load them all when one is first used."""

from gridproof._api.making import (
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
from gridproof._api.storing import audit, load, load_all, load_pack, save, verify
from gridproof._books.book import Book
from gridproof._checker import Fault, Reading, Report
from gridproof._core.errors import GridproofError, InputError, NoPuzzleError, NotProvenError
from gridproof._core.puzzle import Puzzle
from gridproof._kinds.blocks.value import Board
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.value import WordSearch
from gridproof._language.wordlist import WordList
from gridproof._packs.pack import Pack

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
