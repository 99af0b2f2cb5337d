"""Block boards: filling grids, the rungs reached, and the enumerator beside exact-cover solvers."""

import warnings
from collections import Counter
from itertools import product, takewhile
from math import factorial, prod
from statistics import mean

import miniexact
from common import cpu_seconds, table, timed

import gridproof
from gridproof._base.chance import Stream
from gridproof._base.geometry import Size
from gridproof._kinds.blocks.generator.cutter import random_cut
from gridproof._kinds.blocks.generator.fill import fill
from gridproof._kinds.blocks.generator.fillings import easiest_view
from gridproof._kinds.blocks.options import BoardOptions
from gridproof._kinds.blocks.puzzle import Rung, outline_of
from gridproof._kinds.blocks.words import BoardWords

with warnings.catch_warnings(action="ignore"):
    import xcover

TEN = Size(10, 10)
LARGE = [Size(10, 10), Size(11, 11), Size(12, 12), Size(13, 13), Size(17, 10)]
SEEDS = range(5)
PLENTY = 10**12


def warm_up():
    """Compile the kernels, or load them, outside the timings."""
    gridproof.blocks.cut(gridproof.blocks.make_grid(10, seed=0), seed=0)


def grids():
    warm_up()
    words = BoardWords.of(BoardOptions())
    shapes = [Size(*sides) for sides in product(range(3, 14), repeat=2)] + [Size(17, 10)]
    groups = {"Every shape, 3x3 to 13x13 and 17x10": [(size, 1) for size in shapes]}
    groups |= {str(size): [(size, seed) for seed in SEEDS] for size in LARGE}
    rows = []
    for name, jobs in groups.items():
        runs = [(size, *timed(lambda a=size, b=seed: fill(a, words, b, {}))) for size, seed in jobs]
        lengths = [
            2 * prod(size) / len(made.entries)
            for size, made, _ in runs
            if made and prod(size) >= 100
        ]
        filled = f"{sum(bool(made) for _, made, _ in runs)} of {len(runs)}"
        rows.append([name, filled, f"{min(lengths):.2f}", f"{max(run[2] for run in runs):.1f}"])
    table(
        "Source grids",
        ["Shape", "Filled", "Least mean entry, from 100 cells", "Most CPU seconds"],
        rows,
    )


def rung_row(name, jobs, effort=1):
    grids = [gridproof.blocks.make_grid(size, seed=seed) for size, seed in jobs]
    runs = [
        timed(lambda g=grid: gridproof.blocks.cut(g, seed=1, effort=effort).to_dict())
        for grid in grids
    ]
    rungs = Counter(str(Rung(*board["rung"])) for board, _ in runs)
    cells = mean(len(block["cells"]) for board, _ in runs for block in board["blocks"])
    reached = ", ".join(f"{rung} on {count}" for rung, count in sorted(rungs.items()))
    return [name, effort, reached, f"{cells:.1f}", f"{max(seconds for _, seconds in runs):.1f}"]


def rungs():
    warm_up()
    sides = product(range(3, 11), repeat=2)
    small = [(Size(r, c), 1) for r, c in sides if r <= 2 * c and r * c >= 16]
    jobs = [("Every shape of 16 cells to 10x10", small, 1)]
    jobs += [(size, [(size, seed) for seed in SEEDS], 1) for size in [*LARGE, Size(20, 20)]]
    jobs += [
        (size, [(size, 0), (size, 1)], 10) for size in (Size(13, 13), Size(14, 14), Size(15, 15))
    ]
    header = ["Shape", "Effort", "Rung", "Mean block", "Most CPU seconds, with the check"]
    table("Cutting", header, (rung_row(*job) for job in jobs))


def placements(outline):
    for down, across in product(range(10), repeat=2):
        cells = [(row + down, column + across) for row, column in outline]
        if max(map(max, cells)) < 10:
            yield [10 * row + column for row, column in cells]


def by_gridproof(cut, prune=True):
    return sum(map(len, easiest_view(TEN, cut, 10**6).tiler(prune).tilings(PLENTY)))


def by_miniexact(cut):
    """Algorithm M, so that blocks of one outline are one item with a multiplicity."""
    solver, hand = miniexact.miniexacts_m(), Counter(map(outline_of, cut))
    cells = [solver.primary(f"c{cell}", 1, 1) for cell in range(100)]
    items = [solver.primary(f"o{i}", count, count) for i, count in enumerate(hand.values())]
    for item, outline in zip(items, hand, strict=True):
        for placement in placements(outline):
            solver.add([item, *(cells[cell] for cell in placement)])
    count = 0
    while solver.solve() == 10:
        count += 1
    return count


def by_xcover(cut, deadline):
    """It has no multiplicities, so it counts each order of same-outline blocks, and we divide."""
    outlines = list(map(outline_of, cut))
    options = [
        [100 + i, *cells] for i, outline in enumerate(outlines) for cells in placements(outline)
    ]
    orders = prod(map(factorial, Counter(outlines).values()))
    covers = takewhile(lambda _: cpu_seconds() < deadline, xcover.covers(options))
    return sum(1 for _ in covers) // orders


def enumerator():
    stream = Stream("enumerator")
    cuts = [random_cut(TEN, Rung(4, 6), 1, stream) for _ in range(10)]
    easy = random_cut(TEN, Rung(8, 12), 1, stream)
    solvers = {
        "Gridproof": by_gridproof,
        "Gridproof, no hole pruning": lambda cut: by_gridproof(cut, prune=False),
        "miniexact": by_miniexact,
    }

    def rows():
        ours = None
        for name, solver in solvers.items():
            solver(easy)
            counts, seconds = timed(lambda solver=solver: list(map(solver, cuts)))
            ours = ours or (counts, seconds)
            ratio = f"{seconds / ours[1]:.1f}"
            yield [name, f"{sum(counts):,}", counts == ours[0], f"{seconds:.1f}", ratio]
        # Only the faster peer matters, so the second is stopped once it is the slower.
        by_xcover(easy, cpu_seconds() + 60)
        deadline, equal, start = cpu_seconds() + seconds, [], cpu_seconds()
        for count, cut in sorted(zip(ours[0], cuts, strict=True)):
            found = by_xcover(cut, deadline)
            if cpu_seconds() >= deadline:
                break
            equal.append(found == count)
        seconds = cpu_seconds() - start
        ratio = f"{seconds / ours[1]:.1f}"
        yield ["xcover", f"{len(equal)} cuts finished", all(equal), f"{seconds:.1f}", ratio]

    table(
        "Ten random 10x10 cuts, an even mix of 4-6",
        ["Solver", "Tilings", "Equal counts", "CPU seconds", "Ratio"],
        rows(),
    )


PARTS = [grids, rungs, enumerator]
