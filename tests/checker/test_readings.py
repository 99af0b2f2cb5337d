"""The fast searches against a reader that goes cell by cell."""

import hashlib
import json
import random

import pytest
from checker.handmade import check

from gridproof._checker import BlockList, MalformedError, Reading, audit

STEPS = {"E": (0, 1), "SE": (1, 1), "S": (1, 0), "SW": (1, -1)}
STEPS |= {"W": (0, -1), "NW": (-1, -1), "N": (-1, 0), "NE": (-1, 1)}
LETTERS = ["I", "J", "IJ", "S"]


def cases(count):
    """Yield small random grids, each with some words, some rude words and its random numbers."""
    for seed in range(count):
        rng = random.Random(seed)
        letters, columns = rng.sample(LETTERS, rng.randint(1, 4)), rng.randint(1, 5)
        grid = [rng.choices([*letters, None], k=columns) for _ in range(rng.randint(1, 5))]
        words, rude = (
            sorted(
                {tuple(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(rng.randint(1, 4))}
            )
            for _ in range(2)
        )
        yield grid, rng.sample(words, len(words)), rude, rng


def naive(grid, letters):
    """Each reading's set of cells, with a start that gives it."""
    held = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    found = {}
    for r, c in held:
        for direction, (down, across) in STEPS.items():
            cells = [(r + down * i, c + across * i) for i in range(len(letters))]
            if tuple(map(held.get, cells)) == letters:
                found[frozenset(cells)] = {"at": [r, c], "direction": direction}
    return found


def cells_of(faults, code, word=None):
    chosen = [f for f in faults if f.code == code and word in (None, f.word)]
    return sorted(sorted(fault.cells) for fault in chosen)


def outside(readings, hosts):
    return sorted(sorted(run) for run in readings if not any(run <= host for host in hosts))


def test_check_agrees_with_the_naive_reader():
    for grid, words, rude, rng in cases(300):
        compare_check(grid, words, rude, rng.random() < 0.5, rng)


def compare_check(grid, words, rude, with_also, rng):
    readings = {word: found for word in words if (found := naive(grid, word))}
    if not readings:
        return
    places = {word: rng.choice(list(found)) for word, found in readings.items()}
    entries, expected = [], {}
    for word, found in readings.items():
        text = " ".join(word)
        others = [place for other, place in places.items() if other != word]
        forced = [run for run in found if run != places[word] and any(run <= o for o in others)]
        also = [found[run] for run in forced if with_also]
        entries.append({"text": text, "letters": list(word), "also": also} | found[places[word]])
        expected["extra-reading", text] = outside(found, places.values())
        expected["also-missing", text] = [] if with_also else outside(forced, [])
        inside = any(places[word] <= other for other in others)
        expected["no-own-place", text] = [sorted(places[word])] * inside
    exposed = outside([run for word in rude for run in naive(grid, word)], places.values())
    expected["rude-word", None] = expected["banned-word", None] = exposed
    hashes = [hashlib.sha256(json.dumps(w, separators=(",", ":")).encode()) for w in rude]
    document = {"format": 1, "kind": "wordsearch", "grid": grid, "words": entries}
    document["blocklist"] = {"name": "x", "version": 1}
    document["banned"] = [
        {"length": len(w), "hash": h.hexdigest()[:16]} for w, h in zip(rude, hashes, strict=True)
    ]

    report = check(document, blocklist=BlockList("x", dict.fromkeys(rude, 1)))
    assert {key: cells_of(report.faults, *key) for key in expected} == expected
    assert len(report.faults) == sum(map(len, expected.values()))
    assert report.ok == (not report.faults)


def test_audit_agrees_with_the_naive_reader():
    for grid, words, rude, _ in cases(300):
        compare_audit(grid, words, rude)


def compare_audit(grid, words, rude):
    blocklist = BlockList("x", dict.fromkeys(rude, 1))
    report = audit(grid, [(" ".join(word), word) for word in words], blocklist=blocklist)
    readings = {word: naive(grid, word) for word in words}
    for word, found in readings.items():
        text = " ".join(word)
        own = outside(found, [run for w in words if len(w) > len(word) for run in readings[w]])
        needed = 2 if word != word[::-1] and word[::-1] in words else 1
        assert any(fault.word == text for fault in report.faults) == (len(own) != needed)
        told = [reading for reading in report.readings if reading.word == text]
        assert sorted(sorted(reading.cells) for reading in told) == outside(found, [])
        assert all(tuple(grid[r][c] for r, c in reading.cells) == word for reading in told)
    every = [run for found in readings.values() for run in found]
    exposed = outside([run for word in rude for run in naive(grid, word)], every)
    assert cells_of(report.warnings, "rude-word") == exposed


def listed(words):
    return [(word.lower(), word) for word in words.split()]


@pytest.mark.parametrize(
    ("row", "words", "codes"),
    [
        ("CATSXCAT", "CAT CATS", []),
        ("CATS", "CAT CATS", ["no-own-place"]),
        ("CATS", "DOG", ["missing-word"]),
        ("CATAC", "CAT", ["repeated-word"] * 2),
        ("CAT", "CAT CAT", ["duplicate-word"]),
        ("DOG", "DOG GOD", ["no-own-place"] * 2),
        ("DOGXDOG", "DOG GOD", []),
        ("DOGXDOGXGOD", "DOG GOD", ["repeated-word"] * 4),
        ("AAB" * 60 + "XAA", "AA " + "AAB" * 33, ["repeated-word"] * 55),
    ],
)
def test_audit_faults(row, words, codes):
    assert [fault.code for fault in audit([row], listed(words)).faults] == codes


def test_audit_gives_a_word_and_its_reverse_a_line_each():
    assert audit(["NOXON"], listed("NO ON")).readings == (
        Reading("no", (0, 0), "E", ((0, 0), (0, 1)), None),
        Reading("no", (0, 4), "W", ((0, 4), (0, 3)), "on"),
        Reading("on", (0, 3), "E", ((0, 3), (0, 4)), None),
        Reading("on", (0, 1), "W", ((0, 1), (0, 0)), "no"),
    )


@pytest.mark.parametrize(
    ("grid", "words"),
    [(None, listed("A")), (["AB", "C"], listed("A")), (["A"], []), (["A"], ["A"])],
)
def test_audit_refuses_malformed_input(grid, words):
    with pytest.raises(MalformedError):
        audit(grid, words)
