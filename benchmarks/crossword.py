"""Crosswords: area and crossings beside the peers, on the recorded lists and on fresh ones."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from statistics import mean

import common
from common import HERE, table, timed

import gridproof
from gridproof._kinds.crossword.puzzle import crossword_of
from gridproof._output.options import SheetOptions
from gridproof._words.wordlist import PlacedWord

RECORDED = [
    json.loads(line) for line in (HERE / "lists/crossword-peers.jsonl").read_text().splitlines()
]
POOL = sorted(
    {word for row in RECORDED if len(row["words"]) in (10, 20, 40) for word in row["words"]}
)
FRESH_LISTS, VAGUE_LISTS = 10, 2_000
HEADER = ["Words", "Lists", "Proven", "Area", "Crossings", "CPU seconds"]


def measured(puzzle, words):
    """(area, crossings a word), or None unless the checker proves it with every word."""
    if len(puzzle.words) == len(words) and gridproof.verify(puzzle).ok:
        return puzzle.size.rows * puzzle.size.columns, puzzle.crossings / len(words)
    return None


def ours(words, prefer):
    puzzle, seconds = timed(lambda: gridproof.make_crossword(words, prefer=prefer, seed=1))
    return measured(puzzle, words), seconds


def peers(lists):
    script = HERE / "peers/crosswords.cjs"
    output = subprocess.run(
        ["node", script], input=json.dumps(lists), capture_output=True, text=True, check=True
    )

    def result(words, placed, seconds):
        entries = [
            PlacedWord(w, tuple(w), (r, c), "E" if across else "S") for w, r, c, across in placed
        ]
        return (measured(crossword_of(entries), words) if entries else None), seconds

    return {
        name: [result(words, **run) for words, run in zip(lists, runs, strict=True)]
        for name, runs in json.loads(output.stdout).items()
    }


def rows(lists, makers, best):
    """Area and crossings are mean ratios to `best`, over the lists that both completed."""
    for count in sorted({len(words) for words in lists}):
        chosen = [i for i, words in enumerate(lists) if len(words) == count]
        for name, results in makers.items():
            done = [i for i in chosen if results[i][0]]
            pairs = [(results[i][0], best[i]) for i in done if best[i]]
            ratios = [
                f"{mean(a[k] / b[k] for a, b in pairs):.2f}" if pairs else "-" for k in (0, 1)
            ]
            seconds = f"{mean(results[i][1] for i in chosen):.1f}"
            yield [name, count, len(chosen), len(done), *ratios, seconds]


def both_aims(lists):
    return {
        f"Gridproof, {aim}": [ours(words, aim) for words in lists]
        for aim in ("compact", "crossings")
    }


def recorded():
    lists = [row["words"] for row in RECORDED]
    best = [(row["best_peer_area"], row["best_peer_crossings_per_word"]) for row in RECORDED]
    makers = both_aims(lists) | peers(lists)
    table(
        "Recorded lists, against the best of five peers",
        ["Maker", *HEADER],
        rows(lists, makers, best),
    )
    areas = [
        result[0] / peer[0]
        for (result, _), peer in zip(makers["Gridproof, compact"], best, strict=True)
    ]
    print(f"\nMean area over all {len(lists)} lists: {mean(areas):.3f} of the best peer's.")


def fresh():
    chance = random.Random(1)
    lists = [chance.sample(POOL, count) for count in (10, 20, 40) for _ in range(FRESH_LISTS)]
    others = peers(lists)
    complete = [[runs[i][0] for runs in others.values() if runs[i][0]] for i in range(len(lists))]
    best = [each and (min(a for a, _ in each), max(c for _, c in each)) for each in complete]
    table(
        "Fresh lists, against the better npm peer",
        ["Maker", *HEADER],
        rows(lists, both_aims(lists) | others, best),
    )


def longest_list():
    words = random.Random(1).sample(POOL, 500)
    (area, crossings), seconds = ours(words, "compact")
    table(
        "500 words",
        ["Area", "Crossings a word", "CPU seconds"],
        [[f"{area:,}", f"{crossings:.2f}", f"{seconds:.0f}"]],
    )


def one_solution():
    """The tests' naive solver, given only the sheet, on lists with missing and repeated clues."""
    sys.path.append(str(HERE.parent / "tests"))
    import naive

    chance, pool, right, helped, needed = random.Random(2), common.words("short-words"), 0, 0, 0
    for seed in range(VAGUE_LISTS):
        clued = naive.vague_list(chance, pool)
        puzzle = gridproof.make_crossword(clued, seed=seed, effort=0.02, groups=True)
        with_letters, without = (
            naive.solutions(each.page(SheetOptions(), False), naive.answers_in(clued))
            for each in (puzzle, replace(puzzle, given=()))
        )
        right += with_letters == [puzzle.cells]
        helped += bool(puzzle.given)
        needed += len(without) > 1
    header = ["Crosswords", "With one solution", "Given a letter", "With several, but for that"]
    table("One right answer", header, [[VAGUE_LISTS, right, helped, needed]])


PARTS = [recorded, fresh, longest_list, one_solution]
