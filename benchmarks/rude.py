"""Rude words: what reads in theme puzzles and on loose blocks, by a reader of its own."""

from collections import Counter
from itertools import product
from pathlib import Path

from common import table, timed

import gridproof
from gridproof._words.themes import names

LIST = Path(__file__).parents[1] / "src/gridproof/_words/data/blocklists/en.txt"
ENTRIES = [line.upper() for line in LIST.read_text("utf-8").splitlines() if line[0] != "#"]
RUDE = {entry.replace(" ", "").replace("-", "") for entry in ENTRIES}
STARTS = {word[:n] for word in RUDE for n in range(len(word) + 1)}
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def rude_readings(puzzle):
    """Those that are not inside a listed word, found cell by cell."""
    grid = {(r, c): letter for r, row in enumerate(puzzle.grid) for c, letter in enumerate(row)}
    places = [set(word.cells) for word in puzzle.words]
    for (row, column), (down, across) in product(grid, STEPS):
        text, cells, cell = "", set(), (row, column)
        while text in STARTS and grid.get(cell):
            text += grid[cell]
            cells.add(cell)
            if text in RUDE and not any(cells <= place for place in places):
                yield text
            cell = cell[0] + down, cell[1] + across


def themes():
    found, made, spoiled, failed, seconds = Counter(), 0, 0, 0, 0.0
    for name, fill, seed in product(names(), ("blend", "uniform"), range(7)):
        options = {"theme": name, "fill": fill, "seed": seed}
        try:
            puzzle, spent = timed(lambda o=options: gridproof.make_wordsearch(**o))
        except gridproof.NoPuzzleError:
            failed += 1
            continue
        readings = list(rude_readings(puzzle))
        found.update(readings)
        made, spoiled, seconds = made + 1, spoiled + bool(readings), seconds + spent
    commonest = ", ".join(f"{word} {count}" for word, count in found.most_common(12))
    table(
        "Theme puzzles",
        ["Made", "Failed", "With a rude word", "Readings", "Commonest", "CPU ms each"],
        [[made, failed, spoiled, found.total(), commonest, f"{1000 * seconds / made:.2f}"]],
    )


def boards():
    rude = 0
    for side, seed in product((4, 5, 6), range(50)):
        board = gridproof.blocks.cut(gridproof.blocks.make_grid(side, seed=seed), seed=seed)
        texts = ["".join(board.grid[r][c] for r, c in sorted(block)) for block in board.blocks]
        rude += any(word in text for word in RUDE for text in texts)
    table("Boards of 4x4, 5x5 and 6x6", ["Boards", "With a rude block"], [[150, rude]])


PARTS = [themes, boards]
