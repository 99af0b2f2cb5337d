"""The note that makes a crossword solvable when it lacks clues."""

from itertools import groupby

from gridproof._language.wording import Wording

from ..value import Crossword


def word_bank(puzzle: Crossword, language: str) -> str:
    """Sorted by length and then by letters, so that the order gives nothing away."""
    words = sorted(e.letters for e in puzzle.entries if puzzle.fill_in or not e.clue)
    if not words:
        return ""
    say = Wording(language, {})
    lines = [say("fill-in" if puzzle.fill_in else "word-bank")]
    for length, group in groupby(sorted(words, key=len), key=len):
        lines += [say("length", count=length), say("comma").join(map("".join, group))]
    return "\n".join(lines)
