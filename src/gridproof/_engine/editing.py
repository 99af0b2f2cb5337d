"""Making ready an edit of an earlier puzzle, which `keep` names."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from gridproof._core.errors import InputError
from gridproof._core.options import declared
from gridproof._core.progress import Progress
from gridproof._core.puzzle import WordPuzzle
from gridproof._files.inputs import forget
from gridproof._kinds import KINDS
from gridproof._kinds.kind import Kind, Recipe
from gridproof._kinds.options import ListOptions, PuzzleOptions
from gridproof._language.languages import known_code
from gridproof._language.spelling import Speller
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
    options = replace(options, keep=old, **inherited)
    if words is not None:
        return options, _filled_out(words, old, options.speller)
    return options, None if options.theme else words_of(old)


def _filled_out(words: WordList, old: WordPuzzle, speller: Speller) -> WordList:
    """Give each kept word whatever the new list does not replace: its clue and its picture."""
    by_letters = {word.letters: word for word in old.words}
    by_text = {word.text.casefold(): word for word in old.words}

    def filled(item: Item) -> Item:
        was = by_letters.get(item.spelled(speller)) or by_text.get(item.text.casefold())
        if not was:
            return item
        return item._replace(clue=item.clue or was.clue, picture=item.picture or was.picture)

    return replace(words, _items=tuple(map(filled, words._items)))


class _Retitled(Recipe[Any]):
    """An edit that changes at most the title, and so needs no generator."""

    is_edit = True

    def __init__(self, old: WordPuzzle, title: str) -> None:
        self._puzzle = replace(old, title=title, notes=())
        self.seed, self.notes = old.seed or 0, list(old.notes)

    def drafts(self, seed: int, progress: Progress) -> Iterator[WordPuzzle]:
        yield self._puzzle

    def signature(self) -> object:
        return self._puzzle.id


def recipe_for(
    kind: Kind[Any, Any], options: OptionsT, words: WordList | None, given: Mapping[str, object]
) -> Recipe[Any]:
    """Return the recipe for these words and options, which were read from those `given`."""
    changes = (declared(type(options)).keys() & given) - {"keep", "title"}
    edited, listed = for_edit(kind, options, words, given)
    old = edited.keep if isinstance(edited, ListOptions) else None
    if isinstance(old, WordPuzzle) and words is None and not changes:
        return _Retitled(old, edited.title)
    # Whoever reads the instructions would see their own language's rude words in the grid.
    remembered = old._look if isinstance(old, WordPuzzle) else {}
    readers = known_code(str(given.get("sheet_language") or remembered.get("sheet_language")))
    if readers not in (None, "en", edited.language) and hasattr(edited, "avoid_language"):
        edited = replace(cast(Any, edited), avoid_language=(*edited.avoid_language, readers))
    return kind.recipe(listed, edited)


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
