"""Read other programs' crosswords: .ipuz, Crossword Compiler's .jpz and Across Lite's .puz.

Each reader only takes down what its file says. `crossword_document` does the rest.
"""

import re
import struct
from contextlib import suppress
from html import escape
from html.entities import name2codepoint
from itertools import product
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from gridproof._base import limits
from gridproof._base.archives import is_zip, local_name, parse_xml, unzip
from gridproof._base.documents import Document, parse_json
from gridproof._base.errors import InputError, quoted
from gridproof._base.geometry import Position
from gridproof._puzzle.exchange.extras import XML_NAMESPACE, Extras
from gridproof._puzzle.exchange.ipuz import IpuzFile, from_html, positions, rebased
from gridproof._puzzle.exchange.refusals import (
    Imported,
    UnreadableError,
    array,
    cell_name,
    check_size,
    damaged,
    no_solution,
    number,
    record,
    text,
    unsupported,
    within,
)
from gridproof._words.html_text import tags_in

from .exports import CIRCLED, REVEALED
from .parsed import Clue, Parsed, crossword_document

if TYPE_CHECKING:
    import puz

_CLUE_EXTRAS = {"hints": "hints", "image": "pictures", "explanation": "explanation"}


def read_ipuz(file: IpuzFile) -> Imported:
    parsed = Parsed(file.rows, file.columns, file.title, file.remarks, file.left, file.extras)
    _read_ipuz_grid(file, parsed)
    clues = _ipuz_clues(file)
    # Programs disagree on whether cells count from 0 or 1, so the grid has to decide.
    base = max((0, 1), key=lambda base: _fit(parsed, clues, base))
    parsed.clues = [clue._replace(cells=rebased(clue.cells, base)) for clue in clues]
    return crossword_document(parsed)


def _read_ipuz_grid(file: IpuzFile, parsed: Parsed) -> None:
    if not file.fields.get("solution"):
        raise no_solution()
    for (at, cell), (_, answer) in zip(file.cells("puzzle"), file.cells("solution"), strict=True):
        fields = cell if isinstance(cell, dict) else {"cell": cell}
        mark = fields.get("cell", file.empty)
        label, letter = text(mark, "a cell's number").strip(), file.letter(answer, at)
        if mark is None or label == file.block:
            if letter:
                place = cell_name(at)
                raise damaged(f"the solution has a letter at {place}, where the grid has none")
            continue
        given = file.letter(fields.get("value"), at)
        if not (letter := letter or given):
            raise no_solution(at)
        parsed.letters[at] = letter
        if given:
            parsed.given[at] = given
        if label not in ("", "0", file.empty):
            parsed.labels[at] = label


def _ipuz_clues(file: IpuzFile) -> list[Clue]:
    clues: list[Clue] = []
    for direction, listed in record(file.fields.get("clues") or {}, "clues").items():
        items = array(listed, "a list of clues")
        within(len(clues) + len(items), limits.CROSSWORD_WORDS, "clues")
        heading = _heading(direction)
        if items and heading not in ("Across", "Down"):
            raise unsupported(f"clues in the direction {quoted(direction)}")
        clues += [_ipuz_clue(heading, item, file.left) for item in items]
    return clues


def _ipuz_clue(heading: str, item: object, left: set[str]) -> Clue:
    """Return a clue that is written as a text, a list or an object."""
    if isinstance(item, list) and len(item) in (2, 3):
        item = dict(zip(("number", "clue", "enumeration"), item, strict=False))
    fields: Document = {"clue": item} if isinstance(item, str) else record(item, "a clue")
    words = from_html(fields.get("clue"), "a clue", left)
    numbers = fields.get("numbers") or fields.get("number")
    numbers = numbers if isinstance(numbers, list) else [numbers]
    further = array(fields.get("continued") or [], "continued")
    continued = [record(run, "a further run") for run in further]
    left.update(thing for name, thing in _CLUE_EXTRAS.items() if fields.get(name))
    return Clue(
        heading,
        "/".join(map(_label, numbers)),
        words,
        positions(fields.get("cells") or [], "a clue's cells"),
        text(fields.get("answer"), "a clue's answer"),
        text(fields.get("enumeration"), "an enumeration"),
        tuple((_label(run.get("number")), _heading(run.get("direction"))) for run in continued),
    )


