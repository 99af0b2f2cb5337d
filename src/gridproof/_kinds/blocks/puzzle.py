"""A word-block board, the geometry of its blocks, and its sheet, key and game."""

import base64
import gzip
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple, Self

from gridproof._base import limits
from gridproof._base.bitboard import Cells, around, members, rectangle
from gridproof._base.chance import Stream
from gridproof._base.documents import Document, present
from gridproof._base.errors import counted
from gridproof._base.geometry import Direction, Letter, Letters, Position, Size, run
from gridproof._output.game import Game, seal
from gridproof._output.look import Look
from gridproof._output.page import Figure, Listing, Page, Strokes, boxes, outline
from gridproof._output.text import grid_rows
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.dictionary import BOOK_CREDIT, english, english_named

from .grids import BoardEntry, placed_entries, split_grid

Block = tuple[Position, ...]  # its cells on the solved board, in reading order
Outline = tuple[Position, ...]  # the same, from the corner of the box round it
SHORTEST_RUN = 3


class Rung(NamedTuple):
    """The range of block sizes that a board was cut to."""

    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"


class ScoringRun(NamedTuple):
    letters: Letters
    at: Position
    direction: Direction


def corner(block: Block) -> Position:
    """Return the top left corner of the box round a block."""
    return min(row for row, _ in block), min(column for _, column in block)


def outline_of(block: Block) -> Outline:
    """Return a block's cells, counted from the corner of the box round it."""
    top, left = corner(block)
    return tuple(sorted((row - top, column - left) for row, column in block))


def extent(outline: Outline) -> Position:
    """Return an outline's height and width."""
    return 1 + max(row for row, _ in outline), 1 + max(column for _, column in outline)


def scoring_runs(
    cells: Mapping[Position, Letter], words: Container[Letters]
) -> Iterator[ScoringRun]:
    """Yield each run of letters, across or down, that is one of the words."""
    for direction in ("E", "S"):
        for at in cells:
            letters: Letters = ()
            for cell in run(at, direction, limits.BOARD_SIDE):
                if cell not in cells:
                    break
                letters += (cells[cell],)
                if len(letters) >= SHORTEST_RUN and letters in words:
                    yield ScoringRun(letters, at, direction)


class Walk(NamedTuple):
    """A summary of how many blocks could be placed at each step of the answer."""

    forced: float | None = None  # the share of steps with only one
    mean: float | None = None
    worst: int | None = None
    sum: int | None = None


class Rating(NamedTuple):
    """How hard a board is. Only one in a pack has a value and a tier, which compare boards."""

    value: float | None = None
    tier: int | None = None
    walk: Walk | None = None  # counting every block that fits
    letter_walk: Walk | None = None  # counting those that could also spell words


class Tray(NamedTuple):
    """Where the loose blocks start. Positions count from the board's corner, so may be negative."""

    starts: tuple[Position, ...]  # for each block, the corner of the box round it
    at: Position | None = None  # the corner of the area that holds the board and every block
    size: Size | None = None  # of that area
    cell: int | None = None  # in pixels, on a portrait phone


def rating_fields(rating: Rating) -> Document:
    walk, letter_walk = (w and present(**w._asdict()) for w in (rating.walk, rating.letter_walk))
    return present(value=rating.value, tier=rating.tier, walk=walk, letter_walk=letter_walk)


def _rating(fields: Document) -> Rating:
    def walk(name: str) -> Walk | None:
        return Walk(*map(fields[name].get, Walk._fields)) if name in fields else None

    return Rating(fields.get("value"), fields.get("tier"), walk("walk"), walk("letter_walk"))


def _tray_fields(tray: Tray) -> Document:
    at, size = (pair and list(pair) for pair in (tray.at, tray.size))
    return present(starts=list(map(list, tray.starts)), at=at, size=size, cell=tray.cell)


def _tray(fields: Document) -> Tray:
    at = tuple(fields["at"]) if "at" in fields else None
    size = Size(*fields["size"]) if "size" in fields else None
    return Tray(tuple(map(tuple, fields["starts"])), at, size, fields.get("cell"))


