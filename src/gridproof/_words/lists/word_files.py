"""The text of a Word file, as plain text would show it."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, tostring

from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.reading import local_name, parse_xml

from .rows import Source, squeezed
from .signs import is_clue_like

# Word keeps the English names of its own styles in every language.
_HEADING_STYLE = re.compile("heading|title|subtitle", re.IGNORECASE)
_MARKER = re.compile(r"^(?:# | *• )")
_TEXTS = {"Tab": "\t", "Break": "\n"}


def word_text(parts: dict[str, bytes], source: Source) -> str:
    from mammoth import docx  # Slow to load, and most lists never need it.

    xml = {name: data for name, data in parts.items() if name.endswith((".xml", ".rels"))}
    if sum(data.count(b"<") for data in xml.values()) > limits.LIST_PIECES // 2:
        raise source.error("it is too long to read as a Word file. Save it as plain text.")
    shown = io.BytesIO()
    try:
        with zipfile.ZipFile(shown, "w") as archive:
            for name, data in xml.items():
                archive.writestr(name, tostring(_as_shown(parse_xml(data, source.name))))
        return "\n".join(_lines(docx.read(shown).value)).replace("\u2011", "-")
    except (InputError, MemoryError):
        raise
    except Exception as error:  # mammoth has no error of its own for a damaged file.
        raise source.error(f"it cannot be read as a Word file ({error}). Save it again.") from None


def _as_shown(root: Element) -> Element:
    """mammoth reads hidden text and empty controls' prompts, and drops words under furigana."""
    for element in list(root.iter()):
        settings = {
            local_name(setting): next(iter(setting.attrib.values()), "true")
            for child in element
            if local_name(child) in ("rPr", "sdtPr")
            for setting in child
        }
        hidden = settings.get("vanish", settings.get("showingPlcHdr")) in ("true", "1", "on")
        if local_name(element) == "rt" or (hidden and local_name(element) in ("r", "sdt")):
            element.clear()
        elif local_name(element) in ("ruby", "rubyBase", "fldSimple"):
            element.tag = element.tag.replace(local_name(element), "smartTag")  # a plain wrapper
    return root


def _lines(parent: Any) -> Iterator[str]:
    for child in getattr(parent, "children", ()):
        if type(child).__name__ == "Paragraph":
            yield _paragraph(child)
        elif type(child).__name__ == "TableRow":
            yield from _row(child)
        else:
            yield from _lines(child)


def _paragraph(paragraph: Any) -> str:
    text, style = _text(paragraph), paragraph.style_name or paragraph.style_id or ""
    if not text.strip():
        return ""
    if _HEADING_STYLE.match(style):
        return f"# {squeezed(text)}"
    if paragraph.numbering:
        return f"{'  ' * min(int(paragraph.numbering.level_index), 9)}• {text}"
    return f"• {text}" if re.match("List ?(?:Number|Bullet)", style) else text


def _text(element: Any) -> str:
    own = getattr(element, "value", "") or _TEXTS.get(type(element).__name__, "")
    return own + "".join(map(_text, getattr(element, "children", ())))


def _row(row: Any) -> Iterator[str]:
    cells = [list(filter(str.strip, "\n".join(_lines(cell)).split("\n"))) for cell in row.children]
    if len(cells) == 1 or (any(cells) and all(map(_is_a_list, filter(None, cells)))):
        yield from (line for cell in cells for line in cell)  # The table only lays lists out.
    else:
        bare = (" ".join(_MARKER.sub("", line) for line in cell) for cell in cells)
        yield "\t".join(map(squeezed, bare))


def _is_a_list(lines: list[str]) -> bool:
    """Two lines may instead be a clue and its example."""
    return len(lines) > 2 or (len(lines) == 2 and not any(map(is_clue_like, lines)))
