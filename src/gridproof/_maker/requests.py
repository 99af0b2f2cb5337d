"""Reading a request, and the parts that several replies have.

A request is text from a stranger, so no option in one may name a file.
"""

import base64
from collections.abc import Mapping
from typing import Any, TypeVar

from gridproof._api.documents import Unchecked
from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.options import Options, one_of, parsed, short_text, text
from gridproof._base.reading import TOO_LARGE
from gridproof._kinds import KINDS, plain_kinds
from gridproof._output.markup import figure_svg, page_html
from gridproof._output.options import SheetOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._puzzle.recipe import Kind
from gridproof._words.options import LetterOptions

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


def shown(puzzle: Puzzle, look: SheetOptions) -> Reply:
    sheet, key = (puzzle.proven().page(look, key) for key in (False, True))
    return {
        "document": puzzle.document(),
        "verdict": "proven",
        "notes": list(puzzle.notes),
        "sheet": page_html(sheet),
        "key": page_html(key),
        "figure": figure_svg(sheet),
    }


def puzzle_from(document: object) -> Puzzle:
    for kind in KINDS.values():
        if isinstance(document, dict) and document.get("kind") == kind.puzzle.kind and kind.extra:
            raise InputError(
                f"The maker cannot show a {kind.puzzle.label.lower()}. Use `gridproof render`."
            )
    return Unchecked("The puzzle", document).opened()


def kind_in(request: Request) -> Kind:
    return KINDS[parsed("kind", one_of(*plain_kinds()), request.get("kind"))]


def objects_in(request: Request, name: str, most: int) -> list[Request]:
    items = request.get(name)
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise InputError(f'"{name}" must be a list of objects.')
    if len(items) > most:
        raise InputError(f"That is past the limit of {most:,} {name}. Use fewer.")
    return items


def upload_in(request: Request) -> tuple[bytes, str]:
    """A file's bytes, and its name, which is a label and is never opened."""
    try:
        data = base64.b64decode(text(request.get("data")), validate=True)
    except ValueError:
        raise InputError('"data" must be the file\'s bytes in base64.') from None
    name = parsed("name", short_text, request.get("name", "The file"))
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{name} is {TOO_LARGE}. Split it.")
    return data, name


def attached(name: str, data: bytes) -> Reply:
    return {"name": name, "data": base64.b64encode(data).decode()}
