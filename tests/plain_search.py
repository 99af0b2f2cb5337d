"""The generator's search of a cut's fillings again, slow and obvious, to compare it with."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import product

from gridproof._base.geometry import Letter, Letters, Position, Size
from gridproof._kinds.blocks.generator.fillings import Outcome
from gridproof._kinds.blocks.puzzle import Block, outline_of, scoring_runs

Piece = tuple[tuple[Position, Letter], ...]  # a block, with its letters, off the board


def fillings(
    size: Size, hand: Counter[Piece], board: Mapping[Position, Letter]
) -> Iterator[Mapping[Position, Letter]]:
    empty = [cell for cell in product(range(size.rows), range(size.columns)) if cell not in board]
    if not empty:
        yield board
        return
    for piece in hand:
        down, across = empty[0][0] - piece[0][0][0], empty[0][1] - piece[0][0][1]
        placed = {(row + down, column + across): letter for (row, column), letter in piece}
        if all(cell in empty for cell in placed):
            yield from fillings(size, hand - Counter([piece]), {**board, **placed})


def search(grid: Sequence[Letters], blocks: Sequence[Block], words: Container[Letters]) -> Outcome:
    size = Size(len(grid), len(grid[0]))
    intended = {(r, c): grid[r][c] for block in blocks for r, c in block}
    hand = Counter(
        tuple(zip(outline_of(b), map(intended.__getitem__, b), strict=True)) for b in blocks
    )
    scores = [len(list(scoring_runs(board, words))) for board in fillings(size, hand, {})]
    if max(scores) > len(list(scoring_runs(intended, words))):
        return Outcome("beaten")
    return Outcome("proven", len(scores))
