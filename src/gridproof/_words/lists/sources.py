"""Turn any file's bytes into lines of text, with tabs between the cells of a table."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import normalize

from gridproof._base import limits
from gridproof._base.archives import is_zip, unzip
from gridproof._base.errors import listing
from gridproof._base.reading import TOO_LARGE
from gridproof._words.decoding import decode
from gridproof._words.html_text import text_of_html
from gridproof._words.wordlist import tidy, visible

from .looks import CLUE_HEADINGS, WORD_HEADINGS, heading, is_listing
from .marks import JSON, NAMED_MARKS, fields, require_short
from .office import read_sheet, read_sheets, word_text
from .options import ReadOptions
from .rows import SAMPLE, Line, Source, most

_LIST_NAMES = ("words", "vocabulary", "vocab", "terms", "entries")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_REFUSED = {b"%PDF-": "a PDF", b"{\\rtf": "an RTF file", b"<?xml": "XML"}
_REFUSED |= dict.fromkeys([b"<!DOCTYPE", b"<html"], "a web page")
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_RULE = re.compile(r'[-=_*~—–#|:+\s]{3,}|[\s,;"]*|```\w*')  # nothing, or a line drawn with dashes
_QUOTED_CELL = re.compile(r'(?<![^,;|\t\n])"(?:[^"]|"")*+"(?![^,;|\t\n])')
_WORD_BULLET = re.compile(r"(?m)^([ \t]*+)[o§Ø]\t")  # Word's nested bullets paste as these letters.
_LINK = re.compile(r"!?\[([^\[\]\n]*+)\]\((?=[^()\s]*[./#])(?:[^()\n]|\([^()\n]*\))*+\)")
_EMPHASIS = re.compile(
    r"(?=[*_`])(?:\*{2,3}([^*\n]++)\*{2,3}|(?<![\w*])(__|[*_`])(?=\w)([^*_`\n]++)(?<! )\2(?![\w*]))"
)
# What a chat puts before each message: "[12/03/26, 18:04] Ann: " or "12/03/26, 18:04 - Ann: ".
_CHAT_STAMP = re.compile(
    r"(?m)^\[?(?=.{0,14}\d:\d\d)\d[\d/.:, \u202fAPMapm]{10,26}(?:\]|-) ([^:\n]{1,40}): "
)
_ANKI_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)"
)
_MARKUP = re.compile(
    r"</(?:[biu]|div|span|su[bp]|strong|em)>|<br ?/?>|&(?:nbsp|amp|quot|#\d+);|\[sound:"
)
_SOUND_OR_CLOZE = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::([^{}:]*+)[^{}]*+\}\}")
_CELL_ERROR = re.compile(r"(?<![^\t,;])#(?:N/A|NAME\?|DIV/0!|[A-Z]{3,12}!)(?![^\t,;])")


def load(
    data: bytes, name: str, options: ReadOptions, language: str | None, is_csv: bool = False
) -> Source:
    """Return a file's lines. Its content tells its format, and its name whether it is CSV."""
    source = Source(name)
    for start, what in _REFUSED.items():
        if data.startswith(start):
            raise source.error(f"this is {what}. Save the list as .txt, .csv, .xlsx or .docx.")
    if is_zip(data) or data.startswith(_OLD_OFFICE):
        parts = unzip(data, name) if is_zip(data) else {}
        if any(part.startswith("word/") for part in parts):
            return from_text(word_text(data, parts, source), source, options)
        return _from_cells(*read_sheet(data, parts, source, options.sheet), "a spreadsheet")
    text, guess = decode(data, name, options.encoding, language)
    if len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE} once decoded. Split it.")
    is_csv = is_csv or name.lower().endswith((".csv", ".tsv"))
    return from_text(text, Source(name, is_csv=is_csv, remarks=(guess,) if guess else ()), options)


def load_tabs(data: bytes, name: str) -> dict[str, Source]:
    """Return the lines of each of a workbook's sheets, by its name."""
    sheets = read_sheets(data, unzip(data, name) if is_zip(data) else {}, Source(name))
    return {tab: _from_cells(*sheet, "a spreadsheet") for tab, sheet in sheets.items()}


def from_text(text: str, source: Source, options: ReadOptions) -> Source:
    """Return the lines of a text, without the markup of the program that wrote it."""
    text = _LINE_END.sub("\n", text)
    require_short(text, source, options.separator)
    if start := JSON.match(text):
        text = text[start.end() :].rstrip("`; \n")
        return _from_json(text.replace("'", '"') if start[1] == "'" else text, source)
    text = normalize("NFC", visible(text))
    if _ANKI_SETTING.match(text.lstrip()) and not options.separator:
        return _from_anki(text, source)
    if _CHAT_STAMP.match(text):
        if len(writers := dict.fromkeys(_CHAT_STAMP.findall(text))) > 1:
            raise source.error(f"it is a chat of {listing(writers, 3)}. Remove the replies.")
        text = _CHAT_STAMP.sub("", text)
    text = _EMPHASIS.sub(lambda found: found[1] or found[3], _LINK.sub(r"\1", text))
    if "\t" in text and len(_WORD_BULLET.findall(text)) > 1:
        text = _WORD_BULLET.sub(r"\1• ", text)
    lines = _lines(text, source.is_csv or "\t" in text)
    if _MARKUP.search(text):
        lines = [(number, _without_markup(line)) for number, line in lines]
    if declared := re.match(r'"?sep=([^\n"])"?[^\w\n]*\n', text):  # Excel writes this line.
        records = ((number, fields(line, declared[1])) for number, line in lines[1:])
        return _from_cells(records, source, "")
    return _with_lines(source, lines)


