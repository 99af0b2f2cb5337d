"""The line drawings that emoji stand for, and finding one by its name.

`scripts/build_drawings.py` makes the drawings and their names.
"""

import re
import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from unicodedata import normalize
from urllib.parse import quote

from gridproof._base.errors import InputError, quoted
from gridproof._base.geometry import Letters
from gridproof._base.images import EMOJI, is_image

from .languages import DATA
from .spelling import speller_for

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
    """Return the emoji if the text is just one that has a drawing, and otherwise None."""
    if not EMOJI.fullmatch(text):
        return None
    emoji = _VARIANTS.sub("", text)
    return emoji if emoji in _drawings() else None


def _folded(name: str) -> str:
    """Return a name for loose matching: case, width, kana and punctuation are evened out."""
    name = normalize("NFKC", name.replace("İ", "i")).casefold().translate(_HIRAGANA)
    name = _VOWEL_POINTS.sub("", name).replace("’", "'").replace("œ", "oe").replace("ё", "е")
    return " ".join(name.replace("-", " ").replace("'", "' ").split())


@cache
def _extras() -> dict[str, dict[str, str]]:
    return tomllib.loads((FOLDER / "aliases.toml").read_text("utf-8"))


def _entries(table: str, language: str) -> Iterator[tuple[str, str]]:
    """Yield each emoji and name of one table in aliases.toml."""
    for entry in filter(None, _extras()[table].get(language, "").split(",")):
        emoji, names = entry.split(maxsplit=1)
        yield from ((emoji, name) for name in names.split("/"))


def _named(language: str) -> Iterator[tuple[str, str]]:
    """Yield each emoji and name in a language. Of emoji that share a name, the best is last."""
    if language in _extras()["aliases"]:
        lines = (FOLDER / "names" / f"{language}.txt").read_text("utf-8").splitlines()
        for line in reversed(lines):
            emoji, name = line.split("\t")
            yield emoji, name
        yield from _entries("aliases", language)


@cache
def _names(language: str) -> dict[str, str]:
    return {_folded(name): emoji for emoji, name in _named(language)}


@cache
def _called(language: str) -> dict[str, list[str]]:
    """Return, for each emoji, every name that a solver might give its drawing."""
    called: dict[str, list[str]] = {}
    for emoji, name in [*_named(language), *_entries("rivals", language)]:
        called.setdefault(emoji, []).append(name)
    return called


def names_for(picture: str, language: str) -> list[Letters]:
    """Return every name that a solver might give the picture, spelled as for a grid."""
    names = _called(language).get(emoji_in(picture) or "", [])
    return list(map(speller_for(language).spell, names))


def rivals(picture: str, letters: Letters, language: str) -> list[Letters]:
    """Return the picture's other names that have as many letters as its answer."""
    names = names_for(picture, language)
    return [other for other in names if len(other) == len(letters) and other != letters]


def stands_alone(picture: str, text: str, language: str) -> bool:
    """Return whether the picture needs no clue: the text is its name, and no rival would fit."""
    letters = speller_for(language).spell(text)
    is_plural = text.endswith("s") and find(text[:-1], language) == picture  # One egg is no EGGS.
    is_its_name = find(text, language) == picture and not is_plural
    return is_its_name and not rivals(picture, letters, language)


def telling_places(
    picture: str,
    letters: Letters,
    language: str,
    known: Collection[int] = (),
    secret: Collection[int] = (),
) -> list[int]:
    """Return the places of the letters to print, so that no rival name fits.

    The solver has the `known` places already. A `secret` place is used only if no other will do.
    """
    places: list[int] = []
    for rival in rivals(picture, letters, language):
        differing = [i for i, letter in enumerate(letters) if letter != rival[i]]
        if {*known, *places}.isdisjoint(differing):
            places.append(min(differing, key=lambda place: place in secret))
    return places


def has_names(language: str) -> bool:
    return bool(_names(language))


def find(text: str, language: str) -> str | None:
    """Return the emoji whose name is exactly this text, perhaps after an article, or None."""
    names, name = _names(language), _folded(text)
    first, _, rest = name.partition(" ")
    has_article = first in _extras()["articles"].get(language, "").split()
    return names.get(name) or (names.get(rest) if has_article else None)


def address_of(picture: str) -> str:
    """Return a data: address that shows the picture in an <img>, where a drawing is black."""
    return picture if is_image(picture) else "data:image/svg+xml," + quote(svg_of(picture), " /=:")


def as_devices_own(emoji: str) -> str:
    """Return a short data: address that shows the emoji in the device's own font."""
    return (
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>"
        f"<text x='5' y='8' font-size='8' text-anchor='middle'>{quote(emoji)}</text></svg>"
    )


def svg_of(picture: str) -> str:
    """Return the picture as a square SVG. A drawing takes the colour `currentColor`."""
    if is_image(picture):
        body = f'<image width="{_SIDE}" height="{_SIDE}" href="{picture}"/>'
    elif emoji := emoji_in(picture):
        body = f'<path fill="currentColor" d="{_drawings()[emoji]}"/>'
    else:
        raise InputError(f"There is no drawing of {quoted(picture)}. Give another picture.")
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {_SIDE}">{body}</svg>'
