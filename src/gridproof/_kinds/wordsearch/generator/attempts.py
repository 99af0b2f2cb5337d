"""Trying to make the puzzle at one size, and choosing which sizes to try."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import isqrt
from string import ascii_uppercase, digits
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.chance import Stream
from gridproof._base.errors import NoPuzzleError, counted, listing, quoted
from gridproof._base.geometry import Direction, Letters, Size
from gridproof._base.progress import Progress
from gridproof._words.wordlist import Word

from ..rating import beginnings
from ..screening import BLOCKED, Code, Finder, Screen
from ..shapes import INSIDE, Shape
from .filler import FilledGrid, plant_decoys
from .layout import Area, Layout, Way, area_of
from .placing import Budget, Packer, scatter

SCATTERS = 6  # fresh layouts before packing or growing
FILLS = 3  # fresh fills from one pool of letters before widening it
PACKED_FILLS = 20  # packed layouts that may fail to fill before giving up
WITH_MESSAGE = 10  # times as many of each, since a message's letters cannot be changed
SMALLEST_COMFORTABLE = 8
# Budgets, in attempts to place a word. One takes about 20 microseconds.
STEPS_PER_WORD = 6_000
MOST_STEPS = 260_000
QUICK_SHARES = 30  # a quick try at a size gets one of so many shares of the budget
POLISH_SHARES = 5  # and a tight grid's search for more shared cells gets one of so many
EXACT_SIZES = 6  # sizes tried for a message, which share one budget
LARGER_FOR_MESSAGE = 12  # growing further than this will not break up a word in a message


class Plan(NamedTuple):
    """Says what the generator is to make of the words."""

    directions: tuple[Direction, ...]
    alphabet: Letters  # for uniform filler, or for when the list's own letters will not do
    size: Size | None
    tight: bool
    crossings: bool
    uniform: bool
    screen: Screen
    lenient: bool  # The words and the message may spell a rival, though filler may not.
    shape: Shape | None
    message: Letters  # for the first leftover cells
    rtl: bool
    room: int  # cells for every ten letters, where the size is ours to choose
    false_starts: int | None  # for each word: none at all, or at least so many
    rivals: tuple[Letters, ...] = ()  # other words that the scrambles make
    most_crossings: bool = False  # A whole budget goes to the search for more shared cells.


class Failure(NamedTuple):
    """Says why no grid was made, and whether one is proven impossible."""

    cause: str
    words: list[str]
    impossible: bool

    def error(self, advice: str) -> NoPuzzleError:
        return NoPuzzleError(f"{self.cause} {advice}", self.words, self.impossible)


class Attempts:
    """Tries to make a grid of one word list at any size, and remembers why it failed."""

    def __init__(self, words: Sequence[Word], plan: Plan, seed: int) -> None:
        self.words, self.plan, self.seed = words, plan, seed
        spelled = [word.letters for word in words]
        unwanted = beginnings(spelled) if plan.false_starts == 0 else []
        if plan.lenient:
            self.finder = Finder(spelled, plan.screen, unwanted, plan.rivals)
        else:
            self.finder = Finder(spelled, plan.screen, [*unwanted, *plan.rivals])
        self.letters = "".join(self.finder.words)
        self.message = self.finder.codes.spell(plan.message)
        self.longest = max(map(len, self.finder.words))
        self._left_out: list[int] = []
        self._spelled_by_message = Counter[int]()

    def area(self, size: Size) -> Area:
        return area_of(size, self.plan.shape)

    def ways(self, area: Area) -> list[Way]:
        return [area.ways[direction] for direction in self.plan.directions]

    def at(self, size: Size, budget: Budget, exact: bool = False) -> FilledGrid | None:
        """Return a filled grid of this size, or None if none was found within the budget.

        With `exact`, the leftover cells must hold the message and nothing more.
        """
        area = self.area(size)
        room = area.longest_run(self.plan.directions) if self.plan.shape else max(size)
        if self.longest > room or self._least_cells() > area.cells.bit_count():
            return None
        # A stream for each size makes the advice "it works with this size" exact.
        stream, ways = Stream(self.seed, size), self.ways(area)
        tries = WITH_MESSAGE if self.message else 1
        layout = snug = Layout(area, self.finder, self.plan.crossings, snug=True)
        scatters = 0 if exact else SCATTERS * tries
        for _ in range(scatters):
            layout = Layout(area, self.finder, self.plan.crossings)
            scatter(layout, ways, stream, layout.missing())
            if missing := layout.missing():
                self._left_out = missing
                if len(missing) > 1:
                    break
            elif filled := self.fill(layout, stream):
                return filled
        # Packing starts from the last scatter, which keeps the words more spread out.
        for word, place in list(layout.places.items()):
            snug.put(word, place.way, min(place.cells))
        packer = Packer(snug, ways, stream, len(self.message), exact)
        for layout in islice(packer.layouts(budget), PACKED_FILLS * tries):
            if filled := self.fill(layout, stream):
                return filled
        self._left_out = packer.left_out or self._left_out
        return None

    def _pools(self) -> Iterator[str]:
        """Yield the pools of letters to draw filler from, each wider than the last."""
        spell = self.finder.codes.spell
        yield "" if self.plan.uniform else self.letters + self.message
        alphabet = "".join(dict.fromkeys(spell(self.plan.alphabet) + self.letters))
        yield alphabet
        yield alphabet + spell(ascii_uppercase + digits)

    def fill(
        self, layout: Layout, stream: Stream, earlier: Mapping[int, Code] | None = None
    ) -> FilledGrid | None:
        """Fill the layout's empty cells so that they spell no stray word, or return None.

        The `earlier` filler stays in its cells wherever it can.
        """
        if layout.empty.bit_count() < len(self.message):
            return None
        plan, lone = self.plan, self.finder.one_letter_words
        for pool in self._pools():
            if lone:
                pool = "".join(code for code in pool if code not in lone)
            for _ in range(FILLS if pool else 0):
                filled = FilledGrid(layout, pool, stream, earlier or {})
                if self.message:
                    filled.write_message(self.message, plan.rtl)
                strays = filled.strays()
                if fixed := [stray for stray in strays if not stray.cells_among(filled.filler)]:
                    self._spelled_by_message.update(
                        s.word for s in fixed if len(s.cells_among(layout.empty)) == len(s.cells)
                    )
                    return None
                if not all(filled.remove(stray, filled.filler) for stray in strays):
                    continue
                enough = plant_decoys(filled, plan.false_starts) if plan.false_starts else True
                if enough is not None:
                    # A size of the user's choosing takes what decoys it has room for.
                    return filled if enough or plan.size or plan.tight else None
        return None

    def _least_cells(self) -> int:
        """Return the fewest cells that could hold the list, however its words cross."""
        return len(self.message) + len(set(self.letters) if self.plan.crossings else self.letters)

    def require_possible_message(self) -> None:
        """Raise `NoPuzzleError` if the message holds a listed word of one letter."""
        lone = [
            w.text for w in self.words if len(w.letters) == 1 and w.letters[0] in self.plan.message
        ]
        if lone:
            cause = f"the message spells the listed word {listing(lone)}, which would read twice."
            raise Failure(cause, lone, True).error("Reword the message, or take that off the list.")

    def failure(self, size: Size) -> Failure:
        """Return the likeliest reason why no grid of this size was made."""
        area = self.area(size)
        room, cells = area.longest_run(self.plan.directions), area.cells.bit_count()
        everything = [word.text for word in self.words]
        if too_long := [word for word in self.words if len(word.letters) > room]:
            worst = max(too_long, key=lambda word: len(word.letters))
            texts = [word.text for word in too_long]
            cause = (
                f"{listing(texts)} cannot fit a {size} grid: {quoted(worst.text)} has "
                f"{len(worst.letters)} letters, and the longest allowed line has {room}."
            )
            return Failure(cause, texts, True)
        if self._least_cells() > cells:
            cause = (
                f"{listing(everything)}{', with the message,' if self.message else ''} need at "
                f"least {counted(self._least_cells(), 'cell')}, and a {size} grid has {cells:,}."
            )
            return Failure(cause, everything, True)
        if self._spelled_by_message:
            ((word, _),) = self._spelled_by_message.most_common(1)
            texts = [] if word == BLOCKED else [self.words[word].text]
            what = f"the listed word {listing(texts)}" if texts else "a blocked word"
            cause = f"the message spells {what}, and no layout broke it up."
            return Failure(cause, texts, False)
        texts = [self.words[word].text for word in self._left_out] or everything
        what = listing(texts) + (" and the message," if self.message else "")
        return Failure(
            f"no {size} layout had room for {what} with every word reading only once.", texts, False
        )


class SizeSearch:
    """Finds a size: the one given, a comfortable one, the tightest, or one to suit a message."""

    def __init__(self, attempts: Attempts, progress: Progress) -> None:
        self._attempts, self._plan = attempts, attempts.plan
        self._letters, self._message = len(attempts.letters), len(attempts.message)
        self._steps = min(MOST_STEPS, STEPS_PER_WORD * len(attempts.words))
        self._polish_steps = 0
        if self._plan.most_crossings:
            self._polish_steps = self._steps
        elif self._plan.tight and self._plan.crossings:
            self._polish_steps = self._steps // POLISH_SHARES
        sizing = self._steps / (self._steps + self._polish_steps)  # its share of all the work
        self._progress: Progress = lambda share: progress(share * sizing)
        self._polish_progress: Progress = lambda share: progress(sizing + share * (1 - sizing))

    def best_grid(self) -> FilledGrid:
        self._attempts.require_possible_message()
        if self._plan.size:
            return self._polished(self._at_given_size(self._plan.size))
        if self._plan.tight:
            return self._polished(self._tightest())
        exact = self._message and not self._plan.false_starts  # Decoys need filler to stand in.
        fitted = self._fitting_the_message() if exact else None
        return fitted or self._polished(self._comfortable())

    def _size(self, side: int) -> Size:
        return self._plan.shape.size_at(side) if self._plan.shape else Size(side, side)

    def _cells(self, size: Size) -> int:
        shape = self._plan.shape
        return "".join(shape.mask(size)).count(INSIDE) if shape else size.rows * size.columns

    def _side_for(self, cells: int) -> int:
        """Return the shortest side at which the grid has at least this many cells."""
        side = isqrt(max(1, cells) - 1) + 1
        last = min(limits.GRID_SIDE, 4 * side) if self._plan.shape else side
        while side < last and (held := self._cells(self._size(side))) < cells:
            # Drawing a shape is slow, so go halfway to the side that its share of cells suggests.
            side += max(1, (isqrt(side * side * cells // max(1, held)) - side) // 2)
        return min(side, last)

    def _at_given_size(self, size: Size) -> FilledGrid:
        """Return a grid of this size, or raise an error that names a size that works."""
        if filled := self._attempts.at(size, Budget(self._steps, self._progress)):
            return filled
        failure = self._attempts.failure(size)
        larger, _ = self._first_that_fits(max(self._attempts.longest, min(size) + 1))
        if not larger:
            raise failure.error(self._advice())
        rows, columns = works = larger.layout.area.size
        side = rows if rows == columns else f'"{works}"'
        raise failure.error(f"It works with `size={side}`, or leave the size out.")

    def _comfortable(self) -> FilledGrid:
        """Return a grid in which about half the cells hold words, or the level's own share."""
        shape = self._plan.shape
        if shape and shape.picture:  # A drawing is kept at the size it was drawn, if that will do.
            filled = self._attempts.at(self._size(shape.least), self._quick_budget())
            if filled:
                return filled
        least = shape.least if shape else max(SMALLEST_COMFORTABLE, self._attempts.longest + 1)
        cells = self._plan.room * self._letters // 10 + self._message
        return self._at_least(max(least, self._side_for(cells)))

    def _tightest(self) -> FilledGrid:
        """Return the smallest grid that the budget finds."""
        longest = self._attempts.longest
        best = self._at_least(max(longest, self._side_for(self._letters * 4 // 5 + self._message)))
        budget = Budget(self._steps, self._progress)
        for side in range(max(best.layout.area.size) - 1, longest - 1, -1):
            smaller = self._attempts.at(self._size(side), budget)
            if not smaller:
                break
            best = smaller
        return best

    def _fitting_the_message(self) -> FilledGrid | None:
        """Return a grid whose leftover cells hold exactly the message, if one is found."""
        cells = self._letters + self._message
        side = min(self._side_for(cells), limits.GRID_SIDE)
        sides = range(max(1, side - 4), min(side + 4, limits.GRID_SIDE) + 1)
        if self._plan.shape:
            sizes = [self._size(n) for n in sides if 3 * n >= 2 * self._plan.shape.least]
        else:
            every = (Size(rows, columns) for rows in sides for columns in sides)
            sizes = [s for s in every if 0 <= s.rows - s.columns <= min(3, s.columns // 2)]
        # So many cells must be shared, for the leftover cells to hold just the message.
        shared = {s: cells - self._cells(s) for s in sizes if max(s) >= self._attempts.longest}
        letters_per_crossing = 3 if self._plan.most_crossings else 5
        most = self._letters // letters_per_crossing if self._plan.crossings else 0
        sizes = [s for s in shared if 0 <= shared[s] <= most]
        if self._plan.most_crossings:
            sizes.sort(key=lambda s: -shared[s])
        else:
            sizes.sort(key=lambda s: 2 * abs(s.rows - s.columns) + abs(shared[s] - most // 3))
        found = (
            self._attempts.at(s, Budget(self._steps // EXACT_SIZES), exact=True)
            for s in sizes[:EXACT_SIZES]
        )
        return next(filter(None, found), None)

    def _advice(self) -> str:
        ways_out = "reword the message, or use fewer words" if self._message else "use fewer words"
        return f"A larger grid did not help, so {ways_out}."

    def _quick_budget(self) -> Budget:
        return Budget(self._steps // QUICK_SHARES)

    def _first_that_fits(self, side: int) -> tuple[FilledGrid | None, Size]:
        """Try ever larger sides. Return the first grid made, if any, and the last size tried."""
        last = limits.GRID_SIDE
        if self._message:
            roomy = max(
                side, 2 * self._attempts.longest, self._side_for(2 * self._letters + self._message)
            )
            last = min(last, roomy + LARGER_FOR_MESSAGE)
        while True:
            size = self._size(min(side, last))
            filled = self._attempts.at(size, self._quick_budget())
            if filled or side >= last:
                return filled, size
            side += 1 + side // 32

    def _at_least(self, side: int) -> FilledGrid:
        filled, size = self._first_that_fits(side)
        if not filled:
            raise self._attempts.failure(size).error(self._advice())
        return filled

    def _polished(self, best: FilledGrid) -> FilledGrid:
        """Return a grid of the same size whose words share as many cells as can be found."""
        if not self._polish_steps:
            return best
        attempts, stream = self._attempts, Stream(self._attempts.seed, "polish")
        packer = Packer(best.layout.copy(), attempts.ways(best.layout.area), stream)
        most = best.layout.shared_cells()
        for layout in packer.layouts(Budget(self._polish_steps, self._polish_progress)):
            if layout.shared_cells() > most and (filled := attempts.fill(layout, stream)):
                best, most = filled, layout.shared_cells()
        return best
