"""A tiny puzzle to show, solved, on the how-to-play page."""

from collections.abc import Sequence
from typing import Any

from gridproof._core.errors import GridproofError
from gridproof._core.puzzle import Puzzle, WordPuzzle
from gridproof._engine.making import make
from gridproof._kinds import KINDS
from gridproof._kinds.kind import Kind
from gridproof._language.dictionary import english
from gridproof._language.languages import known_code
from gridproof._language.wordlist import Item, WordList

MOST_LETTERS, MOST_CANDIDATES = 5, 12


def _short_words(puzzles: Sequence[Puzzle]) -> WordList:
    """The book's own, so that they are in its language and suit its readers."""
    words = (word for each in puzzles if isinstance(each, WordPuzzle) for word in each.words)
    short = {word.letters: word for word in words if 1 < len(word.letters) <= MOST_LETTERS}
    chosen = sorted(short.values(), key=lambda w: (abs(len(w.letters) - 4), len(w.clue or "") > 40))
    items = (Item(w.text, w.clue, None, "".join(w.letters), w.picture) for w in chosen)
    return WordList(tuple(items)[:MOST_CANDIDATES])


def worked_example(puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """Of these puzzles' kind. None if their words make none, and then the rules stand alone."""
    first = puzzles[0]
    kind: Kind[Puzzle, Any] = KINDS[first.kind]
    if kind.scored and not (first._dictionary or english()).is_shipped:
        return None
    options = {**kind.example_options, "seed": 1}
    if kind.from_list:
        options["language"] = known_code(first.language)
    if "directions" in options:  # A book that runs only across and down shows no diagonal.
        options["directions"] = first._options_used().get("directions", options["directions"])
    try:
        recipe = kind.recipe(
            _short_words(puzzles) if kind.from_list else None, kind.options.of(options)
        )
        return make(recipe, recipe.seed)
    except GridproofError:
        return None
