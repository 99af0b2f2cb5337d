"""Reading and writing Across Lite's .puz. The bytes and their checksums are puzpy's job.

Versions 1.2 to 2.0 are read. Version 1.3 is written, which every solving program opens.
"""

import re
import struct
from typing import TYPE_CHECKING
from unicodedata import normalize

from gridproof._core import limits
from gridproof._core.errors import quoted
from gridproof._exchange.refusals import (
    Imported,
    UnreadableError,
    cannot_hold,
    check_size,
    damaged,
    no_solution,
    unsupported,
    within,
)

from ..value import Crossword
from .building import crossword_document, instructions
from .draft import Clue, Draft

if TYPE_CHECKING:
    import puz

_MAGIC = b"ACROSS&DOWN\0"
_DIAGRAMLESS, _NO_SOLUTION = 0x0400, 0x0002
_REVEALED, _CIRCLED = 0x40, 0x80
_MOST_REBUSES = 100  # their keys have two digits
_LONGEST_SAFE_CLUE = 505
_MOST_BYTES = 2_000_000  # twice the largest crossword within our limits
# Files that claim Latin-1 come from Windows, which has curly quotes where Latin-1 has controls.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 160)}
_PLAINER = str.maketrans(
    dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"') | dict.fromkeys("‐‑‒–—―−", "-")
) | {ord("…"): "..."}
_UNHELD = re.compile(r"[^\t\n\r\x20-\x7e\xa0-\xff]")
# These mean a block, an empty cell, or the end of a rebus.
_RESERVED = re.compile(r"[-.:;\s]")


def read_puz(data: bytes, source: str) -> Imported:
    file = _opened(data)
    if file.puzzletype & _DIAGRAMLESS:
        raise unsupported("a diagramless grid")
    if file.solution_state == _NO_SOLUTION:
        raise no_solution()
    if file.solution_state:
        raise UnreadableError("has a scrambled (locked) solution. Unlock it and save it again.")
    check_size(file.height, file.width)
    within(len(file.clues), limits.CROSSWORD_WORDS, "clues")
    draft = Draft(rows=file.height, columns=file.width, title=file.title.translate(_WINDOWS))
    draft.remarks.append(file.notes.translate(_WINDOWS))
    draft.left.update(name for name in ("author", "copyright") if getattr(file, name))
    _read_grid(file, draft)
    # The file holds no numbers: its clues belong to the runs in reading order.
    runs = draft.runs()
    if len(runs) != len(file.clues):
        raise damaged(f"its grid needs {len(runs):,} clues, but it has {len(file.clues):,}")
    for (at, heading), text in zip(runs, file.clues, strict=True):
        label = draft.labels.setdefault(at, str(len(draft.labels) + 1))
        draft.clues.append(Clue(heading, label, text.translate(_WINDOWS)))
    return crossword_document(draft)


def _opened(data: bytes) -> "puz.Puzzle":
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
    data: bytes = file.extensions.get(section, bytes(file.width * file.height))
    if not len(data) == len(file.solution) == len(file.fill):
        raise damaged(f"its {section.decode()} section does not fit its grid")
    return data


def _rebuses(file: "puz.Puzzle") -> dict[int, str]:
    """The cells that hold several characters, by their index."""
    listed = file.extensions.get(b"RTBL", b"").decode(file.encoding, "replace").translate(_WINDOWS)
    table = {
        int(key) + 1: text for key, text in re.findall("(?:^|;) *([0-9]{1,3}):([^;]+)", listed)
    }
    within(max(map(len, table.values()), default=0), limits.WORD_LETTERS, "characters in one cell")
    keys = {index: key for index, key in enumerate(_per_cell(file, b"GRBS")) if key}
    if not table.keys() >= set(keys.values()):
        raise damaged("a rebus cell has no answer in the rebus table")
    return {index: table[key] for index, key in keys.items()}


