"""A page and its figure. Lengths are in cells, from the figure's top left corner."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple
from unicodedata import normalize

from gridproof._core import limits
from gridproof._core.errors import InputError
from gridproof._core.geometry import Position, Size
from gridproof._core.puzzle import PlacedWord, Puzzle, WordPuzzle
from gridproof._language import pictures, themes
from gridproof._language.clues import lone_picture
from gridproof._language.languages import is_written_in, known_code, writing_of
from gridproof._language.notation import first_form
from gridproof._language.spelling import speller_for
from gridproof._language.wording import Wording

from .options import LookOptions
from .style import Style

MOST_DRAWINGS = 10
MARGIN = 0.3  # round a grid that has a panel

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
    shaded: list[Position] = field(default_factory=list)  # the gaps among cells to write in
    panel: Size | None = None  # the rectangle that the style frames, or shades behind those cells
    language: str = "en"  # of its letters, since Chinese and Japanese draw some differently
    margin: float = 0.0  # what the strokes take beyond the cells
    boxes: list[Position] = field(default_factory=list)  # cells to write in, with room for a pencil


class Listing(NamedTuple):
    heading: str
    items: list[tuple[str, str]]  # (label, text)
    sentences: bool = False  # clues wrap; words do not
    pictures: Sequence[str] = ()  # as in a document, one for each item, with "" for none
    ticks: bool = False  # each item has a box to tick
    rules: bool = False  # each item has a line to write on


@dataclass
class Page:
    title: str
    figure: Figure
    code: str
    language: str
    rtl: bool
    is_key: bool = False
    tag: str = ""  # "No. 3", "Answers"
    blanks: list[str] = field(default_factory=list)  # "Name", "Date"
    intro: str = ""
    shaded_intro: str = ""  # the same, for a format that shades cells where others circle them
    picture_label: str = ""  # "Picture", for a screen reader
    listings: list[Listing] = field(default_factory=list)
    closing: str = ""  # a line across the foot: a hidden message, or blanks for it
    stars: int = 0  # of five
    note: str = ""  # a fact or a quotation, under everything else
    drawings: Sequence[str] = ()  # pictures to decorate the page with
    overleaf: str = ""  # what it says when its lists need a further page
    again: str = ""  # and that page's heading
    style: Style = Style()  # noqa: RUF009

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
            self.note,
            self.overleaf,
            self.again,
            self.style.head,
            self.style.foot,
            *self.blanks,
            *listed,
            *letters,
        ]


def _lowered(text: str, turkish: bool) -> str:
    return (text.replace("I", "ı") if turkish else text).replace("İ", "i").lower()


@dataclass(frozen=True)
class Look:
    """A puzzle with the options and the wording that it is shown under."""

    puzzle: Puzzle
    options: LookOptions
    say: Wording
    number: int | None = None  # in a set or a book

    def cased(self, capitals: str) -> str:
        """Capitals as the sheet shows them."""
        return (
            _lowered(capitals, self.puzzle.language == "tr") if self.options.lowercase else capitals
        )

    @cached_property
    def words_language(self) -> str:
        """It differs from the puzzle's when an English class learns Chinese."""
        writing = writing_of(
            letter for letter in self.puzzle.grid[len(self.puzzle.grid) // 2] if letter
        )
        own = known_code(self.puzzle.language) or self.puzzle.language
        return own if is_written_in(own, writing.scripts[0]) else writing.language

    def ordered(self, words: Iterable[PlacedWord]) -> list[PlacedWord]:
        order = self.options.list_order or self.options.styled.list_order
        if order == "given":
            return list(words)
        by_letters = sorted(words, key=lambda word: normalize("NFD", "".join(word.letters)))
        return (
            sorted(by_letters, key=lambda word: len(word.letters))
            if order == "length"
            else by_letters
        )

    def listed(self, words: Sequence[PlacedWord]) -> list[str]:
        """Return the words as a list prints them."""
        texts = self._in_list_case(words)
        marks = (self.cased(part_mark(self.puzzle, word)) for word in words)
        return [text + mark for text, mark in zip(texts, marks, strict=True)]

    def telling_places(
        self, word: PlacedWord, known: Collection[int], secret: Collection[int] = ()
    ) -> list[int]:
        """Return which letters to print, where a picture is the clue and has another name."""
        picture, language = lone_picture(word), self.words_language
        if not picture:
            return []
        return pictures.telling_places(picture, word.letters, language, known, secret)

    def clue(self, word: PlacedWord) -> str:
        """Return the text that stands for a word in a list of clues."""
        return "" if lone_picture(word) else word.clue or self.say("see-bank")

    def _in_list_case(self, words: Sequence[PlacedWord]) -> list[str]:
        """As typed keeps "I" and "TV", unless all of it is in capitals."""
        options, texts = self.options, [word.text for word in words]
        case = options.list_case or ("typed" if options.lowercase else options.styled.list_case)
        turkish = self.puzzle.language == "tr"
        if case == "upper":
            return [
                (text.replace("i", "İ") if turkish else text).replace("ß", "ẞ").upper()
                for text in texts
            ]
        if case == "lower" or (options.lowercase and "".join(texts).isupper()):
            return [text if text == "I" else _lowered(text, turkish) for text in texts]
        return texts

    def _drawings(self, words: Iterable[PlacedWord]) -> list[str]:
        theme, named = self.puzzle._options_used().get("theme"), self.words_language
        own = themes.theme(str(theme)).pictures if theme in themes.names() else None
        found = (
            word.picture or (pictures.find(word.text, named) if own is None else own.get(word.text))
            for word in words
        )
        return list(dict.fromkeys(islice(filter(None, found), MOST_DRAWINGS)))

    def _respellings(self) -> str:
        """Such as "Ü = UE.", without which a learner's right answer would not fit."""
        spelling = self.puzzle._spelling if isinstance(self.puzzle, WordPuzzle) else {}
        pairs = (
            self.cased(f"{typed if typed == 'ß' else typed.upper()} = {letters}")
            for typed, letters in sorted(spelling.items())
            if len(typed) == 1 and typed.isalpha() and len(letters) > 1
        )
        return f"{listed}." if (listed := ", ".join(pairs)) else ""

    def _as_shaded(self, sentence: str) -> str:
        """Return a sentence about circles as one about shading, unless the user has reworded it."""
        for phrase in ("hints", "solution"):
            if sentence == self.say(phrase) and phrase not in dict(self.options.wording):
                return self.say(f"{phrase}-shaded")
        return sentence

    def page(
        self,
        figure: Figure,
        intro: list[str],
        listings: list[Listing],
        key: bool,
        closing: str = "",
        printed: Sequence[PlacedWord] = (),
    ) -> Page:
        """`printed` are the words that it shows in full. A drawing of any other would be a hint."""
        puzzle, say = self.puzzle, self.say
        if not key:
            brackets = say("brackets") if any(part_mark(puzzle, word) for word in printed) else ""
            intro = [*intro, brackets, self._respellings()]
        intro = list(filter(None, intro))
        if self.options.lowercase:
            figure.glyphs = {at: (self.cased(c), ink) for at, (c, ink) in figure.glyphs.items()}
        figure.language, style = self.words_language, self.options.styled
        title = puzzle.title or say(puzzle.kind)
        tags = [
            say("answers") if key else "",
            say("number", number=self.number) if self.number else "",
        ]
        code = puzzle.id[:8].upper()
        # A teacher can count the dots, and a child need not notice them.
        level, _ = puzzle._difficulty() or (0, 0)
        return Page(
            title=title,
            figure=figure,
            code=" · ".join(filter(None, [say("checked"), f"{code[:4]}-{code[4:]}", "•" * level])),
            language=puzzle.language,
            rtl=puzzle.rtl,
            is_key=key,
            tag=" · ".join(filter(None, tags)),
            blanks=[]
            if key or not style.name_and_date
            else list(filter(None, [say("name"), say("date")])),
            intro=" ".join(intro),
            shaded_intro=" ".join(map(self._as_shaded, intro)),
            picture_label=say("picture"),
            listings=[listing for listing in listings if listing.items],
            closing=closing,
            drawings=self._drawings(printed) if style.drawings else (),
            overleaf=say("overleaf"),
            again=" · ".join(filter(None, [title, *tags, say("continued")])),
            style=style,
            note="" if key else self.options.note,
        )


def part_mark(puzzle: Puzzle, word: PlacedWord) -> str:
    """Return " [PETIT]" for "petit(e)", and nothing for a word that the grid holds whole."""
    # A document records the whole text of each word that it shortens.
    if not isinstance(puzzle, WordPuzzle) or word.text not in puzzle._spelling:
        return ""
    whole = "".join(speller_for(known_code(puzzle.language)).spell(word.text))
    letters = "".join(word.letters)
    return f" [{normalize('NFC', letters)}]" if len(letters) < len(whole) else ""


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