def _entry_fields(entry: BoardEntry) -> Document:
    text, at, direction, featured = entry
    return present(text=text, at=list(at), direction=direction, featured=featured or None)


def _entries(listed: Any) -> tuple[BoardEntry, ...]:
    """Read a document's `entries`. An older field of that name and another shape gives none."""
    try:
        return tuple(
            BoardEntry(
                e["text"], (e["at"][0], e["at"][1]), e["direction"], e.get("featured") is True
            )
            for e in listed
        )
    except (TypeError, LookupError):
        return ()


class Board(Puzzle):
    """A full grid cut into blocks. No way of fitting them together scores more than this one."""

    kind = "blocks"
    label = "Block board"
    script = Path(__file__).with_name("game.js")

    grid: tuple[Letters, ...]
    blocks: tuple[Block, ...]
    score: int
    entries: tuple[BoardEntry, ...] = ()  # the words that its grid was built from
    rung: Rung | None = None
    fillings: int | None = None  # the ways that the blocks fit, where all were counted
    rating: Rating | None = None
    tray: Tray | None = None
    dictionary_hash: str | None = None

    @property
    def scoring_words(self) -> frozenset[Letters]:
        return (self.dictionary or english_named(self.dictionary_hash)).words

    def source_words(self) -> list[tuple[str, bool]]:
        words = self.scoring_words
        entries = self.entries or placed_entries(
            split_grid(self.grid, words), len(self.grid), words
        )
        return [(entry.text, entry.featured) for entry in entries]

    def duplicate_key(self) -> object:
        """Return the same value for any cut of this grid or of its transpose."""
        return min(self.grid, tuple(zip(*self.grid, strict=True)))

    def describe(self) -> str:
        ways = f", fits {counted(self.fillings, 'way')}" if self.fillings else ""
        return f"{self.size}, {counted(len(self.blocks), 'block')}, scores {self.score}{ways}"

    def answer_key(self) -> object:
        return sorted(map(sorted, self.blocks))

    def own_fields(self) -> Document:
        return present(
            blocks=[{"cells": list(map(list, block))} for block in self.blocks],
            score=self.score,
            entries=list(map(_entry_fields, self.entries)) or None,
            rung=self.rung and list(self.rung),
            proof=present(dictionary=self.dictionary_hash, fillings=self.fillings),
            rating=self.rating and rating_fields(self.rating),
            tray=self.tray and _tray_fields(self.tray),
        )

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        proof = document.get("proof", {})
        return {
            "blocks": tuple(tuple(sorted(map(tuple, b["cells"]))) for b in document["blocks"]),
            "score": document["score"],
            "entries": _entries(document.get("entries", ())),
            "rung": Rung(*document["rung"]) if "rung" in document else None,
            "fillings": proof.get("fillings"),
            "rating": _rating(document["rating"]) if "rating" in document else None,
            "tray": _tray(document["tray"]) if "tray" in document else None,
            "dictionary_hash": proof.get("dictionary"),
        }

    def sheet(self, look: Look) -> Page:
        letters, blocks = self.cells, Stream(self.id, "sheet").shuffled(self.blocks)

        def size(moves: list[dict[Position, Position]]) -> Size:
            return _size_of([*letters, *(cell for move in moves for cell in move.values())])

        widths = range(self.size.columns, self.size.columns + 2 * isqrt(len(letters)) + 4)
        moves = min(
            (_spread(self, blocks, width) for width in widths),
            key=lambda moves: max(size(moves).rows, size(moves).columns * PAGE_SHAPE),
        )
        loose = {to: letters[at] for move in moves for at, to in move.items()}
        figure = Figure(
            size(moves),
            {at: (letter, "plain") for at, letter in sorted(loose.items())},
            [
                Strokes("thin", boxes([*letters, *loose])),
                Strokes("thick", outline([*letters, *loose])),
            ],
            margin=0.05,
            boxes=list(letters),
        )
        instructions = [look.say("assemble"), look.say("target", score=self.score)]
        return look.page(figure, instructions, [], key=False)

    def key(self, look: Look) -> Page:
        letters = self.cells
        figure = Figure(
            self.size,
            {at: (letter, "plain") for at, letter in letters.items()},
            [Strokes("heavy", [path for block in self.blocks for path in outline(block)])],
            margin=0.05,
            boxes=list(letters),
        )
        words = self.scoring_words
        runs = list(scoring_runs({at: letter.upper() for at, letter in letters.items()}, words))
        runs.sort(key=lambda run: run.at if run.direction == "E" else run.at[::-1])
        listings = [
            Listing(look.say(name), [("", ", ".join(found))], sentences=True)
            for name, direction in (("across", "E"), ("down", "S"))
            if (found := ["".join(run.letters) for run in runs if run.direction == direction])
        ]
        return look.page(figure, [look.say("target", score=self.score)], listings, key=True)

    def text_page(self, page: Page) -> Page:
        """Add to the key a map that gives the number of each cell's block."""
        if not page.is_key:
            return page
        numbers = {cell: str(n) for n, block in enumerate(self.blocks, 1) for cell in block}
        rows = grid_rows(Figure(self.size, {cell: (n, "plain") for cell, n in numbers.items()}))
        block_map = Listing("", [("", row) for row in rows], sentences=True)
        return replace(page, listings=[block_map, *page.listings])

    def game(self, look: Look) -> Game:
        letters, reveals = self.cells, look.options.reveal
        blocks = [
            present(
                # Progress is saved under this. A block's first cell is where it belongs.
                key="{},{}".format(*block[0]) if reveals else f"block {number}",
                home=corner(block) if reveals else None,
                # A course's mark counts each block that is in its place.
                sealed=None if reveals else seal("{},{} {}".format(*corner(block), number), ""),
                cells=[
                    (at, letters[cell].upper())
                    for at, cell in zip(outline_of(block), block, strict=True)
                ],
            )
            # They are shuffled, or the Tab key would go through them in the answer's order.
            for number, block in enumerate(Stream(self.id, "game").shuffled(self.blocks))
        ]
        own = {"blocks": blocks, "score": self.score}
        return self.as_game(look, look.say("assemble"), own)

    @classmethod
    def shared_by_games(cls, boards: Sequence[Self]) -> Document:
        codes = _letter_codes(boards)
        dictionary = boards[0].dictionary or english()
        notice = dictionary.notice if dictionary.is_shipped else ""
        return {"codes": codes, "words": _packed_words(boards, codes), "notice": notice}

    @property
    def difficulty(self) -> float | None:
        return self.rating.value if self.rating else None

    @property
    def credit(self) -> str:
        return BOOK_CREDIT if (self.dictionary or english()).is_shipped else ""


