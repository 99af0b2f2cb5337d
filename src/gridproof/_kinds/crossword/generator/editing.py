"""A changed list in an old layout, with as few words moved as will do.

One *try* puts the old words back, less a few that it lifts, and adds the new words where they cross
the most. A removed word may have been all that joined two parts, or kept two words from merely
touching, so the try then lifts whatever is cut off or touches, and puts that back too. The first
tries lift nothing, the next each word by itself, and later ones more and more. Each is made in the
old grid's box and in larger ones.
"""

from collections.abc import Iterator, Sequence

from gridproof._base.bitboard import members
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

from .layout import ACROSS, DOWN, Layout, Sketch, Spelled, Spot, fits
from .search import extent

TRIES = 8  # with nothing lifted, in each box
LIFTING_TRIES = 60  # for each number of words lifted
MOST_LIFTED = 12


class Editor:
    def __init__(
        self,
        words: Sequence[Spelled],
        spots: Sketch,
        size: Size,
        cap: Size,
        groups: bool,
        stream: Stream,
    ) -> None:
        """`spots` are where the shared words lie in the old grid, which has this `size`."""
        self._words, self._spots, self._size, self._cap = words, spots, size, cap
        self._groups, self._stream = groups, stream
        longest = max(map(len, words))
        # Room at the top and left, and at the foot and right. The first keeps every position.
        self._margins = [(0, 0), (0, 2), (0, longest), (2, 2), (longest, longest)]

    def with_fewest_moves(self, wanted: list[int], partial: bool) -> Sketch | None:
        """With `partial`, words may be left out, but only if moving others does not help."""
        best: tuple[tuple[int, int], Sketch] | None = None
        for count, choices in self._choices_to_lift():
            if best and best[0] <= (0, count):
                break
            for margins in self._margins:
                for lifted in choices:
                    sketch, moved = self._try(wanted, lifted, *margins)
                    cost = len(wanted) - len(sketch), moved
                    is_better = not best or cost < best[0]
                    if is_better and fits(extent(sketch, self._words), self._cap):
                        best = cost, sketch
                    if best and best[0] <= (0, count):
                        return best[1]
        return best[1] if best and (partial or not best[0][0]) else None

    def _choices_to_lift(self) -> Iterator[tuple[int, list[list[int]]]]:
        kept, shuffled = list(self._spots), self._stream.shuffled
        yield 0, [[]] * TRIES
        for count in range(1, min(len(kept), MOST_LIFTED)):
            if count == 1:
                yield count, [[word] for word in shuffled(kept)[:LIFTING_TRIES]] * 2
            else:
                yield count, [shuffled(kept)[:count] for _ in range(LIFTING_TRIES)]

    def _try(
        self, wanted: list[int], lifted: list[int], before: int, after: int
    ) -> tuple[Sketch, int]:
        """The layout that it comes to, and how many old words that moves."""
        layout = Layout(self._words, Size(*(side + before + after for side in self._size)))
        for word, (row, column, axis) in self._spots.items():
            layout.put(word, axis, (row + before) * layout.steps[DOWN] + column + before)
        homes = dict(layout.masks)
        layout.lift(lifted)
        self._put_back(layout, wanted)
        if self._lift_strays(layout):
            self._put_back(layout, wanted)
        sketch = layout.sketch()
        for word in wanted if self._groups else ():
            if word not in sketch:  # It crosses nothing, so it is a group by itself.
                sketch[word] = Spot(extent(sketch, self._words).rows + 1, 0, ACROSS)
        return sketch, sum(layout.masks.get(word) != mask for word, mask in homes.items())

    def _put_back(self, layout: Layout, wanted: list[int]) -> None:
        while waiting := self._stream.shuffled(w for w in wanted if w not in layout.masks):
            if not sum(layout.put_crossing(word, self._stream) for word in waiting):
                return

    def _lift_strays(self, layout: Layout) -> bool:
        count = len(layout.masks)
        while True:
            if not self._groups:
                placed = sum(1 << word for word in layout.masks)
                layout.lift(members(placed ^ layout.largest_piece(placed)))
            if not (touching := layout.touching()):
                return len(layout.masks) < count
            # Each marked cell touches the one to its right or below, and either may give way.
            touching |= touching << 1 | touching << layout.steps[DOWN]
            layout.lift([self._stream.choice([w for w, m in layout.masks.items() if m & touching])])
