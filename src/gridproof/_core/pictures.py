"""A *picture* is text: an emoji, which stands for its line drawing, or an image's data: address."""

import re

EMOJI = re.compile(
    "[0-9#*]?[©®\u200d\u203c-\u2bff\u3030\u303d\u3297\u3299\ufe0e\ufe0f\U0001f000-\U0001faff]{1,16}"
)
IMAGE = re.compile("data:image/(?:png;base64,iVBORw0KGg|jpeg;base64,/9j/)[A-Za-z0-9+/]+={0,2}")
# How a list names an image. SVG and those after it are refused when they are read, with advice.
IMAGE_FILE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|bmp|svg|tiff?|hei[cf]|avif)$")


def is_picture(value: object) -> bool:
    """An older document may use the field's name for something else."""
    return isinstance(value, str) and bool(IMAGE.fullmatch(value) or EMOJI.fullmatch(value))


def is_image(picture: str) -> bool:
    return picture.startswith("data:")
