"""The claims about words that must not read in a grid: rude, grim and banned ones."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from gridproof._checker import fields

from ..blocklists import BlockList
from ..fields import Record, compact_json, later_field, short_hash
from ..grids import GAP, Cell, Grid, Letters, Run, in_reading_order, letter_cells, plain_letters
from ..report import Fault, Findings, quote, where
from ..resources import ListClaim, Resources, check_at_hand, claimed_blocklist, read_list_claim
from ..words import ListedWord
from .places import Places

# Hashing this many runs takes seconds, and is enough for banned words of 10 different lengths on
# the largest grid.
HASH_BUDGET = 3_200_000


def _read_avoided(value: object, name: str) -> ListClaim:
    filler_only = Record(value, name).optional("filler_only", fields.boolean)
    return read_list_claim(value, name)._replace(filler_only=bool(filler_only))


def check_blocklists(
    document: Record, grid: Grid, resources: Resources, places: Places, found: Findings
) -> list[BlockList]:
    """Check that no word of `blocklist` or of a list in `avoids` reads. Return the lists used."""
    own_claim = document.optional("blocklist", read_list_claim)
    own = own_claim and claimed_blocklist(own_claim, resources, found)
    claimed, further = _avoided_lists(document, resources, found)
    every = [own, *further] if own else further
    readings, lines = list(plain_readings(every, places)), places.grid_lines
    # In a grid of plain letters, that search has looked for the words of its own list too.
    if own_claim and own and (readings or lines.plain is not lines):
        for word in own.candidates(lines):
            # A word added to the list since the puzzle was made never refutes it.
            into = found.faults if own.words[word] <= own_claim.version else found.warnings
            into.add_alike(forbidden_word_faults("rude", word, places.readings_outside(word)))
    for _, word, runs in readings:
        holders = [each for each in further if word in each.plain.words]
        since = {each.name: each.plain.words[word] for each in holders}
        claims = [c for c in claimed if c.name in since and since[c.name] <= c.version]
        everywhere = any(not claim.filler_only for claim in claims)
        filler = _filler(document, grid, places) if claims and not everywhere else set()
        for fault in forbidden_word_faults(holders[0].sort, word, runs) if holders else ():
            if everywhere or not filler.isdisjoint(fault.cells):
                found.faults.add(fault)
            elif not claims or len(word) > 2:  # Most messages hold some language's rude pair.
                found.warnings.add(fault)
    return every


def _avoided_lists(
    document: Record, resources: Resources, found: Findings
) -> tuple[list[ListClaim], list[BlockList]]:
    """Return the claims in `avoids`, and those of their lists that are at hand.

    A puzzle that was screened before documents had `avoids` is read against the lists that it
    would avoid today, which can only give warnings.
    """
    claimed = later_field(document, "avoids", fields.list_of(_read_avoided), found) or []
    names = [claim.name for claim in claimed]
    if "avoids" not in document.fields and document.part("options").fields.get("blocklist") is True:
        own = document.part("blocklist").fields.get("name")
        names = [name for name in resources.usual_blocklists() if name != own]
    further = {name: each for name in names if (each := resources.blocklist(name))}
    for claim in claimed:
        check_at_hand(claim, further.get(claim.name), found)
    return claimed, list(further.values())


def _filler(document: Record, grid: Grid, places: Places) -> set[Cell]:
    """Return the cells that hold neither a word nor the message."""
    unused = letter_cells(grid).difference(*[word.place for word in places.words])
    taken = len(document.part("message").optional("letters", fields.array) or ())
    return set(in_reading_order(unused, document.optional("rtl", fields.boolean))[taken:])


@lru_cache(maxsize=16)
def _merged(blocklists: tuple[BlockList, ...]) -> BlockList:
    """Return one list of all their plain words, so that a grid is read only once."""
    return BlockList("", {word: 1 for each in blocklists for word in each.plain.words})


def plain_readings(
    blocklists: Iterable[BlockList], places: Places
) -> Iterator[tuple[list[BlockList], Letters, list[Run]]]:
    """Yield each word that reads outside the listed words, with its lists and its readings.

    Accents are set aside, and a word may start or end in the middle of a digraph.
    """
    if not (every := tuple(blocklists)):
        return
    lines = places.grid_lines.plain
    for word in _merged(every).candidates(lines):
        runs = (tuple(dict.fromkeys(run)) for run in lines.find(word))
        if outside := [run for run in runs if places.word_around(run) is None]:
            yield [each for each in every if word in each.plain.words], word, outside


def warn_of_rude_scrambles(
    words: list[ListedWord], blocklists: list[BlockList], found: Findings
) -> None:
    """Warn of each scramble that spells a blocked word. Some words have no harmless scramble."""
    for word in words:
        scramble = word.record.optional("scramble", fields.letters) or ()
        letters = tuple(chain.from_iterable(map(plain_letters, scramble)))
        runs = {letters[i:j] for j in range(len(letters) + 1) for i in range(j)}
        if runs and any(not each.plain.words.keys().isdisjoint(runs) for each in blocklists):
            predicate = "has a scramble that spells a rude or grim word"
            found.warnings.add(word.fault("rude-scramble", predicate))


def _read_ban(value: object, name: str) -> tuple[int, str]:
    ban = Record(value, name)
    length = ban.required("length", fields.within(fields.integer, 1, fields.MAX_LETTERS))
    hashed = ban.required("hash", fields.string)
    if not re.fullmatch("[0-9a-fA-F]{16}", hashed):
        raise fields.wrong_value(hashed, f"{name}.hash", "16 hexadecimal digits")
    return length, hashed.lower()


def check_banned(document: Record, places: Places, found: Findings) -> None:
    """Check that no banned word reads in the grid, by hashing every run of each banned length."""
    banned = set(document.optional("banned", fields.list_of(_read_ban)) or ())
    if not banned:
        return
    lines = places.grid_lines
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
        hits = [r for r in runs if (n, short_hash(f"[{','.join(map(json_of, r))}]")) in banned]
        for word in sorted(tuple(letter_of[code] for code in hit) for hit in hits):
            readings = places.readings_outside(word)
            found.faults.add_alike(forbidden_word_faults("banned", word, readings))


def forbidden_word_faults(why: str, letters: Letters, readings: Iterable[Run]) -> Iterator[Fault]:
    """Yield a fault for each reading, with the word masked. `why` is rude, grim or banned."""
    masked = letters[0] + "*" * (len(letters) - 1)
    for run in readings:
        message = f"The {why} word {quote(masked)} can be read {where(run)}."
        yield Fault(f"{why}-word", message, run, masked)
