"""Planting false starts: runs that begin like a listed word and then fail.

Each goes where the fewest filler cells must change, so the decoys share letters with the words and
with one another, and leave room for more. Their cells are then locked. Planting may spell a stray,
and mending that may spoil a decoy, so the two take turns until neither has anything left to do.
"""

from collections import Counter

from gridproof._base.bitboard import Cells, line, members, most_often, pick
from gridproof._base.chance import Stream

from ..rating import BEGINNING
from .filler import filler_cells, mend, read_back
from .layout import Layout, Way
from .lexicon import Code

ROUNDS = 8
LONG_WORD = 6  # A word this long may have a decoy of four letters.


def can_have_decoys(layout: Layout, word: str) -> bool:
    """The beginning of CATTLE is no decoy if CAT is listed, and that of ASSIST is rude."""
    return len(word) > BEGINNING and not any(layout.lexicon.find(word[:BEGINNING]))


class _Planter:
    def __init__(self, layout: Layout, flat: list[Code], free: Cells) -> None:
        self._layout, self._flat, self._ways = layout, flat, list(layout.area.ways.values())
        self.unlocked = free
        self._holding: dict[Code, Cells] = {}
        for cell in members(layout.area.cells):
            self._holding[flat[cell]] = self._holding.get(flat[cell], 0) | 1 << cell

    def _holders(self, text: str, way: Way) -> list[Cells]:
        """For each letter, the runs in which it stands already, by their lowest cells."""
        laid = text[::-1] if way.backwards else text
        return [self._holding.get(code, 0) >> i * way.step for i, code in enumerate(laid)]

    def lock_those_there(self, word: str) -> int:
        count, masks = 0, [place.mask for place in self._layout.places.values()]
        for way in self._ways:
            first, second, third = self._holders(word[:BEGINNING], way)
            for start in members(first & second & third):
                run = line(way.step, BEGINNING) << start
                if all(run & ~mask for mask in masks):
                    self.unlocked &= ~run
                    count += 1
        return count

    def plant(self, word: str, stream: Stream) -> bool:
        longer = word[: BEGINNING + 1]
        risky = any(self._layout.lexicon.find(longer))
        text = (
            longer if len(word) >= LONG_WORD and not risky and stream.below(2) else word[:BEGINNING]
        )
        choices = []
        for way in stream.shuffled(self._ways):
            holders, starts = self._holders(text, way), -1
            for i, held in enumerate(holders):
                starts &= held | self.unlocked >> i * way.step
            first, second, third = holders[-BEGINNING:] if way.backwards else holders[:BEGINNING]
            if starts := starts & ~(first & second & third):
                choices.append((*most_often(holders, starts), way))
        if not choices:
            return False
        _, starts, way = max(choices, key=lambda choice: choice[0])
        start = pick(starts, stream)
        for i, code in enumerate(text[::-1] if way.backwards else text):
            cell = start + i * way.step
            self._holding[self._flat[cell]] &= ~(1 << cell)
            self._holding[code] = self._holding.get(code, 0) | 1 << cell
            self._flat[cell] = code
            self.unlocked &= ~(1 << cell)
        return True


def plant_decoys(
    layout: Layout, flat: list[Code], free: Cells, each: int, pool: str, stream: Stream
) -> bool | None:
    """Whether every word that can have `each` false starts has. None if the grid is now unsound."""
    long = [word for word in layout.lexicon.words if len(word) > BEGINNING]
    words = [word for word in long if can_have_decoys(layout, word)]
    # Those that can have none pass their share on to the others.
    wanted = Counter(words * each + (words * len(long) * each)[: each * (len(long) - len(words))])
    for _ in range(ROUNDS):
        planter = _Planter(layout, flat, free)
        lacking = {word: wanted[word] - planter.lock_those_there(word) for word in words}
        most = max(lacking.values(), default=0)
        if most <= 0:
            return True
        turns = [word for turn in range(most) for word in words if lacking[word] > turn]
        if not sum(planter.plant(word, stream) for word in turns):
            return False
        for stray in read_back(layout, flat, free).strays:
            spare = planter.unlocked if filler_cells(planter.unlocked, stray) else free
            if not mend(layout, flat, spare, [stray], pool, stream):
                return None
    return False
