"""A crossword's sheet, key and game."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from unicodedata import normalize

from gridproof._base.documents import Document, present
from gridproof._base.errors import InputError, counted
from gridproof._base.geometry import Grid, Position, Size
from gridproof._output.game import Game, seal
from gridproof._output.look import Look
from gridproof._output.options import either
from gridproof._output.page import MARGIN, Figure, Listing, Loop, Page, Strokes, boxes, outline
from gridproof._output.text import printable
from gridproof._words.languages import known_code
from gridproof._words.options import LetterOptions
from gridproof._words.pictures import address_of
from gridproof._words.spelling import speller_for
from gridproof._words.wordlist import PlacedWord

from .exports import EXPORTS, puz_warnings
from .grid import CrossingWords, Solution


class Crossword(CrossingWords):
    """Words that cross. With `fill_in`, the sheet lists them in place of clues."""

    kind = "crossword"
    label = "Crossword"
    script = Path(__file__).with_name("game.js")
    exports = tuple(EXPORTS)

    def sheet(self, look: Look) -> Page:
        figure, cells = _figure(self), self.cells
        figure.glyphs = {at: (cells[at], "strong") for at in _printed_cells(self, look)}
        _add_solution(figure, self, key=False)
        hidden = look.say("solution") if self.solution else ""
        if self.fill_in:
            intro = [look.say("fill-in"), hidden]
            return look.page(figure, intro, _by_length(self, look), key=False, printed=self.words)
        banked = [
            word
            for word in self.words
            if either(look.options.word_bank, self.word_bank) or not (word.clue or word.picture)
        ]
        listings = [
            *_by_direction(self, look, key=False),
            _bank(look.say("word-bank"), banked, look),
        ]
        return look.page(figure, [look.say("solve"), hidden], listings, key=False, printed=banked)

    def key(self, look: Look) -> Page:
        figure = _figure(self)
        figure.glyphs = {
            at: (letter, "strong" if at in self.given else "plain")
            for at, letter in self.cells.items()
        }
        _add_solution(figure, self, key=True)
        listed = not self.fill_in and len(self.words) <= MOST_LISTED_ON_KEY
        listings = _by_direction(self, look, key=True) if listed else []
        return look.page(figure, [], listings, key=True, printed=self.words)

    def describe(self) -> str:
        """An alternative, by its shape."""
        rows, columns = self.size
        shape = "tall" if 4 * rows > 5 * columns else "wide" if 4 * columns > 5 * rows else "square"
        weave = "interlocked" if self.crossings >= len(self.words) * 5 // 4 else "compact"
        weave = "branching" if self.density < LOOSE_DENSITY else weave
        return f"{shape} and {weave}: {measures(self)}"

    def text_page(self, page: Page) -> Page:
        key = page.is_key
        left_out = (printable(f"Left out: {word.text}") for word in self.left_out)
        if self.solution and not key:
            cells = "  ".join(f"{row + 1},{column + 1}" for row, column in self.solution.cells)
            page = replace(page, closing=f"Circled, in order (row,column): {cells}")
        return replace(page, code="\n".join([measures(self), *left_out, page.code]))

    def game(self, look: Look) -> Game:
        def described(word: PlacedWord) -> Document:
            clue = "" if self.fill_in else look.clue(word)
            return present(
                number=word.number,
                at=word.at,
                down=word.direction == "S",
                length=len(word.letters),
                clue=f"{clue} {look.enumeration(word)}".strip(),
                picture=address_of(word.picture) if word.picture and not self.fill_in else None,
                sealed=seal(folded(word), " ".join(word.letters)),
            )

        page, words, solution = self.sheet(look), self.across + self.down, self.solution
        banks = [listing for listing in page.listings if not listing.sentences]
        cells, banked = self.cells, {text for bank in banks for _, text in bank.items}
        parts = {
            text: "".join(word.letters)
            for word, text in zip(words, look.listed(words), strict=True)
            if text in banked and look.part_mark(word)
        }
        own = {
            "words": list(map(described, words)),
            "numbered": not self.fill_in,
            "given": [(at, cells[at]) for at in page.figure.glyphs],
            "solution": solution.cells if solution else [],
            "message": solution and seal(",".join(map(folded, words)), solution.text),
            "banks": [(bank.heading, [text for _, text in bank.items]) for bank in banks],
            "parts": list(
                parts.items()
            ),  # the letters of each bank word that the grid holds in part
            "typing": _typing(self),
        }
        return self.as_game(look, page.intro, own)

    def supported_sheet_options(self) -> Collection[str]:
        return "hints", "list_case", *([] if self.fill_in else ["word_bank"])

    def export(self, suffix: str) -> tuple[bytes, list[str]]:
        puzzle, notes = self.without_pictures(suffix, needs_clues=self.unique and not self.fill_in)
        warnings = puz_warnings(puzzle) if suffix == ".puz" else []
        return EXPORTS[suffix](puzzle), [*notes, *(f"Warning: {each}" for each in warnings)]


def crossword_of(words: Iterable[PlacedWord], rtl: bool = False) -> Crossword:
    """The words on a grid trimmed to their letters, numbered in reading order."""
    words = list(words)
    cells = {at: letter for w in words for at, letter in zip(w.cells, w.letters, strict=True)}
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    rows = range(top, max(r for r, _ in cells) + 1)
    columns = range(left, max(c for _, c in cells) + 1)
    grid: Grid = tuple(tuple(cells.get((r, c)) for c in columns) for r in rows)
    starts = sorted({w.at for w in words}, key=lambda at: (at[0], -at[1] if rtl else at[1]))
    numbers = {at: number for number, at in enumerate(starts, 1)}
    moved = (w._replace(at=(w.at[0] - top, w.at[1] - left), number=numbers[w.at]) for w in words)
    return Crossword(grid=grid, words=tuple(moved), rtl=rtl)


FEWEST_BOXES = 10  # in a row of the solution, however narrow the grid
LOOSE_DENSITY = 40  # percent
MOST_LISTED_ON_KEY = 40  # past this the grid, which has every answer, needs the page


def _figure(puzzle: Crossword) -> Figure:
    cells = list(puzzle.cells)
    return Figure(
        puzzle.size,
        strokes=[Strokes("thin", boxes(cells)), Strokes("thick", outline(cells))],
        labels={} if puzzle.fill_in else {word.at: str(word.number) for word in puzzle.words},
        shaded=[
            (r, c) for r, row in enumerate(puzzle.grid) for c, held in enumerate(row) if not held
        ],
        panel=puzzle.size,
        margin=MARGIN,
        boxes=cells,
    )


def _answer_boxes(puzzle: Crossword, solution: Solution) -> list[Position]:
    """A row of boxes under the grid, with a gap between words, wrapped to the grid's width."""
    speller, width = (
        speller_for(known_code(puzzle.language)),
        max(puzzle.size.columns, FEWEST_BOXES),
    )
    lengths = [len(speller.spell(part)) for part in solution.text.split()]
    if sum(lengths) != len(solution.cells):  # Spelled by rules of the maker's own.
        lengths = [len(solution.cells)]
    rows: list[list[bool]] = [[]]  # True is a box
    for length in filter(None, lengths):
        if rows[-1] and len(rows[-1]) + 1 + length > width:
            rows.append([])
        for is_box in [False] * bool(rows[-1]) + [True] * length:
            if len(rows[-1]) == width:
                rows.append([])
            rows[-1].append(is_box)
    cells = []
    for number, row in enumerate(rows):
        left = max(0, puzzle.size.columns - len(row)) // 2
        columns = [
            left + (len(row) - 1 - i if puzzle.rtl else i) for i in range(len(row)) if row[i]
        ]
        cells += [(puzzle.size.rows + 1 + number, column) for column in columns]
    return cells


