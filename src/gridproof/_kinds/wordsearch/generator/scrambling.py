"""Scrambled words for the printed list."""

from dataclasses import replace

from gridproof._core.chance import Stream
from gridproof._core.geometry import Letters

from ..value import WordSearch

SHUFFLES = 50


def _scrambled(
    letters: Letters, listed: set[Letters], rude: frozenset[Letters], stream: Stream
) -> Letters:
    def faults(trial: Letters) -> tuple[bool, bool, bool, bool]:
        runs = (trial[i:j] for j in range(len(trial) + 1) for i in range(j))
        return (
            trial == letters,
            not rude.isdisjoint(runs),
            trial in listed or trial[::-1] == letters,
            trial[0] == letters[0],
        )

    best = letters[1:] + letters[:1]
    for _ in range(SHUFFLES):
        trial = tuple(stream.shuffled(letters))
        if not any(faults(trial)):
            return trial
        best = min(best, trial, key=faults)
    return best


def with_scrambles(puzzle: WordSearch, rude: frozenset[Letters], seed: int) -> WordSearch:
    stream, listed = Stream(seed, "scramble"), {entry.letters for entry in puzzle.words}
    entries = (
        e._replace(scramble=_scrambled(e.letters, listed, rude, stream)) for e in puzzle.words
    )
    return replace(puzzle, words=tuple(entries))
