"""Whole crossword commands, in turns with the first release's. It needs the git history."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from common import HERE, table, timed
from crossword import POOL, RECORDED

import gridproof

RELEASE = "e5cba65"
OLD_TIME = 3.5  # the effort that takes about as long as the release's default


def command(source, words, folder, *options):
    """CPU seconds, and the grid's area."""
    (folder / "list.txt").write_text("\n".join(words), "utf-8")
    line = [sys.executable, "-m", "gridproof", "crossword", "list.txt", "--seed", "1", *options]
    run = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(source)}, "capture_output": True}
    _, seconds = timed(lambda: subprocess.run([*line, "-o", "a.json"], check=True, **run))
    grid = json.loads((folder / "a.json").read_text("utf-8"))["grid"]
    return seconds, len(grid) * len(grid[0])


def beside_the_release():
    twenties = [row["words"] for row in RECORDED if len(row["words"]) == 20]
    lists = {20: twenties, 200: [random.Random(n).sample(POOL, 200) for n in range(3)]}
    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=HERE.parent)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        sources = folder / "src", HERE.resolve().parent / "src"
        subprocess.run([sys.executable, "-m", "compileall", "-q", *sources], check=True)
        for count, chosen in lists.items():
            runs = [[command(source, words, folder) for source in sources] for words in chosen]
            old, new = (mean(run[side][0] for run in runs) for side in (0, 1))
            area = mean(ours[1] / theirs[1] for theirs, ours in runs)
            rows.append(
                [count, len(runs), f"{old:.2f}", f"{new:.2f}", f"{old / new:.1f}", f"{area:.3f}"]
            )
    header = [
        "Words",
        "Lists",
        f"CPU seconds, {RELEASE}",
        "Now",
        "Times as fast",
        "Area, as a ratio",
    ]
    table("Beside the first release", header, rows)


def at_the_old_time():
    areas, seconds = [], []
    for row in RECORDED:
        puzzle, spent = timed(
            lambda w=row["words"]: gridproof.make_crossword(w, effort=OLD_TIME, seed=1)
        )
        areas.append(puzzle.size.rows * puzzle.size.columns / row["best_peer_area"])
        seconds.append(spent)
    header = ["Effort", "Area against the best peer", "Mean CPU seconds"]
    table(
        "All the recorded lists", header, [[OLD_TIME, f"{mean(areas):.3f}", f"{mean(seconds):.1f}"]]
    )


PARTS = [beside_the_release, at_the_old_time]
