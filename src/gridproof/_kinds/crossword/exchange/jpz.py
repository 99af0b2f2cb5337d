"""Reading .jpz, bare or zipped, and writing it as bare XML."""

import re
from contextlib import suppress
from html.entities import name2codepoint
from itertools import product
from xml.etree.ElementTree import Element

from gridproof._base import limits
from gridproof._base.documents import parse_json
from gridproof._base.errors import InputError, quoted
from gridproof._base.geometry import Position
from gridproof._base.reading import is_zip, local_name, parse_xml, unzip
from gridproof._puzzle.exchange.extras import XML_NAMESPACE, Extras
from gridproof._puzzle.exchange.refusals import (
    Imported,
    UnreadableError,
    cell_name,
    check_size,
    damaged,
    no_solution,
    unsupported,
    within,
)
from gridproof._puzzle.exchange.values import number

from .building import crossword_document
from .draft import Clue, Draft

_CREDITS = {"creator": "author", "editor": "editor", "copyright": "copyright"}
_DECORATIONS = {
    "background-shape": "circles",
    "background-color": "cell styles",
    "foreground-color": "cell styles",
    "top-right-number": "cell styles",
}
_TRUE = ("true", "1")


def read_jpz(data: bytes, source: str) -> Imported:
    root = parse_xml(_strict(_unzipped(data, source)), source)
    puzzle = next((e for e in root.iter() if local_name(e) == "rectangular-puzzle"), None)
    if puzzle is None:
        raise UnreadableError("is not a Crossword Compiler file. Check its extension.")
    crossword = _crossword(puzzle)
    if not (grids := _children(crossword, "grid")):
        raise damaged("it has no grid")
    rows, columns = (number(grids[0].get(side), f"the {side}") for side in ("height", "width"))
    check_size(rows, columns)
    draft = Draft(rows=rows, columns=columns, extras=_extras(root))
    _read_labels(puzzle, draft)
    _read_grid(grids[0], draft)
    _read_clues(crossword, draft)
    return crossword_document(draft)


def _unzipped(data: bytes, source: str) -> bytes:
    if not is_zip(data):
        return data
    members = unzip(data, source).values()
    puzzles = [member for member in members if b"rectangular-puzzle" in member.replace(b"\0", b"")]
    if len(puzzles) != 1:
        raise UnreadableError(f"is a zip file with {len(puzzles)} puzzles in it. Give it just one.")
    return puzzles[0]


def _strict(data: bytes) -> bytes:
    """Files in the wild begin with blank lines and use HTML's entities, which XML forbids."""

    def numeric(entity: re.Match[bytes]) -> bytes:
        code = name2codepoint.get(entity[1].decode(), 0)
        return b"&#%d;" % code if code > 127 else entity[0]

    return re.sub(rb"&(\w{2,8});", numeric, data.lstrip())


def _children(parent: Element, name: str) -> list[Element]:
    return [child for child in parent if local_name(child) == name]


def _crossword(puzzle: Element) -> Element:
    if crosswords := _children(puzzle, "crossword"):
        return crosswords[0]
    for child in puzzle:
        if _children(child, "grid"):
            raise unsupported(f"a puzzle of the kind {quoted(local_name(child))}")
    raise damaged("it has no crossword")


def _extras(root: Element) -> Extras:
    with suppress(InputError):
        return Extras(parse_json(root.findtext(f"{{{XML_NAMESPACE}}}puzzle", ""), ""))
    return Extras()


def _text(element: Element, draft: Draft) -> str:
    text = "".join(element.itertext())
    if draft.extras and not len(element):  # We indent nothing, so any spaces are the user's.
        return text
    for inner in list(element.iter())[1:]:
        if local_name(inner) == "br":
            inner.text = " "
        elif local_name(inner) != "span":
            draft.left.add("pictures" if local_name(inner) == "img" else "text formatting")
    return re.sub("[ \t\r\n]+", " ", "".join(element.itertext())).strip()


