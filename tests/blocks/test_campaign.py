from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof._base.chance import Stream
from gridproof._base.geometry import Size
from gridproof._kinds.blocks.generator.cutter import random_cut
from gridproof._kinds.blocks.puzzle import Board, Rung, outline_of, rating_fields
from gridproof._kinds.blocks.rating import UNSTORED_WEIGHTS, BoardScale, with_walks
from gridproof._kinds.blocks.tray import with_tray
from gridproof._packs.order import RatedPuzzle, bent_rules, ordered, tone_of
from gridproof._words.dictionary import Dictionary, packed


def test_the_walks_of_a_board_worked_out_by_hand():
    blocks = tuple(((row, 0), (row, 1), (row, 2)) for row in range(3))
    board = Board(grid=tuple(map(tuple, ["CAT", "ORE", "WED"])), blocks=blocks, score=6)
    words = frozenset(map(tuple, "CAT ORE WED COW ARE TED OWL RED EEL".split()))
    assert rating_fields(
        with_walks(replace(board, dictionary=Dictionary(packed(words)))).rating
    ) == {
        "walk": {"forced": 0.333, "mean": 2.0, "worst": 3, "sum": 6},
        # ORE could start the columns OWL, RED and EEL. WED could not, nor follow CAT.
        "letter_walk": {"forced": 0.667, "mean": 1.333, "worst": 2, "sum": 4},
    }


def test_ratings_blend_four_percentiles():
    boards = [dict.fromkeys(["choice", "worst", "blocks", "alike"], n) for n in range(10)]
    scale = BoardScale.of_measures(boards, UNSTORED_WEIGHTS[1])
    assert scale.rating(boards[0]) == 0.5
    assert scale.rating({"choice": 99, "worst": -1, "blocks": -1, "alike": 99}) == 5.0
    tiers = [scale.tier(scale.rating(board)) for board in boards]
    assert tiers == [1, 1, 1, 2, 2, 3, 3, 3, 4, 5]


@pytest.mark.parametrize(
    ("size", "least"), [((3, 3), 20), ((6, 8), 20), ((10, 10), 20), ((13, 13), 14), ((17, 10), 14)]
)
@pytest.mark.parametrize("seed", range(4))
def test_trays_are_large_and_use_all_four_sides(size, least, seed):
    rows, columns = size
    blocks = random_cut(Size(*size), Rung(2, 3) if rows == 3 else Rung(4, 6), 1, Stream(seed))
    tray = with_tray(Board(grid=(("A",) * columns,) * rows, blocks=blocks, score=0)).tray
    loose = [
        (top + r, left + c)
        for block, (top, left) in zip(blocks, tray.starts, strict=True)
        for r, c in outline_of(block)
    ]
    assert tray.cell >= least
    assert len(set(loose)) == rows * columns
    assert not any(-1 <= r <= rows and -1 <= c <= columns for r, c in loose)
    assert (
        {c < 0 for r, c in loose if 0 <= r < rows}
        == {r < 0 for r, c in loose if 0 <= c < columns}
        == {True, False}
    )


def levels(count, seed):
    stream = Stream(seed)
    return [
        RatedPuzzle(stream.below(60) + stream.below(41), str(n), Size(3 + stream.below(9), 5))
        for n in range(count)
    ]


def with_bends(kept, new, version):
    campaign = kept + ordered(kept, new, version)
    slots = list(enumerate(campaign))[len(kept) :]
    return [(level, bent_rules(campaign, slot, level, version)) for slot, level in slots]


def test_a_campaign_opens_small_whatever_the_ratings():
    assert [level.size for level in ordered([], levels(60, 1))[:3]] == [Size(3, 5)] * 3
    large = [RatedPuzzle(n, str(n), Size(5 + n, 5)) for n in range(4)]
    assert [bent for _, bent in with_bends([], large, 2)] == [("small",)] * 3 + [()]
    assert not any(bent for _, bent in with_bends([], large, 1))


@given(st.integers(0, 45), st.integers(1, 45), st.integers(0, 99))
def test_the_hardest_new_puzzle_comes_last(kept, new, seed):
    everything = levels(kept + new, seed)
    campaign = ordered(everything[:kept], everything[kept:])
    assert sorted(campaign) == sorted(everything[kept:])
    assert campaign[-1] == max(campaign)


@pytest.mark.parametrize("seed", range(20))
def test_no_easy_puzzle_is_left_for_the_end(seed):
    ratings = [level.tenths for level in ordered([], levels(100, seed))]
    assert min(ratings[-10:]) > mean(ratings)


def test_the_rhythm():
    tones = [tone_of(slot) for slot in range(20)]
    assert Counter(tones) == {"comfort": 12, "challenge": 5, "recovery": 2, "milestone": 1}
    assert "milestone" not in tones[:15]


@pytest.mark.parametrize("seed", range(3))
def test_a_campaign_climbs_and_seldom_bends(seed):
    slots = with_bends([], levels(200, seed), 1)
    ratings = [level.tenths for level, _ in slots]
    assert ratings[:5] == sorted(ratings[:5])
    assert all(a < b for a, b in pairwise(mean(ratings[i : i + 40]) for i in range(0, 200, 40)))
    assert sum(bool(bent) for _, bent in slots) <= 6
    means = {
        tone: mean(r for i, r in enumerate(ratings) if tone_of(i) == tone)
        for tone in map(tone_of, range(20))
    }
    assert sorted(means, key=means.get) == ["recovery", "comfort", "challenge", "milestone"]


@given(st.integers(0, 45), st.integers(1, 45), st.integers(0, 99))
def test_every_level_gets_one_slot_and_every_wall_is_recorded(kept, new, seed):
    everything = levels(kept + new, seed)
    slots = with_bends(everything[:kept], everything[kept:], 1 + seed % 2)
    assert sorted(level for level, _ in slots) == sorted(everything[kept:])
    for (before, _), (level, bent) in pairwise(slots):
        assert ("rise" in bent) == (level.tenths - before.tenths > 22)
        assert ("shape" in bent) == (level.size == before.size)