def _label(number: object) -> str:
    return text(number, "a clue's number").strip()


def _heading(direction: object) -> str:
    """Return "Across" for "across" or "Across:Horizontales"."""
    return text(direction, "a direction").partition(":")[0].strip().title()


def _fit(parsed: Parsed, clues: list[Clue], base: int) -> int:
    """Return how well the clues' cells match the grid, if they are counted from `base`."""
    placed = [(clue.label, rebased(clue.cells, base)) for clue in clues if clue.cells]
    return sum(
        (parsed.labels.get(cells[0]) == label) + all(at in parsed.letters for at in cells)
        for label, cells in placed
    )


_CREDITS = {"creator": "author", "editor": "editor", "copyright": "copyright"}
_DECORATIONS = {
    "background-shape": "circles",
    "background-color": "cell styles",
    "foreground-color": "cell styles",
    "top-right-number": "cell styles",
}
_TRUE = ("true", "1")


def read_jpz(data: bytes, source: str) -> Imported:
    root = parse_xml(_as_strict_xml(_unzipped(data, source)), source)
    puzzle = next((e for e in root.iter() if local_name(e) == "rectangular-puzzle"), None)
    if puzzle is None:
        raise UnreadableError("is not a Crossword Compiler file. Check its extension.")
    crossword = _crossword_element(puzzle)
    if not (grids := _children(crossword, "grid")):
        raise damaged("it has no grid")
    rows, columns = (number(grids[0].get(side), f"the {side}") for side in ("height", "width"))
    check_size(rows, columns)
    parsed = Parsed(rows, columns, extras=_jpz_extras(root))
    _read_jpz_metadata(puzzle, parsed)
    _read_jpz_grid(grids[0], parsed)
    _read_jpz_clues(crossword, parsed)
    return crossword_document(parsed)


def _unzipped(data: bytes, source: str) -> bytes:
    """Return the puzzle's XML, from a bare file or a zipped one."""
    if not is_zip(data):
        return data
    members = unzip(data, source).values()
    puzzles = [member for member in members if b"rectangular-puzzle" in member.replace(b"\0", b"")]
    if len(puzzles) != 1:
        raise UnreadableError(f"is a zip file with {len(puzzles)} puzzles in it. Give it just one.")
    return puzzles[0]


def _as_strict_xml(data: bytes) -> bytes:
    """Return the file without leading blank lines or HTML's entities, which XML forbids."""

    def numeric(entity: re.Match[bytes]) -> bytes:
        code = name2codepoint.get(entity[1].decode(), 0)
        return b"&#%d;" % code if code > 127 else entity[0]

    return re.sub(rb"&(\w{2,8});", numeric, data.lstrip())


def _children(parent: Element, name: str) -> list[Element]:
    return [child for child in parent if local_name(child) == name]


def _crossword_element(puzzle: Element) -> Element:
    if crosswords := _children(puzzle, "crossword"):
        return crosswords[0]
    for child in puzzle:
        if _children(child, "grid"):
            raise unsupported(f"a puzzle of the kind {quoted(local_name(child))}")
    raise damaged("it has no crossword")


def _jpz_extras(root: Element) -> Extras:
    with suppress(InputError):
        return Extras(parse_json(root.findtext(f"{{{XML_NAMESPACE}}}puzzle", ""), ""))
    return Extras()


def _jpz_text(element: Element, name: str, parsed: Parsed) -> str:
    """Return a title or a clue as one line of plain text, and note any formatting that is lost."""
    if parsed.extras and not len(element):  # We indent nothing, so any spaces are the user's.
        return element.text or ""
    for inner in element.iter():  # Write the tags into the texts, which then join up as HTML.
        tag = local_name(inner)
        if inner is element or tag == "span":
            start = end = ""
        else:
            tag = tag if tags_in(f"<{tag}>") else "font"
            start, end = f"<{tag}>", f"</{tag}>"
        inner.text, inner.tail = start + escape(inner.text or ""), end + escape(inner.tail or "")
    plain = from_html("".join(element.itertext()), name, parsed.left)
    return re.sub("[ \t\r\n]+", " ", plain).strip()


