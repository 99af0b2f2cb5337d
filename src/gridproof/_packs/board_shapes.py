"""Which shapes a pack's boards take, and when to give up on one."""

from collections import Counter
from itertools import cycle, islice, product

from gridproof._base.errors import NoPuzzleError
from gridproof._base.geometry import Size
from gridproof._kinds.blocks.recipe import NO_ROOM, UNFEATURED, UNFILLED, Dropped
from gridproof._kinds.blocks.words import BoardWords
from gridproof._puzzle.recipe import MOST_REPEATS

from .order import SMALL_CELLS, SMALL_STAGES
from .supply import Site

# Shapes that suit a portrait phone, smallest first. A pack uses as many as its size warrants.
SHAPES = sorted(
    [
        *(Size(r, c) for r, c in product(range(3, 14), repeat=2) if c - 2 <= r <= 2 * c),
        *(Size(rows, 10) for rows in range(14, 18)),
    ],
    key=lambda size: (size.rows * size.columns, size.columns),
)
REPEATED = Dropped("the same grid as another board, or its transpose")
MOST_FAILURES = 12  # jobs in a row that give no board, before the build gives up
MOST_THEMED_FAILURES = 4  # or passes over a shape that the featured words do not suit


def _cells(size: Size) -> int:
    return size.rows * size.columns


class Shapes:
    def __init__(self, asked: list[Size], words: BoardWords, site: Site, wanted: int) -> None:
        self._site, self._wanted = site, wanted
        self._are_ours, self._is_themed = not asked, bool(words.featured)
        self._misses = Counter[tuple[Size, Dropped]]()  # since that step last worked for that size
        self._in_use: list[Size] = []
        most = len(asked) or max(4, (len(site.kept) + wanted) * 2 // 3)
        for size in asked or SHAPES:
            if len(self._in_use) == most:
                break
            if words.featured and not words.fitting(size):
                site.say(f"Passed over {size}: {NO_ROOM.reason}.")
            else:
                self._in_use.append(size)
        if not self._in_use:
            raise NoPuzzleError(f"{NO_ROOM.reason}. Choose another `size`.", impossible=True)

    def first_sizes(self) -> list[Size]:
        """One for each board."""
        if self._site.kept:  # A pack that grows should get harder, so it starts from its largest.
            return list(islice(cycle(self._in_use[::-1]), self._wanted))
        # A theme may suit fewer small shapes than the opening has stages.
        small = [size for size in self._in_use if self._are_ours and _cells(size) <= SMALL_CELLS]
        opening = islice(cycle(small), max(0, SMALL_STAGES - len(small)))
        return [*opening, *islice(cycle(self._in_use), self._wanted)][: self._wanted]

    def note_filled(self, size: Size) -> None:
        for dropped in REPEATED, UNFILLED, UNFEATURED:
            del self._misses[size, dropped]

    def note_cut(self, size: Size) -> None:
        self._misses = Counter({key: n for key, n in self._misses.items() if key[0] != size})

    def in_place_of(self, size: Size, dropped: Dropped) -> Size:
        """The shape to try next, after one gave no board."""
        self._site.dropped[dropped.reason] += 1
        self._misses[size, dropped] += 1
        misses = self._misses[size, dropped]
        is_spent = dropped in (UNFEATURED, REPEATED) and misses >= MOST_THEMED_FAILURES
        if self._is_themed and is_spent and self._in_use != [size]:
            if size in self._in_use:
                self._site.say(f"Passed over {size}: the featured words gave no more grids.")
                self._in_use.remove(size)
            return min(self._in_use, key=lambda other: abs(_cells(other) - _cells(size)))
        if misses > (MOST_REPEATS if dropped == REPEATED else MOST_FAILURES):
            raise NoPuzzleError(
                f"no more {size} boards came out ({dropped.reason}). "
                "Ask for fewer, choose other shapes with `size`, or give more words."
            )
        return size
