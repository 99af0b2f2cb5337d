"""Where a word search's words lie, and which runs of cells they hold."""

from collections.abc import Iterator
from functools import cached_property

from ..common.geometry import Cell, Letters, Run
from ..common.lines import Lines
from ..common.words import ListedWord


class Places:
    """The places that really hold their words. A false one excuses nothing inside it."""

    def __init__(self, words: list[ListedWord], grid_lines: Lines) -> None:
        self.words = words
        self.grid_lines = grid_lines
        owners: dict[Cell, int] = {}  # Bit i is set if words[i] has the cell.
        for i, word in enumerate(words):
            bit = 1 << i
            for cell in word.place:
                owners[cell] = owners[cell] | bit if cell in owners else bit
        self._owners = owners

    @cached_property
    def place_lines(self) -> Lines:
        return self.grid_lines.only({word.place: word.letters for word in self.words})

    def word_around(self, run: Run, other_than: ListedWord | None = None) -> ListedWord | None:
        """A word whose place holds all of `run`. Both are straight, so the ends decide it."""
        owners = self._owners.get(run[0], 0) & self._owners.get(run[-1], 0)
        while owners:
            i = owners.bit_length() - 1
            if self.words[i] is not other_than:
                return self.words[i]
            owners ^= 1 << i
        return None

    def readings_outside(self, letters: Letters) -> Iterator[Run]:
        """The readings of `letters` that don't lie wholly inside any one place."""
        return (run for run in self.grid_lines.find(letters) if self.word_around(run) is None)
