"""The proof of a crossword. It needs no block list, since every run is shown to be listed."""

from collections import Counter

from ..common import fields
from ..common.clues import warn_of_clues_that_hold_answers, warn_of_odd_pictures
from ..common.fields import MalformedError, Record
from ..common.geometry import (
    STEPS,
    Cell,
    Grid,
    Letters,
    Run,
    connected_pieces,
    ends,
    grid_spells,
    letter_cells,
    on_grid,
    run_from,
)
from ..common.later_fields import later_field
from ..common.report import Fault, Findings, position, quote, where
from ..common.resources import Resources
from ..common.words import (
    ListedWord,
    Spelling,
    answer_key,
    check_place,
    check_spelling,
    duplicate_fault,
    read_words,
)
from .fill_in import (
    check_given_letters,
    check_only_one_answer,
    check_only_one_filling,
    warn_of_another_answer,
)
from .rating import check_difficulty

MAX_WORDS = 500


def check_crossword(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    words = read_words(document, grid, MAX_WORDS)
    for i, word in enumerate(words):
        for key in ("also", "bonus", "scramble"):
            if key in word.record.fields:
                raise MalformedError(f"words[{i}].{key} belongs only in a word search. Remove it.")
    rtl = document.optional("rtl", fields.boolean)
    if rtl is None:
        rtl = any(word.direction == "W" for word in words)
    across = "W" if rtl else "E"
    cells = letter_cells(grid)
    runs = _maximal_runs(cells, across) + _maximal_runs(cells, "S")

    check_words_are_runs(grid, words, runs, across, found)
    check_runs_are_words(grid, words, runs, found)
    words_are_slots = not found.faults.items
    given = check_given_letters(document, grid, found)
    fill_in = document.optional("fill_in", fields.boolean)
    unique = later_field(document, "unique", fields.boolean, found)
    if words_are_slots:
        if fill_in:  # It claims all that `unique` does, and more.
            check_only_one_filling(grid, words, given, found)
        elif unique:
            check_only_one_answer(grid, words, given, found)
        else:
            warn_of_another_answer(grid, words, given, found)
    if not fill_in:
        warn_of_clues_that_hold_answers(words, found)
    warn_of_odd_pictures(words, found)
    check_numbers(words, runs, rtl, found)
    _warn_of_repeats(grid, words, found)
    if groups := later_field(document, "groups", fields.positive, found):
        check_groups(groups, cells, found)
    else:
        check_one_piece(cells, found)
    check_trimmed(grid, cells, found)
    check_spelling(document, words, found)
    if measures := document.optional("measures", Record):
        check_measures(measures, grid, words, found)
    if options := document.optional("options", Record):
        check_size_limit(options, grid, found)
    check_left_out(document, words, found)
    check_solution(document, grid, given, found)
    if words_are_slots or all(grid_spells(grid, word.place, word.letters) for word in words):
        check_difficulty(document, words, given, found)
    return answer_key(words)


def _maximal_runs(cells: set[Cell], direction: str) -> list[Run]:
    """The runs of two or more letters that have no letter just before or after them."""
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
    """Each word is a maximal run that no other word has."""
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
    """Each run and each letter belongs to a listed word, whether or not that word is true."""
    in_key = {ends(word.place) for word in words}
    for run in runs:
        if ends(run) not in in_key:
            text = "".join(grid[r][c] or "" for r, c in run)
            message = f"{quote(text)} can be read {where(run)}, but no word is listed there."
            found.faults.add(Fault("unlisted-run", message, run))
    found.faults.add_alike(
        Fault("stray-letter", f"The letter at {position(cell)} is in no word.", (cell,))
        for cell in sorted(letter_cells(grid).difference(*[word.place for word in words]))
    )


def check_numbers(words: list[ListedWord], runs: list[Run], rtl: bool, found: Findings) -> None:
    starts = sorted({run[0] for run in runs}, key=lambda at: (at[0], -at[1] if rtl else at[1]))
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


def check_one_piece(cells: set[Cell], found: Findings) -> None:
    for piece in connected_pieces(cells)[1:]:
        message = f"The piece at {position(piece[0])} isn't joined to the rest of the crossword."
        found.faults.add(Fault("disconnected", message, piece))


def check_groups(groups: int, cells: set[Cell], found: Findings) -> None:
    pieces = connected_pieces(cells)
    if len(pieces) != groups:
        message = f"The puzzle gives its groups as {groups}, but the grid has {len(pieces)}."
        extra = tuple(cell for piece in pieces[groups:] for cell in piece)
        found.faults.add(Fault("wrong-groups", message, extra))


def check_trimmed(grid: Grid, cells: set[Cell], found: Findings) -> None:
    rows, columns = len(grid), len(grid[0])
    sides = {
        "top row": run_from((0, 0), "E", columns),
        "bottom row": run_from((rows - 1, 0), "E", columns),
        "left column": run_from((0, 0), "S", rows),
        "right column": run_from((0, columns - 1), "S", rows),
    }
    for name, side in sides.items():
        if cells.isdisjoint(side):
            found.faults.add(Fault("untrimmed", f"The grid's {name} is empty.", side))


def check_measures(measures: Record, grid: Grid, words: list[ListedWord], found: Findings) -> None:
    rows, columns = len(grid), len(grid[0])
    words_at = Counter(cell for word in words for cell in word.place)
    for name, read, actual in (
        ("size", fields.pair, (rows, columns)),
        ("density", fields.integer, 100 * len(letter_cells(grid)) // (rows * columns)),
        ("crossings", fields.integer, sum(count > 1 for count in words_at.values())),
    ):
        claimed = measures.optional(name, read)
        if claimed is not None and claimed != actual:
            message = f"The puzzle gives its {name} as {claimed}, but the grid has {actual}."
            found.faults.add(Fault(f"wrong-{name}", message))


def check_size_limit(options: Record, grid: Grid, found: Findings) -> None:
    limit = options.optional("size", fields.pair)
    if limit and (len(grid) > limit[0] or len(grid[0]) > limit[1]):
        message = (
            f"The puzzle allows at most {limit[0]} rows and {limit[1]} columns, "
            f"but its grid has {len(grid)} and {len(grid[0])}."
        )
        found.faults.add(Fault("too-large", message))


def check_left_out(document: Record, words: list[ListedWord], found: Findings) -> None:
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
    """The marked cells are distinct letters that the sheet leaves blank, and spell the text."""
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
        found.faults.add(Fault(code, message, on_grid(grid, (cell,))))
    if letters.issuperset(cells):
        spelled = tuple(grid[r][c] or "" for r, c in cells)
        if not Spelling(document).spells(spelled, text):
            message = (
                f"The solution is {quote(text)}, but its cells spell {quote(''.join(spelled))}."
            )
            found.faults.add(Fault("solution-misspelled", message, tuple(cells)))


def _read_solution(value: object, name: str) -> tuple[str, list[Cell]]:
    solution = Record(value, name)
    text = solution.required("text", fields.string)
    return text, solution.required("cells", fields.list_of(fields.pair))
