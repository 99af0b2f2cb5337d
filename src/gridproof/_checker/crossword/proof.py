"""The proof of a crossword. It needs no block list, since every run is shown to be listed."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from gridproof._checker import fields

from ..fields import MalformedError, Record, check_rating, later_field
from ..grids import (
    STEPS,
    Cell,
    Grid,
    Letters,
    Run,
    connected_pieces,
    ends,
    grid_spells,
    in_reading_order,
    letter_cells,
    on_grid,
    run_from,
)
from ..report import Fault, Findings, position, quote, where
from ..resources import Resources
from ..words import (
    ListedWord,
    Spelling,
    answer_key,
    check_place,
    check_spelling,
    clue_of,
    duplicate_fault,
    picture_of,
    read_words,
    warn_of_clues_that_hold_answers,
    warn_of_odd_pictures,
)
from .fill_in import check_given_letters, check_only_one_answer

MAX_WORDS = 500
# The rating's points for a word that is wholly blank.
CLUED, LISTED = 1000, 500


def check_crossword(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    """Check every claim of a crossword, and return its answer key."""
    words = read_words(document, grid, MAX_WORDS)
    for i, word in enumerate(words):
        for key in ("also", "bonus", "scramble"):
            if key in word.record.fields:
                raise MalformedError(f"words[{i}].{key} belongs only in a word search. Remove it.")
    rtl = is_right_to_left(document, words)
    cells = letter_cells(grid)

    runs = check_runs(grid, words, rtl, found)
    words_are_slots = not found.faults.items
    given = check_given_letters(document, grid, found)
    fill_in = document.optional("fill_in", fields.boolean)
    unique = later_field(document, "unique", fields.boolean, found)
    if words_are_slots:
        check_only_one_answer(grid, words, given, found, fill_in=fill_in, unique=unique)
    if not fill_in:
        warn_of_clues_that_hold_answers(words, found)
    warn_of_odd_pictures(words, found)
    check_numbers(words, runs, rtl, found)
    _warn_of_repeats(grid, words, found)
    check_groups(later_field(document, "groups", fields.positive, found), cells, found)
    check_trimmed(grid, cells, found)
    check_spelling(document, words, found)
    check_measures(document.part("measures"), grid, words, found)
    check_size_limit(document.part("options"), grid, found)
    check_left_out(document, words, found)
    check_solution(document, grid, given, found)
    if words_are_slots or all(grid_spells(grid, word.place, word.letters) for word in words):
        check_difficulty(document, words, given, found)
    return answer_key(words)


def is_right_to_left(document: Record, words: list[ListedWord]) -> bool:
    """Return what the document says of its direction or, if it says nothing, what its words do."""
    rtl = document.optional("rtl", fields.boolean)
    return any(word.direction == "W" for word in words) if rtl is None else rtl


def check_runs(grid: Grid, words: list[ListedWord], rtl: bool, found: Findings) -> list[Run]:
    """Check that the grid's runs, across and down, are exactly the words. Return the runs."""
    across, cells = "W" if rtl else "E", letter_cells(grid)
    runs = _maximal_runs(cells, across) + _maximal_runs(cells, "S")
    check_words_are_runs(grid, words, runs, across, found)
    check_runs_are_words(grid, words, runs, found)
    return runs


def _maximal_runs(cells: set[Cell], direction: str) -> list[Run]:
    """Return the runs of two or more letters that have no letter just before or after them."""
    down, across = STEPS[direction]
    runs = []
    for row, column in sorted(cells):
        if (row - down, column - across) not in cells:
            length = 1
            while (row + down * length, column + across * length) in cells:
                length += 1
            if length > 1:
                runs.append(run_from((row, column), direction, length))
    return runs


