"""Filling the empty cells, and changing whatever the filler spells by chance.

A *stray* is a listed or blocked word that reads anywhere but inside a listed word's place. To find
strays, all the grid's lines are joined into one text and searched. A stray is removed by changing
one of its filler cells to a letter that spells nothing through that cell. Such a change can make no
new stray, so one pass removes them all. A stray with no filler cell calls for a new layout.

A *decoy*, or false start, is a run that begins like a listed word and then fails. The highest
level plants them in the filler.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gridproof._base.bitboard import Cells, line, members, most_often, pick
from gridproof._base.chance import Stream
from gridproof._base.geometry import Grid

from ..rating import BEGINNING
from ..screening import BLOCKED_IN_FILLER, OUTSIDE, Code
from .layout import Layout, Way

DRAWS = 4  # random letters that are tried in a cell, before every letter is tried in turn
DECOY_ROUNDS = 8
LONG_WORD = 6  # A word this long may have a decoy of four letters.


class Stray(NamedTuple):
    word: int  # an index into the list, or BLOCKED or BLOCKED_IN_FILLER
    cells: tuple[int, ...]
    spelled: str

    def cells_among(self, cells: Cells) -> list[int]:
        return [cell for cell in self.cells if cells >> cell & 1]


def _strays(layout: Layout, flat: list[Code], filler: Cells) -> list[Stray]:
    """Return the listed and blocked words that read in a grid outside the words' places."""
    area, places = layout.area, layout.places
    text = area.lines("".join(flat))
    found: dict[Stray, None] = {}  # A one-letter word turns up once for each line through it.
    for start, end, word in layout.finder.find(text):
        own = places[word].cells if word in places else ()
        if not (area.cell_at[start] in own and area.cell_at[end - 1] in own):
            found[Stray(word, tuple(area.cell_at[start:end]), text[start:end])] = None
    covering: dict[int, list[range]] = {
        stray.cells[0]: [] for stray in found if not layout.empty >> stray.cells[0] & 1
    }
    for place in places.values() if covering else ():
        for cell in covering.keys() & place.cells:
            covering[cell].append(place.cells)
    return [
        stray
        for stray in found
        if (stray.word != BLOCKED_IN_FILLER or stray.cells_among(filler))
        and not any(stray.cells[-1] in cells for cells in covering.get(stray.cells[0], ()))
    ]


def strays_without_filler(layout: Layout) -> list[Stray]:
    """Return the words that the placed letters spell by chance, which no filler can change."""
    flat = [OUTSIDE] * layout.area.span
    layout.write(flat)
    return _strays(layout, flat, 0)


