"""The proof of a word search: its key is complete, and it holds no rude or banned word.

A reading is any straight run of cells that spells a word. A word's place is the reading that the
key gives for it. Some other readings are forced by the list itself, as CAT is by CATS, and the
key gives those as `also`. Any further reading refutes the puzzle.
"""

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Cell, Grid, Letters, ends, grid_spells, on_grid, run_from
from ..common.lines import Lines
from ..common.report import Findings, quote, where
from ..common.resources import Resources
from ..common.words import (
    ListedWord,
    answer_key,
    check_place,
    check_spelling,
    duplicate_fault,
    read_words,
)
from .forbidden import (
    check_avoided,
    check_banned,
    check_blocklist,
    read_ban,
    read_list_claim,
    warn_of_rude_scrambles,
)
from .options import (
    check_directions,
    check_message,
    check_no_crossings,
    check_printed_list,
    check_shape,
    check_size,
)
from .places import Places
from .prompts import check_anagrams, check_prompts
from .rating import check_difficulty

MAX_WORDS = 1000


def check_wordsearch(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    words = read_words(document, grid, MAX_WORDS)
    check_spelling(document, words, found)
    places = Places([word for word in words if check_place(grid, word, found)], Lines.of_grid(grid))
    check_own_places(places, found)
    check_readings(grid, words, places, found)

    check_directions(document, words, found)
    check_printed_list(document, words, found)
    check_message(document, grid, words, found)
    if shape := document.optional("shape", Record):
        check_shape(shape, grid, found)
    if options := document.optional("options", Record):
        check_size(options, grid, found)
        check_no_crossings(options, places.words, found)
    if claim := document.optional("blocklist", read_list_claim):
        check_blocklist(claim, resources.blocklist, places, found)
    check_avoided(document, resources.further, places, found)
    if document.optional("show", fields.string) == "scrambled":
        blocklists = filter(None, [resources.blocklist, *resources.further.values()])
        warn_of_rude_scrambles(words, list(blocklists), found)
        check_anagrams(document, resources.common, places, found)
    if bans := document.optional("banned", fields.list_of(read_ban)):
        check_banned(bans, places, found)
    check_prompts(document, words, found)
    if len(places.words) == len(words):
        check_difficulty(document, grid, places, found)
    return answer_key(words)


def check_own_places(places: Places, found: Findings) -> None:
    for word in places.words:
        if outer := places.word_around(word.place, other_than=word):
            predicate = f"has no place of its own: it lies inside {quote(outer.text)}"
            found.faults.add(word.fault("no-own-place", predicate))


def check_readings(grid: Grid, words: list[ListedWord], places: Places, found: Findings) -> None:
    """No word is listed twice, and every reading of every word is in the key."""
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
    """`also` must be exactly the readings inside other words' places."""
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
