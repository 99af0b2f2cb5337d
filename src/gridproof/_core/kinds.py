"""The table of puzzle kinds."""

from gridproof._kinds.blocks.value import Board
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.value import WordSearch

from .puzzle import Document, Puzzle

KINDS: dict[str, type[Puzzle]] = {kind.kind: kind for kind in (WordSearch, Crossword, Board)}


def from_document(document: Document) -> Puzzle:
    return KINDS[document["kind"]].from_document(document)