def _read_labels(puzzle: Element, draft: Draft) -> None:
    labels = [label for metadata in _children(puzzle, "metadata") for label in metadata]
    for label in labels + _children(puzzle, "instructions"):
        name, text = local_name(label), "".join(label.itertext())
        if name == "title":
            draft.title = _text(label, draft)
        elif name in ("description", "instructions"):
            draft.remarks.append(text)
        elif name in _CREDITS and text.strip():
            draft.left.add(_CREDITS[name])


def _read_grid(grid: Element, draft: Draft) -> None:
    seen = set()
    for cell in _children(grid, "cell"):
        at = number(cell.get("y"), "a cell's y") - 1, number(cell.get("x"), "a cell's x") - 1
        if not (0 <= at[0] < draft.rows and 0 <= at[1] < draft.columns) or at in seen:
            raise damaged(f"the cell at {cell_name(at)} is outside the grid, or is there twice")
        seen.add(at)
        if any(cell.get(f"{side}-bar") in _TRUE for side in ("top", "bottom", "left", "right")):
            raise unsupported("bars between cells")
        # A "clue" cell with a letter and nothing inside it is how a given letter is written.
        if cell.get("type") == "clue" and (len(cell) or not cell.get("solution")):
            raise unsupported("clues inside the grid (an arrowword)")
        draft.left.update(thing for name, thing in _DECORATIONS.items() if cell.get(name))
        if len(cell):
            draft.left.add("pictures")
        if cell.get("type") not in ("block", "void"):
            _read_letter(cell, at, draft)


def _read_letter(cell: Element, at: Position, draft: Draft) -> None:
    if not (letter := cell.get("solution", "").strip()):
        raise no_solution(at)
    within(len(letter), limits.WORD_LETTERS, "characters in one cell")
    draft.letters[at] = letter
    if label := cell.get("number", "").strip():
        draft.labels[at] = label
    if cell.get("hint") in _TRUE or cell.get("type") == "clue":
        draft.given[at] = cell.get("solve-state") or letter
    elif cell.get("solve-state"):
        draft.left.add("saved progress")


def _read_clues(crossword: Element, draft: Draft) -> None:
    words = _children(crossword, "word")
    clues = [clue for group in _children(crossword, "clues") for clue in _children(group, "clue")]
    within(max(len(words), len(clues)), limits.CROSSWORD_WORDS, "words")
    places = {word.get("id"): (_cells(word), word.get("solution", "")) for word in words}
    for clue in clues:
        label, text = clue.get("number", "").strip(), _text(clue, draft)
        cells, answer = places.get(clue.get("word"), ((), ""))
        is_link = clue.get("is-link") not in (None, "", "false")
        if is_link and not (cells and draft.labels.get(cells[0]) == label):
            continue  # It has no word of its own. The clue that it points to holds its cells.
        if not cells:
            raise damaged(f"clue {quoted(label)} is for a word that is not there")
        # Headings are free text in any language, so the cells tell the direction.
        heading = "Down" if cells[1:] and cells[0][0] != cells[1][0] else "Across"
        draft.clues.append(Clue(heading, label, text, cells, answer, clue.get("format", "")))


def _cells(word: Element) -> tuple[Position, ...]:
    cells: list[Position] = []
    for part in [word, *_children(word, "cells")]:
        if part is not word or "x" in part.attrib:
            rows, columns = _span(part.get("y", "")), _span(part.get("x", ""))
            within(len(cells) + len(rows) * len(columns), limits.WORD_LETTERS, "cells in one word")
            cells += product(rows, columns)
    return tuple(cells)


def _span(text: str) -> range:
    """From "3", "1-5" or "5-1", which count from 1."""
    start, _, end = text.partition("-")
    first, last = (number(part, "a word's x or y") - 1 for part in (start, end or start))
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)
