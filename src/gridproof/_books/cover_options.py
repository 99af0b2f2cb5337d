"""The keys of a book file that shape its cover."""

from gridproof._base.options import (
    Control,
    Options,
    Parser,
    choice,
    flag,
    option,
    path,
    text,
    texts,
)
from gridproof._words.wordlist import tidy

from .interior import PAGE_INCHES


def paragraphs(most: int) -> Parser[tuple[str, ...]]:
    def parse(value: object) -> tuple[str, ...]:
        if len(text(value)) > most:
            raise ValueError(f"at most {most:,} characters")
        return tuple(tidy(line) for line in text(value).splitlines() if line.strip())

    return parse


class CoverOptions(Options):
    stock: str = choice("The paper, which sets the spine's width.", *PAGE_INCHES, default="white")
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
        texts, "Emoji to draw on the cover, if not the puzzles' own.", "A,B,C", default=()
    )
