"""Making ready an edit of an earlier puzzle, which `keep` names."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from gridproof._core.errors import InputError
from gridproof._core.options import declared
from gridproof._core.puzzle import WordPuzzle
from gridproof._files.inputs import forget
from gridproof._kinds import KINDS
from gridproof._kinds.kind import Kind, Recipe
from gridproof._kinds.options import ListOptions, PuzzleOptions
from gridproof._language.languages import known_code
from gridproof._language.wordlist import Item, WordList

from .checking import puzzle_in

OptionsT = TypeVar("OptionsT", bound=PuzzleOptions)

# These chose the old words, and the new ones are given.
_NOT_INHERITED = ("theme", "pick", "keep")


def for_edit(
    kind: Kind[Any, Any], options: OptionsT, words: WordList | None, given: Collection[str]
) -> tuple[OptionsT, WordList | None]:
    """The old puzzle supplies each option that was not `given`, and the words if there are none."""
    if not isinstance(options, ListOptions) or options.keep is None:
        return options, words
    old = puzzle_in(options.keep, None)
    if not isinstance(old, WordPuzzle) or old.kind != kind.name:
        raise InputError(
            f"`keep` is a {KINDS[old.kind].label.lower()}, which cannot be edited as a "
            f"{kind.label.lower()}. Give one of that kind."
        )
    if isinstance(options.keep, str | os.PathLike):
        forget(options.keep)  # The edit may be saved over it.
    made_with = old._made_with() | {"language": known_code(old.language)}
    if options.level:
        made_with = {k: v for k, v in made_with.items() if k not in kind.set_by_level}
    inherited: dict[str, Any] = {}
    for name, option in declared(type(options)).items():
        if made_with.get(name) is not None and name not in (*given, *_NOT_INHERITED):
            with suppress(ValueError):  # Another program's record may hold anything.
                inherited[name] = option.parse(made_with[name])
    if words is None and not options.theme:
        words = words_of(old)
    return replace(options, keep=old, **inherited), words


def words_of(puzzle: WordPuzzle) -> WordList:
    listed = (word for word in puzzle.words if not word.bonus)
    return WordList(
        tuple(Item(w.text, w.clue, None, "".join(w.letters), w.picture) for w in listed)
    )


def require_one_if_edit(recipe: Recipe[Any], count: int) -> None:
    if recipe.is_edit and (count > 1 or len(recipe.levels) > 1):
        raise InputError(
            "`keep` edits one puzzle. Leave out `copies` and `alternatives`, and give one `level`."
        )
