"""The cells of an xlsx, xls or ods workbook, as text."""

import io
import re
from collections.abc import Iterator

from gridproof._core import limits
from gridproof._core.errors import InputError, listing, quoted
from gridproof._files.archive import TOO_LARGE

from .account import Account
from .rows import Row

# The reader holds a sheet as a full rectangle, so one far-off cell could take gigabytes.
MOST_CELLS = 5_000_000
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["']([A-Z]{1,7})(\d{1,12})["'])[^<>]*+(?<!/)>""")
_ODS_ROW = re.compile(rb"<table:table-row\b")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d{1,9})<""")
_TAG = re.compile(rb"<[^<>]*>")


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
            column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
            rows, columns = max(rows, int(number)), max(columns, column)
    return rows * columns


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return str(value)


def workbook_sheets(data: bytes, parts: dict[str, bytes], source: str) -> dict[str, list[Row]]:
    """The visible sheets that have anything in them. `parts` are the unzipped members, if any."""
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise InputError(
            f"{source}: spreadsheets cannot be opened here. Paste the cells, or save as CSV."
        ) from None
    if any(_extent(name, xml) > MOST_CELLS for name, xml in parts.items()):
        raise InputError(
            f"{source} spreads over more than {MOST_CELLS:,} cells. Copy the list to a new sheet."
        )
    if _repeated_text(parts) > limits.FILE_BYTES:
        raise InputError(f"{source} is {TOO_LARGE} once decoded. Copy the list to a new sheet.")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = {
            sheet.name: workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A panic in the Rust reader is not an Exception.
        raise InputError(
            f"{source} cannot be read as a spreadsheet ({error}). "
            "Save it as .xlsx, .docx or .csv, with no password."
        ) from None
    if any(len(table) > limits.LIST_LINES for table in tables.values()):
        raise InputError(
            f"{source} is past the limit of {limits.LIST_LINES:,} rows. Split the list."
        )
    sheets = {
        name: [
            Row(line, tuple(map(_text, cells)))
            for line, cells in enumerate(table, 1)
            if cells.count("") < len(cells)
        ]
        for name, table in tables.items()
    }
    return {name: rows for name, rows in sheets.items() if rows}


def chosen_sheet(sheets: dict[str, list[Row]], account: Account) -> list[Row]:
    names, wanted = list(sheets), account.settings.sheet
    if wanted is None:
        # An export's cover sheet has a line or two; the list is the first sheet with more.
        lists = [n for n in names if sum(any(row.cells) for row in sheets[n][:1000]) > 2] or names
        if others := [name for name in names if name != lists[0]]:
            account.remark(
                f"read sheet {quoted(lists[0])} and not {listing(others, 3)} (choose with --sheet)"
            )
        return sheets[lists[0]] if lists else []
    for number, name in enumerate(names, 1):
        if wanted.lower() == name.lower() or (wanted == str(number) and wanted not in names):
            return sheets[name]
    raise account.error(f"no sheet with words is called {quoted(wanted)}. It has {listing(names)}.")
