"""Choosing letters to print, so that a sheet's grid can be filled in only one way.

A game says whether a word belongs in the grid, but paper cannot. So each place starts with every
word of its length, bonus words too. Words are struck out where no crossing word agrees with them,
or another place must have them. While any place has a choice, one more letter is printed.
That is never a word's last blank, while any other letter would help.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from gridproof._base.geometry import Letter, Letters, Position

Choices = dict[tuple[Position, ...], list[Letters]]  # the words that may go in each place


def _narrowed(choices: Choices, printed: Mapping[Position, Letter]) -> Choices:
    """Return the choices that are left when no more words can be struck out."""
    while True:
        allowed = {cell: {letter} for cell, letter in printed.items()}
        for cells, words in choices.items():
            for cell, letters in zip(cells, zip(*words, strict=True), strict=True):
                allowed[cell] = allowed.get(cell, set(letters)).intersection(letters)
        settled = {words[0] for words in choices.values() if len(words) == 1}
        left = {
            cells: [
                word
                for word in words
                if (len(words) == 1 or word not in settled)
                and all(letter in allowed[cell] for cell, letter in zip(cells, word, strict=True))
            ]
            for cells, words in choices.items()
        }
        if left == choices:
            return left
        choices = left


def letters_to_print(
    places: Sequence[Sequence[Position]],
    answer: Mapping[Position, Letter],
    words: Collection[Letters],
    already: Collection[Position],
) -> dict[Position, Letter]:
    """Return the letters `already` printed, and enough others to leave only the answer."""
    # In the order of their words, so that a grid gets the same letters however it is turned.
    places = sorted(places, key=lambda cells: [answer[cell] for cell in cells])
    choices = {tuple(cells): [w for w in words if len(w) == len(cells)] for cells in places}
    printed = {cell: answer[cell] for cell in already}
    while True:
        choices = _narrowed(choices, printed)
        struck_out = Counter(
            cell
            for cells, left in choices.items()
            for word in left
            for cell, letter in zip(cells, word, strict=True)
            if letter != answer[cell]
        )
        if not struck_out:
            break
        blanks = ([cell for cell in cells if cell not in printed] for cells in places)
        last = {cells[0] for cells in blanks if len(cells) == 1}
        helpful = (cell for cells in places for cell in cells if cell in struck_out)
        cell = max(helpful, key=lambda cell: (cell not in last, struck_out[cell]))
        printed[cell] = answer[cell]
    return printed
