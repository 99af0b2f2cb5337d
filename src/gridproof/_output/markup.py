"""A page as HTML and SVG, for notebooks and the maker. It needs no fonts and no typesetter."""

from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from typing import Any

from gridproof._words.pictures import address_of

from .page import GAP, RING_LETTER, RING_SIDE, Cell, Figure, Listing, Loop, Page, Point, Ring, Row
from .style import SERIF_FACES, Style

_WEIGHTS = {"thin": 0.025, "thick": 0.05, "heavy": 0.09}
_INKS = {"plain": "", "strong": ' font-weight="700"', "faint": ' fill="#777"'}
_LARGEST_CELL = 48  # pixels


def _loop(loop: Loop) -> str:
    """Return a loop as SVG path data."""
    segments = (" ".join(f"{x:g} {y:g}" for x, y in points) for points in loop.path())
    return "".join(command + points for command, points in zip("MLCCLCC", segments, strict=True))


def _tag(name: str, content: str = "", /, **attributes: object) -> str:
    """Return an element round `content`, which is markup. In attribute names, _ stands for -."""
    pairs = (
        f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{''.join(pairs)}>{content}</{name}>"


def _text(text: str, style: str = "") -> str:
    return _tag("bdi", escape(text), style=style)


def _panel(figure: Figure, style: Style) -> str:
    """Draw a grid's frame, or the ground that its boxes stand out from."""
    if not figure.panel:
        return ""
    rows, columns = figure.panel
    radius = 0.5 if style.frame == "rounded" else 0

    def rectangle(reach: float, **look: Any) -> str:
        size = {"width": f"{columns + 2 * reach:g}", "height": f"{rows + 2 * reach:g}"}
        return _tag("rect", x=-reach, y=-reach, **size, rx=radius if reach else 0, **look)

    if not figure.boxes:
        frames = {"none": [], "double": [(0.25, 0.05), (0.13, 0.025)]}.get(
            style.frame, [(0.25, 0.05)]
        )
        return "".join(rectangle(r, stroke=style.accent, stroke_width=w) for r, w in frames)
    reach, fill = (0, style.accent) if style.gaps == "solid" else (0.25, style.tint)
    squares = "".join(f"M{column} {row}h1v1h-1z" for row, column in figure.boxes)
    return rectangle(reach, fill=fill, stroke="none") + _tag(
        "path", d=squares, fill="#fff", stroke="none"
    )


def _lines(figure: Figure, style: Style) -> str:
    lines = [_panel(figure, style)]
    for weight, paths in figure.strokes:
        drawn = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in path) for path in paths)
        width = _WEIGHTS[weight] * style.line_weight
        lines.append(_tag("path", d=drawn, stroke_width=f"{width:g}", stroke_linecap="square"))
    solid, dashed = (
        "".join(_loop(x) for x in figure.loops if x.dashed == d) for d in (False, True)
    )
    banded = style.key == "bands" and not figure.boxes
    band = {"fill": style.tint, "stroke_opacity": 0.45} if banded else {}
    lines.append(_tag("path", "", d=solid, stroke_width=0.04, **band))
    lines.append(_tag("path", d=dashed, stroke_width=0.04, stroke_dasharray=".11 .08"))
    return _tag("g", "".join(lines), fill="none", stroke=style.ink)


def _letters(figure: Figure, rtl: bool) -> str:
    """Draw the letters and numbers. They are scaled down, since browsers round tiny font sizes."""
    size = 4.2 if any(len(letter) > 1 for letter, _ in figure.glyphs.values()) else 5.6
    drop = 7.6 if figure.labels else 7
    letters = [
        f'<text x="{10 * column + 5}" y="{10 * row + drop:g}"{_INKS[ink]}>{escape(letter)}</text>'
        for (row, column), (letter, ink) in figure.glyphs.items()
    ]
    inset, anchor = (9.3, "end") if rtl else (0.7, "start")
    for (row, column), text in figure.labels.items():
        place = {"x": 10 * column + inset, "y": 10 * row + 3, "text_anchor": anchor}
        letters.append(_tag("text", escape(text), **place, font_size=2.9))
    inset, anchor = (0.6, "start") if rtl else (9.4, "end")
    halo = {"stroke": "#fff", "stroke_width": 0.9, "paint_order": "stroke"}
    for (row, column), text in figure.marks.items():
        place = {"x": 10 * column + inset, "y": 10 * row + 9.4, "text_anchor": anchor}
        letters.append(_tag("text", escape(text), **place, font_size=2.7, font_weight=700, **halo))
    return _tag("g", "".join(letters), transform="scale(.1)", font_size=size, text_anchor="middle")


