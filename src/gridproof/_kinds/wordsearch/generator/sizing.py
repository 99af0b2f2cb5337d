"""Choosing the grid's size: as given, comfortable, the tightest, or just right for a message."""

from bisect import bisect_left
from math import isqrt

from gridproof._base import limits
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size
from gridproof._base.progress import Progress

from .attempts import Attempts, Filled
from .placing import Budget, Packer

SMALLEST_COMFORTABLE = 8
# Budgets, in attempts to place a word. One takes about 20 microseconds.
STEPS_PER_WORD = 6_000
MOST_STEPS = 260_000
FIRST_LOOKS = 30  # a first look at a size gets one of so many shares of the budget
POLISH_SHARES = 5  # and the search for more shared cells gets one of so many
SHRINKING = POLISH_SHARES / (POLISH_SHARES + 1)  # the share of a tight search before its polish
EXACT_SIZES = 6  # sizes tried for a message, which share one budget
LARGER_FOR_MESSAGE = 12  # growing further than this will not break up a word in a message


class Sizing:
    def __init__(self, attempts: Attempts, progress: Progress) -> None:
        self._progress = progress
        self._attempts, self._plan = attempts, attempts.plan
        self._letters, self._message = len(attempts.letters), len(attempts.message)
        self._steps = min(MOST_STEPS, STEPS_PER_WORD * len(attempts.words))

    def chosen(self) -> Filled:
        self._attempts.require_possible_message()
        if self._plan.size:
            return self._given(self._plan.size)
        if self._plan.tight:
            return self._tightest()
        exact = self._message and not self._plan.false_starts  # Decoys need filler to stand in.
        return (self._exact() if exact else None) or self._comfortable()

    def _size(self, side: int) -> Size:
        return self._plan.shape.size_at(side) if self._plan.shape else Size(side, side)

    def _cells(self, size: Size) -> int:
        return self._attempts.area(size).cells.bit_count()

    def _side_for(self, cells: int) -> int:
        square = isqrt(max(1, cells) - 1) + 1
        if not self._plan.shape:
            return square
        sides = range(square, min(limits.GRID_SIDE, 4 * square) + 1)
        return square + bisect_left(sides, cells, key=lambda side: self._cells(self._size(side)))

    def _given(self, size: Size) -> Filled:
        if filled := self._attempts.at(size, Budget(self._steps, self._progress)):
            return filled
        failure = self._attempts.failure(size)
        larger, _ = self._grow(max(self._attempts.longest, min(size) + 1))
        if not larger:
            raise failure.error(self._last_resort())
        rows, columns = works = larger.layout.area.size
        side = rows if rows == columns else f'"{works}"'
        raise failure.error(f"It works with `size={side}`, or leave the size out.")

    def _comfortable(self) -> Filled:
        """Usually half the cells hold words: room to hide them, and no sea of filler."""
        shape = self._plan.shape
        if (
            shape
            and shape.picture
            and (filled := self._attempts.at(self._size(shape.least), self._first_look()))
        ):
            return filled  # A drawing is kept at the size it was drawn, if that will do.
        least = shape.least if shape else max(SMALLEST_COMFORTABLE, self._attempts.longest + 1)
        cells = self._plan.room * self._letters // 10 + self._message
        return self._grown(max(least, self._side_for(cells)))

    def _tightest(self) -> Filled:
        longest = self._attempts.longest
        best = self._grown(max(longest, self._side_for(self._letters * 4 // 5 + self._message)))
        budget = Budget(self._steps, lambda share: self._progress(share * SHRINKING))
        for side in range(max(best.layout.area.size) - 1, longest - 1, -1):
            smaller = self._attempts.at(self._size(side), budget)
            if not smaller:
                break
            best = smaller
        return self._polished(best) if self._plan.crossings else best

    def _exact(self) -> Filled | None:
        """Sizes where a modest number of crossings leaves just the message's cells."""
        cells = self._letters + self._message
        side = min(self._side_for(cells), limits.GRID_SIDE)
        sides = range(max(1, side - 4), min(side + 4, limits.GRID_SIDE) + 1)
        if self._plan.shape:
            sizes = [self._size(n) for n in sides if 3 * n >= 2 * self._plan.shape.least]
        else:
            sizes = [
                Size(rows, columns)
                for rows in sides
                for columns in sides
                if 0 <= rows - columns <= min(3, columns // 2)
            ]
        most = self._letters // 5 if self._plan.crossings else 0
        sizes = [
            s
            for s in sizes
            if 0 <= cells - self._cells(s) <= most and max(s) >= self._attempts.longest
        ]
        sizes.sort(
            key=lambda s: 2 * abs(s.rows - s.columns) + abs(cells - self._cells(s) - most // 3)
        )
        found = (
            self._attempts.at(s, Budget(self._steps // EXACT_SIZES), exact=True)
            for s in sizes[:EXACT_SIZES]
        )
        return next(filter(None, found), None)

    def _last_resort(self) -> str:
        ways_out = "reword the message, or use fewer words" if self._message else "use fewer words"
        return f"A larger grid did not help, so {ways_out}."

    def _first_look(self) -> Budget:
        return Budget(self._steps // FIRST_LOOKS)

    def _grow(self, side: int) -> tuple[Filled | None, Size]:
        last = limits.GRID_SIDE
        if self._message:
            roomy = max(
                side, 2 * self._attempts.longest, self._side_for(2 * self._letters + self._message)
            )
            last = min(last, roomy + LARGER_FOR_MESSAGE)
        while True:
            size = self._size(min(side, last))
            filled = self._attempts.at(size, self._first_look())
            if filled or side >= last:
                return filled, size
            side += 1 + side // 32

    def _grown(self, side: int) -> Filled:
        filled, size = self._grow(side)
        if not filled:
            raise self._attempts.failure(size).error(self._last_resort())
        return filled

    def _polished(self, best: Filled) -> Filled:
        attempts, stream = self._attempts, Stream(self._attempts.seed, "polish")
        packer = Packer(best.layout.copy(), attempts.ways(best.layout.area), stream)
        most = best.layout.shared_cells()
        steps, rest = self._steps // POLISH_SHARES, 1 - SHRINKING
        budget = Budget(steps, lambda share: self._progress(SHRINKING + share * rest))
        for layout in packer.layouts(budget):
            if layout.shared_cells() > most and (filled := attempts.fill(layout, stream)):
                best, most = filled, layout.shared_cells()
        return best
