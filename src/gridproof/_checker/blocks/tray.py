"""Where the loose blocks start: clear of the board and of each other, and giving nothing away."""

from typing import NamedTuple

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Cell, Cells, Grid
from ..common.report import Fault, Findings

SCREEN_HEIGHT = 700
SCREEN_WIDTH = 390


class Tray(NamedTuple):
    starts: list[Cell]
    at: Cell | None
    size: Cell | None
    cell: int | None


def read_tray(value: object, name: str) -> Tray:
    tray = Record(value, name)
    return Tray(
        tray.required("starts", fields.list_of(fields.pair)),
        tray.optional("at", fields.pair),
        tray.optional("size", fields.pair),
        tray.optional("cell", fields.integer),
    )


def check_tray(tray: Tray, grid: Grid, blocks: list[Cells], found: Findings) -> None:
    """A fault's cells are its blocks' cells in the answer, since the tray is off the grid."""
    if len(tray.starts) != len(blocks):
        message = f"The tray places {len(tray.starts):,} blocks, but the board has {len(blocks)}."
        found.faults.add(Fault("tray-count", message))
        return
    shifts = [
        (top - min(r for r, _ in block), left - min(c for _, c in block))
        for block, (top, left) in zip(blocks, tray.starts, strict=True)
    ]
    loose = [
        {(r + down, c + across) for r, c in block}
        for block, (down, across) in zip(blocks, shifts, strict=True)
    ]
    rows, columns = len(grid), len(grid[0])
    for i, block in enumerate(blocks):
        if any(-1 <= r <= rows and -1 <= c <= columns for r, c in loose[i]):
            message = f"Block {i + 1} starts on the board or touching it."
            found.faults.add(Fault("tray-on-board", message, block))
        for j, other in enumerate(blocks[:i]):
            if not loose[i].isdisjoint(loose[j]):
                message = f"Blocks {j + 1} and {i + 1} overlap in the tray."
                found.faults.add(Fault("tray-overlap", message, other + block))
            if shifts[i] == shifts[j] and _share_a_side(block, other):
                message = f"Blocks {j + 1} and {i + 1} start joined as they are in the answer."
                found.faults.add(Fault("tray-solved", message, other + block))
    _check_box(tray, {(0, 0), (rows - 1, columns - 1)}.union(*loose), found)


def _share_a_side(block: Cells, other: Cells) -> bool:
    return any(abs(r - row) + abs(c - column) == 1 for r, c in block for row, column in other)


def _check_box(tray: Tray, cells: set[Cell], found: Findings) -> None:
    rows, columns = zip(*cells, strict=True)
    height, width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
    cell = min(SCREEN_HEIGHT // height, SCREEN_WIDTH // width)
    if cell == 0:
        message = "The tray's blocks start too far apart to fit on a screen."
        found.faults.add(Fault("tray-too-large", message))
    for name, claimed, actual in (
        ("at", tray.at, (min(rows), min(columns))),
        ("size", tray.size, (height, width)),
        ("cell", tray.cell, cell),
    ):
        if claimed is not None and claimed != actual:
            message = f"The board gives tray.{name} as {claimed}, but its blocks make it {actual}."
            found.faults.add(Fault(f"wrong-tray-{name}", message))
