"""The fillings of a tiling, and their scores.

A filling deals each block to a place of its outline. A block's face is its letters, and twins
are blocks with the same outline and face. A filling is kept as text, so that its lines are quick
to cut out and look up: one character a letter, and a space for a null cell and after each row.
"""

from collections.abc import Iterator
from functools import cache

from ..common.budget import Budget
from ..common.geometry import Grid, Letters
from ..common.resources import Dictionary
from .tilings import Board, Tiling

_FIRST_CODE = 0x100  # None of the 400 characters from here is white space.
_MOST_LINES_KEPT = 200_000


class Fillings:
    def __init__(self, grid: Grid, board: Board, dictionary: Dictionary, budget: Budget) -> None:
        self.board, self._dictionary, self.budget = board, dictionary, budget
        self._stride = len(grid[0]) + 1
        cells = [cell and cell.upper() for row in grid for cell in (*row, None)]
        letters = sorted({cell for cell in cells if cell})
        codes = {letter: chr(_FIRST_CODE + i) for i, letter in enumerate(letters)}
        self._letters = {code: letter for letter, code in codes.items()}
        self.intended = "".join(codes[cell] if cell else " " for cell in cells)

        self._spots = cache(self._find_spots)
        # For each outline, the letters on each of its blocks. Sorted, so twins are together.
        self._faces: list[tuple[str, ...]] = [() for _ in board.copies]
        for number in board.intended:
            outline = board.placements[number].outline
            face = "".join(self.intended[spot] for spot in self._spots(number))
            self._faces[outline] = tuple(sorted((*self._faces[outline], face)))
        self._variety = [len(set(faces)) for faces in self._faces]
        self._scores: dict[str, int] = {}

    def _find_spots(self, number: int) -> list[int]:
        return [r * self._stride + c for r, c in self.board.placements[number].cells]

    def of(self, tiling: Tiling) -> Iterator[str]:
        """Each way to deal the blocks to the places of their outlines. Twins count as one."""
        # An outline's places are consecutive, and those that offer no choice are dealt once.
        outlines = {number: self.board.placements[number].outline for number in tiling}
        order = sorted(tiling, key=lambda n: (self._variety[outlines[n]], outlines[n], n))
        places = [(self._spots(number), self._faces[outlines[number]]) for number in order]
        text = list(self.intended)
        # A node is the place just dealt to, its face, and that outline's faces still in hand.
        stack: list[tuple[int, str, tuple[str, ...]]] = [(-1, "", ())]
        while stack:
            place, face, hand = stack.pop()
            for spot, code in zip(places[place][0], face, strict=False):
                text[spot] = code
            if place + 1 == len(places):
                yield "".join(text)
                continue
            hand = hand or places[place + 1][1]
            self.budget.spend(1500 + 100 * len(hand) + 40 * len(face))
            for i, face in enumerate(hand):
                if i == 0 or face != hand[i - 1]:
                    stack.append((place + 1, face, hand[:i] + hand[i + 1 :]))

    def score(self, filling: str) -> int:
        lines = self._lines(filling)
        self.budget.spend(1500 + 15 * len(filling) + 50 * len(lines))
        if len(self._scores) > _MOST_LINES_KEPT:
            self._scores.clear()
        total = 0
        for line in lines:
            score = self._scores.get(line)
            if score is None:
                self.budget.spend(2000 + 80 * len(line) ** 2)
                score = self._scores[line] = len(self._words_in(line))
            total += score
        return total

    def words(self, filling: str) -> list[Letters]:
        """Each occurrence of a word, across and then down."""
        return [word for line in self._lines(filling) for word in self._words_in(line)]

    def grid(self, filling: str) -> Grid:
        return [
            [self._letters.get(code) for code in filling[start : start + self._stride - 1]]
            for start in range(0, len(filling), self._stride)
        ]

    def _lines(self, filling: str) -> list[str]:
        columns = [filling[column :: self._stride] for column in range(self._stride - 1)]
        return (filling + " ".join(columns)).split()

    def _words_in(self, line: str) -> list[Letters]:
        return self._dictionary.words_in(tuple([self._letters[code] for code in line]))
