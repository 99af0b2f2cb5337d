"""CSV, TSV and Anki exports: text whose separator makes columns."""

import csv
import html
import io
import re

from .account import Account
from .rows import Row

MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "colon": ":", "space": " "}
_NAMES = {mark: name + "s" for name, mark in MARKS.items()}
_DIRECTIVE = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|sub|sup|a|img)\b[^<>]*>|\[sound:[^\[\]]*\]")
_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol)\b[^<>]*>")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")


def split_rows(text: str, mark: str, first_line: int = 1) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=mark, skipinitialspace=mark != " ", strict=True
    )
    rows, line = [], first_line
    try:
        for cells in reader:
            rows.append(Row(line, tuple(cells)))
            line = first_line + reader.line_num
    except csv.Error:
        # A clue that merely starts with a quotation mark. Take each line by itself, so that an
        # unclosed quote cannot swallow the words below it.
        lines = enumerate(text.split("\n"), first_line)
        rows = [Row(number, tuple(_split_line(each, mark))) for number, each in lines]
    return rows


def note_mark(rows: list[Row], mark: str, account: Account) -> None:
    if any(len(row.cells) > 1 for row in rows):
        account.decided(_NAMES.get(mark, f"divided by {mark}"))


def _split_line(line: str, mark: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return line.split(mark)


def likeliest_mark(text: str) -> str | None:
    """The separator on the most lines. Commas lose a tie, since clues have commas of their own."""
    lines = re.sub(r'"[^"]*"', "", text[:50_000]).split("\n")
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else None


def declared_mark(text: str) -> tuple[str | None, str]:
    """Excel's `sep=;` line, and the text with that line blanked."""
    match = re.match(r'"?sep=([^\n"])"?[^\w\n]*(?=\n)', text)
    return (match.group(1), text[match.end() :]) if match else (None, text)


def is_anki(text: str) -> bool:
    return bool(_DIRECTIVE.match(text.lstrip()))


def has_markup(text: str) -> bool:
    """Older Anki exports have no directives, but do have tabs and HTML."""
    return "\t" in text and bool(re.search(r"</(?:b|i|u|div|span)>|<br ?/?>|&nbsp;|\[sound:", text))


def anki_rows(text: str, account: Account) -> list[Row]:
    lines = text.split("\n")
    directives, count = {}, 0
    for line in lines:
        if match := _DIRECTIVE.match(line):
            directives[match.group(1)] = match.group(2)
        elif line.strip() and not line.startswith("#"):
            break
        count += 1
    body = "\n".join(lines[count:])
    name = directives.get("separator", "")
    mark = MARKS.get(name.strip().lower()) or name.strip()[:1] or likeliest_mark(body) or "\t"
    account.decided("an Anki export")
    mark = mark if mark != '"' else "\t"
    rows = split_rows(body, mark, count + 1)
    note_mark(rows, mark, account)
    extras = {value.strip() for key, value in directives.items() if key.endswith(" column")}
    plain = _plain if directives.get("html", "true").strip() == "true" else str
    return [
        Row(line, tuple(plain(text) for i, text in enumerate(cells, 1) if str(i) not in extras))
        for line, cells in rows
    ]


def _plain(field: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", _CLOZE.sub(_cloze_answer, field))))


def _cloze_answer(match: re.Match[str]) -> str:
    return match.group(1).partition("::")[0]
