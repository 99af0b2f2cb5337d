"""The proof of a block board: its cut is sound, its score is right, and no filling scores more."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gridproof._checker import fields

from ..fields import MalformedError, Record, later_field
from ..grids import Cell, Cells, Grid, Letters, connected_pieces, letter_cells, on_grid, run_from
from ..report import Fault, Findings, StageFacts, position, quote
from ..resources import Budget, BudgetError, Dictionary, Resources, claimed_dictionary
from .rating import check_walk, letter_walk, measures_of, read_rating, walk
from .tilings import CutBoard, Fillings, Tiling, plain_tilings

MAX_SIDE = 20
MAX_ENTRIES = 800
_MAX_CELLS = MAX_SIDE * MAX_SIDE
# Each kind of work is priced so that a step takes very roughly a nanosecond.
FULL_EFFORT = 60_000_000_000
# The search in Python gives way to the compiled one after this many steps, which is well under
# the time that it takes to load numba.
PLAIN_STEPS = 150_000_000
SCREEN_HEIGHT, SCREEN_WIDTH = 700, 390
_read_rung = fields.exactly(2, fields.integer, "two whole numbers, a block's least and most cells")


def check_board(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    """Check every claim of a block board, and return its answer key."""
    blocks = read_blocks(document, grid)
    claimed_score = document.required("score", fields.integer)
    proof = document.part("proof")
    claimed_hash = proof.optional("dictionary", fields.string)
    claimed_count = proof.optional("fillings", fields.integer)
    rating = read_rating(document)

    check_blocks_connected(grid, blocks, found)
    check_cells_covered_once(grid, blocks, found)
    sound = not found.faults.items  # Only then does the board have fillings.
    check_rung(document, grid, blocks, found)
    entries = check_entries_in_place(_read_entries(document, found), grid, found)
    if sound and rating.walk:
        check_walk("walk", rating.walk, walk(blocks), found)
    if sound and (tray := document.optional("tray", Record)):
        check_tray(tray, grid, blocks, found)
    dictionary = claimed_dictionary(claimed_hash, resources, found)
    if sound and dictionary:
        check_entries_are_words(entries, dictionary, found)
        if claimed_walk := rating.letter_walk:
            check_walk("letter_walk", claimed_walk, letter_walk(grid, blocks, dictionary), found)
        fillings = Fillings(grid, blocks, dictionary, Budget(FULL_EFFORT * resources.effort))
        score = len(fillings.words(fillings.intended))
        found.compare("wrong-score", "its score", claimed_score, score)
        check_no_better_filling(fillings, score, claimed_count, found)
    return sorted(blocks)


def read_board_stage(document: Record, grid: Grid) -> StageFacts:
    """Return what a pack needs to know of a board, without proving it."""
    blocks, rating = read_blocks(document, grid), read_rating(document)
    featured = tuple(entry.text for entry in _read_entries(document, Findings()) if entry.featured)
    size = len(grid), len(grid[0])
    return StageFacts(sorted(blocks), featured, size, rating.tier, measures_of(blocks, rating))


def read_blocks(document: Record, grid: Grid) -> list[Cells]:
    """Return each block's cells, sorted."""
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise MalformedError(
            f"grid has {len(grid)} rows and {len(grid[0])} columns, past a block board's "
            f"limit of {MAX_SIDE} a side. Use a smaller grid."
        )
    return document.required("blocks", fields.list_of(_read_block, _MAX_CELLS, "blocks"))


def _read_block(value: object, name: str) -> Cells:
    cells = Record(value, name).required("cells", fields.list_of(fields.pair, _MAX_CELLS, "cells"))
    return tuple(sorted(cells))


def check_blocks_connected(grid: Grid, blocks: list[Cells], found: Findings) -> None:
    """Check that each block is one piece, made of cells that have letters."""
    letters = letter_cells(grid)
    for number, block in enumerate(blocks, 1):
        if outside := tuple(cell for cell in block if cell not in letters):
            message = f"Block {number} covers {position(outside[0])}, where there is no letter."
            found.refute("block-outside", message, on_grid(grid, outside))
        if (count := len(connected_pieces(set(block)))) > 1:
            message = f"Block {number} is in {count} pieces, which aren't joined side to side."
            found.refute("block-disconnected", message, on_grid(grid, block))


