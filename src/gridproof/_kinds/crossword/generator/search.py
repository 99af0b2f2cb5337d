"""The search for a layout: place every word, and then shrink the box or add crossings.

First a walk in a roomy box places every word. Then a beam search *packs* the words afresh into the
box that they are likely to need, and walks fit in those that it missed. To *shrink*, the best
layout so far is moved into a slightly smaller box, which cuts off a few words, and a walk tries to
fit them in again. Most of the layout survives each cut, so each box is a small problem.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isqrt, prod

from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

from .beam import Beam
from .layout import (
    BoxedLayout,
    Spelled,
    Spots,
    end_of,
    extent,
    fits,
    fits_either_way,
    page_area,
    shifted,
    transposed,
)
from .links import Links
from .walk import Walk

ROOMY = 3.2  # cells for each letter in the first box
FIRST_TRIES = 8  # fresh starts that share the budget for placing every word
OFFSETS_TRIED = 3  # when a layout is moved into a new box
BOX_SHARE = 12  # one box may take this fraction of the shrinking budget
# and this many steps, plus 2n² for n words. A box that will fit mostly does so early, so many
# short tries beat a few long ones.
BOX_STEPS = 700
# A tight grid of n words has about 1.45 + 1.25 / √n cells for each letter. These are hundredths.
TIGHT, LOOSER_WHEN_FEW = 145, 125
# The beam is one layout wider for so many steps plus n²/8.
WIDTH_STEPS = 200
SPARE_LINES = 3  # extra rows and columns when seeking crossings
REPORT_EVERY = 2_000  # steps

Score = Callable[[Size], tuple[int, int]]  # lower is better


@dataclass
class Search:
    """Runs walks for one list of words, and tells `spent` of the steps that they take."""

    words: Sequence[Spelled]
    cap: Size  # the largest grid allowed
    stream: Stream
    spent: Callable[[int], None]

    def _in_box(self, spots: Spots, box: Size) -> BoxedLayout:
        """Return as much of a layout as the box can hold, in one legal piece."""
        words, (rows, columns) = self.words, extent(spots, self.words)

        def offset(spare: int) -> int:
            return min(0, spare) + self.stream.below(abs(spare) + 1)

        def trial() -> Spots:
            moved = shifted(spots, offset(box.rows - rows), offset(box.columns - columns))
            return {
                word: spot
                for word, spot in moved.items()
                if min(spot.row, spot.column) >= 0 and fits(end_of(spot, len(words[word])), box)
            }

        layout = BoxedLayout(words, box, max((trial() for _ in range(OFFSETS_TRIED)), key=len))
        links = Links(layout)
        while True:
            links.lift(links.outside_largest_piece())
            if not (touching := layout.touching()):
                return layout
            links.lift(links.through(touching)[:1])

    def _walk(self, walk: Walk, steps: int, done: Callable[[Walk], bool]) -> int:
        """Move until `done` or out of steps, and return the steps taken."""
        reported = 0
        finished = done(walk)
        while not finished and walk.steps < steps:
            finished = walk.move() and done(walk)
            if walk.steps > reported + REPORT_EVERY:
                self.spent(walk.steps - reported)
                reported = walk.steps
        self.spent(walk.steps - reported)
        return walk.steps + len(self.words)

    def place_all(self, steps: int) -> Spots:
        """Return a layout of every word, or else the one that held the most words."""
        side = max(max(map(len, self.words)) + 1, isqrt(int(ROOMY * sum(map(len, self.words)))))
        best: Spots = {}

        def done(walk: Walk) -> bool:
            nonlocal best
            if len(walk.layout.starts) > len(best):
                best = walk.layout.spots()
            return not walk.missing

        for attempt in range(FIRST_TRIES):
            wide = side + side * attempt // 3
            rows = min(self.cap.rows, max(wide, wide * wide // self.cap.columns))
            size = Size(rows, min(self.cap.columns, max(wide, wide * wide // rows)))
            # Small lists gain from a fresh start; large ones from keeping what they have.
            layout = self._in_box(best, size) if attempt % 2 else BoxedLayout(self.words, size, {})
            walk = Walk(layout, list(range(len(self.words))), self.stream)
            self._walk(walk, steps // FIRST_TRIES, done)
            if not walk.missing:
                break
        return best

    def _smaller_boxes(self, size: Size, longest: int, score: Score) -> list[Size]:
        """Return, for each width near this one's, the tallest box that scores better."""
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

    def _box_of(self, area: int, longest: int, score: Score) -> Size | None:
        """Return a well-shaped box of about this area, if the cap allows one."""
        widths = range(longest, max(self.cap) + 1)
        boxes = (Size(max(1, (area + columns // 2) // columns), columns) for columns in widths)
        return min(
            (box for box in boxes if fits_either_way(box, self.cap)),
            key=lambda box: 2 * abs(score(box)[0] - area) + max(box),
            default=None,
        )

    def _filled(self, layout: BoxedLayout, wanted: list[int], steps: int) -> tuple[Walk, int]:
        """Return a walk that has had one box's share of the steps, and how many it took."""
        walk = Walk(layout, wanted, self.stream)
        share = min(steps // BOX_SHARE, BOX_STEPS + 2 * len(wanted) ** 2)
        return walk, self._walk(walk, share, lambda walk: not walk.missing)

    def pack(self, best: Spots, steps: int, score: Score = page_area) -> Spots:
        """Lay the words out afresh in a tight box, and shrink the better of the two layouts."""
        words, count, left = self.words, len(best), steps
        order = sorted(self.stream.shuffled(best), key=lambda word: -len(words[word]))
        per_letter = TIGHT + 10 * LOOSER_WHEN_FEW // isqrt(100 * count)
        letters, longest = sum(len(words[word]) for word in best), len(words[order[0]])
        box = self._box_of(letters * per_letter // 100, longest, score)
        if not box or not (width := steps // (WIDTH_STEPS + count**2 // 8)):
            return self.shrink(best, steps, score)
        beam = Beam(BoxedLayout(words, box, {}), width, self.stream)
        for word in order:
            self.spent(taken := beam.add(word))
            left -= taken
        layout = beam.best
        while fits_either_way(box, self.cap) and score(box) < score(extent(best, words)):
            walk, taken = self._filled(layout, order, steps)
            left -= taken
            if not walk.missing:
                return self.shrink(walk.layout.spots(), left, score)
            area = prod(box) + sum(len(words[word]) for word in walk.missing)
            while prod(box) < area:
                rows, columns = box
                box = min(Size(rows + 1, columns), Size(rows, columns + 1), key=score)
            layout = self._in_box(walk.layout.spots(), box)
        return self.shrink(best, left, score)

    def shrink(self, best: Spots, steps: int, score: Score = page_area) -> Spots:
        """Return a layout of the same words in the best-scoring box that the steps reach."""
        longest, left = max(len(self.words[word]) for word in best), steps
        while left > 0 and (boxes := self._smaller_boxes(extent(best, self.words), longest, score)):
            box = self.stream.choice(boxes)
            walk, taken = self._filled(self._in_box(best, box), list(best), steps)
            left -= taken
            if not walk.missing:
                best = walk.layout.spots()
        return best

    def interlock(self, best: Spots, steps: int) -> Spots:
        """Walk on in a roomy box, and return the smallest whole layout with the most crossings."""
        rows, columns = size = extent(best, self.words)
        if not fits(size, self.cap):
            best, rows, columns = transposed(best), columns, rows
        box = Size(*map(min, self.cap, (rows + SPARE_LINES, columns + SPARE_LINES)))
        walk = Walk(self._in_box(best, box), list(best), self.stream)
        most, ties = 0, {0: best}  # Each layout is known by its cells.

        def done(walk: Walk) -> bool:
            nonlocal most, ties
            layout = walk.layout
            if not walk.missing and layout.crossings > most:
                most, ties = layout.crossings, {}
            if not walk.missing and layout.crossings == most and layout.along not in ties:
                ties[layout.along] = layout.spots()
            return False

        self._walk(walk, steps, done)
        return min(ties.values(), key=lambda spots: page_area(extent(spots, self.words)))
