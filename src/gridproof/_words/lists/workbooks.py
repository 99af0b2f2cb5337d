"""The cells of an xlsx, xls or ods workbook, as text."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from gridproof._base import limits
from gridproof._base.errors import listing, quoted
from gridproof._base.reading import TOO_LARGE, local_name, parse_xml

from .rows import Source

# The reader holds a sheet as a full rectangle, so one far-off cell could take gigabytes.
MOST_CELLS = 5_000_000
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["']([A-Z]{1,7})(\d{1,12})["'])[^<>]*+(?<!/)>""")
_ODS_ROW = re.compile(rb"<table:table-row\b")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d{1,9})<""")
_TAG = re.compile(rb"<[^<>]*>")
CELL_ERROR = re.compile(r"(?<![^\t])#(?:N/A|NAME\?|DIV/0!|[A-Z]{3,5}!)(?![^\t])")
_PLAIN_FORMATS = {"0": "General", "1": "0", "9": "0%", "10": "0.00%", "49": "@"}


def _repeats(tag: bytes, what: bytes) -> int:
    match = re.search(b"number-" + what + rb"""-repeated=["'](\d{1,12})""", tag)
    return int(match.group(1)) if match else 1


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int, int]]:
    """For each run of cells with a value: its last row and column, and its text's total length."""
    down = 0
    for row in _ODS_ROW.split(xml)[1:]:
        high, across = _repeats(row.partition(b">")[0], b"rows"), 0
        down += high
        for cell in _ODS_CELL.split(row)[1:]:
            tag, _, content = cell.partition(b">")
            across += (wide := _repeats(tag, b"columns"))
            if b"value" in tag:
                yield down, across, high * wide * len(_TAG.sub(b"", content))


def _repeated_text(parts: dict[str, bytes]) -> int:
    """A workbook stores a repeated text once, but the reader copies it into every cell."""
    shared = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    lengths = dict(enumerate(len(_TAG.sub(b"", t)) for t in _SHARED_TEXT.split(shared)[1:]))
    used = (int(index) for xml in parts.values() for index in _SHARED_CELL.findall(xml))
    in_ods = sum(length for _, _, length in _ods_cells(parts.get("content.xml", b"")))
    return in_ods + sum(lengths.get(index, 0) for index in used)


def _extent(name: str, xml: bytes) -> int:
    """The cells in the rectangle that reaches the last one with a value."""
    rows = columns = 0
    if name == "content.xml":
        for down, across, _ in _ods_cells(xml):
            rows, columns = down, max(columns, across)
    elif name.endswith(".xml"):
        for letters, number in _CELL.findall(xml):
            rows, columns = max(rows, int(number)), max(columns, _column_number(letters))
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))


def cell_name(line: int, column: int) -> str:
    """B3, for line 3 and column 1."""
    before = cell_name(0, column // 26 - 1)[:-1] if column >= 26 else ""
    return f"{before}{chr(65 + column % 26)}{line}"


def _sheets(data: bytes, parts: dict[str, bytes], source: Source) -> dict[str, list[list[Any]]]:
    """The visible sheets. `parts` are the unzipped members, if any."""
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise source.error("spreadsheets cannot be opened here. Save it as CSV.") from None
    if any(_extent(name, xml) > MOST_CELLS for name, xml in parts.items()):
        raise source.error(f"it spreads over more than {MOST_CELLS:,} cells. Use a new sheet.")
    if _repeated_text(parts) > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE} once decoded. Copy the list to a new sheet.")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A panic in the Rust reader is not an Exception.
        raise source.error(
            f"it cannot be read as a spreadsheet ({error}). "
            "Save it as .xlsx, .docx or .csv, with no password."
        ) from None


