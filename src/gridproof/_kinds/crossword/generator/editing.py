"""Fit a changed list into an old layout, moving as few words as possible.

One *try* puts the old words back, less a few that it lifts, and adds the new words where they cross
the most. A removed word may have been all that joined two parts, or kept two words from merely
touching, so the try then lifts whatever is cut off or touches, and puts that back too. The first
tries lift nothing, the next each word by itself, and later ones more and more. Each is made in the
old grid's box and in larger ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridproof._base.chance import Stream
from gridproof._base.geometry import Size

from .layout import ACROSS, BoxedLayout, Spelled, Spot, Spots, extent, fits, shifted
from .links import Links

TRIES = 8  # with nothing lifted, in each box
LIFTING_TRIES = 60  # for each number of words lifted
MOST_LIFTED = 12


@dataclass
class Editor:
    words: Sequence[Spelled]
    old_spots: Spots  # of the words that both lists have
    old_size: Size
    cap: Size  # the largest grid allowed
    groups: bool  # whether the words may lie in several pieces
    stream: Stream

    def with_fewest_moves(self, wanted: list[int], partial: bool) -> Spots | None:
        """Return the layout that moves fewest words, or None. With `partial` it may lack some."""
        longest = max(map(len, self.words))
        # Each is room at the top and left, and at the foot and right.
        all_margins = [(0, 0), (0, 2), (0, longest), (2, 2), (longest, longest)]
        best: tuple[tuple[int, int], Spots] | None = None
        for count, choices in self._choices_to_lift():
            if best and best[0] <= (0, count):
                break
            for margins in all_margins:
                for lifted in choices:
                    spots, moved = self._try(wanted, lifted, *margins)
                    cost = len(wanted) - len(spots), moved
                    is_better = not best or cost < best[0]
                    if is_better and fits(extent(spots, self.words), self.cap):
                        best = cost, spots
                    if best and best[0] <= (0, count):
                        return best[1]
        return best[1] if best and (partial or not best[0][0]) else None

    def _choices_to_lift(self) -> Iterator[tuple[int, list[list[int]]]]:
        """Yield each number of old words to lift, with the sets of that many to try."""
        kept, shuffled = list(self.old_spots), self.stream.shuffled
        yield 0, [[]] * TRIES
        for count in range(1, min(len(kept), MOST_LIFTED)):
            if count == 1:
                yield count, [[word] for word in shuffled(kept)[:LIFTING_TRIES]] * 2
            else:
                yield count, [shuffled(kept)[:count] for _ in range(LIFTING_TRIES)]

    def _try(
        self, wanted: list[int], lifted: list[int], before: int, after: int
    ) -> tuple[Spots, int]:
        """Return the layout that one try gives, and how many old words it has moved."""
        box = Size(*(side + before + after for side in self.old_size))
        layout = BoxedLayout(self.words, box, shifted(self.old_spots, before, before))
        old_starts = dict(layout.starts)
        layout.lift(lifted)
        self._put_back(layout, wanted)
        if self._lift_illegal(layout):
            self._put_back(layout, wanted)
        spots = layout.spots()
        for word in wanted if self.groups else ():
            if word not in spots:  # It crosses nothing, so it is a group by itself.
                spots[word] = Spot(extent(spots, self.words).rows + 1, 0, ACROSS)
        return spots, sum(layout.starts.get(word) != start for word, start in old_starts.items())

    def _put_back(self, layout: BoxedLayout, wanted: list[int]) -> None:
        while waiting := self.stream.shuffled(w for w in wanted if w not in layout.starts):
            if not sum(layout.put_crossing(word, self.stream) for word in waiting):
                return

    def _lift_illegal(self, layout: BoxedLayout) -> bool:
        """Lift the words that are cut off or merely touch. Return whether there were any."""
        count, links = len(layout.starts), Links(layout)
        while True:
            if not self.groups:
                links.lift(links.outside_largest_piece())
            if not (touching := layout.touching()):
                return len(layout.starts) < count
            # Each marked cell touches the one to its right, and either may give way.
            links.lift([self.stream.choice(links.through(touching | touching << 1))])
