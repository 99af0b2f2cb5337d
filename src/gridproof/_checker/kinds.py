"""The table of kinds, and what every document has: a format, a grid, an id and labels."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .blocks.proof import check_board
from .common import fields
from .common.fields import Record, read_header
from .common.geometry import Grid
from .common.hashes import id_of
from .common.report import Fault, Findings, Report, quote
from .common.resources import BlockList, CommonWords, Dictionary, Resources
from .crossword.proof import check_crossword
from .wordsearch.proof import check_wordsearch


class Checker(NamedTuple):
    # It reads the kind's own fields from the document, and adds what is false to the findings.
    # It returns the answer key as JSON data in a fixed order, because the id is a hash of that.
    run: Callable[[Record, Grid, Resources, Findings], object]
    has_grid: bool = True
    needs_dictionary: bool = False


KINDS = {
    "wordsearch": Checker(check_wordsearch),
    "crossword": Checker(check_crossword),
    "blocks": Checker(check_board, needs_dictionary=True),
}


def needs_dictionary(document: object) -> bool:
    """Return whether a document's claims refer to a dictionary."""
    kind = document.get("kind") if isinstance(document, dict) else None
    return isinstance(kind, str) and kind in KINDS and KINDS[kind].needs_dictionary


def check(
    document: object,
    *,
    blocklist: BlockList | None = None,
    further: Iterable[BlockList] = (),
    common: CommonWords | None = None,
    dictionary: Dictionary | None = None,
    effort: float = 1.0,
) -> Report:
    """Prove or refute every claim in a document. Raises MalformedError if it isn't one.

    `further` lists and `common` words that the document makes no claim about give warnings.
    `effort` scales the steps that a block board's search may take; 1 is roughly a CPU minute.
    It decides only where the search is cut off, so more effort never undoes a proof.
    """
    if not effort >= 0:
        raise ValueError(f"effort is {effort}, but must be 0 or more.")
    record = Record(document)
    kind = read_header(record, *KINDS)
    claimed_id = record.optional("id", fields.string)
    grid = record.required("grid", fields.grid) if KINDS[kind].has_grid else []

    found = Findings()
    resources = Resources(blocklist, dictionary, effort, {f.name: f for f in further}, common)
    key = KINDS[kind].run(record, grid, resources, found)
    check_id(claimed_id, kind, grid, key, found)
    return found.report()


def check_id(claimed: str | None, kind: str, grid: Grid, key: object, found: Findings) -> None:
    if claimed is not None and claimed != (true_id := id_of(kind, grid, key)):
        message = f"The id is {quote(claimed)}, but this grid and key have the id '{true_id}'."
        found.faults.add(Fault("wrong-id", message))
