"""The shapes that a grid may take: built-in drawings, and users' own text and PNG files."""

import io
import os
import tomllib
import warnings
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from gridproof._base import limits
from gridproof._base.errors import InputError, quoted
from gridproof._base.geometry import Grid, Size
from gridproof._base.options import suggest
from gridproof._base.reading import TOO_LARGE, read_bytes
from gridproof._words.decoding import decode
from gridproof._words.grids import bounded_lines, spreadsheet_cells
from gridproof._words.wordlist import visible

PNG = b"\x89PNG"
_HALF = 128  # the level of grey or of opacity that counts as ink
Mask = tuple[str, ...]  # one text a row: "#" is a cell and "." is not
INSIDE, OUTSIDE = "#", "."
RECOGNISABLE = 15  # the least side at which a drawing looks like its name
_BLANKS = " .·_-0\t\xa0\u3000□⬜◻"


@cache
def _built_in() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("shapes.toml").read_text("utf-8"))


def drawings() -> dict[str, list[str]]:
    """Return each built-in shape's name, with the strokes that draw it."""
    return _built_in()["strokes"]


def _covers(kind: str, numbers: list[int], x: int, y: int, across: int, down: int) -> bool:
    """Return whether a stroke covers the point (x / across, y / down), by exact arithmetic."""
    points = [(a * across, b * down) for a, b in zip(numbers[::2], numbers[1::2], strict=True)]
    if kind == "oval":
        (cx, cy), (rx, ry) = points
        return ((x - cx) * ry) ** 2 + ((y - cy) * rx) ** 2 <= (rx * ry) ** 2
    sides = [
        ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) * (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*points, points[0]])
        if (y1 > y) != (y2 > y)
    ]
    return 0 in sides or sum(side > 0 for side in sides) % 2 == 1


@dataclass(frozen=True)
class Shape:
    name: str
    picture: Mask = ()  # empty for a built-in drawing
    least: int = RECOGNISABLE  # the longer side to start from

    def size_at(self, side: int) -> Size:
        """Return the size that has this longer side and the shape's own proportions."""
        rows, columns = (len(self.picture), len(self.picture[0])) if self.picture else (1, 1)
        longer = max(rows, columns)
        return Size(*(max(1, (2 * side * n + longer) // (2 * longer)) for n in (rows, columns)))

    @lru_cache(maxsize=512)  # noqa: B019  A class set tries the same few sizes for every copy.
    def mask(self, size: Size) -> Mask:
        """Return which cells of a grid of this size are inside the shape."""
        rows, columns = size
        return tuple(
            "".join(
                INSIDE if self._contains(2 * r + 1, 2 * c + 1, size) else OUTSIDE
                for c in range(columns)
            )
            for r in range(rows)
        )

    def _contains(self, y: int, x: int, size: Size) -> bool:
        """Return whether a point is inside the shape. `y` and `x` count half cells."""
        if self.picture:
            row = self.picture[y * len(self.picture) // (2 * size.rows)]
            return row[x * len(row) // (2 * size.columns)] == INSIDE
        for stroke in reversed(drawings()[self.name]):
            kind, *numbers = stroke.split()
            if _covers(
                kind.lstrip("-"), list(map(int, numbers)), 50 * x, 50 * y, size.columns, size.rows
            ):
                return not kind.startswith("-")
        return False


def _trimmed(rows: list[str], source: str) -> Mask:
    """Return the mask without its empty margins, or raise an error if it is all empty."""
    used = [i for i, row in enumerate(rows) if INSIDE in row]
    if not used:
        raise InputError(
            f"{source} has no shape in it. Draw one dark on light, or with # and dots."
        )
    left = min(rows[i].index(INSIDE) for i in used)
    right = max(rows[i].rindex(INSIDE) for i in used) + 1
    return tuple(
        row[left:right].ljust(right - left, OUTSIDE) for row in rows[used[0] : used[-1] + 1]
    )


def drawn_as_text(text: str, name: str) -> Shape:
    """Return the shape drawn in a text. Spaces, dots, dashes and zeros are outside it."""
    lines = [visible(line).replace("\ufe0f", "") for line in bounded_lines(text, name)]
    if table := spreadsheet_cells(lines):
        lines = ["".join(cell[:1] or OUTSIDE for cell in row) for row in table]
    if all(not line[1::2].strip() for line in lines):  # Typed with a space after each cell.
        lines = [line[::2] for line in lines]
    rows = ["".join(OUTSIDE if c in _BLANKS else INSIDE for c in line) for line in lines]
    picture = _trimmed(rows, name)
    side = max(len(picture), len(picture[0]))
    if side > limits.GRID_SIDE:
        raise InputError(
            f"{name} is past the limit of {limits.GRID_SIDE} cells a side. Draw it smaller."
        )
    return Shape(name, picture, side)


def _drawn_as_image(data: bytes, name: str) -> Shape:
    """Return the shape in a PNG: its opaque part, or else what differs from its corners."""
    from PIL import Image, ImageChops

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.width * image.height * len(image.getbands()) > limits.FILE_BYTES:
            raise Image.DecompressionBombError
        colours = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"{name} is {TOO_LARGE} once decoded. Make the picture smaller.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError(f"{name} is a damaged PNG ({error}). Save it again.") from None
    ink = colours.getchannel("A")
    if min(ink.tobytes()) >= _HALF:
        grey = colours.convert("L")
        corners = [grey.tobytes()[i] for i in (0, grey.width - 1, -grey.width, -1)]
        ink = grey if max(corners) < _HALF else ImageChops.invert(grey)
        ink = ink.point(lambda level: 4 * level)  # A pale colour is ink too.
    ink = ink.point(lambda level: 255 * (level >= _HALF))
    ink = ink.crop(ink.getbbox())
    ink.thumbnail((limits.GRID_SIDE, limits.GRID_SIDE))
    flat = "".join(INSIDE if level >= _HALF else OUTSIDE for level in ink.tobytes())
    rows = [flat[first : first + ink.width] for first in range(0, len(flat), ink.width)]
    return Shape(name, _trimmed(rows, name))


def shape_of_grid(name: str, grid: Grid) -> Shape | None:
    """Return the shape of an existing grid, or None if it is a plain rectangle."""
    mask = tuple("".join(INSIDE if letter else OUTSIDE for letter in row) for row in grid)
    if not name and OUTSIDE not in "".join(mask):
        return None
    return Shape(name, mask, max(len(mask), len(mask[0])))


def open_shape(given: str) -> Shape:
    """Return the built-in shape of this name, or the shape in this text or PNG file."""
    if given.lower() in drawings():
        return Shape(given.lower(), least=_built_in()["sides"].get(given.lower(), RECOGNISABLE))
    if not Path(given).suffix and not os.path.lexists(given):
        raise InputError(f"There is no shape {quoted(given)}. {suggest(given, drawings())}")
    # The document records the name, and a file's name need not be valid text.
    data, name = read_bytes(given), Path(given).name.encode(errors="replace").decode()
    if data.startswith(PNG):
        return _drawn_as_image(data, name)
    return drawn_as_text(decode(data, name)[0], name)
