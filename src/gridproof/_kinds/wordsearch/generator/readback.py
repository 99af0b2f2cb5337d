"""Reading a grid back in all eight directions, to find what the key does not yet account for."""

from typing import NamedTuple

from .area import OUTSIDE
from .layout import Layout
from .lexicon import RUDE, Code


class Hit(NamedTuple):
    word: int  # an index into the list, or RUDE
    cells: tuple[int, ...]
    spelled: str


class Readback(NamedTuple):
    forced: list[Hit]  # listed words wholly inside another word's place
    strays: list[Hit]


def read_back(layout: Layout, flat: list[Code]) -> Readback:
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
    for place in places.values() if covering else ():
        for cell in covering.keys() & place.cells:
            covering[cell].append(place.cells)
    for hit in others:
        if not any(hit.cells[-1] in cells for cells in covering.get(hit.cells[0], ())):
            found.strays.append(hit)
        elif hit.word != RUDE:
            found.forced.append(hit)
    return found


def bare_strays(layout: Layout) -> list[Hit]:
    """Strays made of placed letters alone, which no filler can mend."""
    flat = [OUTSIDE] * layout.area.span
    layout.write(flat)
    return read_back(layout, flat).strays
