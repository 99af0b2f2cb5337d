"""The claims about words that must not read in a grid: rude, grim and banned ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..common import fields
from ..common.fields import Record
from ..common.geometry import Cell, Letters, Run
from ..common.hashes import compact_json, digest
from ..common.later_fields import later_field
from ..common.lines import GAP, plain_letters
from ..common.report import Fault, Findings, quote, where
from ..common.resources import BlockList
from ..common.words import ListedWord
from .places import Places

# Hashing this many runs takes seconds, and is enough for banned words of 10 different lengths on
# the largest grid.
HASH_BUDGET = 3_200_000


class ListClaim(NamedTuple):
    name: str
    version: int
    filler_only: bool = False


def read_list_claim(value: object, name: str) -> ListClaim:
    claim = Record(value, name)
    return ListClaim(
        claim.required("name", fields.string), claim.required("version", fields.positive)
    )


def _read_avoided(value: object, name: str) -> ListClaim:
    filler_only = Record(value, name).optional("filler_only", fields.boolean)
    return read_list_claim(value, name)._replace(filler_only=bool(filler_only))


def _check_at_hand(claim: ListClaim, blocklist: BlockList | None, found: Findings) -> None:
    name, version, _ = claim
    if blocklist is None or blocklist.name != name:
        found.cannot_decide(
            "blocklist-unavailable",
            f"The puzzle was made with the block list {quote(name)}, which the checker wasn't "
            "given, so it can't be cleared of rude words.",
        )
    elif version > blocklist.version:
        found.cannot_decide(
            "blocklist-outdated",
            f"The puzzle was made with version {version} of the block list {quote(name)}, but "
            f"the checker has only version {blocklist.version}. Upgrade Gridproof.",
        )


def check_blocklist(
    claim: ListClaim, blocklist: BlockList | None, places: Places, found: Findings
) -> None:
    _check_at_hand(claim, blocklist, found)
    if blocklist is None or blocklist.name != claim.name:
        return
    for word in blocklist.candidates(places.grid_lines):
        # A word added to the list since the puzzle was made never refutes it.
        into = found.faults if blocklist.words[word] <= claim.version else found.warnings
        into.add_alike(forbidden_word_faults("rude", word, places.readings_outside(word)))


def check_avoided(
    document: Record, further: Mapping[str, BlockList], places: Places, found: Findings
) -> None:
    """Prove each list in `avoids`. A further list that is not claimed gives only warnings."""
    claimed = later_field(document, "avoids", fields.list_of(_read_avoided), found) or []
    for claim in claimed:
        _check_at_hand(claim, further.get(claim.name), found)
    for holders, word, runs in plain_readings(further.values(), places):
        since = {each.name: each.plain.words[word] for each in holders}
        claims = [c for c in claimed if c.name in since and since[c.name] <= c.version]
        everywhere = any(not claim.filler_only for claim in claims)
        filler = _filler(document, places) if claims and not everywhere else set()
        for fault in forbidden_word_faults(holders[0].sort, word, runs):
            if everywhere or not filler.isdisjoint(fault.cells):
                found.faults.add(fault)
            elif not claims or len(word) > 2:  # Most messages hold some language's rude pair.
                found.warnings.add(fault)


def _filler(document: Record, places: Places) -> set[Cell]:
    """Return the cells that hold neither a word nor the message."""
    lines = places.grid_lines
    cells = {cell for cell, code in zip(lines.cells, lines.text, strict=False) if code != GAP}
    unused = cells.difference(*[word.place for word in places.words])
    message = document.optional("message", Record)
    taken = len(message.required("letters", fields.array)) if message else 0
    across = -1 if document.optional("rtl", fields.boolean) else 1
    return set(sorted(unused, key=lambda cell: (cell[0], across * cell[1]))[taken:])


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
    """This is no fault, because some words have no harmless scramble."""
    for word in words:
        scramble = word.record.optional("scramble", fields.letters) or ()
        letters = tuple(chain.from_iterable(map(plain_letters, scramble)))
        runs = {letters[i:j] for j in range(len(letters) + 1) for i in range(j)}
        if runs and any(not each.plain.words.keys().isdisjoint(runs) for each in blocklists):
            predicate = "has a scramble that spells a rude or grim word"
            found.warnings.add(word.fault("rude-scramble", predicate))


def read_ban(value: object, name: str) -> tuple[int, str]:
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
    """`why` is "rude", "grim" or "banned". The word itself is masked."""
    masked = letters[0] + "*" * (len(letters) - 1)
    for run in readings:
        message = f"The {why} word {quote(masked)} can be read {where(run)}."
        yield Fault(f"{why}-word", message, run, masked)