PAGE_SHAPE = 1.15  # the height of the space for the figure, against its width


def _spread(board: Board, blocks: list[Block], width: int) -> list[dict[Position, Position]]:
    """Place the blocks beside and below the board, with room for scissors between them.

    For each block, return a mapping from its cells on the board to its cells on the sheet.
    """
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


_FIRST_CODE = ord("A")
_MOST_SHARED = 9  # one digit


def _letter_codes(boards: Sequence[Board]) -> dict[Letter, str]:
    """Give each letter one character, so that the script can treat a word as a plain string."""
    letters = sorted({letter.upper() for board in boards for letter in board.cells.values()})
    return {letter: chr(_FIRST_CODE + i) for i, letter in enumerate(letters)}


def _packed_words(boards: Sequence[Board], codes: dict[Letter, str]) -> str:
    """Return the words that the boards have the letters and room for, gzipped, in base64.

    Each line is how many letters its word shares with the word before, and then the rest of it.
    """
    most = Counter[Letter]()
    for board in boards:
        most |= Counter(letter.upper() for letter in board.cells.values())
    longest = max(max(board.size) for board in boards)
    words = boards[0].scoring_words
    possible = (w for w in words if len(w) <= longest and all(w.count(c) <= most[c] for c in w))
    lines, before = [], ""
    for word in sorted("".join(codes[letter] for letter in word) for word in possible):
        shared = min(_MOST_SHARED, len(before))
        while not word.startswith(before[:shared]):
            shared -= 1
        lines.append(f"{shared}{word[shared:]}")
        before = word
    return base64.b64encode(gzip.compress("\n".join(lines).encode(), mtime=0)).decode()
