"""Pages as a Word file that can be edited: each grid is a table, and all else is plain text."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise, zip_longest

from gridproof._base.errors import InputError, quoted
from gridproof._base.geometry import DIRECTIONS, Direction, Position, run
from gridproof._base.images import is_image, read_image
from gridproof._words.pictures import svg_of

from . import wordml
from .options import SheetOptions
from .page import GAP, Cell, Figure, Glyph, Listing, Loop, Page, Row, Strokes, outline
from .printing import LARGE_PRINT, margin_of
from .style import SERIF_FACES, Style
from .text import LINE, is_rtl, width
from .typeset import LOGO_SIDE, drawing_as_png
from .wordml import BREAK, EDGES, TAB, Border, cell_form, paragraph, table, tag, twips

MOST_COLUMNS = 63  # in a table that Word will open
_EIGHTHS = {"thin": 6, "thick": 12, "heavy": 18}  # of a point, as Word measures a border
_ARROWS = {"E": "→", "SE": "↘", "S": "↓", "SW": "↙", "W": "←", "NW": "↖", "N": "↑", "NE": "↗"}
_LINE = 1.5  # a list's line with its spacing, in ems
_CELL_MARGINS = 11  # points, which Word keeps clear across a table's cell
_KEPT_FORMS = 4096  # of cells, and of what is in them. A grid repeats a few many times.


def _family(face: str) -> str:
    """Return the nearest font that every computer has, since a Word file carries none."""
    return "Georgia" if face in SERIF_FACES else "Arial"


@cache
def _drawing(emoji: str) -> bytes:
    return drawing_as_png(svg_of(emoji), 60)


def _image(picture: str) -> bytes:
    return base64.b64decode(picture.partition(",")[2]) if is_image(picture) else _drawing(picture)


def _borders(figure: Figure) -> dict[Position, dict[str, Border]]:
    """Return, for each cell, the kind and weight of line on each side that has one."""
    found: dict[Position, dict[str, Border]] = {}
    strokes = list(figure.strokes)
    if figure.panel and not figure.boxes:
        rows, columns = figure.panel
        frame = [(0, 0), (columns, 0), (columns, rows), (0, rows), (0, 0)]
        strokes.append(Strokes("thick", list(pairwise(frame))))
    lines = [("single", each) for each in strokes]
    for loop in figure.loops:
        if loop.dashed:
            lines.append(("dashed", Strokes("thick", outline(_cells(loop)))))
    for kind, (weight, paths) in lines:
        for start, end in paths:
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
        self._style = style = options.styled
        self._size = max(12, style.least_size, LARGE_PRINT * options.large_print)
        self._least_letter = LARGE_PRINT if options.large_print else 0
        self._logo = read_image(options.logo, LOGO_SIDE).data if options.logo else None
        self._package = wordml.Package(_family(style.text_face), self._size, style.ink)
        margin = margin_of(options.paper)
        edges = dict.fromkeys(EDGES, margin) | {"bottom": margin + 12}
        edges |= {"header": 36, "footer": margin / 2, "gutter": 0}
        self._paper = tag("pgSz", w=twips(options.paper.width), h=twips(options.paper.height))
        self._paper += tag("pgMar", **{edge: twips(points) for edge, points in edges.items()})
        self._width, height = (side - 2 * margin for side in options.paper)
        self._room = height - 110 - 2 * self._size  # the height that the heading leaves
        self._rtl, self._language, self._title = False, "en", ""
        self._pages: list[bytes] = []
        self._open_section = ""
        self._footer = cache(self._new_footer)  # A sheet and its key share one.
        self._cell_form = lru_cache(_KEPT_FORMS)(cell_form)
        self._cell_text = lru_cache(_KEPT_FORMS)(self._new_cell_text)

    def _run(self, text: str, size: float, bold: bool = False, end: str = "") -> str:
        return wordml.run(text, size, bold, language=self._language, end=end)

    def _prose(self, text: str, size: float, centred: bool, before: float, after: float = 0) -> str:
        """Return a paragraph in the direction of its text, or of the page if it has none."""
        rtl, align = is_rtl(text) if text else self._rtl, "center" if centred else None
        return paragraph(
            self._run(text, size), rtl=rtl, before=before, after=after or None, align=align
        )

    def _section(self, columns: int = 1, footer: str = "") -> str:
        """Start a section, which is how Word changes its columns. One with a `footer` is a page.

        Return the paragraph that ends the last section, and so must describe it.
        """
        ended = self._open_section and paragraph(line=2, section=self._open_section)
        self._open_section = tag(
            "sectPr",
            footer or tag("type", val="continuous"),
            self._paper,
            tag("cols", space=720, num=columns),
            "<w:bidi/>" * self._rtl,
            tag("docGrid", linePitch=360),
        )
        return ended

    def add(self, page: Page) -> None:
        self._rtl, self._language = page.rtl, page.words_language
        self._title = self._title or page.title
        self._pages.append("".join(self._page(page)).encode())

    def saved(self) -> bytes:
        return self._package.saved(self._title, [*self._pages, self._open_section.encode()])

    def _page(self, page: Page) -> Iterator[str]:
        yield self._section(footer=self._footer(page.code, page.picture_label, self._language))
        yield from self._head(page)
        if page.figure:
            yield self._grid(page, page.figure.in_cells())
        size = self._size if page.figure else self._size_to_fill(page)
        for listing in page.listings:
            if listing.rows:
                yield self._exercise(listing, page, size)
            elif listing.framed:
                yield from self._framed(listing, size)
            else:
                yield from self._listing(listing, page.picture_label, size)
        yield self._section()
        for text in filter(None, [page.closing, page.note]):
            yield self._prose(text, size, centred=True, before=12)

    def _new_footer(self, code: str, picture_label: str, language: str) -> str:
        (checked, dot, code), small = code.partition(" · "), partial(wordml.run, language=language)
        # Without the mark, the code's digits would join the phrase, and turn.
        mark = tag("r", tag("t", "\u200e")) * is_rtl(checked)
        runs = [small(checked, 8), mark, small(f"{dot}{code} ", 8)]
        if self._logo:
            runs.append(self._package.picture(self._logo, picture_label, 20, is_height=True))
        line = paragraph(*runs, opening=tag("pStyle", val="Footer"), align="right")
        return self._package.footer(line, self._logo)

    def _head(self, page: Page) -> Iterator[str]:
        style, centred = self._style, self._style.title_align == "center"
        if page.blanks:
            ends = (twips(share * self._width) for share in (0.62, 1))
            stops = (tag("tab", pos=end, val="right", leader="underscore") for end in ends)
            blanks = (self._run(f" {blank} ", self._size, end=TAB) for blank in page.blanks)
            yield paragraph(*blanks, opening=tag("tabs", *stops), rtl=self._rtl)
        form = partial(wordml.run, language=self._language, font=_family(style.title_face))
        yield paragraph(
            form(page.title, style.title_size, bold=True, colour=style.accent),
            page.tag and self._run(f"   {page.tag}", self._size),
            rtl=self._rtl,
            before=12 * bool(page.blanks),
            align="center" if centred else None,
        )
        yield self._prose(page.shaded_intro, self._size, centred, before=6, after=10)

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

    def _grid(self, page: Page, figure: Figure) -> str:
        figure = replace(figure, labels=figure.labels or _arrows(figure))
        rows, columns = figure.size
        if columns > MOST_COLUMNS:
            raise InputError(
                f"{quoted(page.title)} has {columns} columns, and a table in Word holds "
                f"{MOST_COLUMNS}. Use a smaller grid, or write a .pdf."
            )
        side = round(self._cell_size(page, figure) * 2) / 2
        borders, fills = _borders(figure), _fills(figure, self._style)
        level = "bottom" if figure.labels else "center"

        def cell(at: Position) -> str:
            label, mark, sides = figure.labels.get(at), figure.marks.get(at), borders.get(at, {})
            lines = tuple((edge, sides[edge]) for edge in EDGES if edge in sides)
            own_level = level if label is None and mark is None else ""
            form = self._cell_form(side, lines, self._style.ink, fills.get(at, ""), own_level)
            glyph = figure.glyphs.get(at, ("", "plain"))
            text = self._cell_text(glyph, label, mark, side, self._rtl, self._language)
            return tag("tc", form, text)

        cells = ([cell((row, column)) for column in range(columns)] for row in range(rows))
        lines = (wordml.row(each, side, "exact") for each in cells)
        return table([side] * columns, lines, margins=False)

    def _new_cell_text(
        self,
        glyph: Glyph,
        label: str | None,
        mark: str | None,
        side: float,
        rtl: bool,
        language: str,
    ) -> str:
        """Return the paragraphs in a grid's cell: any small numbers, and then its letter."""
        (letter, ink), style, piece = glyph, self._style, partial(wordml.run, language=language)
        size = max(self._least_letter, round(side * (0.58 if len(letter) < 2 else 0.42)))
        font, colour = _family(style.grid_face), "#808080" * (ink == "faint")
        shown = piece(letter, size, ink == "strong" or style.bold, font=font, colour=colour)
        if label is None and mark is None:
            return paragraph(shown, line=size * 1.25, align="center")
        small = max(round(side * 0.3), 10 * bool(self._least_letter))
        numbers = piece(f" {label or ''}", small), piece(f" ({mark})", small, True) * bool(mark)
        above = paragraph(*numbers, line=small, align="right" if rtl else None)
        return above + paragraph(shown, line=max(size, side - small - 3), align="center")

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

    def _listing(self, listing: Listing, picture_label: str, size: float) -> Iterator[str]:
        yield self._section()
        heading, line = self._run(listing.heading, size, bold=True), None if listing.heading else 2
        yield paragraph(heading, opening=tag("keepNext"), rtl=self._rtl, before=10, line=line)
        yield self._section(self._columns(listing, size))
        for (label, text), picture in zip_longest(listing.items, listing.pictures):
            # A picture's own name would give the answer away, so it is named for its line.
            alt = f"{picture_label}: {label or text}"
            yield paragraph(
                self._run(f"{label}  " if label else "☐ " * listing.ticks, size, bold=bool(label)),
                self._package.picture(_image(picture), alt, 2.5 * size) if picture else "",
                self._run(" " * bool(picture) + text + "  ______________" * listing.rules, size),
                opening=tag("keepLines"),
                rtl=self._rtl,
                after=size / 3,
            )

    def _cell(self, points: float, body: str, framed: bool = False, level: str = "center") -> str:
        frame = tuple((edge, ("single", 8)) for edge in EDGES if framed)
        return tag("tc", self._cell_form(points, frame, self._style.accent, level=level), body)

    def _framed(self, listing: Listing, size: float) -> Iterator[str]:
        words = "       ".join(text.replace(" ", "\xa0") for _, text in listing.items)
        runs = self._run(listing.heading, size, bold=True, end=BREAK), self._run(words, size)
        # Under this rule, a line of 12 stands for single spacing.
        spaced = partial(paragraph, before=4, after=4, line=15, rule="auto")
        cell = self._cell(self._width, spaced(*runs, rtl=self._rtl, align="center"), True, "")
        yield table([self._width], [tag("tr", cell)], self._rtl)
        yield paragraph(rtl=self._rtl, line=8)  # It keeps two tables apart.

    def _exercise(self, listing: Listing, page: Page, size: float) -> str:
        """Return the rows as a table that spreads down the page. A key names its joins' labels."""
        widths = _column_widths(listing, size, self._width)
        spare = max(0, 0.92 * self._room - self._lists_height(page, size)) / len(listing.rows)
        heights, joined = _row_heights(listing, size, self._width), listing.joined_labels()
        lines = []
        for index, row in enumerate(listing.rows):
            height, label = heights[index] + min(spare, 2 * size), listing.items[index][0]
            runs = self._row_runs(row, joined[index], size)
            runs["label"] = self._run(label, size, bold=True)
            if listing.pictures and (picture := listing.pictures[index]):
                alt, side = f"{page.picture_label}: {label}", min(height - 4, 2.5 * size)
                runs["picture"] = self._package.picture(_image(picture), alt, side)
            line = partial(paragraph, opening=tag("keepNext") * row.with_next, rtl=self._rtl)
            cells = []
            for name, points in widths.items():
                if letters := {"letters": row.letters, "cells": row.cells}.get(name):
                    # Word insists on a paragraph above and below a table.
                    tables = self._letters(letters, size, points - _CELL_MARGINS)
                    body = line(line=1) + "".join(each + paragraph(line=1) for each in tables)
                else:
                    body = line(runs.get(name, ""))
                cells.append(self._cell(points, body))
            lines.append(wordml.row(cells, height, whole=True))
        return table(list(widths.values()), lines, self._rtl)

    def _row_runs(self, row: Row, joined: str, size: float) -> dict[str, str]:
        """Return the text of a row's parts, by the names of their columns."""
        pieces = [row.text] if row.gap is None else row.text.split(GAP)
        runs = {"text": self._line(row.gap or "", size).join(self._run(p, size) for p in pieces)}
        if row.line is not None:
            runs["line"] = self._line(row.line, size)
        if row.opposite:
            dot = self._run(f"{joined or '•'}  ", size, bold=True)
            runs |= {"dot": self._run("•", size), "opposite": dot + self._run(row.opposite, size)}
        return runs

    def _line(self, written: str, size: float) -> str:
        """Return a line to write on, after any text that is on it already."""
        start = wordml.run(written, size, bold=True, language=self._language, underline=True)
        return start + self._run("_" * max(0, LINE - width(written)), size)

    def _letters(self, cells: Sequence[Cell], size: float, room: float) -> Iterator[str]:
        """Yield small tables of letters and boxes. A spare column fills out the `room`."""
        line = partial(paragraph, rtl=self._rtl)
        for start in range(0, len(cells), MOST_COLUMNS - 1):
            some = cells[start : start + MOST_COLUMNS - 1]
            em = min(size, (room - 1) / sum(map(_ems_of, some)))
            widths, places = [_ems_of(cell) * em for cell in some], []
            for (text, form), points in zip(some, widths, strict=True):
                letter = line(self._run(text, 1.1 * size, form == "answer"), align="center")
                places.append(self._cell(points, letter, framed=form != "plain"))
            spare = room - sum(widths)
            boxes = wordml.row([*places, self._cell(spare, line(), level="")], 1.5 * size)
            yield table([*widths, spare], [boxes], self._rtl, centred=False, margins=False)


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
    file = _WordFile(options)
    for page in pages:
        file.add(page)
    return file.saved()
