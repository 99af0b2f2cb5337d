"""Filling the empty cells, and mending what the filler spells by chance.

A *hit* is a listed or rude word that reads somewhere other than its own place. One that lies wholly
inside another word's place is *forced*: the list itself makes it, and the key shows it. Any other
is a *stray*, which would make the key wrong.

To find them, all the grid's lines are joined into one text and searched. To *mend* a stray is to
change one of its filler cells to a letter that spells nothing through that cell. Such a change can
make no new stray, so one pass mends them all. A *bare* stray has no filler cell to change, and
calls for a new layout.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gridproof._base.bitboard import Cells, members
from gridproof._base.chance import Stream

from .layout import Layout
from .lexicon import OUTSIDE, RUDE_IN_FILLER, Code


class Hit(NamedTuple):
    word: int  # an index into the list, or RUDE or RUDE_IN_FILLER, which are negative
    cells: tuple[int, ...]
    spelled: str


class Readback(NamedTuple):
    forced: list[Hit]  # listed words wholly inside another word's place
    strays: list[Hit]


def read_back(layout: Layout, flat: list[Code], free: Cells) -> Readback:
    """Return the hits in a grid whose filler is in the `free` cells."""
    area, places = layout.area, layout.places
    text = area.lines("".join(flat))
    found = Readback([], [])
    others: dict[Hit, None] = {}  # a one-letter word turns up once for each line through it
    for start, end, word in layout.lexicon.find(text):
        own = places[word].cells if word in places else ()
        if not (area.cell_at[start] in own and area.cell_at[end - 1] in own):
            others[Hit(word, tuple(area.cell_at[start:end]), text[start:end])] = None
    if not others:
        return found
    placed = [hit for hit in others if not layout.empty >> hit.cells[0] & 1]
    covering: dict[int, list[range]] = {hit.cells[0]: [] for hit in placed}
    if covering:
        for place in places.values():
            for cell in covering.keys() & place.cells:
                covering[cell].append(place.cells)
    for hit in others:
        if hit.word == RUDE_IN_FILLER and not filler_cells(free, hit):
            continue
        if not any(hit.cells[-1] in cells for cells in covering.get(hit.cells[0], ())):
            found.strays.append(hit)
        elif hit.word >= 0:
            found.forced.append(hit)
    return found


def bare_strays(layout: Layout) -> list[Hit]:
    """Strays made of placed letters alone, which no filler can mend."""
    flat = [OUTSIDE] * layout.area.span
    layout.write(flat)
    return read_back(layout, flat, 0).strays


# Draws in the pool's proportions before every letter is tried in turn.
DRAWS = 4


def draw_filler(
    layout: Layout, pool: str, stream: Stream, earlier: Mapping[int, Code]
) -> list[Code]:
    flat = stream.choices(pool, layout.area.span)
    for cell, code in earlier.items():
        flat[cell] = code
    for cell in layout.area.outside:
        flat[cell] = OUTSIDE
    layout.write(flat)
    return flat


def write_message(layout: Layout, flat: list[Code], message: str, rtl: bool) -> Cells:
    """Into the first empty cells in reading order. Returns the cells that are left to filler."""
    free = layout.empty
    if message:
        stride = layout.area.stride
        cells = sorted(members(free), key=lambda cell: (cell // stride, -cell if rtl else cell))
        for cell, code in zip(cells, message, strict=False):
            flat[cell] = code
            free ^= 1 << cell
    return free


def filler_cells(free: Cells, stray: Hit) -> list[int]:
    return [cell for cell in stray.cells if free >> cell & 1]


def mend(
    layout: Layout, flat: list[Code], free: Cells, strays: list[Hit], pool: str, stream: Stream
) -> bool:
    """Change one filler cell of each stray to a letter that spells nothing through that cell.

    No change makes a new stray, so one pass is the bound. False if some stray has no such change.
    """
    for stray in strays:
        if "".join([flat[cell] for cell in stray.cells]) != stray.spelled:
            continue
        cells = stream.shuffled(filler_cells(free, stray))
        if not any(_change(layout, flat, cell, pool, stream) for cell in cells):
            return False
    return True


def _candidates(pool: str, stream: Stream) -> Iterator[Code]:
    yield from stream.choices(pool, DRAWS)
    yield from stream.shuffled(dict.fromkeys(pool))


def _change(layout: Layout, flat: list[Code], cell: int, pool: str, stream: Stream) -> bool:
    reach = layout.lexicon.longest - 1
    # The four lines through the cell, as the pieces of text that the new letter will join.
    pieces, centres, offset = [""], [], 0
    for step in layout.area.steps:
        before = "".join(flat[max(cell % step, cell - reach * step) : cell : step])
        after = "".join(flat[cell + step : cell + reach * step + 1 : step])
        before, after = before.rpartition(OUTSIDE)[2], after.partition(OUTSIDE)[0] + OUTSIDE
        pieces[-1] += before
        pieces.append(after)
        centres.append(offset + len(before))
        offset += len(before) + 1 + len(after)
    tried = {flat[cell]}
    for code in _candidates(pool, stream):
        if code not in tried:
            tried.add(code)
            hits = layout.lexicon.find(code.join(pieces))
            if not any(start <= centre < end for start, end, _ in hits for centre in centres):
                flat[cell] = code
                return True
    return False