def _add_solution(figure: Figure, puzzle: Crossword, key: bool) -> None:
    if not (solution := puzzle.solution):
        return
    below, letters = _answer_boxes(puzzle, solution), puzzle.cells
    figure.size = Size(below[-1][0] + 1, max(puzzle.size.columns, *(c + 1 for _, c in below)))
    figure.strokes += [Strokes("thin", boxes(below)), Strokes("thick", outline(below))]
    figure.boxes += below
    for number, (cell, box) in enumerate(zip(solution.cells, below, strict=True), 1):
        figure.loops.append(Loop(cell, cell))
        figure.marks[cell] = figure.marks[box] = str(number)
        if key:
            figure.glyphs[box] = letters[cell], "strong"


def _by_direction(puzzle: Crossword, look: Look, key: bool) -> list[Listing]:
    def listing(name: str, words: Sequence[PlacedWord]) -> Listing:
        clues = (f"{look.clue(w)}\xa0{look.enumeration(w)}".lstrip("\xa0") for w in words)
        items = list(
            zip((str(w.number) for w in words), look.listed(words) if key else clues, strict=True)
        )
        pictures = [] if key else [word.picture or "" for word in words]
        return Listing(look.say(name), items, sentences=True, pictures=pictures)

    return [listing("across", puzzle.across), listing("down", puzzle.down)]