class FilledGrid:
    """Holds a layout whose empty cells are filled with letters drawn from a pool."""

    def __init__(
        self, layout: Layout, pool: str, stream: Stream, earlier: Mapping[int, Code]
    ) -> None:
        """Draw the filler at random, except in the cells that have an `earlier` letter."""
        self.layout, self.stream, self._pool = layout, stream, pool
        self.filler = layout.empty  # the cells that hold neither a word nor the message
        self.flat = stream.choices(pool, layout.area.span)  # the code in each cell
        for cell, code in earlier.items():
            self.flat[cell] = code
        for cell in layout.area.outside:
            self.flat[cell] = OUTSIDE
        layout.write(self.flat)

    def grid(self) -> Grid:
        area, codes = self.layout.area, self.layout.finder.codes
        letter_of = {code: letter for letter, code in codes.items() if code != OUTSIDE}
        letters = list(map(letter_of.get, self.flat))
        rows = range(0, area.span, area.stride)
        return tuple(tuple(letters[first : first + area.size.columns]) for first in rows)

    def write_message(self, message: str, rtl: bool) -> None:
        """Write the message over the first filler cells, in reading order."""
        stride = self.layout.area.stride
        cells = sorted(members(self.filler), key=lambda at: (at // stride, -at if rtl else at))
        for cell, code in zip(cells, message, strict=False):
            self.flat[cell] = code
            self.filler ^= 1 << cell

    def strays(self) -> list[Stray]:
        return _strays(self.layout, self.flat, self.filler)

    def remove(self, stray: Stray, changeable: Cells) -> bool:
        """Change one of a stray word's `changeable` cells, and return whether the word is gone."""
        if "".join([self.flat[cell] for cell in stray.cells]) != stray.spelled:
            return True
        return any(map(self._change, self.stream.shuffled(stray.cells_among(changeable))))

    def _candidates(self) -> Iterator[Code]:
        for _ in range(DRAWS):
            yield self.stream.choice(self._pool)
        yield from self.stream.shuffled(dict.fromkeys(self._pool))

    def _change(self, cell: int) -> bool:
        """Give the cell a letter that spells no word through it. Return False if there is none."""
        finder, flat, old = self.layout.finder, self.flat, self.flat[cell]
        lines, centres = self.layout.area.lines_through(cell, finder.longest - 1)
        tried = {old}
        for code in self._candidates():
            if code not in tried:
                tried.add(code)
                flat[cell] = code
                found = finder.find(OUTSIDE.join(["".join(flat[each]) for each in lines]))
                if not [start for start, end, _ in found if centres % (1 << end) >> start]:
                    return True
        flat[cell] = old
        return False


class _Planter:
    """Plants decoys in the filler, and locks their cells so that later ones leave them alone."""

    def __init__(self, filled: FilledGrid) -> None:
        self._layout, self._flat = filled.layout, filled.flat
        self._ways = list(filled.layout.area.ways.values())
        self.unlocked = filled.filler  # the filler cells that are in no decoy
        self._holding: dict[Code, Cells] = defaultdict(int)
        for cell in members(filled.layout.area.cells):
            self._holding[filled.flat[cell]] |= 1 << cell

    def _holders(self, text: str, way: Way) -> list[Cells]:
        """Return, for each letter of the text, the starts of the runs that already have it."""
        laid = text[::-1] if way.backwards else text
        return [self._holding[code] >> i * way.step for i, code in enumerate(laid)]

    def lock_existing(self, word: str) -> int:
        """Lock the false starts that the word already has, and return how many there are."""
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
        """Plant a decoy of the word where the fewest cells must change. Return whether it fit."""
        longer = word[: BEGINNING + 1]
        may_be_longer = len(word) >= LONG_WORD and not self._layout.finder.find(longer)
        text = longer if may_be_longer and stream.below(2) else word[:BEGINNING]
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
            self._holding[code] |= 1 << cell
            self._flat[cell] = code
            self.unlocked &= ~(1 << cell)
        return True


def plant_decoys(filled: FilledGrid, each: int) -> bool | None:
    """Plant `each` false starts for every word, and return whether there was room for them all.

    Planting may spell a stray word, and removing that may spoil a decoy, so the two take turns.
    Return None if a stray could not be removed, which leaves the grid unusable.
    """
    finder = filled.layout.finder
    long = [word for word in finder.words if len(word) > BEGINNING]
    # The beginning of CATTLE is no decoy if CAT is listed, and that of ASSIST is rude.
    words = [word for word in long if not finder.find(word[:BEGINNING])]
    # Those that can have none pass their share on to the others.
    wanted = Counter(words * each + (words * len(long) * each)[: each * (len(long) - len(words))])
    for _ in range(DECOY_ROUNDS):
        planter = _Planter(filled)
        lacking = {word: wanted[word] - planter.lock_existing(word) for word in words}
        most = max(lacking.values(), default=0)
        if most <= 0:
            return True
        turns = [word for turn in range(most) for word in words if lacking[word] > turn]
        if not sum(planter.plant(word, filled.stream) for word in turns):
            return False
        for stray in filled.strays():
            changeable = planter.unlocked if stray.cells_among(planter.unlocked) else filled.filler
            if not filled.remove(stray, changeable):
                return None
    return False
