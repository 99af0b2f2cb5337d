"""Turn what another program's crossword file says into a document, whatever its format.

Nothing is mended on the way, since judging it is the checker's job. A *run* is two or more cells in
a line between blocks. A *linked* clue's answer fills several runs, and each becomes a word.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.errors import counted, listing, quoted
from gridproof._base.geometry import STEPS, Direction, Grid, Letter, Letters, Position, run
from gridproof._puzzle.exchange.extras import Extras, spells_plainly
from gridproof._puzzle.exchange.refusals import (
    Imported,
    cell_name,
    damaged,
    is_number,
    left_behind,
    unsupported,
    within,
)
from gridproof._words.wordlist import PlacedWord

from .exports import instructions
from .grid import Solution
from .puzzle import Crossword

RunName = tuple[str, str]  # a run's label and heading: ("1", "Across")
Runs = dict[RunName, tuple[Position, ...]]
# These match the parts of a linked clue's number, as in "1a & 2 Down".
_PART = re.compile(r"([0-9]+)(?:[ -]?(?:(a)(?:cross|c)?|(d)(?:own|n)?)\b)?", re.IGNORECASE)
_JOINS = re.compile(r"(?:[-,/&+. ]|and)*")


class Clue(NamedTuple):
    heading: str  # "Across" or "Down"
    label: str  # its number, as the file has it
    text: str
    cells: tuple[Position, ...] = ()  # if the file lists them
    answer: str = ""
    enumeration: str = ""
    continued: tuple[tuple[str, str], ...] = ()  # further runs: label, and heading or ""


@dataclass
class Parsed:
    """Holds what a crossword file says. A reader fills it in."""

    rows: int
    columns: int
    title: str = ""
    remarks: list[str] = field(default_factory=list)  # the file's notes and introduction
    left: set[str] = field(default_factory=set)  # what a document has no place for
    extras: Extras = field(default_factory=Extras)
    letters: dict[Position, Letter] = field(default_factory=dict)
    labels: dict[Position, str] = field(default_factory=dict)
    given: dict[Position, Letter] = field(default_factory=dict)
    clues: list[Clue] = field(default_factory=list)
    across: Direction = "E"  # or "W", once the clues have shown that it reads right to left

    def grid(self, rows: range, columns: range) -> Grid:
        return tuple(tuple(self.letters.get((r, c)) for c in columns) for r in rows)

    def direction(self, heading: str) -> Direction:
        return self.across if heading == "Across" else "S"

    def spelled(self, cells: Iterable[Position]) -> Letters:
        return tuple(self.letters[at] for at in cells)

    def run_from(self, at: Position, direction: Direction) -> Iterator[Position]:
        down, across = STEPS[direction]
        while at in self.letters:
            yield at
            at = at[0] + down, at[1] + across

    def starts_run(self, at: Position, direction: Direction) -> bool:
        (row, column), (down, across) = at, STEPS[direction]
        before, after = (row - down, column - across), (row + down, column + across)
        return at in self.letters and after in self.letters and before not in self.letters

    def runs(self) -> dict[tuple[Position, str], tuple[Position, ...]]:
        """Return the cells of every run by its first cell and its heading, row by row."""
        return {
            (at, heading): tuple(self.run_from(at, self.direction(heading)))
            for at, heading in product(sorted(self.letters), ("Across", "Down"))
            if self.starts_run(at, self.direction(heading))
        }


def crossword_document(parsed: Parsed) -> Imported:
    """Return the file's document, and notes on what was trimmed, missing or left behind."""
    within(len(parsed.clues), limits.CROSSWORD_WORDS, "clues")
    within(len(parsed.title), limits.TITLE_CHARACTERS, "characters in its title")
    extras = parsed.extras
    writing = extras.writing(parsed.grid(range(parsed.rows), range(parsed.columns)))
    parsed.across = _across_direction(parsed, writing.rtl)
    runs, labels = parsed.runs(), parsed.labels
    numbered = {(labels[at], heading): runs[at, heading] for at, heading in runs if at in labels}
    # A file with no clues at all is a filled grid, whose words are its numbered runs.
    clues = _unlinked(parsed, numbered) or [Clue(heading, label, "") for label, heading in numbered]
    within(len(clues), limits.CROSSWORD_WORDS, "words")
    if not clues:
        raise damaged("it has no clues and no numbered words")
    starts: dict[str, Position] = {}
    for at, label in labels.items():
        if starts.setdefault(label, at) != at:
            raise damaged(f"two cells are numbered {quoted(label)}")
    words = [_word(parsed, clue, starts) for clue in clues]
    puzzle = _trimmed(parsed, extras.restored(words, writing.language))
    puzzle = replace(puzzle, title=parsed.title, language=writing.language)
    if extras.describes(puzzle):
        puzzle = replace(puzzle, fill_in=extras.says("fill_in"), word_bank=extras.says("word_bank"))
        puzzle = replace(puzzle, solution=_own_solution(parsed, puzzle))
    ours = instructions(puzzle, puzzle.language).split()
    if any(remark.split() not in ([], ours) for remark in parsed.remarks):
        parsed.left.add("notes")
    return extras.document(puzzle), [*_notes(parsed, words, puzzle), *left_behind(parsed.left)]


