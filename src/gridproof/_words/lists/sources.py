"""From any file's bytes to lines of text, with tabs between the cells of a table."""

import csv
import html
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import normalize

from gridproof._base import limits
from gridproof._base.errors import listing
from gridproof._base.reading import TOO_LARGE, is_zip, unzip
from gridproof._words.decoding import decode
from gridproof._words.wordlist import tidy, visible

from .marks import has_clue
from .options import ReadOptions
from .rows import SAMPLE, Source, most
from .signs import CLUE_HEADINGS, WORD_HEADINGS, heading, is_clue_like
from .word_files import word_text
from .workbooks import CELL_ERROR, cell_name, read_sheet, with_errors

Records = Iterable[tuple[int, Sequence[str]]]  # each line's number and cells

# JSON, perhaps in a code block or below comments, or a program's list: words = ['owl', 'wren']
JSON = re.compile(
    r"""(?:\s*+(?:```|//).*+\n)*+\s*+(?:\w++ = )?"""
    r"""(?=[\[{]\s*+(?:[\[{]\s*+)?(["'])|[\[{]\s*+[\]}]\s*$)"""
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_REFUSED = {b"%PDF-": "a PDF", b"{\\rtf": "an RTF file", b"<?xml": "XML"}
_REFUSED |= dict.fromkeys([b"<!DOCTYPE", b"<html"], "a web page")
_MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "colon": ":", "space": " "}
_DIVIDERS = (*",，、،､;；؛\t|", " / ", " - ", " – ", " — ", " • ", " · ")
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RULE = re.compile(r"[-=_*~—–#|:+\s]{3,}|\s*|```\w*")  # nothing, or a line drawn with dashes
_WORD_BULLET = re.compile(r"(?m)^([ \t]*+)[o§Ø]\t")  # Word's nested bullets paste as these letters.
_MARKDOWN = re.compile(
    r"(?=[*_`\[])(?:\*\*([^*\n]++)\*\*|(?<![\w*])([*_`])(?=\w)([^*_`\n]++)(?<! )\2(?![\w*])"
    r"|\[([^\[\]\n]++)\]\(http[^()\s]++\))"
)
# What a chat puts before each message: "[12/03/26, 18:04] Ann: " or "12/03/26, 18:04 - Ann: ".
_CHAT_STAMP = re.compile(
    r"(?m)^\[?(?=.{0,14}\d:\d\d)\d[\d/.:, \u202fAPMapm]{10,26}(?:\]|-) ([^:\n]{1,40}): "
)
_DIRECTIVE = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
_ANKI_MARKUP = re.compile(r"</(?:b|i|u|div|span)>|<br ?/?>|&nbsp;|\[sound:")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|sub|sup|a|img)\b[^<>]*>|\[sound:[^\[\]]*\]")
_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol)\b[^<>]*>")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")


def load(
    data: bytes, name: str, options: ReadOptions, language: str | None, columns: bool = False
) -> Source:
    """A file's content tells its format. Its name only tells whether commas make `columns`."""
    source = Source(name)
    for start, what in _REFUSED.items():
        if data.startswith(start):
            raise source.error(f"this is {what}. Save the list as .txt, .csv, .xlsx or .docx.")
    if is_zip(data) or data.startswith(_OLD_OFFICE):
        parts = unzip(data, name) if is_zip(data) else {}
        if any(part.startswith("word/") for part in parts):
            return from_text(word_text(parts, source), source, options)
        return _from_cells(*read_sheet(data, parts, source, options.sheet))
    text, encoding = decode(data, name, options.encoding, language)
    if len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE} once decoded. Split it.")
    columns = columns or name.lower().endswith((".csv", ".tsv"))
    return from_text(text, replace(source, facts=(encoding,)), options, columns)


def require_short(text: str, source: Source, separator: str | None = None) -> None:
    """Before a text is taken apart, since each part costs far more memory than its bytes."""
    given = "-" if separator == "dash" else _MARKS.get(separator or "comma", separator or ",")
    lines = text.count("\n") + (not text.endswith("\n"))
    # Every word or cell ends at a divider or at the end of its line.
    source.require_within_limits(lines, lines + sum(map(text.count, {*_DIVIDERS, given})))


def from_text(text: str, source: Source, options: ReadOptions, columns: bool = False) -> Source:
    text = _LINE_END.sub("\n", text)
    require_short(text, source, options.separator)
    if start := JSON.match(text):
        text = text[start.end() :].rstrip("`; \n")
        return _from_json(text.replace("'", '"') if start[1] == "'" else text, source)
    text = normalize("NFC", visible(text))
    anki = _DIRECTIVE.match(text.lstrip()) or ("\t" in text and _ANKI_MARKUP.search(text))
    if anki and not options.separator:
        return _from_anki(text, source)
    if _CHAT_STAMP.match(text):
        if len(writers := dict.fromkeys(_CHAT_STAMP.findall(text))) > 1:
            raise source.error(f"it is a chat of {listing(writers, 3)}. Remove the replies.")
        text = _CHAT_STAMP.sub("", text)
    if any(sign in text for sign in "*_`["):
        text = _MARKDOWN.sub(lambda found: found[1] or found[3] or found[4], text)
    if "\t" in text and len(_WORD_BULLET.findall(text)) > 1:
        text = _WORD_BULLET.sub(r"\1• ", text)
    declared = re.match(r'"?sep=([^\n"])"?[^\w\n]*(?=\n)', text)  # as Excel writes it
    text = text[declared.end() :] if declared else text
    if mark := _column_mark(text, options, columns, declared[1] if declared else None):
        names = {each: f"{name}s" for name, each in _MARKS.items() if each in text}
        source = replace(source, joiner=f"{mark} " if mark in ",;" else "")
        return _from_cells(_records(text, mark), source, names.get(mark, ""))
    texts = [line.rstrip().strip("\u200c\u200d") for line in text.split("\n")]
    lines = [(n, t) for n, t in enumerate(texts, 1) if t[:1].isalnum() or not _RULE.fullmatch(t)]
    return replace(source, lines=tuple(lines))


