"""Read a workbook's cells with calamine, and a Word file's paragraphs with mammoth."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import Any

from gridproof._base import limits
from gridproof._base.archives import parse_xml
from gridproof._base.errors import listing, quoted
from gridproof._base.reading import TOO_LARGE
from gridproof._words.html_text import text_of_html

from .looks import is_clue_like
from .rows import Source, squeezed

# calamine holds a sheet as a full rectangle, so one far-off cell could take gigabytes.
MOST_CELLS = 5_000_000
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["']([A-Z]{1,7})(\d{1,12})["'])[^<>]*+(?<!/)>""")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d{1,9})<""")
_TAG = re.compile(rb"<[^<>]*>")
# Word keeps the English names of its own styles in every language.
_HEADING_STYLE = re.compile("heading|title|subtitle", re.IGNORECASE)
_SPACING = {"Tab": "\t", "Break": "\n"}
# These are the names in mammoth's warnings for text that it drops.
_UNREAD = {"oMath": "an equation", "w:sym": "a symbol", "w:ruby": "furigana", "w:fld": "a field"}


def _filled_ods_cells(xml: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield the last row, the last column and the total text length of each run of equal cells."""

    def repeats(tag: bytes, what: bytes) -> int:
        match = re.search(b"number-" + what + rb"""-repeated=["'](\d{1,12})""", tag)
        return int(match[1]) if match else 1

    down = 0
    for row in re.split(rb"<table:table-row\b", xml)[1:]:
        high, across = repeats(row.partition(b">")[0], b"rows"), 0
        down += high
        for cell in re.split(rb"<table:(?:covered-)?table-cell\b", row)[1:]:
            tag, _, content = cell.partition(b">")
            across += (wide := repeats(tag, b"columns"))
            if b"value" in tag:
                yield down, across, high * wide * len(_TAG.sub(b"", content))


def _require_small(parts: dict[str, bytes], source: Source) -> None:
    """Refuse a workbook that is small as a file, but too large once its cells are filled in."""
    rows = columns = length = 0
    for down, across, size in _filled_ods_cells(parts.get("content.xml", b"")):
        rows, columns, length = down, max(columns, across), length + size
    areas = [rows * columns]
    shared = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    sizes = dict(enumerate(len(_TAG.sub(b"", t)) for t in re.split(rb"<(?:\w+:)?si\b", shared)[1:]))
    for xml in (xml for name, xml in parts.items() if name.endswith(".xml")):
        length += sum(sizes.get(int(index), 0) for index in _SHARED_CELL.findall(xml))
        rows = columns = 0
        for letters, number in _CELL.findall(xml):
            column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
            rows, columns = max(rows, int(number)), max(columns, column)
        areas.append(rows * columns)
    if max(areas) > MOST_CELLS:
        raise source.error(f"it spreads over more than {MOST_CELLS:,} cells. Use a new sheet.")
    if length > limits.FILE_BYTES:
        raise source.error(f"it is {TOO_LARGE} once decoded. Copy the list to a new sheet.")


def _visible_sheets(data: bytes, source: Source) -> dict[str, list[list[Any]]]:
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise source.error("spreadsheets cannot be opened here. Save it as CSV.") from None
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A panic in the Rust reader is not an Exception.
        raise source.error(
            f"it cannot be read as a spreadsheet ({error}). "
            "Save it as .xlsx, .docx or .csv, with no password."
        ) from None


def _cell_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).upper() if isinstance(value, bool) else str(getattr(value, "value", value))


def read_sheet(
    data: bytes, parts: dict[str, bytes], source: Source, wanted: str | None
) -> tuple[list[tuple[int, list[str]]], Source]:
    """Return one sheet's numbered rows, and the source with remarks on them."""
    _require_small(parts, source)
    sheets = _visible_sheets(data, source)
    sizes = {name: sum(row.count("") < len(row) for row in grid) for name, grid in sheets.items()}
    names, remarks = [name for name in sheets if sizes[name]] or list(sheets), []
    # An export's cover sheet has a line or two, so the list is the first sheet with more.
    found = [name for name in names if sizes[name] > 2] or names
    if wanted is not None:
        found = [name for name in names if name.lower() == wanted.lower()]
        found += [name for number, name in enumerate(names, 1) if str(number) == wanted]
    elif others := listing((name for name in names if name != found[0]), 3):
        remarks.append(f"read sheet {quoted(found[0])} and not {others} (choose with `sheet`)")
    if not found:
        raise source.error(f"no sheet is called {quoted(wanted or '')}. It has {listing(names)}.")
    return _rows_of(sheets[found[0]], replace(source, remarks=tuple(remarks), sheets=tuple(names)))


def read_sheets(
    data: bytes, parts: dict[str, bytes], source: Source
) -> dict[str, tuple[list[tuple[int, list[str]]], Source]]:
    """Return what `read_sheet` does, for every sheet by its name."""
    _require_small(parts, source)
    return {name: _rows_of(grid, source) for name, grid in _visible_sheets(data, source).items()}


