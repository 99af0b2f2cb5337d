"""Ratings, against a slow reading of docs/difficulty.md, and the fields that came with them."""

import math
import random

import pytest
from checker.handmade import check, codes

from gridproof._checker import audit

STEPS = {"E": (0, 1), "SE": (1, 1), "S": (1, 0), "SW": (1, -1)}
STEPS |= {"W": (0, -1), "NW": (-1, -1), "N": (-1, 0), "NE": (-1, 1)}
RATING_FAULTS = {"wrong-rating", "wrong-looks", "wrong-false-starts", "wrong-blank", "false-start"}


def run(at, direction, length):
    down, across = STEPS[direction]
    return [(at[0] + i * down, at[1] + i * across) for i in range(length)]


def place(word):
    return run(word["at"], word["direction"], len(word["letters"]))


def entry(letters, at, direction, **more):
    word = {"text": "".join(letters), "letters": list(letters), "at": list(at)}
    return word | {"direction": direction} | more


def document(kind, grid, words, **more):
    return {"format": 1, "kind": kind, "grid": list(map(list, grid)), "words": words} | more


def letters_of(grid):
    return {(r, c): x for r, row in enumerate(grid) for c, x in enumerate(row) if x}


def random_search(rng):
    """Few letters, so false starts abound. The key need not be complete to have a rating."""
    alphabet = rng.choice([["A", "B"], ["A", "a", "B", "IJ", None], [*"ABCDEFGH", None]])
    rows, columns = rng.randint(1, 9), rng.randint(1, 9)
    grid = [rng.choices(alphabet, k=columns) for _ in range(rows)]
    grid[0][0] = "A"
    cells = letters_of(grid)
    words = []
    while not words or rng.random() < 0.8:
        at, direction = rng.choice(list(cells)), rng.choice(list(STEPS))
        letters = [cells.get(cell) for cell in run(at, direction, rng.choice([1, 3, 4, 4, 5, 6]))]
        if all(letters):
            words.append(entry(letters, at, direction, bonus=rng.random() < 0.2))
    more = rng.choice([{}, {"directions": []}, {"directions": rng.choices(list(STEPS), k=6)}])
    more |= {"rtl": rng.random() < 0.5, "hints": rng.random() < 0.3}
    more["show"] = rng.choice(["words", "clues", "scrambled"])
    return document("wordsearch", grid, words, **more)


def slow_search(puzzle):
    cells = {cell: letter.lower() for cell, letter in letters_of(puzzle["grid"]).items()}
    words, rtl = puzzle["words"], puzzle["rtl"]
    directions = set(puzzle.get("directions") or [word["direction"] for word in words])
    looks = false_starts = effort = 0
    for word in words:
        letters, direction = [letter.lower() for letter in word["letters"]], word["direction"]
        weight = 6 if len(direction) == 2 else 4
        if direction == "N" or ("E" if rtl else "W") in direction:
            weight += 3
        for cell in sorted(cells, key=lambda cell: (cell[0], -cell[1] if rtl else cell[1])):
            here = 1 + (len(directions) if cells[cell] == letters[0] else 0)
            looks += here
            effort += here * weight
            if list(cell) == word["at"]:
                break
        for three in (run(cell, way, 3) for cell in cells for way in STEPS if len(letters) >= 4):
            if [cells.get(cell) for cell in three] == letters[:3]:
                false_starts += not any(set(three) <= set(place(other)) for other in words)
    effort = (effort + 120 * false_starts) * {"words": 4, "scrambled": 6, "clues": 7}[
        puzzle["show"]
    ]
    easiest = (960 if puzzle["hints"] else 480) * len(words)
    tenths = min(max(math.floor(17 * math.log2(effort / easiest)), 0), 100)
    return tenths, {"looks": looks, "false_starts": false_starts}


def random_crossword(rng):
    rtl = rng.random() < 0.5
    grid = [rng.choices(["A", "B", "C", None], k=7) for _ in range(6)]
    grid[0][:2] = "AB"
    cells = letters_of(grid)
    words, number = [], 0
    for at in sorted(cells, key=lambda cell: (cell[0], -cell[1] if rtl else cell[1])):
        before = len(words)
        for direction in "W" if rtl else "E", "S":
            letters = [cells.get(cell) for cell in run(at, direction, 8)]
            letters = letters[: letters.index(None)]
            down, across = STEPS[direction]
            if len(letters) > 1 and (at[0] - down, at[1] - across) not in cells:
                clue = rng.choice([{}, {"clue": ""}, {"clue": " "}, {"clue": f"No. {len(words)}"}])
                words.append(entry(letters, at, direction, number=number + 1, **clue))
        number += len(words) > before
    rng.shuffle(words)
    given = [list(cell) for cell in rng.sample(list(cells), rng.randint(0, 8))]
    more = rng.choice([{}, {"word_bank": False}, {"word_bank": True}, {"fill_in": True}])
    return document("crossword", grid, words, rtl=rtl, given=given, **more)


