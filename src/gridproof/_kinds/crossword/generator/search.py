"""The stages of the search: place every word, then shrink the box or tie more crossings.

A *box* is the rectangle that a layout must stay inside, and a *sketch* is a layout without one.
First a walk in a roomy box places every word. To *shrink*, the best sketch so far is moved into a
slightly smaller box, which cuts off a few words, and a walk tries to fit them in again. Most of the
layout survives each cut, so each box is a small problem. To *interlock*, the box stays roomy and
the walk goes on, remembering the complete layout with the most crossings.
"""

from collections.abc import Callable, Sequence
from math import ceil, isqrt

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

from .layout import ACROSS, DOWN, Layout, Sketch, Spelled, Spot, fits, fits_either_way
from .walk import Walk

# A grid longer than this, against its width, wastes the page and counts as if it were padded.
PAGE_SHAPE = 1.5
OFFSETS_TRIED = 3


def _end(spot: Spot, length: int) -> tuple[int, int]:
    row, column, axis = spot
    return (row + 1, column + length) if axis == ACROSS else (row + length, column + 1)


def extent(sketch: Sketch, words: Sequence[Spelled]) -> Size:
    ends = [_end(spot, len(words[word])) for word, spot in sketch.items()]
    return Size(max(row for row, _ in ends), max(column for _, column in ends))


def transposed(sketch: Sketch) -> Sketch:
    return {word: Spot(column, row, 1 - axis) for word, (row, column, axis) in sketch.items()}


def page_area(size: Size) -> tuple[int, int]:
    """The room that a grid takes on a page, and then its own area."""
    short, long = sorted(size)
    return long * max(short, ceil(long / PAGE_SHAPE)), long * short


def tall_area(size: Size) -> tuple[int, int]:
    """The same, for a space that is twice as long as it is wide."""
    short, long = sorted(size)
    return max(long, 2 * short) * max(short, ceil(long / 2)), long * short


def reboxed(sketch: Sketch, words: Sequence[Spelled], size: Size, stream: Stream) -> Layout:
    """As much of the sketch as the box can hold, in one legal piece."""
    rows, columns = extent(sketch, words)

    def offset(spare: int) -> int:
        return min(0, spare) + stream.below(abs(spare) + 1)

    def held(down: int, across: int) -> Sketch:
        moved = {word: Spot(r + down, c + across, axis) for word, (r, c, axis) in sketch.items()}
        return {
            word: spot
            for word, spot in moved.items()
            if min(spot.row, spot.column) >= 0 and fits(Size(*_end(spot, len(words[word]))), size)
        }

    trials = [
        held(offset(size.rows - rows), offset(size.columns - columns)) for _ in range(OFFSETS_TRIED)
    ]
    layout = Layout(words, size)
    for word, (row, column, axis) in max(trials, key=len).items():
        layout.put(word, axis, row * layout.steps[DOWN] + column)
    while True:
        layout.lift(members(layout.placed ^ layout.largest_piece(layout.placed)))
        touching = layout.touching()
        if not touching:
            return layout
        layout.lift([word for word, mask in layout.masks.items() if mask & touching][:1])


Score = Callable[[Size], tuple[int, int]]  # lower is better

ROOMY = 3.2  # cells for each letter in the first box
FIRST_TRIES = 8  # fresh starts that share the budget for placing every word
BOX_SHARE = 12  # one box may take this fraction of the shrinking budget
# and this many steps, plus 2n² for n words. A box that will fit mostly does so early, so many
# short tries beat a few long ones.
BOX_STEPS = 700
BREATHING_ROOM = 3  # extra rows and columns when seeking crossings
REPORT_EVERY = 2_000


def _complete(walk: Walk) -> bool:
    return not walk.missing


class Search:
    def __init__(
        self, words: Sequence[Spelled], cap: Size, stream: Stream, spent: Callable[[int], None]
    ) -> None:
        self.words, self.cap, self.stream, self._spent = words, cap, stream, spent
        self._longest = max(map(len, words))

    def _walk(self, walk: Walk, steps: int, done: Callable[[Walk], bool]) -> int:
        """Move until `done` or out of steps, and return the steps taken."""
        reported = 0
        finished = done(walk)
        while not finished and walk.steps < steps:
            finished = walk.move() and done(walk)
            if walk.steps > reported + REPORT_EVERY:
                self._spent(walk.steps - reported)
                reported = walk.steps
        self._spent(walk.steps - reported)
        return walk.steps + len(self.words)

    def place_all(self, steps: int) -> Sketch:
        """Every word if it can; otherwise the most words that it ever held."""
        side = max(self._longest + 1, isqrt(int(ROOMY * sum(map(len, self.words)))))
        best: Sketch = {}

        def done(walk: Walk) -> bool:
            nonlocal best
            if len(walk.layout.masks) > len(best):
                best = walk.layout.sketch()
            return not walk.missing

        for attempt in range(FIRST_TRIES):
            wide = side + side * attempt // 3
            rows = min(self.cap.rows, max(wide, wide * wide // self.cap.columns))
            size = Size(rows, min(self.cap.columns, max(wide, wide * wide // rows)))
            # Small lists gain from a fresh start; large ones from keeping what they have.
            layout = (
                reboxed(best, self.words, size, self.stream)
                if attempt % 2
                else Layout(self.words, size)
            )
            walk = Walk(layout, list(range(len(self.words))), self.stream)
            self._walk(walk, steps // FIRST_TRIES, done)
            if not walk.missing:
                break
        return best

    def _smaller_boxes(self, size: Size, longest: int, score: Score) -> list[Size]:
        """For each width near this one's, the tallest box that scores better."""
        boxes = []
        reach = 3 if max(size) < 30 else 1
        for columns in range(max(1, size.columns - reach), size.columns + reach + 1):
            heights = range(size.rows + reach, max(0, size.rows - reach - 1), -1)
            better = (Size(rows, columns) for rows in heights)
            box = next(
                (b for b in better if score(b) < score(size) and fits_either_way(b, self.cap)), None
            )
            if box and max(box) >= longest:
                boxes.append(box)
        return boxes

    def shrink(self, best: Sketch, steps: int, score: Score = page_area) -> Sketch:
        longest = max(len(self.words[word]) for word in best)
        left, each = steps, min(steps // BOX_SHARE, BOX_STEPS + 2 * len(best) ** 2)
        while left > 0:
            size = extent(best, self.words)
            boxes = self._smaller_boxes(size, longest, score)
            if not boxes:
                break
            # The gentler of two cuts, so that most steps are small but none is ruled out.
            box = max(self.stream.choices(boxes, 2), key=score)
            walk = Walk(reboxed(best, self.words, box, self.stream), list(best), self.stream)
            left -= self._walk(walk, min(left, each), _complete)
            if not walk.missing:
                best = walk.layout.sketch()
        return best

    def interlock(self, best: Sketch, steps: int) -> Sketch:
        rows, columns = size = extent(best, self.words)
        if not fits(size, self.cap):
            best, rows, columns = transposed(best), columns, rows
        box = Size(
            min(self.cap.rows, rows + BREATHING_ROOM),
            min(self.cap.columns, columns + BREATHING_ROOM),
        )
        walk = Walk(reboxed(best, self.words, box, self.stream), list(best), self.stream)
        most = 0

        def done(walk: Walk) -> bool:
            nonlocal best, most
            if not walk.missing and walk.layout.crossings > most:
                best, most = walk.layout.sketch(), walk.layout.crossings
            return False

        self._walk(walk, steps, done)
        return best
