"""Small documents written by hand, the data to check them with, and ways to damage them."""

import hashlib
import json
import re

from gridproof import _checker

ODD = [None, True, 0, -1, 3, 10**30, 10**300, 10**5000, 1.5, 1e308, float("nan"), float("inf")]
ODD += ["", " ", "A", "W", "ß", "\0", "\udc80", [], [[]], [1, 2], ["A"], {}, {"\udc80": 1}]


class _Given(_checker.Resources):
    def __init__(self, blocklist, dictionary, effort):
        super().__init__(effort)
        self._blocklist, self._dictionary = blocklist, dictionary

    def blocklist(self, name):
        return self._blocklist if self._blocklist and self._blocklist.name == name else None

    def dictionary(self, claimed_hash):
        return self._dictionary


def check(document, blocklist=None, dictionary=None, effort=1.0):
    return _checker.check(document, _Given(blocklist, dictionary, effort))


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def codes(faults):
    return [fault.code for fault in faults]


def brief(faults):
    return [(fault.code, fault.cells) for fault in faults]


def grid(rows):
    return [[None if cell == "." else cell for cell in row] for row in rows.split()]


def puzzle(rows, *words, **more):
    return {"format": 1, "kind": "wordsearch", "grid": grid(rows), "words": list(words)} | more


def crossword(rows, clues=(), **more):
    """Return a crossword that lists every run. `clues` go to the words across, and then down."""
    lines, runs = rows.split(), re.compile("[^.]{2,}").finditer
    columns = map("".join, zip(*lines, strict=True))
    found = [(m[0], [r, m.start()], "E") for r, line in enumerate(lines) for m in runs(line)]
    found += [(m[0], [m.start(), c], "S") for c, line in enumerate(columns) for m in runs(line)]
    starts = sorted({tuple(at) for _, at, _ in found})
    listed = [
        {"text": text.lower(), "letters": list(text), "at": at, "direction": direction}
        | {"number": starts.index(tuple(at)) + 1}
        for text, at, direction in found
    ]
    for word, clue in zip(listed, clues, strict=False):
        if clue is not None:
            word["clue"] = clue
    return puzzle(rows, *listed, kind="crossword", **more)


def board(rows, cut, score=0, **more):
    """Return a block board. `cut` is a picture of the grid, with one character for each block."""
    cells = {}
    for r, row in enumerate(cut.split()):
        for c, name in enumerate(row):
            if name != ".":
                cells.setdefault(name, []).append([r, c])
    blocks = [{"cells": cells[name]} for name in sorted(cells)]
    document = {"format": 1, "kind": "blocks", "grid": grid(rows), "blocks": blocks}
    return document | {"score": score} | more


def words(text):
    return _checker.Dictionary(tuple(word) for word in text.split())


def mutations(value):
    """Yield copies of `value` with one part, at any depth, removed or replaced by something odd."""
    yield from ODD
    if isinstance(value, dict):
        for key, item in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: mutant} for mutant in mutations(item))
    elif isinstance(value, list):
        for i, item in enumerate(value):
            yield value[:i] + value[i + 1 :]
            yield from ([*value[:i], mutant, *value[i + 1 :]] for mutant in mutations(item))


def assert_every_mutation_is_answered(document, run=check, **given):
    """Each gives a report or a MalformedError, which can be written as UTF-8."""
    for mutant in mutations(document):
        try:
            said = run(mutant, **given).to_dict()
        except _checker.MalformedError as error:
            said = str(error)
        assert json.dumps(said, ensure_ascii=False).encode()
