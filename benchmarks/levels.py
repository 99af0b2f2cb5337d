"""Levels, over all the themes, read back by the benchmark's own reader."""

from collections import Counter
from functools import partial
from statistics import mean

from common import table, timed

import gridproof

LEVELS = (1, 2, 3, 4, 5)
STEPS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def runs(puzzle, letters):
    cells = puzzle.cells
    for (row, column), first in cells.items():
        for down, across in STEPS if first == letters[0] else []:
            run = [(row + down * i, column + across * i) for i in range(len(letters))]
            if tuple(map(cells.get, run)) == letters:
                yield set(run)


def outside(puzzle, letters):
    """The runs that spell these letters, and lie in no listed word's place."""
    places = [set(word.cells) for word in puzzle.words]
    return sum(not any(run <= place for place in places) for run in runs(puzzle, letters))


def wrong_key(puzzle):
    return any(
        outside(puzzle, w.letters) or set(w.cells) not in runs(puzzle, w.letters)
        for w in puzzle.words
    )


def false_starts(puzzle):
    return [outside(puzzle, word.letters[:3]) for word in puzzle.words if len(word.letters) > 3]


def ratings(made, level):
    """The mean, and on how many themes it is higher than at the level before."""
    values = [puzzle.rating.value for puzzle, _ in made[level]]
    before = [puzzle.rating.value for puzzle, _ in made.get(level - 1, [])]
    rises = sum(low < high for low, high in zip(before, values, strict=False))
    return f"{mean(values):.1f}", f"{rises} of {len(values)}" if before else "-"


def at_each_level(make, **options):
    def one(theme, level):
        return timed(lambda: make(theme=theme, level=level, seed=1, **options))

    make(theme="farm", **options)  # Loads what all the rest share.
    return {level: [one(theme, level) for theme in gridproof.themes()] for level in LEVELS}


def wordsearches():
    made, rows = at_each_level(gridproof.make_wordsearch), []
    for level in LEVELS:
        counts = [count for puzzle, _ in made[level] for count in false_starts(puzzle)]
        wrong = sum(wrong_key(puzzle) for puzzle, _ in made[level])
        few, slowest = sum(count < 3 for count in counts), max(s for _, s in made[level])
        starts = f"{mean(counts):.2f}", f"{few:,} of {len(counts):,}"
        rows.append([level, wrong, *starts, *ratings(made, level), f"{slowest:.3f}"])
    header = [
        "Level",
        "Wrong keys",
        "False starts a word",
        "Words with under 3",
        "Mean rating",
        "Rises on",
        "Most CPU seconds",
    ]
    table("Word searches", header, rows)


def crosswords():
    made = at_each_level(gridproof.make_crossword, effort=0.2)
    rows = [
        [level, sum(not gridproof.verify(p).ok for p, _ in made[level]), *ratings(made, level)]
        for level in LEVELS
    ]
    table("Crosswords", ["Level", "Wrong keys", "Mean rating", "Rises on"], rows)


def in_place(old, new):
    """A crossword is trimmed to its words, so all of them may shift together."""
    before = {word.text: word for word in old.words}
    shifts = Counter(
        (word.at[0] - was.at[0], word.at[1] - was.at[1])
        for word in new.words
        if (was := before.get(word.text)) and was.direction == word.direction
    )
    return max(shifts.values()) if old.kind == "crossword" else shifts[0, 0]


def editing():
    lists = [list(words) for words in gridproof.themes().values() if len(words) > 20]
    rows = []
    for name, make in (
        ("Word search", gridproof.make_wordsearch),
        ("Word search, size fixed at 14", partial(gridproof.make_wordsearch, size=14)),
        ("Crossword", gridproof.make_crossword),
    ):
        olds = [make(words[:20], seed=1) for words in lists]
        kept = [in_place(o, make(w[:21], keep=o)) for o, w in zip(olds, lists, strict=True)]
        rows.append([name, len(kept), kept.count(20), min(kept)])
    table(
        "Adding a word to 20", ["Kind", "Themes", "With all 20 in place", "Fewest in place"], rows
    )


PARTS = [wordsearches, crosswords, editing]
