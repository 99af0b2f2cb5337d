"""Reading a catalog's stages, and the boards that they name."""

import re
from typing import NamedTuple

from ..blocks.rating import Rating, read_tier, read_value
from ..common import fields
from ..common.fields import Record, read_header
from ..common.geometry import Cells, Grid
from ..common.report import Fault, quote

MAX_STAGES = 100_000
# Windows opens these in any folder, whatever extension follows.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|\Z)", re.I)


class Stage(NamedTuple):
    number: int  # From 1.
    file: str
    id: str | None
    rating: float | None
    tier: int | None
    tone: str | None
    bent: list[str] | None  # The ordering rules that it admits to breaking.

    @property
    def label(self) -> str:
        return f"{self.number} ({quote(self.file)})"

    def fault(self, code: str, predicate: str) -> Fault:
        return Fault(code, f"Stage {self.label} {predicate}.")


class StoredBoard(NamedTuple):
    """What a pack's claims need from a stage's file. Only a block board has blocks."""

    id: str
    grid: Grid
    rating: Rating
    blocks: list[Cells] | None = None
    featured: tuple[str, ...] = ()


def stage_files(catalog: object) -> list[str]:
    """Each stage's file, as a path that is safe to join to the pack's. Raises MalformedError."""
    return [stage.required("file", _read_path) for stage in _stage_records(Record(catalog))]


def read_stages(catalog: Record) -> list[Stage]:
    return [
        Stage(
            number,
            stage.required("file", _read_path),
            stage.optional("id", fields.string),
            stage.optional("rating", read_value),
            stage.optional("tier", read_tier),
            stage.optional("tone", fields.string),
            stage.optional("bent", fields.list_of(fields.string)),
        )
        for number, stage in enumerate(_stage_records(catalog), 1)
    ]


def _stage_records(catalog: Record) -> list[Record]:
    read_header(catalog, "pack")
    items = catalog.required("stages", fields.list_up_to(MAX_STAGES, "stages"))
    return fields.list_of(Record)(items, "stages")


def _read_path(value: object, name: str) -> str:
    """A file name that stays inside the pack on every operating system."""
    path = fields.string(value, name)
    if not all(map(_is_plain, path.split("/"))):
        wanted = "a plain path inside the pack, with forward slashes, such as 'boards/first.json'"
        raise fields.wrong_value(path, name, wanted)
    return path


def _is_plain(part: str) -> bool:
    # Windows drops a final dot or space, so such a name is another name, as "." and ".." are.
    if not part or part.endswith((".", " ")):
        return False
    return set(part).isdisjoint("\\:\0") and not _DEVICE.match(part)
