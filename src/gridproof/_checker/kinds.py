"""The table of kinds, and what every document has: a format, an id and labels."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from . import fields
from .blocks.proof import check_board, read_board_stage
from .blocks.rating import SCALE_WEIGHTS
from .crossword.proof import check_crossword
from .fields import Record, compact_json, read_header, short_hash
from .grids import Grid
from .report import Findings, Report, StageFacts, quote
from .resources import Resources
from .wheel.proof import check_wheel, read_wheel_stage
from .words import read_listed_stage
from .wordsearch.proof import check_wordsearch
from .worksheet.proof import check_worksheet


class Checker(NamedTuple):
    """Says how to check one kind of puzzle. A new kind needs only `run`."""

    # It reads the kind's own fields from the document, and adds what is false to the findings.
    # It returns the answer key as JSON data in a fixed order, because the id is a hash of that.
    run: Callable[[Record, Grid, Resources, Findings], object]
    has_grid: bool = True
    # Without this, the pack checker learns a stage's key by calling `run` with no resources.
    read_stage: Callable[[Record, Grid], StageFacts] | None = None
    # A kind that is rated against the rest of its pack gives its measures' weights in hundredths,
    # for each version of the scale. Any other kind's documents rate themselves.
    scale_weights: Mapping[int, Mapping[str, int]] = {}

    def read_grid(self, document: Record) -> Grid:
        return document.required("grid", fields.grid) if self.has_grid else []


KINDS = {
    "wordsearch": Checker(check_wordsearch, read_stage=read_listed_stage),
    "crossword": Checker(check_crossword, read_stage=read_listed_stage),
    "blocks": Checker(check_board, read_stage=read_board_stage, scale_weights=SCALE_WEIGHTS),
    "worksheet": Checker(check_worksheet, has_grid=False),
    "wheel": Checker(check_wheel, read_stage=read_wheel_stage),
}


def check(document: object, resources: Resources | None = None) -> Report:
    """Prove or refute every claim in a document. Raises MalformedError if it isn't one."""
    record, found = Record(document), Findings()
    kind = read_header(record, *KINDS)
    claimed_id = record.optional("id", fields.string)
    grid = KINDS[kind].read_grid(record)
    key = KINDS[kind].run(record, grid, resources or Resources(), found)
    if claimed_id is not None and claimed_id != (true_id := id_of(kind, grid, key)):
        message = f"The id is {quote(claimed_id)}, but this grid and key have the id '{true_id}'."
        found.refute("wrong-id", message)
    return found.report()


def id_of(kind: str, grid: Grid, key: object) -> str:
    return short_hash(compact_json([kind, grid, key]))
