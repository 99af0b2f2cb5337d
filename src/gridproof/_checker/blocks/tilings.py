"""Every way to put a board's blocks back: its tilings, and the fillings of each tiling.

An outline is a block's shape, and a placement is an outline at one place on the board. A tiling
is a set of placements that covers each cell once, and uses each outline once for each block that
has it. The search takes an empty cell, tries in turn each placement that could cover it, and
drops those that clash with that one. A tiling covers the cell with exactly one placement, so it
lies down exactly one branch: none is missed, and none is met twice.

Letters play no part in that. A filling then puts each block on a placement of its outline.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..grids import Cell, Cells, Grid, Letters
from ..resources import Budget, Dictionary

_STEPS_A_NODE = 6_000
_FIRST_CODE = 0x100  # None of the 400 characters from here is white space.
_MOST_LINES_KEPT = 200_000

Tiling = frozenset[int]  # Its placements, by their numbers.


class Placement(NamedTuple):
    """Gives an outline, by its number, at one place. The cells are in reading order."""

    outline: int
    cells: Cells


class CutBoard:
    """Holds a soundly cut board as its outlines and the places where they fit."""

    def __init__(self, blocks: list[Cells]) -> None:
        self.cells = sorted(cell for block in blocks for cell in block)
        self.rows = 1 + max(row for row, _ in self.cells)
        self.columns = 1 + max(column for _, column in self.cells)
        outlines = Counter(outline_of(block) for block in blocks)
        self.copies = list(outlines.values())  # How many blocks have each outline.

        inside = set(self.cells)
        self.placements: list[Placement] = []
        # In this order, the placements that cover any one cell have nearby numbers.
        by_column = sorted(self.cells, key=lambda cell: cell[::-1])
        for row, column in self.cells if self.rows >= self.columns else by_column:
            for number, outline in enumerate(outlines):
                cells = tuple([(row + down, column + across) for down, across in outline])
                if inside.issuperset(cells):
                    self.placements.append(Placement(number, cells))

        given = set(blocks)
        self.intended: Tiling = frozenset(
            number for number, placement in enumerate(self.placements) if placement.cells in given
        )


def outline_of(block: Cells) -> Cells:
    return moved(block, (0, 0))


def moved(block: Cells, first: Cell) -> Cells:
    """Return the block, moved so that its first cell is at `first`."""
    down, across = first[0] - block[0][0], first[1] - block[0][1]
    return tuple([(row + down, column + across) for row, column in block])


def plain_tilings(board: CutBoard, budget: Budget) -> Iterator[Tiling]:
    """Yield every tiling, in pure Python. A set of cells or placements is an int of bits."""
    stride = board.columns + 1  # The spare column keeps rows from touching.
    spots = [[r * stride + c for r, c in placement.cells] for placement in board.placements]
    covering = [0] * (board.rows * stride)  # For each cell, the placements that cover it.
    of_outline = [0] * len(board.copies)
    for number, placement in enumerate(board.placements):
        of_outline[placement.outline] |= 1 << number
        for spot in spots[number]:
            covering[spot] |= 1 << number

    # A node is the empty cells, the placements still possible, and the placements made.
    everywhere = sum(1 << (r * stride + c) for r, c in board.cells)
    stack = [(everywhere, (1 << len(spots)) - 1, 0)]
    while stack:
        empty, possible, made = stack.pop()
        if not empty:
            yield frozenset(_members(made))
            continue
        # Any empty cell would do. Corners have the fewest options, and there is always one.
        mid_row, mid_column = empty << 1 & empty >> 1, empty << stride & empty >> stride
        corners = empty & ~mid_row & ~mid_column
        options = min((covering[spot] & possible for spot in _members(corners)), key=int.bit_count)
        budget.spend(options.bit_count() * (_STEPS_A_NODE + 3 * len(spots)))
        for number in _members(options):
            still_empty, still_possible, now_made = empty, possible, made | 1 << number
            for spot in spots[number]:
                still_empty ^= 1 << spot
                still_possible &= ~covering[spot]
            outline = board.placements[number].outline
            if (now_made & of_outline[outline]).bit_count() == board.copies[outline]:
                still_possible &= ~of_outline[outline]
            stack.append((still_empty, still_possible, now_made))


def _members(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest


class Fillings:
    """Lists the fillings of a board's tilings, and scores them. A block's face is its letters.

    A filling is kept as text, so that its lines are quick to cut out and look up: one character a
    letter, and a space for a null cell and after each row.
    """

    def __init__(
        self, grid: Grid, blocks: list[Cells], dictionary: Dictionary, budget: Budget
    ) -> None:
        self.board = board = CutBoard(blocks)
        self._dictionary, self.budget = dictionary, budget
        self._stride = len(grid[0]) + 1
        cells = [cell and cell.upper() for row in grid for cell in (*row, None)]
        letters = sorted({cell for cell in cells if cell})
        codes = {letter: chr(_FIRST_CODE + i) for i, letter in enumerate(letters)}
        self._letters = {code: letter for letter, code in codes.items()}
        self.intended = "".join(codes[cell] if cell else " " for cell in cells)

        self._spots = cache(self._find_spots)
        # For each outline, the face of each of its blocks. Sorted, so equal faces are together.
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
        """Yield each filling of a tiling. Swapping blocks with equal faces makes no new one."""
        # An outline's places are consecutive, and those that offer no choice are filled once.
        outlines = {number: self.board.placements[number].outline for number in tiling}
        order = sorted(tiling, key=lambda n: (self._variety[outlines[n]], outlines[n], n))
        places = [(self._spots(number), self._faces[outlines[number]]) for number in order]
        text = list(self.intended)
        # A node is the place just filled, its face, and that outline's faces still to place.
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
        """Return how many words read across and down in a filling."""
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
        """Return each occurrence of a word in a filling, across and then down."""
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
