"""Letters, cells, directions and grids, as every kind of puzzle names them."""

from typing import NamedTuple

Letter = str  # what one cell holds: "A", "IJ", "बि"
Letters = tuple[Letter, ...]  # ("C", "A", "T")
Position = tuple[int, int]  # (row, column), from the top left
Direction = str  # "SE"
Grid = tuple[tuple[Letter | None, ...], ...]  # None is a cell outside the puzzle

STEPS: dict[Direction, Position] = {
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
    "N": (-1, 0),
    "NE": (-1, 1),
}
DIRECTIONS = {step: direction for direction, step in STEPS.items()}


class Size(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


def mirrored(direction: Direction) -> Direction:
    """Return the direction with left and right exchanged."""
    down, across = STEPS[direction]
    return DIRECTIONS[down, -across]


def run(at: Position, direction: Direction, length: int) -> list[Position]:
    """Return the cells of a straight line that starts at `at`."""
    down, across = STEPS[direction]
    return [(at[0] + down * i, at[1] + across * i) for i in range(length)]
