"""The lines round and between cells."""

from collections.abc import Iterable

from gridproof._core.geometry import Position

from .page import Point

Edge = tuple[Position, Position]  # two neighbouring corners, the upper or left one first


def _edges(cell: Position) -> list[Edge]:
    row, column = cell
    a, b, c, d = (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)
    return [(a, b), (c, d), (a, c), (b, d)]


def _joined(edges: set[Edge]) -> list[list[Point]]:
    """Unit edges as the fewest straight lines."""
    lines: list[list[Point]] = []
    for start, end in sorted(edges):
        down, across = end[0] - start[0], end[1] - start[1]
        if ((start[0] - down, start[1] - across), start) in edges:
            continue
        while (end, (end[0] + down, end[1] + across)) in edges:
            end = end[0] + down, end[1] + across
        lines.append([(start[1], start[0]), (end[1], end[0])])
    return lines


def boxes(cells: Iterable[Position]) -> list[list[Point]]:
    return _joined({edge for cell in cells for edge in _edges(cell)})


def outline(cells: Iterable[Position]) -> list[list[Point]]:
    edges: set[Edge] = set()
    for cell in cells:
        edges.symmetric_difference_update(_edges(cell))
    return _joined(edges)
