"""From a draft to a crossword document. Nothing is mended: judging it is the checker's job."""

from dataclasses import replace

from gridproof._core import limits
from gridproof._core.errors import counted, listing
from gridproof._core.geometry import Direction, Position
from gridproof._core.puzzle import Entry
from gridproof._exchange.refusals import Imported, cell_name, damaged, unsupported, within

from ..value import Crossword
from .clues import across_direction, entries_of
from .draft import Clue, Draft, left_behind
from .wordbank import word_bank


def crossword_document(draft: Draft) -> Imported:
    within(len(draft.clues), limits.CROSSWORD_WORDS, "clues")
    within(len(draft.title), limits.TITLE_CHARACTERS, "characters in its title")
    writing = draft.extras.writing(draft.grid(range(draft.rows), range(draft.columns)))
    if draft.clues:
        across = across_direction(draft, writing.rtl)
    else:
        across = "W" if writing.rtl else "E"
        draft.clues = _blank_clues(draft, across)
    entries = entries_of(draft, across)
    puzzle = _trimmed(draft, draft.extras.restored(entries, writing.language))
    puzzle = replace(puzzle, title=draft.title, language=writing.language, rtl=across == "W")
    if draft.extras.says("fill_in") and draft.extras.describes(puzzle):
        puzzle = replace(puzzle, fill_in=True)
    notes = _grid_notes(draft, entries, across) + _puzzle_notes(draft, puzzle)
    return draft.extras.document(puzzle), notes + left_behind(draft.left)


def _blank_clues(draft: Draft, across: Direction) -> list[Clue]:
    """A file with no clues at all is a filled grid, whose words are its numbered runs."""
    clues = [Clue(h, draft.labels[at], "") for at, h in draft.runs(across) if at in draft.labels]
    within(len(clues), limits.CROSSWORD_WORDS, "words")
    if not clues:
        raise damaged("it has no clues and no numbered words")
    return clues


def _trimmed(draft: Draft, entries: tuple[Entry, ...]) -> Crossword:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*draft.letters, strict=True))

    def moved(at: Position) -> Position:
        return at[0] - rows.start, at[1] - columns.start

    for at, letter in draft.given.items():
        if letter.casefold() != draft.letters[at].casefold():
            raise unsupported(f"a given letter at {cell_name(at)} that is not the solution's")
    return Crossword(
        grid=draft.grid(rows, columns),
        entries=tuple(entry._replace(at=moved(entry.at)) for entry in entries),
        given=tuple(map(moved, sorted(draft.given))),
    )


def _grid_notes(draft: Draft, entries: list[Entry], across: Direction) -> list[str]:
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
    if not puzzle.fill_in and (blank := [e.text for e in puzzle.entries if not e.clue]):
        notes.append(f"there is no clue text for {listing(blank)}.")
    lost = {"row": draft.rows - puzzle.size.rows, "column": draft.columns - puzzle.size.columns}
    if trimmed := [counted(count, f"empty {line}") for line, count in lost.items() if count]:
        notes.append(f"trimmed {' and '.join(trimmed)} from the edges.")
    ours = word_bank(puzzle, puzzle.language).split()
    if any(remark.split() not in ([], ours) for remark in draft.remarks):
        draft.left.add("notes")
    return notes
