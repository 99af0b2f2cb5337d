"""The routes of the JSON API, which docs/browser.md describes. Those that give files are apart.

This is plain Python, and is the same in a server and in a browser.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress

from gridproof._api.documents import document_in
from gridproof._api.recipes import recipe_for
from gridproof._api.week import Week
from gridproof._base.documents import parse_json, present
from gridproof._base.errors import GridproofError, InputError, NoPuzzleError, quoted
from gridproof._base.images import IMAGE_FILE, is_picture
from gridproof._base.options import declared, one_of, parsed, text
from gridproof._kinds import KINDS
from gridproof._output.markup import figure_svg, page_html
from gridproof._output.options import PuzzleLookOptions, SheetOptions
from gridproof._output.printing import small_letter_warnings
from gridproof._output.saving import REMEMBERED, recall_look
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.options import AlternativeOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words import collections, themes
from gridproof._words.clue_bank import senses_of, with_suggestions
from gridproof._words.languages import writing_of
from gridproof._words.lists.book_columns import read_columns
from gridproof._words.lists.load import AmbiguousListError, read_source
from gridproof._words.lists.options import ReadOptions
from gridproof._words.lists.rows import Source
from gridproof._words.lists.sources import from_text, load
from gridproof._words.pictures import find as find_picture
from gridproof._words.wordlist import Item, WordList

from . import books, files, links
from .page import controls_of
from .requests import (
    Reply,
    Request,
    given_in,
    kind_in,
    letters_in,
    list_in,
    look_in,
    options_in,
    puzzle_from,
    upload_in,
    words_in,
)

MOST_WORDS_SHOWN = 1_000
LINES_SHOWN = MOST_NAMED = 6


class _UnreadListError(InputError):
    """A refusal of a list. Its `details` help the user to choose how the list should be read."""

    details: Reply


def _row(item: Item) -> Reply:
    """Return an item as JSON. An image file is only named, since no request can open one."""
    named = item.picture or item.clue or ""
    optional = present(
        picture=item.picture if is_picture(item.picture) else None,
        picture_file=named if IMAGE_FILE.search(named) else None,
        form=item.form,
        sentence=item.sentence,
    )
    return {"text": item.text, "clue": item.clue, **optional}


def words(request: Request) -> Reply:
    """Return a list's first words, each with the letters that a grid would hold."""
    wordlist, speller = words_in(request), letters_in(request).speller
    listed = [
        {"text": item.text, "clue": item.clue, "letters": item.spelled(speller)}
        for item in wordlist.items[:MOST_WORDS_SHOWN]
    ]
    return {"words": listed, "count": len(wordlist), "notes": list(wordlist.notes)}


def _reading_form(source: Source, is_file: bool) -> Reply:
    """Return a list's first lines, and the controls that can change how it is read."""
    idle = ["sheet"] if len(source.sheets) < 2 else []
    is_text_file = is_file and not (source.sheets or source.name.lower().endswith(".docx"))
    idle += [] if is_text_file else ["encoding"]
    controls = controls_of(ReadOptions, idle)
    for control in controls:
        if control["name"] == "sheet":
            control["choices"] = {name: name for name in source.sheets}
    lines = [line.split("\t")[:12] for _, line in source.lines[:LINES_SHOWN]]
    return {"lines": lines, "controls": controls}


def read(request: Request) -> Reply:
    """Return all the rows of an uploaded file, or of pasted text."""
    reading, language = options_in(ReadOptions, request, "reading"), letters_in(request).language
    source, is_file = Source("Your list"), "data" in request or "words" not in request
    try:
        if is_file:
            source = load(*upload_in(request), reading, language)
            wordlist = read_source(source, reading, language)
        else:
            with suppress(InputError):
                source = from_text(parsed("words", text, request["words"]), source, reading)
            wordlist = words_in(request)
    except InputError as error:
        refusal = _UnreadListError(str(error), error.words)
        refusal.details = _reading_form(source, is_file)
        if isinstance(error, AmbiguousListError):
            refusal.details["readings"] = [each._asdict() for each in error.readings]
        raise refusal from None
    rows, notes = list(map(_row, wordlist.items)), list(wordlist.notes)
    return {"words": rows, "notes": notes, "title": wordlist.title} | _reading_form(source, is_file)


def lists(request: Request) -> Reply:
    """Return the lists of a spreadsheet that has one for each puzzle of a book."""
    found, notes = read_columns(*upload_in(request), ReadOptions(), letters_in(request).language)
    titled = [
        {"title": title, "words": list(map(_row, wordlist.items)), "note": note}
        for title, wordlist, note in found
    ]
    return {"lists": titled, "notes": notes}


def collection(request: Request) -> Reply:
    """Return a shipped collection's lists, in the order of its book."""
    name = parsed("name", one_of(*collections.names()), request.get("name"))
    title, drawings, found = collections.collection(name)
    titled = [
        {"title": each.title, "section": each.section, "words": list(map(_row, each.words.items))}
        for each in found
    ]
    return {"title": title, "drawings": drawings, "lists": titled}


def suggest(request: Request) -> Reply:
    """Return each word's senses in the clue bank. The one that best fits the list is first."""
    if letters_in(request).language not in (None, "en"):
        raise InputError("Clues can be suggested only for English words. Type your own.")
    bare = WordList(tuple(item._replace(clue=None) for item in words_in(request).items))
    senses = []
    for item in with_suggestions(bare, "en").items:
        ranked = sorted(senses_of(item.form or item.text), key=lambda each: each.clue != item.clue)
        senses.append([{"clue": s.clue, "sentence": s.sentence, "topic": s.topic} for s in ranked])
    return {"senses": senses}