def _xlsx_formats(parts: dict[str, bytes], sheet: str, source: str) -> dict[str, str | None]:
    """What calamine does not tell: each number's format, and None for a cell that lacks a value."""

    def elements(part: str, name: str) -> list[Element]:
        root = parse_xml(parts.get(part, b"<none/>"), source)
        return [element for element in root.iter() if local_name(element) == name]

    ids = {e.get("name"): e.attrib.values() for e in elements("xl/workbook.xml", "sheet")}
    links = elements("xl/_rels/workbook.xml.rels", "Relationship")
    target = next((e.get("Target", "") for e in links if e.get("Id") in ids.get(sheet, ())), "")
    custom = elements("xl/styles.xml", "numFmt")
    codes = _PLAIN_FORMATS | {e.get("numFmtId"): e.get("formatCode", "") for e in custom}
    styles = [style for group in elements("xl/styles.xml", "cellXfs") for style in group]
    by_style = {str(i): codes.get(each.get("numFmtId", "0"), "?") for i, each in enumerate(styles)}
    formats: dict[str, str | None] = {}
    for cell in elements(target[1:] if target.startswith("/") else f"xl/{target}", "c"):
        inside, kind = {local_name(child): child.text for child in cell}, cell.get("t", "n")
        if kind == "e" or ("f" in inside and not inside.get("v") and kind != "str"):
            formats[cell.get("r", "")] = None
        elif kind == "n" and inside.get("v"):
            formats[cell.get("r", "")] = by_style.get(cell.get("s", "0"), "General")
    return formats


def _shown(value: object, code: str | None) -> tuple[str, bool]:
    """A cell's text, and whether the sheet surely shows it so. `code` is its format, if known."""
    if isinstance(value, bool):
        return str(value).upper(), True
    if not isinstance(value, int | float):
        return str(value), False  # a date or a time
    if percent := re.fullmatch(r"0(?:\.(0{1,9}))?%", code or ""):
        return f"{value:.{len(percent[1] or '')}%}", True
    whole = float(value).is_integer()
    sure = code in ("General", "@") or (whole and code in (None, "0"))
    return str(int(value)) if whole else f"{value:.15g}", sure


def with_errors(source: Source, cells: list[str]) -> Source:
    remark = f"read cell {listing(cells, 5)} as empty (an error, or a formula with no value)"
    return replace(source, remarks=(*source.remarks, remark)) if cells else source


def read_sheet(
    data: bytes, parts: dict[str, bytes], source: Source, wanted: str | None
) -> tuple[list[tuple[int, list[str]]], Source]:
    """One sheet's numbered rows, and the source with remarks on them."""
    sheets = _sheets(data, parts, source)
    sizes = {name: sum(row.count("") < len(row) for row in grid) for name, grid in sheets.items()}
    names, remarks = [name for name in sheets if sizes[name]] or list(sheets), []
    # An export's cover sheet has a line or two; the list is the first sheet with more.
    found = [name for name in names if sizes[name] > 2] or names
    if wanted is not None:
        found = [name for name in names if name.lower() == wanted.lower()]
        found += [name for number, name in enumerate(names, 1) if str(number) == wanted]
    elif others := listing((name for name in names if name != found[0]), 3):
        remarks.append(f"read sheet {quoted(found[0])} and not {others} (choose with `sheet`)")
    if not found:
        raise source.error(f"no sheet is called {quoted(wanted or '')}. It has {listing(names)}.")
    filled = [len(values) - values.count("") for values in sheets[found[0]]]
    source.require_within_limits(len(filled), sum(filled))
    formats, unsure = _xlsx_formats(parts, found[0], source.name), {}
    rows = list(enumerate(sheets[found[0]], 1))
    for line, values in rows:
        for i in (i for i, value in enumerate(values) if not isinstance(value, str)):
            values[i], sure = _shown(values[i], formats.get(cell_name(line, i)))
            if not sure:
                unsure[cell_name(line, i)] = values[i]
    if unsure:
        shown = f"cell {listing(unsure, 3)} as {listing(unsure.values(), 3)}"
        remarks.append(f"read {shown}, which the sheet may show otherwise (retype it as text)")
    errors = [name for name, code in formats.items() if code is None]
    return rows, with_errors(replace(source, remarks=tuple(remarks), sheets=tuple(names)), errors)
