"""The claims of a letter tally: its count and its rating."""

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Grid
from ..common.later_fields import check_rating
from ..common.report import Fault, Findings
from ..common.resources import Resources


def check_tally(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    listed = document.required("words", fields.list_of(Record))
    words = [word.required("letters", fields.letters) for word in listed]
    letter = document.required("letter", fields.string)
    claimed = document.required("count", fields.integer)
    if claimed != (actual := sum(word.count(letter) for word in words)):
        found.faults.add(Fault("wrong-count", f"The words have {actual}, not {claimed}."))
    check_rating(document, min(100, sum(map(len, words))), found)
    return [sorted(words), letter, claimed]
