"""The proof of a word search: its key is complete, and it holds no rude or banned word.

A reading is any straight run of cells that spells a word. A word's place is the reading that the
key gives for it. Some other readings are forced by the list itself, as CAT is by CATS, and the
key gives those as `also`. Any further reading refutes the puzzle.
"""

from functools import partial

from gridproof._checker import fields

from ..fields import Record
from ..grids import (
    STEPS,
    Cell,
    Grid,
    Letters,
    Lines,
    ends,
    grid_spells,
    in_reading_order,
    letter_cells,
    on_grid,
    run_from,
)
from ..report import Findings, position, quote, where
from ..resources import Resources
from ..words import (
    ListedWord,
    Spelling,
    answer_key,
    check_place,
    check_spelling,
    describe_wrong_letter,
    duplicate_fault,
    read_words,
)
from .forbidden import check_banned, check_blocklists, warn_of_rude_scrambles
from .places import Places, check_difficulty
from .prompts import check_anagrams, check_printed_list, check_prompts

MAX_MESSAGE_LETTERS = fields.MAX_SIDE**2


def check_wordsearch(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    """Check every claim of a word search, and return its answer key."""
    words = read_words(document, grid)
    check_spelling(document, words, found)
    places = Places([word for word in words if check_place(grid, word, found)], Lines.of_grid(grid))
    check_own_places(places, found)
    check_readings(grid, words, places, found)

    check_directions(document, words, found)
    check_printed_list(document, words, found)
    check_message(document, grid, words, found)
    check_shape(document.part("shape"), grid, found)
    options = document.part("options")
    size = len(grid), len(grid[0])
    found.compare("wrong-size", "its rows and columns", options.optional("size", fields.pair), size)
    check_no_crossings(options, places.words, found)
    blocklists = check_blocklists(document, grid, resources, places, found)
    if document.optional("show", fields.string) == "scrambled":
        warn_of_rude_scrambles(words, blocklists, found)
        check_anagrams(document, resources, places, found)
    check_banned(document, places, found)
    check_prompts(document, words, found)
    if len(places.words) == len(words):
        check_difficulty(document, grid, places, found)
    return answer_key(words)


def check_own_places(places: Places, found: Findings) -> None:
    """Check that no word's place lies wholly inside another word's."""
    for word in places.words:
        if outer := places.word_around(word.place, other_than=word):
            predicate = f"has no place of its own: it lies inside {quote(outer.text)}"
            found.faults.add(word.fault("no-own-place", predicate))


def check_readings(grid: Grid, words: list[ListedWord], places: Places, found: Findings) -> None:
    """Check that no word is listed twice, and that every reading of every word is in the key."""
    all_placed = len(places.words) == len(words)
    firsts: dict[Letters, ListedWord] = {}
    for word in words:
        also = word.record.optional("also", _read_also) or []
        first = firsts.setdefault(word.letters, word)
        if first is not word:
            # Its readings are the first word's, and are reported there.
            found.faults.add(duplicate_fault(word.text, first.text, on_grid(grid, word.place)))
            continue
        if not also and all_placed and places.grid_lines.reads_once(word.letters):
            continue
        found.faults.add_alike(
            word.fault("extra-reading", f"can also be read {where(run)}, outside the key", run)
            for run in places.readings_outside(word.letters)
        )
        check_also(word, also, places, found)


def _read_start(value: object, name: str) -> tuple[Cell, str]:
    start = Record(value, name)
    return start.required("at", fields.pair), start.required("direction", fields.direction)


_read_also = fields.list_of(_read_start)


def check_also(
    word: ListedWord, also: list[tuple[Cell, str]], places: Places, found: Findings
) -> None:
    """Check that a word's `also` gives exactly its readings inside other words' places."""
    in_key = {ends(word.place)}
    for at, direction in also:
        run = run_from(at, direction, len(word.letters))
        if not grid_spells(word.grid, run, word.letters):
            code, why = "also-false", "it doesn't read there"
        elif ends(run) in in_key:
            code, why = "also-repeated", "that reading is in the key already"
        else:
            in_key.add(ends(run))
            if places.word_around(run):
                continue
            code, why = "also-unforced", "that isn't inside another listed word"
        predicate = f"has a further answer in the key {where(run)}, but {why}"
        found.faults.add(word.fault(code, predicate, run))
    for run in places.place_lines.find(word.letters):
        if ends(run) not in in_key and (outer := places.word_around(run)):
            predicate = (
                f"can also be read inside {quote(outer.text)}, {where(run)}, but the key omits that"
            )
            if not found.faults.add(word.fault("also-missing", predicate, run)):
                break


def check_directions(document: Record, words: list[ListedWord], found: Findings) -> None:
    """Check that each word runs in one of the puzzle's directions, if it names any."""
    directions = document.optional("directions", fields.list_of(fields.direction))
    allowed = set(STEPS if directions is None else directions)
    for word in words:
        if word.direction not in allowed:
            predicate = f"runs {word.direction}, which isn't one of the puzzle's directions"
            found.faults.add(word.fault("wrong-direction", predicate))


def check_no_crossings(options: Record, placed: list[ListedWord], found: Findings) -> None:
    """Check that no two words share a cell, if the options forbid crossings."""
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


def check_message(document: Record, grid: Grid, words: list[ListedWord], found: Findings) -> None:
    """Check that the letters which no word uses spell the hidden message, in reading order."""
    claim = document.optional("message", Record)
    if claim is None:
        return
    text = claim.required("text", fields.string)
    letters = claim.required("letters", partial(fields.letters, limit=MAX_MESSAGE_LETTERS))
    exact = claim.optional("exact", fields.boolean)

    unused = letter_cells(grid).difference(*[word.place for word in words])
    leftover = in_reading_order(unused, document.optional("rtl", fields.boolean))
    wanted = dict(zip(leftover, letters, strict=False))

    if not Spelling(document).spells(letters, text):
        said = (
            f"The message {quote(text)} isn't what its letters, {quote(''.join(letters))}, spell."
        )
        found.refute("message-misspelled", said, tuple(wanted))
    if wrong := tuple((r, c) for r, c in wanted if grid[r][c] != wanted[r, c]):
        said = f"The message {describe_wrong_letter(grid, wrong[0], wanted)}."
        found.refute("wrong-message", said, wrong)
    counts = f"it has {len(letters):,} letters, and the words leave {len(leftover):,}"
    if len(leftover) < len(letters):
        found.refute("message-too-long", f"The message doesn't fit: {counts}.", leftover)
    elif exact and (spare := leftover[len(letters) :]):
        said = f"The message is said to use every leftover letter, but {counts}."
        found.refute("message-inexact", said, spare)


def check_shape(shape: Record, grid: Grid, found: Findings) -> None:
    """Check that the letters fill the shape's mask, and nothing else."""
    shape.optional("name", fields.string)
    mask = shape.optional("mask", fields.list_of(_read_mask_row))
    if mask is None:
        return
    if list(map(len, mask)) != list(map(len, grid)):
        message = (
            f"The shape's mask isn't {len(grid)} rows of {len(grid[0])} cells, as the grid is."
        )
        found.refute("wrong-shape", message)
        return
    marked = {(r, c) for r, row in enumerate(mask) for c, mark in enumerate(row) if mark == "#"}
    if cells := tuple(sorted(marked ^ letter_cells(grid))):
        message = f"The grid doesn't match the shape's mask, first at {position(cells[0])}."
        found.refute("wrong-shape", message, cells)


def _read_mask_row(value: object, name: str) -> str:
    row = fields.string(value, name)
    if not set(row) <= {"#", "."}:
        raise fields.wrong_value(row, name, "a row of '#' for a letter and '.' for none")
    return row
