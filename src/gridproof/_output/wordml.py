"""Word's XML as text, and the package that holds it. Lengths are in points.

python-docx supplies the styles, the pictures and the package. Its objects for the body are not
used, since each costs a search of the whole document. Word insists on the order of properties.
"""

import io
import zipfile
from collections.abc import Iterable, Sequence
from html import escape
from itertools import count

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.shape import CT_Inline
from docx.parts.image import ImagePart
from docx.shared import Emu, Pt, RGBColor

from .text import is_rtl, printable

EDGES = ("top", "left", "bottom", "right")
TAB, BREAK = "<w:tab/>", "<w:br/>"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

Border = tuple[str, int]  # the kind of line, and its weight in eighths of a point


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """Return an element. Its children are XML already, and an attribute of None is left out."""
    start = name
    for key, value in attributes.items():
        if value is not None:
            start += f' w:{key}="{escape(str(value))}"'
    return f"<w:{start}>{''.join(children)}</w:{name}>" if children else f"<w:{start}/>"


def twips(points: float | None) -> int | None:
    return None if points is None else round(20 * points)


def run(
    text: str,
    size: float,
    bold: bool = False,
    *,
    language: str,
    font: str = "",
    colour: str = "",
    underline: bool = False,
    end: str = "",
) -> str:
    """Return a piece of text in one form, with any TAB or BREAK at its `end`."""
    # Arabic, Hebrew, Thai and the Indic scripts take their size and weight from twin tags.
    has_twins = not text.isascii()
    properties = tag(
        "rPr",
        font and tag("rFonts", ascii=font, hAnsi=font),
        "<w:b/>" * bold,
        "<w:bCs/>" * (bold and has_twins),
        colour and tag("color", val=colour[1:].upper()),
        tag("sz", val=int(2 * size)),
        tag("szCs", val=round(2 * size)) if has_twins else "",
        '<w:u w:val="single"/>' * underline,
        "<w:rtl/>" * (has_twins and is_rtl(text)),
        tag("lang", val=language, eastAsia=language, bidi=language) if has_twins else "",
    )
    words = text and f'<w:t xml:space="preserve">{escape(printable(text))}</w:t>'
    return tag("r", properties, words, end)


def paragraph(
    *runs: str,
    opening: str = "",
    rtl: bool = False,
    before: float | None = None,
    after: float | None = None,
    line: float | None = None,
    rule: str = "exact",
    align: str | None = None,
    section: str = "",
) -> str:
    """Return a paragraph. `opening` has its first properties, and `section` is one that it ends."""
    spacing = {"before": twips(before), "after": twips(after), "line": twips(line)}
    is_spaced = any(length is not None for length in spacing.values())
    properties = tag(
        "pPr",
        opening,
        "<w:bidi/>" * rtl,
        tag("spacing", **spacing, lineRule=line and rule) if is_spaced else "",
        tag("jc", val=align) if align else "",
        section,
    )
    return tag("p", properties, *runs)


def cell_form(
    width: float,
    borders: Iterable[tuple[str, Border]] = (),
    colour: str = "",
    fill: str = "",
    level: str = "",
) -> str:
    """Return a cell's properties. `borders` go in the order of EDGES, in the `colour` given."""
    lines = [tag(edge, val=kind, sz=weight, color=colour[1:]) for edge, (kind, weight) in borders]
    return tag(
        "tcPr",
        tag("tcW", type="dxa", w=twips(width)),
        tag("tcBorders", *lines) if lines else "",
        fill and tag("shd", val="clear", fill=fill[1:]),
        level and tag("vAlign", val=level),
    )


def row(cells: Iterable[str], height: float, rule: str | None = None, whole: bool = False) -> str:
    """Return a table's row. One that is `whole` is never split between two pages."""
    form = tag("trHeight", val=twips(height), hRule=rule), "<w:cantSplit/>" * whole
    return tag("tr", tag("trPr", *form), *cells)


def table(
    widths: Sequence[float],
    rows: Iterable[str],
    rtl: bool = False,
    centred: bool = True,
    margins: bool = True,
) -> str:
    """Return a table with columns of fixed widths. Without `margins`, text may fill its cells."""
    none = (tag(edge, w=0, type="dxa") for edge in ("left", "right"))
    properties = tag(
        "tblPr",
        "<w:bidiVisual/>" * rtl,
        tag("tblW", type="auto", w=0),
        tag("jc", val="center") * centred,
        tag("tblLayout", type="fixed"),
        "" if margins else tag("tblCellMar", *none),
    )
    columns = (tag("gridCol", w=twips(width)) for width in widths)
    return tag("tbl", properties, tag("tblGrid", *columns), *rows)


class Package:
    """All of a Word file but its body."""

    def __init__(self, font: str, size: float, colour: str) -> None:
        """Start a file whose ordinary text has this form."""
        self._file, self._numbers = docx.Document(), count(1)
        self._images: dict[bytes, tuple[str, ImagePart]] = {}
        normal = self._file.styles["Normal"]
        normal.font.name, normal.font.size = font, Pt(size)
        normal.font.color.rgb = RGBColor.from_string(colour[1:])
        normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(0), 1

    def _image(self, data: bytes) -> tuple[str, ImagePart]:
        """Return the name and the part of an image, which the file holds only once."""
        if data not in self._images:
            name, _ = self._file.part.get_or_add_image(io.BytesIO(data))
            self._images[data] = name, self._file.part.related_parts[name]
        return self._images[data]

    def picture(self, data: bytes, alt: str, points: float, is_height: bool = False) -> str:
        """Return a run that shows an image. `points` is its longer side, or else its height."""
        name, part = self._image(data)
        sides = part.image.width, part.image.height
        scale = Pt(points) / (sides[1] if is_height else max(sides))
        width, height = (Emu(int(side * scale)) for side in sides)
        inline = CT_Inline.new_pic_inline(next(self._numbers), name, part.filename, width, height)
        inline.docPr.set("descr", printable(alt))
        return tag("r", tag("drawing", inline.xml))

    def footer(self, body: str, image: bytes | None) -> str:
        """Add a footer, which may show an `image`. Return what a section names it by."""
        name, main = f"footer{next(self._numbers)}", self._file.part
        xml = f"{_DECLARATION}<w:ftr {nsdecls('w')}>{body}</w:ftr>"
        part = Part(PackURI(f"/word/{name}.xml"), CONTENT_TYPE.WML_FOOTER, xml.encode())
        if image:
            own_name, own = self._image(image)
            part.load_rel(RELATIONSHIP_TYPE.IMAGE, own, own_name)
        main.load_rel(RELATIONSHIP_TYPE.FOOTER, part, name)
        return f'<w:footerReference w:type="default" r:id="{name}"/>'

    def saved(self, title: str, body: Iterable[bytes]) -> bytes:
        """Return the file, with this body in place of its empty one."""
        properties = self._file.core_properties
        properties.title, properties.author, properties.comments = printable(title)[:255], "", ""
        empty, full = io.BytesIO(), io.BytesIO()
        self._file.save(empty)
        start = f"{_DECLARATION}<w:document {nsdecls('w', 'r')}><w:body>"
        with zipfile.ZipFile(empty) as old, zipfile.ZipFile(full, "w") as new:
            for member in old.infolist():
                if member.filename != self._file.part.partname.membername:
                    new.writestr(member, old.read(member))
                    continue
                with new.open(member, "w") as written:
                    written.writelines([start.encode(), *body, b"</w:body></w:document>"])
        return full.getvalue()
