"""The proof of a worksheet: each listed word answers exactly one item."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from .. import fields
from ..fields import Record, check_rating
from ..grids import Grid, Letters
from ..report import Findings, quote
from ..resources import Resources
from ..words import Spelling, duplicate_fault, gist, holds_word, unaccented
from .items import BLANK, LETTER_ACTIVITIES, MAX_ITEMS, Item, as_printed, read_items

GAP = "____"
DEFAULT_LEVEL = 3


def check_worksheet(document: Record, grid: Grid, resources: Resources, found: Findings) -> object:
    """Check every claim of a worksheet, and return its answer key."""
    activity = document.required(
        "activity", fields.one_of("match", "sentences", *LETTER_ACTIVITIES)
    )
    items = read_items(document, activity)
    bank = document.optional("bank", fields.list_of(fields.string, MAX_ITEMS, "words")) or []
    check_answers(document, items, found)
    check_given(items, found)
    check_bank(items, bank, found)
    if activity in LETTER_ACTIVITIES:
        check_cells(items, found)
    if activity == "missing-letters":
        check_blanks(items, found)
        check_one_word_per_pattern(items, found)
    elif activity == "unscramble":
        check_scrambles(items, found)
        check_told_apart(items, lambda item: tuple(sorted(item.letters)), found)
    else:
        check_clues(items, activity, found)
        check_told_apart(items, _clue_or_picture, found)

    level = document.optional("level", fields.one_to_five) or DEFAULT_LEVEL
    letter_count = sum(len(item.letters) for item in items)
    check_rating(document, min(100, 10 * level + 3 * letter_count // len(items)), found)

    key = [activity, [[item.letters, item.cells or ""] for item in items]]
    if activity == "match":
        check_none_beside_its_prompt(items, bank, found)
        return [*key, bank]
    return key


def check_answers(document: Record, items: list[Item], found: Findings) -> None:
    """Check that each item's letters spell its answer, and that no word answers two items."""
    spelling = Spelling(document)
    firsts: dict[str, Item] = {}
    for item in items:
        joined = "".join(item.letters)
        if not spelling.spells(item.letters, item.answer):
            predicate = f"isn't what its letters, {quote(joined)}, spell"
            found.faults.add(item.fault("misspelled", predicate))
        first = firsts.setdefault(joined, item)
        if first is not item:
            found.faults.add(duplicate_fault(item.answer, first.answer))


def check_given(items: list[Item], found: Findings) -> None:
    """Check that the letters given with an item are the opening letters of its answer."""
    for item in items:
        if not item.opens_with(item.given):
            predicate = f"doesn't start with its given letters, {quote(item.given)}"
            found.faults.add(item.fault("wrong-given", predicate))


def check_bank(items: list[Item], bank: list[str], found: Findings) -> None:
    """Check that the bank, if there is one, holds each answer once and nothing else."""
    if not bank:
        return
    answers, listed = Counter(item.answer for item in items), Counter(bank)
    for word in answers - listed:
        found.refute("wrong-bank", f"The bank lacks the answer {quote(word)}.")
    for word in listed - answers:
        found.refute("wrong-bank", f"The bank has a {quote(word)} that answers no item.")


def check_none_beside_its_prompt(items: list[Item], bank: list[str], found: Findings) -> None:
    """Check that no word of a matching sheet is printed in the same row as its own prompt."""
    for item, beside in zip(items, bank, strict=False):  # `check_bank` reports a wrong length.
        if beside == item.answer and len(items) > 1:
            found.faults.add(item.fault("beside-own-prompt", "stands beside its own prompt"))


def check_cells(items: list[Item], found: Findings) -> None:
    """Check that each prompt reads the same as its cells."""
    for item in items:
        joined = "".join(item.cells)
        if as_printed(item.prompt) != as_printed(joined):
            predicate = f"has the prompt {quote(item.prompt)}, but its cells read {quote(joined)}"
            found.faults.add(item.fault("wrong-cells", predicate))


