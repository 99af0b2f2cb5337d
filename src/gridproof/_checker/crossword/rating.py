"""A crossword's rating, by the model solver of docs/difficulty.md."""

from collections import defaultdict
from collections.abc import Iterator

from ..common import fields
from ..common.clues import clue_of, picture_of
from ..common.fields import Record
from ..common.geometry import Cell
from ..common.later_fields import check_measure, check_rating, later_field, level_of
from ..common.report import Findings
from ..common.words import ListedWord

# The points for a word that is wholly blank.
CLUED, LISTED = 1000, 500


def check_difficulty(
    document: Record, words: list[ListedWord], given: set[Cell], found: Findings
) -> None:
    """Every word must be where the key says."""
    level_of(document, found)  # It claims nothing of a crossword, but a bad one is warned of.
    word_bank = later_field(document, "word_bank", fields.boolean, found)
    all_listed = word_bank or document.optional("fill_in", fields.boolean)
    points = percentages = 0
    for word, blank in blanks_when_reached(words, given):
        length = len(word.letters)
        listed = all_listed or not (clue_of(word) or picture_of(word))
        points += (LISTED if listed else CLUED) * blank**2 // length**2
        percentages += 100 * blank // length
    check_measure(document.optional("measures", Record), "blank", percentages // len(words), found)
    check_rating(document, min(points // (8 * len(words)), 100), found)


def blanks_when_reached(
    words: list[ListedWord], given: set[Cell]
) -> Iterator[tuple[ListedWord, int]]:
    """Each word in the solver's order, with how many of its letters are blank by then."""
    words = sorted(
        words, key=lambda w: (w.direction == "S", w.record.required("number", fields.integer))
    )
    words_at: dict[Cell, list[int]] = defaultdict(list)  # Only for the cells that are still blank.
    for i, word in enumerate(words):
        for cell in word.place:
            if cell not in given:
                words_at[cell].append(i)
    known = [len(given.intersection(word.place)) for word in words]
    for _ in words:
        i = known.index(max(known))
        yield words[i], len(words[i].letters) - known[i]
        for cell in words[i].place:
            for crossing in words_at.pop(cell, ()):
                known[crossing] += 1
        known[i] = -1  # It has no blank cell left to raise this, so it is never taken again.