def _ring(ring: Ring | None, style: Style) -> str:
    if not ring:
        return ""

    def disc(centre: Point, radius: float, fill: str) -> str:
        line = {"stroke": style.accent, "stroke_width": f"{0.04 * style.line_weight:g}"}
        return _tag("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, **line)

    discs, letters = [disc(ring.centre, RING_SIDE / 2, style.tint)], []
    size = 5 if any(len(letter) > 1 for letter in ring.letters) else 7
    for letter, (x, y) in ring.places():
        discs.append(disc((x, y), RING_LETTER, "#fff"))
        letters.append(_tag("text", escape(letter), x=f"{10 * x:g}", y=f"{10 * y + size / 3:g}"))
    look = {"font_size": size, "font_weight": 700, "text_anchor": "middle"}
    return "".join(discs) + _tag("g", "".join(letters), transform="scale(.1)", **look)


def figure_svg(page: Page) -> str:
    """Return the page's grid as an SVG element, or "" if it has none."""
    if not (figure := page.figure):
        return ""
    edge = figure.margin + 0.05
    width, height = figure.size.columns + 2 * edge, figure.size.rows + 2 * edge
    return _tag(
        "svg",
        _lines(figure, page.style) + _letters(figure, page.rtl) + _ring(figure.ring, page.style),
        viewBox=f"{-edge:g} {-edge:g} {width:g} {height:g}",
        role="img",
        aria_label=page.title,
        lang=figure.language,
        fill=page.style.ink,
        direction="ltr",
        width=round(_LARGEST_CELL * width),
        style="display:block;margin:auto;max-width:100%;max-height:var(--figure,34em)",
    )


def _picture(picture: str, ems: float) -> str:
    """Return a picture as an `img` element, so that nothing in it can act on the page."""
    source = address_of(picture)
    return f'<img src="{source}" alt="" style="width:{ems}em;height:{ems}em;flex:none">'


def _cells(cells: Sequence[Cell], style: Style) -> str:
    box = f"min-width:1.4em;height:1.4em;border:1px solid {style.accent}"
    looks = {"plain": "min-width:.6em", "box": box, "answer": f"{box};font-weight:700"}
    spans = "".join(_text(cell.text, looks[cell.form]) for cell in cells)
    row = "display:flex;flex-wrap:wrap;gap:.15em;align-items:center;text-align:center"
    return spans and _tag("div", spans, style=f"{row};line-height:1.4")


def _written(text: str, width: str) -> str:
    """Return a line to write on, with any text that is on it already."""
    line = f"display:inline-block;min-width:{width};border-bottom:1px solid;font-weight:700"
    return _text(text or "\xa0", line)


def _row_parts(row: Row, joined: str, style: Style) -> list[str]:
    gap = GAP if row.gap is None else _written(row.gap, "7em")
    text = gap.join(map(escape, row.text.split(GAP)))
    return [
        _cells(row.letters, style),
        _cells(row.cells, style),
        text and _tag("bdi", text, style="font-size:.8em"),
        "" if row.line is None else _written(row.line, "100%"),
        row.opposite and "•",
        row.opposite and _tag("b", escape(joined) or "•", style="margin-inline-start:3em"),
        row.opposite and _text(row.opposite),
    ]


def _exercise(listing: Listing, style: Style) -> str:
    """Return the rows as a grid, without the columns that none of them uses."""
    table = [
        [_tag("b", escape(label)), picture and _picture(picture, 2), *_row_parts(row, to, style)]
        for (label, _), row, picture, to in zip_longest(
            listing.items, listing.rows, listing.pictures, listing.joined_labels()
        )
    ]
    snug, wide = "minmax(0,max-content)", "minmax(5em,1fr)"
    widths = ["max-content"] * 2 + [snug, snug, wide, wide] + ["max-content"] * 2 + [snug]
    used = [column for column in range(len(widths)) if any(parts[column] for parts in table)]
    cells = (_tag("div", parts[column] or "") for parts in table for column in used)
    columns = " ".join(widths[column] for column in used)
    grid = f"display:grid;grid-template-columns:{columns};gap:.7em .6em;align-items:center"
    return _tag("div", "".join(cells), style=f"flex:1 1 100%;{grid}")


def _framed(listing: Listing, style: Style) -> str:
    heading = _text(listing.heading, f"flex:100%;font-weight:700;color:{style.accent}")
    words = "".join(_text(text) for _, text in listing.items)
    frame = f"border:1px solid {style.accent};border-radius:.4em;padding:.4em .8em;font-size:.8em"
    flow = "display:flex;flex-wrap:wrap;gap:.2em 1.6em;justify-content:center;text-align:center"
    return _tag("div", heading + words, style=f"flex:1 1 100%;{frame};{flow}")


def _listing(listing: Listing, style: Style) -> str:
    if listing.rows:
        return _exercise(listing, style)
    if listing.framed:
        return _framed(listing, style)
    heading = _tag(
        "div",
        escape(listing.heading),
        style=f"font-weight:700;border-bottom:1px solid;color:{style.accent};white-space:nowrap",
    )
    tick = _tag("span", style=f"flex:none;width:.8em;height:.8em;border:1px solid {style.accent}")
    rule = _tag("span", style="flex:1;align-self:end;border-bottom:1px solid")
    items = []
    for (label, text), picture in zip_longest(listing.items, listing.pictures):
        parts = [
            _tag("b", escape(label)) if label else "",
            _picture(picture, 3 if listing.sentences else 2) if picture else "",
            tick if listing.ticks else "",
            _text(text),
            rule if listing.rules else "",
        ]
        level = "center" if picture or listing.ticks else "baseline"
        row = f"display:flex;gap:.4em;align-items:{level};break-inside:avoid;padding:.12em 0"
        items.append(_tag("div", "".join(parts), style=row))
    longest = max(len(text) for _, text in listing.items)
    extras = 7 * listing.rules + 2 * any(listing.pictures) + listing.ticks
    width = 14 if listing.sentences else 2 + longest * 2 // 3 + extras
    body = _tag("div", "".join(items), style=f"columns:{width}em")
    return _tag("div", (heading if listing.heading else "") + body, style=f"flex:1 1 {width}em")


def page_html(page: Page) -> str:
    """Return HTML that looks close to the printed page, in the reader's own fonts."""
    style, centred = page.style, page.style.title_align == "center"
    blanks = (_text(blank, "flex:1;border-bottom:1px solid") for blank in page.blanks)
    title = _text(
        page.title, f"font-size:{style.title_size / 14:.2f}em;font-weight:700;color:{style.accent}"
    )
    before, *after = [_picture(each, 3) for each in page.drawings[:2]] or [""]
    row = "display:flex;gap:.8em 1.5em;margin-top:.7em;"
    spread = "center;align-items:center" if centred else "space-between;align-items:baseline"
    align = "text-align:center;" if centred else ""
    heading = "".join([before, title, _text(page.tag), *after])
    lists = "".join(_listing(each, style) for each in page.listings)
    parts = [
        _tag("div", "".join(blanks), style=row),
        _tag("div", heading, style=f"{row}justify-content:{spread}"),
        _tag("p", _text(page.intro), style=f"{align}margin:.3em 0 .8em"),
        figure_svg(page),
        _tag("div", lists, style=f"{row}flex-wrap:wrap;font-size:{1 if page.figure else 1.4}em"),
        _tag("p", _text(page.closing), style="text-align:center"),
        _tag("p", _text(page.note), style=f"{align}border-top:1px solid") if page.note else "",
        _tag("div", _text(page.code), style="font-size:.75em;text-align:end"),
    ]
    family = "serif" if style.text_face in SERIF_FACES else "sans-serif"
    look = "max-width:46em;background:#fff;overflow-wrap:anywhere"
    look += f";color:{style.ink};font-family:{family}"
    if style.border:
        look += f";border:3px solid {style.accent};border-radius:1.2em;padding:.4em 1em"
    direction = "rtl" if page.rtl else "ltr"
    return _tag(
        "div", "".join(parts), class_="sheet", dir=direction, lang=page.language, style=look
    )