def check_blanks(items: list[Item], found: Findings) -> None:
    """Check that each prompt is its own answer with one or more letters hidden."""
    for item in items:
        if not _fits(item.cells, item.letters):
            found.faults.add(item.fault("wrong-prompt", f"doesn't fit {quote(item.prompt)}"))
        elif BLANK not in item.cells:
            found.faults.add(item.fault("wrong-prompt", "has no letter hidden"))


def check_one_word_per_pattern(items: list[Item], found: Findings) -> None:
    """Check that each prompt with blanks fits no other listed word, if any blank can do that.

    Where none can, its rivals must all be used up by other items. Striking out the answers that
    are settled, until no more are, decides this: if every prompt that remains has a rival that
    remains, following the rivals leads round a circle, which is a second way to fill the sheet.
    """
    unsettled = {
        item: [
            other
            for other in items
            if other.letters != item.letters
            and _fits(item.cells, other.letters)
            and other.opens_with(item.given)
        ]
        for item in items
    }
    avoidable = [item for item in unsettled if unsettled[item] and _has_telling_blank(item, items)]
    ambiguous = {item: unsettled[item][0] for item in avoidable}
    while settled := [item for item in unsettled if unsettled.keys().isdisjoint(unsettled[item])]:
        for item in settled:
            del unsettled[item]
    for item, rivals in unsettled.items():
        ambiguous[item] = next(rival for rival in rivals if rival in unsettled)
    for item, rival in ambiguous.items():
        _refute_ambiguous(item, rival, found)


def _fits(cells: Letters, letters: Letters) -> bool:
    return len(cells) == len(letters) and all(
        cell in (BLANK, letter) for cell, letter in zip(cells, letters, strict=True)
    )


def _has_telling_blank(item: Item, items: list[Item]) -> bool:
    """Return whether some letter of the answer could be hidden, and no other word would fit."""
    shared = set()
    for other in items:
        if len(other.letters) == len(item.letters):
            differing = [i for i, letter in enumerate(other.letters) if letter != item.letters[i]]
            if len(differing) == 1:
                shared.update(differing)
    return len(shared) < len(item.letters)


def check_scrambles(items: list[Item], found: Findings) -> None:
    """Check that each prompt puts its answer's letters in another order, if there is another."""
    for item in items:
        if sorted(item.cells) != sorted(item.letters):
            flaw = "which isn't a rearrangement of its letters"
        elif item.cells == item.letters and len(set(item.cells)) > 1:
            flaw = "which is the word itself"
        else:
            continue
        predicate = f"has the scramble {quote(item.prompt)}, {flaw}"
        found.faults.add(item.fault("wrong-scramble", predicate))


def check_clues(items: list[Item], activity: str, found: Findings) -> None:
    """Check that each item has a clue, a picture or a sentence with a gap, without its answer."""
    for item in items:
        if activity == "sentences" and GAP not in item.prompt:
            found.faults.add(item.fault("missing-gap", f"has a sentence with no {GAP} in it"))
        if not _clue_or_picture(item):
            found.faults.add(item.fault("missing-clue", "has nothing in its prompt to go by"))
        if holds_word(unaccented(item.prompt), unaccented(item.answer)):
            predicate = f"is given away by its own prompt, {quote(item.prompt)}"
            found.faults.add(item.fault("clue-holds-answer", predicate))


def _clue_or_picture(item: Item) -> str:
    """Return an item's text, or else its picture, in a form that is equal for prompts alike."""
    picture = item.picture
    return gist(item.prompt) or (picture if picture.startswith("data:") else gist(picture))


def check_told_apart(
    items: list[Item], prompt_of: Callable[[Item], Hashable], found: Findings
) -> None:
    """Check that, among items whose prompts are alike, each one's given letters open no other."""
    alike: dict[Hashable, list[Item]] = defaultdict(list)
    for item in items:
        alike[prompt_of(item)].append(item)
    for group in alike.values():
        for item in group:
            for other in group:
                # The same word twice is `check_answers`' to report.
                if other.letters != item.letters and other.opens_with(item.given):
                    _refute_ambiguous(item, other, found)
                    break


def _refute_ambiguous(item: Item, rival: Item, found: Findings) -> None:
    predicate = f"has a prompt that also fits {quote(rival.answer)}"
    found.faults.add(item.fault("ambiguous-prompt", predicate))
