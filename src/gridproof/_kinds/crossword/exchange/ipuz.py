"""Reading and writing a crossword as .ipuz."""

from typing import Any

from gridproof._base import limits
from gridproof._base.errors import quoted
from gridproof._puzzle.exchange.ipuz import (
    IpuzFile,
    positions,
    rebased,
)
from gridproof._puzzle.exchange.refusals import (
    Imported,
    cell_name,
    damaged,
    no_solution,
    unsupported,
    within,
)
from gridproof._puzzle.exchange.texts import from_html
from gridproof._puzzle.exchange.values import array, record, text

from .building import crossword_document
from .draft import Clue, Draft

_LEFT_BEHIND = {"hints": "hints", "image": "pictures", "explanation": "explanation"}


def read_ipuz(file: IpuzFile) -> Imported:
    draft = Draft(
        rows=file.rows,
        columns=file.columns,
        title=file.title,
        remarks=file.remarks,
        left=file.left,
        extras=file.extras,
    )
    _read_grid(file, draft)
    clues = _read_clues(file)
    base = max((0, 1), key=lambda base: _fit(draft, clues, base))
    draft.clues = [clue._replace(cells=rebased(clue.cells, base)) for clue in clues]
    return crossword_document(draft)


def _read_grid(file: IpuzFile, draft: Draft) -> None:
    if not file.fields.get("solution"):
        raise no_solution()
    for (at, cell), (_, answer) in zip(file.cells("puzzle"), file.cells("solution"), strict=True):
        fields = cell if isinstance(cell, dict) else {"cell": cell}
        mark = fields.get("cell", file.empty)
        label, letter = text(mark, "a cell's number").strip(), file.letter(answer, at)
        if mark is None or label == file.block:
            if letter:
                raise damaged(
                    f"the solution has a letter at {cell_name(at)}, where the grid has none"
                )
            continue
        given = file.letter(fields.get("value"), at)
        if not (letter := letter or given):
            raise no_solution(at)
        draft.letters[at] = letter
        if given:
            draft.given[at] = given
        if label not in ("", "0", file.empty):
            draft.labels[at] = label


def _read_clues(file: IpuzFile) -> list[Clue]:
    clues: list[Clue] = []
    for direction, listed in record(file.fields.get("clues") or {}, "clues").items():
        items = array(listed, "a list of clues")
        within(len(clues) + len(items), limits.CROSSWORD_WORDS, "clues")
        heading = _heading(direction)
        if items and heading not in ("Across", "Down"):
            raise unsupported(f"clues in the direction {quoted(direction)}")
        clues += [_read_clue(heading, _clue_fields(item), file.left) for item in items]
    return clues


def _clue_fields(item: object) -> dict[str, Any]:
    if isinstance(item, list) and len(item) in (2, 3):
        return dict(zip(("number", "clue", "enumeration"), item, strict=False))
    return {"clue": item} if isinstance(item, str) else record(item, "a clue")


def _read_clue(heading: str, fields: dict[str, Any], left: set[str]) -> Clue:
    words = from_html(fields.get("clue"), "a clue", left)
    numbers = fields.get("numbers") or fields.get("number")
    numbers = numbers if isinstance(numbers, list) else [numbers]
    continued = [
        record(run, "a further run") for run in array(fields.get("continued") or [], "continued")
    ]
    left.update(thing for name, thing in _LEFT_BEHIND.items() if fields.get(name))
    return Clue(
        heading,
        "/".join(map(_label, numbers)),
        words,
        positions(fields.get("cells") or [], "a clue's cells"),
        text(fields.get("answer"), "a clue's answer"),
        text(fields.get("enumeration"), "an enumeration"),
        tuple((_label(run.get("number")), _heading(run.get("direction"))) for run in continued),
    )


def _label(number: object) -> str:
    return text(number, "a clue's number").strip()


def _heading(direction: object) -> str:
    """From "Across", or "Across:Horizontales"."""
    return text(direction, "a direction").partition(":")[0].strip().title()


def _fit(draft: Draft, clues: list[Clue], base: int) -> int:
    """Programs disagree on whether cells count from 0 or 1, so the grid has to decide."""
    placed = [(clue.label, rebased(clue.cells, base)) for clue in clues if clue.cells]
    return sum(
        (draft.labels.get(cells[0]) == label) + all(at in draft.letters for at in cells)
        for label, cells in placed
    )
