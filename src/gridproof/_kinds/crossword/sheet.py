"""A crossword's sheet and key."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from gridproof._core.errors import counted
from gridproof._core.geometry import Position, Size
from gridproof._core.puzzle import PlacedWord
from gridproof._language.languages import known_code
from gridproof._language.spelling import speller_for
from gridproof._sheets.options import either
from gridproof._sheets.outlines import boxes, outline
from gridproof._sheets.page import (
    MARGIN,
    Figure,
    Listing,
    Look,
    Loop,
    Page,
    Strokes,
    enumeration,
)
from gridproof._sheets.text import printable

from .value import Crossword, Solution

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
        clues = (
            f"{look.clue(w)}\xa0{enumeration(w, puzzle.language)}".lstrip("\xa0") for w in words
        )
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


def sheet(puzzle: Crossword, look: Look) -> Page:
    figure, cells = _figure(puzzle), puzzle.cells
    figure.glyphs = {at: (cells[at], "strong") for at in _printed_cells(puzzle, look)}
    _add_solution(figure, puzzle, key=False)
    hidden = look.say("solution") if puzzle.solution else ""
    if puzzle.fill_in:
        intro = [look.say("fill-in"), hidden]
        return look.page(figure, intro, _by_length(puzzle, look), key=False, printed=puzzle.words)
    banked = [
        word
        for word in puzzle.words
        if either(look.options.word_bank, puzzle.word_bank) or not (word.clue or word.picture)
    ]
    listings = [
        *_by_direction(puzzle, look, key=False),
        _bank(look.say("word-bank"), banked, look),
    ]
    return look.page(figure, [look.say("solve"), hidden], listings, key=False, printed=banked)


def key(puzzle: Crossword, look: Look) -> Page:
    figure = _figure(puzzle)
    figure.glyphs = {
        at: (letter, "strong" if at in puzzle.given else "plain")
        for at, letter in puzzle.cells.items()
    }
    _add_solution(figure, puzzle, key=True)
    listed = not puzzle.fill_in and len(puzzle.words) <= MOST_LISTED_ON_KEY
    listings = _by_direction(puzzle, look, key=True) if listed else []
    return look.page(figure, [], listings, key=True, printed=puzzle.words)


def measures(puzzle: Crossword) -> str:
    return f"{puzzle.size}, density {puzzle.density}%, {counted(puzzle.crossings, 'crossing')}"


def describe(puzzle: Crossword) -> str:
    """An alternative, by its shape."""
    rows, columns = puzzle.size
    shape = "tall" if 4 * rows > 5 * columns else "wide" if 4 * columns > 5 * rows else "square"
    weave = "interlocked" if puzzle.crossings >= len(puzzle.words) * 5 // 4 else "compact"
    weave = "branching" if puzzle.density < LOOSE_DENSITY else weave
    return f"{shape} and {weave}: {measures(puzzle)}"


def for_text(puzzle: Crossword, page: Page, key: bool) -> Page:
    left_out = (printable(f"Left out: {word.text}") for word in puzzle.left_out)
    if puzzle.solution and not key:
        cells = "  ".join(f"{row + 1},{column + 1}" for row, column in puzzle.solution.cells)
        page = replace(page, closing=f"Circled, in order (row,column): {cells}")
    return replace(page, code="\n".join([measures(puzzle), *left_out, page.code]))