def _across_direction(parsed: Parsed, rtl: bool) -> Direction:
    """Return which way Across runs. No format says, but it shows in which end is numbered."""
    across = [clue for clue in parsed.clues if clue.heading == "Across"]
    labels = {clue.label for clue in across}
    votes = {
        way: sum(parsed.starts_run(at, way) for at, n in parsed.labels.items() if n in labels)
        + sum(c.cells[:2] == tuple(run(c.cells[0], way, 2)) for c in across if c.cells)
        for way in ("WE" if rtl else "EW")
    }
    return max(votes, key=votes.__getitem__)


def _word(parsed: Parsed, clue: Clue, starts: dict[str, Position]) -> PlacedWord:
    """Return the word that a clue is for. `starts` has the cell of each label."""
    label = clue.label or (parsed.labels.get(clue.cells[0], "") if clue.cells else "")
    if not label:
        raise unsupported(f"a clue with no number ({quoted(clue.text)})")
    if not is_number(label):
        raise unsupported(f"a clue label that is not a number ({quoted(label)})")
    name, direction = f"{int(label)} {clue.heading}", parsed.direction(clue.heading)
    if label not in starts:
        raise damaged(f"there is a clue for {name}, but no cell has that number")
    cells = list(clue.cells or parsed.run_from(starts[label], direction))
    within(len(cells), limits.WORD_LETTERS, f"letters in {name}")
    within(len(clue.text), limits.CLUE_CHARACTERS, f"characters in the clue for {name}")
    within(len(clue.answer), limits.CLUE_CHARACTERS, f"characters in the answer to {name}")
    if len(cells) < 2:
        raise damaged(f"there is a clue for {name}, but no run of two or more cells starts there")
    if cells != run(cells[0], direction, len(cells)):
        raise unsupported(f"a word that bends or runs another way ({name})")
    if not all(at in parsed.letters for at in cells):
        raise damaged(f"{name} runs over a block or off the grid")
    if cells[0] != starts[label]:
        raise damaged(f"{name} does not start in the cell with its number")
    letters = parsed.spelled(cells)
    spaced = _enumerated(letters, clue.enumeration)
    if clue.enumeration and not spaced:
        parsed.left.add(f"the enumeration of {name} (it does not fit the answer)")
    text = clue.answer or spaced or "".join(letters)
    return PlacedWord(text, letters, cells[0], direction, clue.text or None, number=int(label))


def _enumerated(letters: Letters, enumeration: str) -> str | None:
    """Return "SEA LION" for SEALION and "(3,4)", or None if the two disagree."""
    parts = re.findall(r"([0-9]{1,3})([^0-9]*)", enumeration[:400])
    # A rebus cell counts as one letter in some files, and as all of its letters in others.
    for units in (letters, tuple("".join(letters))):
        if sum(int(length) for length, _ in parts) == len(units):
            text, done = "", 0
            for length, gap in parts:
                text += "".join(units[done : done + int(length)])
                done += int(length)
                if done < len(units):
                    text += gap if gap in ("-", "'") else " "
            return text
    return None


def _trimmed(parsed: Parsed, words: tuple[PlacedWord, ...]) -> Crossword:
    """Return a crossword of the words and given letters, without empty outer rows and columns."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*parsed.letters, strict=True))

    def moved(at: Position) -> Position:
        return at[0] - rows.start, at[1] - columns.start

    for at, letter in parsed.given.items():
        if letter.casefold() != parsed.letters[at].casefold():
            raise unsupported(f"a given letter at {cell_name(at)} that is not the solution's")
    return Crossword(
        grid=parsed.grid(rows, columns),
        words=tuple(word._replace(at=moved(word.at)) for word in words),
        given=tuple(map(moved, sorted(parsed.given))),
        rtl=parsed.across == "W",
    )


def _own_solution(parsed: Parsed, puzzle: Crossword) -> Solution | None:
    """Return the solution word in Gridproof's own field, if its cells are all blank squares."""
    letters = {at: letter for at, letter in puzzle.cells.items() if at not in puzzle.given}
    text, cells = parsed.extras.solution()
    if not cells or len(set(cells) & letters.keys()) < len(cells):
        return None
    parsed.left -= {"circles", "cell styles"}
    spelled = tuple(letters[cell] for cell in cells)
    return Solution(text if spells_plainly(text, spelled) else "".join(spelled), cells)


