"""What the crossword formats share: the way from a draft of what a file says to a document.

Nothing is mended on the way, since judging it is the checker's job.
"""

from dataclasses import replace

from gridproof._base import limits
from gridproof._base.errors import counted, listing, quoted
from gridproof._base.geometry import Direction, Position, run
from gridproof._puzzle.exchange.refusals import (
    Imported,
    cell_name,
    damaged,
    left_behind,
    unsupported,
    within,
)
from gridproof._puzzle.exchange.texts import enumerated, spells_plainly
from gridproof._puzzle.exchange.values import is_number
from gridproof._words.wordlist import PlacedWord

from ..exports import instructions
from ..grid import Solution
from ..puzzle import Crossword
from .draft import Clue, Draft
from .linked import one_clue_a_run


def _own_solution(draft: Draft, puzzle: Crossword) -> Solution | None:
    letters = {at: letter for at, letter in puzzle.cells.items() if at not in puzzle.given}
    text, cells = draft.extras.solution()
    if not cells or len(set(cells) & letters.keys()) < len(cells):
        return None
    draft.left -= {"circles", "cell styles"}
    spelled = tuple(letters[cell] for cell in cells)
    return Solution(text if spells_plainly(text, spelled) else "".join(spelled), cells)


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


def entries_of(draft: Draft, across: Direction) -> list[PlacedWord]:
    starts: dict[str, Position] = {}
    for at, label in draft.labels.items():
        if starts.setdefault(label, at) != at:
            raise damaged(f"two cells are numbered {quoted(label)}")
    return [
        _entry(draft, clue, starts, across if clue.heading == "Across" else "S")
        for clue in draft.clues
    ]


def _entry(
    draft: Draft, clue: Clue, starts: dict[str, Position], direction: Direction
) -> PlacedWord:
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
    return PlacedWord(text, letters, cells[0], direction, clue.text or None, number=int(label))


def _number(label: str, clue: Clue) -> int:
    if is_number(label):
        return int(label)
    if not label:
        raise unsupported(f"a clue with no number ({quoted(clue.text)})")
    raise unsupported(f"a clue label that is not a number ({quoted(label)})")


def _check_cells(
    draft: Draft, name: str, cells: list[Position], start: Position, direction: Direction
) -> None:
    if len(cells) < 2:
        raise damaged(f"there is a clue for {name}, but no run of two or more cells starts there")
    if cells != run(cells[0], direction, len(cells)):
        raise unsupported(f"a word that bends or runs another way ({name})")
    if not all(at in draft.letters for at in cells):
        raise damaged(f"{name} runs over a block or off the grid")
    if cells[0] != start:
        raise damaged(f"{name} does not start in the cell with its number")


def crossword_document(draft: Draft) -> Imported:
    within(len(draft.clues), limits.CROSSWORD_WORDS, "clues")
    within(len(draft.title), limits.TITLE_CHARACTERS, "characters in its title")
    writing = draft.extras.writing(draft.grid(range(draft.rows), range(draft.columns)))
    if draft.clues:
        across = across_direction(draft, writing.rtl)
        draft.clues = one_clue_a_run(draft, across)
    else:
        across = "W" if writing.rtl else "E"
        draft.clues = _blank_clues(draft, across)
    entries = entries_of(draft, across)
    puzzle = _trimmed(draft, draft.extras.restored(entries, writing.language))
    puzzle = replace(puzzle, title=draft.title, language=writing.language, rtl=across == "W")
    if draft.extras.describes(puzzle):
        says, solution = draft.extras.says, _own_solution(draft, puzzle)
        puzzle = replace(
            puzzle, fill_in=says("fill_in"), word_bank=says("word_bank"), solution=solution
        )
    notes = _grid_notes(draft, entries, across) + _puzzle_notes(draft, puzzle)
    return draft.extras.document(puzzle), notes + left_behind(draft.left)


def _blank_clues(draft: Draft, across: Direction) -> list[Clue]:
    """A file with no clues at all is a filled grid, whose words are its numbered runs."""
    clues = [Clue(h, draft.labels[at], "") for at, h in draft.runs(across) if at in draft.labels]
    within(len(clues), limits.CROSSWORD_WORDS, "words")
    if not clues:
        raise damaged("it has no clues and no numbered words")
    return clues


def _trimmed(draft: Draft, entries: tuple[PlacedWord, ...]) -> Crossword:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*draft.letters, strict=True))

    def moved(at: Position) -> Position:
        return at[0] - rows.start, at[1] - columns.start

    for at, letter in draft.given.items():
        if letter.casefold() != draft.letters[at].casefold():
            raise unsupported(f"a given letter at {cell_name(at)} that is not the solution's")
    return Crossword(
        grid=draft.grid(rows, columns),
        words=tuple(entry._replace(at=moved(entry.at)) for entry in entries),
        given=tuple(map(moved, sorted(draft.given))),
    )


def _grid_notes(draft: Draft, entries: list[PlacedWord], across: Direction) -> list[str]:
    notes = []
    clued = {(entry.at, "Down" if entry.direction == "S" else "Across") for entry in entries}
    if unclued := [run for run in draft.runs(across) if run not in clued]:
        runs = ("".join(_answer(draft, at, heading, across)) for at, heading in unclued)
        notes.append(f"there is no clue for {listing(runs)}, so the key lacks it.")
    starts = {entry.at for entry in entries}
    if stray := [label for at, label in draft.labels.items() if at not in starts]:
        notes.append(f"no clue starts at {listing(stray)}, so the grid loses that label.")
    return notes


def _answer(draft: Draft, at: Position, heading: str, across: Direction) -> list[str]:
    return [draft.letters[c] for c in draft.run_from(at, "S" if heading == "Down" else across)]


def _puzzle_notes(draft: Draft, puzzle: Crossword) -> list[str]:
    notes = []
    if not puzzle.fill_in and (blank := [e.text for e in puzzle.words if not e.clue]):
        notes.append(f"there is no clue text for {listing(blank)}.")
    lost = {"row": draft.rows - puzzle.size.rows, "column": draft.columns - puzzle.size.columns}
    if trimmed := [counted(count, f"empty {line}") for line, count in lost.items() if count]:
        notes.append(f"trimmed {' and '.join(trimmed)} from the edges.")
    ours = instructions(puzzle, puzzle.language).split()
    if any(remark.split() not in ([], ours) for remark in draft.remarks):
        draft.left.add("notes")
    return notes