def _rows_of(grid: list[list[Any]], source: Source) -> tuple[list[tuple[int, list[str]]], Source]:
    remarks = list(source.remarks)
    source.require_within_limits(len(grid), sum(len(row) - row.count("") for row in grid))
    # calamine gives a cell's value and not its format, which matters for fractions and dates.
    values = (_cell_text(value) for row in grid for value in row if not isinstance(value, str))
    if unsure := [text for text in values if re.search(r"\d[-.:]\d", text)]:
        remarks.append(f"the sheet may show {listing(unsure, 3)} otherwise (retype it as text)")
    rows = [(line, list(map(_cell_text, row))) for line, row in enumerate(grid, 1)]
    return rows, replace(source, remarks=tuple(remarks))


def word_text(data: bytes, parts: dict[str, bytes], source: Source) -> str:
    """Return a Word file's text, with Markdown's signs for its headings and bullets."""
    from mammoth import docx  # It is slow to load, and most lists never need it.

    xml = {name: part for name, part in parts.items() if name.endswith((".xml", ".rels"))}
    if sum(part.count(b"<") for part in xml.values()) > limits.LIST_PIECES // 2:
        raise source.error("it is too long to read as a Word file. Save it as plain text.")
    roots = {name: parse_xml(part, source.name) for name, part in xml.items()}
    hidden = _hidden_texts([root for name, root in roots.items() if "word/doc" in name], source)
    try:
        result = docx.read(io.BytesIO(data))
        text = "\n".join(_lines(result.value, hidden))
    except MemoryError:
        raise
    except Exception as error:  # mammoth has no error of its own for a damaged file.
        raise source.error(f"it cannot be read as a Word file ({error}). Save it again.") from None
    for name, what in _UNREAD.items():
        if any(name in each.message for each in result.messages):
            raise source.error(f"it has {what}, which cannot be read. Retype that as plain text.")
    return text.replace("\u2011", "-")


def _hidden_texts(roots: list[Any], source: Source) -> set[str]:
    """Return the texts of hidden runs and of empty controls' prompts, which mammoth would show."""
    runs = {run: "".join(run.itertext()) for root in roots for run in root.iterfind(".//{*}r")}
    unseen = {run for run in runs if _is_on(run.find("{*}rPr/{*}vanish"))}
    for control in (each for root in roots for each in root.iterfind(".//{*}sdt")):
        if _is_on(control.find("{*}sdtPr/{*}showingPlcHdr")):
            unseen.update(control.iterfind(".//{*}r"))
    hidden = {runs[run].strip() for run in unseen} - {""}
    if both := hidden & {text.strip() for run, text in runs.items() if run not in unseen}:
        raise source.error(f"it has {quoted(min(both))} both hidden and shown. Delete hidden text.")
    return hidden


def _is_on(setting: Any) -> bool:
    return setting is not None and {"0", "false", "off"}.isdisjoint(setting.attrib.values())


def _lines(parent: Any, hidden: set[str]) -> Iterator[str]:
    for child in getattr(parent, "children", ()):
        if type(child).__name__ == "Paragraph":
            yield _paragraph(child, text_of_html(_html(child, hidden)))
        elif type(child).__name__ == "TableRow":
            cells = ("\n".join(_lines(cell, hidden)).split("\n") for cell in child.children)
            yield from _table_row([list(filter(str.strip, cell)) for cell in cells])
        else:
            yield from _lines(child, hidden)


def _paragraph(paragraph: Any, text: str) -> str:
    style = paragraph.style_name or paragraph.style_id or ""
    if not text.strip():
        return ""
    if _HEADING_STYLE.match(style):
        return f"# {squeezed(text)}"
    if paragraph.numbering:
        return f"{'  ' * min(int(paragraph.numbering.level_index), 9)}• {text}"
    return f"• {text}" if re.match("List ?(?:Number|Bullet)", style) else text


def _html(element: Any, hidden: set[str]) -> str:
    """Return an element's text, with tags for the formatting that changes its meaning."""
    from mammoth.docx.dingbats import dingbats

    kind = type(element).__name__
    text = escape(getattr(element, "value", "")) or _SPACING.get(kind, "")
    text += "".join(_html(child, hidden) for child in getattr(element, "children", ()))
    if kind != "Run":
        return text
    if text_of_html(text).strip() in hidden:
        return ""
    if element.font == "Symbol":  # In this font the letter p shows as π.
        codes = (ord(letter) for letter in text_of_html(text))
        text = escape("".join(chr(dingbats.get(("Symbol", c % 0xF000), c)) for c in codes))
    tags = {
        "sup": element.vertical_alignment == "superscript",
        "sub": element.vertical_alignment == "subscript",
        "u": element.is_underline,
        "s": element.is_strikethrough,
    }
    for tag in (tag for tag, is_set in tags.items() if is_set):
        text = f"<{tag}>{text}</{tag}>"
    return text


def _table_row(cells: list[list[str]]) -> list[str]:
    """Return one line with a tab between cells, or all their lines if each cell is a list."""
    # A cell's two lines may instead be a clue and its example.
    lists = (len(c) > 2 or (len(c) == 2 and not any(map(is_clue_like, c))) for c in cells if c)
    if len(cells) == 1 or (any(cells) and all(lists)):
        return [line for cell in cells for line in cell]
    bare = (" ".join(re.sub(r"^(?:# | *• )", "", line) for line in cell) for cell in cells)
    return ["\t".join(map(squeezed, bare))]
