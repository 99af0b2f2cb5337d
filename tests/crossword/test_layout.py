"""The layout's sets of cells, its links and the beam search, against plain ways to do the same."""

import random
from itertools import product

import naive
import pytest
from support import cells_of, listed

from gridproof._base.chance import Stream
from gridproof._base.geometry import Size
from gridproof._kinds.crossword.generator.beam import Beam
from gridproof._kinds.crossword.generator.layout import BoxedLayout, Spot
from gridproof._kinds.crossword.generator.links import Links
from gridproof._kinds.crossword.generator.walk import Walk

SIZES = [Size(6, 6), Size(4, 9), Size(9, 4)]


def runs_of(layout):
    spots = {word: layout.box.spot(start) for word, start in layout.starts.items()}
    return {w: cells_of(s[:2], "ES"[s.axis], len(layout.words[w])) for w, s in spots.items()}


def is_legal(words, runs, size):
    cells = {}
    for word, run in runs.items():
        if any(cells.setdefault(at, c) != c for at, c in zip(run, words[word], strict=True)):
            return False
    found = [run for step in ((0, 1), (1, 0)) for run in naive._runs(cells, step)]
    inside = all(row < size.rows and column < size.columns for row, column in cells)
    return inside and sorted(found) == sorted(runs.values())


def walked(size, seed):
    """Yield a walk after each of its moves. With three letters, its words cross in every way."""
    rng = random.Random(seed)
    words = [tuple(rng.choices(range(3), k=rng.randint(2, 5))) for _ in range(14)]
    walk = Walk(BoxedLayout(words, size, {}), list(range(len(words))), Stream(seed))
    for _ in range(25):
        walk.move()
        yield walk


@pytest.mark.parametrize(("size", "seed"), list(product(SIZES, range(2))))
def test_a_words_places_are_all_those_where_it_fits_and_crosses(size, seed):
    for walk in walked(size, seed):
        layout, runs = walk.layout, runs_of(walk.layout)
        assert is_legal(layout.words, runs, size)
        assert sorted([*runs, *walk.missing]) == list(range(len(layout.words)))
    used = {cell for run in runs.values() for cell in run}
    for word, letters in enumerate(layout.words):
        words, expected = [*layout.words, letters], []
        for spot in map(Spot._make, product(range(size.rows), range(size.columns), (0, 1))):
            run = cells_of(spot[:2], "ES"[spot.axis], len(letters))
            if used & set(run) and is_legal(words, runs | {-1: run}, size):
                expected.append((len(used & set(run)), layout.box.start(spot)))
        assert sorted(layout.places(word)) == sorted(expected)


@pytest.mark.parametrize(("size", "seed"), list(product(SIZES, range(2))))
def test_the_links_follow_a_walk_and_name_what_is_cut_off(size, seed):
    for walk in walked(size, seed):
        links, runs = walk._links, runs_of(walk.layout)
        assert {word: set(others) for word, others in links.crossed.items()} == {
            word: {other for other in runs if other != word and set(run) & set(runs[other])}
            for word, run in runs.items()
        }
        for word in runs:
            if lifted := links.with_cut_off([word], 4):
                rest = Links(walk.layout.copy())
                rest.lift(lifted)
                assert (len(lifted) <= 4, rest.outside_largest_piece()) == (True, [])


def test_a_wider_beam_fits_more_words_into_a_tight_box():
    names = sorted(("".join(word.lower().split()) for word in listed("states")[:25]), key=len)
    words = [tuple(ord(letter) - ord("a") for letter in name) for name in reversed(names)]
    size, placed = Size(17, 18), []
    for width in (1, 60):
        beam = Beam(BoxedLayout(words, size, {}), width, Stream(1))
        for word in range(len(words)):
            beam.add(word)
        assert is_legal(words, runs_of(beam.best), size)
        placed.append(len(beam.best.starts))
    assert placed[0] < placed[1]
