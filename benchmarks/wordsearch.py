"""Word searches: wrong keys, speed beside a peer, the tightest squares, and one PDF."""

import random
import tempfile
from collections import Counter
from pathlib import Path
from string import ascii_uppercase

from common import HERE, command, table, timed, words
from word_search_generator import WordSearch

import gridproof
from gridproof._base.chance import Stream
from gridproof._base.geometry import STEPS, Size, run
from gridproof._kinds.wordsearch.generator.filler import FilledGrid
from gridproof._kinds.wordsearch.generator.layout import Layout, area_of
from gridproof._kinds.wordsearch.generator.placing import scatter
from gridproof._kinds.wordsearch.screening import Finder, Screen

PUZZLES = 20_000
SIDE = 15
POOL = [word.upper() for word in words("short-words")]


def draws(pool, count):
    chance = random.Random(1)
    return [chance.sample(pool, chance.randint(8, 15)) for _ in range(count)]


def strays(grid, places):
    """(word, cells) for each reading that is not inside a placed word, found the slow way."""
    cells = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    starts = {}
    for word in places:
        starts.setdefault(word[:2], []).append(word)
    for (r, c), letter in cells.items():
        for direction, (down, across) in STEPS.items():
            for word in starts.get(letter + cells.get((r + down, c + across), "?"), ()):
                path = run((r, c), direction, len(word))
                spelled = "".join(cells.get(cell, "?") for cell in path)
                if spelled == word and not any(set(path) <= place for place in places.values()):
                    yield word, set(path)


def wrong_keys():
    wrong = dropped = 0
    directions = Counter()
    for seed, listed in enumerate(draws(POOL, PUZZLES)):
        document = gridproof.make_wordsearch(listed, size=SIDE, seed=seed).to_dict()
        grid, places = document["grid"], {}
        for word in document["words"]:
            path = run(word["at"], word["direction"], len(word["text"]))
            if "".join(grid[r][c] for r, c in path) == word["text"]:
                places[word["text"]] = set(path)
            directions[word["direction"]] += 1
        dropped += len(set(listed) - set(places))
        wrong += any(strays(grid, places))
    shares = [count / directions.total() for count in directions.values()]
    row = [f"{PUZZLES:,}", wrong, dropped, f"{min(shares):.1%} to {max(shares):.1%}"]
    table(
        "As shipped", ["Puzzles", "Wrong keys", "Dropped words", "Share of each direction"], [row]
    )


def unrepaired(listed, uniform, seed):
    """The generator's first layout and first fill, with no reading back."""
    area, stream = area_of(Size(SIDE, SIDE)), Stream(seed)
    layout = Layout(area, Finder(list(map(tuple, listed)), Screen()), crossings=True)
    scatter(layout, list(area.ways.values()), stream, layout.missing())
    flat = FilledGrid(layout, ascii_uppercase if uniform else "".join(listed), stream, {}).flat
    places = {listed[i]: set(map(area.position, p.cells)) for i, p in layout.places.items()}
    return "".join(flat).split(), places


def repair_off_row(name, pool, uniform):
    tally = Counter()
    for seed, listed in enumerate(draws(pool, PUZZLES)):
        grid, places = unrepaired(listed, uniform, seed)
        found = list(strays(grid, places))
        placed = set().union(*places.values())
        tally.update({len(word) for word, _ in found})
        tally.update(wrong=bool(found), strays=len(found))
        tally.update(bare=sum(cells <= placed for _, cells in found))
    shares = [f"{tally[key] / PUZZLES:.2%}" for key in ("wrong", 3, 4, 5, 6)]
    fill = "uniform" if uniform else "blend"
    return [name, fill, *shares, f"{tally['bare']:,} of {tally['strays']:,}"]


def repair_off():
    pools = {"3 to 6 letters": POOL, "5 and 6 letters": [w for w in POOL if len(w) >= 5]}
    table(
        "With the repair off",
        ["Words", "Fill", "Wrong keys", "3 letters", "4", "5", "6", "Strays with no filler"],
        (repair_off_row(name, pool, u) for name, pool in pools.items() for u in (False, True)),
    )


def speed():
    def ours(lists):
        for seed, listed in enumerate(lists):
            gridproof.make_wordsearch(listed, size=SIDE, seed=seed)

    def peer(lists):
        for listed in lists:
            puzzle = WordSearch(",".join(listed), level=3, size=SIDE)
            _ = puzzle.puzzle, puzzle.placed_words

    lists, seconds = draws(POOL, 1000), Counter()
    for first in range(0, len(lists), 100):  # In turns, so that noise falls on both alike.
        for maker in (ours, peer):
            seconds[maker] += timed(lambda m=maker, i=first: m(lists[i : i + 100]))[1]
    rates = [f"{len(lists) / seconds[maker]:,.0f}" for maker in (ours, peer)]
    header = ["Gridproof, checked", "word-search-generator", "Ratio"]
    table("Puzzles a CPU second", header, [[*rates, f"{seconds[peer] / seconds[ours]:.1f}"]])


def tight_row(name):
    runs = [
        timed(lambda seed=seed: gridproof.make_wordsearch(words(name), tight=True, seed=seed))
        for seed in range(10)
    ]
    sides = Counter(len(puzzle.to_dict()["grid"]) for puzzle, _ in runs)
    reached = ", ".join(f"{side} on {count}" for side, count in sorted(sides.items()))
    return [name, reached, f"{max(seconds for _, seconds in runs):.1f}"]


def tight():
    rows = map(tight_row, ["months", "animals", "states", "elements"])
    table("`--tight`, ten seeds", ["List", "Side", "Most CPU seconds"], rows)


def one_pdf():
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["wordsearch", HERE / "lists/animals.txt", "-o", Path(folder) / "sheet.pdf"]
        seconds = sorted(command(*arguments) for _ in range(5))[2]
    table("One sheet and its key as a PDF", ["CPU seconds, median of 5"], [[f"{seconds:.2f}"]])


PARTS = [wrong_keys, repair_off, speed, tight, one_pdf]
