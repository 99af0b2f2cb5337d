"""A word search's sheet and key."""

from collections.abc import Sequence
from dataclasses import replace

from gridproof._core.geometry import STEPS, Direction, Position, mirrored, run
from gridproof._core.puzzle import PlacedWord
from gridproof._language.clues import pattern
from gridproof._language.languages import known_code
from gridproof._language.spelling import speller_for
from gridproof._sheets.options import either
from gridproof._sheets.outlines import boxes, outline
from gridproof._sheets.page import (
    MARGIN,
    Figure,
    Ink,
    Listing,
    Look,
    Loop,
    Page,
    Strokes,
    enumeration,
    part_mark,
)
from gridproof._sheets.text import padded, width

from .value import Message, WordSearch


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
        figure.panel, figure.margin = puzzle.size, MARGIN
    return figure


def _ways(puzzle: WordSearch, look: Look) -> str:
    if len(puzzle.directions) == len(STEPS):
        return look.say("all-ways")
    order = ["E", "S", "SE", "NE", "W", "N", "SW", "NW"]
    ways = [
        way for way in (map(mirrored, order) if puzzle.rtl else order) if way in puzzle.directions
    ]
    return look.say("ways", ways=look.say.series(list(map(look.say, ways))))


def _pattern(word: PlacedWord, look: Look, more: Sequence[int] = ()) -> str:
    given = {*word.given, *more}
    return look.cased(pattern(word.letters, given)) if given else ""


def needs_own_places(puzzle: WordSearch) -> bool:
    """Return whether circling RAIN inside RAINBOW would leave RAIN's letters in a message."""
    return bool(puzzle.message) and any(word.also for word in puzzle.words)


def _also_correct(puzzle: WordSearch, word: PlacedWord) -> Sequence[tuple[Position, Direction]]:
    return () if puzzle.message else word.also


def listed_words(puzzle: WordSearch, look: Look) -> list[PlacedWord]:
    """In the sheet's order. Sorting clues or scrambles by their answers would give those away."""
    words = [word for word in puzzle.words if not word.bonus]
    return look.ordered(words) if puzzle.show == "words" else words


def _words(words: list[PlacedWord], look: Look) -> Listing:
    texts, glossed = look.listed(words), look.options.translations
    if glossed:
        texts = [
            " – ".join(filter(None, [text, w.clue])) for text, w in zip(texts, words, strict=True)
        ]
    return Listing("", [("", text) for text in texts], sentences=glossed)


def _prompts(puzzle: WordSearch, listed: list[PlacedWord], look: Look) -> tuple[str, Listing]:
    """What the solver is told to do, and is given to go on."""
    if puzzle.show == "clues":
        lengths = (
            _pattern(w, look, look.telling_places(w, w.given)) or enumeration(w, puzzle.language)
            for w in listed
        )
        clues = (
            f"{look.clue(w)}\xa0{n}".lstrip("\xa0") for w, n in zip(listed, lengths, strict=True)
        )
        items = [(str(number), clue) for number, clue in enumerate(clues, 1)]
        return look.say("find-clues"), Listing("", items, sentences=True)
    if puzzle.show == "scrambled":
        # Joined, the letters of some scripts would change shape or merge.
        between = "" if all(c.isascii() for w in listed for c in w.scramble) else "\xa0"
        scrambles = [f"{look.cased(between.join(w.scramble))} {_pattern(w, look)}" for w in listed]
        return look.say("find-scrambled"), Listing(
            "", [("", each.strip()) for each in scrambles], rules=True
        )
    return look.say("find"), _words(listed, look)._replace(ticks=look.options.styled.ticks)


def _blanks(message: Message, language: str) -> str:
    lengths = [len(speller_for(known_code(language)).spell(word)) for word in message.text.split()]
    if sum(lengths) != len(message.letters):
        lengths = [1] * len(message.letters)
    return "\u2003\u2003 ".join(
        ("\xa0" if n <= 10 else " ").join(["___"] * n) for n in lengths if n
    )


