"""What the maker page asks of the engine. Plain Python, the same in a server and in a browser.

The routes here are public. Those of the page itself start with `_`, and may change.
"""

import json
from collections.abc import Callable

from gridproof._api.recipes import recipe_for
from gridproof._base.documents import parse_json
from gridproof._base.errors import GridproofError, InputError, NoPuzzleError, quoted
from gridproof._base.options import declared, one_of, parsed
from gridproof._kinds import output_suffixes, plain_kinds
from gridproof._output import style
from gridproof._output.options import SheetOptions
from gridproof._output.writers import WRITERS, Shown, writer_for
from gridproof._puzzle.options import AlternativeOptions
from gridproof._words import themes, wording
from gridproof._words.languages import LANGUAGES
from gridproof._words.lists.load import given_list, read_list, typed_list
from gridproof._words.lists.options import ReadOptions
from gridproof._words.wordlist import WordList

from . import drafting, handing_out
from .requests import (
    Reply,
    Request,
    attached,
    given_in,
    kind_in,
    letters_in,
    options_in,
    puzzle_from,
    shown,
    upload_in,
)

MOST_WORDS_SHOWN = 1_000


def _wordlist(request: Request) -> WordList | None:
    words = request.get("words")
    if isinstance(words, str):
        reading = options_in(ReadOptions, request, "reading")
        return typed_list(words, "Your list", reading, letters_in(request).language)
    if words is not None and not isinstance(words, list | dict):
        raise InputError('"words" must be text, a list of words, or an object of word to clue.')
    return None if words is None else given_list(words)


def words(request: Request) -> Reply:
    """How a typed list reads."""
    wordlist = _wordlist(request)
    if wordlist is None:
        raise InputError('Give the list as "words".')
    speller = letters_in(request).speller
    listed = [
        {"text": item.text, "clue": item.clue, "letters": item.spelled(speller)}
        for item in wordlist.items[:MOST_WORDS_SHOWN]
    ]
    return {"words": listed, "count": len(wordlist), "notes": list(wordlist.notes)}


def read(request: Request) -> Reply:
    """An uploaded file's words."""
    data, name = upload_in(request)
    reading = options_in(ReadOptions, request, "reading")
    wordlist = read_list(data, name, reading, letters_in(request).language)
    return {
        "words": [{"text": w, "clue": clue} for w, clue in wordlist],
        "notes": list(wordlist.notes),
    }


def make(request: Request) -> Reply:
    kind = kind_in(request)
    look = options_in(SheetOptions, request, "look")
    count = AlternativeOptions.among(request).alternatives
    recipe = recipe_for(
        kind, _wordlist(request), given_in(request, "options"), None, look.sheet_language
    )
    made = recipe.alternatives(count) if count else [each.make() for each in recipe.each_level()]
    return {"puzzles": [shown(each, look) for each in made], "notes": list(recipe.notes)}


def check(request: Request) -> Reply:
    """Prove a document again, and draw it."""
    return shown(puzzle_from(request.get("document")), options_in(SheetOptions, request, "look"))


def render(request: Request) -> Reply:
    formats = (suffix[1:] for suffix in output_suffixes())
    suffix = "." + parsed("format", one_of(*formats), request.get("format"))
    look, puzzle = options_in(SheetOptions, request, "look"), puzzle_from(request.get("document"))
    files = [
        attached(f"{puzzle.kind}{file.ending}{suffix}", b"".join(file.chunks))
        for file in writer_for(suffix)([Shown(puzzle, look)], look)
    ]
    return {"files": files}


ROUTES: dict[str, Callable[[Request], Reply]] = {
    **{f.__name__: f for f in (words, read, make, check, render)},
    **{f"_{f.__name__}": f for f in (*drafting.ROUTES, *handing_out.ROUTES)},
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
    from gridproof._api.functions import (
        shapes,  # The browser never asks, and need not load the API.
    )

    groups = {name: kind.option_group for name, kind in plain_kinds().items()} | {
        "look": SheetOptions
    }
    return {
        "kinds": {
            name: {
                "label": kind.puzzle.label,
                "formats": [suffix[1:] for suffix in (*WRITERS, *kind.puzzle.exports)],
                "alternatives": kind.has_alternatives,
            }
            for name, kind in plain_kinds().items()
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
        "sheet_languages": wording.available(),
        "styles": style.names(),
        "shapes": shapes(),
        "themes": {
            name: {"title": themes.theme(name).title, "words": list(themes.theme(name).words)}
            for name in themes.names()
        },
    }
