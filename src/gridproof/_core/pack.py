"""A pack's catalogue, and the parts of a board that a pack adds."""

from typing import NamedTuple

from .geometry import Position, Size
from .puzzle import FORMAT, Document

CATALOG, DICTIONARY, NOTICE, BOARDS = "catalog.json", "dictionary.txt", "NOTICE.txt", "boards"


class Tray(NamedTuple):
    """Positions count from the board's top left cell, so some are negative."""

    starts: tuple[Position, ...]  # for each block, the corner of the box round it
    at: Position  # the corner of the area that holds the board and every block
    size: Size  # of that area
    cell: int  # in pixels, on a portrait phone

    def to_document(self) -> Document:
        starts = list(map(list, self.starts))
        return {"starts": starts, "at": list(self.at), "size": list(self.size), "cell": self.cell}


class Stage(NamedTuple):
    id: str
    rating: float
    tier: int
    tone: str
    bent: tuple[str, ...]  # the ordering rules that this slot breaks

    def to_document(self) -> Document:
        file = f"{BOARDS}/{self.id}.json"
        return {"id": self.id, "file": file, **self._asdict(), "bent": list(self.bent)}


def catalog(stages: list[Document], **records: object) -> Document:
    return {"format": FORMAT, "kind": "pack", **records, "stages": stages}
