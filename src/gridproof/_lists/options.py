"""The options that overrule how a list is read."""

import codecs
from dataclasses import dataclass

from gridproof._core.options import Options, option, short_text, switch, text, whole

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


def _either_way(help: str) -> bool | None:
    return option(switch, help, default=None)


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    """None leaves a choice to the reader."""

    encoding: str | None = option(_encoding, "The list's text encoding.", "NAME", default=None)
    separator: str | None = option(
        _separator,
        f"What divides a line: {', '.join(SEPARATORS)}, or any mark.",
        "NAME",
        default=None,
    )
    clues: bool | None = _either_way("What follows a word on its line is a clue, or is more words.")
    header: bool | None = _either_way("The first row names the columns, or not.")
    skip: int | None = option(
        whole(0, 10**6), "How many lines to pass over first; 0 keeps titles.", "N", default=None
    )
    numbering: bool | None = _either_way("Numbers that start lines are numbering, or are text.")
    word_column: str | None = option(
        _name_or_number, "The words' column: a heading, letter or number.", "COLUMN", default=None
    )
    clue_column: str | None = option(_name_or_number, "The clues' column.", "COLUMN", default=None)
    sheet: str | None = option(
        _name_or_number, "Which sheet of a workbook to read.", "NAME", default=None
    )
    first_form: bool | None = _either_way("Of petit(e), the grid holds the first form, or all.")
