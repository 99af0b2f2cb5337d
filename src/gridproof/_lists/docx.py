"""The text of a Word file, with each table row as a line of tab-separated cells."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gridproof._core.errors import InputError
from gridproof._files.archive import local_name, parse_xml

from .signs import is_clue_like

BODY = "word/document.xml"
_SPECIAL = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties, tracked deletions, pronunciation guides, and second copies of text boxes.
_NOT_TEXT = {"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"}
_HEADING, _BULLET = "# ", "• "
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def docx_text(parts: dict[str, bytes], source: str) -> str:
    try:
        return "\n".join(_lines(parse_xml(parts[BODY], source)))
    except RecursionError:
        raise InputError(f"{source} is nested too deeply. Save it as plain text.") from None


def _lines(parent: Element) -> Iterator[str]:
    for child in parent:
        name = local_name(child)
        if name == "p":
            text = _text(child)
            yield _marker(child) + text if text.strip() else text
        elif name == "tr":
            yield from _row(child)
        elif name not in _NOT_TEXT:
            yield from _lines(child)


def _row(row: Element) -> Iterator[str]:
    cells = [_cell_lines(cell) for cell in row if local_name(cell) == "tc"]
    if len(cells) == 1 or all(map(_is_a_list, cells)):  # A table that only lays out lists.
        yield from (line for cell in cells for line in cell)
    else:
        yield "\t".join(" ".join(word for line in cell for word in _bare(line)) for cell in cells)


def _cell_lines(cell: Element) -> list[str]:
    return list(filter(str.strip, "\n".join(_lines(cell)).split("\n")))


def _is_a_list(lines: list[str]) -> bool:
    """Two lines may instead be a clue and its example."""
    return len(lines) > 2 or (len(lines) == 2 and not any(map(is_clue_like, lines)))


def _bare(line: str) -> list[str]:
    return line.removeprefix(_HEADING).removeprefix(_BULLET).split()


def _marker(paragraph: Element) -> str:
    """What plain text would show of a heading's style, or of automatic numbering."""
    element = paragraph.find(f"{_W}pPr/{_W}pStyle")
    style = "" if element is None else element.get(f"{_W}val", "")
    if style.startswith(("Title", "Subtitle", "Heading")):
        return _HEADING
    numbered = paragraph.find(f"{_W}pPr/{_W}numPr") is not None
    return _BULLET if numbered or style.startswith(("ListNumber", "ListBullet")) else ""


def _text(parent: Element) -> str:
    pieces = []
    for child in parent:
        name = local_name(child)
        if name == "t":
            pieces.append(child.text or "")
        elif name == "p":
            pieces.append(f"\n{_text(child)}\n")
        elif name not in _NOT_TEXT:
            pieces.append(_SPECIAL.get(name) or _text(child))
    return "".join(pieces)