def check_words_are_runs(
    grid: Grid, words: list[ListedWord], runs: list[Run], across: str, found: Findings
) -> None:
    """Check that each word fills a whole run, across or down, that no other word has."""
    maximal = set(runs)
    firsts: dict[Run, ListedWord] = {}
    for word in words:
        placed = check_place(grid, word, found)
        first = firsts.setdefault(word.place, word)
        if len(word.letters) == 1:
            code, predicate = "one-letter-word", "has one letter, but a crossword needs two or more"
        elif word.direction not in (across, "S"):
            code = "wrong-direction"
            predicate = f"runs {word.direction}, but this crossword's words run {across} or S"
        elif placed and word.place not in maximal:
            code, predicate = "partial-run", f"is only part of a longer run, {where(word.place)}"
        elif first is not word:
            code = "repeated-entry"
            predicate = f"has the same place as {quote(first.text)}, {where(word.place)}"
        else:
            continue
        found.faults.add(word.fault(code, predicate))


def check_runs_are_words(
    grid: Grid, words: list[ListedWord], runs: list[Run], found: Findings
) -> None:
    """Check that each run and each letter lies in the place claimed for some listed word."""
    in_key = {ends(word.place) for word in words}
    for run in runs:
        if ends(run) not in in_key:
            text = "".join(grid[r][c] or "" for r, c in run)
            message = f"{quote(text)} can be read {where(run)}, but no word is listed there."
            found.refute("unlisted-run", message, run)
    found.faults.add_alike(
        Fault("stray-letter", f"The letter at {position(cell)} is in no word.", (cell,))
        for cell in sorted(letter_cells(grid).difference(*[word.place for word in words]))
    )


def check_numbers(words: list[ListedWord], runs: list[Run], rtl: bool, found: Findings) -> None:
    """Check that the words are numbered in the reading order of their first cells."""
    starts = in_reading_order({run[0] for run in runs}, rtl)
    numbers = {start: number for number, start in enumerate(starts, 1)}
    due = {run: numbers[run[0]] for run in runs}
    for word in words:
        number = word.record.required("number", fields.integer)
        if word.place in due and number != due[word.place]:
            predicate = f"is numbered {number}, but reading order makes it {due[word.place]}"
            found.faults.add(word.fault("wrong-number", predicate, word.place[:1]))


def _warn_of_repeats(grid: Grid, words: list[ListedWord], found: Findings) -> None:
    firsts: dict[Letters, ListedWord] = {}
    for word in words:
        first = firsts.setdefault(word.letters, word)
        if first.place != word.place:
            found.warnings.add(duplicate_fault(word.text, first.text, on_grid(grid, word.place)))


def check_groups(groups: int | None, cells: set[Cell], found: Findings) -> None:
    """Add a fault unless the cells form exactly `groups` pieces, or one if that is None."""
    pieces = connected_pieces(cells)
    if groups is None:
        for piece in pieces[1:]:
            said = f"The piece at {position(piece[0])} isn't joined to the rest of the crossword."
            found.refute("disconnected", said, piece)
    elif len(pieces) != groups:
        message = f"The puzzle gives its groups as {groups}, but the grid has {len(pieces)}."
        extra = tuple(cell for piece in pieces[groups:] for cell in piece)
        found.refute("wrong-groups", message, extra)


def check_trimmed(grid: Grid, cells: set[Cell], found: Findings) -> None:
    """Check that no outer row or column of the grid is empty."""
    rows, columns = len(grid), len(grid[0])
    sides = {
        "top row": run_from((0, 0), "E", columns),
        "bottom row": run_from((rows - 1, 0), "E", columns),
        "left column": run_from((0, 0), "S", rows),
        "right column": run_from((0, columns - 1), "S", rows),
    }
    for name, side in sides.items():
        if cells.isdisjoint(side):
            found.refute("untrimmed", f"The grid's {name} is empty.", side)


