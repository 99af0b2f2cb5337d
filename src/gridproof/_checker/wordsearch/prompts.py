"""The claims about prompts: the clues or scrambles that a sheet prints in place of its words."""

from collections import defaultdict

from gridproof._checker import fields

from ..fields import MalformedError, Record, later_field
from ..grids import Letters, as_read
from ..report import Findings, quote, where
from ..resources import Resources
from ..words import (
    ListedWord,
    clue_of,
    picture_of,
    prompt_of,
    warn_of_clues_that_hold_answers,
    warn_of_odd_pictures,
)
from .places import Places

_read_indices = fields.list_of(fields.integer)


def check_printed_list(document: Record, words: list[ListedWord], found: Findings) -> None:
    """Check that the list beside the grid has something to show for each word but bonus ones."""
    show = document.optional("show", fields.one_of("words", "clues", "scrambled", "none"))
    any_printed = False
    for word in words:
        scramble = word.record.optional("scramble", fields.letters)
        if scramble:
            check_scramble(word, scramble, found)
        if word.record.optional("bonus", fields.boolean):
            continue
        any_printed = True
        if show == "clues" and not (clue_of(word).strip() or picture_of(word)):
            found.faults.add(word.fault("missing-clue", "has no clue, but the list shows clues"))
        elif show == "scrambled" and not scramble:
            predicate = "has no scramble, but the list shows scrambles"
            found.faults.add(word.fault("missing-scramble", predicate))
    if not any_printed:
        found.refute("all-bonus", "Every word is a bonus word, so the list is empty.")


def check_scramble(word: ListedWord, scramble: Letters, found: Findings) -> None:
    """Check that a scramble puts its word's letters in another order, if there is another."""
    if sorted(scramble) != sorted(word.letters):
        flaw = "which isn't a rearrangement of its letters"
    elif scramble == word.letters and len(set(scramble)) > 1:
        flaw = "which is the word itself"
    else:
        return
    predicate = f"has the scramble {quote(''.join(scramble))}, {flaw}"
    found.faults.add(word.fault("wrong-scramble", predicate))


def check_prompts(document: Record, words: list[ListedWord], found: Findings) -> None:
    """Check the given letters, and that each printed clue or scramble leads to one word."""
    claimed = bool(later_field(document, "unique", fields.boolean, found))
    check_given_indices(words, found)
    warn_of_odd_pictures(words, found)
    show = document.optional("show", fields.string)
    if show in ("clues", "scrambled"):
        listed = [word for word in words if not word.record.optional("bonus", fields.boolean)]
        check_one_word_per_prompt(listed, show, claimed, found)
        if show == "clues":
            warn_of_clues_that_hold_answers(listed, found)


def check_given_indices(words: list[ListedWord], found: Findings) -> None:
    """Check that each word's given letters are a rising list of its own indices."""
    for word in words:
        claimed = later_field(word.record, "given", _read_indices, found)
        if claimed and claimed != _given(word):
            last = len(word.letters) - 1
            predicate = f"has given letters whose indices aren't a rising list within 0 to {last}"
            found.faults.add(word.fault("wrong-given", predicate))


def check_one_word_per_prompt(
    listed: list[ListedWord], show: str, claimed: bool, found: Findings
) -> None:
    """Check that no prompt fits another listed word. If that isn't claimed, only warn.

    A scramble that is itself another word needs no rule of its own: `check_scramble` shows that it
    rearranges its own word, so the two words have the same letters.
    """
    alike: dict[object, list[tuple[ListedWord, Letters]]] = defaultdict(list)
    for word in listed:
        letters = tuple(map(as_read, word.letters))
        if show == "clues":
            alike[prompt_of(clue_of(word), word), len(letters)].append((word, letters))
        else:
            alike[tuple(sorted(letters))].append((word, letters))

    into = found.faults if claimed else found.warnings
    prompt = "clue" if show == "clues" else "scramble"
    for group in alike.values():
        for word, letters in group:
            given = _given(word)
            for other, theirs in group:
                # The same word twice is `check_readings`' to report.
                if theirs != letters and all(theirs[i] == letters[i] for i in given):
                    predicate = f"has a {prompt} that also fits {quote(other.text)}"
                    into.add(word.fault("ambiguous-prompt", predicate))
                    break


def check_anagrams(document: Record, resources: Resources, places: Places, found: Findings) -> None:
    """Check that no other common word that fits a scramble and its given letters is in the grid.

    The word's own reverse reads in the cells that the key shows, so it is no second answer. If the
    document doesn't claim this, each case is a warning.
    """
    claimed = later_field(document, "anagrams", fields.string, found)
    common = resources.common_words(claimed)
    if common is None and claimed is not None:
        found.cannot_decide(
            "anagrams-unavailable",
            f"The puzzle's scrambles were cleared against the words {quote(claimed)}, which the "
            "checker wasn't given. Upgrade Gridproof.",
        )
    if common is None:
        return
    into = found.warnings if claimed is None else found.faults
    for word in places.words:
        if word.record.optional("bonus", fields.boolean):
            continue
        letters = tuple(map(as_read, word.letters))
        for other in common.made_of(letters):
            fits = all(other[i] == letters[i] for i in _given(word))
            if fits and other not in (letters, letters[::-1]):
                also = f"has a scramble that also makes {quote(''.join(other).upper())}"
                into.add_alike(
                    word.fault("rival-anagram", f"{also}, which reads {where(run)}", run)
                    for run in places.grid_lines.find(other)
                )


def _given(word: ListedWord) -> list[int]:
    """Return a word's `given` in order, without repeats or indices that it has no letter for."""
    try:
        given = word.record.optional("given", _read_indices) or ()
    except MalformedError:  # `check_given_indices` warns of it.
        return []
    return sorted({i for i in given if 0 <= i < len(word.letters)})
