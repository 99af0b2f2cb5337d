"""A book's documents, with a book file that prints them again just as they are."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gridproof._core.errors import InputError, quoted
from gridproof._core.options import declared
from gridproof._files.disk import Transaction, read_bytes, require_writable
from gridproof._files.documents import json_file
from gridproof._sheets.options import PuzzleLookOptions

from .bookfile import read_tables
from .manuscript import BookPuzzle

BOOK_FILE = "book.toml"
_HEADING = "# Written by Gridproof. `gridproof book` on this file prints the same book again.\n"


def require_room_for_documents(folder: Path, title: object) -> None:
    """Only an earlier printing of the same book may be replaced."""
    own = folder / BOOK_FILE
    require_writable(own)
    if own.is_file() and read_bytes(own).startswith(_HEADING.encode()):
        if (saved := read_tables(own)[0].values.get("title")) != title:
            raise InputError(
                f"{folder} holds another book, {quoted(str(saved))}. Give a new folder."
            )
        return
    if own.exists() or any(folder.glob("[0-9]*.json")):
        raise InputError(
            f"{folder} holds files that the documents would replace. Give a new folder."
        )


def save_documents(
    puzzles: Sequence[BookPuzzle], top: Mapping[str, Any], folder: Path, transaction: Transaction
) -> None:
    """`top` holds the book's own keys, as they were given."""
    import tomlkit

    top, tables, dictionaries = dict(top), [], {}
    if font := puzzles[0].look.font:
        top["font"] = "font" + Path(font).suffix
        transaction.write(folder / top["font"], [Path(font).read_bytes()])
    for number, (puzzle, look, section, _) in enumerate(puzzles, 1):
        table: dict[str, Any] = {"document": f"{number:04}.json", "section": section}
        transaction.write(folder / table["document"], [json_file(puzzle._document())])
        table |= {key: True for key in declared(PuzzleLookOptions) if getattr(look, key)}
        if puzzle._dictionary and not puzzle._dictionary.is_shipped:
            table["dictionary"] = f"dictionary-{puzzle._dictionary.hash}.txt"
            dictionaries[table["dictionary"]] = puzzle._dictionary.text
        tables.append(table)
    for name, words in dictionaries.items():
        transaction.write(folder / name, [words.encode()])
    text = _HEADING + tomlkit.dumps(top | {"puzzles": tables})
    transaction.write(folder / BOOK_FILE, [text.encode()])
    for file in folder.glob("*.json"):
        if re.fullmatch(r"[0-9]{4}", file.stem) and not 0 < int(file.stem) <= len(puzzles):
            transaction.remove(file)