def check_measures(measures: Record, grid: Grid, words: list[ListedWord], found: Findings) -> None:
    """Check the size, density and number of crossings, where they are claimed."""
    rows, columns = len(grid), len(grid[0])
    words_at = Counter(cell for word in words for cell in word.place)
    for name, read, actual in (
        ("size", fields.pair, (rows, columns)),
        ("density", fields.integer, 100 * len(letter_cells(grid)) // (rows * columns)),
        ("crossings", fields.integer, sum(count > 1 for count in words_at.values())),
    ):
        found.compare(f"wrong-{name}", f"its {name}", measures.optional(name, read), actual)


def check_size_limit(options: Record, grid: Grid, found: Findings) -> None:
    """Check that the grid is within the largest size that the options allow."""
    limit = options.optional("size", fields.pair)
    if limit and (len(grid) > limit[0] or len(grid[0]) > limit[1]):
        message = (
            f"The puzzle allows at most {limit[0]} rows and {limit[1]} columns, "
            f"but its grid has {len(grid)} and {len(grid[0])}."
        )
        found.refute("too-large", message)


def check_left_out(document: Record, words: list[ListedWord], found: Findings) -> None:
    """Check that no word which is said to be left out is in the puzzle."""
    left_out = set(document.optional("left_out", fields.list_of(_read_left_out)) or ())
    for word in words:
        if word.text in left_out:
            predicate = "is said to be left out, but it is in the puzzle"
            found.faults.add(word.fault("not-left-out", predicate))


def _read_left_out(value: object, name: str) -> str:
    word = Record(value, name)
    word.required("reason", fields.string)
    return word.required("text", fields.string)


def check_solution(document: Record, grid: Grid, given: set[Cell], found: Findings) -> None:
    """Check that the solution's cells are distinct, are blank on the sheet, and spell its text."""
    claim = later_field(document, "solution", _read_solution, found)
    if claim is None:
        return
    text, cells = claim
    letters = letter_cells(grid)
    for cell, uses in Counter(cells).items():
        if cell not in letters:
            code, flaw = "solution-not-letter", "but the grid has no letter there"
        elif uses > 1:
            code, flaw = "solution-repeated", "more than once"
        elif cell in given:
            code, flaw = "solution-given", "whose letter is given"
        else:
            continue
        message = f"The solution uses {position(cell)}, {flaw}."
        found.refute(code, message, on_grid(grid, (cell,)))
    if letters.issuperset(cells):
        spelled = tuple(grid[r][c] or "" for r, c in cells)
        if not Spelling(document).spells(spelled, text):
            message = (
                f"The solution is {quote(text)}, but its cells spell {quote(''.join(spelled))}."
            )
            found.refute("solution-misspelled", message, tuple(cells))


def _read_solution(value: object, name: str) -> tuple[str, list[Cell]]:
    solution = Record(value, name)
    text = solution.required("text", fields.string)
    return text, solution.required("cells", fields.list_of(fields.pair))


def check_difficulty(
    document: Record, words: list[ListedWord], given: set[Cell], found: Findings
) -> None:
    """Work out the rating of docs/difficulty.md and check any claim. Each word must be placed."""
    # A level claims nothing of a crossword, but a bad one is warned of.
    later_field(document, "level", fields.one_to_five, found)
    word_bank = later_field(document, "word_bank", fields.boolean, found)
    all_listed = word_bank or document.optional("fill_in", fields.boolean)
    points = percentages = 0
    for word, blank in blanks_when_reached(words, given):
        length = len(word.letters)
        listed = all_listed or not (clue_of(word) or picture_of(word))
        points += (LISTED if listed else CLUED) * blank**2 // length**2
        percentages += 100 * blank // length
    claimed = later_field(document.part("measures"), "blank", fields.integer, found)
    found.compare("wrong-blank", "measures.blank", claimed, percentages // len(words))
    check_rating(document, min(points // (8 * len(words)), 100), found)


def blanks_when_reached(
    words: list[ListedWord], given: set[Cell]
) -> Iterator[tuple[ListedWord, int]]:
    """Yield each word in the solver's order, with how many of its letters are blank by then."""
    words = sorted(
        words, key=lambda w: (w.direction == "S", w.record.required("number", fields.integer))
    )
    words_at: dict[Cell, list[int]] = defaultdict(list)  # Only for the cells that are still blank.
    for i, word in enumerate(words):
        for cell in word.place:
            if cell not in given:
                words_at[cell].append(i)
    known = [len(given.intersection(word.place)) for word in words]
    for _ in words:
        i = known.index(max(known))
        yield words[i], len(words[i].letters) - known[i]
        for cell in words[i].place:
            for crossing in words_at.pop(cell, ()):
                known[crossing] += 1
        known[i] = -1  # It has no blank cell left to raise this, so it is never taken again.
