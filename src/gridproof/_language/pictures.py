"""The line drawings that emoji stand for, and finding one by its name.

`scripts/build_drawings.py` makes the drawings and their names.
"""

import re
import tomllib
from functools import cache
from unicodedata import normalize
from urllib.parse import quote

from gridproof._core.errors import InputError, quoted
from gridproof._core.pictures import EMOJI, is_image

from .languages import DATA

FOLDER = DATA / "pictures"
_SIDE = 400  # of the square that every drawing fills
# A line drawing has no skin colour, and no coloured form to select.
_VARIANTS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}
_VOWEL_POINTS = re.compile("[\u05b0-\u05c7\u064b-\u0652]")  # Hebrew and Arabic


@cache
def _drawings() -> dict[str, str]:
    lines = (FOLDER / "drawings.txt").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def emoji_in(text: str) -> str | None:
    """The picture, if the text is one emoji that has a drawing."""
    if not EMOJI.fullmatch(text):
        return None
    emoji = _VARIANTS.sub("", text)
    return emoji if emoji in _drawings() else None


def _folded(name: str) -> str:
    """Without what differs between two people's typing of one name."""
    name = normalize("NFKC", name.replace("İ", "i")).casefold().translate(_HIRAGANA)
    name = _VOWEL_POINTS.sub("", name).replace("’", "'").replace("œ", "oe").replace("ё", "е")
    return " ".join(name.replace("-", " ").replace("'", "' ").split())


@cache
def _extras() -> dict[str, dict[str, str]]:
    return tomllib.loads((FOLDER / "aliases.toml").read_text("utf-8"))


@cache
def _names(language: str) -> dict[str, str]:
    if language not in _extras()["aliases"]:
        return {}
    lines = (FOLDER / "names" / f"{language}.txt").read_text("utf-8").splitlines()
    # In reverse, so that the first drawing of a name wins.
    names = {_folded(name): emoji for emoji, name in (line.split("\t") for line in lines[::-1])}
    for entry in _extras()["aliases"][language].split(","):
        emoji, aliases = entry.split(maxsplit=1)
        names |= dict.fromkeys(map(_folded, aliases.split("/")), emoji)
    return names


def has_names(language: str) -> bool:
    return bool(_names(language))


def find(text: str, language: str) -> str | None:
    """The drawing whose name the text is, perhaps after an article. It never guesses."""
    names, name = _names(language), _folded(text)
    first, _, rest = name.partition(" ")
    has_article = first in _extras()["articles"].get(language, "").split()
    return names.get(name) or (names.get(rest) if has_article else None)


def address_of(picture: str) -> str:
    """For an <img>, in which a drawing is black."""
    return picture if is_image(picture) else "data:image/svg+xml," + quote(svg_of(picture), " /=:")


def as_devices_own(emoji: str) -> str:
    """An address that is far shorter than the drawing's, and leaves it to the device's font."""
    return (
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>"
        f"<text x='5' y='8' font-size='8' text-anchor='middle'>{quote(emoji)}</text></svg>"
    )


def svg_of(picture: str) -> str:
    """A square SVG. A drawing's colour is `currentColor`, for whoever shows it to set."""
    if is_image(picture):
        body = f'<image width="{_SIDE}" height="{_SIDE}" href="{picture}"/>'
    elif emoji := emoji_in(picture):
        body = f'<path fill="currentColor" d="{_drawings()[emoji]}"/>'
    else:
        raise InputError(f"There is no drawing of {quoted(picture)}. Give another picture.")
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {_SIDE}">{body}</svg>'
