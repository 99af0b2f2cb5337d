"""The tally's checker. Like every checker, it uses nothing of the kind that it checks."""

from gridproof._checker import Fault
from gridproof._checker.common import fields


def check_tally(document, grid, resources, found):
    letter = document.required("letter", fields.string)
    claimed = document.required("count", fields.integer)
    actual = sum(row.count(letter) for row in grid)
    if claimed != actual:
        found.faults.add(Fault("wrong-count", f"The grid has {actual}, not {claimed}."))
    return [letter, claimed]
