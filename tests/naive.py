"""A solver who knows only what a crossword's sheet shows, and tries everything."""

import re
from itertools import islice


def _runs(squares, step):
    starts = (at for at in sorted(squares) if (at[0] - step[0], at[1] - step[1]) not in squares)
    for row, column in starts:
        run = []
        while (row, column) in squares:
            run.append((row, column))
            row, column = row + step[0], column + step[1]
        if len(run) > 1:
            yield run


def _dealt(slots, letters, used):
    if not slots:
        yield letters
        return
    (run, words), *rest = slots
    for word in words - used:
        written = dict(zip(run, word, strict=False))
        if len(word) == len(run) and all(letters.get(at, c) == c for at, c in written.items()):
            yield from _dealt(rest, letters | written, used | {word})


def solutions(page, answers, most=2):
    """`answers` is what the solver knows: for each clue, every word that it could mean."""
    figure = page.figure
    clues = {
        (listing.heading, number): re.sub(r"\xa0\(.*\)$", "", text)
        for listing in page.listings
        if listing.sentences
        for number, text in listing.items
    }
    bank = {text.upper() for each in page.listings if not each.sentences for _, text in each.items}
    slots = [
        (run, answers.get(clues.get((heading, figure.labels.get(run[0]))), bank))
        for heading, step in (("Across", (0, 1)), ("Down", (1, 0)))
        for run in _runs(set(figure.boxes), step)
    ]
    slots.sort(key=lambda slot: (len(slot[1]) > 1, slot[0][0]))
    given = {at: letter for at, (letter, _) in figure.glyphs.items()}
    return list(islice(_dealt(slots, given, frozenset()), most))


def vague_list(rng, pool):
    """Some words, of which several have no clue and several share one."""
    clues = [None, None, "A pet", "A food"]
    return {
        word: rng.choice([*clues, f"Clue {word[::-1]}1"])
        for word in rng.sample(pool, rng.randint(4, 14))
    }


def answers_in(clued):
    answers = {}
    for word, clue in clued.items():
        if clue:
            answers.setdefault(clue, set()).add(word.upper())
    return answers
