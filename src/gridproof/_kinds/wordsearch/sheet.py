"""A word search's sheet and key."""

from dataclasses import replace

from gridproof._core.geometry import STEPS, Position, mirrored, run
from gridproof._core.puzzle import PlacedWord
from gridproof._language.languages import known_code
from gridproof._language.spelling import speller_for
from gridproof._sheets.outlines import boxes, outline
from gridproof._sheets.page import (
    Figure,
    Ink,
    Listing,
    Look,
    Loop,
    Page,
    Point,
    Strokes,
    enumeration,
)
from gridproof._sheets.text import padded, width

from .value import Message, WordSearch

FRAME = 0.2


def _figure(puzzle: WordSearch, look: Look) -> Figure:
    rows, columns = puzzle.size
    cells = puzzle.cells
    figure = Figure(
        puzzle.size, {at: (letter, "plain") for at, letter in cells.items()}, margin=0.05
    )
    if look.options.grid_lines:
        figure.strokes.append(Strokes("thin", boxes(cells)))
    if look.options.grid_lines or len(cells) < rows * columns:
        figure.strokes.append(Strokes("thick", outline(cells)))
    else:
        low, right, bottom = -FRAME, columns + FRAME, rows + FRAME
        frame: list[Point] = [(low, low), (right, low), (right, bottom), (low, bottom), (low, low)]
        figure.strokes.append(Strokes("thick", [frame]))
        figure.margin = FRAME
    return figure


def _ways(puzzle: WordSearch, look: Look) -> str:
    if len(puzzle.directions) == len(STEPS):
        return look.say("all-ways")
    order = ["E", "S", "SE", "NE", "W", "N", "SW", "NW"]
    ways = [
        way for way in (map(mirrored, order) if puzzle.rtl else order) if way in puzzle.directions
    ]
    return look.say("ways", ways=look.say.series(list(map(look.say, ways))))


def _words(words: list[PlacedWord], look: Look) -> Listing:
    """As typed, since "I" and "TV" are spelled so, unless the whole list is in capitals."""
    texts = [word.text for word in words]
    if "".join(texts).isupper():
        texts = [text if text == "I" else look.cased(text) for text in texts]
    return Listing("", [("", text) for text in texts])


def _pattern(word: PlacedWord, look: Look) -> str:
    """(C _ _), for a word that needs a letter to tell it from another."""
    shown = (look.cased(c) if i in word.given else "_" for i, c in enumerate(word.letters))
    return "({})".format("\xa0".join(shown)) if word.given else ""


def _prompts(puzzle: WordSearch, listed: list[PlacedWord], look: Look) -> tuple[str, Listing]:
    """What the solver is told to do, and is given to go on."""
    if puzzle.show == "clues":
        clues = [
            f"{e.clue}\xa0{_pattern(e, look) or enumeration(e, puzzle.language)}" for e in listed
        ]
        items = [(str(number), clue) for number, clue in enumerate(clues, 1)]
        return look.say("find-clues"), Listing("", items, sentences=True)
    if puzzle.show == "scrambled":
        # Joined, the letters of some scripts would change shape or merge.
        between = "" if all(c.isascii() for e in listed for c in e.scramble) else "\xa0"
        scrambles = [f"{look.cased(between.join(w.scramble))} {_pattern(w, look)}" for w in listed]
        items = [("", scramble.strip()) for scramble in scrambles]
        return look.say("find-scrambled"), Listing("", items)
    return look.say("find"), _words(listed, look)


def _blanks(message: Message, language: str) -> str:
    lengths = [len(speller_for(known_code(language)).spell(word)) for word in message.text.split()]
    if sum(lengths) != len(message.letters):
        lengths = [1] * len(message.letters)
    return "\u2003\u2003 ".join(
        ("\xa0" if n <= 10 else " ").join(["___"] * n) for n in lengths if n
    )


def sheet(puzzle: WordSearch, look: Look) -> Page:
    figure, say = _figure(puzzle, look), look.say
    listed = [word for word in puzzle.words if not word.bonus]
    task, listing = _prompts(puzzle, listed, look)
    intro, blanks = [task, _ways(puzzle, look)], ""
    if look.options.hints:
        figure.loops = [Loop(at, at) for at in dict.fromkeys(word.at for word in listed)]
        intro.append(say("hints"))
    if bonus := len(puzzle.words) - len(listed):
        intro.append(say("bonus-count", count=bonus))
    if message := puzzle.message:
        intro.append(
            say("message-all" if message.exact else "message-first", count=len(message.letters))
        )
        blanks = _blanks(message, puzzle.language)
    return look.page(figure, intro, [listing], key=False, closing=blanks)


def key(puzzle: WordSearch, look: Look) -> Page:
    figure, message = _figure(puzzle, look), puzzle.message
    inks: dict[Position, Ink] = {cell: "strong" for word in puzzle.words for cell in word.cells}
    inks |= dict.fromkeys(puzzle.leftovers[: len(message.letters)] if message else (), "plain")
    figure.glyphs = {at: (letter, inks.get(at, "faint")) for at, letter in puzzle.cells.items()}
    for word in puzzle.words:
        figure.loops.append(Loop(word.at, word.cells[-1]))
        for at, direction in word.also:
            figure.loops.append(Loop(at, run(at, direction, len(word.letters))[-1], dashed=True))
    intro = [look.say("also")] if any(word.also for word in puzzle.words) else []
    listing = _words([word for word in puzzle.words if not word.bonus], look)
    if puzzle.show == "clues":
        listing = Listing(
            "", [("", f"{n}. {text}") for n, (_, text) in enumerate(listing.items, 1)]
        )
    bonus = [word.text for word in puzzle.words if word.bonus]
    closing = [
        message.text if message else "",
        f"{look.say('bonus')}: {look.say('comma').join(bonus)}" if bonus else "",
    ]
    return look.page(figure, intro, [listing], key=True, closing=" · ".join(filter(None, closing)))


def _places(puzzle: WordSearch) -> Listing:
    def places(word: PlacedWord) -> str:
        starts = [(word.at, word.direction), *word.also]
        return "; also ".join(f"row {r + 1}, column {c + 1}, {way}" for (r, c), way in starts)

    columns = max(width(word.text) for word in puzzle.words) + 1
    items = [(padded(word.text, columns), places(word)) for word in puzzle.words]
    return Listing("", items, sentences=True)


def for_text(puzzle: WordSearch, page: Page, key: bool) -> Page:
    if key:
        return replace(page, intro="", listings=[_places(puzzle)])
    if not page.figure.loops:
        return page
    starts = sorted(f"{row + 1},{column + 1}" for (row, column), _, _ in page.figure.loops)
    return replace(page, closing=f"{page.closing}\nFirst letters (row,column): {'  '.join(starts)}")
