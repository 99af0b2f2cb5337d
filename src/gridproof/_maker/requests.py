"""Reading the fields of a request.

A request is text from a stranger, so no option in one may name a file.
"""

import base64
from collections.abc import Mapping
from typing import Any, TypeVar

from gridproof._api.documents import Unchecked
from gridproof._base import limits
from gridproof._base.errors import InputError, quoted
from gridproof._base.images import is_image, is_picture
from gridproof._base.options import Options, one_of, parsed, short_text, text
from gridproof._base.progress import quietly
from gridproof._base.reading import TOO_LARGE
from gridproof._kinds import KINDS, plain_kinds
from gridproof._output.options import SheetOptions
from gridproof._output.saving import REMEMBERED, recall_look
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Kind
from gridproof._words.lists.given import given_list, typed_list
from gridproof._words.lists.options import ReadOptions
from gridproof._words.notation import first_form
from gridproof._words.options import LetterOptions
from gridproof._words.pictures import emoji_in
from gridproof._words.wordlist import Item, WordList, tidy

OptionsT = TypeVar("OptionsT", bound=Options)
Request = Mapping[str, Any]
Reply = dict[str, Any]


def given_in(request: Request, name: str) -> dict[str, Any]:
    given = request.get(name) or {}
    if not isinstance(given, dict):
        raise InputError(f'"{name}" must be an object of options.')
    return given


def options_in(group: type[OptionsT], request: Request, name: str) -> OptionsT:
    given = given_in(request, name)
    group.require_no_files(given)
    return group.of(given)


def letters_in(request: Request) -> LetterOptions:
    return LetterOptions.among(given_in(request, "options"))


def look_in(request: Request, puzzle: Puzzle) -> SheetOptions:
    """Return the request's look or, if it has none, the one that the puzzle was saved with."""
    if "look" in request:
        return options_in(SheetOptions, request, "look")
    return SheetOptions.of(recall_look(puzzle, REMEMBERED, quietly))


def objects_in(request: Request, name: str) -> list[Request]:
    """Return a field that has an object for each puzzle."""
    items = request.get(name)
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise InputError(f'"{name}" must be a list of objects.')
    if not items:
        raise InputError("There are no puzzles. Choose at least one.")
    if len(items) > limits.PAGES:
        raise InputError(f"That is past the limit of {limits.PAGES:,} {name}. Use fewer.")
    return items


def upload_in(request: Request) -> tuple[bytes, str]:
    """Return a file's bytes and its name, which is only a label and is never opened."""
    try:
        data = base64.b64decode(text(request.get("data")), validate=True)
    except ValueError:
        raise InputError('"data" must be the file\'s bytes in base64.') from None
    name = parsed("name", short_text, request.get("name", "The file"))
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{name} is {TOO_LARGE}. Split it.")
    return data, name


def _item(row: Request) -> Item:
    """Return a row as an item. If it has no `form`, textbook notation is read as in a list."""
    names = ("text", "clue", "picture", "sentence")
    word, clue, picture, sentence = (parsed(name, text, row.get(name) or "") for name in names)
    word = tidy(word)
    form = parsed("form", text, row.get("form", first_form(word[: limits.CLUE_CHARACTERS])))
    drawn = picture if is_picture(picture) and is_image(picture) else emoji_in(picture)
    if picture.strip() and not drawn:
        raise InputError(
            f"{quoted(word)} has a picture that cannot be drawn. Give one emoji.", [word]
        )
    form = form if form != word else ""
    return Item(word, tidy(clue), None, form or None, drawn or "", tidy(sentence) or None)


def words_in(request: Request) -> WordList:
    """Return the request's `words`, which may be text, a list, an object or a list of rows."""
    words = request.get("words")
    if isinstance(words, str):
        reading = options_in(ReadOptions, request, "reading")
        return typed_list(words, "Your list", reading, letters_in(request).language)
    if not isinstance(words, list | dict):
        raise InputError('"words" must be text, a list of words, or an object of word to clue.')
    if isinstance(words, list) and all(isinstance(row, dict) for row in words):
        return WordList(tuple(map(_item, words)))
    return given_list(words)


def list_in(request: Request) -> WordList | None:
    """Return the request's words. It has none if it names a theme, or a kind that takes no list."""
    return None if request.get("words") is None else words_in(request)


def kind_in(request: Request) -> Kind:
    return KINDS[parsed("kind", one_of(*plain_kinds()), request.get("kind"))]


def puzzle_from(document: object) -> Puzzle:
    """Return the proven puzzle of a document, if the maker has its kind."""
    for name, kind in KINDS.items():
        if isinstance(document, dict) and document.get("kind") == name and kind.extra:
            raise InputError(
                f"The maker cannot show a {kind.puzzle.label.lower()}. Use `gridproof render`."
            )
    return Unchecked("The puzzle", document).opened()
