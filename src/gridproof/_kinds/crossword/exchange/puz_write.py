"""Writing .puz, version 1.3, which every solving program opens."""

import re
from unicodedata import normalize

from gridproof._core.errors import quoted
from gridproof._core.puzzle import Puzzle
from gridproof._exchange.refusals import cannot_hold, crossword_for

from ..value import Crossword
from .puz_layout import NORMAL, REVEALED, SHAPE, Strings, header, section
from .wordbank import word_bank

_PLAINER = str.maketrans(
    dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"') | dict.fromkeys("‐‑‒–—―−", "-")
) | {ord("…"): "..."}
_UNHELD = re.compile(r"[^\t\n\r\x20-\x7e\xa0-\xff]")
# These mean a block, an empty cell, or the end of a rebus.
_RESERVED = re.compile(r"[-.:;\s]")
_REBUSES = 100  # their keys have two digits


def write_puz(puzzle: Puzzle) -> bytes:
    crossword = crossword_for(".puz", puzzle)
    if crossword.rtl:
        raise cannot_hold(".puz", "a right-to-left crossword", ".ipuz or .jpz")
    cells = [_cell(letter) if letter else b"" for row in crossword.grid for letter in row]
    rows, columns = crossword.size
    given = {row * columns + column for row, column in crossword.given}
    shown = [cell if i in given else b"" for i, cell in enumerate(cells)]
    solution = b"".join(cell[:1] or b"." for cell in cells)
    fill = b"".join(s[:1] or (b"-" if c else b".") for c, s in zip(cells, shown, strict=True))
    strings = _strings(crossword)
    shape = SHAPE.pack(columns, rows, len(strings.clues), NORMAL, 0)
    parts = [header(shape, solution, fill, strings), shape, solution, fill, strings.stored()]
    return b"".join(parts + _rebus_sections(cells) + _given_sections(shown))


def _cell(letter: str) -> bytes:
    composed = normalize("NFC", letter)
    if _UNHELD.search(composed) or _RESERVED.search(composed):
        raise cannot_hold(".puz", f"the letter {quoted(letter)}", ".ipuz or .jpz")
    return composed.encode("latin-1")


def _plainer(text: str) -> str:
    return normalize("NFC", text).translate(_PLAINER)


def _encoded(text: str, name: str) -> bytes:
    text = _plainer(text)
    if unheld := _UNHELD.search(text):
        raise cannot_hold(".puz", f"the character {quoted(unheld[0])} in {name}")
    return text.encode("latin-1")


def _strings(puzzle: Crossword) -> Strings:
    ordered = sorted(puzzle.entries, key=lambda entry: (entry.at, entry.direction == "S"))
    clues = [_encoded(e.clue or "", f"the clue for {quoted(e.text)}") for e in ordered]
    bank = word_bank(puzzle, puzzle.language)
    if _UNHELD.search(_plainer(bank)):  # The words fit, so it is only our own wording.
        bank = word_bank(puzzle, "en")
    notes = _encoded(bank.replace("\n", "\r\n"), "the word list")
    return Strings(_encoded(puzzle.title, "the title"), b"", b"", clues, notes)


def _rebus_sections(cells: list[bytes]) -> list[bytes]:
    keys = {cell: key for key, cell in enumerate(sorted({c for c in cells if len(c) > 1}))}
    if len(keys) > _REBUSES:
        raise cannot_hold(".puz", f"more than {_REBUSES} different letters of several characters")
    if not keys:
        return []
    table = b"".join(b"%2d:%s;" % (key, cell) for cell, key in keys.items())
    return [_section(b"GRBS", bytes(keys.get(c, -1) + 1 for c in cells)), _section(b"RTBL", table)]


def _given_sections(shown: list[bytes]) -> list[bytes]:
    """The format has no given letters, so they are written as already revealed."""
    sections = []
    if any(shown):
        sections.append(_section(b"GEXT", bytes(REVEALED if cell else 0 for cell in shown)))
    if any(len(cell) > 1 for cell in shown):
        rebuses = b"".join((cell if len(cell) > 1 else b"") + b"\0" for cell in shown)
        sections.append(_section(b"RUSR", rebuses))
    return sections


def _section(name: bytes, data: bytes) -> bytes:
    if len(data) > 0xFFFF:
        raise cannot_hold(".puz", "so many letters of several characters")
    return section(name, data)
