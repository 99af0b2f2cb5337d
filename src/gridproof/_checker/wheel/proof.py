"""The proof of a letter wheel: its grid and its bonus list hold just the words of its ring."""

from collections import Counter
from itertools import combinations, pairwise

from gridproof._checker import fields

from ..crossword.proof import (
    check_groups,
    check_numbers,
    check_runs,
    check_trimmed,
    is_right_to_left,
)
from ..fields import Record, check_rating
from ..grids import Grid, Letters, letter_cells, on_grid
from ..report import Fault, Findings, StageFacts, quote
from ..resources import (
    SHORTEST_SCORING_WORD,
    Dictionary,
    Resources,
    claimed_blocklist,
    claimed_dictionary,
    read_list_claim,
)
from ..words import ListedWord, answer_key, check_spelling, duplicate_fault, read_words

SMALLEST_RING, LARGEST_RING = 3, 8


def check_wheel(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    """Check every claim of a letter wheel, and return its answer key."""
    ring = document.required("letters", _read_ring)
    words = read_words(document, grid)
    bonus = document.required("bonus", fields.list_of(fields.string))
    claimed_hash = document.part("proof").optional("dictionary", fields.string)
    rtl = is_right_to_left(document, words)
    cells = letter_cells(grid)

    runs = check_runs(grid, words, rtl, found)
    check_groups(None, cells, found)
    check_trimmed(grid, cells, found)
    check_numbers([word for word in words if "number" in word.record.fields], runs, rtl, found)
    check_spelling(document, words, found)
    check_ring_spells_words(ring, words, found)
    check_no_repeated_word(words, found)
    if dictionary := claimed_dictionary(claimed_hash, resources, found, or_latest=True):
        check_words_are_in_dictionary(words, dictionary, found)
        check_bonus(bonus, ring, words, dictionary, found)
    if "proof" in document.fields:
        check_ring_is_shuffled(ring, words, found)
    check_no_rude_word(document, ring, words, bonus, resources, found)
    check_rating(document, rating_in_tenths(ring, words, bonus), found)
    return _answer_key(ring, words)


def read_wheel_stage(document: Record, grid: Grid) -> StageFacts:
    """Return what a pack needs to know of a wheel, without proving it."""
    ring = document.required("letters", _read_ring)
    key = _answer_key(ring, read_words(document, grid))
    return StageFacts(key, unshared={"ring": tuple(sorted(ring))})


def _read_ring(value: object, name: str) -> Letters:
    if not SMALLEST_RING <= len(fields.array(value, name)) <= LARGEST_RING:
        raise fields.wrong_value(value, name, f"{SMALLEST_RING} to {LARGEST_RING} letters")
    return fields.letters(value, name)


def _answer_key(ring: Letters, words: list[ListedWord]) -> object:
    return [sorted(ring), answer_key(words)]


def check_ring_spells_words(ring: Letters, words: list[ListedWord], found: Findings) -> None:
    """Check that the ring spells each word of the grid, and that one uses all of its letters."""
    in_ring = Counter(ring)
    for word in words:
        if lacking := Counter(word.letters) - in_ring:
            short = ", ".join(map(quote, lacking))
            predicate = f"can't be spelled from the ring, which is short of {short}"
            found.faults.add(word.fault("not-in-ring", predicate))
    if not any(Counter(word.letters) == in_ring for word in words):
        message = f"No word of the grid uses the whole ring, {quote(''.join(ring))}."
        found.refute("no-whole-word", message)


def check_no_repeated_word(words: list[ListedWord], found: Findings) -> None:
    """Check that no two words of the grid have the same letters in the same order."""
    firsts: dict[Letters, ListedWord] = {}
    for word in words:
        if (first := firsts.setdefault(word.letters, word)) is not word:
            found.faults.add(duplicate_fault(word.text, first.text, on_grid(word.grid, word.place)))


def check_words_are_in_dictionary(
    words: list[ListedWord], dictionary: Dictionary, found: Findings
) -> None:
    """Check that each word of the grid is in the dictionary."""
    for word in words:
        if word.letters not in dictionary:
            found.faults.add(word.fault("not-a-word", "isn't in the dictionary"))


def check_bonus(
    bonus: list[str],
    ring: Letters,
    words: list[ListedWord],
    dictionary: Dictionary,
    found: Findings,
) -> None:
    """Check that the bonus list is the ring's words that the grid lacks, sorted and each once."""
    spelled = {
        "".join(word)
        for length in range(SHORTEST_SCORING_WORD, len(ring) + 1)
        for letters in combinations(ring, length)
        for word in dictionary.made_of(letters)
    }
    in_grid = {"".join(word.letters) for word in words}
    listed = set(bonus)
    for code, texts, predicate in (
        ("bonus-missing", spelled - in_grid - listed, "is a word of the ring, but isn't listed"),
        ("bonus-in-grid", listed & in_grid, "is a bonus word, but is in the grid too"),
        (
            "bonus-not-spelled",
            listed - spelled - in_grid,
            "is a bonus word, but is no dictionary word, in capitals, that the ring spells",
        ),
    ):
        for text in sorted(texts):
            found.faults.add(Fault(code, f"{quote(text)} {predicate}.", (), text))
    for before, after in pairwise(bonus):
        if before == after:
            found.refute("bonus-repeated", f"The bonus list has {quote(after)} more than once.")
        elif before > after:
            message = f"The bonus list isn't sorted: {quote(before)} is before {quote(after)}."
            found.refute("bonus-unsorted", message)


def check_ring_is_shuffled(ring: Letters, words: list[ListedWord], found: Findings) -> None:
    """Check that the ring, read clockwise from its first letter, is no word of the grid."""
    for word in words:
        if word.letters == ring:
            predicate = "is given away by the ring, whose letters are in just that order"
            found.faults.add(word.fault("ring-shows-answer", predicate))


def check_no_rude_word(
    document: Record,
    ring: Letters,
    words: list[ListedWord],
    bonus: list[str],
    resources: Resources,
    found: Findings,
) -> None:
    """Check that no word of the wheel's block list is an answer, or reads round the ring."""
    claim = document.optional("blocklist", read_list_claim)
    if claim is None or (blocklist := claimed_blocklist(claim, resources, found)) is None:
        return
    for shown, predicate in (
        ({word.letters for word in words}, "is in the grid"),
        ({word for text in bonus for word in _as_letters(text, ring)}, "is a bonus word"),
        (_arcs(ring), "reads round the ring"),
    ):
        for word in sorted(word for word in shown if word in blocklist.words):
            # A word added to the list since the wheel was made never refutes it.
            into = found.faults if blocklist.words[word] <= claim.version else found.warnings
            text = "".join(word)
            into.add(Fault("rude-word", f"The rude word {quote(text)} {predicate}.", (), text))


def _as_letters(text: str, unused: Letters) -> set[Letters]:
    """Return each way to spell the text from these letters, which may be several characters."""
    if not text:
        return {()}
    ways = set()
    for letter in set(unused):
        if text.startswith(letter):
            i = unused.index(letter)
            rests = _as_letters(text.removeprefix(letter), unused[:i] + unused[i + 1 :])
            ways |= {(letter, *rest) for rest in rests}
    return ways


def _arcs(ring: Letters) -> set[Letters]:
    """Return each run of neighbouring letters of the ring, in both directions."""
    return {
        (way + way)[start : start + length]
        for way in (ring, ring[::-1])
        for start in range(len(ring))
        for length in range(1, len(ring) + 1)
    }


def rating_in_tenths(ring: Letters, words: list[ListedWord], bonus: list[str]) -> int:
    """Return a rating that grows with the ring, the grid, and the words that can lead astray."""
    letters = sum(len(word.letters) for word in words)
    points = 10 * (len(ring) - SMALLEST_RING) + 2 * len(words) + letters // 4
    points += min(10, len(bonus) // 6) - 6
    return max(0, min(points, 100))
