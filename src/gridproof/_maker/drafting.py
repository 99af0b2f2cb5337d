"""The page's routes from a list or a file to a puzzle. A *row* is a word, clue and picture."""

from contextlib import suppress
from pathlib import PurePosixPath

from gridproof._api.documents import importers
from gridproof._api.recipes import recipe_for
from gridproof._base import limits
from gridproof._base.documents import parse_json, present
from gridproof._base.errors import InputError, quoted
from gridproof._base.images import IMAGE_FILE, is_image, is_picture
from gridproof._base.options import declared, parsed, text
from gridproof._kinds import KINDS
from gridproof._output.options import SheetOptions
from gridproof._output.printing import room_warnings
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.options import AlternativeOptions
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words import pictures, themes
from gridproof._words.languages import writing_of
from gridproof._words.lists.book_columns import read_columns
from gridproof._words.lists.load import read_source, typed_list
from gridproof._words.lists.options import ReadOptions
from gridproof._words.lists.rows import Source
from gridproof._words.lists.sources import from_text, load
from gridproof._words.notation import first_form
from gridproof._words.wordlist import Item, WordList, tidy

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
        for item in words.items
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
    return Item(word, tidy(clue), None, form if form != word else None, drawn or "")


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
        reply = {"rows": _rows(words), "notes": list(words.notes), "title": words.title}
        if any(IMAGE_FILE.search(item.picture or item.clue or "") for item in words.items):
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
    items, letters, theme = _wordlist(request).items, letters_in(request), request.get("theme")
    if theme in themes.names():  # It has its own: the mouse of "Computers" has no tail.
        own = themes.theme(theme)
        listed = {item.text for item in own.words.items}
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
    spelling = puzzle.spelling if isinstance(puzzle, ListPuzzle) else {}
    short = [f"{letters} for {quoted(text)}" for text, letters in spelling.items() if text[1:]]
    advice = "To hide more, give each word a row of its own."
    return [f"The grid holds only {', '.join(short[:MOST_NAMED])}. {advice}"] if short else []


def _previewed(puzzle: Puzzle, look: SheetOptions) -> Reply:
    return shown(puzzle, look) | {
        "warnings": [*room_warnings(puzzle.page(look), look), *_shortened(puzzle)],
        "heeds": ["note", "wording", *puzzle.supported_sheet_options()],
    }


def preview(request: Request) -> Reply:
    return _previewed(
        puzzle_from(request.get("document")), options_in(SheetOptions, request, "look")
    )


def puzzles(request: Request) -> Reply:
    """From rows. The words of a document to `keep` stay in place, and its options are defaults."""
    kind, words = kind_in(request), _wordlist(request)
    keep = request.get("keep") and puzzle_from(request["keep"])
    given, language = given_in(request, "options"), given_in(request, "look").get("sheet_language")
    recipe = recipe_for(
        kind, words, given | ({"keep": keep.document()} if keep else {}), None, language
    )
    if count := AlternativeOptions.among(request).alternatives:
        made = recipe.alternatives(count)
    else:
        made = [each.make() for each in recipe.each_level()]
    if "look" not in request:  # Nobody will look at the copies of a class set one by one.
        return {"puzzles": [{"document": each.document()} for each in made], "notes": recipe.notes}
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
    assert isinstance(puzzle, ListPuzzle)
    made_with = puzzle.edit_options()
    known = declared(KINDS[puzzle.kind].option_group)
    return {
        "document": puzzle.document(),
        "rows": _rows(puzzle.word_list()),
        "options": present(**{name: made_with[name] for name in made_with.keys() & known}),
        "notes": [*notes, *puzzle.notes],
    }


ROUTES = (table, columns, find_pictures, puzzles, preview, reopen)