def _read_grid(file: "puz.Puzzle", draft: Draft) -> None:
    rebuses, flags = _rebuses(file), _per_cell(file, b"GEXT")
    played = b"LTIM" in file.extensions  # Then a solver revealed letters, not the maker.
    for i, (answer, entered) in enumerate(zip(file.solution, file.fill, strict=True)):
        at = divmod(i, file.width)
        if answer in ".:":
            continue
        if i not in rebuses and answer in "-? \0":
            raise no_solution(at)
        draft.letters[at] = rebuses.get(i) or answer.translate(_WINDOWS)
        if flags[i] & _CIRCLED:
            draft.left.add("circles")
        if entered == answer and flags[i] & _REVEALED and not played:
            draft.given[at] = draft.letters[at]
        elif entered not in "- \0":
            draft.left.add("saved progress")


def write_puz(puzzle: Crossword) -> bytes:
    import puz

    if puzzle.rtl:
        raise cannot_hold(".puz", "a right-to-left crossword", ".ipuz or .jpz")
    file = puz.Puzzle()
    file.height, file.width = puzzle.size
    cells = [_cell(letter) if letter else "" for row in puzzle.grid for letter in row]
    given = {row * file.width + column for row, column in puzzle.given}
    shown = [cell if i in given else "" for i, cell in enumerate(cells)]
    file.solution = "".join(cell[:1] or "." for cell in cells)
    file.fill = "".join(s[:1] or ("-" if c else ".") for c, s in zip(cells, shown, strict=True))
    ordered = sorted(puzzle.words, key=lambda word: (word.at, word.direction == "S"))
    file.clues = [_held(word.clue or "", f"the clue for {quoted(word.text)}") for word in ordered]
    bank = instructions(puzzle, puzzle.language)
    if _UNHELD.search(_plainer(bank)):  # The words fit, so it is only our own wording.
        bank = instructions(puzzle, "en")
    file.notes = _held(bank.replace("\n", "\r\n"), "the word list")
    file.title = _held(puzzle.title, "the title")
    marked = puzzle.solution.cells if puzzle.solution else ()
    circled = {row * file.width + column for row, column in marked}
    file.extensions = _sections(cells, shown, circled)
    return bytes(file.tobytes())


def puz_warnings(puzzle: Crossword) -> list[str]:
    return [
        f"the clue for {quoted(word.text)} has {length:,} characters, and some programs cannot "
        f"read more than {_LONGEST_SAFE_CLUE} in a .puz file. Shorten it, or save it as .ipuz."
        for word in puzzle.words
        if (length := len(_plainer(word.clue or ""))) > _LONGEST_SAFE_CLUE
    ]


def _cell(letter: str) -> str:
    composed = normalize("NFC", letter)
    if _UNHELD.search(composed) or _RESERVED.search(composed):
        raise cannot_hold(".puz", f"the letter {quoted(letter)}", ".ipuz or .jpz")
    return composed


def _plainer(text: str) -> str:
    return normalize("NFC", text).translate(_PLAINER)


def _held(text: str, name: str) -> str:
    text = _plainer(text)
    if unheld := _UNHELD.search(text):
        raise cannot_hold(".puz", f"the character {quoted(unheld[0])} in {name}")
    return text


def _sections(cells: list[str], shown: list[str], circled: set[int]) -> dict[bytes, bytes]:
    sections = {}
    keys = {cell: key for key, cell in enumerate(sorted({c for c in cells if len(c) > 1}))}
    if len(keys) > _MOST_REBUSES:
        raise cannot_hold(
            ".puz", f"more than {_MOST_REBUSES} different letters of several characters"
        )
    if keys:
        sections[b"GRBS"] = bytes(keys.get(cell, -1) + 1 for cell in cells)
        sections[b"RTBL"] = "".join(f"{key:2}:{cell};" for cell, key in keys.items()).encode(
            "latin-1"
        )
    # The format has no given letters, so they are written as already revealed.
    if any(shown) or circled:
        sections[b"GEXT"] = bytes(
            _REVEALED if cell else _CIRCLED if i in circled else 0 for i, cell in enumerate(shown)
        )
    if any(len(cell) > 1 for cell in shown):
        entered = "".join((cell if len(cell) > 1 else "") + "\0" for cell in shown)
        sections[b"RUSR"] = entered.encode("latin-1")
    if any(len(data) > 0xFFFF for data in sections.values()):
        raise cannot_hold(".puz", "so many letters of several characters")
    return sections
