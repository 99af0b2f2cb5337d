"""The claims about prompts: the clues or scrambles that a sheet prints in place of its words."""

from collections import defaultdict

from ..common import fields
from ..common.clues import clue_of, look_of, warn_of_clues_that_hold_answers, warn_of_odd_pictures
from ..common.fields import MalformedError, Record
from ..common.geometry import Letters
from ..common.later_fields import later_field
from ..common.lines import as_read
from ..common.report import Findings, quote, where
from ..common.resources import CommonWords
from ..common.words import ListedWord
from .places import Places

_read_indices = fields.list_of(fields.integer)


def check_prompts(document: Record, words: list[ListedWord], found: Findings) -> None:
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
    for word in words:
        if "given" not in word.record.fields:
            continue
        claimed = later_field(word.record, "given", _read_indices, found)
        if claimed and claimed != _given(word):
            last = len(word.letters) - 1
            predicate = f"has given letters whose indices aren't a rising list within 0 to {last}"
            found.faults.add(word.fault("wrong-given", predicate))


def check_one_word_per_prompt(
    listed: list[ListedWord], show: str, claimed: bool, found: Findings
) -> None:
    """No prompt fits another listed word. If that isn't claimed, each case is a warning.

    A scramble that is itself another word needs no rule of its own: `check_scramble` shows that
    it rearranges its own word, so the two words have the same letters.
    """
    alike: dict[object, list[tuple[ListedWord, Letters]]] = defaultdict(list)
    for word in listed:
        letters = tuple(map(as_read, word.letters))
        shown = (
            (look_of(clue_of(word), word), len(letters))
            if show == "clues"
            else tuple(sorted(letters))
        )
        alike[shown].append((word, letters))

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


def check_anagrams(
    document: Record, common: CommonWords | None, places: Places, found: Findings
) -> None:
    """No other common word that fits a scramble and its given letters reads in the grid.

    The word's own reverse reads in the cells that the key shows, so it is no second answer.
    If the document doesn't claim this, each case is a warning.
    """
    claimed = later_field(document, "anagrams", fields.string, found)
    if claimed is not None and (common is None or common.name != claimed):
        found.cannot_decide(
            "anagrams-unavailable",
            f"The puzzle's scrambles were cleared against the words {quote(claimed)}, which the "
            "checker wasn't given. Upgrade Gridproof.",
        )
        return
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
    """The word's `given` in order, without repeats or indices that it has no letter for."""
    try:
        given = word.record.optional("given", _read_indices) or ()
    except MalformedError:  # `check_given_indices` warns of it.
        return []
    return sorted({i for i in given if 0 <= i < len(word.letters)})