def check_cells_covered_once(grid: Grid, blocks: list[Cells], found: Findings) -> None:
    """Check that each letter of the grid is in exactly one block."""
    uses = Counter(cell for block in blocks for cell in block)
    for cell in sorted(letter_cells(grid)):
        if uses[cell] == 0:
            message = f"The letter at {position(cell)} is in no block."
            found.refute("uncovered-cell", message, (cell,))
        elif uses[cell] > 1:
            message = f"The letter at {position(cell)} is covered {uses[cell]} times."
            found.refute("overlap", message, (cell,))


def check_rung(document: Record, grid: Grid, blocks: list[Cells], found: Findings) -> None:
    """Check that each block's size is within the range that the board claims, if any."""
    rung = document.optional("rung", _read_rung)
    if rung is None:
        return
    least, most = rung
    for number, block in enumerate(blocks, 1):
        if not least <= len(block) <= most:
            message = (
                f"The board claims blocks of {least} to {most} cells, "
                f"but block {number} has {len(block)}."
            )
            found.refute("wrong-rung", message, on_grid(grid, block))


def check_no_better_filling(
    fillings: Fillings, score: int, claimed_count: int | None, found: Findings
) -> None:
    """Check that no filling of any tiling scores more than `score`, and count the fillings."""
    count, complete = 0, False
    try:
        for tiling in _tilings(fillings.board, fillings.budget):
            for filling in fillings.of(tiling):
                count += 1
                if fillings.score(filling) > score:
                    found.faults.add(_beaten_fault(fillings, filling))
                    return
        complete = True
    except BudgetError:
        found.cannot_decide(
            "fillings-unchecked",
            "The search for a better filling ran out of steps. Use fewer, larger blocks.",
        )
    except ImportError:
        found.cannot_decide(
            "numba-unavailable",
            "This board is too hard to search without numba. Install it with: "
            "pip install 'gridproof[blocks]'",
        )
    if claimed_count is not None:
        check_filling_count(claimed_count, count, complete, found)


def _tilings(board: CutBoard, budget: Budget) -> Iterator[Tiling]:
    """Yield each tiling once, the intended one first. Raises ImportError if it lacks numba."""
    yield board.intended
    seen = {board.intended}
    try:
        # This has an allowance of its own, the same at any effort.
        for tiling in plain_tilings(board, Budget(PLAIN_STEPS)):
            if tiling not in seen:
                seen.add(tiling)
                yield tiling
    except BudgetError:
        from .compiled import compiled_tilings

        yield from (tiling for tiling in compiled_tilings(board, budget) if tiling not in seen)


def check_filling_count(claimed: int, count: int, complete: bool, found: Findings) -> None:
    # An unfinished count can still show that the claim is too low.
    if claimed < count or (complete and claimed > count):
        actual = f"{count:,}" if complete else f"at least {count:,}"
        message = f"The proof counts {claimed:,} fillings, but the board has {actual}."
        found.refute("wrong-fillings", message)


def _beaten_fault(fillings: Fillings, better: str) -> Fault:
    """Return a fault that shows a better filling's rows and words."""
    before, after = fillings.grid(fillings.intended), fillings.grid(better)
    changed = sorted((r, c) for r, c in letter_cells(before) if before[r][c] != after[r][c])
    gap = " " if any(cell and len(cell) > 1 for row in after for cell in row) else ""
    rows = [quote(gap.join(cell or "." for cell in row)) for row in after]
    words = [quote("".join(word)) for word in fillings.words(better)]
    message = (
        f"Another filling scores {len(words)}, which beats the board's "
        f"{len(fillings.words(fillings.intended))}. "
        f"Its rows are {', '.join(rows)}. Its words are {', '.join(words)}."
    )
    return Fault("beaten", message, tuple(changed))


class _BoardWord(NamedTuple):
    text: str
    at: Cell
    direction: str
    featured: bool


def _read_entry(value: object, name: str) -> _BoardWord:
    entry = Record(value, name)
    return _BoardWord(
        entry.required("text", fields.string),
        entry.required("at", fields.pair),
        entry.required("direction", fields.string),
        entry.optional("featured", fields.boolean) or False,
    )


def _read_entries(document: Record, found: Findings) -> list[_BoardWord]:
    read = fields.list_of(_read_entry, MAX_ENTRIES, "entries")
    return later_field(document, "entries", read, found) or []


