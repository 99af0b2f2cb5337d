"""The page's routes from a list or a file to a puzzle. A *row* is a word, clue and picture."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from gridproof._core import limits
from gridproof._core.errors import InputError, quoted
from gridproof._core.options import declared, parsed, text
from gridproof._core.pictures import IMAGE_FILE, is_image, is_picture
from gridproof._core.puzzle import Puzzle, WordPuzzle, present
from gridproof._engine import making
from gridproof._engine.editing import for_edit, words_of
from gridproof._files.documents import parse_json
from gridproof._inputs.documents import importers
from gridproof._kinds import KINDS
from gridproof._kinds.options import AlternativeOptions
from gridproof._language import pictures, themes
from gridproof._language.languages import known_code, writing_of
from gridproof._language.notation import first_form
from gridproof._language.wordlist import Item, WordList, tidy
from gridproof._lists.book_columns import read_columns
from gridproof._lists.load import read_source, typed_list
from gridproof._lists.options import ReadOptions
from gridproof._lists.rows import Source
from gridproof._lists.sources import from_text, load
from gridproof._outputs.notes import heeded, room_warnings
from gridproof._sheets.options import SheetOptions

from .requests import (
    Reply,
    Request,
    given_in,
    kind_in,
    letters_in,
    objects_in,
    options_in,
    puzzle_from,
    shown,
    upload_in,
)

MOST_ROWS = 5_000
LINES_SHOWN = MOST_NAMED = 6


def _rows(words: WordList) -> list[Reply]:
    if len(words) > MOST_ROWS:
        raise InputError(
            f"The page takes up to {MOST_ROWS:,} words, and this list has more. Split it."
        )
    return [
        # An image's file is not here. The teacher adds it in the table.
        {
            "text": item.text,
            "clue": "" if IMAGE_FILE.search(item.clue or "") else item.clue or "",
            "picture": item.picture if is_picture(item.picture) else "",
            "form": item.form or "",
        }
        for item in words._items
    ]


def _item(row: Request) -> Item:
    """A row that was typed has no `form`, so textbook notation is read as it is in a list."""
    word, clue, picture = (parsed(n, text, row.get(n, "")) for n in ("text", "clue", "picture"))
    word = tidy(word)
    form = parsed("form", text, row.get("form", first_form(word[: limits.CLUE_CHARACTERS])))
    drawn = picture if is_picture(picture) and is_image(picture) else pictures.emoji_in(picture)
    if picture.strip() and not drawn:
        raise InputError(
            f"{quoted(word)} has a picture that cannot be drawn. Give one emoji.", [word]
        )
    return Item(word, tidy(clue) or None, None, form if form != word else None, drawn)


def _wordlist(request: Request) -> WordList:
    return WordList(tuple(map(_item, objects_in(request, "rows", MOST_ROWS))))


def table(request: Request) -> Reply:
    """A paste or an upload as rows. If the reader must ask, its question and what it saw."""
    reading, language = options_in(ReadOptions, request, "reading"), letters_in(request).language
    source, typed = Source("Your list"), parsed("text", text, request.get("text", ""))
    try:
        if "data" in request:
            source = load(*upload_in(request), reading, language)
            words = read_source(source, reading, language)
        else:
            with suppress(InputError):
                source = from_text(typed, source, reading)
            words = typed_list(typed, source.name, reading, language)
        reply = {"rows": _rows(words), "notes": list(words.notes), "title": words._title}
        if any(IMAGE_FILE.search(item.picture or item.clue or "") for item in words._items):
            reply["notes"] = [
                *words.notes,
                "The list names image files. Add each one in the table.",
            ]
    except InputError as error:
        reply = {"question": str(error)}
    lines = [line.split("\t")[:12] for _, line in source.lines[:LINES_SHOWN]]
    return reply | {"sheets": source.sheets, "lines": lines}


def columns(request: Request) -> Reply:
    """A spreadsheet with a list for each puzzle of a book."""
    lists, notes = read_columns(*upload_in(request), ReadOptions(), letters_in(request).language)
    titled = [{"title": title, "rows": _rows(words), "note": note} for title, words, note in lists]
    return {"lists": titled, "notes": notes}


def find_pictures(request: Request) -> Reply:
    """For each row, the drawing that it names, or ""."""
    items, letters, theme = _wordlist(request)._items, letters_in(request), request.get("theme")
    if theme in themes.names():  # It has its own: the mouse of "Computers" has no tail.
        own = themes.theme(theme)
        listed = {item.text for item in own.words._items}
        found = [
            own.pictures.get(i.text) if i.text in listed else pictures.find(i.text, "en")
            for i in items
        ]
    else:
        spelled = (letter for item in items for letter in item.spelled(letters.speller))
        language = letters.language or writing_of(spelled).language
        found = [pictures.find(item.text, language) for item in items]
    return {"pictures": [picture or "" for picture in found]}


def _shortened(puzzle: Puzzle) -> list[str]:
    """The list shows all of "river, lake" or "petit(e)", and the grid only its first form."""
    spelling = puzzle._spelling if isinstance(puzzle, WordPuzzle) else {}
    short = [f"{letters} for {quoted(text)}" for text, letters in spelling.items() if text[1:]]
    advice = "To hide more, give each word a row of its own."
    return [f"The grid holds only {', '.join(short[:MOST_NAMED])}. {advice}"] if short else []


def _previewed(puzzle: Puzzle, look: SheetOptions) -> Reply:
    return shown(puzzle, look) | {
        "warnings": [*room_warnings(puzzle, look), *_shortened(puzzle)],
        "heeds": list(heeded(puzzle)),
    }


def preview(request: Request) -> Reply:
    return _previewed(
        puzzle_from(request.get("document")), options_in(SheetOptions, request, "look")
    )


def puzzles(request: Request) -> Reply:
    """From rows. The words of a document to `keep` stay in place, and its options are defaults."""
    kind, words = kind_in(request), _wordlist(request)
    options = options_in(kind.options, request, "options")
    if request.get("keep") is not None:
        options = replace(options, keep=puzzle_from(request["keep"]))
    recipe = kind.recipe(words, for_edit(kind, options, words, given_in(request, "options"))[0])
    if count := AlternativeOptions.among(request).alternatives:
        made = making.alternatives(recipe, count)
    else:
        made = [making.make(each, each.seed) for each in recipe.each_level()]
    if "look" not in request:  # Nobody will look at the copies of a class set one by one.
        return {"puzzles": [{"document": each._document()} for each in made], "notes": recipe.notes}
    look = options_in(SheetOptions, request, "look")
    return {"puzzles": [_previewed(each, look) for each in made], "notes": recipe.notes}


def _document_in(request: Request) -> tuple[object, list[str]]:
    if "data" not in request:
        return request.get("document"), []
    data, name = upload_in(request)
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in importers():
        return importers()[suffix](data, name)
    if suffix == ".jsonl":
        first, *others = data.strip().splitlines() or [b""]
        note = f"{name} holds {1 + len(others):,} puzzles. This is the first."
        return parse_json(first, name), [note] if others else []
    return parse_json(data, name), []


def reopen(request: Request) -> Reply:
    """A saved or imported puzzle, with the rows and options that would edit it."""
    document, notes = _document_in(request)
    puzzle = puzzle_from(document)
    assert isinstance(puzzle, WordPuzzle)
    made_with = puzzle._made_with() | {"language": known_code(puzzle.language)}
    known = declared(KINDS[puzzle.kind].options)
    return {
        "document": puzzle._document(),
        "rows": _rows(words_of(puzzle)),
        "options": present(**{name: made_with[name] for name in made_with.keys() & known}),
        "notes": [*notes, *puzzle.notes],
    }


ROUTES = (table, columns, find_pictures, puzzles, preview, reopen)
