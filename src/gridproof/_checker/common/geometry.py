"""Cells, directions, and the shapes that a grid's letters make."""

Cell = tuple[int, int]  # Row and column, from 0.
Cells = tuple[Cell, ...]
Run = Cells  # Neighbouring cells in a straight line, in the order that they are read.
Letters = tuple[str, ...]  # A letter is what one cell holds, such as "A" or "IJ".
Grid = list[list[str | None]]  # None is a cell outside the puzzle.

STEPS = {
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
    "N": (-1, 0),
    "NE": (-1, 1),
}
_NAMES = {step: name for name, step in STEPS.items()}


def run_from(at: Cell, direction: str, length: int) -> Run:
    (row, column), (down, across) = at, STEPS[direction]
    return tuple([(row + down * i, column + across * i) for i in range(length)])


def direction_of(run: Run) -> str:
    if len(run) == 1:
        return "E"
    return _NAMES[run[1][0] - run[0][0], run[1][1] - run[0][1]]


def ends(run: Run) -> frozenset[Cell]:
    """What identifies a reading. Unordered, so a palindrome's two ways round are one."""
    return frozenset((run[0], run[-1]))


def on_grid(grid: Grid, cells: Cells) -> Cells:
    rows, columns = len(grid), len(grid[0])
    return tuple([(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < columns])


def grid_spells(grid: Grid, run: Run, letters: Letters) -> bool:
    rows, columns = len(grid), len(grid[0])
    return tuple([grid[r][c] for r, c in run if 0 <= r < rows and 0 <= c < columns]) == letters


def letter_cells(grid: Grid) -> set[Cell]:
    return {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell is not None}


def connected_pieces(cells: set[Cell]) -> list[Cells]:
    """The groups of cells that are joined side to side, largest first."""
    unseen = set(cells)
    groups = []
    for start in sorted(cells):
        if start in unseen:
            unseen.remove(start)
            piece = [start]
            for r, c in piece:  # It grows as it is read.
                beside = unseen & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
                unseen -= beside
                piece += beside
            groups.append(tuple(sorted(piece)))
    return sorted(groups, key=len, reverse=True)
