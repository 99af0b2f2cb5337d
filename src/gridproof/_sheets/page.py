"""A page and its figure. Lengths are in cells, from the figure's top left corner."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._core.geometry import Position, Size
from gridproof._core.puzzle import PlacedWord, Puzzle
from gridproof._language.languages import known_code
from gridproof._language.notation import first_form
from gridproof._language.spelling import speller_for
from gridproof._language.wording import Wording

from .options import LookOptions

Point = tuple[float, float]  # (x, y)
Ink = Literal["plain", "strong", "faint"]
Glyph = tuple[str, Ink]


class Loop(NamedTuple):
    """The outline round a word, from the centre of one cell to the centre of another."""

    start: Position
    end: Position
    dashed: bool = False

    @property
    def girth(self) -> float:
        """Neighbouring diagonals lie closer than neighbouring rows, so their loops are slimmer."""
        slanted = self.start[0] != self.end[0] and self.start[1] != self.end[1]
        return (0.7 if slanted else 0.8) - 0.14 * self.dashed


class Strokes(NamedTuple):
    weight: Literal["thin", "thick", "heavy"]
    paths: list[list[Point]]


@dataclass
class Figure:
    size: Size
    glyphs: dict[Position, Glyph] = field(default_factory=dict)
    strokes: list[Strokes] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    labels: dict[Position, str] = field(default_factory=dict)  # small, in a cell's corner
    marks: dict[Position, str] = field(default_factory=dict)  # the same, in the opposite corner
    shaded: list[Position] = field(default_factory=list)
    margin: float = 0.0  # what the strokes take beyond the cells
    boxes: list[Position] = field(default_factory=list)  # cells to write in, with room for a pencil


class Listing(NamedTuple):
    heading: str
    items: list[tuple[str, str]]  # (label, text)
    sentences: bool = False  # clues wrap; words do not


@dataclass
class Page:
    title: str
    figure: Figure
    code: str
    language: str
    rtl: bool
    tag: str = ""  # "No. 3", "Answers"
    blanks: list[str] = field(default_factory=list)  # "Name", "Date"
    intro: str = ""
    listings: list[Listing] = field(default_factory=list)
    closing: str = ""  # a line across the foot: a hidden message, or blanks for it
    stars: int = 0  # of five

    def texts(self) -> list[str]:
        """Everything that needs a font."""
        listed = [
            text for each in self.listings for item in each.items for text in (each.heading, *item)
        ]
        letters = {letter for letter, _ in self.figure.glyphs.values()}
        return [
            self.title,
            self.code,
            self.tag,
            self.intro,
            self.closing,
            *self.blanks,
            *listed,
            *letters,
        ]


@dataclass(frozen=True)
class Look:
    """A puzzle with the options and the wording that it is shown under."""

    puzzle: Puzzle
    options: LookOptions
    say: Wording
    number: int | None = None  # in a set or a book

    def cased(self, capitals: str) -> str:
        """Capitals as the sheet shows them."""
        if not self.options.lowercase:
            return capitals
        if self.puzzle.language == "tr":
            capitals = capitals.replace("I", "ı")
        return capitals.replace("İ", "i").lower()

    def page(
        self,
        figure: Figure,
        intro: list[str],
        listings: list[Listing],
        key: bool,
        closing: str = "",
    ) -> Page:
        puzzle, say = self.puzzle, self.say
        if self.options.lowercase:
            figure.glyphs = {at: (self.cased(c), ink) for at, (c, ink) in figure.glyphs.items()}
        tags = [
            say("answers") if key else "",
            say("number", number=self.number) if self.number else "",
        ]
        code = puzzle.id[:8].upper()
        # A teacher can count the dots, and a child need not notice them.
        level, _ = puzzle._difficulty() or (0, 0)
        return Page(
            title=puzzle.title or say(puzzle.kind),
            figure=figure,
            code=" · ".join(filter(None, [say("checked"), f"{code[:4]}-{code[4:]}", "•" * level])),
            language=puzzle.language,
            rtl=puzzle.rtl,
            tag=" · ".join(filter(None, tags)),
            blanks=[] if key else list(filter(None, [say("name"), say("date")])),
            intro=" ".join(filter(None, intro)),
            listings=[listing for listing in listings if listing.items],
            closing=closing,
        )


def enumeration(word: PlacedWord, language: str) -> str:
    """In cells: (3,4) for "sea lion", and (1-3) for "T-rex"."""
    speller, form = speller_for(known_code(language)), first_form(word.text)
    text = form if len(speller.spell(form)) == len(word.letters) else word.text
    parts = re.split(r"([\s‐‑–—-]+)", text)
    counts = [len(speller.spell(part)) for part in parts[::2]]
    if sum(counts) != len(word.letters):  # Spelled by rules of the maker's own.
        return f"({len(word.letters)})"
    marks = ["," if mark[0].isspace() else "-" for mark in parts[1::2]]
    pieces = "".join(f"{n}{mark}" for n, mark in zip(counts, [*marks, ""], strict=True) if n)
    return f"({pieces.rstrip(',-')})"


def require_page_count(count: int) -> None:
    if count > limits.PAGES:
        raise InputError(
            f"{count:,} pages is past the limit of {limits.PAGES:,} in one PDF. Make "
            "fewer at a time."
        )
