"""What the checker hands back, and the wording that its messages share."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .grids import Cell, Cells, Run

MAX_SHOWN = 100


@dataclass(frozen=True)
class Fault:
    """Describes one false claim, or one warning. `cells` count from 0, and are on the grid."""

    code: str
    message: str
    cells: tuple[tuple[int, int], ...] = ()
    word: str | None = None


@dataclass(frozen=True)
class Reading:
    """Says where a word reads. `inside` is the listed word that it lies within, if any."""

    word: str
    at: tuple[int, int]
    direction: str
    cells: tuple[tuple[int, int], ...]
    inside: str | None = None


@dataclass(frozen=True)
class Report:
    """Holds a verdict and its evidence. It is true only when the verdict is "proven"."""

    verdict: Literal["proven", "refuted", "undecided"]
    faults: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    readings: tuple[Reading, ...] = ()
    # From 0 to 10. It is no part of the verdict, so reports that differ only here are equal.
    rating: float | None = field(default=None, compare=False)

    @property
    def ok(self) -> bool:
        return self.verdict == "proven"

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        """Return the report as plain JSON data."""
        return {
            "ok": self.ok,
            "verdict": self.verdict,
            "faults": [_as_json(fault) for fault in self.faults],
            "warnings": [_as_json(warning) for warning in self.warnings],
            "readings": [_as_json(item) | {"at": list(item.at)} for item in self.readings],
            "rating": self.rating,
        }


def _as_json(item: Fault | Reading) -> dict[str, Any]:
    return vars(item) | {"cells": [list(cell) for cell in item.cells]}


class FaultList:
    """Keeps MAX_SHOWN faults of each code for each word, then one that says there are more."""

    def __init__(self) -> None:
        self.items: list[Fault] = []
        self._counts: dict[tuple[str, str | None], int] = {}

    def add(self, fault: Fault) -> bool:
        """Add a fault if there is room for another like it, and return whether there was."""
        key = fault.code, fault.word
        count = self._counts[key] = self._counts.get(key, 0) + 1
        if count <= MAX_SHOWN:
            self.items.append(fault)
        elif count == MAX_SHOWN + 1:
            about = "" if fault.word is None else f" for {quote(fault.word)}"
            message = (
                f"There are more faults like this{about}; only the first {MAX_SHOWN} are shown."
            )
            self.items.append(Fault(fault.code, message, (), fault.word))
        return count <= MAX_SHOWN

    def add_alike(self, faults: Iterable[Fault]) -> None:
        """Add faults of one code and word. Stopping at the cap also ends a lazy search."""
        for fault in faults:
            if not self.add(fault):
                break


class Findings:
    """Collects faults and warnings while a document is checked, and makes the report."""

    def __init__(self) -> None:
        self.faults = FaultList()
        self.warnings = FaultList()
        self.rating: float | None = None
        self._undecided = False

    def refute(self, code: str, message: str, cells: Cells = ()) -> None:
        self.faults.add(Fault(code, message, cells))

    def warn(self, code: str, message: str) -> None:
        self.warnings.add(Fault(code, message))

    def cannot_decide(self, code: str, message: str) -> None:
        self._undecided = True
        self.warn(code, message)

    def compare(self, code: str, name: str, claimed: object, actual: object) -> None:
        """Refute the figure called `name` if it is claimed, and differs from the actual one."""
        if claimed is not None and claimed != actual:
            message = f"The puzzle gives {name} as {claimed}, but it works out at {actual}."
            self.refute(code, message)

    def report(self, readings: Iterable[Reading] = ()) -> Report:
        evidence = tuple(self.faults.items), tuple(self.warnings.items), tuple(readings)
        if self.faults.items:
            return Report("refuted", *evidence, self.rating)
        return Report("undecided" if self._undecided else "proven", *evidence, self.rating)


class StageFacts(NamedTuple):
    """Holds what a kind tells the pack checker about the document of one stage."""

    key: object  # The answer key that the id hashes.
    featured: tuple[str, ...] = ()
    size: tuple[int, int] | None = None  # Only if stages side by side should differ in size.
    # These two are for a kind that is rated against the rest of its pack.
    tier: int | None = None
    measures: Mapping[str, int] = {}
    # These are the things that no other stage may share, each under the name that a fault gives it.
    unshared: Mapping[str, Hashable] = {}


def quote(text: str) -> str:
    """Return text clipped, quoted and escaped, so that it is safe to show in a terminal."""
    return repr(text if len(text) <= 120 else text[:120] + "…")


def position(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def where(run: Run) -> str:
    if len(run) == 1:
        return f"at {position(run[0])}"
    return f"from {position(run[0])} to {position(run[-1])}"
