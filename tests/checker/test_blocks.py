"""Block boards: planted faults, and each search against a brute-force reader."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from checker.handmade import assert_every_mutation_is_answered, board, check, codes, sha, words

from gridproof._checker import Dictionary, MalformedError
from gridproof._checker.blocks import proof


def example(**more):
    return board("CAT ARE BEN", "aab acb dce", 5) | more


WORDS = words("CAT ARE CAB TEN")


@pytest.fixture(params=["plain", "kernel", "handover"])
def search(request, monkeypatch):
    """Each search alone, and the kernel taking over part of the way through."""
    steps = {"plain": float("inf"), "kernel": -1, "handover": 100_000}[request.param]
    monkeypatch.setattr(proof, "PLAIN_STEPS", steps)
    if request.param != "plain":
        pytest.importorskip("numba")
    if request.param == "handover":
        monkeypatch.setattr("gridproof._checker.blocks.compiled.STEPS_A_SLICE", 1)


def test_the_example_is_proven_with_every_claim(search):
    key = "[[[0,0],[0,1],[1,0]],[[0,2],[1,2]],[[1,1],[2,1]],[[2,0]],[[2,2]]]"
    grid = '[["C","A","T"],["A","R","E"],["B","E","N"]]'
    document = example(id=sha(f'["blocks",{grid},{key}]'), rung=[1, 3], novel=None)
    document["blocks"] = [{"cells": block["cells"][::-1]} for block in document["blocks"][::-1]]
    document["proof"] = {"dictionary": WORDS.hash, "fillings": brute_force(document, set())[0]}
    report = check(document, dictionary=WORDS)
    assert (report.verdict, report.warnings) == ("proven", ())


def test_the_hash_is_of_the_distinct_words_that_can_score():
    listed = [("IJ", "S", "T"), tuple("CAT"), tuple("AT"), tuple("CAT"), tuple("ÄRA")]
    assert Dictionary(iter(listed)).hash == sha("C A T\nIJ S T\nÄ R A")


@pytest.mark.parametrize(
    ("document", "listed"),
    [
        (board("IONDADYOUR", "aaaaaaaaaa", 5), "ION DAD YOU YOUR OUR ON"),
        (board("cat", "aaa", 1), "CAT"),
        (board("TAC A.. C..", "aaa a.. a..", 0), "CAT"),
        (board("CA.T", "aa.b", 0), "CAT"),
        (board(".CA T..", ".aa b..", 0), "CAT"),
        (board("CAT", "aaa", 0, grid=[["C", "AT", "S"]]), "CATS CAT"),
    ],
)
def test_scoring(document, listed):
    assert check(document, dictionary=words(listed)).ok


def with_cells(*cells):
    return example(blocks=[*example()["blocks"][:-1], {"cells": list(cells)}])


@pytest.mark.parametrize(
    ("document", "code", "cells"),
    [
        (example(score=4), "wrong-score", ()),
        (example(score=6), "wrong-score", ()),
        (example(id="0" * 16), "wrong-id", ()),
        (example(rung=[1, 2]), "wrong-rung", ((0, 0), (0, 1), (1, 0))),
        (board("CAT", "aab", 1, rung=[2, 3]), "wrong-rung", ((0, 2),)),
        (board("CAT", "aab", 1, proof={"fillings": 1}), "wrong-fillings", ()),
        (board("CAT", "aab", 1, proof={"fillings": 3}), "wrong-fillings", ()),
        (board("CAT", "aa.", 1), "uncovered-cell", ((0, 2),)),
        (board("CAT", "aba", 1), "block-disconnected", ((0, 0), (0, 2))),
        (board("CA AT", "ab ca", 0), "block-disconnected", ((0, 0), (1, 1))),
        (board("CAT.", "aaaa", 1), "block-outside", ((0, 3),)),
        (with_cells([2, 2], [2, 3]), "block-outside", ()),
        (with_cells([2, 2], [2, 1]), "overlap", ((2, 1),)),
        (with_cells([2, 2], [2, 2]), "overlap", ((2, 2),)),
    ],
)
def test_planted_faults(document, code, cells):
    report = check(document, dictionary=WORDS)
    assert [(fault.code, fault.cells) for fault in report.faults] == [(code, cells)]


def test_without_the_right_dictionary_only_the_structure_is_judged():
    document = example(score=99, proof={"dictionary": "0" * 16, "fillings": 0})
    for dictionary, code in (None, "dictionary-unavailable"), (WORDS, "wrong-dictionary"):
        report = check(document, dictionary=dictionary)
        assert (report.verdict, codes(report.warnings)) == ("undecided", [code])
        faults = check(document | {"rung": [1, 2]}, dictionary=dictionary).faults
        assert codes(faults) == ["wrong-rung"]
    assert "0" * 16 in report.warnings[0].message
    assert WORDS.hash in report.warnings[0].message


def test_beaten_only_by_swapping_two_blocks(search):
    (fault,) = check(board("TSCA X...", "aabb c...", 0), dictionary=words("CATS")).faults
    assert (fault.code, fault.cells) == ("beaten", ((0, 0), (0, 1), (0, 2), (0, 3)))
    assert fault.message == (
        "Another filling scores 1, which beats the board's 0. "
        "Its rows are 'CATS', 'X...'. Its words are 'CATS'."
    )


def test_beaten_only_by_another_tiling(search):
    (fault,) = check(board("TCA", "abb", 0), dictionary=WORDS).faults
    assert fault.code == "beaten"


def test_a_tie_is_proven(search):
    assert check(board("TEA", "abb", 1, proof={"fillings": 2}), dictionary=words("TEA EAT")).ok


@pytest.mark.parametrize(
    ("rows", "cut", "count"),
    [("ABAB", "aabb", 1), ("ABab", "aabb", 1), ("ABABBA", "aabbcc", 3), ("AAA", "abb", 2)],
)
def test_identical_blocks_count_once(search, rows, cut, count):
    assert check(board(rows, cut, 0, proof={"fillings": count}), dictionary=WORDS).ok


def test_the_largest_board_of_single_cells(search):
    blocks = [{"cells": [[r, c]]} for r in range(20) for c in range(20)]
    document = board(" ".join(["A" * 20] * 20), "", 720, blocks=blocks, proof={"fillings": 1})
    assert check(document, dictionary=words("AAA")).ok


def random_board(rng, rows, columns, sizes, holes=0.0):
    free = {(r, c) for r in range(rows) for c in range(columns) if rng.random() >= holes}
    free.add((0, 0))
    grid = [
        [rng.choice("AB") if (r, c) in free else None for c in range(columns)] for r in range(rows)
    ]
    blocks = []
    while free:
        cells = [min(free)]
        for _ in range(rng.choice(sizes) - 1):
            near = {(r + i, c + j) for r, c in cells for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
            if near := sorted(near & free - set(cells)):
                cells.append(rng.choice(near))
        free -= set(cells)
        blocks.append({"cells": cells})
    return board("", "", 0, grid=grid, blocks=blocks)


def brute_force(document, listed):
    """The number of fillings, the intended score and the best, trying each block everywhere."""
    grid = document["grid"]
    home = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row) if cell}
    states = {frozenset()}
    for block in sorted((block["cells"] for block in document["blocks"]), key=len, reverse=True):
        top, left = block[0]
        moves = [{(r - top + i, c - left + j): home[r, c] for r, c in block} for i, j in home]
        moves = [move for move in moves if move.keys() <= home.keys()]
        states = {
            state | {frozenset(move.items())}
            for state in states
            for taken in [{cell for placed in state for cell, _ in placed}]
            for move in moves
            if taken.isdisjoint(move)
        }

    def score(letters):
        return sum(
            all(letters.get((r + i * down, c + i * (1 - down))) == x for i, x in enumerate(word))
            for word in listed
            for r, c in letters
            for down in (0, 1)
        )

    best = max(score(dict(item for placed in state for item in placed)) for state in states)
    return len(states), score(home), best


def test_against_brute_force(search):
    verdicts = Counter()
    for seed in range(120):
        rng = random.Random(seed)
        rows, columns, sizes = rng.choice(
            [(3, 3, [1, 2, 3]), (1, 7, [1, 2]), (3, 4, [2, 3]), (5, 3, [3, 4]), (4, 5, [4, 5])]
        )
        document = random_board(rng, rows, columns, sizes, holes=rng.choice([0, 0.15]))
        listed = {tuple(rng.choices("AB", k=rng.choice([3, 3, 4]))) for _ in range(8)}
        count, score, best = brute_force(document, listed)
        document["proof"] = {"fillings": count}
        assert check(document, dictionary=words("")).ok, seed
        report = check(document | {"score": score}, dictionary=Dictionary(listed))
        assert codes(report.faults) == ["beaten"] * (best > score), seed
        verdicts[report.verdict] += 1
    assert min(verdicts["proven"], verdicts["refuted"]) > 20
    assert not verdicts["undecided"]


@pytest.mark.parametrize(("rows", "columns"), [(7, 7), (3, 20), (20, 3)])
def test_the_searches_agree_on_larger_boards(monkeypatch, rows, columns):
    pytest.importorskip("numba")
    document = random_board(random.Random(3), rows, columns, [6, 7, 8])
    document["proof"] = {"fillings": 0}
    reports = []
    for steps in float("inf"), -1:
        monkeypatch.setattr(proof, "PLAIN_STEPS", steps)
        reports.append(check(document, dictionary=WORDS))
    assert reports[0] == reports[1]
    assert (codes(reports[0].faults), reports[0].warnings) == (["wrong-fillings"], ())


def test_more_effort_only_turns_undecided_into_a_verdict(search):
    reports = [check(example(), dictionary=WORDS, effort=e) for e in (0, 1e-7, 1e-6, 1e-3, 1)]
    assert codes(reports[0].warnings) == ["fillings-unchecked"]
    assert [report.ok for report in reports] == sorted(report.ok for report in reports)
    assert reports[-1].ok
    assert not any(report.faults for report in reports)


def test_an_unfinished_count_refutes_only_a_claim_that_it_has_passed():
    for claim, verdict in (2, "refuted"), (10**9, "undecided"):
        document = board("ABCDEFGHIJKL", "abcdefghijkl", 0, proof={"fillings": claim})
        assert check(document, dictionary=words(""), effort=1e-4).verdict == verdict


def run_fresh(document, before="", after="", **environment):
    """What a new interpreter says of a board."""
    script = (
        f"import json, sys\n{before}\nfrom checker.handmade import check, words\n"
        "print(check(json.load(sys.stdin), dictionary=words(''), effort=0.01))\n"
    )
    return subprocess.check_output(
        [sys.executable, "-c", script + after],
        input=json.dumps(document),
        text=True,
        env=os.environ | environment,
        cwd=Path(__file__).parents[1],
    )


def test_small_boards_import_neither_numpy_nor_numba():
    said = run_fresh(example(score=0), after="assert not {'numpy', 'numba'} & set(sys.modules)")
    assert "'proven'" in said


def test_a_hard_board_without_numba_says_what_to_install():
    document = random_board(random.Random(0), 14, 14, [7])
    said = run_fresh(document, before="sys.modules['numba'] = None")
    assert "'undecided'" in said
    assert "gridproof[blocks]" in said


def test_the_kernel_runs_with_nowhere_to_cache():
    pytest.importorskip("numba")
    before = "from gridproof._checker.blocks import proof; proof.PLAIN_STEPS = -1"
    # This locator serves only notebooks, so numba finds no folder, as in a read-only install.
    said = run_fresh(example(score=0), before, NUMBA_CACHE_LOCATOR_CLASSES="IPythonCacheLocator")
    assert "'proven'" in said


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"grid": [["A"] * 21]}, "limit of 20"),
        ({"grid": [["A"]] * 21}, "limit of 20"),
        ({"blocks": []}, "blocks is empty"),
        ({"blocks": [{"cells": []}]}, "blocks[0].cells is empty"),
        ({"blocks": [{"cells": [[0]]}]}, "blocks[0].cells[0]"),
        ({"score": "5"}, "score"),
        ({"rung": [4]}, "rung"),
        ({"proof": {"dictionary": 1}}, "proof.dictionary"),
        ({"proof": {"fillings": 1.0}}, "proof.fillings"),
    ],
)
def test_malformed_boards_name_the_field(change, named):
    with pytest.raises(MalformedError) as caught:
        check(example(**change))
    assert named in str(caught.value)


def test_any_mutation_gives_a_report_or_a_malformed_error():
    claims = {"id": "", "rung": [1, 2], "proof": {"dictionary": WORDS.hash, "fillings": 1}}
    assert_every_mutation_is_answered(board("CAT A..", "aab c..", 1, **claims), dictionary=WORDS)
