"""Cutting a grid into blocks at random, with larger and larger blocks, until a cut stands.

A *cut* divides the grid into connected blocks. It *stands* if no other way of fitting them together
scores more. A *rung* is a range of block sizes. Small blocks make the better puzzle, but they fit
in far more ways, so they are more often beaten and cost more to prove. So the search starts on the
lowest rung and climbs only when its budget there is spent.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridproof._base.bitboard import Cells, beside, members, pick, rectangle
from gridproof._base.chance import Stream
from gridproof._base.geometry import Letters, Size
from gridproof._puzzle.supply import words_in

from ..puzzle import Block, Board, Rung
from .fillings import plain_view, score_of, search

LEAST_BLOCKS = 4
GROWTHS = 8  # tries at one block before taking back the block before it
MOST_TAKEN_BACK = 200


def can_divide(cells: int, rung: Rung, blocks: int = 1) -> bool:
    """Return whether so many cells can make at least so many blocks of the rung's sizes."""
    most = cells // rung.least
    return most >= blocks and cells <= most * rung.most


def _grown(free: Cells, count: int, stride: int, stream: Stream) -> Cells:
    """Grow a block from the first free cell, taking first any cell that it would seal in."""
    block = free & -free
    for _ in range(count - 1):
        rest = free & ~block
        edge = beside(block, stride) & rest
        if not edge:
            break
        block |= 1 << pick(edge & ~beside(rest, stride) or edge, stream)
    return block


def _can_finish(rest: Cells, block: Cells, rung: Rung, stride: int) -> bool:
    """Return whether each pocket of free cells beside the block could still be cut up."""
    seeds = beside(block, stride) & rest
    while seeds:
        pocket, before = seeds & -seeds, 0
        while pocket != before and pocket.bit_count() < 3 * rung.least:
            before, pocket = pocket, pocket | beside(pocket, stride) & rest
        if pocket == before and not can_divide(pocket.bit_count(), rung):
            return False
        seeds &= ~pocket
    return True


def random_cut(size: Size, rung: Rung, lean: int, stream: Stream) -> tuple[Block, ...] | None:
    """Return a random cut, or None if it gets stuck.

    Each of the two largest block sizes is `lean` times as likely as the size below it.
    """
    stride = size.columns + 1
    sizes = [
        n
        for n in range(rung.least, rung.most + 1)
        for _ in range(lean ** max(0, n - rung.most + 2))
    ]
    free, blocks = rectangle(size, stride), list[Cells]()
    taken_back = 0
    while free:
        for _ in range(GROWTHS):
            block = _grown(free, stream.choice(sizes), stride, stream)
            rest, needed = free ^ block, LEAST_BLOCKS - len(blocks) - 1
            enough = can_divide(rest.bit_count(), rung, needed)
            is_whole = block.bit_count() >= rung.least
            if is_whole and enough and _can_finish(rest, block, rung, stride):
                blocks.append(block)
                free = rest
                break
        else:
            taken_back += 1
            if taken_back > MOST_TAKEN_BACK:
                return None
            for _ in range(min(len(blocks), 1 + stream.heads_in_a_row(0.5))):
                free |= blocks.pop()
    return tuple(tuple(divmod(cell, stride) for cell in members(block)) for block in blocks)


LADDER = (Rung(4, 6), Rung(5, 7), Rung(6, 8), Rung(7, 10), Rung(8, 12))
LOW_RUNGS = (Rung(3, 5), Rung(2, 3))  # for boards too small for the ladder
# The cost of a proof varies a thousandfold between cuts, and falls fast as blocks grow. So each
# rung tries an even mix of sizes first, and then rounds that lean more towards its largest.
LEANS = (1, 2, 3, 4, 6, 8, 10, 10, 12, 12)
CUTS_PER_ROUND = 40
JIGSAW_ROUNDS = 3  # rounds spent seeking a cut that fits several ways, once any has stood
# Budgets, in the tiler's steps. It takes about 50 million a second.
CUT_STEPS = 12_000_000
ROUND_STEPS = 18_000_000
PROBE_STEPS = 150_000  # a cut whose first rows take longer than this is not worth searching


def rungs_for(size: Size) -> list[Rung]:
    """Return the rungs to try for a board of this size, in order."""
    cells = size.rows * size.columns
    ladder = [rung for rung in LADDER if can_divide(cells, rung, LEAST_BLOCKS)]
    low = [rung for rung in LOW_RUNGS if can_divide(cells, rung, LEAST_BLOCKS)]
    return ladder + low if len(ladder) <= 1 else ladder


def _promising(
    size: Size, rung: Rung, lean: int, effort: float, stream: Stream
) -> list[tuple[Block, ...]]:
    """Return new random cuts, without those too slow to search, and with slower ones last."""
    limit = int(PROBE_STEPS * effort)
    cuts = dict.fromkeys(random_cut(size, rung, lean, stream) for _ in range(CUTS_PER_ROUND))
    probed = [(plain_view(size, cut).probe(limit), cut) for cut in cuts if cut]
    # The quick ones keep their random order, or every small board would get the simplest cut.
    probed.sort(key=lambda pair: max(pair[0], limit // 20))
    return [cut for steps, cut in probed if steps < limit]


def standing_cuts(
    grid: Sequence[Letters],
    words: frozenset[Letters],
    rude: frozenset[Letters],
    seed: int,
    effort: float,
    failures: Counter[str],
) -> Iterator[Board]:
    """Yield boards that no filling beats, from the lowest rung up. `failures` counts the rest.

    A cut that fits only one way is a jigsaw, which needs no reading. It is held back for a few
    rounds, in case a better one comes.
    """
    size, stream = Size(len(grid), len(grid[0])), Stream(seed, "cut", *map(" ".join, grid))
    uncut = Board(grid=tuple(grid), blocks=(), score=score_of(grid, words))
    for rung in rungs_for(size):
        jigsaw, waited = None, 0
        for lean in LEANS:
            left = int(ROUND_STEPS * effort)
            for cut in _promising(size, rung, lean, effort, stream):
                # A loose block is read row by row, so it can spell what no line of the grid does.
                if words_in(([grid[r][c] for r, c in block] for block in cut), rude):
                    failures["rude"] += 1
                    continue
                outcome = search(grid, cut, words, int(CUT_STEPS * effort))
                if outcome.verdict == "proven":
                    board = replace(uncut, blocks=cut, rung=rung, fillings=outcome.fillings)
                    if board.fillings != 1:
                        yield board
                        break
                    jigsaw = jigsaw or board
                else:
                    failures[outcome.verdict] += 1
                left -= outcome.steps
                if left <= 0:
                    break
            waited += bool(jigsaw)
            if jigsaw and (waited >= JIGSAW_ROUNDS or lean == LEANS[-1]):
                yield jigsaw
                jigsaw = None