def _bank(heading: str, words: Iterable[PlacedWord], look: Look) -> Listing:
    """Not in the list's order or the grid's, either of which could give places away."""
    ordered = sorted(words, key=lambda word: word.letters)
    return Listing(
        heading, [("", text) for text in look.listed(ordered)], ticks=look.options.styled.ticks
    )


def _by_length(puzzle: Crossword, look: Look) -> list[Listing]:
    def length(word: PlacedWord) -> int:
        return len(word.letters)

    return [
        _bank(look.say("length", count=count), words, look)
        for count, words in groupby(sorted(puzzle.words, key=length), key=length)
    ]


def _printed_cells(puzzle: Crossword, look: Look) -> list[Position]:
    """Return the given cells, any first letters, and any letter that tells CAP from HAT."""
    marked = puzzle.solution.cells if puzzle.solution else ()
    firsts = [word.at for word in puzzle.words if look.options.hints and word.at not in marked]
    printed = [*puzzle.given, *firsts]
    if puzzle.fill_in or either(look.options.word_bank, puzzle.word_bank):
        return printed
    uses = Counter(cell for word in puzzle.words for cell in word.cells)
    settled = {*printed, *(cell for cell, count in uses.items() if count > 1)}
    for word in puzzle.words:
        known = [i for i, cell in enumerate(word.cells) if cell in settled]
        secret = [i for i, cell in enumerate(word.cells) if cell in marked]
        printed += [word.cells[i] for i in look.telling_places(word, known, secret)]
    return printed


def measures(puzzle: Crossword) -> str:
    return f"{puzzle.size}, density {puzzle.density}%, {counted(puzzle.crossings, 'crossing')}"


_AS_INITIALS = str.maketrans("ᆨᆩᆫᆮᆯᆷᆸᆺᆻᆼᆽᆾᆿᇀᇁᇂ", "ᄀᄁᄂᄃᄅᄆᄇᄉᄊᄋᄌᄎᄏᄐᄑᄒ")


def folded(word: PlacedWord) -> str:
    """Without the accents that a player may leave off. `folded` in typing.js must agree."""
    letters = normalize("NFD", " ".join(word.letters))
    return re.sub("(?<=[A-ZΑ-Ω])[\u0300-\u036f]+", "", letters).translate(_AS_INITIALS)


def _typing(puzzle: Crossword) -> Document:
    letters = LetterOptions()
    with suppress(InputError):  # Another program's record may hold anything.
        letters = LetterOptions.among(puzzle.recorded_options)
    speller = speller_for(known_code(puzzle.language), letters.rule, letters.no_rule, letters.spell)
    return speller.for_typing(set(puzzle.cells.values()), puzzle.spelling)
