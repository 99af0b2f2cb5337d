"""A word search's rating, by the model solver of docs/difficulty.md."""

from collections.abc import Iterator

from ..common import fields
from ..common.fields import Record
from ..common.geometry import STEPS, Grid, Run
from ..common.later_fields import check_measure, check_rating, later_field, level_of
from ..common.lines import GAP
from ..common.report import Findings, where
from .places import Places

FALSE_START = 120
EASIEST = 480  # For each word. Hints double it.
MULTIPLIERS = {"words": 4, "scrambled": 6, "clues": 7}
TENTHS_PER_DOUBLING = 17


def _look_weights(against: int) -> dict[str, int]:
    """By the word's direction. `against` is the step across that opposes the script."""
    return {
        name: 4 + 2 * (down != 0 and across != 0) + 3 * (name == "N" or across == against)
        for name, (down, across) in STEPS.items()
    }


_WEIGHTS_BY_RTL = {False: _look_weights(-1), True: _look_weights(1)}
_read_directions = fields.list_of(fields.direction)


def check_difficulty(document: Record, grid: Grid, places: Places, found: Findings) -> None:
    """Every word must be where the key says."""
    words = places.words
    rtl = bool(document.optional("rtl", fields.boolean))
    directions = document.optional("directions", _read_directions) or [w.direction for w in words]
    looks = count_looks(grid, places, len(set(directions)), rtl)
    false_starts = count_false_starts(places)

    weights = _WEIGHTS_BY_RTL[rtl]
    effort = sum([n * weights[word.direction] for n, word in zip(looks, words, strict=True)])
    effort += FALSE_START * false_starts
    effort *= MULTIPLIERS[document.optional("show", fields.string) or "words"]
    hints = later_field(document, "hints", fields.boolean, found)
    easiest = EASIEST * len(words) * (2 if hints else 1)

    measures = later_field(document, "measures", Record, found)
    check_measure(measures, "looks", sum(looks), found)
    check_measure(measures, "false_starts", false_starts, found)
    check_rating(document, rating_in_tenths(effort, easiest), found)
    if level_of(document, found) == 1 and false_starts:
        check_no_false_starts(places, found)


def rating_in_tenths(effort: int, easiest: int) -> int:
    """17 log2(x) is log2(x ** 17), and a number's bits are one more than the whole part of that."""
    power: int = effort**TENTHS_PER_DOUBLING // easiest**TENTHS_PER_DOUBLING
    return min(max(power.bit_length() - 1, 0), 100)


def count_looks(grid: Grid, places: Places, directions: int, rtl: bool) -> list[int]:
    """For each word, the cells scanned, and a try of each direction at each first letter."""
    lines, stride = places.grid_lines, len(grid[0]) + 1
    scan = lines.text[: len(grid) * stride]  # The lines start with the rows, each with its gap.
    if rtl:
        scan = "".join([scan[i : i + stride][::-1] for i in range(0, len(scan), stride)])
    looks = []
    for word in places.words:
        row, column = word.place[0]
        stop = row * stride + (stride - column if rtl else column + 1)
        scanned = stop - scan.count(GAP, 0, stop)
        looks.append(scanned + directions * scan.count(scan[stop - 1], 0, stop))
    return looks


def count_false_starts(places: Places) -> int:
    lines = places.grid_lines
    both_ways = lines.text + GAP + lines.text[::-1]
    counts: dict[str, int] = {}  # Words that start alike share one search.
    total = 0
    for word in places.words:
        if len(word.letters) >= 4:
            start = lines.encode(word.letters[:3])
            if start not in counts:
                # The usual word starts only in its own place.
                alone = both_ways.find(start) == both_ways.rfind(start)
                counts[start] = 0 if alone else len(list(_false_starts(start, places)))
            total += counts[start]
    return total


def _false_starts(start: str, places: Places) -> Iterator[Run]:
    """`start` is three letters' codes. One such as ERE reads from both ends, and counts twice."""
    lines = places.grid_lines
    for sought, step in (start, 1), (start[::-1], -1):
        at = -1
        while (at := lines.text.find(sought, at + 1)) >= 0:
            run = lines.cells[at : at + 3]
            if places.word_around(run) is None:
                yield run[::step]


def check_no_false_starts(places: Places, found: Findings) -> None:
    """What level 1 promises. Of words that start alike, only the last is named."""
    encode = places.grid_lines.encode
    starts = {encode(word.letters[:3]): word for word in places.words if len(word.letters) >= 4}
    for start, word in starts.items():
        found.faults.add_alike(
            word.fault("false-start", f"has a false start {where(run)}, at level 1", run)
            for run in _false_starts(start, places)
        )
