"""What the maker page asks of the engine. Plain Python, the same in a server and in a browser.

A request is text from a stranger, so no option here may name a file.
"""

import base64
import json
from collections.abc import Callable, Mapping
from typing import Any

from gridproof._api.inputs import Source
from gridproof._api.make import RECIPES, recipe_of
from gridproof._api.puzzle import proven
from gridproof._core import limits
from gridproof._core.errors import GridproofError, InputError, NoPuzzleError, quoted
from gridproof._core.kinds import from_document
from gridproof._core.options import (
    Settings,
    declared,
    one_of,
    parsed,
    resolve,
    short_text,
    subset,
    text,
)
from gridproof._engine.checking import Proven, speller_of
from gridproof._engine.options import AlternativeOptions, LetterOptions
from gridproof._files.archive import TOO_LARGE
from gridproof._files.documents import parse_json
from gridproof._kinds.crossword.recipe import CrosswordRecipe
from gridproof._kinds.wordsearch.shapes import drawings
from gridproof._language import themes
from gridproof._language.languages import LANGUAGES
from gridproof._language.wordlist import WordList
from gridproof._lists.load import given_list, read_list, typed_list
from gridproof._lists.options import ReadOptions
from gridproof._outputs.writers import WRITERS
from gridproof._sheets.kinds import page_of
from gridproof._sheets.markup import figure_svg, page_html
from gridproof._sheets.options import SheetOptions

Request = Mapping[str, Any]
Reply = dict[str, Any]
MOST_WORDS_SHOWN = 1_000


def _group(request: Request, name: str) -> dict[str, Any]:
    group = request.get(name) or {}
    if not isinstance(group, dict):
        raise InputError(f'"{name}" must be an object of options.')
    if group.get("font") is not None:
        raise InputError("A request cannot name a font file. Use the command line for that.")
    if group.get("shape") is not None:
        parsed("shape", one_of(*drawings()), group["shape"])
    return group


def _wordlist(request: Request) -> WordList | None:
    words = request.get("words")
    if isinstance(words, str):
        return typed_list(words, "Your list", resolve(ReadOptions, _group(request, "reading")))
    if words is not None and not isinstance(words, list | dict):
        raise InputError('"words" must be text, a list of words, or an object of word to clue.')
    return None if words is None else given_list(words)


def _letter_settings(request: Request) -> Settings:
    return resolve(LetterOptions, subset(LetterOptions, _group(request, "options")))


def _shown(made: Proven, request: Request) -> Reply:
    """Only a `Proven` gets here, which is what lets the page say that the key was checked."""
    puzzle, look = from_document(made.document), resolve(SheetOptions, _group(request, "look"))
    sheet, key = (page_of(puzzle, look, key) for key in (False, True))
    return {
        "document": made.document,
        "verdict": "proven",
        "notes": list(made.notes),
        "sheet": page_html(sheet),
        "key": page_html(key),
        "figure": figure_svg(sheet.figure, sheet.title, sheet.rtl),
    }


def _given_puzzle(request: Request) -> Proven:
    document = request.get("document")
    if isinstance(document, dict) and document.get("kind") == "blocks":
        raise InputError("The maker is for word searches and crosswords. Use `gridproof render`.")
    return proven(Source("The puzzle", document))


def words(request: Request) -> Reply:
    """How a typed list reads."""
    wordlist = _wordlist(request)
    if wordlist is None:
        raise InputError('Give the list as "words".')
    speller = speller_of(_letter_settings(request))
    shown = [
        {"text": word, "clue": clue, "letters": speller.spell(word[:MOST_WORDS_SHOWN])}
        for _, (word, clue) in zip(range(MOST_WORDS_SHOWN), wordlist, strict=False)
    ]
    return {"words": shown, "count": len(wordlist), "notes": list(wordlist.notes)}


def read(request: Request) -> Reply:
    """An uploaded file's words. Its name is a label, and is never opened."""
    try:
        data = base64.b64decode(text(request.get("data")), validate=True)
    except ValueError:
        raise InputError('"data" must be the file\'s bytes in base64.') from None
    name = parsed("name", short_text, request.get("name", "The file"))
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{name} is {TOO_LARGE}. Split it.")
    reading = resolve(ReadOptions, _group(request, "reading"))
    wordlist = read_list(data, name, reading, _letter_settings(request)["language"])
    return {
        "words": [{"text": w, "clue": clue} for w, clue in wordlist],
        "notes": list(wordlist.notes),
    }


def make(request: Request) -> Reply:
    kind = RECIPES[parsed("kind", one_of(*RECIPES), request.get("kind"))]
    resolve(SheetOptions, _group(request, "look"))  # Refused now, not after the work.
    count = resolve(AlternativeOptions, subset(AlternativeOptions, request))["alternatives"]
    recipe = recipe_of(kind, _wordlist(request), resolve(kind.options, _group(request, "options")))
    if count and not isinstance(recipe, CrosswordRecipe):
        raise InputError("Only crosswords have alternatives. Leave that out.")
    made = (
        recipe.alternatives(count)
        if isinstance(recipe, CrosswordRecipe) and count
        else [recipe.make(recipe.seed)]
    )
    return {"puzzles": [_shown(each, request) for each in made], "notes": recipe.notes}


def check(request: Request) -> Reply:
    """Prove a document again, and draw it."""
    return _shown(_given_puzzle(request), request)


def render(request: Request) -> Reply:
    suffix = "." + parsed("format", one_of(*(name[1:] for name in WRITERS)), request.get("format"))
    look, document = resolve(SheetOptions, _group(request, "look")), _given_puzzle(request).document
    files = [
        {
            "name": f"{document['kind']}{ending}{suffix}",
            "data": base64.b64encode(b"".join(chunks)).decode(),
        }
        for ending, chunks in WRITERS[suffix]([document], look)
    ]
    return {"files": files}


ROUTES: dict[str, Callable[[Request], Reply]] = {
    f.__name__: f for f in (words, read, make, check, render)
}


def answer(route: str, body: str | bytes) -> tuple[int, str]:
    """An HTTP status, and the reply as JSON."""
    try:
        request = parse_json(body, "The request")
        if not isinstance(request, dict):
            raise InputError(f"The request to {quoted(route)} must be a JSON object.")
        return 200, json.dumps(ROUTES[route](request))
    except GridproofError as error:
        status = 422 if isinstance(error, NoPuzzleError) else 400
        return status, json.dumps({"error": str(error), "words": error.words})


def choices() -> Reply:
    """What the form offers, so that it is usable before the engine has loaded."""
    groups = {name: kind.options for name, kind in RECIPES.items()} | {"look": SheetOptions}
    return {
        "options": {
            name: {
                key: {"help": o.help, "default": o.default} for key, o in declared(group).items()
            }
            for name, group in groups.items()
        },
        "languages": sorted(
            ([code, each.name] for code, each in LANGUAGES.items()), key=lambda p: p[1]
        ),
        "shapes": list(drawings()),
        "themes": {
            name: {"title": themes.theme(name).title, "words": list(themes.theme(name).words)}
            for name in themes.names()
        },
    }
