"""Finding, before any search, the words that can never be part of the crossword."""

from collections.abc import Sequence

from gridproof._base.errors import GridproofError, InputError, NoPuzzleError, listing
from gridproof._base.geometry import Letter, Size
from gridproof._words.wordlist import Word

from ..grid import LeftOut

LetterSet = int  # one bit for each distinct letter of the list, however many there are
_MOST_GROUPS_NAMED = 6
WAYS_OUT = (
    "or give `groups=True` to keep every word in separate pieces, "
    "or `partial=True` to leave out what does not fit."
)
_WAY_OUT = "or give `partial=True` to make a puzzle from the rest."


def islands(words: Sequence[Word]) -> list[list[Word]]:
    """The words in groups that share no letter, the largest group first."""
    bits: dict[Letter, LetterSet] = {}
    groups: dict[LetterSet, list[int]] = {}
    for index, word in enumerate(words):
        letters = 0
        for letter in word.letters:
            letters |= bits.setdefault(letter, 1 << len(bits))
        members = [index]
        for other in [other for other in groups if other & letters]:
            members += groups.pop(other)
            letters |= other
        groups[letters] = members
    found = [[words[index] for index in group] for group in sorted(map(sorted, groups.values()))]
    return sorted(found, key=lambda group: (-len(group), -sum(len(w.letters) for w in group)))


def _texts(words: Sequence[Word]) -> list[str]:
    return [word.text for word in words]


def _apart(main: list[Word], others: list[list[Word]]) -> NoPuzzleError:
    sentences = [
        f"{listing(_texts(group))} share no letter with {listing(_texts(main))}"
        if len(group) > 1
        else f"{listing(_texts(group))} shares no letter with any other word"
        for group in others[:_MOST_GROUPS_NAMED]
    ]
    texts = [word.text for group in others for word in group]
    if more := [word.text for group in others[_MOST_GROUPS_NAMED:] for word in group]:
        sentences.append(f"{listing(more)} cannot join either")
    advice = f"Add a word that links them, {WAYS_OUT}"
    return NoPuzzleError(f"{'; '.join(sentences)}. {advice}", texts, impossible=True)


def joinable(
    words: Sequence[Word], cap: Size, partial: bool, groups: bool
) -> tuple[list[Word], list[LeftOut]]:
    """The words to lay out. Any other is an error, unless the puzzle may be partial."""
    short = [word.text for word in words if len(word.letters) < 2]
    long = [word.text for word in words if len(word.letters) > max(cap)]
    usable = [word for word in words if 2 <= len(word.letters) <= max(cap)]
    main, *others = [usable] if groups or not usable else islands(usable)
    errors: list[GridproofError] = []
    if short:
        message = (
            f"A crossword cannot hold a one-letter word: {listing(short)}. Remove it, {_WAY_OUT}"
        )
        errors.append(InputError(message, short))
    if long:
        longest = max(len(word.letters) for word in words)
        message = (
            f"{listing(long)} cannot fit within {cap}. Give a `size` of {longest} or "
            f"more, {_WAY_OUT}"
        )
        errors.append(NoPuzzleError(message, long, impossible=True))
    if others:
        errors.append(_apart(main, others))
    if errors and not (partial and main):
        raise errors[0]
    return main, [
        *(LeftOut(text, "it has only one letter") for text in short),
        *(LeftOut(text, f"it cannot fit within {cap}") for text in long),
        *(
            LeftOut(w.text, "it shares no letter with the puzzle")
            for group in others
            for w in group
        ),
    ]
