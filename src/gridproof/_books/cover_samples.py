"""What a cover shows of its book: a grid, sample pages and drawings. None gives an answer away."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, zip_longest

from gridproof._api.recipes import recipe_for
from gridproof._base.errors import GridproofError
from gridproof._base.images import is_image
from gridproof._base.options import declared
from gridproof._kinds import KINDS
from gridproof._output.options import LookOptions
from gridproof._output.page import Loop, Page
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words import pictures
from gridproof._words.languages import known_code
from gridproof._words.spelling import speller_for

from .manuscript import BookPuzzle
from .options import InteriorOptions
from .paging import page_in_book, repeated_instructions

SAMPLE_PAGES = 3
SIDE = 8  # of the front's grid, whose letters must show in a thumbnail
LEAST_WORDS, MOST_FOUND, MOST_CROSSED = 3, 4, 7  # in that grid
MOST_CANDIDATES, BEST_LENGTH = 24, 6
# Phrases about solving, whose words can fill a grid when the book's own words are all answers.
SOLVING_PHRASES = ("across", "down", "answers", "hint", "check", "example", "close", "time")
LEAST_DRAWINGS, MOST_DRAWINGS = 4, 16
SOLVING_DRAWINGS = ("✏", "🔍", "💡", "☕", "🧩", "👓", "📖")


def _spread(contents: Sequence[BookPuzzle], count: int) -> list[int]:
    """Return the indexes of so many puzzles, evenly spaced through the book."""
    return list(dict.fromkeys(n * len(contents) // count for n in range(count)))


def _words_in(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,.:;!?&·(){}]+", text) if word]


def sample_pages(contents: Sequence[BookPuzzle], options: InteriorOptions) -> list[Page]:
    """Return a few of the book's sheets, unsolved, and of different kinds where it has several."""
    one_of_each = {each.puzzle.kind: n for n, each in reversed(list(enumerate(contents)))}
    indexes = dict.fromkeys([*one_of_each.values(), *_spread(contents, SAMPLE_PAGES)])
    repeats = set(repeated_instructions(contents, options))
    chosen = sorted(islice(indexes, SAMPLE_PAGES))
    return [page_in_book(contents[n], n, has_instructions=n not in repeats) for n in chosen]


def topic_drawings(contents: Sequence[BookPuzzle], title: str) -> list[str]:
    """Return emoji for words that the sheets print, or else for the titles, or else for solving."""
    some = [contents[n] for n in _spread(contents, 2 * MOST_DRAWINGS)]
    # This style decorates a sheet with the words that it prints, and never with its answers.
    sheets = [each.puzzle.page(replace(each.look, style="playful")) for each in some]
    in_turns = chain.from_iterable(zip_longest(*(sheet.drawings for sheet in sheets)))
    found = dict.fromkeys(each for each in in_turns if each and not is_image(each))
    titles = _words_in(" ".join([title, *(sheet.title for sheet in sheets)]))
    named = (pictures.find(word, sheets[0].words_language) for word in titles)
    for more in (filter(None, named), SOLVING_DRAWINGS):
        if len(found) < LEAST_DRAWINGS:
            found |= dict.fromkeys(more)
    return list(found)[:MOST_DRAWINGS]


def _open_words(contents: Sequence[BookPuzzle], options: LookOptions) -> list[str]:
    """Return words that are no puzzle's secret: listed words, then titles, then solving words."""
    first = contents[0].puzzle
    spell, say = speller_for(known_code(first.language)).spell, first.look(options).say
    listed, unwanted = [], set()
    for puzzle, look, _, _ in contents:
        if isinstance(puzzle, ListPuzzle):
            listings = puzzle.page(look).listings
            printed = {text.casefold() for each in listings for _, text in each.items}
            for word in puzzle.word_list().items:
                if word.text.casefold() not in printed:
                    unwanted.add(spell(word.text))
                elif puzzle.language == first.language:
                    listed.append(word.text)
    titles = _words_in(" ".join(each.puzzle.title for each in contents))
    phrases = _words_in(" ".join(map(say, SOLVING_PHRASES)))
    is_translated = say.code == known_code(first.language)
    found: list[str] = []
    for texts in (listed, titles, phrases if is_translated else []):
        usable = []
        for text in texts[:MOST_CANDIDATES]:
            letters = spell(text)
            least = 4 if text.isascii() else 2  # This leaves out "the" and "and".
            is_plain = not any(c.isdigit() or c in "/()[]" for c in text)
            if is_plain and least <= len(letters) <= SIDE and letters not in unwanted:
                unwanted.add(letters)
                usable.append(text)
        found += sorted(usable, key=lambda text: abs(len(text) - BEST_LENGTH))
    return found


def _small_puzzle(contents: Sequence[BookPuzzle], options: LookOptions) -> Puzzle | None:
    """Return a small puzzle like the book's first, which is not in the book, if one can be made."""
    model = contents[0].puzzle
    kind, figure = KINDS[model.kind], model.page(options, key=True).figure
    words = _open_words(contents, options)
    given = {"seed": "cover", "effort": 0.05, "language": known_code(model.language)}
    most = MOST_CROSSED
    if figure and not figure.boxes:
        slanted = any(a[0] != b[0] and a[1] != b[1] for a, b, _ in figure.loops)
        given |= {"size": SIDE, "directions": "medium" if slanted else "easy"}
        most = MOST_FOUND
    given = {name: value for name, value in given.items() if name in declared(kind.option_group)}
    for count in range(min(most, len(words)), LEAST_WORDS - 1, -1):
        with suppress(GridproofError):
            clued = dict.fromkeys(words[:count], "?")
            made: Puzzle = recipe_for(kind, clued, given).make()
            if all(made.grid != each.puzzle.grid for each in contents):
                return made
    return None


def showpiece(contents: Sequence[BookPuzzle], options: LookOptions) -> tuple[Page, list[Loop]]:
    """Return the front's puzzle, and the words to mark as found in its grid.

    It is a solved grid made for the cover. Where none can be made, it is the first sheet, unsolved.
    """
    puzzle, look, _, _ = contents[0]
    has_words_in_a_grid = isinstance(puzzle, ListPuzzle) and puzzle.grid
    small = _small_puzzle(contents, options) if has_words_in_a_grid else None
    page = small.page(options, key=True) if small else puzzle.page(look)
    if not (figure := page.figure):
        return page, []
    found = [loop for loop in figure.loops if small and not loop.dashed]
    if small:
        bold = figure.glyphs.items()
        figure = replace(figure, glyphs={at: (c, "strong") for at, (c, _) in bold}, loops=[])
    return replace(page, figure=figure, listings=[], drawings=()), found
