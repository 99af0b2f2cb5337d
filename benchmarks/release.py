"""Whole crossword commands, in turns with the first release's. It needs the git history."""

import json
import os
import random
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from common import HERE, table, timed
from crossword import POOL, RECORDED

RELEASE = "e5cba65"
OLD_TIME = 3  # the effort that takes about as long as the release's default


def command(source, words, folder, *options):
    """CPU seconds, and the grid's area."""
    (folder / "list.txt").write_text("\n".join(words), "utf-8")
    line = [sys.executable, "-m", "gridproof", "crossword", "list.txt", "--seed", "1", *options]
    run = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(source)}, "capture_output": True}
    _, seconds = timed(lambda: subprocess.run([*line, "-o", "a.json"], check=True, **run))
    grid = json.loads((folder / "a.json").read_text("utf-8"))["grid"]
    return seconds, len(grid) * len(grid[0])


@contextmanager
def both_releases():
    """A folder to work in, and the old and new sources."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=HERE.parent)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        sources = folder / "src", HERE.resolve().parent / "src"
        subprocess.run([sys.executable, "-m", "compileall", "-q", *sources], check=True)
        yield folder, *sources


def beside_the_release():
    lists = {n: [row["words"] for row in RECORDED if len(row["words"]) == n] for n in (10, 20)}
    lists[200] = [random.Random(n).sample(POOL, 200) for n in range(3)]
    rows = []
    with both_releases() as (folder, *sources):
        for count, chosen in lists.items():
            runs = [[command(source, words, folder) for source in sources] for words in chosen]
            old, new = (mean(run[side][0] for run in runs) for side in (0, 1))
            area = mean(ours[1] / theirs[1] for theirs, ours in runs)
            rows.append(
                [count, len(runs), f"{old:.2f}", f"{new:.2f}", f"{old / new:.1f}", f"{area:.3f}"]
            )
    header = ["Words", "Lists", f"CPU seconds, {RELEASE}", "Now", "Times as fast", "Area ratio"]
    table("Beside the first release", header, rows)


def at_the_old_time():
    results = {RELEASE: [], f"Now, at effort {OLD_TIME}": []}
    with both_releases() as (folder, old, new):
        asked = [old], [new, "--effort", str(OLD_TIME)]
        for row in RECORDED:
            for runs, (source, *options) in zip(results.values(), asked, strict=True):
                seconds, area = command(source, row["words"], folder, *options)
                runs.append((seconds, area / row["best_peer_area"]))
    rows = (
        [name, f"{mean(s for s, _ in runs):.2f}", f"{mean(area for _, area in runs):.3f}"]
        for name, runs in results.items()
    )
    table("All the recorded lists", ["", "Mean CPU seconds", "Area against the best peer"], rows)


PARTS = [beside_the_release, at_the_old_time]
