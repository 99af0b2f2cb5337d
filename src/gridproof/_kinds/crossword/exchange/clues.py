"""Turning a file's clues into entries, as the file has them, whether right or wrong."""

from gridproof._core import limits
from gridproof._core.errors import quoted
from gridproof._core.geometry import Direction, Position, run
from gridproof._core.puzzle import Entry
from gridproof._exchange.refusals import damaged, unsupported, within
from gridproof._exchange.texts import enumerated
from gridproof._exchange.values import is_number

from .draft import Clue, Draft


def across_direction(draft: Draft, rtl: bool) -> Direction:
    """No format has a field for right to left, but it shows in which end is numbered."""
    across = [clue for clue in draft.clues if clue.heading == "Across"]
    labels = {clue.label for clue in across}
    votes = {
        way: sum(draft.starts_run(at, way) for at, n in draft.labels.items() if n in labels)
        + sum(c.cells[:2] == tuple(run(c.cells[0], way, 2)) for c in across if c.cells)
        for way in ("WE" if rtl else "EW")
    }
    return max(votes, key=votes.__getitem__)


def entries_of(draft: Draft, across: Direction) -> list[Entry]:
    starts: dict[str, Position] = {}
    for at, label in draft.labels.items():
        if starts.setdefault(label, at) != at:
            raise damaged(f"two cells are numbered {quoted(label)}")
    return [
        _entry(draft, clue, starts, across if clue.heading == "Across" else "S")
        for clue in draft.clues
    ]


def _entry(draft: Draft, clue: Clue, starts: dict[str, Position], direction: Direction) -> Entry:
    label = clue.label or (draft.labels.get(clue.cells[0], "") if clue.cells else "")
    name = f"{_number(label, clue)} {clue.heading}"
    if label not in starts:
        raise damaged(f"there is a clue for {name}, but no cell has that number")
    cells = list(clue.cells or draft.run_from(starts[label], direction))
    within(len(cells), limits.WORD_LETTERS, f"letters in {name}")
    within(len(clue.text), limits.CLUE_CHARACTERS, f"characters in the clue for {name}")
    within(len(clue.answer), limits.CLUE_CHARACTERS, f"characters in the answer to {name}")
    _check_cells(draft, name, cells, starts[label], direction)
    letters = tuple(draft.letters[at] for at in cells)
    spaced = enumerated(letters, clue.enumeration)
    if clue.enumeration and not spaced:
        draft.left.add(f"the enumeration of {name} (it does not fit the answer)")
    text = clue.answer or spaced or "".join(letters)
    return Entry(text, letters, cells[0], direction, clue.text or None, number=int(label))


def _number(label: str, clue: Clue) -> int:
    if is_number(label):
        return int(label)
    if not label:
        raise unsupported(f"a clue with no number ({quoted(clue.text)})")
    if label[0].isdigit() and any(mark in label for mark in ",/&+- "):
        raise unsupported(f"a clue that spans several runs ({quoted(label)})")
    raise unsupported(f"a clue label that is not a number ({quoted(label)})")


def _check_cells(
    draft: Draft, name: str, cells: list[Position], start: Position, direction: Direction
) -> None:
    if len(cells) < 2:
        raise damaged(f"there is a clue for {name}, but no run of two or more cells starts there")
    if cells != run(cells[0], direction, len(cells)):
        raise unsupported(f"a clue that spans several runs, bends or runs another way ({name})")
    if not all(at in draft.letters for at in cells):
        raise damaged(f"{name} runs over a block or off the grid")
    if cells[0] != start:
        raise damaged(f"{name} does not start in the cell with its number")
