"""The solution word: marked cells whose letters, taken in order, spell a word or a phrase."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from gridproof._base.chance import Stream
from gridproof._base.errors import counted, quoted
from gridproof._base.geometry import Letter, Letters, Position
from gridproof._words.wordlist import Word

from .puzzle import Crossword


def lacking(wanted: Letters, supply: Iterable[Letter]) -> str:
    """The letters that there are too few of, in words. Empty if there are enough."""
    have = Counter(supply)
    return ", ".join(
        f"{counted(count, 'more letter') if have[letter] else 'the letter'} {quoted(letter)}"
        for letter, count in (Counter(wanted) - have).items()
    )


def suppliers(wanted: Letters, candidates: Sequence[Word]) -> list[Word]:
    """The first candidates that between them hold the letters, with some to spare for crossings."""
    needed, chosen = Counter(wanted), []
    needed.update(letter for letter, count in Counter(wanted).items() if count > 1)
    for word in candidates:
        if any(needed[letter] for letter in word.letters):
            chosen.append(word)
            needed -= Counter(word.letters)
    return chosen


def marked_cells(
    puzzle: Crossword, wanted: Letters, taken: Container[Position], seed: int
) -> tuple[Position, ...]:
    """Each in a word that has the fewest marks so far, so that many words must be solved."""
    through: dict[Position, list[int]] = {}
    for index, word in enumerate(puzzle.words):
        for cell in word.cells:
            through.setdefault(cell, []).append(index)
    holding: dict[Letter, list[Position]] = {}
    for cell, letter in Stream(seed, "solution").shuffled(puzzle.cells.items()):
        if cell not in taken:
            holding.setdefault(letter, []).append(cell)
    starts, marks = {word.at for word in puzzle.words}, Counter[int]()

    def crowding(cell: Position) -> tuple[int, bool, int]:
        """A numbered cell has little room left, and a crossing uses up two words."""
        return sum(marks[word] for word in through[cell]), cell in starts, len(through[cell])

    chosen = {}
    # The scarcest letters have the least choice, so they choose first.
    for index in sorted(range(len(wanted)), key=lambda index: len(holding[wanted[index]])):
        chosen[index] = cell = min(holding[wanted[index]], key=crowding)
        holding[wanted[index]].remove(cell)
        marks.update(through[cell])
    return tuple(cell for _, cell in sorted(chosen.items()))
