"""Reading and writing Across Lite's .puz. The bytes and their checksums are puzpy's job.

Versions 1.2 to 2.0 are read. Version 1.3 is written, which every solving program opens.
"""

import re
import struct
from typing import TYPE_CHECKING

from gridproof._base import limits
from gridproof._puzzle.exchange.refusals import (
    Imported,
    UnreadableError,
    check_size,
    damaged,
    no_solution,
    unsupported,
    within,
)

from ..exports import CIRCLED, REVEALED
from .building import crossword_document
from .draft import Clue, Draft

if TYPE_CHECKING:
    import puz

_MAGIC = b"ACROSS&DOWN\0"
_DIAGRAMLESS, _NO_SOLUTION = 0x0400, 0x0002
_MOST_BYTES = 2_000_000  # twice the largest crossword within our limits
# Files that claim Latin-1 come from Windows, which has curly quotes where Latin-1 has controls.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 160)}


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
        if flags[i] & CIRCLED:
            draft.left.add("circles")
        if entered == answer and flags[i] & REVEALED and not played:
            draft.given[at] = draft.letters[at]
        elif entered not in "- \0":
            draft.left.add("saved progress")