def slow_crossword(puzzle):
    known = set(map(tuple, puzzle["given"]))
    left = sorted(puzzle["words"], key=lambda word: (word["direction"] == "S", word["number"]))
    count, points, blank = len(left), 0, 0
    while left:
        word = max(left, key=lambda word: len(known & set(place(word))))
        b, n = len(set(place(word)) - known), len(word["letters"])
        listed = puzzle.get("fill_in") or puzzle.get("word_bank") or word.get("clue", "") == ""
        points += (500 if listed else 1000) * b * b // (n * n)
        blank += 100 * b // n
        known.update(place(word))
        left.remove(word)
    return min(points // (8 * count), 100), {"blank": blank // count}


@pytest.mark.parametrize(
    ("make", "slow"), [(random_search, slow_search), (random_crossword, slow_crossword)]
)
def test_ratings_match_a_slow_reading_of_the_manual(make, slow):
    ratings = set()
    for seed in range(200):
        puzzle = make(random.Random(seed))
        tenths, measures = slow(puzzle)
        ratings.add(tenths)
        assert check(puzzle).rating == tenths / 10, seed

        true = check(puzzle | {"rating": {"value": tenths / 10}, "measures": measures, "level": 1})
        due = {"false-start"} if measures.get("false_starts") else set()
        assert RATING_FAULTS.intersection(codes(true.faults)) == due, seed

        wrong = {name: value + 1 for name, value in measures.items()}
        false = check(puzzle | {"rating": {"value": abs(tenths - 1) / 10}, "measures": wrong})
        due = {"wrong-" + name.replace("_", "-") for name in [*measures, "rating"]}
        assert RATING_FAULTS.intersection(codes(false.faults)) == due, seed
    assert len(ratings) > 25


SEAL = entry("SEAL", (2, 3), "W")
SEARCH = document("wordsearch", ["SEAX", "QQQQ", "LAES"], [SEAL])
OWL, WEB = entry("OWL", (0, 0), "E", number=1), entry("WEB", (0, 1), "S", number=2)
CROSSWORD = document("crossword", ["OWL", [None, "E", None], [None, "B", None]], [OWL, WEB])


def test_examples_worked_by_hand():
    # 14 looks at 7 each and a false start, times 4, is 872. 17 log2(872 / 480) is 14.6.
    report = check(SEARCH | {"measures": {"looks": 14, "false_starts": 1}, "level": 2})
    assert report.ok
    assert report.rating == report.to_dict()["rating"] == 1.4
    # (500 + 222) / 16 is 45.1.
    assert check(CROSSWORD).rating == 4.5
    assert check(CROSSWORD | {"words": [OWL | {"clue": "Hoots"}, WEB]}).rating == 7.6


def test_level_one_shows_its_false_starts():
    [fault] = check(SEARCH | {"level": 1}).faults
    assert (fault.code, fault.word, fault.cells) == (
        "false-start",
        "SEAL",
        ((0, 0), (0, 1), (0, 2)),
    )


def test_a_misplaced_word_leaves_no_rating():
    assert check(SEARCH | {"words": [SEAL | {"at": [9, 9]}]}).rating is None
    assert check(CROSSWORD | {"words": [OWL, WEB | {"at": [0, 0]}]}).rating is None


def test_an_audit_is_rated_if_every_word_has_a_reading_of_its_own():
    grid, seal = SEARCH["grid"], ("seal", "SEAL")
    assert audit(grid, [seal]).rating == 1.4
    assert audit(grid, [seal], rtl=True).rating == check(SEARCH | {"rtl": True}).rating != 1.4
    nested = check(SEARCH | {"words": [SEAL, entry("SEA", (0, 0), "E")], "show": "words"})
    assert audit(grid, [seal, ("sea", "SEA")]).rating == nested.rating is not None
    assert audit(grid, [seal, ("cod", "COD")]).rating is None
    assert audit(grid, [seal, ("al", "AL")]).rating is None


@pytest.mark.parametrize(
    ("text", "cells", "more", "faults"),
    [
        ("Lo, b!", [[0, 2], [0, 0], [2, 1]], {}, []),
        ("lø", [[0, 2], [0, 0], [1, 1]], {"spelling": {"ø": "OE"}}, []),
        ("lob", [[0, 0], [0, 2], [2, 1]], {}, ["solution-misspelled"]),
        ("lob", [], {}, ["solution-misspelled"]),
        ("ll", [[0, 2], [0, 2]], {}, ["solution-repeated"]),
        ("lo", [[0, 2], [0, 0]], {"given": [[0, 0]]}, ["solution-given"]),
        ("lo", [[0, -1], [1, 0]], {}, ["solution-not-letter"] * 2),
    ],
)
def test_solutions(text, cells, more, faults):
    report = check(CROSSWORD | {"solution": {"text": text, "cells": cells}} | more)
    assert (codes(report.faults), report.warnings) == (faults, ())


SHARED = [{"level": level} for level in (0, 6, True, 1.5, "easy", None)]
SHARED += [{"rating": rating} for rating in (4, "PG", {"value": "hard"}, {"value": 85})]
SHARED += [{"unique": "yes"}]
IN_SEARCHES = [{"hints": ["Look up"]}, {"measures": "cm"}, {"measures": {"looks": "good"}}]
IN_SEARCHES += [{"words": [SEAL | {"given": given}]} for given in (True, "S", ["S"])]
IN_CROSSWORDS = [{"word_bank": ["owl"]}, {"measures": {"blank": 0.5}}]
IN_CROSSWORDS += [{"groups": groups} for groups in (["5B"], 0)]
IN_CROSSWORDS += [{"solution": solution} for solution in ("OWL", {"1": "OWL"})]


@pytest.mark.parametrize(
    ("puzzle", "own"),
    [(SEARCH, own) for own in SHARED + IN_SEARCHES]
    + [(CROSSWORD, own) for own in SHARED + IN_CROSSWORDS],
)
def test_an_older_documents_own_field_is_passed_over(puzzle, own):
    report = check(puzzle | own)
    assert report.ok
    assert codes(report.warnings) == ["field-passed-over"]
    assert report.rating == check(puzzle).rating
