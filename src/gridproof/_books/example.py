"""Puzzles to show solved, on the how-to-play page and the cover, that spoil none of the book's."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridproof._core.errors import GridproofError
from gridproof._core.options import declared
from gridproof._core.puzzle import Puzzle, WordPuzzle
from gridproof._engine.editing import words_of
from gridproof._engine.making import make
from gridproof._kinds import KINDS, page_of
from gridproof._kinds.kind import Kind
from gridproof._language import themes
from gridproof._language.dictionary import english
from gridproof._language.languages import known_code
from gridproof._language.wordlist import Item, WordList
from gridproof._sheets.options import LookOptions

MOST_LETTERS, MOST_CANDIDATES = 5, 12
EXAMPLE_THEMES = ("farm", "weather", "music")


def _hides_words(puzzle: Puzzle) -> bool:
    """Return whether its sheet has clues or scrambles, so that its words are the answers."""
    listings = page_of(puzzle, LookOptions(), False).listings
    return any(each.sentences or each.rules for each in listings)


def _short_words(puzzles: Sequence[Puzzle]) -> WordList:
    """The book's own, so that they are in its language and suit its readers."""
    words = [word for each in puzzles if isinstance(each, WordPuzzle) for word in each.words]
    listed = (word for word in words if not word.bonus)
    short = {word.letters: word for word in listed if 1 < len(word.letters) <= MOST_LETTERS}
    items = [Item(w.text, w.clue, None, "".join(w.letters), w.picture) for w in short.values()]
    if any(map(_hides_words, puzzles)):
        # Its own answers would be given away. Only English has others to draw on.
        if known_code(puzzles[0].language) != "en":
            return WordList(())
        used = {word.text.lower() for word in words}
        others = (item for name in EXAMPLE_THEMES for item in themes.theme(name).words._items)
        items = [
            each for each in others if len(each.text) <= MOST_LETTERS and each.text not in used
        ]
    items.sort(key=lambda each: (abs(len(each.form or each.text) - 4), len(each.clue or "") > 40))
    return WordList(tuple(items[:MOST_CANDIDATES]))


def _made_like(model: Puzzle, words: WordList, options: Mapping[str, object]) -> Puzzle | None:
    kind: Kind[Puzzle, Any] = KINDS[model.kind]
    if kind.scored and not (model._dictionary or english()).is_shipped:
        return None
    options = dict(options)
    if kind.from_list:
        options["language"] = known_code(model.language)
    # A book that runs only across and down shows no diagonal.
    if "directions" in declared(kind.options) and "directions" in model._options_used():
        options["directions"] = model._options_used()["directions"]
    try:
        recipe = kind.recipe(words if kind.from_list else None, kind.options.of(options))
        return make(recipe, recipe.seed)
    except GridproofError:
        return None


def worked_example(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """A tiny one of these puzzles' kind. None if there is none, and then the rules stand alone."""
    options = {**KINDS[puzzles[0].kind].example_options, "seed": 1}
    return _made_like(puzzles[0], _short_words(puzzles), options)


def twin_of(puzzle: Puzzle) -> Puzzle | None:
    """Return another puzzle of the same words or size, unless its words are its answers."""
    if _hides_words(puzzle):
        return None
    if isinstance(puzzle, WordPuzzle):
        twin = _made_like(puzzle, words_of(puzzle), {"seed": "cover"})
    else:
        twin = _made_like(puzzle, WordList(()), {"seed": "cover", "size": puzzle.size})
    return twin if twin and twin.id != puzzle.id else None
