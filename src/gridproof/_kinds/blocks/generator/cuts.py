"""Random cuts of a board into connected blocks."""

from gridproof._core.bitboard import Cells, beside, members, pick, rectangle
from gridproof._core.chance import Stream
from gridproof._core.geometry import Size

from ..value import Block, Rung

LEAST_BLOCKS = 4
GROWTHS = 8  # tries at one block before taking back the block before it
MOST_TAKEN_BACK = 200


def can_divide(cells: int, rung: Rung, blocks: int = 1) -> bool:
    """Whether so many cells make at least so many blocks of the rung's sizes."""
    most = cells // rung.least
    return most >= blocks and cells <= most * rung.most


def _grown(free: Cells, count: int, stride: int, stream: Stream) -> Cells:
    """From the first free cell, taking first any cell that it would otherwise seal in."""
    block = free & -free
    for _ in range(count - 1):
        rest = free & ~block
        edge = beside(block, stride) & rest
        if not edge:
            break
        block |= 1 << pick(edge & ~beside(rest, stride) or edge, stream)
    return block


def _can_finish(rest: Cells, block: Cells, rung: Rung, stride: int) -> bool:
    """Whether each pocket beside the block could still be cut up."""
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
    """Each block size is `lean` times as likely as the one below it. None if it gets stuck."""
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
            if (
                block.bit_count() >= rung.least
                and enough
                and _can_finish(rest, block, rung, stride)
            ):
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
