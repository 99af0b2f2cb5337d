"""The keys of a book file that shape its cover."""

import re
from typing import NamedTuple

from gridproof._base.options import (
    Control,
    Options,
    Parser,
    choice,
    flag,
    labelled,
    option,
    path,
    text,
    texts,
)
from gridproof._words.pictures import emoji_in
from gridproof._words.wordlist import tidy

from .interior import STOCKS


class Palette(NamedTuple):
    ground: str
    accent: str  # It stands out on the ground.
    second: str  # for badges and some of the ornaments


PALETTES = {
    "forest": Palette("#14532d", "#f6cf57", "#d9482b"),
    "navy": Palette("#14305c", "#ffc93c", "#dc3f45"),
    "teal": Palette("#08636b", "#ffd470", "#dd4f2e"),
    "plum": Palette("#54205e", "#ffcb69", "#cf3476"),
    "cherry": Palette("#a5182e", "#ffd98a", "#16566b"),
    "rust": Palette("#a8401b", "#ffd98f", "#1f5c50"),
    "ocean": Palette("#0a64b4", "#ffdf3d", "#e03a52"),
    "berry": Palette("#a01a63", "#ffd6a0", "#0c7480"),
    "violet": Palette("#43309c", "#8cf0d2", "#db3577"),
    "leaf": Palette("#2c7229", "#ffe45e", "#b92d68"),
}
# Each design, and the face of its title where the book has chosen none.
DESIGNS = {
    "close-up": "noto-sans",
    "sunburst": "fredoka",
    "tiles": "lora",
    "wallpaper": "playfair-display",
    "wreath": "playfair-display",
}


def paragraphs(most: int) -> Parser[tuple[str, ...]]:
    def parse(value: object) -> tuple[str, ...]:
        if len(text(value)) > most:
            raise ValueError(f"at most {most:,} characters")
        return tuple(tidy(line) for line in text(value).splitlines() if line.strip())

    return parse


def _colour(value: object) -> str:
    colour = text(value).strip().lower()
    if colour not in PALETTES and not re.fullmatch("#[0-9a-f]{6}", colour):
        raise ValueError(f'one of {", ".join(PALETTES)}, or a colour such as "#1a5fb4"')
    return colour


def _drawings(value: object) -> tuple[str, ...]:
    emoji = tuple(each for part in texts(value) for each in part.split())
    if not all(map(emoji_in, emoji)):
        raise ValueError("emoji that have drawings, with commas between them, such as 🌻,🐝")
    return emoji


class CoverOptions(Options):
    stock: str = choice(
        "The paper, which sets the spine's width and the page limits.",
        default="white",
        control=Control("Paper", choices={name: each.label for name, each in STOCKS.items()}),
    )
    cover_design: str | None = choice(
        "The layout of the front. Without it, the title decides.",
        control=Control("Cover design", unset="Automatic", choices=labelled(DESIGNS)),
    )
    cover_colour: str | None = option(
        _colour,
        f"The cover's colours: {', '.join(PALETTES)}, or one of your own.",
        "NAME|#RRGGBB",
        control=Control("Cover colours", unset="Automatic", choices=labelled(PALETTES)),
    )
    blurb: tuple[str, ...] = option(
        paragraphs(1_500),
        "For the back cover.",
        "TEXT",
        default=(),
        control=Control("Back cover text"),
    )
    cover_image: str | None = option(
        path, "A picture for the front cover.", "FILE", names_file=True
    )
    cover_title: bool = flag("Print the title over that picture.", default=True)
    cover_drawings: tuple[str, ...] = option(
        _drawings,
        "Emoji to draw on the cover, if not the puzzles' own.",
        "A,B,C",
        default=(),
        control=Control("Cover drawings, as emoji", unset="From the puzzles"),
    )
