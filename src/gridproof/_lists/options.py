"""The options that overrule how a list is read."""

import codecs
from typing import Annotated, TypedDict

from gridproof._core.options import Option, short_text, switch, text, whole

SEPARATORS = ("line", "comma", "semicolon", "tab", "colon", "dash", "space")


def _encoding(value: object) -> str:
    try:
        "a".encode(text(value))
        return codecs.lookup(text(value)).name
    except (LookupError, ValueError):
        raise ValueError("an encoding such as utf-8, windows-1252 or shift-jis") from None


def _separator(value: object) -> str:
    mark = {",": "comma", ";": "semicolon", "\t": "tab", "\\t": "tab", " ": "space"}
    name = mark.get(text(value), text(value))
    if not name or (name.isalpha() and name.lower() not in SEPARATORS):
        raise ValueError(f"one of {', '.join(SEPARATORS)}, or the mark itself")
    return name.lower()


def _name_or_number(value: object) -> str:
    return short_text(str(whole(1, 10**6)(value)) if isinstance(value, int) else value)


class ReadOptions(TypedDict, total=False):
    encoding: Annotated[str | None, Option(_encoding, "The list's text encoding.", "NAME")]
    separator: Annotated[
        str | None,
        Option(_separator, f"What divides a line: {', '.join(SEPARATORS)}, or any mark.", "NAME"),
    ]
    clues: Annotated[
        bool | None, Option(switch, "What follows a word on its line is a clue, or is more words.")
    ]
    header: Annotated[bool | None, Option(switch, "The first row names the columns, or not.")]
    skip: Annotated[
        int | None,
        Option(whole(0, 10**6), "How many lines to pass over at the top; 0 keeps titles.", "N"),
    ]
    numbering: Annotated[
        bool | None, Option(switch, "Numbers at the start of lines are numbering, or are text.")
    ]
    word_column: Annotated[
        int | str | None,
        Option(_name_or_number, "The words' column: a heading, letter or number.", "COLUMN"),
    ]
    clue_column: Annotated[
        int | str | None, Option(_name_or_number, "The clues' column.", "COLUMN")
    ]
    sheet: Annotated[
        int | str | None, Option(_name_or_number, "Which sheet of a workbook to read.", "NAME")
    ]
