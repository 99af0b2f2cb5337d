"""From any file's bytes to lines of text, with tabs between the cells of a table."""

import csv
import html
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath
from unicodedata import normalize

from gridproof._core import limits
from gridproof._core.errors import listing
from gridproof._files.archive import TOO_LARGE, is_zip, unzip
from gridproof._files.decoding import decode
from gridproof._language.wordlist import tidy, visible

from .marks import has_clue
from .options import ReadOptions
from .rows import SAMPLE, Source, most
from .signs import CLUE_HEADINGS, WORD_HEADINGS, heading, is_clue_like
from .word_files import is_word_file, word_text
from .workbooks import cell_name, read_sheet

Records = Iterable[tuple[int, Sequence[str]]]  # each line's number and cells

JSON = re.compile(r'\s*+(?:[\[{]\s*+"|\[\s*+[\[{]\s*+"|[\[{]\s*+[\]}]\s*$)')
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}
_MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "colon": ":", "space": " "}
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RULE = re.compile(r"[-=_*~—–#|:+\s]{3,}|```\w*")
_WORD_BULLET = re.compile(r"(?m)^([ \t]*+)[o§Ø]\t")  # Word's nested bullets paste as these letters.
_MARKDOWN = re.compile(
    r"(?=[*_`\[])(?:\*\*([^*\n]++)\*\*|(?<![\w*])([*_`])(?=\w)([^*_`\n]++)(?<! )\2(?![\w*])"
    r"|\[([^\[\]\n]++)\]\(http[^()\s]++\))"
)
_CELL_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR)!)")
_ANKI_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)"
)
_ANKI_SIGN = re.compile(r"</(?:b|i|u|div|span)>|<br ?/?>|&nbsp;|\[sound:")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|sub|sup|a|img)\b[^<>]*>|\[sound:[^\[\]]*\]")
_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol)\b[^<>]*>")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")


def load(
    data: bytes, name: str, options: ReadOptions, language: str | None, columns: bool = False
) -> Source:
    """A file's content tells its format. Its name only tells whether commas make `columns`."""
    source = Source(name)
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise source.error(f"this is {what}. Save the list as .txt, .csv, .xlsx or .docx.")
    if is_zip(data) or data.startswith(_OLD_OFFICE):
        parts = unzip(data, name) if is_zip(data) else {}
        if is_word_file(parts):
            return from_text(word_text(parts, name), source, options)
        records, remarks = read_sheet(data, parts, source, options.sheet)
        return from_cells(records, replace(source, facts=("a spreadsheet",), remarks=remarks))
    text, encoding = decode(data, name, options.encoding, language)
    if (
        len(text) > limits.FILE_BYTES // 4
        and len(text.encode(errors="replace")) > limits.FILE_BYTES
    ):
        raise source.error(f"it is {TOO_LARGE} once decoded. Split it.")
    source = replace(source, facts=(encoding,) if encoding else ())
    return from_text(
        text, source, options, columns or PurePath(name).suffix.lower() in (".csv", ".tsv")
    )


def require_short(text: str, source: Source, separator: str | None = None) -> None:
    """Before a text is taken apart, since each part costs far more memory than its bytes."""
    marks = {*",;\t|", " / ", " - ", " – ", " — ", _MARKS.get(separator or "", separator or ",")}
    for count, limit, things in (
        (text.count("\n"), limits.LIST_LINES, "lines"),
        (sum(map(text.count, marks)), limits.LIST_PIECES, "words or cells"),
    ):
        if count > limit:
            raise source.error(f"it is past the limit of {limit:,} {things}. Split the list.")


def from_text(text: str, source: Source, options: ReadOptions, columns: bool = False) -> Source:
    text = _LINE_END.sub("\n", text)
    require_short(text, source, options.separator)
    if JSON.match(text):
        return _from_json(text, source)
    text = normalize("NFC", visible(text))
    if not options.separator and (
        _ANKI_DIRECTIVE.match(text.lstrip()) or ("\t" in text and _ANKI_SIGN.search(text))
    ):
        return _from_anki(text, source)
    text = _MARKDOWN.sub(lambda found: found[1] or found[3] or found[4], text)
    if "\t" in text and len(_WORD_BULLET.findall(text)) > 1:
        text = _WORD_BULLET.sub(r"\1• ", text)
    mark = None
    if declared := re.match(r'"?sep=([^\n"])"?[^\w\n]*(?=\n)', text):  # as Excel writes it
        mark, text = declared[1], text[declared.end() :]
    if mark := _column_mark(text, options, columns, mark):
        return _from_delimited(text, mark, source)
    lines = (
        (number, line.rstrip().strip("\u200c\u200d"))
        for number, line in enumerate(text.split("\n"), 1)
    )
    return replace(source, lines=tuple(line for line in lines if not _is_blank(line[1])))


def _is_blank(text: str) -> bool:
    """Empty, or a rule drawn with dashes."""
    return not text[:1].isalnum() and (not text.strip() or bool(_RULE.fullmatch(text)))


