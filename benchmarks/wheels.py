"""A pack of 1,000 wheels, read back from its files by a reader of its own."""

import json
import re
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

from common import command, table
from wordfreq import zipf_frequency

import gridproof

STAGES, NEAR = 1000, 5


@cache
def zipf(word):
    return zipf_frequency(word.lower(), "en")


def dictionary_in(pack):
    """Return the pack's words of up to eight letters, each with the set of its letters."""
    lines = (line.split("=") for line in (pack / "dictionary.txt").read_text("utf-8").split())
    runs = (re.findall("." * int(length), run.upper()) for length, run in lines if int(length) <= 8)
    return [(word, frozenset(word)) for run in runs for word in run]


def rude_words():
    """Return the words of the English block list, each with the set of its letters."""
    file = Path(gridproof.__file__).parent / "_words/data/blocklists/en.txt"
    lines = file.read_text("utf-8").upper().splitlines()
    return [(word, frozenset(word)) for word in lines if word.isalpha() and len(word) > 2]


def read_grid(grid):
    """Return every run of two or more letters, across or down."""
    lines = [*grid, *zip(*grid, strict=True)]
    texts = ("".join(cell or " " for cell in line) for line in lines)
    return sorted(run for text in texts for run in text.split() if len(run) > 1)


def is_joined(grid):
    left = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell}
    reached = [left.pop()]
    for r, c in reached:
        beside = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        left -= beside
        reached += beside
    return not left


def spelled_by(letters, dictionary):
    ring, distinct = Counter(letters), frozenset(letters)
    return sorted(word for word, own in dictionary if own <= distinct and Counter(word) <= ring)


def agrees(wheel, spelled):
    grid, words = wheel["grid"], read_grid(wheel["grid"])
    return (
        words == sorted("".join(word["letters"]) for word in wheel["words"])
        and sorted(words + wheel["bonus"]) == spelled
        and max(map(len, words)) == len(wheel["letters"])
        and max(len(grid), len(grid[0])) <= 10
        and is_joined(grid)
    )


def campaign():
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder) / "pack"
        flags = "--kind", "wheel", "--stages", STAGES, "--seed", 1
        seconds = command("pack", "build", *flags, "-o", pack)
        stages = json.loads((pack / "catalog.json").read_bytes())["stages"]
        wheels = [json.loads((pack / stage["file"]).read_bytes()) for stage in stages]
        dictionary = dictionary_in(pack)
    spelled = [spelled_by(wheel["letters"], dictionary) for wheel in wheels]
    grids = [read_grid(wheel["grid"]) for wheel in wheels]
    words = [word for grid in grids for word in grid]
    commonest = [
        max((word for word in every if len(word) == len(wheel["letters"])), key=zipf)
        for wheel, every in zip(wheels, spelled, strict=True)
    ]
    left_out = [word for word, grid in zip(commonest, grids, strict=True) if word not in grid]
    rude = rude_words()
    repeats = sum(
        any(word in earlier for earlier in grids[max(0, number - NEAR) : number])
        for number, grid in enumerate(grids)
        for word in grid
    )
    rows = {
        "CPU seconds to build and prove": f"{seconds:.0f}",
        "Grids and bonus lists that the reader agrees with": sum(map(agrees, wheels, spelled)),
        "Different rings": len({tuple(sorted(wheel["letters"])) for wheel in wheels}),
        "Rings that spell a rude word": sum(bool(spelled_by(w["letters"], rude)) for w in wheels),
        "Grid words": len(words),
        "Of those, under Zipf 3": f"{sum(zipf(word) < 3 for word in words) / len(words):.1%}",
        f"Of those, in one of the {NEAR} grids before": f"{repeats / len(words):.1%}",
        "Grids without the commonest word of the whole ring": f"{len(left_out)} {left_out}",
    }
    table(f"A pack of {STAGES:,} wheels", ["Measure", "Result"], rows.items())


PARTS = [campaign]