def _lines(text: str, has_cells: bool) -> list[Line]:
    """Number the lines. A quoted cell that runs over several lines stays on its first."""
    if not (has_cells and '"' in text):
        return list(enumerate(text.split("\n"), 1))
    lines, number = [], 1
    for line in _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\r"), text).split("\n"):
        lines.append((number, line.replace("\r", " ")))
        number += line.count("\r") + 1
    return lines


def _with_lines(source: Source, lines: Iterable[Line]) -> Source:
    """Return the source with the lines that hold something, and with error cells emptied."""
    kept, errors = [], []
    for number, text in lines:
        if "#" in text and _CELL_ERROR.search(text):
            errors.append(str(number))
        shown = (_CELL_ERROR.sub("", text) if errors else text).rstrip().strip("\u200c\u200d")
        if shown[:1].isalnum() or not _RULE.fullmatch(shown):
            kept.append((number, shown))
    remarks = [f"read the error cell in row {listing(errors, 5)} as empty"] if errors else []
    return replace(source, lines=tuple(kept), remarks=(*source.remarks, *remarks))


def _from_cells(records: Iterable[tuple[int, Sequence[str]]], source: Source, fact: str) -> Source:
    lines = [(number, "\t".join(map(tidy, cells)).rstrip("\t")) for number, cells in records]
    if len({text[: text.rfind("\t") + 1] for _, text in lines if text}) == 1:
        lines = [(number, text.lstrip("\t")) for number, text in lines]  # It has one column.
    return _with_lines(replace(source, is_table=True, facts=(f"it is {fact}",)), lines)


def _from_anki(text: str, source: Source) -> Source:
    lines = _lines(text, has_cells=True)
    top = next((i for i, (_, line) in enumerate(lines) if line.strip()[:1] not in "#"), len(lines))
    found = (_ANKI_SETTING.match(line) for _, line in lines[:top])
    settings = {each[1]: each[2].strip() for each in found if each}
    name = settings.get("separator", "").strip('"')
    mark = NAMED_MARKS.get(name.lower()) or name[:1] or "\t"
    extras = {value for key, value in settings.items() if key.endswith(" column")}
    plain = _without_markup if settings.get("html", "true") == "true" else str
    records = (
        (
            number,
            [plain(cell) for i, cell in enumerate(fields(line, mark), 1) if str(i) not in extras],
        )
        for number, line in lines[top:]
    )
    return _from_cells(records, source, "an Anki export")


def _without_markup(text: str) -> str:
    text = _SOUND_OR_CLOZE.sub(r"\1", text)
    return text_of_html(text).replace("\n", " ") if "<" in text or "&" in text else text


def _from_json(text: str, source: Source) -> Source:
    """Make each entry a line. The keys of entries that are objects make a header."""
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
    if isinstance(value, list):
        lessons = (_json_entries(each) if _holds_list(each) else [each] for each in value)
        return [entry for lesson in lessons for entry in lesson]
    if not isinstance(value, dict):
        return []
    nested = {heading(key): each for key, each in value.items() if isinstance(each, list | dict)}
    inner = [each for name, each in nested.items() if name in WORD_HEADINGS and len(value) < 20]
    if inner or (len(nested) == 1 and (len(value) == 1 or "title" in value or "name" in value)):
        return _json_entries([*inner, *nested.values()][0])  # The list is inside a wrapper.
    entries: list[object] = []
    shapes = [tuple(each) for each in value.values() if isinstance(each, dict)]
    are_records = 2 * len(set(shapes)) <= len(shapes)  # Their keys recur, so they name fields.
    are_runs = most(
        isinstance(each, list) and is_listing(_json_text(each), 2) for each in value.values()
    )
    for key, each in value.items():
        if isinstance(each, dict) and (are_records or CLUE_HEADINGS & set(map(heading, each))):
            entries.append({"id" if re.search(r"\d", key) else "word": key} | each)
        elif isinstance(each, dict) or (isinstance(each, list) and not _json_text(each)):
            entries += _json_entries(each)  # It is one of several groups.
        elif are_runs:
            entries.append(f"{key}: {_json_text(each)}")  # These may be words or a clue.
        else:
            entries.append([key, each])
    return entries


def _holds_list(value: object) -> bool:
    """Return True for a lesson, such as {"name": "Birds", "words": ["owl", "wren"]}."""
    lists = value.items() if isinstance(value, dict) else ()
    return any(isinstance(each, list) and heading(key) in _LIST_NAMES for key, each in lists)


def _json_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(each for each in value if isinstance(each, str))
    return "" if value is None or isinstance(value, dict) else str(value)
