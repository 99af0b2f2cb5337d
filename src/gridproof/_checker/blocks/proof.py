"""The proof of a block board: its cut is sound, its score is right, and no filling scores more."""

from collections import Counter

from ..common import fields
from ..common.budget import Budget, BudgetError
from ..common.fields import MalformedError, Record
from ..common.geometry import Cells, Grid, connected_pieces, letter_cells, on_grid
from ..common.report import Fault, Findings, position, quote
from ..common.resources import Resources
from .entries import check_entries_are_words, check_entries_in_place, read_entries
from .fillings import Fillings
from .rating import check_letter_walk, check_walk, read_rating
from .tilings import Board, NoKernelError, tilings
from .tray import check_tray, read_tray

MAX_SIDE = 20
_MAX_CELLS = MAX_SIDE * MAX_SIDE
# Each kind of work is priced so that a step takes very roughly a nanosecond.
FULL_EFFORT = 60_000_000_000
_read_rung = fields.exactly(2, fields.integer, "two whole numbers, a block's least and most cells")


def check_board(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    blocks = read_blocks(document, grid)
    claimed_score = document.required("score", fields.integer)
    proof = document.optional("proof", Record) or Record({})
    claimed_hash = proof.optional("dictionary", fields.string)
    claimed_count = proof.optional("fillings", fields.integer)
    rating = read_rating(document)
    tray = document.optional("tray", read_tray)

    check_blocks_connected(grid, blocks, found)
    check_cells_covered_once(grid, blocks, found)
    sound = not found.faults.items  # Only then does the board have fillings.
    check_rung(document, grid, blocks, found)
    entries = check_entries_in_place(read_entries(document, found), grid, found)
    if sound:
        check_walk(rating, blocks, found)
        if tray:
            check_tray(tray, grid, blocks, found)
    dictionary = resources.dictionary
    if dictionary is None:
        found.cannot_decide(
            "dictionary-unavailable",
            "The checker wasn't given a dictionary, so the board can't be scored.",
        )
    elif claimed_hash is not None and claimed_hash.lower() != dictionary.hash:
        found.cannot_decide(
            "wrong-dictionary",
            f"This is the wrong dictionary: the board was made with {quote(claimed_hash)}, but "
            f"the checker was given '{dictionary.hash}'. Verify it with the one it was made with.",
        )
    elif sound:
        check_entries_are_words(entries, dictionary, found)
        check_letter_walk(rating, grid, blocks, dictionary, found)
        fillings = Fillings(grid, Board(blocks), dictionary, Budget(FULL_EFFORT * resources.effort))
        score = check_score(claimed_score, fillings, found)
        check_no_better_filling(fillings, score, claimed_count, found)
    return sorted(blocks)


def read_blocks(document: Record, grid: Grid) -> list[Cells]:
    """Each block's cells, sorted."""
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise MalformedError(
            f"grid has {len(grid)} rows and {len(grid[0])} columns, past a block board's "
            f"limit of {MAX_SIDE} a side. Use a smaller grid."
        )
    items = document.required("blocks", fields.list_up_to(_MAX_CELLS, "blocks"))
    return fields.list_of(_read_block)(items, "blocks")


def _read_block(value: object, name: str) -> Cells:
    items = Record(value, name).required("cells", fields.list_up_to(_MAX_CELLS, "cells"))
    return tuple(sorted(fields.list_of(fields.pair)(items, f"{name}.cells")))


def check_blocks_connected(grid: Grid, blocks: list[Cells], found: Findings) -> None:
    """Each block is one piece, made of cells that have letters."""
    letters = letter_cells(grid)
    for number, block in enumerate(blocks, 1):
        if outside := tuple(cell for cell in block if cell not in letters):
            message = f"Block {number} covers {position(outside[0])}, where there is no letter."
            found.faults.add(Fault("block-outside", message, on_grid(grid, outside)))
        if (count := len(connected_pieces(set(block)))) > 1:
            message = f"Block {number} is in {count} pieces, which aren't joined side to side."
            found.faults.add(Fault("block-disconnected", message, on_grid(grid, block)))


def check_cells_covered_once(grid: Grid, blocks: list[Cells], found: Findings) -> None:
    uses = Counter(cell for block in blocks for cell in block)
    for cell in sorted(letter_cells(grid)):
        if uses[cell] == 0:
            message = f"The letter at {position(cell)} is in no block."
            found.faults.add(Fault("uncovered-cell", message, (cell,)))
        elif uses[cell] > 1:
            message = f"The letter at {position(cell)} is covered {uses[cell]} times."
            found.faults.add(Fault("overlap", message, (cell,)))


def check_rung(document: Record, grid: Grid, blocks: list[Cells], found: Findings) -> None:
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
            found.faults.add(Fault("wrong-rung", message, on_grid(grid, block)))


def check_score(claimed: int, fillings: Fillings, found: Findings) -> int:
    """Returns the true score."""
    score = len(fillings.words(fillings.intended))
    if claimed != score:
        message = f"The board gives its score as {claimed}, but the grid scores {score}."
        found.faults.add(Fault("wrong-score", message))
    return score


def check_no_better_filling(
    fillings: Fillings, score: int, claimed_count: int | None, found: Findings
) -> None:
    """Score every filling of every tiling. The same pass counts them."""
    count, complete = 0, False
    try:
        for tiling in tilings(fillings.board, fillings.budget):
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
    except NoKernelError:
        found.cannot_decide(
            "numba-unavailable",
            "This board is too hard to search without numba. Install it with: "
            "pip install 'gridproof[blocks]'",
        )
    if claimed_count is not None:
        check_filling_count(claimed_count, count, complete, found)


def check_filling_count(claimed: int, count: int, complete: bool, found: Findings) -> None:
    # An unfinished count can still show that the claim is too low.
    if claimed < count or (complete and claimed > count):
        actual = f"{count:,}" if complete else f"at least {count:,}"
        message = f"The proof counts {claimed:,} fillings, but the board has {actual}."
        found.faults.add(Fault("wrong-fillings", message))


def _beaten_fault(fillings: Fillings, better: str) -> Fault:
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
