"""A crossword's sheet and key."""

from dataclasses import replace
from itertools import groupby

from gridproof._core.errors import counted
from gridproof._core.puzzle import PlacedWord
from gridproof._sheets.options import either
from gridproof._sheets.outlines import boxes, holes, outline
from gridproof._sheets.page import Figure, Listing, Look, Page, Strokes, enumeration
from gridproof._sheets.text import printable

from .value import Crossword

LOOSE_DENSITY = 40  # percent
MOST_LISTED_ON_KEY = 40  # past this the grid, which has every answer, needs the page


def _figure(puzzle: Crossword) -> Figure:
    cells = list(puzzle.cells)
    return Figure(
        puzzle.size,
        strokes=[Strokes("thin", boxes(cells)), Strokes("thick", outline(cells))],
        labels={} if puzzle.fill_in else {word.at: str(word.number) for word in puzzle.words},
        shaded=holes(cells, puzzle.size),  # or a gap would look like a square to fill
        margin=0.05,
        boxes=cells,
    )


def _by_direction(puzzle: Crossword, look: Look, key: bool) -> list[Listing]:
    def wording(word: PlacedWord) -> str:
        return word.text if key else f"{word.clue or '…'}\xa0{enumeration(word, puzzle.language)}"

    return [
        Listing(look.say(name), [(str(e.number), wording(e)) for e in words], sentences=True)
        for name, words in (("across", puzzle.across), ("down", puzzle.down))
    ]


def _alphabetical(words: list[PlacedWord]) -> list[tuple[str, str]]:
    """Not in the list's order or the grid's, either of which could give places away."""
    return [("", word.text) for word in sorted(words, key=lambda word: word.letters)]


def _by_length(puzzle: Crossword, look: Look) -> list[Listing]:
    def length(word: PlacedWord) -> int:
        return len(word.letters)

    return [
        Listing(look.say("length", count=count), _alphabetical(list(words)))
        for count, words in groupby(sorted(puzzle.words, key=length), key=length)
    ]


def sheet(puzzle: Crossword, look: Look) -> Page:
    figure, cells = _figure(puzzle), puzzle.cells
    firsts = [word.at for word in puzzle.words] if look.options.hints else []
    figure.glyphs = {at: (cells[at], "strong") for at in [*puzzle.given, *firsts]}
    if puzzle.fill_in:
        return look.page(figure, [look.say("fill-in")], _by_length(puzzle, look), key=False)
    banked = [
        word
        for word in puzzle.words
        if either(look.options.word_bank, puzzle.word_bank) or not word.clue
    ]
    listings = [
        *_by_direction(puzzle, look, key=False),
        Listing(look.say("word-bank"), _alphabetical(banked)),
    ]
    return look.page(figure, [look.say("solve")], listings, key=False)


def key(puzzle: Crossword, look: Look) -> Page:
    figure = _figure(puzzle)
    figure.glyphs = {
        at: (letter, "strong" if at in puzzle.given else "plain")
        for at, letter in puzzle.cells.items()
    }
    listed = not puzzle.fill_in and len(puzzle.words) <= MOST_LISTED_ON_KEY
    return look.page(figure, [], _by_direction(puzzle, look, key=True) if listed else [], key=True)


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
    return replace(page, code="\n".join([measures(puzzle), *left_out, page.code]))
