"""The functions that make one puzzle from a list."""

from collections.abc import Mapping
from typing import Any, TypeVar, Unpack

from gridproof._core.errors import InputError
from gridproof._core.options import Settings, resolve, subset
from gridproof._engine.checking import Proven
from gridproof._engine.options import AlternativeOptions, CrosswordOptions, WordSearchOptions
from gridproof._engine.recipe import Recipe
from gridproof._kinds.crossword.recipe import CrosswordRecipe
from gridproof._kinds.wordsearch.recipe import WordSearchRecipe
from gridproof._language.themes import theme
from gridproof._sheets.options import SheetOptions

from .inputs import Words, shape_of, wordlist_of
from .puzzle import Puzzle

R = TypeVar("R", bound=Recipe)


RECIPES: dict[str, type[Recipe]] = {"wordsearch": WordSearchRecipe, "crossword": CrosswordRecipe}


def recipe_of(kind: type[R], words: Words | None, settings: Settings) -> R:
    """Opens whatever the settings name, which the engine never does itself."""
    if (words is None) == (settings["theme"] is None):
        raise InputError('Give the words one way: a list, --words "cat,dog,owl", or --theme NAME.')
    if words is None:
        title, words = theme(settings["theme"])
        settings = settings | {"title": settings["title"] or title}
    if isinstance(settings.get("shape"), str):
        settings = settings | {"shape": shape_of(settings["shape"])}
    return kind(wordlist_of(words, settings["language"]), settings)


def _recipe(kind: type[R], words: Words | None, options: Mapping[str, Any]) -> R:
    for name in subset(SheetOptions, options):
        raise InputError(f"{name} is about how a puzzle is shown. Give it to the puzzle's save().")
    return recipe_of(kind, words, resolve(kind.options, options))


def _puzzle(recipe: Recipe, made: Proven) -> Puzzle:
    return Puzzle(Proven(made.document, (*recipe.notes, *made.notes)))


def make_wordsearch(words: Words | None = None, **options: Unpack[WordSearchOptions]) -> Puzzle:
    """A word search with every word placed, and no reading that its key lacks.

    The options are those of `gridproof wordsearch`, such as `size=15, directions="easy", seed=1`.
    Raises `InputError` for a bad list or option, and `NoPuzzleError` if the words do not fit.
    """
    recipe = _recipe(WordSearchRecipe, words, options)
    return _puzzle(recipe, recipe.make(recipe.seed))


def make_crossword(words: Words | None = None, **options: Unpack[CrosswordOptions]) -> Puzzle:
    """A crossword of every word, from a mapping of word to clue. Plain words make a fill-in.

    The options are those of `gridproof crossword`, such as `size=15, prefer="crossings", seed=1`.
    Raises `InputError` for a bad list or option, and `NoPuzzleError` if the words do not join.
    """
    recipe = _recipe(CrosswordRecipe, words, options)
    return _puzzle(recipe, recipe.make(recipe.seed))


def make_crossword_alternatives(
    words: Words | None, count: int, **options: Unpack[CrosswordOptions]
) -> list[Puzzle]:
    """`count` really different layouts of one list, best first; fewer if it has no more."""
    count = resolve(AlternativeOptions, {"alternatives": count})["alternatives"]
    recipe = _recipe(CrosswordRecipe, words, options)
    return [_puzzle(recipe, made) for made in recipe.alternatives(count)]
