"""A word search's shape, taken from a PNG."""

import io
import warnings

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._files.archive import TOO_LARGE

from .shapes import INSIDE, OUTSIDE, Shape, trimmed

PNG = b"\x89PNG"
_HALF = 128


def shape_in_image(data: bytes, name: str) -> Shape:
    """The shape is whatever is opaque, or, in a picture with no transparency, unlike the corner."""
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
    return Shape(name, trimmed(rows, name))