def _notes(parsed: Parsed, words: list[PlacedWord], puzzle: Crossword) -> Iterator[str]:
    """Yield a note on each gap in the clues and on trimming. `words` are not yet trimmed."""
    clued = {(word.at, "Down" if word.direction == "S" else "Across") for word in words}
    if unclued := [cells for start, cells in parsed.runs().items() if start not in clued]:
        answers = ("".join(parsed.spelled(cells)) for cells in unclued)
        yield f"there is no clue for {listing(answers)}, so the key lacks it."
    starts = {word.at for word in words}
    if stray := [label for at, label in parsed.labels.items() if at not in starts]:
        yield f"no clue starts at {listing(stray)}, so the grid loses that label."
    if not puzzle.fill_in and (blank := [word.text for word in puzzle.words if not word.clue]):
        yield f"there is no clue text for {listing(blank)}."
    lost = {"row": parsed.rows - puzzle.size.rows, "column": parsed.columns - puzzle.size.columns}
    if trimmed := [counted(count, f"empty {line}") for line, count in lost.items() if count]:
        yield f"trimmed {' and '.join(trimmed)} from the edges."


def _unlinked(parsed: Parsed, runs: Runs) -> list[Clue]:
    """Return the file's clues, with one for each run of a linked clue."""
    clues: list[Clue] = []
    later: dict[RunName, Clue] = {}
    for clue in parsed.clues:
        names = _runs_of_cells(clue, runs) or _runs_of_label(clue, runs, parsed.clues)
        if not names:
            clues.append(clue)
            continue
        first, *others = _split(parsed, clue, names, runs)
        clues.append(first)
        later |= {(other.label, other.heading): other for other in others}
        parsed.left.add("the links between clues (each run is a word)")
    for index, clue in enumerate(clues):
        if pointer := later.pop((clue.label, clue.heading), None):
            text, answer = clue.text or pointer.text, clue.answer or pointer.answer
            clues[index] = clue._replace(text=text, answer=answer)
    return [*clues, *later.values()]


def _runs_of_cells(clue: Clue, runs: Runs) -> list[RunName]:
    """Return the runs that the clue's cells fill, if they are several whole runs in turn."""
    names, rest = [], clue.cells
    while rest:
        name = next((name for name, cells in runs.items() if rest[: len(cells)] == cells), None)
        if name is None:
            return []
        names.append(name)
        rest = rest[len(runs[name]) :]
    return names if len(names) > 1 else []


def _runs_of_label(clue: Clue, runs: Runs, clues: list[Clue]) -> list[RunName]:
    """Return the runs, if several, that a clue names as "1/2" or "1, 2 Down" or continues in."""
    within(len(clue.label), limits.CLUE_CHARACTERS, "characters in a clue's number")
    parts = [(n, "Across" if a else "Down" if d else "") for n, a, d in _PART.findall(clue.label)]
    if not parts or not _JOINS.fullmatch(_PART.sub("", clue.label)):
        return []
    further = [part for part in clue.continued if part[0] not in dict(parts[1:])]
    if len(parts) + len(further) == 1:
        return []
    within(len(parts) + len(further), limits.WORD_LETTERS, "runs in one clue")
    # A run whose clue names this one's number, or that has none, is free to be a part of it.
    first = parts[0][0]
    taken = {(c.label, c.heading) for c in clues if c.text and first not in c.text}
    names: list[RunName] = []
    for label, heading in [(first, clue.heading), *parts[1:], *further]:
        headings = [heading] if heading else [clue.heading, "Across", "Down"]
        found = [(label, h) for h in headings if (label, h) in runs and (label, h) not in names]
        if not found:
            raise damaged(f"clue {quoted(clue.label)} needs a run at {quoted(label)}, but has none")
        names.append(min(found, key=taken.__contains__))
    return names


def _split(parsed: Parsed, clue: Clue, names: list[RunName], runs: Runs) -> list[Clue]:
    """Return a clue for each run. The first has the clue's text, and the others say "See 1"."""
    label, heading = names[0]
    is_ambiguous = (label, "Across") in runs and (label, "Down") in runs
    pointer = f"See {label} {heading}" if is_ambiguous else f"See {label}"
    letters = [parsed.spelled(runs[name]) for name in names]
    whole = clue.answer or _enumerated(sum(letters, ()), clue.enumeration) or ""
    answers = _answer_parts(whole, ["".join(each) for each in letters])
    parts = [Clue(h, n, pointer, answer=a) for (n, h), a in zip(names, answers, strict=True)]
    if answers[0]:
        return [parts[0]._replace(text=clue.text), *parts[1:]]
    # Whatever the file says of the answer is then about the first run, or is wrong.
    return [clue._replace(heading=heading, label=label, cells=(), continued=()), *parts[1:]]


def _answer_parts(answer: str, runs: list[str]) -> list[str]:
    """Cut "sea lion cub" in two for SEALION and CUB. Return empty texts if it does not fit."""
    places = [index for index, character in enumerate(answer) if character.isalnum()]
    lengths = [sum(map(str.isalnum, run)) for run in runs]
    if len(places) != sum(lengths) or not all(lengths):
        return [""] * len(runs)
    starts = [0, *(places[sum(lengths[:count])] for count in range(1, len(runs))), len(answer)]
    return [answer[start:end].rstrip(" -,") for start, end in pairwise(starts)]
