"""A *picture* is text: an emoji, which stands for its line drawing, or an image's data: address."""

import base64
import io
import re
import warnings
from dataclasses import dataclass

from . import limits
from .errors import InputError
from .reading import PathLike, name_of, read_bytes

EMOJI = re.compile(
    "[0-9#*]?[©®\u200d\u203c-\u2bff\u3030\u303d\u3297\u3299\ufe0e\ufe0f\U0001f000-\U0001faff]{1,16}"
)
IMAGE = re.compile("data:image/(?:png;base64,iVBORw0KGg|jpeg;base64,/9j/)[A-Za-z0-9+/]+={0,2}")
# How a list names an image. SVG and those after it are refused when they are read, with advice.
IMAGE_FILE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|bmp|svg|tiff?|hei[cf]|avif)$")


def is_picture(value: object) -> bool:
    """Return whether a value is a picture. An older document may have anything in that field."""
    return isinstance(value, str) and bool(IMAGE.fullmatch(value) or EMOJI.fullmatch(value))


def is_image(picture: str) -> bool:
    return picture.startswith("data:")


_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


@dataclass(frozen=True)
class Raster:
    data: bytes
    format: str  # "png" or "jpeg"
    width: int
    height: int

    @property
    def address(self) -> str:
        return f"data:image/{self.format};base64,{base64.b64encode(self.data).decode()}"

    @property
    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        image = f'<image {size} href="{self.address}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'


def read_image(path: PathLike, longest_side: int, ground: str | None = None) -> Raster:
    """Read an image, turn it upright and scale it down to fit. All but a JPEG become PNG.

    With a `ground` colour, whatever is transparent takes that colour.
    """
    return _decoded(read_bytes(path), name_of(path), longest_side, ground)


def flattened(svg: str, longest_side: int) -> str:
    """Return an SVG with each PNG in it laid on white, so that it has no transparency."""

    def on_white(match: re.Match[str]) -> str:
        data = base64.b64decode(match[1])
        return _decoded(data, "A word's picture", longest_side, "white").address

    return re.sub('data:image/png;base64,((?:[^"]{4})+)[^"]*', on_white, svg)


def _decoded(data: bytes, name: str, longest_side: int, ground: str | None) -> Raster:
    from PIL import Image, ImageOps

    written = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        format = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
        opened.draft("RGB", (longest_side, longest_side))
        image = ImageOps.exif_transpose(opened).convert("RGB" if format == "jpeg" else "RGBA")
        image.thumbnail((longest_side, longest_side))
        if ground and image.mode == "RGBA":
            image = Image.alpha_composite(Image.new("RGBA", image.size, ground), image)
            image = image.convert("RGB")
        image.info.clear()
        image.save(written, format, quality=90)
    except Image.DecompressionBombError:
        raise InputError(
            f"{name} is past the limit of {limits.PICTURE_PIXELS:,} pixels. Make it smaller."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(
            f"{name} is damaged, or is not a PNG, JPEG, GIF, WebP or BMP picture. Save it as a PNG."
        ) from None
    return Raster(written.getvalue(), format, *image.size)
