"""What the maker page asks of the engine. Plain Python, the same in a server and in a browser.

A request is text from a stranger, so no option here may name a file.
"""

import base64
import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from gridproof._api.making import shapes
from gridproof._core import limits
from gridproof._core.errors import GridproofError, InputError, NoPuzzleError, quoted
from gridproof._core.options import Options, declared, one_of, parsed, short_text, text
from gridproof._core.puzzle import Puzzle
from gridproof._engine import making
from gridproof._engine.checking import opened, proven
from gridproof._files.archive import TOO_LARGE
from gridproof._files.documents import parse_json
from gridproof._inputs.documents import Source
from gridproof._kinds import KINDS, list_kinds, page_of
from gridproof._kinds.options import AlternativeOptions, LetterOptions
from gridproof._language import themes
from gridproof._language.languages import LANGUAGES
from gridproof._language.wordlist import WordList
from gridproof._lists.load import given_list, read_list, typed_list
from gridproof._lists.options import ReadOptions
from gridproof._outputs.writers import COMMON, writers
from gridproof._sheets.markup import figure_svg, page_html
from gridproof._sheets.options import SheetOptions

OptionsT = TypeVar("OptionsT", bound=Options)
Request = Mapping[str, Any]
Reply = dict[str, Any]

MOST_WORDS_SHOWN = 1_000


def _given(request: Request, name: str) -> dict[str, Any]:
    given = request.get(name) or {}
    if not isinstance(given, dict):
        raise InputError(f'"{name}" must be an object of options.')
    return given


def _options(group: type[OptionsT], request: Request, name: str) -> OptionsT:
    given = _given(request, name)
    for key, option in declared(group).items():
        if option.names_file and given.get(key) is not None:
            if not option.built_in():
                raise InputError(
                    f"A request cannot name a {key} file. Use the command line for that."
                )
            parsed(key, one_of(*option.built_in()), given[key])
    return group.of(given)


def _wordlist(request: Request) -> WordList | None:
    words = request.get("words")
    if isinstance(words, str):
        reading = _options(ReadOptions, request, "reading")
        return typed_list(words, "Your list", reading, _letters(request).language)
    if words is not None and not isinstance(words, list | dict):
        raise InputError('"words" must be text, a list of words, or an object of word to clue.')
    return None if words is None else given_list(words)


def _letters(request: Request) -> LetterOptions:
    return LetterOptions.among(_given(request, "options"))


def _shown(puzzle: Puzzle, look: SheetOptions) -> Reply:
    sheet, key = (page_of(proven(puzzle), look, key) for key in (False, True))
    return {
        "document": puzzle._document(),
        "verdict": "proven",
        "notes": list(puzzle.notes),
        "sheet": page_html(sheet),
        "key": page_html(key),
        "figure": figure_svg(sheet),
    }


def _given_puzzle(request: Request) -> Puzzle:
    document = request.get("document")
    for kind in KINDS.values():
        if isinstance(document, dict) and document.get("kind") == kind.name and not kind.from_list:
            raise InputError(
                f"The maker cannot show a {kind.label.lower()}. Use `gridproof render`."
            )
    return opened(Source("The puzzle", document))


def words(request: Request) -> Reply:
    """How a typed list reads."""
    wordlist = _wordlist(request)
    if wordlist is None:
        raise InputError('Give the list as "words".')
    speller = _letters(request).speller
    shown = [
        {"text": item.text, "clue": item.clue, "letters": item.spelled(speller)}
        for item in wordlist._items[:MOST_WORDS_SHOWN]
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
    reading = _options(ReadOptions, request, "reading")
    wordlist = read_list(data, name, reading, _letters(request).language)
    return {
        "words": [{"text": w, "clue": clue} for w, clue in wordlist],
        "notes": list(wordlist.notes),
    }


def make(request: Request) -> Reply:
    kind = KINDS[parsed("kind", one_of(*list_kinds()), request.get("kind"))]
    look = _options(SheetOptions, request, "look")
    count = AlternativeOptions.among(request).alternatives
    recipe = kind.recipe(_wordlist(request), _options(kind.options, request, "options"))
    if count:
        made = making.alternatives(recipe, count)
    else:
        made = [making.make(each, each.seed) for each in recipe.each_level()]
    return {"puzzles": [_shown(each, look) for each in made], "notes": list(recipe.notes)}


def check(request: Request) -> Reply:
    """Prove a document again, and draw it."""
    return _shown(_given_puzzle(request), _options(SheetOptions, request, "look"))


def render(request: Request) -> Reply:
    formats = (suffix[1:] for suffix in writers())
    suffix = "." + parsed("format", one_of(*formats), request.get("format"))
    look, puzzle = _options(SheetOptions, request, "look"), _given_puzzle(request)
    files = [
        {
            "name": f"{puzzle.kind}{file.ending}{suffix}",
            "data": base64.b64encode(b"".join(file.chunks)).decode(),
        }
        for file in writers()[suffix]([puzzle], look)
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
    groups = {name: kind.options for name, kind in list_kinds().items()} | {"look": SheetOptions}
    return {
        "kinds": {
            name: {
                "label": kind.label,
                "formats": [suffix[1:] for suffix in (*COMMON, *kind.exports)],
                "alternatives": bool(kind.describe),
            }
            for name, kind in list_kinds().items()
        },
        "options": {
            name: {
                key: {"help": o.help, "default": o.default} for key, o in declared(group).items()
            }
            for name, group in groups.items()
        },
        "languages": sorted(
            ([code, each.name] for code, each in LANGUAGES.items()), key=lambda p: p[1]
        ),
        "shapes": shapes(),
        "themes": {
            name: {"title": themes.theme(name).title, "words": list(themes.theme(name).words)}
            for name in themes.names()
        },
    }