def _column_mark(text: str, options: ReadOptions, columns: bool, mark: str | None) -> str | None:
    """The separator of a text that is to be read as CSV. `mark` is the one that it declares."""
    lines = list(filter(str.strip, re.sub(r'"[^"]*"', "x", text[:50_000]).split("\n")))[:SAMPLE]
    clued = most(map(has_clue, lines))
    columns = columns or bool(options.word_column and not clued)
    if options.separator:
        mark = _MARKS.get(options.separator, options.separator)
        usable = len(mark) == 1 and mark not in '"\n\r'
        return mark if usable and (columns or mark == "\t") else None
    # Commas lose a tie, since clues have commas of their own.
    counts = {each: sum(each in line for line in lines) for each in "\t;|,"}
    best = max(counts, key=counts.__getitem__) if any(counts.values()) else ","
    common = 2 * counts[best] > len(lines)
    pasted = best == "\t" and common and re.search(r'(?m)^"|\t"', text)  # from a spreadsheet
    return mark or (best if pasted or (columns and (common or not clued)) else None)


def _records(text: str, mark: str, first: int = 1) -> Records:
    rows = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != " ", strict=True)
    records, number = [], first
    try:
        for cells in rows:
            records.append((number, cells))
            number = first + rows.line_num
    except csv.Error:
        if "\n" not in text:
            return [(first, text.split(mark))]
        # A clue that merely starts with a quotation mark must not swallow the words below it.
        lines = enumerate(text.split("\n"), first)
        return [record for number, line in lines for record in _records(line, mark, number)]
    return records


def _from_cells(records: Records, source: Source, fact: str = "a spreadsheet") -> Source:
    lines, errors = [], []
    for number, record in records:
        text = "\t".join(map(tidy, record))
        if "#" in text:
            cells = enumerate(text.split("\t"))
            errors += [cell_name(number, i) for i, cell in cells if CELL_ERROR.fullmatch(cell)]
            text = CELL_ERROR.sub("", text)
        if text[:1].isalnum() or not _RULE.fullmatch(text):
            lines.append((number, text.rstrip("\t")))
    if len({text[: text.rfind("\t") + 1] for _, text in lines}) == 1:  # one column, perhaps not A
        lines = [(number, text.lstrip("\t")) for number, text in lines]
    source = replace(source, lines=tuple(lines), is_table=True, facts=(fact, *source.facts))
    return with_errors(source, errors)


def _from_anki(text: str, source: Source) -> Source:
    lines = text.split("\n")
    top = next((i for i, line in enumerate(lines) if line.strip() and line[0] != "#"), len(lines))
    settings = {found[1]: found[2].strip() for found in map(_DIRECTIVE.match, lines[:top]) if found}
    body, name = "\n".join(lines[top:]), settings.get("separator", "").strip('"')
    mark = _MARKS.get(name.lower()) or name[:1] or _column_mark(body, ReadOptions(), True, None)
    extras = {value for key, value in settings.items() if key.endswith(" column")}
    plain = _without_markup if settings.get("html", "true") == "true" else str
    records = (
        (number, [plain(cell) for i, cell in enumerate(cells, 1) if str(i) not in extras])
        for number, cells in _records(body, mark or "\t", top + 1)
    )
    return _from_cells(records, source, "an Anki export")


def _without_markup(field: str) -> str:
    field = _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], field)
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", field)))


def _from_json(text: str, source: Source) -> Source:
    """Words, pairs, word to clue, or objects, whose keys make a header. Entries count as lines."""
    try:
        entries = _json_entries(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise source.error(f"it is not valid JSON ({error}). Mend it, or save as text.") from None
    objects = (entry for entry in entries[:SAMPLE] if isinstance(entry, dict))
    keys = list(dict.fromkeys(key for entry in objects for key in entry))[:20]
    records = [keys] if keys else []
    for entry in entries:
        values = list(map(entry.get, keys)) if isinstance(entry, dict) else entry
        records.append(list(map(_json_text, values if isinstance(values, list) else [values])))
    return _from_cells(enumerate(records, 1), replace(source, has_header=bool(keys)), "JSON")


def _json_entries(value: object) -> list[object]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    nested = {heading(key): each for key, each in value.items() if isinstance(each, list | dict)}
    inner = [each for name, each in nested.items() if name in WORD_HEADINGS]
    if inner or (len(nested) == 1 and (len(value) == 1 or "title" in value or "name" in value)):
        return _json_entries([*inner, *nested.values()][0])  # the list, inside a wrapper
    entries: list[object] = []
    for key, each in value.items():
        if isinstance(each, dict) and not CLUE_HEADINGS.isdisjoint(map(heading, each)):
            entries.append({"word": key} | each)
        elif isinstance(each, dict) or (isinstance(each, list) and not _json_text(each)):
            entries += _json_entries(each)  # one of several groups
        elif isinstance(each, list) and not any(is_clue_like(_json_text(one)) for one in each):
            entries.append(f"{key}: {_json_text(each)}")  # Words or a clue? `review` will ask.
        else:
            entries.append([key, each])
    return entries


def _json_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(each for each in value if isinstance(each, str))
    return "" if value is None or isinstance(value, dict) else str(value)
