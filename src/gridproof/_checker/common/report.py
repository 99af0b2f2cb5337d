"""What the checker hands back, and the wording that its messages share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from .geometry import Cell, Run

MAX_SHOWN = 100


@dataclass(frozen=True)
class Fault:
    """One false claim, or one warning. `cells` count from 0 and are always on the grid."""

    code: str
    message: str
    cells: tuple[tuple[int, int], ...] = ()
    word: str | None = None


@dataclass(frozen=True)
class Reading:
    """Where a word reads. `inside` is the listed word that the reading lies within, if any."""

    word: str
    at: tuple[int, int]
    direction: str
    cells: tuple[tuple[int, int], ...]
    inside: str | None = None


@dataclass(frozen=True)
class Report:
    """A verdict and its evidence. True only when the verdict is "proven"."""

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
        """The report as plain JSON data."""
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
        """Returns whether there was room."""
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
    """A report in the making."""

    def __init__(self) -> None:
        self.faults = FaultList()
        self.warnings = FaultList()
        self.rating: float | None = None
        self._undecided = False

    def cannot_decide(self, code: str, message: str) -> None:
        self._undecided = True
        self.warnings.add(Fault(code, message))

    def report(self, readings: Iterable[Reading] = ()) -> Report:
        evidence = tuple(self.faults.items), tuple(self.warnings.items), tuple(readings)
        if self.faults.items:
            return Report("refuted", *evidence, self.rating)
        return Report("undecided" if self._undecided else "proven", *evidence, self.rating)


def quote(text: str) -> str:
    """Clipped and escaped, because messages go to terminals and the text may be anyone's."""
    return repr(text if len(text) <= 120 else text[:120] + "…")


def position(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def where(run: Run) -> str:
    if len(run) == 1:
        return f"at {position(run[0])}"
    return f"from {position(run[0])} to {position(run[-1])}"
