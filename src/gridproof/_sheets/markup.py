"""A page as HTML and SVG, for notebooks and the maker. It needs no fonts and no typesetter."""

from html import escape

from .page import Figure, Listing, Loop, Page

_WEIGHTS = {"thin": 0.025, "thick": 0.05, "heavy": 0.09}
_INKS = {"plain": "", "strong": ' font-weight="700"', "faint": ' fill="#777"'}
_LARGEST_CELL = 48  # pixels


def _loop(loop: Loop) -> str:
    start, end = (complex(column + 0.5, row + 0.5) for row, column in (loop.start, loop.end))
    radius = loop.girth / 2
    side = radius * 1j * ((end - start) / abs(end - start) if end != start else 1)
    a, b, c, d = (
        f"{p.real:.2f} {p.imag:.2f}" for p in (start - side, end - side, end + side, start + side)
    )
    arc = f"A{radius:.2f} {radius:.2f} 0 0 1 "
    dashes = ' stroke-dasharray=".11 .08"' if loop.dashed else ""
    return f'<path d="M{a}L{b}{arc}{c}L{d}{arc}{a}" stroke-width=".04"{dashes}/>'


def _tag(name: str, content: str = "", **attributes: object) -> str:
    """`content` is markup already. Attribute names have _ for -."""
    pairs = (
        f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{''.join(pairs)}>{content}</{name}>"


def _text(text: str, style: str = "") -> str:
    return _tag("bdi", escape(text), style=style)


def _lines(figure: Figure) -> str:
    shaded = "".join(f"M{column} {row}h1v1h-1z" for row, column in figure.shaded)
    lines = [_tag("path", d=shaded, fill="#d5d5d5", stroke="none")]
    for weight, paths in figure.strokes:
        drawn = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in path) for path in paths)
        lines.append(_tag("path", d=drawn, stroke_width=_WEIGHTS[weight], stroke_linecap="square"))
    return _tag("g", "".join([*lines, *map(_loop, figure.loops)]), fill="none", stroke="#000")


def _letters(figure: Figure, rtl: bool) -> str:
    """Set ten times too large and scaled down, since browsers round tiny font sizes."""
    size = 4.2 if any(len(letter) > 1 for letter, _ in figure.glyphs.values()) else 5.6
    drop = 7.6 if figure.labels else 7
    letters = [
        f'<text x="{10 * column + 5}" y="{10 * row + drop:g}"{_INKS[ink]}>{escape(letter)}</text>'
        for (row, column), (letter, ink) in figure.glyphs.items()
    ]
    inset, anchor = (9.3, "end") if rtl else (0.7, "start")
    letters += [
        _tag(
            "text",
            escape(text),
            x=10 * column + inset,
            y=10 * row + 3,
            font_size=2.9,
            text_anchor=anchor,
        )
        for (row, column), text in figure.labels.items()
    ]
    inset, anchor = (0.6, "start") if rtl else (9.4, "end")
    style = {"font_size": 2.7, "font_weight": 700, "text_anchor": anchor}
    halo = {"stroke": "#fff", "stroke_width": 0.9, "paint_order": "stroke"}
    letters += [
        _tag("text", text, x=10 * column + inset, y=10 * row + 9.4, **style, **halo)
        for (row, column), text in figure.marks.items()
    ]
    return _tag("g", "".join(letters), transform="scale(.1)", font_size=size, text_anchor="middle")


def figure_svg(figure: Figure, label: str, rtl: bool = False) -> str:
    edge = figure.margin + 0.05
    width, height = figure.size.columns + 2 * edge, figure.size.rows + 2 * edge
    return _tag(
        "svg",
        _lines(figure) + _letters(figure, rtl),
        viewBox=f"{-edge:g} {-edge:g} {width:g} {height:g}",
        role="img",
        aria_label=label,
        direction="ltr",
        width=round(_LARGEST_CELL * width),
        style="display:block;margin:auto;max-width:100%;max-height:var(--figure,34em)",
    )


def _listing(listing: Listing) -> str:
    heading = _tag("div", escape(listing.heading), style="font-weight:700;border-bottom:1px solid")
    items = "".join(
        _tag(
            "div",
            f"<b>{escape(label)}</b> {_text(text)}",
            style="break-inside:avoid;padding:.12em 0",
        )
        for label, text in listing.items
    )
    width = 14 if listing.sentences else 2 + max(len(text) for _, text in listing.items) // 2
    body = _tag("div", items, style=f"columns:{width}em")
    return _tag("div", (heading if listing.heading else "") + body, style=f"flex:1 1 {width}em")


def page_html(page: Page) -> str:
    blanks = (_text(blank, "flex:1;border-bottom:1px solid") for blank in page.blanks)
    heading = _text(page.title, "font-size:1.7em;font-weight:700") + _text(page.tag)
    row = "display:flex;gap:.8em 1.5em;margin-top:.7em;"
    parts = [
        _tag("div", "".join(blanks), style=row),
        _tag("div", heading, style=row + "justify-content:space-between;align-items:baseline"),
        _tag("p", _text(page.intro), style="margin:.3em 0 .8em"),
        figure_svg(page.figure, page.title, page.rtl),
        _tag("div", "".join(map(_listing, page.listings)), style=row + "flex-wrap:wrap"),
        _tag("p", _text(page.closing), style="text-align:center"),
        _tag("div", _text(page.code), style="font-size:.75em;text-align:end"),
    ]
    style = (
        "max-width:46em;color:#000;background:#fff;font-family:sans-serif;overflow-wrap:anywhere"
    )
    direction = "rtl" if page.rtl else "ltr"
    return _tag(
        "div", "".join(parts), class_="sheet", dir=direction, lang=page.language, style=style
    )