def sheet(puzzle: WordSearch, look: Look) -> Page:
    figure, say = _figure(puzzle, look), look.say
    listed = listed_words(puzzle, look)
    task, prompts = _prompts(puzzle, listed, look)
    listings = [prompts._replace(pictures=[word.picture or "" for word in listed])]
    is_printed = look.options.word_bank or puzzle.show == "words"
    if is_printed and puzzle.show != "words":
        texts = look.listed(sorted(listed, key=lambda word: word.letters))
        listings.append(Listing(say("word-bank"), [("", text) for text in texts]))
    intro, blanks = [task, _ways(puzzle, look)], ""
    if either(look.options.hints, puzzle.hints):
        figure.loops = [Loop(at, at) for at in dict.fromkeys(word.at for word in listed)]
        intro.append(say("hints"))
    if needs_own_places(puzzle):
        intro.append(say("own-place"))
    if bonus := len(puzzle.words) - len(listed):
        intro += [say("bonus-count", count=bonus), say("bonus-message") if puzzle.message else ""]
    if message := puzzle.message:
        intro.append(
            say("message-all" if message.exact else "message-first", count=len(message.letters))
        )
        blanks = _blanks(message, puzzle.language)
    printed = listed if is_printed else ()
    return look.page(figure, intro, listings, key=False, closing=blanks, printed=printed)


def key(puzzle: WordSearch, look: Look) -> Page:
    figure, message = _figure(puzzle, look), puzzle.message
    inks: dict[Position, Ink] = {cell: "strong" for word in puzzle.words for cell in word.cells}
    inks |= dict.fromkeys(puzzle.leftovers[: len(message.letters)] if message else (), "plain")
    figure.glyphs = {at: (letter, inks.get(at, "faint")) for at, letter in puzzle.cells.items()}
    for word in puzzle.words:
        figure.loops.append(Loop(word.at, word.cells[-1]))
        for at, direction in _also_correct(puzzle, word):
            figure.loops.append(Loop(at, run(at, direction, len(word.letters))[-1], dashed=True))
    rule = look.say("own-place" if message else "also")
    intro = [rule] if any(word.also for word in puzzle.words) else []
    listing = _words(listed_words(puzzle, look), look)
    if puzzle.show == "clues":
        listing = listing._replace(
            items=[("", f"{n}. {text}") for n, (_, text) in enumerate(listing.items, 1)]
        )
    bonus = [word.text + look.cased(part_mark(puzzle, word)) for word in puzzle.words if word.bonus]
    foot = [
        message.text if message else "",
        f"{look.say('bonus')}: {look.say('comma').join(bonus)}" if bonus else "",
    ]
    closing = " · ".join(filter(None, foot))
    return look.page(figure, intro, [listing], key=True, closing=closing, printed=puzzle.words)


def _places(puzzle: WordSearch) -> Listing:
    def places(word: PlacedWord) -> str:
        starts = [(word.at, word.direction), *_also_correct(puzzle, word)]
        return "; also ".join(f"row {r + 1}, column {c + 1}, {way}" for (r, c), way in starts)

    texts = {word: word.text + part_mark(puzzle, word) for word in puzzle.words}
    columns = max(map(width, texts.values())) + 1
    items = [(padded(text, columns), places(word)) for word, text in texts.items()]
    return Listing("", items, sentences=True)


def for_text(puzzle: WordSearch, page: Page, key: bool) -> Page:
    if key:
        intro = page.intro if needs_own_places(puzzle) else ""  # The other is about outlines.
        return replace(page, intro=intro, listings=[_places(puzzle)])
    if not page.figure.loops:
        return page
    starts = sorted(f"{row + 1},{column + 1}" for (row, column), _, _ in page.figure.loops)
    return replace(page, closing=f"{page.closing}\nFirst letters (row,column): {'  '.join(starts)}")
