"""Reading .puz, versions 1.2 to 2.0."""

import re
from typing import NamedTuple

from gridproof._core import limits
from gridproof._exchange.refusals import (
    Imported,
    UnreadableError,
    check_size,
    damaged,
    no_solution,
    unsupported,
    within,
)

from .building import crossword_document
from .draft import Clue, Draft
from .puz_layout import (
    CIRCLED,
    DIAGRAMLESS,
    HEADER,
    MAGIC,
    NO_SOLUTION,
    REVEALED,
    SECTION,
    SHAPE,
    Strings,
    checksum,
)

# Files that claim Latin-1 come from Windows, which has curly quotes where Latin-1 has controls.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(128, 160)}
_MOST_SECTIONS = 100


class _File(NamedTuple):
    rows: int
    columns: int
    solution: bytes
    fill: bytes
    strings: Strings
    sections: dict[bytes, bytes]
    version: bytes

    def decoded(self, text: bytes) -> str:
        if self.version < b"2":
            return text.decode("latin-1").translate(_WINDOWS)
        try:
            return text.decode()
        except UnicodeDecodeError:
            raise damaged("its text is not UTF-8, as version 2 requires") from None

    def per_cell(self, name: bytes) -> bytes:
        data = self.sections.get(name, bytes(len(self.solution)))
        if len(data) != len(self.solution):
            raise damaged(f"its {name.decode()} section does not fit its grid")
        return data


def read_puz(data: bytes, source: str) -> Imported:
    # Some publishers put a line of text first.
    if (magic := data.find(MAGIC, 2)) < 0:
        raise UnreadableError("is not an Across Lite file. Check its extension.")
    file = _parsed(data[magic - 2 :])
    draft = Draft(rows=file.rows, columns=file.columns, title=file.decoded(file.strings.title))
    draft.remarks.append(file.decoded(file.strings.notes))
    draft.left.update(name for name in ("author", "copyright") if getattr(file.strings, name))
    _read_grid(file, draft)
    _read_clues(file, draft)
    return crossword_document(draft)


def _parsed(data: bytes) -> _File:
    start = HEADER.size + SHAPE.size
    if len(data) < start:
        raise damaged("it ends too soon")
    claimed, *_, version = HEADER.unpack_from(data)
    columns, rows, clues, kind, state = SHAPE.unpack_from(data, HEADER.size)
    _check_features(kind, state)
    check_size(rows, columns)
    within(clues, limits.CROSSWORD_WORDS, "clues")
    middle, end = start + rows * columns, start + 2 * rows * columns
    # Old files stop before the notes' terminator.
    texts = [*data[end:].split(b"\0", clues + 4), b""]
    if len(texts) < clues + 5:
        raise damaged("it ends too soon")
    strings = Strings(texts[0], texts[1], texts[2], texts[3 : clues + 3], texts[clues + 3])
    # Some programs write no checksums at all.
    if claimed and claimed != checksum(data[HEADER.size : end] + strings.summed(version >= b"1.3")):
        raise damaged("its checksum is wrong")
    sections = _sections(texts[clues + 4])
    return _File(rows, columns, data[start:middle], data[middle:end], strings, sections, version)


def _check_features(kind: int, state: int) -> None:
    if kind & DIAGRAMLESS:
        raise unsupported("a diagramless grid")
    if state == NO_SOLUTION:
        raise no_solution()
    if state:
        raise UnreadableError("has a scrambled (locked) solution. Unlock it and save it again.")


def _sections(data: bytes) -> dict[bytes, bytes]:
    sections, offset = {}, 0
    for _ in range(_MOST_SECTIONS):
        if not re.match(b"[A-Z]{4}", data[offset : offset + 4]):  # the end, or a stray line break
            break
        if offset + SECTION.size > len(data):
            raise damaged("it ends too soon")
        name, length, claimed = SECTION.unpack_from(data, offset)
        offset += SECTION.size
        sections[name] = body = data[offset : offset + length]
        if len(body) < length or claimed not in (0, checksum(body)):
            raise damaged(f"its {name.decode()} section is cut short or fails its checksum")
        offset += length + 1
    return sections


def _rebuses(file: _File) -> dict[int, str]:
    """By the index of the cell."""
    pairs = re.findall(rb"(?:^|;) *([0-9]{1,3}):([^;]+)", file.sections.get(b"RTBL", b""))
    table = {int(key) + 1: file.decoded(answer) for key, answer in pairs}
    within(max(map(len, table.values()), default=0), limits.WORD_LETTERS, "characters in one cell")
    keys = {index: key for index, key in enumerate(file.per_cell(b"GRBS")) if key}
    if not table.keys() >= set(keys.values()):
        raise damaged("a rebus cell has no answer in the rebus table")
    return {index: table[key] for index, key in keys.items()}


def _read_grid(file: _File, draft: Draft) -> None:
    rebuses, flags = _rebuses(file), file.per_cell(b"GEXT")
    played = b"LTIM" in file.sections  # Then it was a solver who revealed letters, not the maker.
    for i, (answer, entered) in enumerate(zip(file.solution, file.fill, strict=True)):
        at = divmod(i, file.columns)
        if answer in b".:":
            continue
        if i not in rebuses and answer in b"-? \0":
            raise no_solution(at)
        draft.letters[at] = rebuses.get(i) or chr(answer).translate(_WINDOWS)
        if flags[i] & CIRCLED:
            draft.left.add("circles")
        if entered == answer and flags[i] & REVEALED and not played:
            draft.given[at] = draft.letters[at]
        elif entered not in b"- \0":
            draft.left.add("saved progress")


def _read_clues(file: _File, draft: Draft) -> None:
    """The file holds no numbers: its clues belong to the runs in reading order."""
    runs, texts = draft.runs(), file.strings.clues
    if len(runs) != len(texts):
        raise damaged(f"its grid needs {len(runs):,} clues, but it has {len(texts):,}")
    for (at, heading), text in zip(runs, texts, strict=True):
        label = draft.labels.setdefault(at, str(len(draft.labels) + 1))
        draft.clues.append(Clue(heading, label, file.decoded(text)))
