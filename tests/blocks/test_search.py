"""The kernel and its plain twin, under the same tests."""

from collections import Counter
from itertools import combinations_with_replacement

import plain_search as twin
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof._base.chance import Stream
from gridproof._base.geometry import Size
from gridproof._kinds.blocks.generator import fillings
from gridproof._kinds.blocks.generator.cutter import random_cut
from gridproof._kinds.blocks.generator.fillings import easiest_view
from gridproof._kinds.blocks.generator.tiler import Tiler
from gridproof._kinds.blocks.puzzle import Rung, outline_of


def kernel(grid, blocks, words):
    return fillings.search(grid, blocks, words, 10**9)


searches = pytest.mark.parametrize("search", [kernel, twin.search], ids=["kernel", "twin"])


def board(letters, cut):
    """From rows of letters, and rows that name each cell's block."""
    cells = {(r, c): name for r, row in enumerate(cut.split()) for c, name in enumerate(row)}
    blocks = [
        tuple(at for at in cells if cells[at] == name) for name in sorted(set(cells.values()))
    ]
    return tuple(map(tuple, letters.split())), blocks


def dictionary(words):
    return frozenset(map(tuple, words.split()))


def polyominoes(cells):
    shapes = {((0, 0),)}
    for _ in range(cells - 1):
        shapes = {
            outline_of((*shape, cell))
            for shape in shapes
            for r, c in shape
            for cell in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
            if cell not in shape
        }
    return sorted(shapes)


def kernel_count(size, shapes):
    return sum(map(len, Tiler(size, shapes, [99] * len(shapes)).tilings(10**9)))


def twin_count(size, shapes):
    hand = Counter({tuple((cell, "A") for cell in shape): 99 for shape in shapes})
    return sum(1 for _ in twin.fillings(size, hand, {}))


@pytest.mark.parametrize("count", [kernel_count, twin_count], ids=["kernel", "twin"])
@pytest.mark.parametrize(
    ("cells", "size", "published"),
    [
        *[(2, (4, 4), 36), (2, (6, 6), 6728)],  # OEIS A004003
        *[(3, (3, 3), 10), (3, (4, 6), 939)],  # A233320
        *[(4, (4, 4), 117), (4, (4, 6), 2003)],  # A230031
        (5, (5, 5), 4006),  # A172477
    ],
)
def test_published_tiling_counts(count, cells, size, published):
    assert count(Size(*size), polyominoes(cells)) == published


def test_the_counts_are_the_same_hand_by_hand():
    hands = map(Counter, combinations_with_replacement(polyominoes(3), 3))
    tilers = (Tiler(Size(3, 3), list(hand), list(hand.values())) for hand in hands)
    assert sum(len(batch) for tiler in tilers for batch in tiler.tilings(10**6)) == 10


@searches
def test_beaten_only_by_swapping_two_blocks_of_one_outline(search):
    grid, blocks = board("TEAC", "aabb")
    assert search(grid, blocks, dictionary("TEA"))[:2] == ("proven", 2)
    assert search(grid, blocks, dictionary("TEA ACT CTE")).verdict == "beaten"


@searches
def test_beaten_only_by_another_tiling(search):
    grid, blocks = board("ATC XYZ", "aab aab")
    assert search(grid, blocks, dictionary("ATC CAT"))[:2] == ("proven", 2)
    assert search(grid, blocks, dictionary("CAT")).verdict == "beaten"


@searches
def test_blocks_with_the_same_letters_make_one_filling(search):
    assert search(*board("ABABCD", "aabbcc"), dictionary("ABC"))[:2] == ("proven", 3)


@given(
    st.integers(2, 4),
    st.integers(4, 5),
    st.sampled_from([Rung(2, 3), Rung(2, 5)]),
    st.integers(0, 10**6),
)
def test_the_kernel_agrees_with_its_twin(rows, columns, rung, seed):
    stream = Stream(seed)
    grid = [tuple(stream.choices("ABC", columns)) for _ in range(rows)]
    blocks = random_cut(Size(rows, columns), rung, 3, stream)
    words = frozenset(
        tuple(stream.choices("ABC", 3 + stream.below(2))) for _ in range(1 + stream.below(5))
    )
    assert kernel(grid, blocks, words)[:2] == twin.search(grid, blocks, words)[:2]


@given(st.sampled_from([(7, 7), (4, 20), (9, 6), (20, 20)]), st.integers(0, 10**6))
def test_pruning_and_the_choice_of_corner_lose_no_tiling(size, seed):
    size = Size(*size)
    rung = Rung(25, 30) if min(size) > 9 else Rung(3, 7) if max(size) < 8 else Rung(5, 8)
    blocks = random_cut(size, rung, 1, Stream(seed))
    if blocks and (view := easiest_view(size, blocks, 10**5)):
        pruned, plain = (sum(map(len, view.tiler(prune).tilings(10**9))) for prune in (True, False))
        assert pruned == plain >= 1


def test_a_spent_budget_is_undecided():
    blocks = random_cut(Size(10, 10), Rung(4, 6), 1, Stream(1))
    grid = [tuple("A" * 10)] * 10
    assert fillings.search(grid, blocks, dictionary("AAA"), 10_000).verdict == "undecided"