def _cells_of_entry(entry: _BoardWord, grid: Grid) -> dict[Cell, str]:
    """Return the letters, by cell, that spell an entry where it is said to be, if any do."""
    if entry.direction not in ("E", "S") or not on_grid(grid, (entry.at,)):
        return {}
    letters: dict[Cell, str] = {}
    for row, column in on_grid(grid, run_from(entry.at, entry.direction, len(grid) + len(grid[0]))):
        letters[row, column] = (grid[row][column] or " ").upper()
        if "".join(letters.values()) == entry.text.upper():
            return letters
    return {}


def check_entries_in_place(entries: list[_BoardWord], grid: Grid, found: Findings) -> list[Letters]:
    """Check that each entry reads in place and overlaps no other. Return those that do."""
    taken: set[tuple[Cell, str]] = set()
    words = []
    for entry in entries:
        name, reading = f"The entry {quote(entry.text)}", _cells_of_entry(entry, grid)
        places = {(cell, entry.direction) for cell in reading}
        if not reading:
            message = f"{name} doesn't read {quote(entry.direction)} from {position(entry.at)}."
            found.refute("wrong-entry", message, on_grid(grid, (entry.at,)))
        elif places & taken:
            message = f"{name} shares cells with another that runs the same way."
            found.refute("entries-overlap", message, tuple(reading))
        else:
            words.append(tuple(reading.values()))
        taken |= places
    return words


def check_entries_are_words(words: list[Letters], dictionary: Dictionary, found: Findings) -> None:
    for word in words:
        if word not in dictionary:
            message = f"The entry {quote(''.join(word))} isn't in the dictionary."
            found.refute("entry-not-a-word", message)


def check_tray(tray: Record, grid: Grid, blocks: list[Cells], found: Findings) -> None:
    """Check that the loose blocks start clear of the board and each other, with none joined.

    A fault's cells are its blocks' cells in the answer, since the tray is off the grid.
    """
    starts = tray.required("starts", fields.list_of(fields.pair))
    box: dict[str, object] = {name: tray.optional(name, fields.pair) for name in ("at", "size")}
    box["cell"] = tray.optional("cell", fields.integer)
    if len(starts) != len(blocks):
        message = f"The tray places {len(starts):,} blocks, but the board has {len(blocks)}."
        found.refute("tray-count", message)
        return
    shifts = [
        (top - min(r for r, _ in block), left - min(c for _, c in block))
        for block, (top, left) in zip(blocks, starts, strict=True)
    ]
    loose = [
        {(r + down, c + across) for r, c in block}
        for block, (down, across) in zip(blocks, shifts, strict=True)
    ]
    rows, columns = len(grid), len(grid[0])
    for i, block in enumerate(blocks):
        if any(-1 <= r <= rows and -1 <= c <= columns for r, c in loose[i]):
            message = f"Block {i + 1} starts on the board or touching it."
            found.refute("tray-on-board", message, block)
        for j, other in enumerate(blocks[:i]):
            if not loose[i].isdisjoint(loose[j]):
                message = f"Blocks {j + 1} and {i + 1} overlap in the tray."
                found.refute("tray-overlap", message, other + block)
            if shifts[i] == shifts[j] and _share_a_side(block, other):
                message = f"Blocks {j + 1} and {i + 1} start joined as they are in the answer."
                found.refute("tray-solved", message, other + block)
    _check_box(box, {(0, 0), (rows - 1, columns - 1)}.union(*loose), found)


def _share_a_side(block: Cells, other: Cells) -> bool:
    return any(abs(r - row) + abs(c - column) == 1 for r, c in block for row, column in other)


def _check_box(claimed: Mapping[str, object], cells: set[Cell], found: Findings) -> None:
    """Check that the box around the board and its tray fits a screen, and is as claimed."""
    rows, columns = zip(*cells, strict=True)
    height, width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
    cell = min(SCREEN_HEIGHT // height, SCREEN_WIDTH // width)
    if cell == 0:
        message = "The tray's blocks start too far apart to fit on a screen."
        found.refute("tray-too-large", message)
    actual = {"at": (min(rows), min(columns)), "size": (height, width), "cell": cell}
    for name, figure in actual.items():
        found.compare(f"wrong-tray-{name}", f"tray.{name}", claimed[name], figure)
