"""Packs: a small one worked out on paper, and a planted fault for each claim."""

import hashlib
import json

import pytest
from checker.handmade import assert_every_mutation_is_answered, codes

from gridproof._checker import MalformedError, Report, check_pack, stage_files

HASH = "0123456789abcdef"


def strip(letters, *lengths, **more):
    """A board of one row, cut into blocks of these lengths."""
    columns = iter(range(len(letters)))
    blocks = [{"cells": [[0, next(columns)] for _ in range(length)]} for length in lengths]
    document = {"format": 1, "kind": "blocks", "grid": [list(letters)], "blocks": blocks}
    return document | {"score": 0} | more


def id_of(board):
    key = ["blocks", board["grid"], sorted(block["cells"] for block in board["blocks"])]
    return hashlib.sha256(json.dumps(key, separators=(",", ":")).encode()).hexdigest()[:16]


def catalog_of(stages, **more):
    return {"format": 1, "kind": "pack", "stages": stages} | more


def example():
    """The scale is made from the first three boards.

    board  choice worst blocks alike   percentiles, in sixths   rating
    a           0     1      1     0   1 1 1 2                  1.917
    b         500     2      2     0   4 4 4 2                  6.167
    c         500     2      2     2   4 4 4 5                  6.917
    d         667     3      3     3   6 6 6 6                  10
    """
    rows = [
        ("a", strip("AB", 2), 1, 1, 1.9, 1, []),
        ("b", strip("CDE", 1, 2), 0.5, 2, 6.2, 2, ["start", "rise"]),
        ("c", strip("FG", 1, 1), 0.5, 2, 6.9, 3, []),
        ("d", strip("HIJ", 1, 1, 1), 0.333, 3, 10, 5, ["rise", "start"]),
    ]
    stages, boards = [], {}
    for file, board, forced, worst, value, tier, bent in rows:
        rating = {"value": value, "tier": tier, "walk": {"forced": forced, "worst": worst}}
        boards[file] = board | {"rating": rating}
        stage = {"id": id_of(board), "file": file, "rating": value, "tier": tier}
        stages.append(stage | {"tone": "comfort", "bent": bent})
    tables = {
        "choice": [[0, 1], [500, 2]],
        "worst": [[1, 1], [2, 2]],
        "blocks": [[1, 1], [2, 2]],
        "alike": [[0, 2], [2, 1]],
    }
    scale = {"boards": 3, "tables": tables, "tiers": [1.9, 6.2, 6.9, 6.9]}
    labels = {"seed": 1, "title": "Four", "dropped": {"beaten": 2}}
    catalog = catalog_of(stages, scale=scale, ordering=1, dictionary=HASH, **labels)
    return {"catalog": catalog, "boards": boards}


def changed(changes):
    """The example with a new value at each dotted path. None removes what is there."""
    pack = example()
    for path, value in changes.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        parent = pack if path.startswith("boards") else pack["catalog"]
        for key in parents:
            parent = parent[key]
        if value is None:
            del parent[last]
        else:
            parent[last] = value
    return check_pack(pack["catalog"], pack["boards"], HASH)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"dictionary": HASH.upper()},
        {"boards.b.rating": None, "boards.d.rating.walk.worst": None},
        {"stages.1": {"file": "b"}, "scale": {"boards": 3}},
        {"ordering": None, "stages.0.tone": "milestone", "stages.0.bent": ["rise"]},
    ],
)
def test_true_claims_are_proven(changes):
    assert changed(changes) == Report("proven")


@pytest.mark.parametrize(
    ("changes", "faults"),
    [
        ({"boards.b": None}, ["missing-file"]),
        ({"boards.b": []}, ["not-a-board"]),
        ({"boards.b.kind": "crossword"}, ["not-a-board"]),
        ({"boards.b.rating.walk.forced": "half"}, ["not-a-board"]),
        ({"stages.1.id": "0" * 16, "boards.b.id": "0" * 16}, ["wrong-id"]),
        ({"stages.1.id": id_of(strip("AB", 2))}, ["repeated-id", "wrong-id"]),
        ({"stages.1.rating": 6.3, "scale": None}, ["rating-differs"]),
        ({"stages.1.tier": 3, "scale": None}, ["tier-differs"]),
        ({"stages.1.rating": 6.1, "boards.b.rating.value": 6.1}, ["wrong-rating"]),
        ({"stages.1.rating": None, "boards.b.rating.value": 6.1}, ["wrong-rating"]),
        ({"stages.1.tier": 3, "boards.b.rating.tier": None}, ["wrong-tier"]),
        ({"stages.1.tier": None, "boards.b.rating.tier": 3}, ["wrong-tier"]),
        ({"stages.1.tone": "cosy", "ordering": None}, ["unknown-tone"]),
        ({"stages.1.tone": "challenge"}, ["wrong-tone"]),
        ({"stages.1.bent": ["rise"]}, ["wrong-bent"]),
        ({"stages.1.bent": ["rise", "start", "drop"]}, ["wrong-bent"]),
        ({"stages.1.bent": ["rise", "start", "start"]}, ["wrong-bent"]),
    ],
)
def test_a_stages_faults_name_it(changes, faults):
    report = changed(changes)
    assert codes(report.faults) == faults
    assert all(fault.message.startswith("Stage 2 ('b') ") for fault in report.faults)


