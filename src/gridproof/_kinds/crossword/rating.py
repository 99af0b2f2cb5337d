"""How hard a crossword is for a model solver. docs/difficulty.md has the model in words."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from gridproof._base.geometry import Position
from gridproof._words.wordlist import PlacedWord

POINTS_PER_TENTH = 8  # for a mean word, where one that is reached wholly blank has 1,000


class Rating(NamedTuple):
    value: float  # from 0 to 10
    blank: int  # the percentage of a word that is still blank when it is reached, on average


def rating_of(
    words: Sequence[PlacedWord], given: Iterable[Position], listed: Container[PlacedWord]
) -> Rating:
    """`words` are across and then down, by number. The sheet prints those that are `listed`."""
    through: dict[Position, list[int]] = {}
    for index, word in enumerate(words):
        for cell in word.cells:
            through.setdefault(cell, []).append(index)
    known = dict.fromkeys(range(len(words)), 0)  # for each word not yet solved

    def write(cells: Iterable[Position]) -> None:
        for cell in cells:
            for index in through.pop(cell, ()):
                if index in known:
                    known[index] += 1

    write(given)
    points = percents = 0
    while known:
        index = max(known, key=known.__getitem__)
        word = words[index]
        length = len(word.letters)
        blank = length - known.pop(index)
        percents += 100 * blank // length
        points += (500 if word in listed else 1000) * blank**2 // length**2
        write(word.cells)
    tenths = min(100, points // (POINTS_PER_TENTH * len(words)))
    return Rating(tenths / 10, percents // len(words))