def pictures(request: Request) -> Reply:
    """Return the drawing that each word names, or "" where there is none."""
    items, letters, theme = words_in(request).items, letters_in(request), request.get("theme")
    spelled = (letter for item in items for letter in item.spelled(letters.speller))
    language, own = letters.language or writing_of(spelled).language, {}
    if theme in themes.names():  # It has its own: the mouse of "Computers" has no tail.
        language, themed = "en", themes.theme(theme)
        own = {item.text: themed.pictures.get(item.text) for item in themed.words.items}
    found = (own[i.text] if i.text in own else find_picture(i.text, language) for i in items)
    return {"pictures": [picture or "" for picture in found]}


def _shortened(puzzle: Puzzle) -> list[str]:
    """Warn if the grid holds only the first form of an entry such as "petit(e)"."""
    spelling = puzzle.spelling if isinstance(puzzle, ListPuzzle) else {}
    short = [f"{letters} for {quoted(text)}" for text, letters in spelling.items() if text[1:]]
    advice = "To hide more, give each word a row of its own."
    return [f"The grid holds only {', '.join(short[:MOST_NAMED])}. {advice}"] if short else []


def _preview(puzzle: Puzzle, look: SheetOptions) -> Reply:
    """Return a puzzle's document and its pages, with what to know before printing it."""
    sheet, key = (puzzle.proven().page(look, key) for key in (False, True))
    supported = ("note", "wording", *puzzle.supported_sheet_options())
    return {
        "document": puzzle.document(),
        "verdict": "proven",
        "notes": list(puzzle.notes),
        "sheet": page_html(sheet),
        "key": page_html(key),
        "figure": figure_svg(sheet),
        "warnings": [*small_letter_warnings(sheet, look), *_shortened(puzzle)],
        "idle": [name for name in declared(PuzzleLookOptions) if name not in supported],
    }


def _shown(made: Sequence[Puzzle], look: SheetOptions, request: Request) -> list[Reply]:
    """Return each puzzle's preview or, if the request wants none, its document alone."""
    if request.get("preview") is False:
        return [{"document": each.document()} for each in made]
    return [_preview(each, look) for each in made]


def make(request: Request) -> Reply:
    """Make a puzzle at each level asked for, or several alternatives."""
    kind = kind_in(request)
    wordlist, look = list_in(request), options_in(SheetOptions, request, "look")
    count = AlternativeOptions.among(request).alternatives
    recipe = recipe_for(kind, wordlist, given_in(request, "options"), None, look.sheet_language)
    made = recipe.alternatives(count) if count else [each.make() for each in recipe.each_level()]
    return {"puzzles": _shown(made, look, request), "notes": recipe.notes}


def week(request: Request) -> Reply:
    """Make a week of different sheets from one list."""
    look = options_in(SheetOptions, request, "look")
    given = present(**given_in(request, "options"))
    plan = Week(list_in(request), given, None, look.sheet_language)
    made = [each.make() for recipe in plan.recipes for each in recipe.each_level()]
    return {"puzzles": _shown(made, look, request), "notes": plan.notes}


def check(request: Request) -> Reply:
    """Prove a document again, and draw it."""
    puzzle = puzzle_from(request.get("document"))
    return _preview(puzzle, look_in(request, puzzle))


def _document_in(request: Request) -> tuple[object, list[str]]:
    """Return the request's document, or the first in its upload, and notes on reading it."""
    if "data" not in request:
        return request.get("document"), []
    (data, name), notes = upload_in(request), []
    if name.lower().endswith(".jsonl"):
        data, *others = data.strip().splitlines() or [b""]
        if others:
            notes.append(f"{name} holds {1 + len(others):,} puzzles. This is the first.")
    found = document_in(data, name)
    return found.document, [*notes, *found.notes]


def reopen(request: Request) -> Reply:
    """Return a saved or imported puzzle, with the words, options and look that would edit it."""
    document, notes = _document_in(request)
    puzzle = puzzle_from(document)
    if isinstance(puzzle, ListPuzzle):
        items, earlier = puzzle.word_list().items, puzzle.edit_options()
    else:
        items, earlier = (), {**puzzle.recorded_options, "title": puzzle.title or None}
    # Its words are the ones that were picked, so there is no more picking to do.
    known = declared(KINDS[puzzle.kind].option_group).keys() - {"pick", "theme"}
    options = {name: value for name, value in earlier.items() if name in known}
    if isinstance(size := options.get("size"), list):
        options["size"] = "x".join(map(str, size))
    look = recall_look(puzzle, REMEMBERED, notes.append)
    return {
        "document": puzzle.document(),
        "words": list(map(_row, items)),
        "options": present(**options),
        "look": look,
        "notes": [*notes, *puzzle.notes],
    }


ROUTES: dict[str, Callable[[Request], Reply]] = {
    "words": words,
    "read": read,
    "lists": lists,
    "collection": collection,
    "suggest": suggest,
    "pictures": pictures,
    "make": make,
    "week": week,
    "check": check,
    "open": reopen,
    "render": files.render,
    "fit": books.fit,
    "book": books.book,
    "link": links.link,
}
TAKE_UPLOADS = ("read", "lists", "open")


def answer(route: str, body: str | bytes) -> tuple[int, str]:
    """Run a route on a request's JSON. Return an HTTP status, and the reply as JSON."""
    try:
        request = parse_json(body, "The request")
        if not isinstance(request, dict):
            raise InputError(f"The request to {quoted(route)} must be a JSON object.")
        return 200, json.dumps(ROUTES[route](request))
    except GridproofError as error:
        status = 422 if isinstance(error, NoPuzzleError) else 400
        details = error.details if isinstance(error, _UnreadListError) else {}
        return status, json.dumps({"error": str(error), "words": error.words, **details})