@pytest.mark.parametrize(
    ("changes", "code", "said"),
    [
        ({"boards.e": strip("K", 1)}, "stray-file", "'e'"),
        ({"dictionary": "0" * 16}, "wrong-dictionary", "has the wrong dictionary"),
        ({"scale.boards": 5}, "wrong-scale", "only 4"),
        ({"scale.tables.choice": [[500, 2], [0, 1]]}, "wrong-table", "choice"),
        ({"scale.tables.worst.0.1": 2}, "wrong-table", "worst"),
        ({"scale.tables.blocks": []}, "wrong-table", "blocks"),
        ({"scale.tables.alike.1.0": 1}, "wrong-table", "alike"),
        ({"scale.tiers.3": 7}, "wrong-tiers", "[1.9, 6.2, 6.9, 6.9]"),
        ({"stages.3.rating": 9.9, "boards.d.rating.value": 9.9}, "wrong-rating", "Stage 4"),
        ({"stages.0.bent": ["start"]}, "wrong-bent", "Stage 1"),
    ],
)
def test_other_planted_faults(changes, code, said):
    (fault,) = changed(changes).faults
    assert fault.code == code
    assert said in fault.message


def test_a_rating_rounds_half_up():
    # Against the one board, the second is above on three measures and level on `alike`: 9.25.
    stages = [{"file": "a", "rating": 5, "tier": 1}, {"file": "b", "rating": 9.3, "tier": 5}]
    boards = {"a": strip("AB", 2), "b": strip("CDE", 1, 2)}
    assert check_pack(catalog_of(stages, scale={"boards": 1}), boards, HASH).ok


@pytest.mark.parametrize(
    ("file", "other", "faults"),
    [
        ("a", None, ["repeated-file"]),
        ("b", strip("AB", 1, 1), ["repeated-grid"]),
        ("b", strip("A", 1, grid=[["A"], ["B"]]), ["repeated-grid"]),
        ("b", strip("BA", 2), []),
    ],
)
def test_repeats(file, other, faults):
    boards = {"a": strip("AB", 2)} | ({file: other} if other else {})
    report = check_pack(catalog_of([{"file": "a"}, {"file": file}]), boards, HASH)
    assert codes(report.faults) == faults


def campaign(ratings, bent, same_size=()):
    stages, boards = [], {}
    for i, rating in enumerate(ratings):
        length = 1 + (i - (i in same_size)) % 2
        boards[str(i)] = strip(chr(0x4E00 + i) * length, length)
        stages.append({"file": str(i), "rating": rating, "bent": bent.get(i, [])})
    return catalog_of(stages, ordering=1), boards, HASH


@pytest.mark.parametrize(
    ("ratings", "bent"),
    [
        ([1.2, 2.2, 2.2, 3.3, 3.2, 3.1], {3: ["start"], 4: ["start"]}),
        ([1.1] * 5 + [3.3, 5.6], {6: ["rise"]}),
        ([8.3] * 5 + [4.9, 1.4], {6: ["drop"]}),
        ([5] * 11 + [6] + [5] * 13, {}),
        ([5] * 12 + [5.1] + [5] * 12, {17: ["milestone"]}),
        ([5] * 22 + [5.1, 5.1], {22: ["milestone"]}),
    ],
)
def test_the_rules_at_their_edges(ratings, bent):
    assert check_pack(*campaign(ratings, bent)) == Report("proven")
    assert codes(check_pack(*campaign(ratings, {})).faults) == ["wrong-bent"] * len(bent)


