"""A book's documents, with a book file that prints them again just as they are."""

from collections.abc import Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from gridproof._base.documents import json_file
from gridproof._base.errors import InputError, quoted
from gridproof._base.folders import held
from gridproof._base.options import declared
from gridproof._base.progress import OnNote
from gridproof._base.reading import files_in, read_bytes, real_path
from gridproof._output import style
from gridproof._output.options import PuzzleLookOptions

from .bookfile import read_tables
from .manuscript import BookPuzzle
from .options import PrintOptions

BOOK_FILE = "book.toml"
_WRITTEN = (
    "[0-9]" * 4 + ".json",
    "font*",
    "logo*",
    "cover_image*",
    "style.toml",
    "dictionary-*.txt",
)
_HEADING = "# Written by Gridproof. `gridproof book` on this file prints the same book again.\n"


def _replaceable_files(folder: Path, title: object) -> set[str]:
    """Return the files that an earlier save of this book wrote. No others may be replaced."""
    own = folder / BOOK_FILE
    if own.is_file() and (text := read_bytes(own)).startswith(_HEADING.encode()):
        if (saved := read_tables(own)[0].values.get("title")) != title:
            raise InputError(
                f"{folder} holds another book, {quoted(str(saved))}, going by its title. "
                "Give a new folder."
            )
        # Counting from 1 finds a document whose entry was cut, and spares a user's 2024.json.
        numbered = (f"{number:04}.json" for number in count(1))
        names = (file.name for pattern in _WRITTEN for file in files_in(folder, pattern))
        return {
            BOOK_FILE,
            *takewhile(lambda name: (folder / name).exists(), numbered),
            *(name for name in names if f'"{name}"' in text.decode(errors="replace")),
            *(file.name for file in files_in(folder, "*_face.*") if b'"style.toml"' in text),
        }
    if own.exists() or files_in(folder, "[0-9]*.json"):
        raise InputError(
            f"{folder} holds files that the documents would replace. Give a new folder."
        )
    return set()


def _files(
    contents: Sequence[BookPuzzle], options: PrintOptions, given: Mapping[str, Any]
) -> dict[str, bytes]:
    """Return the folder's files by name: copies of the user's files, documents and a book file."""
    import tomlkit  # It is slow to load.

    top, tables = dict(given), []
    files: dict[str, bytes] = {}

    def copied(stem: str, file: str) -> str:
        files[stem + Path(file).suffix] = Path(file).read_bytes()
        return stem + Path(file).suffix

    if options.font:
        top["font"] = [copied(f"font{n or ''}", font) for n, font in enumerate(options.font)]
    for key in ("logo", "cover_image"):
        if file := getattr(options, key):
            top[key] = copied(key, file)
    if options.style.lower() not in style.names():
        values = dict(vars(options.styled))
        for key in ("title_face", "text_face", "grid_face"):
            values[key] = values[key] if values[key] in style.FACES else copied(key, values[key])
        top["style"], files["style.toml"] = "style.toml", tomlkit.dumps(values).encode()
    for number, (puzzle, look, section, _) in enumerate(contents, 1):
        table: dict[str, Any] = {"document": f"{number:04}.json", "section": section}
        files[table["document"]] = json_file(puzzle.document())
        for key, option in declared(PuzzleLookOptions).items():
            if (value := getattr(look, key)) != option.default:
                table[key] = dict(value) if key == "wording" else value
        if puzzle.dictionary and not puzzle.dictionary.is_shipped:
            table["dictionary"] = name = f"dictionary-{puzzle.dictionary.hash}.txt"
            files[name] = files.get(name) or puzzle.dictionary.text.encode()
        tables.append(table)
    return files | {BOOK_FILE: (_HEADING + tomlkit.dumps(top | {"puzzles": tables})).encode()}


def save_documents(
    contents: Sequence[BookPuzzle],
    options: PrintOptions,
    given: Mapping[str, Any],
    path: Path,
    pdf: Path,
    on_note: OnNote,
) -> list[Path]:
    """Write a folder that the book can be printed from again, and return its files.

    `given` holds the options as the user wrote them. `pdf` is where the interior will go.
    """
    files = _files(contents, options, given)
    if any(real_path(path / name).is_relative_to(real_path(pdf)) for name in files):
        raise InputError(f"{pdf} is needed for the documents. Give the book another name.")
    with held(path) as folder:
        return folder.replace(files.items(), _replaceable_files(path, given.get("title")), on_note)
