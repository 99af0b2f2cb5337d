"""A block board's cut-out sheet and key."""

from dataclasses import replace
from math import isqrt

from gridproof._core.bitboard import Cells, around, members, rectangle
from gridproof._core.chance import Stream
from gridproof._core.geometry import Position, Size
from gridproof._sheets.outlines import boxes, outline
from gridproof._sheets.page import Figure, Listing, Look, Page, Strokes
from gridproof._sheets.text import grid_rows

from .value import Block, Board, corner, extent, outline_of, scoring_runs

PAGE_SHAPE = 1.15  # the height of the space for the figure, against its width


def _spread(board: Board, blocks: list[Block], width: int) -> list[dict[Position, Position]]:
    """For each block, where its cells go: beside and below the board, with room for scissors."""
    stride = width + 1
    area = Size(board.size.rows + sum(len(block) + 1 for block in blocks), width)
    free: Cells = rectangle(area, stride) & ~around(rectangle(board.size, stride), stride)
    moves = []
    for block in blocks:
        offsets = [row * stride + column for row, column in outline_of(block)]
        starts = rectangle(Size(area.rows, width - extent(outline_of(block))[1] + 1), stride)
        for offset in offsets:
            starts &= free >> offset
        start = next(members(starts))
        free &= ~around(sum(1 << start + offset for offset in offsets), stride)
        (top, left), (row, column) = corner(block), divmod(start, stride)
        moves.append({(r, c): (r - top + row, c - left + column) for r, c in block})
    return moves


def _size_of(cells: list[Position]) -> Size:
    return Size(1 + max(row for row, _ in cells), 1 + max(column for _, column in cells))


def sheet(board: Board, look: Look) -> Page:
    letters, blocks = board.cells, Stream(board.id, "sheet").shuffled(board.blocks)

    def size(moves: list[dict[Position, Position]]) -> Size:
        return _size_of([*letters, *(cell for move in moves for cell in move.values())])

    widths = range(board.size.columns, board.size.columns + 2 * isqrt(len(letters)) + 4)
    moves = min(
        (_spread(board, blocks, width) for width in widths),
        key=lambda moves: max(size(moves).rows, size(moves).columns * PAGE_SHAPE),
    )
    loose = {to: letters[at] for move in moves for at, to in move.items()}
    figure = Figure(
        size(moves),
        {at: (letter, "plain") for at, letter in sorted(loose.items())},
        [Strokes("thin", boxes([*letters, *loose])), Strokes("thick", outline([*letters, *loose]))],
        margin=0.05,
        boxes=list(letters),
    )
    return look.page(
        figure, [look.say("assemble"), look.say("target", score=board.score)], [], key=False
    )


def key(board: Board, look: Look) -> Page:
    letters = board.cells
    figure = Figure(
        board.size,
        {at: (letter, "plain") for at, letter in letters.items()},
        [Strokes("heavy", [path for block in board.blocks for path in outline(block)])],
        margin=0.05,
        boxes=list(letters),
    )
    words = board._scoring_words
    runs = list(scoring_runs({at: letter.upper() for at, letter in letters.items()}, words))
    runs.sort(key=lambda run: run.at if run.direction == "E" else run.at[::-1])
    listings = [
        Listing(look.say(name), [("", ", ".join(found))], sentences=True)
        for name, direction in (("across", "E"), ("down", "S"))
        if (found := ["".join(run.letters) for run in runs if run.direction == direction])
    ]
    return look.page(figure, [look.say("target", score=board.score)], listings, key=True)


def for_text(board: Board, page: Page, key: bool) -> Page:
    """The key gains a map, with the number of each cell's block."""
    if not key:
        return page
    numbers = {cell: str(n) for n, block in enumerate(board.blocks, 1) for cell in block}
    rows = grid_rows(Figure(board.size, {cell: (n, "plain") for cell, n in numbers.items()}))
    return replace(
        page, listings=[Listing("", [("", row) for row in rows], sentences=True), *page.listings]
    )