def _column_mark(
    text: str, options: ReadOptions, columns: bool, declared: str | None
) -> str | None:
    """The separator of a text that is to be read as CSV, where quotation marks hold a cell."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text[:50_000]).split("\n") if line.strip()]
    clued = most(map(has_clue, lines[:SAMPLE]))
    columns = columns or bool(options.word_column and not clued)
    if options.separator:
        mark = _MARKS.get(options.separator, options.separator)
        return (
            mark if (columns or mark == "\t") and len(mark) == 1 and mark not in '"\n\r' else None
        )
    # Commas lose a tie, since clues have commas of their own.
    mark = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    on_most_lines = most(mark in line for line in lines)
    if declared or (mark == "\t" and on_most_lines and re.search(r'(?m)^"|\t"', text)):
        return declared or mark  # Cells pasted from a spreadsheet are quoted as CSV is.
    if not columns or (clued and not on_most_lines):
        return None
    return mark if any(mark in line for line in lines) else ","


def _records(text: str, mark: str, first: int = 1) -> Records:
    def reader(lines: Iterable[str]) -> "csv._reader":
        return csv.reader(lines, delimiter=mark, skipinitialspace=mark != " ", strict=True)

    def alone(line: str) -> list[str]:
        try:
            return next(reader([line]), [])
        except csv.Error:
            return line.split(mark)

    rows, records, number = reader(io.StringIO(text)), [], first
    try:
        for cells in rows:
            records.append((number, cells))
            number = first + rows.line_num
    except csv.Error:
        # A clue that merely starts with a quotation mark must not swallow the words below it.
        return [(number, alone(line)) for number, line in enumerate(text.split("\n"), first)]
    return records


def _from_delimited(text: str, mark: str, source: Source) -> Source:
    name = next((f"{name}s" for name, each in _MARKS.items() if each == mark), f"divided by {mark}")
    facts = (name, *source.facts) if mark in text else source.facts
    joiner = mark + " " if mark in ",;" else ""
    return from_cells(_records(text, mark), replace(source, joiner=joiner, facts=facts))


def from_cells(records: Records, source: Source) -> Source:
    lines, errors = [], []
    for number, record in records:
        text = "\t".join(map(tidy, record)).rstrip("\t")
        if "#" in text:
            cells = text.split("\t")
            errors += [
                cell_name(number, i) for i, cell in enumerate(cells) if _CELL_ERROR.fullmatch(cell)
            ]
            text = "\t".join("" if _CELL_ERROR.fullmatch(cell) else cell for cell in cells).rstrip(
                "\t"
            )
        if not _is_blank(text):
            lines.append((number, text))
    indents = {len(text) - len(text.lstrip("\t")) for _, text in lines}
    if len(indents) == 1 and not any("\t" in text.lstrip("\t") for _, text in lines):
        lines = [
            (number, text.lstrip("\t")) for number, text in lines
        ]  # one column, wherever it is
    remark = (
        f"cell {listing(errors, 5)} has an error or a formula with no value, and is read as empty"
    )
    remarks = (*source.remarks, remark) if errors else source.remarks
    return replace(source, lines=tuple(lines), is_table=True, remarks=remarks)


def _from_anki(text: str, source: Source) -> Source:
    lines = text.split("\n")
    top = next((i for i, line in enumerate(lines) if line.strip() and line[0] != "#"), len(lines))
    directives = {
        found[1]: found[2].strip() for found in map(_ANKI_DIRECTIVE.match, lines[:top]) if found
    }
    body, name = "\n".join(lines[top:]), directives.get("separator", "")
    mark = (
        _MARKS.get(name.lower())
        or name.strip('"')[:1]
        or _column_mark(body, ReadOptions(), True, None)
    )
    extras = {value for key, value in directives.items() if key.endswith(" column")}
    plain = _without_markup if directives.get("html", "true") == "true" else str
    records = (
        (number, [plain(cell) for i, cell in enumerate(cells, 1) if str(i) not in extras])
        for number, cells in _records(body, mark or "\t", top + 1)
    )
    return from_cells(records, replace(source, facts=("an Anki export", *source.facts)))


def _without_markup(field: str) -> str:
    field = _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], field)
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", field)))


def _from_json(text: str, source: Source) -> Source:
    """Words, pairs, word to clue, or objects, whose keys become a header. Entries count as lines."""
    try:
        entries = _json_entries(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise source.error(
            f"this is not valid JSON ({error}). Mend it, or save it as text."
        ) from None
    objects = [entry for entry in entries[:SAMPLE] if isinstance(entry, dict)]
    keys = list(dict.fromkeys(key for entry in objects for key in entry))[:20]
    records = [keys] if keys else []
    for entry in entries:
        if isinstance(entry, dict):
            entry = [entry.get(key) for key in keys]
        records.append(list(map(_json_text, entry if isinstance(entry, list) else [entry])))
    source = replace(source, has_header=bool(keys), facts=("JSON", *source.facts))
    return from_cells(enumerate(records, 1), source)


def _json_entries(value: object) -> list[object]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    nested = {key: each for key, each in value.items() if isinstance(each, list | dict)}
    named = [each for key, each in nested.items() if heading(key) in WORD_HEADINGS | {"clues"}]
    if named or (len(nested) == 1 and (len(value) == 1 or "title" in value or "name" in value)):
        return _json_entries([*named, *nested.values()][0])  # the list, inside a wrapper
    entries: list[object] = []
    for key, each in value.items():
        if isinstance(each, dict):
            clued = any(heading(name) in CLUE_HEADINGS for name in each)
            entries += [{"word": key} | each] if clued else list(map(list, each.items()))
        elif isinstance(each, list) and each and isinstance(each[0], dict):
            entries += each
        elif isinstance(each, list) and not any(is_clue_like(_json_text(one)) for one in each):
            entries.append(f"{key}: {_json_text(each)}")  # Words or a clue? `review` will ask.
        else:
            entries.append([key, each])
    return entries


def _json_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(each for each in value if isinstance(each, str))
    return "" if value is None or isinstance(value, dict) else str(value)
