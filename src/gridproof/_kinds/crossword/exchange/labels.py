"""What an exported crossword carries beside its grid and clues."""

from itertools import groupby

from gridproof._core.puzzle import Document
from gridproof._exchange.extras import extras_of
from gridproof._language.wording import Wording

from ..value import Crossword


def word_bank(puzzle: Crossword, language: str) -> str:
    """The words with no clue, by length and by letters, so that the order gives nothing away."""
    words = sorted(e.letters for e in puzzle.words if puzzle.fill_in or not e.clue)
    if not words:
        return ""
    say = Wording(language, {})
    lines = [say("fill-in" if puzzle.fill_in else "word-bank")]
    for length, group in groupby(sorted(words, key=len), key=len):
        lines += [say("length", count=length), say("comma").join(map("".join, group))]
    return "\n".join(lines)


def crossword_extras(puzzle: Crossword) -> Document:
    return extras_of(puzzle, omitted=("number", "clue"), fill_in=puzzle.fill_in)
