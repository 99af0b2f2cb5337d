"""A block board's walks and tray: examples worked out on paper, and planted faults."""

import pytest
from checker.handmade import assert_every_mutation_is_answered, board, check, words

from gridproof._checker import MalformedError


def figures(forced, mean, worst, total):
    return {"forced": forced, "mean": mean, "worst": worst, "sum": total}


def codes(document, dictionary=None):
    """Whatever the score and the search say is left out."""
    faults = check(document, dictionary=dictionary, effort=0).faults
    return [fault.code for fault in faults if fault.code != "wrong-score"]


@pytest.mark.parametrize(
    ("rows", "cut", "walk"),
    [
        ("CAT ARE BEN", "aab acb dce", figures(0.2, 3, 5, 15)),  # 5, 4, 3, 2, 1
        ("AAA", "cba", figures(0.333, 2, 3, 6)),  # Identical blocks each count.
        ("ABC DEF", "aab cbb", figures(0.333, 1.667, 2, 5)),  # 2, 2, 1: b overhangs at first.
        ("A.BC", "a.bb", figures(1, 1, 1, 2)),  # A null cell is no place for a block.
        ("A" * 16, "abcdefghijklmnop", figures(0.063, 8.5, 16, 136)),  # 0.0625 rounds up.
    ],
)
def test_walks(rows, cut, walk):
    assert codes(board(rows, cut, rating={"walk": walk})) == []
    for key in walk:
        assert codes(board(rows, cut, rating={"walk": {key: walk[key] + 1}})) == ["wrong-walk"]


@pytest.mark.parametrize(
    ("rows", "cut", "listed", "total"),
    [
        # Two upright blocks. The second counts at the first step only if all its lines allow it.
        ("XC XA XT", "ab ab ab", "CAT ANT TEN", 3),
        ("xc xa xt", "ab ab ab", "CAT ANT TEN", 3),
        ("XC XA XT", "ab ab ab", "CAT ANT", 2),  # No word begins with T.
        ("XC XA XT", "ab ab ab", "CATS ANT TEN", 2),  # A whole column must be whole words.
        ("XC XA XT ..", "ab ab ab ..", "CATS ANT TEN", 3),  # A null cell leaves it open.
        ("XC XA XT", "ab ab ab", "", 2),
        # The empty top row leaves each column's leading run empty.
        ("........ XXXXCATD", "........ aaaabbbb", "CAT DOG", 3),
        ("........ XXXXCATD", "........ aaaabbbb", "CAT", 2),
        ("........ XXXXCATS", "........ aaaabbbb", "CAT CATSUP", 3),
        ("......... CATXXXDOG", "......... aaabbbccc", "CAT DOG", 5),  # 2, 2, 1
        ("......... CAXXXXDOG", "......... aaabbbccc", "CAT DOG", 4),  # CAX spoils the second.
        (".. .A .B", ".. .a .b", "", 3),
    ],
)
def test_letter_walks(rows, cut, listed, total):
    for claim, faults in (total, []), (total + 1, ["wrong-letter-walk"]):
        document = board(rows, cut, rating={"letter_walk": {"sum": claim}})
        assert codes(document, words(listed)) == faults


def test_the_letter_walk_needs_the_right_dictionary():
    document = board("CAT", "abc", rating={"letter_walk": figures(9, 9, 9, 9)})
    assert codes(document, words("CAT")) == ["wrong-letter-walk"] * 4
    assert codes(document) == []
    assert codes(document | {"proof": {"dictionary": "0" * 16}}, words("CAT")) == []


def with_tray(*starts, **more):
    """The second block's first cell isn't its bounding box's corner."""
    return board("ABC DEF", "aab cbb", tray={"starts": list(starts)} | more)


STARTS = [-2, 0], [3, 1], [0, -2]


@pytest.mark.parametrize(
    ("document", "faults"),
    [
        (with_tray(*STARTS, at=[-2, -2], size=[7, 5], cell=78), []),
        (with_tray([3, 0], [9, 0], [20, 0], at=[0, 0], size=[21, 3], cell=33), []),
        (with_tray([-2, 0], [3, 1], [3, 1]), []),  # In the second block's notch.
        (with_tray([-2, 0], [-3, -3], [0, 4]), []),
        (board("ABC", "abc", tray={"starts": [[2, 0], [4, 0], [2, 2]]}), []),
        (board("A. .B", "a. .b", tray={"starts": [[3, 0], [4, 1]]}), []),
        (with_tray(*STARTS[:2]), ["tray-count"]),
        (with_tray([-2, 0], [3, 1], [4, 1]), ["tray-overlap"]),
        *[
            (with_tray([-4, 0], [5, 1], start), ["tray-on-board"])
            for start in ([0, 0], [-1, -1], [2, 3], [-1, 3], [2, -1], [1, 3])
        ],
        (with_tray([3, 0], [3, 1], [0, -2]), ["tray-solved"]),
        (with_tray([-3, 0], [3, 1], [-2, 0]), ["tray-solved"]),
        (with_tray(*STARTS, at=[-2, -3]), ["wrong-tray-at"]),
        (with_tray(*STARTS, size=[5, 7]), ["wrong-tray-size"]),
        (with_tray(*STARTS, cell=0), ["wrong-tray-cell"]),
    ],
)
def test_trays(document, faults):
    assert codes(document) == faults


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"rating": 3.1}, "rating"),
        ({"rating": {"value": 10.1}}, "rating.value"),
        ({"rating": {"value": True}}, "rating.value"),
        ({"rating": {"tier": 0}}, "rating.tier"),
        ({"rating": {"tier": 2.0}}, "rating.tier"),
        ({"rating": {"walk": {"mean": float("nan")}}}, "rating.walk.mean"),
        ({"rating": {"letter_walk": {"sum": 1.5}}}, "rating.letter_walk.sum"),
        ({"tray": {}}, "tray.starts"),
        ({"tray": {"starts": [[0]]}}, "tray.starts[0]"),
        ({"tray": {"starts": [], "cell": "1"}}, "tray.cell"),
    ],
)
def test_wrong_shapes_name_the_field(change, named):
    with pytest.raises(MalformedError) as caught:
        check(board("CAT", "abc", **change))
    assert named in str(caught.value)


def test_any_mutation_gives_a_report_or_a_malformed_error():
    walk = figures(0.333, 1.667, 2, 5)
    document = with_tray(*STARTS, at=[-2, -2], size=[7, 5], cell=78)
    document["rating"] = {"value": 3.1, "tier": 2, "walk": walk, "letter_walk": walk}
    assert_every_mutation_is_answered(document, dictionary=words("ABC"), effort=0)