def _read_jpz_metadata(puzzle: Element, parsed: Parsed) -> None:
    labels = [label for metadata in _children(puzzle, "metadata") for label in metadata]
    for label in labels + _children(puzzle, "instructions"):
        name, content = local_name(label), "".join(label.itertext())
        if name == "title":
            parsed.title = _jpz_text(label, "the title", parsed)
        elif name in ("description", "instructions"):
            parsed.remarks.append(content)
        elif name in _CREDITS and content.strip():
            parsed.left.add(_CREDITS[name])


def _read_jpz_grid(grid: Element, parsed: Parsed) -> None:
    seen = set()
    for cell in _children(grid, "cell"):
        at = number(cell.get("y"), "a cell's y") - 1, number(cell.get("x"), "a cell's x") - 1
        if not (0 <= at[0] < parsed.rows and 0 <= at[1] < parsed.columns) or at in seen:
            raise damaged(f"the cell at {cell_name(at)} is outside the grid, or is there twice")
        seen.add(at)
        if any(cell.get(f"{side}-bar") in _TRUE for side in ("top", "bottom", "left", "right")):
            raise unsupported("bars between cells")
        # A "clue" cell with a letter and nothing inside it is how a given letter is written.
        if cell.get("type") == "clue" and (len(cell) or not cell.get("solution")):
            raise unsupported("clues inside the grid (an arrowword)")
        parsed.left.update(thing for name, thing in _DECORATIONS.items() if cell.get(name))
        if len(cell):
            parsed.left.add("pictures")
        if cell.get("type") not in ("block", "void"):
            _read_jpz_letter(cell, at, parsed)


def _read_jpz_letter(cell: Element, at: Position, parsed: Parsed) -> None:
    if not (letter := cell.get("solution", "").strip()):
        raise no_solution(at)
    within(len(letter), limits.WORD_LETTERS, "characters in one cell")
    parsed.letters[at] = letter
    if label := cell.get("number", "").strip():
        parsed.labels[at] = label
    if cell.get("hint") in _TRUE or cell.get("type") == "clue":
        parsed.given[at] = cell.get("solve-state") or letter
    elif cell.get("solve-state"):
        parsed.left.add("saved progress")


def _read_jpz_clues(crossword: Element, parsed: Parsed) -> None:
    words = _children(crossword, "word")
    clues = [clue for group in _children(crossword, "clues") for clue in _children(group, "clue")]
    within(max(len(words), len(clues)), limits.CROSSWORD_WORDS, "words")
    places = {word.get("id"): (_jpz_cells(word), word.get("solution", "")) for word in words}
    for clue in clues:
        label, wording = clue.get("number", "").strip(), _jpz_text(clue, "a clue", parsed)
        cells, answer = places.get(clue.get("word"), ((), ""))
        is_link = clue.get("is-link") not in (None, "", "false")
        if is_link and not (cells and parsed.labels.get(cells[0]) == label):
            continue  # It has no word of its own. The clue that it points to holds its cells.
        if not cells:
            raise damaged(f"clue {quoted(label)} is for a word that is not there")
        # Headings are free text in any language, so the cells tell the direction.
        heading = "Down" if cells[1:] and cells[0][0] != cells[1][0] else "Across"
        parsed.clues.append(Clue(heading, label, wording, cells, answer, clue.get("format", "")))


def _jpz_cells(word: Element) -> tuple[Position, ...]:
    cells: list[Position] = []
    for part in [word, *_children(word, "cells")]:
        if part is not word or "x" in part.attrib:
            rows, columns = _span(part.get("y", "")), _span(part.get("x", ""))
            within(len(cells) + len(rows) * len(columns), limits.WORD_LETTERS, "cells in one word")
            cells += product(rows, columns)
    return tuple(cells)


def _span(written: str) -> range:
    """Return the indexes from 0 that "3", "1-5" or "5-1" stands for."""
    start, _, end = written.partition("-")
    first, last = (number(part, "a word's x or y") - 1 for part in (start, end or start))
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


_MAGIC = b"ACROSS&DOWN\0"
_DIAGRAMLESS, _NO_SOLUTION = 0x0400, 0x0002
_MOST_BYTES = 2_000_000  # twice the largest crossword within our limits
# Files that claim Latin-1 come from Windows, which has curly quotes where Latin-1 has controls.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 160)}


