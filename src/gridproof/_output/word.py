"""Pages as a Word file that can be edited: each grid is a table, and all else is plain text."""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, zip_longest
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.enum.table import (
    WD_CELL_VERTICAL_ALIGNMENT,
    WD_ROW_HEIGHT_RULE,
    WD_TABLE_ALIGNMENT,
    WD_TABLE_DIRECTION,
)
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shape import InlineShape
from docx.shared import Emu, Pt, RGBColor
from docx.text.paragraph import Paragraph

from gridproof._base.errors import InputError, quoted
from gridproof._base.geometry import DIRECTIONS, Direction, Position, run
from gridproof._base.images import is_image, read_image
from gridproof._words.pictures import svg_of

from .options import SheetOptions
from .page import GAP, Cell, Figure, Listing, Loop, Page, Row, Strokes, outline
from .printing import LARGE_PRINT, margin_of
from .style import SERIF_FACES, Style
from .text import LINE, is_rtl, printable, width
from .typeset import LOGO_SIDE, drawing_as_png

MOST_COLUMNS = 63  # in a table that Word will open
_EIGHTHS = {"thin": 6, "thick": 12, "heavy": 18}  # of a point, as Word measures a border
_ARROWS = {"E": "→", "SE": "↘", "S": "↓", "SW": "↙", "W": "←", "NW": "↖", "N": "↑", "NE": "↗"}
_LINE = 1.5  # a list's line with its spacing, in ems
_CELL_MARGINS = 11  # points, which Word keeps clear across a table's cell


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    """Add an XML element that python-docx has no method for, and return it."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})
    parent.append(element)
    return element


def _family(face: str) -> str:
    """Return the nearest font that every computer has, since a Word file carries none."""
    return "Georgia" if face in SERIF_FACES else "Arial"


@cache
def _drawing(emoji: str) -> bytes:
    return drawing_as_png(svg_of(emoji), 60)


def _describe(shape: InlineShape, text: str) -> None:
    """Give a picture its alt text."""
    shape._inline.docPr.set("descr", printable(text))


def _add_picture(paragraph: Paragraph, picture: str, points: float, alt: str) -> None:
    data = base64.b64decode(picture.partition(",")[2]) if is_image(picture) else _drawing(picture)
    shape = paragraph.add_run().add_picture(io.BytesIO(data))
    _describe(shape, alt)
    scale = Pt(points) / max(shape.width, shape.height)
    shape.width, shape.height = Emu(int(shape.width * scale)), Emu(int(shape.height * scale))


def _borders(figure: Figure) -> dict[Position, dict[str, tuple[str, int]]]:
    """Return, for each cell, the kind and weight of line on each side that has one."""
    found: dict[Position, dict[str, tuple[str, int]]] = {}
    strokes = list(figure.strokes)
    if figure.panel and not figure.boxes:
        rows, columns = figure.panel
        frame = [(0.0, 0.0), (columns, 0.0), (columns, rows), (0.0, rows), (0.0, 0.0)]
        strokes.append(Strokes("thick", [frame]))
    lines = [("single", each) for each in strokes]
    for loop in figure.loops:
        if loop.dashed:
            lines.append(("dashed", Strokes("thick", outline(_cells(loop)))))
    for kind, (weight, paths) in lines:
        for start, end in (pair for path in paths for pair in pairwise(path)):
            (left, right), (top, bottom) = (
                sorted(map(round, n)) for n in zip(start, end, strict=True)
            )
            sides = [((top, x), "top") for x in range(left, right)]
            sides += [((top - 1, x), "bottom") for x in range(left, right)]
            sides += [((y, left), "left") for y in range(top, bottom)]
            sides += [((y, left - 1), "right") for y in range(top, bottom)]
            for cell, side in sides:
                found.setdefault(cell, {})[side] = kind, _EIGHTHS[weight]
    return found


def _fills(figure: Figure, style: Style) -> dict[Position, str]:
    """Return the colour of each shaded cell. A table has no loops, so their cells are tinted."""
    tint = "#d9d9d9" if style.tint.lower() == "#ffffff" else style.tint
    solid = style.gaps == "solid" or bool(figure.loops)  # so that no gap looks like a marked cell
    fills = dict.fromkeys(figure.shaded, style.accent if solid else tint)
    for loop in figure.loops:
        fills |= dict.fromkeys(_cells(loop), tint)
    return fills


def _direction(loop: Loop) -> Direction:
    down, across = ((b > a) - (b < a) for a, b in zip(loop.start, loop.end, strict=True))
    return DIRECTIONS.get((down, across), "E")


def _cells(loop: Loop) -> list[Position]:
    steps = max(abs(b - a) for a, b in zip(loop.start, loop.end, strict=True))
    return run(loop.start, _direction(loop), steps + 1)


def _arrows(figure: Figure) -> dict[Position, str]:
    """Return arrows for each loop's first cell, since tint cannot show which way a word runs."""
    arrows: dict[Position, str] = {}
    for loop in figure.loops:
        if loop.start != loop.end:
            arrows[loop.start] = arrows.get(loop.start, "") + _ARROWS[_direction(loop)] + "\ufe0e"
    return arrows


