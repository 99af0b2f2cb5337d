"""Sets of cells as integers, shared by the generators.

Cell (row, column) is bit `row * stride + column`. The stride is one more than the width, so an
unused column stops every run from wrapping round to the next row.
"""

from collections.abc import Iterator
from functools import lru_cache

from .chance import Stream
from .geometry import Size

Cells = int  # 0b0111 is the first three cells of the top row


@lru_cache(maxsize=4096)
def line(step: int, length: int) -> Cells:
    """Return `length` cells that are `step` apart, starting at cell 0."""
    return sum(1 << (step * i) for i in range(length))


def rectangle(size: Size, stride: int) -> Cells:
    return line(stride, size.rows) * ((1 << size.columns) - 1)


def members(cells: Cells) -> Iterator[int]:
    """Yield the number of each cell, lowest first."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def pick(cells: Cells, stream: Stream) -> int:
    """Return the number of one of the cells, each as likely as any other."""
    skip = stream.below(cells.bit_count())
    offset = 0
    while skip > 8:
        half = cells.bit_length() >> 1
        low = cells & ((1 << half) - 1)
        count = low.bit_count()
        if skip < count:
            cells = low
        else:
            cells, skip, offset = cells >> half, skip - count, offset + half
    for _ in range(skip):
        cells &= cells - 1
    return offset + (cells & -cells).bit_length() - 1


def around(cells: Cells, stride: int) -> Cells:
    """Return the cells and their eight neighbours."""
    wide = cells | cells << 1 | cells >> 1
    return wide | wide << stride | wide >> stride


def beside(cells: Cells, stride: int) -> Cells:
    """Return the cells that share a side with any of these."""
    return cells << 1 | cells >> 1 | cells << stride | cells >> stride


def most_often(sets: list[Cells], among: Cells) -> tuple[int, Cells]:
    """Return the most sets that any cell of `among` is in, and the cells that are in that many."""
    planes: list[Cells] = []  # Every cell has a count, and plane i holds bit i of each count.
    for cells in sets:
        carry = cells & among
        if carry:
            for i, plane in enumerate(planes):
                planes[i], carry = plane ^ carry, plane & carry
            if carry:
                planes.append(carry)
    count = 0
    for plane in reversed(planes):
        count *= 2
        if among & plane:
            among &= plane
            count += 1
    return count, among
