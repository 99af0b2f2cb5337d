"""A book's documents, with a book file that prints them again just as they are."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gridproof._core.errors import InputError, quoted
from gridproof._core.options import Settings, declared
from gridproof._files.disk import Transaction, read_bytes, require_writable
from gridproof._files.documents import json_file
from gridproof._sheets.options import PuzzleLookOptions

from .bookfile import read_tables
from .making import Made

BOOK_FILE = "book.toml"
_HEADING = "# Written by Gridproof. `gridproof book` on this file prints the same book again.\n"


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _lines(values: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in values.items())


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
    made: Sequence[Made],
    sections: Sequence[str],
    top: Mapping[str, Any],
    settings: Settings,
    folder: Path,
    transaction: Transaction,
) -> None:
    """`top` holds the book's own keys, as they were given."""
    top = dict(top)
    if settings["font"]:
        top["font"] = "font" + Path(settings["font"]).suffix
        transaction.write(folder / top["font"], [Path(settings["font"]).read_bytes()])
    text, dictionaries, names = _HEADING + _lines(top), {}, []
    for number, (entry, document, _) in enumerate(made, 1):
        names.append(f"{number:04}.json")
        transaction.write(folder / names[-1], [json_file(document)])
        values: dict[str, Any] = {"document": names[-1], "section": sections[number - 1]}
        values |= {key: True for key in declared(PuzzleLookOptions) if entry.settings[key]}
        if entry.dictionary:
            values["dictionary"] = f"dictionary-{entry.dictionary.hash}.txt"
            dictionaries[values["dictionary"]] = entry.dictionary.text
        text += "\n[[puzzles]]\n" + _lines(values)
    for name, words in dictionaries.items():
        transaction.write(folder / name, [words.encode()])
    transaction.write(folder / BOOK_FILE, [text.encode()])
    for file in folder.glob("*.json"):
        if re.fullmatch(r"[0-9]{4}", file.stem) and file.name not in names:
            transaction.remove(file)
