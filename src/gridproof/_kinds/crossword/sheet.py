"""A crossword's sheet and key."""

import re
from itertools import groupby

from gridproof._core.puzzle import Entry
from gridproof._language.languages import known_code
from gridproof._language.spelling import speller_for
from gridproof._sheets.outlines import boxes, holes, outline
from gridproof._sheets.page import Figure, Listing, Look, Page, Strokes

from .value import Crossword

MOST_LISTED_ON_KEY = 40  # past this the grid, which has every answer, needs the page


def enumeration(entry: Entry, language: str) -> str:
    """In cells: (3,4) for "sea lion", and (1-3) for "T-rex"."""
    parts = re.split(r"([\s‐‑–—-]+)", entry.text)
    speller = speller_for(known_code(language))
    counts = [len(speller.spell(part)) for part in parts[::2]]
    if sum(counts) != len(entry.letters):  # Spelled by rules of the maker's own.
        return f"({len(entry.letters)})"
    marks = ["," if mark[0].isspace() else "-" for mark in parts[1::2]]
    pieces = "".join(f"{n}{mark}" for n, mark in zip(counts, [*marks, ""], strict=True) if n)
    return f"({pieces.rstrip(',-')})"


def _figure(puzzle: Crossword) -> Figure:
    cells = list(puzzle.cells)
    return Figure(
        puzzle.size,
        strokes=[Strokes("thin", boxes(cells)), Strokes("thick", outline(cells))],
        labels={} if puzzle.fill_in else {entry.at: str(entry.number) for entry in puzzle.entries},
        shaded=holes(cells, puzzle.size),  # or a gap would look like a square to fill
        margin=0.05,
        boxes=cells,
    )


def _by_direction(puzzle: Crossword, look: Look, key: bool) -> list[Listing]:
    def words(entry: Entry) -> str:
        return (
            entry.text if key else f"{entry.clue or '…'}\xa0{enumeration(entry, puzzle.language)}"
        )

    return [
        Listing(look.say(name), [(str(e.number), words(e)) for e in entries], sentences=True)
        for name, entries in (("across", puzzle.across), ("down", puzzle.down))
    ]


def _alphabetical(entries: list[Entry]) -> list[tuple[str, str]]:
    """Not in the list's order or the grid's, either of which could give places away."""
    return [("", entry.text) for entry in sorted(entries, key=lambda entry: entry.letters)]


def _by_length(puzzle: Crossword, look: Look) -> list[Listing]:
    def length(entry: Entry) -> int:
        return len(entry.letters)

    return [
        Listing(look.say("length", count=count), _alphabetical(list(entries)))
        for count, entries in groupby(sorted(puzzle.entries, key=length), key=length)
    ]


def sheet(puzzle: Crossword, look: Look) -> Page:
    figure, cells = _figure(puzzle), puzzle.cells
    firsts = [entry.at for entry in puzzle.entries] if look.settings["hints"] else []
    figure.glyphs = {at: (cells[at], "strong") for at in [*puzzle.given, *firsts]}
    if puzzle.fill_in:
        return look.page(figure, [look.say("fill-in")], _by_length(puzzle, look), key=False)
    banked = [entry for entry in puzzle.entries if look.settings["word_bank"] or not entry.clue]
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
    listed = not puzzle.fill_in and len(puzzle.entries) <= MOST_LISTED_ON_KEY
    return look.page(figure, [], _by_direction(puzzle, look, key=True) if listed else [], key=True)
