"""Styles: small data files that say how pages look. `styles/plain.toml` explains every key."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from gridproof._base.errors import InputError, as_keys, quoted
from gridproof._base.options import (
    Options,
    choice,
    number,
    option,
    path,
    short_text,
    suggest,
    switch,
    text,
)
from gridproof._base.reading import read_bytes

FOLDER = Path(__file__).parent / "styles"
MOST_BYTES = 20_000
FACES = {  # and the start of each one's file name
    "noto-sans": "NotoSans",
    "andika": "Andika",
    "atkinson-hyperlegible": "AtkinsonHyperlegible",
    "fredoka": "Fredoka",
    "lora": "Lora",
    "playfair-display": "PlayfairDisplay",
}
SERIF_FACES = ("lora", "playfair-display")
ORDERS, CASES = ("given", "alphabetical", "length"), ("typed", "upper", "lower")


def _face(value: object) -> str:
    if text(value) not in FACES and not Path(path(value)).suffix:
        raise ValueError(f"one of {', '.join(FACES)}, or a .ttf or .otf file")
    return text(value)


def _colour(value: object) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text(value)):
        raise ValueError('a colour such as "#1a5fb4"')
    return text(value)


class Style(Options):
    title_face: str = option(_face, "", default="noto-sans")
    text_face: str = option(_face, "", default="noto-sans")
    grid_face: str = option(_face, "", default="noto-sans")
    title_size: float = option(number(12, 48), "", default=24.0)
    title_align: str = choice("", "start", "center", default="start")
    least_size: float = option(number(0, 24), "", default=0.0)
    bold: bool = option(switch, "", default=False)
    ink: str = option(_colour, "", default="#000000")
    accent: str = option(_colour, "", default="#000000")
    tint: str = option(_colour, "", default="#dedede")
    cover: str = option(_colour, "", default="#1f3d5c")
    cover_accent: str = option(_colour, "", default="#ffd166")
    frame: str = choice("", "none", "line", "double", "rounded", default="line")
    line_weight: float = option(number(1, 3), "", default=1.0)
    gaps: str = choice("", "tint", "solid", default="tint")
    key: str = choice("", "bands", "loops", default="bands")
    list_order: str = choice("", *ORDERS, default="given")
    list_case: str = choice("", *CASES, default="typed")
    ticks: bool = option(switch, "", default=False)
    border: bool = option(switch, "", default=False)
    drawings: bool = option(switch, "", default=False)
    name_and_date: bool = option(switch, "", default=True)
    instructions: str = choice("", "each", "once", default="each")
    head: str = option(short_text, "", default="")
    foot: str = option(short_text, "", default="")


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in FOLDER.glob("*.toml")))


def _parsed(data: bytes, file: Path) -> Style:
    """Return the style in a file's bytes. Its font files are named from that file's folder."""
    if len(data) > MOST_BYTES:
        raise InputError(
            f"{file} is past the limit of {MOST_BYTES:,} bytes for a style. Start from a copy "
            "of one."
        )
    try:
        style = Style.of(tomllib.loads(data.decode("utf-8-sig")))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid TOML in UTF-8: {error}. Mend that line.") from None
    except InputError as error:
        raise InputError(f"{file}: {as_keys(str(error))}") from None

    def beside(face: str) -> str:
        return face if face in FACES else str(file.parent / face)

    faces = map(beside, (style.title_face, style.text_face, style.grid_face))
    return replace(style, title_face=next(faces), text_face=next(faces), grid_face=next(faces))


@cache
def _built_in(name: str) -> Style:
    file = FOLDER / f"{name}.toml"
    return _parsed(file.read_bytes(), file)


def open_style(given: str) -> Style:
    """Return the built-in style of this name, or else the style in this file."""
    if given.lower() in names():
        return _built_in(given.lower())
    if not Path(given).suffix:
        raise InputError(f"There is no style {quoted(given)}. {suggest(given, names())}")
    return _parsed(read_bytes(given), Path(given))