class _WordFile:
    """A Word file that pages are added to. Lengths are in points."""

    def __init__(self, options: SheetOptions) -> None:
        self.file, self._style = docx.Document(), options.styled
        self._size = max(12, options.styled.least_size, LARGE_PRINT * options.large_print)
        self._least_letter = LARGE_PRINT if options.large_print else 0
        self._logo = options.logo and read_image(options.logo, LOGO_SIDE).data
        section, margin = self.file.sections[0], margin_of(options.paper)
        section.page_width, section.page_height = map(Pt, options.paper)
        section.left_margin = section.right_margin = section.top_margin = Pt(margin)
        section.bottom_margin, section.footer_distance = Pt(margin + 12), Pt(margin / 2)
        self._width, height = (side - 2 * margin for side in options.paper)
        self._room = height - 110 - 2 * self._size  # the height that the heading leaves
        normal = self.file.styles["Normal"]
        normal.font.name, normal.font.size = _family(self._style.text_face), Pt(self._size)
        normal.font.color.rgb = RGBColor.from_string(self._style.ink[1:])
        normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(0), 1
        self._rtl, self._language = False, "en"

    def _run(self, paragraph: Paragraph, text: str, size: float = 0, bold: bool = False) -> Any:
        """Add text to a paragraph, and return its run. A `size` of 0 stands for the usual one."""
        run = paragraph.add_run(printable(text))
        run.bold, run.font.size = bold or None, Pt(size) if size else None
        if not text.isascii():
            # Arabic, Hebrew, Thai and the Indic scripts take their size and weight from twin tags.
            properties, language = run._r.get_or_add_rPr(), self._language
            _add(properties, "szCs", val=round(2 * (size or self._size)))
            _add(properties, "lang", val=language, eastAsia=language, bidi=language)
            run.font.cs_bold, run.font.rtl = bold or None, is_rtl(text) or None
        return run

    def _paragraph(self, before: float = 0, centred: bool = False, text: str = "") -> Paragraph:
        """Add an empty paragraph, in the direction of the `text` meant for it, or of the page."""
        paragraph = self.file.add_paragraph()
        if is_rtl(text) if text else self._rtl:
            _add(paragraph._p.get_or_add_pPr(), "bidi")
        paragraph.paragraph_format.space_before = Pt(before)
        if centred:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        return paragraph

    def _section(self, columns: int = 1, start: WD_SECTION = WD_SECTION.CONTINUOUS) -> None:
        """Start a new section, which is how Word changes the number of columns."""
        section = self.file.add_section(start)
        self.file.paragraphs[-1].paragraph_format.line_spacing = Pt(2)  # It only holds the break.
        section._sectPr.find(qn("w:cols")).set(qn("w:num"), str(columns))

    def _set_direction(self) -> None:
        """Make columns start on the page's own side. The sections that follow copy this."""
        properties = self.file.sections[-1]._sectPr
        properties.remove_all("w:bidi")
        if self._rtl:
            properties.insert_element_before(OxmlElement("w:bidi"), "w:docGrid")

    def page(self, page: Page, is_first: bool) -> None:
        self._rtl, self._language = page.rtl, page.words_language
        if is_first:
            properties = self.file.core_properties
            properties.title = printable(page.title)[:255]
            properties.author = properties.comments = ""
        else:
            self._section(start=WD_SECTION.NEW_PAGE)
        self._set_direction()
        self._foot(page)
        self._head(page)
        if page.figure:
            self._grid(page, page.figure.in_cells())
        size = self._size if page.figure else self._size_to_fill(page)
        for listing in page.listings:
            if listing.rows:
                self._exercise(listing, page, size)
            elif listing.framed:
                self._framed(listing, size)
            else:
                self._listing(listing, page.picture_label, size)
        self._section()
        for text in filter(None, [page.closing, page.note]):
            self._run(self._paragraph(12, True, text), text, size)

    def _foot(self, page: Page) -> None:
        footer = self.file.sections[-1].footer
        footer.is_linked_to_previous = False
        paragraph = footer.paragraphs[0]
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        checked, dot, code = page.code.partition(" · ")
        self._run(paragraph, checked, 8)
        if is_rtl(checked):
            paragraph.add_run("\u200e")  # or the code's digits would join the phrase, and turn
        self._run(paragraph, f"{dot}{code} ", 8)
        if self._logo:
            logo = paragraph.add_run().add_picture(io.BytesIO(self._logo), height=Pt(20))
            _describe(logo, page.picture_label)

    def _head(self, page: Page) -> None:
        style, centred = self._style, self._style.title_align == "center"
        if page.blanks:
            line = self._paragraph()
            for share in (0.62, 1):
                stop = Pt(share * self._width)
                line.paragraph_format.tab_stops.add_tab_stop(
                    stop, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
                )
            for blank in page.blanks:
                self._run(line, f" {blank} ").add_tab()
        line = self._paragraph(12 * bool(page.blanks), centred)
        title = self._run(line, page.title, style.title_size, bold=True)
        title.font.name = _family(style.title_face)
        title.font.color.rgb = RGBColor.from_string(style.accent[1:])
        self._run(line, f"   {page.tag}" if page.tag else "")
        line = self._paragraph(6, centred, page.shaded_intro)
        line.paragraph_format.space_after = Pt(10)
        self._run(line, page.shaded_intro)

    def _lists_height(self, page: Page, size: float) -> float:
        """Estimate the height of all that follows the grid, in type of this size."""
        lists = sum(self._list_height(listing, size) for listing in page.listings)
        return lists + 40 * bool(page.closing or page.note)

    def _size_to_fill(self, page: Page) -> float:
        """Return the largest type in which the lists of a page that has no grid fit on it."""
        sizes = (16, 14) if any(each.sentences for each in page.listings) else (24, 20, 16, 14)
        fitting = (size for size in sizes if self._lists_height(page, size) <= 0.8 * self._room)
        return max(self._size, next(fitting, 0))

    def _cell_size(self, page: Page, figure: Figure) -> float:
        """Return a cell's side. It leaves the lists room, unless the cells would be too small."""
        rows, columns = figure.size
        lists, room = self._lists_height(page, self._size), self._room
        full = min(40, self._width / columns, room / rows)
        return min(full, max((room - lists) / rows, 17, 1.45 * self._least_letter))

    def _grid(self, page: Page, figure: Figure) -> None:
        figure = replace(figure, labels=figure.labels or _arrows(figure))
        rows, columns = figure.size
        if columns > MOST_COLUMNS:
            raise InputError(
                f"{quoted(page.title)} has {columns} columns, and a table in Word holds "
                f"{MOST_COLUMNS}. Use a smaller grid, or write a .pdf."
            )
        side = round(self._cell_size(page, figure) * 2) / 2
        table = self.file.add_table(rows, columns)
        table.autofit, table.alignment = False, WD_TABLE_ALIGNMENT.CENTER
        _clear_margins(table)
        for column in table.columns:
            column.width = Pt(side)
        borders, fills = _borders(figure), _fills(figure, self._style)
        for number, row in enumerate(table.rows):
            row.height, row.height_rule = Pt(side), WD_ROW_HEIGHT_RULE.EXACTLY
            for column, cell in enumerate(row.cells):
                at, cell.width = (number, column), Pt(side)
                if at in borders:
                    lines = _add(cell._tc.tcPr, "tcBorders")
                    for edge in filter(borders[at].get, ("top", "left", "bottom", "right")):
                        kind, weight = borders[at][edge]
                        _add(lines, edge, val=kind, sz=weight, color=self._style.ink[1:])
                if at in fills:
                    _add(cell._tc.tcPr, "shd", val="clear", fill=fills[at][1:])
                self._write_cell(cell, figure, at, side)

    def _write_cell(self, cell: Any, figure: Figure, at: Position, side: float) -> None:
        paragraph, (letter, ink) = cell.paragraphs[0], figure.glyphs.get(at, ("", "plain"))
        size = max(self._least_letter, round(side * (0.58 if len(letter) < 2 else 0.42)))
        if at in figure.labels or at in figure.marks:
            small = max(round(side * 0.3), 10 * bool(self._least_letter))
            paragraph.paragraph_format.line_spacing = Pt(small)
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if self._rtl else None
            self._run(paragraph, f" {figure.labels.get(at, '')}", small)
            if at in figure.marks:
                self._run(paragraph, f" ({figure.marks[at]})", small, bold=True)
            paragraph = cell.add_paragraph()
            paragraph.paragraph_format.line_spacing = Pt(max(size, side - small - 3))
        else:
            _add(cell._tc.tcPr, "vAlign", val="bottom" if figure.labels else "center")
            paragraph.paragraph_format.line_spacing = Pt(size * 1.25)
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        run = self._run(paragraph, letter, size, ink == "strong" or self._style.bold)
        run.font.name = _family(self._style.grid_face)
        if ink == "faint":
            run.font.color.rgb = RGBColor(0x80, 0x80, 0x80)

    def _columns(self, listing: Listing, size: float) -> int:
        longest = max(width(f"{label} {text}") for label, text in listing.items)
        ems = min(18, 0.62 * longest + 4 + 3 * any(listing.pictures) + 8 * listing.rules)
        return max(1, min(5, len(listing.items), int(self._width / (ems * size))))

    def _list_height(self, listing: Listing, size: float) -> float:
        if listing.rows:
            return sum(_row_heights(listing, size, self._width))
        if listing.framed:
            ems = sum(0.55 * width(text) + 2 for _, text in listing.items)
            return (ems * size // self._width + 3) * _LINE * size
        columns = self._columns(listing, size)
        per_line = (self._width / columns - 24) / (0.5 * size)
        lines = sum(1 + width(f"{label} {text}") // per_line for label, text in listing.items)
        lines += 1.5 * sum(map(bool, listing.pictures))
        return (lines / columns + 1.5 + bool(listing.heading)) * _LINE * size

    def _listing(self, listing: Listing, picture_label: str, size: float) -> None:
        self._section()
        heading = self._paragraph(10)
        heading.paragraph_format.keep_with_next = True
        heading.paragraph_format.line_spacing = None if listing.heading else Pt(2)
        self._run(heading, listing.heading, size, bold=True)
        self._section(self._columns(listing, size))
        for (label, text), picture in zip_longest(listing.items, listing.pictures):
            line = self._paragraph()
            line.paragraph_format.keep_together = True
            line.paragraph_format.space_after = Pt(size / 3)
            self._run(line, f"{label}  " if label else "☐ " * listing.ticks, size, bold=bool(label))
            if picture:
                # Its own name would give the answer away, so it is named for its line.
                _add_picture(line, picture, 2.5 * size, f"{picture_label}: {label or text}")
            self._run(line, " " * bool(picture) + text + "  ______________" * listing.rules, size)

    def _table(self, rows: int, widths: Sequence[float]) -> Any:
        table = self.file.add_table(rows, len(widths))
        table.alignment = WD_TABLE_ALIGNMENT.CENTER
        self._set_columns(table, widths)
        return table

    def _set_columns(self, table: Any, widths: Sequence[float]) -> None:
        """Give a table's columns these widths, and start them on the page's own side."""
        table.autofit = False
        table.table_direction = WD_TABLE_DIRECTION.RTL if self._rtl else None
        for column, points in zip(table.columns, widths, strict=True):
            column.width = Pt(points)
            for cell in column.cells:
                cell.width = Pt(points)
                if self._rtl:
                    _add(cell.paragraphs[0]._p.get_or_add_pPr(), "bidi")

    def _frame(self, cell: Any) -> None:
        borders = _add(cell._tc.tcPr, "tcBorders")
        for edge in ("top", "left", "bottom", "right"):
            _add(borders, edge, val="single", sz=8, color=self._style.accent[1:])

    def _framed(self, listing: Listing, size: float) -> None:
        cell = self._table(1, [self._width]).cell(0, 0)
        self._frame(cell)
        line = cell.paragraphs[0]
        line.alignment, line.paragraph_format.line_spacing = WD_ALIGN_PARAGRAPH.CENTER, 1.25
        line.paragraph_format.space_before = line.paragraph_format.space_after = Pt(4)
        self._run(line, listing.heading, size, bold=True).add_break()
        words = (text.replace(" ", "\xa0") for _, text in listing.items)
        self._run(line, "       ".join(words), size)
        self._paragraph().paragraph_format.line_spacing = Pt(8)  # It keeps two tables apart.

    def _exercise(self, listing: Listing, page: Page, size: float) -> None:
        """Add the rows as a table that spreads down the page. A key gives labels for its joins."""
        widths = _column_widths(listing, size, self._width)
        spare = max(0, 0.92 * self._room - self._lists_height(page, size)) / len(listing.rows)
        table = self._table(len(listing.rows), list(widths.values()))
        heights, joined = _row_heights(listing, size, self._width), listing.joined_labels()
        for index, (line, row) in enumerate(zip(table.rows, listing.rows, strict=True)):
            height, label = heights[index] + min(spare, 2 * size), listing.items[index][0]
            line.height = Pt(height)
            _add(line._tr.get_or_add_trPr(), "cantSplit")
            parts = {}
            for name, cell in zip(widths, line.cells, strict=True):
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                parts[name] = cell.paragraphs[0]
                parts[name].paragraph_format.keep_with_next = row.with_next
                if letters := {"letters": row.letters, "cells": row.cells}.get(name):
                    self._write_letters(cell, letters, size)
            self._run(parts["label"], label, size, bold=True)
            if listing.pictures and (picture := listing.pictures[index]):
                side = min(height - 4, 2.5 * size)
                _add_picture(parts["picture"], picture, side, f"{page.picture_label}: {label}")
            self._write_row(parts, row, joined[index], size)

    def _write_row(self, parts: dict[str, Paragraph], row: Row, joined: str, size: float) -> None:
        for index, piece in enumerate(row.text.split(GAP) if row.text else ()):
            if index and row.gap is not None:
                self._write_line(parts["text"], row.gap, size)
            self._run(parts["text"], GAP * bool(index and row.gap is None) + piece, size)
        if row.line is not None:
            self._write_line(parts["line"], row.line, size)
        if row.opposite:
            self._run(parts["dot"], "•", size)
            self._run(parts["opposite"], f"{joined or '•'}  ", size, bold=True)
            self._run(parts["opposite"], row.opposite, size)

    def _write_line(self, paragraph: Paragraph, written: str, size: float) -> None:
        """Add a line to write on, after any text that is on it already."""
        self._run(paragraph, written, size, bold=True).underline = True
        self._run(paragraph, "_" * max(0, LINE - width(written)), size)

    def _write_letters(self, within: Any, cells: Sequence[Cell], size: float) -> None:
        """Put a small table of letters and boxes in a table's cell. A spare column fills it out."""
        room = within.width.pt - _CELL_MARGINS
        for start in range(0, len(cells), MOST_COLUMNS - 1):
            some = cells[start : start + MOST_COLUMNS - 1]
            em = min(size, (room - 1) / sum(map(_ems_of, some)))
            widths = [_ems_of(cell) * em for cell in some]
            table = within.add_table(1, len(some) + 1)
            self._set_columns(table, [*widths, room - sum(widths)])
            _clear_margins(table)
            table.rows[0].height = Pt(1.5 * size)
            for cell, place in zip(some, table.rows[0].cells, strict=False):
                if cell.form != "plain":
                    self._frame(place)
                place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                place.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
                self._run(place.paragraphs[0], cell.text, 1.1 * size, cell.form == "answer")
        for paragraph in within.paragraphs:  # Word insists on these, above and below a table.
            paragraph.paragraph_format.line_spacing = Pt(1)


def _clear_margins(table: Any) -> None:
    properties = table._tbl.tblPr
    margins = _add(properties, "tblCellMar")
    properties.append(properties.find(qn("w:tblLook")))  # Word insists that it is last.
    for edge in ("left", "right"):
        _add(margins, edge, w=0, type="dxa")


def _ems_of(cell: Cell) -> float:
    own = 0.6 * width(cell.text) + 0.45
    return own if cell.form == "plain" else max(own, 1.7)


def _column_widths(listing: Listing, size: float, whole: float) -> dict[str, float]:
    """Return the width of each column that an exercise uses, by the name of its part."""
    rows = listing.rows
    opposite = max(width(row.opposite) for row in rows)
    ems = {
        "label": 0.6 * len(listing.items[-1][0]) + 0.2,
        "picture": 2.5 * any(listing.pictures),
        "letters": max(sum(map(_ems_of, row.letters)) for row in rows),
        "cells": max(sum(map(_ems_of, row.cells)) for row in rows),
        "text": 10 * any(row.text for row in rows),
        "line": 0.65 * LINE * any(row.line is not None for row in rows),
        "dot": 6 * bool(opposite),
        "opposite": opposite and 0.6 * opposite + 2,
    }
    widths = {name: each * size + _CELL_MARGINS for name, each in ems.items() if each}
    spare = whole - sum(widths.values())
    giving = [name for name in widths if name not in ("label", "picture")]
    if spare > 0:
        giving = [next(filter(widths.get, ("text", "dot", "line")), giving[-1])]
    total = sum(widths[name] for name in giving)
    return widths | {name: widths[name] * (1 + spare / total) for name in giving}


def _row_heights(listing: Listing, size: float, whole: float) -> list[float]:
    """Estimate the least height of each row of an exercise."""
    per_line = _column_widths(listing, size, whole).get("text", whole) / (0.52 * size)
    lengths = (width(row.text) + LINE * (row.gap is not None) for row in listing.rows)
    return [size * max(1.9, 1.2 * (1 + length // per_line) + 0.3) for length in lengths]


def word_file(pages: Iterable[Page], options: SheetOptions) -> bytes:
    writer, written = _WordFile(options), io.BytesIO()
    for number, page in enumerate(pages):
        writer.page(page, is_first=not number)
    writer.file.save(written)
    return written.getvalue()
