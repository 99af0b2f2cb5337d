"""Climbing the ladder of block sizes until a cut of the grid stands."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridproof._core.chance import Stream
from gridproof._core.geometry import Letters, Size

from ..value import Block, Board, Rung
from .cuts import LEAST_BLOCKS, can_divide, random_cut
from .fillings import score_of, search
from .views import plain_view

LADDER = (Rung(4, 6), Rung(5, 7), Rung(6, 8), Rung(7, 10), Rung(8, 12))
LOW_RUNGS = (Rung(3, 5), Rung(2, 3))  # for boards too small for the ladder
# The cost of a proof varies a thousandfold between cuts, and falls fast as blocks grow. So each
# rung tries an even mix of sizes first, and then rounds that lean more towards its largest.
LEANS = (1, 2, 3, 4, 6, 8, 10, 10, 12, 12)
CUTS_PER_ROUND = 40
# Budgets, in the tiler's steps. It takes about 50 million a second.
CUT_STEPS = 12_000_000
ROUND_STEPS = 18_000_000
PROBE_STEPS = 150_000  # a cut whose first rows take longer than this is not worth searching


def rungs_for(size: Size) -> list[Rung]:
    cells = size.rows * size.columns
    ladder = [rung for rung in LADDER if can_divide(cells, rung, LEAST_BLOCKS)]
    low = [rung for rung in LOW_RUNGS if can_divide(cells, rung, LEAST_BLOCKS)]
    return ladder + low if len(ladder) <= 1 else ladder


def _promising(
    size: Size, rung: Rung, lean: int, effort: float, stream: Stream
) -> list[tuple[Block, ...]]:
    """Fresh cuts. Those that will be slow to search come last, and the hopeless not at all."""
    limit = int(PROBE_STEPS * effort)
    cuts = dict.fromkeys(random_cut(size, rung, lean, stream) for _ in range(CUTS_PER_ROUND))
    probed = [(plain_view(size, cut).probe(limit), cut) for cut in cuts if cut]
    # Among the quick ones keep the random order, or every small board would get the dullest cut.
    probed.sort(key=lambda pair: max(pair[0], limit // 20))
    return [cut for steps, cut in probed if steps < limit]


def standing_cuts(
    grid: Sequence[Letters],
    words: frozenset[Letters],
    seed: int,
    effort: float,
    failures: Counter[str],
) -> Iterator[Board]:
    """Cuts that no filling beats, from the lowest rung up. `failures` counts the others."""
    size, stream = Size(len(grid), len(grid[0])), Stream(seed, "cut", *map(" ".join, grid))
    for rung in rungs_for(size):
        for lean in LEANS:
            left = int(ROUND_STEPS * effort)
            for cut in _promising(size, rung, lean, effort, stream):
                outcome = search(grid, cut, words, int(CUT_STEPS * effort))
                if outcome.verdict == "proven":
                    score = score_of(grid, words)
                    yield Board(
                        grid=tuple(grid),
                        blocks=cut,
                        score=score,
                        rung=rung,
                        fillings=outcome.fillings,
                    )
                    break
                failures[outcome.verdict] += 1
                left -= outcome.steps
                if left <= 0:
                    break