def read_puz(data: bytes, source: str) -> Imported:
    file = _opened_puz(data)
    if file.puzzletype & _DIAGRAMLESS:
        raise unsupported("a diagramless grid")
    if file.solution_state == _NO_SOLUTION:
        raise no_solution()
    if file.solution_state:
        raise UnreadableError("has a scrambled (locked) solution. Unlock it and save it again.")
    check_size(file.height, file.width)
    within(len(file.clues), limits.CROSSWORD_WORDS, "clues")
    parsed = Parsed(file.height, file.width, file.title.translate(_WINDOWS))
    parsed.remarks.append(file.notes.translate(_WINDOWS))
    parsed.left.update(name for name in ("author", "copyright") if getattr(file, name))
    _read_puz_grid(file, parsed)
    # The file holds no numbers: its clues belong to the runs in reading order.
    runs = parsed.runs()
    if len(runs) != len(file.clues):
        raise damaged(f"its grid needs {len(runs):,} clues, but it has {len(file.clues):,}")
    for (at, heading), clue in zip(runs, file.clues, strict=True):
        label = parsed.labels.setdefault(at, str(len(parsed.labels) + 1))
        parsed.clues.append(Clue(heading, label, clue.translate(_WINDOWS)))
    return crossword_document(parsed)


def _opened_puz(data: bytes) -> "puz.Puzzle":
    """Return the file as puzpy reads it, which also tests its checksums."""
    import puz

    # Some publishers put a line of text first.
    if (magic := data.find(_MAGIC, 2)) < 0:
        raise UnreadableError("is not an Across Lite file. Check its extension.")
    within(len(data), _MOST_BYTES, "bytes")
    file = puz.Puzzle()
    try:
        file.load(data + b"\0")  # Old files stop before the notes' terminator.
    except puz.PuzzleFormatError as error:
        if "checksum" not in error.message:
            raise damaged("it ends too soon") from None
        # puzpy has read all by now. Some programs write no checksums, or only the file's own.
        has_checksums = data[magic - 2 : magic] != b"\0\0"
        if has_checksums and not error.message.startswith(("header", "magic")):
            raise damaged("its checksum is wrong, so it was changed or cut short") from None
    except UnicodeDecodeError:
        raise damaged("its text is not UTF-8, as version 2 requires") from None
    except (ValueError, struct.error):
        raise damaged("its header is garbled") from None
    return file


def _per_cell(file: "puz.Puzzle", section: bytes) -> bytes:
    """Return a section that has a byte for each cell, or zeros if the file lacks it."""
    data: bytes = file.extensions.get(section, bytes(file.width * file.height))
    if not len(data) == len(file.solution) == len(file.fill):
        raise damaged(f"its {section.decode()} section does not fit its grid")
    return data


def _rebuses(file: "puz.Puzzle") -> dict[int, str]:
    """Return the answer of each cell that holds several characters, by the cell's index."""
    listed = file.extensions.get(b"RTBL", b"").decode(file.encoding, "replace").translate(_WINDOWS)
    table = {
        int(key) + 1: answer for key, answer in re.findall("(?:^|;) *([0-9]{1,3}):([^;]+)", listed)
    }
    within(max(map(len, table.values()), default=0), limits.WORD_LETTERS, "characters in one cell")
    keys = {index: key for index, key in enumerate(_per_cell(file, b"GRBS")) if key}
    if not table.keys() >= set(keys.values()):
        raise damaged("a rebus cell has no answer in the rebus table")
    return {index: table[key] for index, key in keys.items()}


def _read_puz_grid(file: "puz.Puzzle", parsed: Parsed) -> None:
    rebuses, flags = _rebuses(file), _per_cell(file, b"GEXT")
    played = b"LTIM" in file.extensions  # Then a solver revealed letters, not the maker.
    for i, (answer, entered) in enumerate(zip(file.solution, file.fill, strict=True)):
        at = divmod(i, file.width)
        if answer in ".:":
            continue
        if i not in rebuses and answer in "-? \0":
            raise no_solution(at)
        parsed.letters[at] = rebuses.get(i) or answer.translate(_WINDOWS)
        if flags[i] & CIRCLED:
            parsed.left.add("circles")
        if entered == answer and flags[i] & REVEALED and not played:
            parsed.given[at] = parsed.letters[at]
        elif entered not in "- \0":
            parsed.left.add("saved progress")
