"""The proof of a word search: its key is complete, and it holds no rude or banned word.

A reading is any straight run of cells that spells a word. A word's place is the reading that the
key gives for it. Some other readings are forced by the list itself, as CAT is by CATS, and the
key gives those as `also`. Any further reading refutes the puzzle.
"""

import re
from collections.abc import Iterable, Iterator

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Cell, Grid, Letters, Run, ends, grid_spells, on_grid, run_from
from ..common.hashes import compact_json, digest
from ..common.lines import GAP, Lines
from ..common.report import Fault, Findings, quote, where
from ..common.resources import BlockList, Resources
from ..common.words import (
    ListedWord,
    answer_key,
    check_place,
    check_spelling,
    duplicate_fault,
    read_words,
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
from .prompts import check_prompts
from .rating import check_difficulty

MAX_WORDS = 1000
# Hashing this many runs takes seconds, and is enough for banned words of 10 different lengths on
# the largest grid.
HASH_BUDGET = 3_200_000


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
    if claim := document.optional("blocklist", Record):
        check_blocklist(claim, resources.blocklist, places, found)
    if bans := document.optional("banned", fields.list_of(_read_ban)):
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


def check_blocklist(
    claim: Record, blocklist: BlockList | None, places: Places, found: Findings
) -> None:
    name = claim.required("name", fields.string)
    version = claim.required("version", fields.positive)
    if blocklist is None or blocklist.name != name:
        found.cannot_decide(
            "blocklist-unavailable",
            f"The puzzle was made with the block list {quote(name)}, which the checker wasn't "
            "given, so it can't be cleared of rude words.",
        )
        return
    if version > blocklist.version:
        found.cannot_decide(
            "blocklist-outdated",
            f"The puzzle was made with version {version} of the block list {quote(name)}, but "
            f"the checker has only version {blocklist.version}. Upgrade Gridproof.",
        )
    for word in blocklist.candidates(places.grid_lines):
        # A word added to the list since the puzzle was made never refutes it.
        into = found.faults if blocklist.words[word] <= version else found.warnings
        into.add_alike(forbidden_word_faults("rude", word, places.readings_outside(word)))


def _read_ban(value: object, name: str) -> tuple[int, str]:
    ban = Record(value, name)
    length, hashed = ban.required("length", fields.integer), ban.required("hash", fields.string)
    if not 1 <= length <= fields.MAX_LETTERS:
        raise fields.wrong_value(length, f"{name}.length", f"from 1 to {fields.MAX_LETTERS}")
    if not re.fullmatch("[0-9a-fA-F]{16}", hashed):
        raise fields.wrong_value(hashed, f"{name}.hash", "16 hexadecimal digits")
    return length, hashed.lower()


def check_banned(bans: list[tuple[int, str]], places: Places, found: Findings) -> None:
    """A ban gives only a word's length and hash, so every run of that length is hashed."""
    banned, lines = set(bans), places.grid_lines
    both_ways = set((lines.text + GAP + lines.text[::-1]).split(GAP))
    # Where a grid has a letter in both cases, the capital comes last and stands for both.
    letter_of = {lines.codes[letter]: letter for letter in sorted(lines.letters, reverse=True)}
    json_of = {code: compact_json(letter) for code, letter in letter_of.items()}.__getitem__
    spent = 0
    for n in sorted({length for length, _ in banned}):
        runs = {line[i : i + n] for line in both_ways for i in range(len(line) - n + 1)}
        spent += len(runs)
        if spent > HASH_BUDGET:
            found.cannot_decide(
                "banned-unchecked",
                f"Banned words of {n} letters or more weren't looked for: there are too many "
                "different lengths for a grid this large. Ban fewer words or use a smaller grid.",
            )
            return
        hits = [run for run in runs if (n, digest(f"[{','.join(map(json_of, run))}]")) in banned]
        for word in sorted(tuple(letter_of[code] for code in hit) for hit in hits):
            readings = places.readings_outside(word)
            found.faults.add_alike(forbidden_word_faults("banned", word, readings))


def forbidden_word_faults(why: str, letters: Letters, readings: Iterable[Run]) -> Iterator[Fault]:
    """`why` is "rude" or "banned". The word itself is masked."""
    masked = letters[0] + "*" * (len(letters) - 1)
    for run in readings:
        message = f"The {why} word {quote(masked)} can be read {where(run)}."
        yield Fault(f"{why}-word", message, run, masked)
