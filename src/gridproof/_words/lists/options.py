"""The options that say how a list is read."""

import codecs

from gridproof._base.options import (
    Control,
    Options,
    choice,
    option,
    short_text,
    switch,
    text,
    whole,
)

SEPARATORS = {
    "line": "Nothing: one word a line",
    "space": "Spaces",
    "comma": "Commas",
    "semicolon": "Semicolons",
    "tab": "Tabs",
    "colon": "Colons",
    "dash": "Dashes",
}
_COLUMNS = {str(number): f"Column {number}" for number in range(1, 9)}
_ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "mac-roman": "Old Mac",
    "koi8-r": "KOI8",
    "cp850": "DOS",
}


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


def _menu(label: str, choices: dict[str, str], unset: str = "Automatic") -> Control:
    return Control(label, unset=unset, choices=choices)


def _column(help: str, label: str = "") -> str:
    return option(
        _name_or_number, help, "COLUMN", control=_menu(label, _COLUMNS) if label else None
    )


class ReadOptions(Options):
    sheet: str | None = option(
        _name_or_number, "Which sheet of a workbook to read.", "NAME", control=_menu("Sheet", {})
    )
    separator: str | None = option(
        _separator,
        f"What divides a line: {', '.join(SEPARATORS)}, or any mark.",
        "NAME",
        control=_menu(
            "Divided by", SEPARATORS | {"/": "Slashes", "=": "Equals signs", "|": "Bars"}
        ),
    )
    clues: bool | None = option(
        switch,
        "What follows a word is its clue, or is more words.",
        control=_menu("After a word comes", {"true": "Its clue", "false": "Another word"}),
    )
    word_column: str | None = _column(
        "The words' column: a heading, letter or number.", "Words from"
    )
    clue_column: str | None = _column("The clues' column.", "Clues from")
    picture_column: str | None = _column("The column of emoji or image files.")
    sentence_column: str | None = _column("The column of example sentences.", "Sentences from")
    header: bool | None = option(
        switch,
        "The first row names the columns, or not.",
        control=_menu("The first row is", {"true": "Headings", "false": "Words"}),
    )
    skip: int | None = option(
        whole(0, 10**6),
        "How many lines to pass over at the top; 0 keeps titles.",
        "N",
        control=_menu("Lines to pass over", {str(n): str(n or "None") for n in range(6)}),
    )
    odd_lines: str | None = choice(
        "What to do with lines that are unlike the rest.",
        control=_menu("Lines unlike the rest", {"keep": "Keep them", "skip": "Leave out"}, "Ask"),
    )
    numbering: bool | None = option(
        switch, "Numbers at the start of lines are numbering, or are text."
    )
    first_form: bool | None = option(
        switch,
        "Of petit(e) or grey/gray, the grid holds the first form, or all that was typed.",
        control=_menu(
            "Brackets and slashes", {"false": "Part of the word"}, "Left out of the grid"
        ),
    )
    encoding: str | None = option(
        _encoding, "The list's text encoding.", "NAME", control=_menu("Code page", _ENCODINGS)
    )
