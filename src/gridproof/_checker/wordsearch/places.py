"""Where a word search's words lie, and how hard the solver of docs/difficulty.md finds them."""

from collections.abc import Iterator
from functools import cached_property

from gridproof._checker import fields

from ..fields import Record, check_rating, later_field
from ..grids import GAP, STEPS, Cell, Grid, Letters, Lines, Run
from ..report import Findings, where
from ..words import ListedWord

FALSE_START = 120
EASIEST = 480  # For each word. Hints double it.
MULTIPLIERS = {"words": 4, "scrambled": 6, "clues": 7, "none": 8}
TENTHS_PER_DOUBLING = 17


class Places:
    """Holds the words that really are where the key says, and tells which runs they cover."""

    def __init__(self, words: list[ListedWord], grid_lines: Lines) -> None:
        self.words = words
        self.grid_lines = grid_lines
        owners: dict[Cell, int] = {}  # Bit i is set if words[i] has the cell.
        for i, word in enumerate(words):
            bit = 1 << i
            for cell in word.place:
                owners[cell] = owners[cell] | bit if cell in owners else bit
        self._owners = owners

    @cached_property
    def place_lines(self) -> Lines:
        return self.grid_lines.only({word.place: word.letters for word in self.words})

    def word_around(self, run: Run, other_than: ListedWord | None = None) -> ListedWord | None:
        """Return a word whose place holds all of `run`, if there is one."""
        # Both are straight, so the ends decide it.
        owners = self._owners.get(run[0], 0) & self._owners.get(run[-1], 0)
        while owners:
            i = owners.bit_length() - 1
            if self.words[i] is not other_than:
                return self.words[i]
            owners ^= 1 << i
        return None

    def readings_outside(self, letters: Letters) -> Iterator[Run]:
        """Yield the readings of `letters` that don't lie wholly inside any one place."""
        return (run for run in self.grid_lines.find(letters) if self.word_around(run) is None)


def _look_weights(against: int) -> dict[str, int]:
    """Return a look's cost in each direction. `against` is the step that opposes the script."""
    return {
        name: 4 + 2 * (down != 0 and across != 0) + 3 * (name == "N" or across == against)
        for name, (down, across) in STEPS.items()
    }


_WEIGHTS_BY_RTL = {False: _look_weights(-1), True: _look_weights(1)}
_read_directions = fields.list_of(fields.direction)


def check_difficulty(document: Record, grid: Grid, places: Places, found: Findings) -> None:
    """Work out the rating and its measures, and check those claimed. Every word must be placed."""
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
    for name, actual in ("looks", sum(looks)), ("false_starts", false_starts):
        claimed = later_field(measures, name, fields.integer, found)
        found.compare("wrong-" + name.replace("_", "-"), f"measures.{name}", claimed, actual)
    check_rating(document, rating_in_tenths(effort, easiest), found)
    if later_field(document, "level", fields.one_to_five, found) == 1 and false_starts:
        check_no_false_starts(places, found)


def rating_in_tenths(effort: int, easiest: int) -> int:
    """Return 17 tenths for each time that `effort` doubles `easiest`, from 0 to 100."""
    # 17 log2(x) is log2(x ** 17), and a number's bits are one more than the whole part of that.
    power: int = effort**TENTHS_PER_DOUBLING // easiest**TENTHS_PER_DOUBLING
    return min(max(power.bit_length() - 1, 0), 100)


def count_looks(grid: Grid, places: Places, directions: int, rtl: bool) -> list[int]:
    """Count for each word the cells scanned, and a try of each direction at each first letter."""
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
    """Count the runs outside any word that spell the first three letters of a longer word."""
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
    """Yield the runs outside any word that spell three coded letters. ERE reads from both ends."""
    lines = places.grid_lines
    for sought, step in (start, 1), (start[::-1], -1):
        at = -1
        while (at := lines.text.find(sought, at + 1)) >= 0:
            run = lines.cells[at : at + 3]
            if places.word_around(run) is None:
                yield run[::step]


def check_no_false_starts(places: Places, found: Findings) -> None:
    """Refute each false start, as level 1 allows none. Of words that start alike, name the last."""
    encode = places.grid_lines.encode
    starts = {encode(word.letters[:3]): word for word in places.words if len(word.letters) >= 4}
    for start, word in starts.items():
        found.faults.add_alike(
            word.fault("false-start", f"has a false start {where(run)}, at level 1", run)
            for run in _false_starts(start, places)
        )
