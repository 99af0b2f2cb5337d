"""The claims that come with a word search's options, each checked only when it is present."""

from functools import partial

from ..common import fields
from ..common.clues import clue_of, picture_of
from ..common.fields import Record
from ..common.geometry import Cell, Grid, Letters, letter_cells
from ..common.report import Fault, Findings, position, quote
from ..common.words import ListedWord, Spelling, needs_letter

MAX_MESSAGE_LETTERS = fields.MAX_SIDE**2


def check_directions(document: Record, words: list[ListedWord], found: Findings) -> None:
    directions = document.optional("directions", fields.list_of(fields.direction))
    if directions is None:
        return
    allowed = set(directions)
    for word in words:
        if word.direction not in allowed:
            predicate = f"runs {word.direction}, which isn't one of the puzzle's directions"
            found.faults.add(word.fault("wrong-direction", predicate))


def check_size(options: Record, grid: Grid, found: Findings) -> None:
    size = options.optional("size", fields.pair)
    if size and size != (len(grid), len(grid[0])):
        message = (
            f"The puzzle claims {size[0]} rows and {size[1]} columns, "
            f"but its grid has {len(grid)} and {len(grid[0])}."
        )
        found.faults.add(Fault("wrong-size", message))


def check_no_crossings(options: Record, placed: list[ListedWord], found: Findings) -> None:
    if options.optional("crossings", fields.string) != "forbid":
        return
    taken: dict[Cell, str] = {}
    for word in placed:
        if shared := tuple(cell for cell in word.place if cell in taken):
            predicate = (
                f"crosses {quote(taken[shared[0]])} at {position(shared[0])}, "
                "but the puzzle forbids crossings"
            )
            found.faults.add(word.fault("crossing", predicate, shared))
        taken.update(dict.fromkeys(word.place, word.text))


def check_printed_list(document: Record, words: list[ListedWord], found: Findings) -> None:
    """The list beside the grid has something to show for each word. Bonus words aren't on it."""
    show = document.optional("show", fields.one_of("words", "clues", "scrambled"))
    any_printed = False
    for word in words:
        scramble = word.record.optional("scramble", fields.letters)
        if scramble:
            check_scramble(word, scramble, found)
        if word.record.optional("bonus", fields.boolean):
            continue
        any_printed = True
        if show == "clues" and not (clue_of(word).strip() or picture_of(word)):
            found.faults.add(word.fault("missing-clue", "has no clue, but the list shows clues"))
        elif show == "scrambled" and not scramble:
            predicate = "has no scramble, but the list shows scrambles"
            found.faults.add(word.fault("missing-scramble", predicate))
    if not any_printed:
        found.faults.add(Fault("all-bonus", "Every word is a bonus word, so the list is empty."))


def check_scramble(word: ListedWord, scramble: Letters, found: Findings) -> None:
    if sorted(scramble) != sorted(word.letters):
        flaw = "which isn't a rearrangement of its letters"
    elif scramble == word.letters and len(set(scramble)) > 1:
        flaw = "which is the word itself"
    else:
        return
    predicate = f"has the scramble {quote(''.join(scramble))}, {flaw}"
    found.faults.add(word.fault("wrong-scramble", predicate))


def check_message(document: Record, grid: Grid, words: list[ListedWord], found: Findings) -> None:
    """The letters that no word uses spell the hidden message, in reading order."""
    claim = document.optional("message", Record)
    if claim is None:
        return
    text = claim.required("text", fields.string)
    letters = claim.required("letters", partial(fields.letters, limit=MAX_MESSAGE_LETTERS))
    exact = claim.optional("exact", fields.boolean)

    across = -1 if document.optional("rtl", fields.boolean) else 1
    unused = letter_cells(grid).difference(*[word.place for word in words])
    leftover = tuple(sorted(unused, key=lambda cell: (cell[0], across * cell[1])))
    wanted = dict(zip(leftover, letters, strict=False))

    if not Spelling(document).spells(letters, text):
        said = (
            f"The message {quote(text)} isn't what its letters, {quote(''.join(letters))}, spell."
        )
        found.faults.add(Fault("message-misspelled", said, tuple(wanted)))
    if wrong := tuple((r, c) for r, c in wanted if grid[r][c] != wanted[r, c]):
        said = f"The message {needs_letter(grid, wrong[0], wanted)}."
        found.faults.add(Fault("wrong-message", said, wrong))
    counts = f"it has {len(letters):,} letters, and the words leave {len(leftover):,}"
    if len(leftover) < len(letters):
        found.faults.add(Fault("message-too-long", f"The message doesn't fit: {counts}.", leftover))
    elif exact and (spare := leftover[len(letters) :]):
        said = f"The message is said to use every leftover letter, but {counts}."
        found.faults.add(Fault("message-inexact", said, spare))


def check_shape(shape: Record, grid: Grid, found: Findings) -> None:
    """The letters fill the shape's mask, and nothing else."""
    shape.optional("name", fields.string)
    mask = shape.optional("mask", fields.list_of(_read_mask_row))
    if mask is None:
        return
    if list(map(len, mask)) != list(map(len, grid)):
        message = (
            f"The shape's mask isn't {len(grid)} rows of {len(grid[0])} cells, as the grid is."
        )
        found.faults.add(Fault("wrong-shape", message))
        return
    marked = {(r, c) for r, row in enumerate(mask) for c, mark in enumerate(row) if mark == "#"}
    if cells := tuple(sorted(marked ^ letter_cells(grid))):
        message = f"The grid doesn't match the shape's mask, first at {position(cells[0])}."
        found.faults.add(Fault("wrong-shape", message, cells))


def _read_mask_row(value: object, name: str) -> str:
    row = fields.string(value, name)
    if not set(row) <= {"#", "."}:
        raise fields.wrong_value(row, name, "a row of '#' for a letter and '.' for none")
    return row
