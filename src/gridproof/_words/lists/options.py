"""The options that overrule how a list is read."""

import codecs

from gridproof._base.options import Options, option, short_text, switch, text, whole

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


class ReadOptions(Options):
    encoding: str | None = option(_encoding, "The list's text encoding.", "NAME")
    separator: str | None = option(
        _separator, f"What divides a line: {', '.join(SEPARATORS)}, or any mark.", "NAME"
    )
    clues: bool | None = option(
        switch, "What follows a word on its line is a clue, or is more words."
    )
    header: bool | None = option(switch, "The first row names the columns, or not.")
    skip: int | None = option(
        whole(0, 10**6), "How many lines to pass over at the top; 0 keeps titles.", "N"
    )
    numbering: bool | None = option(
        switch, "Numbers at the start of lines are numbering, or are text."
    )
    word_column: str | None = option(
        _name_or_number, "The words' column: a heading, letter or number.", "COLUMN"
    )
    clue_column: str | None = option(_name_or_number, "The clues' column.", "COLUMN")
    picture_column: str | None = option(
        _name_or_number, "The column of emoji or image files.", "COLUMN"
    )
    sheet: str | None = option(_name_or_number, "Which sheet of a workbook to read.", "NAME")
    first_form: bool | None = option(
        switch, "Of petit(e) or grey/gray, the grid holds the first form, or all that was typed."
    )
