"""Telling when a grid is all but the same as one that a pack has already."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gridproof._base.geometry import Grid, Letter

MOST_DIFFERENT = 2  # grids that differ in no more letters than this count as one

_Flat = tuple[Letter | None, ...]


def _parts(grid: Grid) -> tuple[_Flat, list[object]]:
    """Its letters, and those dealt into three parts. Two changes must leave one part alone."""
    flat, count = tuple(letter for row in grid for letter in row), MOST_DIFFERENT + 1
    return flat, [(len(grid), n, flat[n::count]) for n in range(count)]


class Lookalikes:
    def __init__(self, grids: Iterable[Grid] = ()) -> None:
        self._by_part: dict[object, list[_Flat]] = defaultdict(list)
        for grid in grids:
            self.add(grid)

    def add(self, grid: Grid) -> None:
        flat, parts = _parts(grid)
        for part in parts:
            self._by_part[part].append(flat)

    def _differences(self, grid: Grid) -> Iterator[int]:
        for turned in grid, tuple(zip(*grid, strict=True)):
            flat, parts = _parts(turned)
            for other in (other for part in parts for other in self._by_part.get(part, ())):
                if len(other) == len(flat):
                    yield sum(a != b for a, b in zip(flat, other, strict=True))

    def __contains__(self, grid: Grid) -> bool:
        return any(count <= MOST_DIFFERENT for count in self._differences(grid))
