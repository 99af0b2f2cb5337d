"""A book's documents, with a book file that prints them again just as they are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from gridproof._base.documents import json_file
from gridproof._base.errors import InputError, quoted
from gridproof._base.folders import held
from gridproof._base.options import declared
from gridproof._base.progress import OnNote
from gridproof._base.reading import files_in, read_bytes, real_path
from gridproof._base.writing import require_writable
from gridproof._output import style
from gridproof._output.options import PuzzleLookOptions

from .bookfile import read_tables
from .manuscript import BookPuzzle
from .options import PrintOptions

BOOK_FILE = "book.toml"
_WRITTEN = (
    "[0-9][0-9][0-9][0-9].json",
    "font*",
    "logo*",
    "cover_image*",
    "style.toml",
    "dictionary-*.txt",
)
_HEADING = "# Written by Gridproof. `gridproof book` on this file prints the same book again.\n"


def _own_files(folder: Path, title: object) -> set[str]:
    """The files of an earlier printing of the same book, which alone may be replaced."""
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


def _with_own_files(options: PrintOptions) -> tuple[dict[str, object], dict[str, bytes]]:
    """The keys that name files, changed to name copies in the folder, and those copies."""
    import tomlkit

    keys: dict[str, object] = {}
    files: dict[str, bytes] = {}

    def copied(stem: str, file: str) -> str:
        files[stem + Path(file).suffix] = Path(file).read_bytes()
        return stem + Path(file).suffix

    if options.font:
        keys["font"] = [copied(f"font{n or ''}", font) for n, font in enumerate(options.font)]
    for key in ("logo", "cover_image"):
        if file := getattr(options, key):
            keys[key] = copied(key, file)
    if options.style.lower() not in style.names():
        values = dict(vars(options.styled))
        for key in ("title_face", "text_face", "grid_face"):
            values[key] = values[key] if values[key] in style.FACES else copied(key, values[key])
        keys["style"], files["style.toml"] = "style.toml", tomlkit.dumps(values).encode()
    return keys, files


def _contents(
    puzzles: Sequence[BookPuzzle], options: PrintOptions, top: Mapping[str, Any]
) -> Iterator[tuple[str, bytes]]:
    import tomlkit

    tables, dictionaries = [], {}
    keys, files = _with_own_files(options)
    yield from files.items()
    for number, (puzzle, look, section, _) in enumerate(puzzles, 1):
        table: dict[str, Any] = {"document": f"{number:04}.json", "section": section}
        yield table["document"], json_file(puzzle.document())
        table |= {
            key: getattr(look, key)
            for key, option in declared(PuzzleLookOptions).items()
            if getattr(look, key) != option.default
        }
        if look.wording:
            table["wording"] = dict(look.wording)
        if puzzle.dictionary and not puzzle.dictionary.is_shipped:
            table["dictionary"] = f"dictionary-{puzzle.dictionary.hash}.txt"
            dictionaries[table["dictionary"]] = puzzle.dictionary.text
        tables.append(table)
    for name, words in dictionaries.items():
        yield name, words.encode()
    text = _HEADING + tomlkit.dumps({**top, **keys, "puzzles": tables})
    yield BOOK_FILE, text.encode()


def save_documents(
    puzzles: Sequence[BookPuzzle],
    options: PrintOptions,
    top: Mapping[str, Any],
    path: Path,
    pdf: Path,
    say: OnNote,
) -> list[Path]:
    """`top` holds the book's own keys, as they were given. The `pdf` is written after these."""
    require_writable(path / BOOK_FILE)
    files = dict(_contents(puzzles, options, top))
    if any(real_path(path / name).is_relative_to(real_path(pdf)) for name in files):
        raise InputError(f"{pdf} is needed for the documents. Give the book another name.")
    with held(path) as folder:
        return folder.replace(files.items(), _own_files(path, top.get("title")), say)
