"""Words on a grid that has no filler yet: where a word may go, and how to add or remove one.

The grid is one set of cells for each letter. A word may start at a cell if its first letter can go
there, its second one step on, and so on. So all its starts in one direction are an AND of shifted
sets, with no loop over cells.
"""

from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self

from gridproof._base.bitboard import Cells, around, line, rectangle
from gridproof._base.geometry import STEPS, Direction, Position, Size

from ..screening import OUTSIDE, Code, Finder
from ..shapes import INSIDE, Shape


class Way(NamedTuple):
    """Describes a direction on a bitboard. A word that runs up or left is laid backwards."""

    direction: Direction
    step: int
    backwards: bool


class Area:
    """Holds the cells of a grid of one size and shape, and the lines through them."""

    def __init__(self, size: Size, shape: Shape | None = None) -> None:
        self.size = size
        self.stride = stride = size.columns + 1
        self.cells: Cells = rectangle(size, stride)
        if shape:
            mask = " ".join(shape.mask(size))
            self.cells = sum(1 << cell for cell, mark in enumerate(mask) if mark == INSIDE)
        self.span = span = size.rows * stride
        self.outside = [cell for cell in range(span) if not self.cells >> cell & 1]
        self.ways = {
            direction: Way(direction, abs(down * stride + across), (down, across) < (0, 0))
            for direction, (down, across) in STEPS.items()
        }
        self.steps = (1, stride - 1, stride, stride + 1)
        # Lines wrap through the unused column, so a few slices hold all of them.
        self._slices = [slice(first, None, step) for step in self.steps for first in range(step)]
        self.cell_at = [cell for part in self._slices for cell in (*range(span)[part], -1)]
        self.lines_through = lru_cache(maxsize=4096)(self._lines_through)

    def lines(self, flat: str) -> str:
        """Return every row, column and diagonal as one text. `cell_at` maps it back to cells."""
        return OUTSIDE.join([flat[part] for part in self._slices])

    def _lines_through(self, cell: int, reach: int) -> tuple[list[slice], Cells]:
        """Return the four lines through a cell, up to `reach` cells each way, as slices.

        With them comes a bit for each place where the cell stands, once they are joined by gaps.
        """
        (rows, columns), (up, left) = self.size, self.position(cell)
        down, right = rows - 1 - up, columns - 1 - left
        before = left, min(up, right), up, min(up, left)
        after = right, min(down, left), down, min(down, right)
        lines, centres, offset = [], 0, 0
        for step, back, on in zip(self.steps, before, after, strict=True):
            back, on = min(back, reach), min(on, reach)
            lines.append(slice(cell - back * step, cell + on * step + 1, step))
            centres |= 1 << offset + back
            offset += back + on + 2
        return lines, centres

    def position(self, cell: int) -> Position:
        return divmod(cell, self.stride)

    def longest_run(self, directions: tuple[Direction, ...]) -> int:
        """Return the length of the longest word that fits in any of these directions."""
        longest = 0
        for step in {self.ways[direction].step for direction in directions}:
            starts, length = self.cells, 0
            while starts:
                starts, length = starts & starts >> step, length + 1
            longest = max(longest, length)
        return longest


area_of = lru_cache(maxsize=64)(Area)


class Place(NamedTuple):
    way: Way
    cells: range  # in the order of the word's letters
    mask: Cells
    closed: Cells  # the cells that another word on the same line may not share


class Layout:
    """Records where each word lies so far. A word is known by its index in the list.

    With `snug`, two words on one line may share an end letter. Otherwise words only cross.
    Either way no word can lie wholly inside another, so each has a place of its own.
    """

    def __init__(self, area: Area, finder: Finder, crossings: bool, snug: bool = False) -> None:
        self.area, self.finder, self.crossings, self.snug = area, finder, crossings, snug
        self.places: dict[int, Place] = {}
        self.empty = area.cells
        self._holding: dict[Code, Cells] = {}
        self._closed = dict.fromkeys(area.steps, 0)
        self._lone: Cells = 0  # one-letter words, which no other word may cross

    def copy(self) -> Self:
        twin = copy(self)
        twin.places, twin._holding = self.places.copy(), self._holding.copy()
        twin._closed = self._closed.copy()
        return twin

    def missing(self) -> list[int]:
        return [word for word in range(len(self.finder.words)) if word not in self.places]

    def shared_cells(self) -> int:
        once = twice = 0
        for place in self.places.values():
            twice |= once & place.mask
            once |= place.mask
        return twice.bit_count()

    def openings(self, word: int) -> list[tuple[Cells, Cells]]:
        """Return, for each letter of the word, the cells that can take it and that hold it."""
        codes, holding, partners = self.finder.words[word], self._holding, self.finder.partners
        crossable = ~self._lone if self.crossings and len(codes) > 1 else 0
        openings = []
        for code in codes:
            empty = self.empty
            if code in partners:
                touching = 0
                for partner in partners[code]:
                    touching |= holding.get(partner, 0)
                empty &= ~around(touching, self.area.stride)
            held = holding.get(code, 0) & crossable
            openings.append((empty | held, held))
        return openings

    def starts(self, openings: list[tuple[Cells, Cells]], way: Way) -> tuple[Cells, list[Cells]]:
        """Return where a word with these `openings` may start, and where it would cross others.

        A start is a place's lowest cell. Each letter that can cross gives one set of starts.
        """
        if way.backwards:
            openings = openings[::-1]
        step = way.step
        starts, shift = -1, 0
        for takes, _ in openings:
            starts &= takes >> shift
            if not starts:
                return 0, []
            shift += step
        closed, crossing = self._closed[step], []
        last = shift - step if self.snug else None
        shift = 0
        for _, held in openings:
            if hits := held >> shift & starts:
                crossing.append(hits)
                if shift != last:
                    starts &= ~(closed >> shift)
            shift += step
        return starts, crossing

    def put(self, word: int, way: Way, start: int) -> None:
        """Place the word, with its lowest cell at `start`."""
        codes, step, holding = self.finder.words[word], way.step, self._holding
        cells = range(start, start + step * len(codes), step)
        if way.backwards:
            cells = cells[::-1]
        mask = line(step, len(codes)) << start
        closed = line(step, len(codes) - 1) << start if self.snug else mask
        self.places[word] = Place(way, cells, mask, closed)
        self.empty &= ~mask
        self._closed[step] |= closed
        if len(codes) == 1:
            self._lone |= mask
        for cell, code in zip(cells, codes, strict=True):
            holding[code] = holding.get(code, 0) | 1 << cell

    def lift(self, words: list[int]) -> None:
        """Take the words off the grid."""
        for word in words:
            place = self.places.pop(word)
            self._closed[place.way.step] &= ~place.closed
        used = 0
        for place in self.places.values():
            used |= place.mask
        self.empty = self.area.cells & ~used
        self._lone &= used
        for word in words:
            for code in self.finder.words[word]:
                self._holding[code] &= used

    def write(self, flat: list[Code]) -> None:
        """Write the placed letters into a grid that is one flat list."""
        for word, place in self.places.items():
            codes, cells = self.finder.words[word], place.cells
            if place.way.backwards:
                codes, cells = codes[::-1], cells[::-1]
            flat[cells.start : cells.stop : cells.step] = codes
