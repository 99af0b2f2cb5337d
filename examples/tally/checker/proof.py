"""The claims of a letter tally: its count and its rating."""

from .. import fields
from ..fields import Record, check_rating
from ..grids import Grid
from ..report import Findings
from ..resources import Resources


def check_tally(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    """Check every claim of a tally, and return its answer key."""
    listed = document.required("words", fields.list_of(Record))
    words = [word.required("letters", fields.letters) for word in listed]
    letter = document.required("letter", fields.string)
    claimed = document.required("count", fields.integer)
    found.compare("wrong-count", "its count", claimed, sum(word.count(letter) for word in words))
    check_rating(document, min(100, sum(map(len, words))), found)
    return [sorted(words), letter, claimed]
