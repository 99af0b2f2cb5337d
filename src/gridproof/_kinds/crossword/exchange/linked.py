"""Linked clues, whose answer fills several runs. Each run becomes a word of its own."""

import re
from itertools import pairwise

from gridproof._base import limits
from gridproof._base.errors import quoted
from gridproof._base.geometry import Direction, Position
from gridproof._puzzle.exchange.refusals import damaged, within
from gridproof._puzzle.exchange.texts import enumerated

from .draft import Clue, Draft

Name = tuple[str, str]  # a run's label and heading: ("1", "Across")
Runs = dict[Name, tuple[Position, ...]]

_PART = re.compile(r"([0-9]+)(?:[ -]?(?:(a)(?:cross|c)?|(d)(?:own|n)?)\b)?", re.IGNORECASE)
_JOINS = re.compile(r"(?:[-,/&+. ]|and)*")


def one_clue_a_run(draft: Draft, across: Direction) -> list[Clue]:
    """The first run has the clue. The others say "See 1", unless the file has its own words."""
    runs = {
        (draft.labels[at], heading): tuple(draft.run_from(at, "S" if heading == "Down" else across))
        for at, heading in draft.runs(across)
        if at in draft.labels
    }
    clues: list[Clue] = []
    later: dict[Name, Clue] = {}
    for clue in draft.clues:
        names = _runs_of_cells(clue, runs) or _runs_of_label(clue, runs, draft.clues)
        if not names:
            clues.append(clue)
            continue
        first, *others = _split(draft, clue, names, runs)
        clues.append(first)
        later |= {(other.label, other.heading): other for other in others}
        draft.left.add("the links between clues (each run is a word)")
    for index, clue in enumerate(clues):
        if pointer := later.pop((clue.label, clue.heading), None):
            clues[index] = clue._replace(
                text=clue.text or pointer.text, answer=clue.answer or pointer.answer
            )
    within(len(clues) + len(later), limits.CROSSWORD_WORDS, "words")
    return [*clues, *later.values()]


def _runs_of_cells(clue: Clue, runs: Runs) -> list[Name]:
    """Empty unless the clue's cells are several whole runs, one after another."""
    names, rest = [], clue.cells
    while rest:
        name = next((name for name, cells in runs.items() if rest[: len(cells)] == cells), None)
        if name is None:
            return []
        names.append(name)
        rest = rest[len(runs[name]) :]
    return names if len(names) > 1 else []


def _runs_of_label(clue: Clue, runs: Runs, clues: list[Clue]) -> list[Name]:
    """From "1/2" or "1, 2 Down", and the runs that the clue is continued in."""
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
    names: list[Name] = []
    for label, heading in [(first, clue.heading), *parts[1:], *further]:
        headings = [heading] if heading else [clue.heading, "Across", "Down"]
        found = [(label, h) for h in headings if (label, h) in runs and (label, h) not in names]
        if not found:
            raise damaged(f"clue {quoted(clue.label)} needs a run at {quoted(label)}, but has none")
        names.append(min(found, key=taken.__contains__))
    return names


def _split(draft: Draft, clue: Clue, names: list[Name], runs: Runs) -> list[Clue]:
    label, heading = names[0]
    twins = (label, "Across") in runs and (label, "Down") in runs
    pointer = f"See {label} {heading}" if twins else f"See {label}"
    letters = [tuple(draft.letters[at] for at in runs[name]) for name in names]
    whole = clue.answer or enumerated(sum(letters, ()), clue.enumeration) or ""
    answers = _pieces(whole, ["".join(each) for each in letters])
    parts = [Clue(h, n, pointer, answer=a) for (n, h), a in zip(names, answers, strict=True)]
    if answers[0]:
        return [parts[0]._replace(text=clue.text), *parts[1:]]
    # Whatever the file says of the answer is then about the first run, or is wrong.
    return [clue._replace(heading=heading, label=label, cells=(), continued=()), *parts[1:]]


def _pieces(answer: str, runs: list[str]) -> list[str]:
    """Cuts "sea lion cub" for SEALION and CUB. All are empty if its length does not fit."""
    places = [index for index, character in enumerate(answer) if character.isalnum()]
    lengths = [sum(map(str.isalnum, run)) for run in runs]
    if len(places) != sum(lengths) or not all(lengths):
        return [""] * len(runs)
    starts = [0, *(places[sum(lengths[:count])] for count in range(1, len(runs))), len(answer)]
    return [answer[start:end].rstrip(" -,") for start, end in pairwise(starts)]