@pytest.mark.parametrize(
    ("ratings", "finales", "bent"),
    [
        ([5] * 19 + [5.1], [], {}),
        ([5] * 19 + [5.1, 5.1], [20], {}),
        ([5] * 19 + [5.1, 5.1], [], {19: ["milestone"]}),
        ([5] * 5 + [5.1] + [5] * 9, [], {14: ["finale"]}),
        ([5] * 5 + [5.1, 5, 5.1], [7, 8], {6: ["finale"]}),
    ],
)
def test_a_finale_is_the_hardest_stage_so_far(ratings, finales, bent):
    def report(bent):
        catalog, *rest = campaign(ratings, bent)
        catalog["stages"][-1]["tone"] = "milestone"
        return check_pack(catalog | {"ordering": 3, "finales": finales}, *rest)

    assert report(bent) == Report("proven")
    assert codes(report({}).faults) == ["wrong-bent"] * len(bent)


@pytest.mark.parametrize(
    ("weights", "faults"),
    [
        ({"choice": 35, "worst": 25, "blocks": 25, "alike": 15}, set()),
        ({"choice": 35, "worst": 25, "blocks": 15, "alike": 25}, {"wrong-rating", "wrong-tiers"}),
        ({"choice": 35}, {"wrong-scale"}),
        ({}, {"wrong-scale"}),
    ],
)
def test_the_ratings_follow_the_stored_weights(weights, faults):
    assert set(codes(changed({"scale.version": 3, "scale.weights": weights}).faults)) == faults


def test_the_shape_rule():
    assert check_pack(*campaign([1, 1, 1], {2: ["shape"]}, same_size=[2])).ok
    assert not check_pack(*campaign([1, 1, 1], {}, same_size=[2])).ok


def test_the_tones_repeat_every_twenty_stages():
    catalog, *rest = campaign([5] * 45, {})
    tones = dict.fromkeys([4, 7, 9, 13, 16], "challenge")
    tones |= {10: "recovery", 17: "milestone", 18: "recovery"}
    for i, stage in enumerate(catalog["stages"]):
        stage["tone"] = tones.get(i % 20, "comfort")
    assert check_pack(catalog, *rest).ok


def test_a_later_ordering_is_only_a_warning():
    report = changed({"ordering": 4, "stages.0.tone": "milestone", "stages.1.bent": ["new"]})
    assert (report.verdict, codes(report.warnings)) == ("proven", ["ordering-unchecked"])


def test_bent_rules_without_ratings_are_undecided():
    report = changed({"stages.3.rating": None, "boards.d.rating": None})
    assert (report.verdict, codes(report.warnings)) == ("undecided", ["bent-unchecked"])


def test_plain_paths_are_listed_in_order():
    files = ["boards/b.json", "a", "a", ".hidden/a..b", "console/com10.json", "é è/x.con"]
    assert stage_files(catalog_of([{"file": file} for file in files])) == files


@pytest.mark.parametrize(
    "file",
    [
        *["", ".", "..", "../a", "a/../b", "a/./b", "a//b", "a/", "/a", "a\\b", "C:a", "a\0"],
        *[".. /a", "a.", "NUL", "a/con.json", "Com1/a", "lpt¹.a.b", "aux .json", "CONIN$", 1],
    ],
)
def test_other_paths_are_malformed(file):
    with pytest.raises(MalformedError, match=r"stages\[0\]\.file"):
        stage_files(catalog_of([{"file": file}]))


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"format": 2}, "upgrade Gridproof"),
        ({"kind": "blocks"}, "kind"),
        ({"stages": []}, "stages is empty"),
        ({"stages": [{"file": "a"}] * 100_001}, "limit of 100,000"),
        ({"stages.0.file": "../a"}, "stages[0].file"),
        ({"stages.0.rating": "1"}, "stages[0].rating"),
        ({"stages.0.bent": "rise"}, "stages[0].bent"),
        ({"seed": "1"}, "seed"),
        ({"title": 1}, "title"),
        ({"dropped.beaten": 1.5}, "dropped['beaten']"),
        ({"ordering": 0}, "ordering"),
        ({"scale.boards": 0}, "scale.boards"),
        ({"scale.tiers": [1, 2, 3]}, "scale.tiers"),
        ({"scale.tables.worst.0": [1]}, "scale.tables.worst[0]"),
    ],
)
def test_wrong_shapes_name_the_field(changes, named):
    with pytest.raises(MalformedError) as caught:
        changed(changes)
    assert named in str(caught.value)


def test_any_mutation_gives_a_report_or_a_malformed_error():
    catalog, boards = example().values()
    del boards["b"]["rating"]["walk"]
    assert_every_mutation_is_answered(catalog, lambda mutant: check_pack(mutant, boards, HASH))
    for file in "bc":
        assert_every_mutation_is_answered(
            boards[file], lambda mutant, f=file: check_pack(catalog, boards | {f: mutant}, HASH)
        )
