"""Finding the words and titles that come more than once in a book."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridproof._base.errors import listing, quoted
from gridproof._base.geometry import Letters
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._words.wordlist import AnyWord

from .manuscript import BookPuzzle

MOST_TITLES_NAMED = 8


def _words(each: BookPuzzle) -> Sequence[AnyWord]:
    return each.puzzle.words if isinstance(each.puzzle, ListPuzzle) else ()


def _repeats(contents: Sequence[BookPuzzle]) -> Iterator[tuple[int, list[str], int]]:
    """Yield each puzzle that repeats words: its index, those words, and where the first was."""
    first_use: dict[Letters, int] = {}
    for index, each in enumerate(contents):
        again = [w for w in _words(each) if first_use.setdefault(w.letters, index) != index]
        if again:
            yield index, [word.text for word in again], first_use[again[0].letters]


def repeated_words(contents: Sequence[BookPuzzle]) -> list[str]:
    """Return a mistake for each entry that uses a word again, for a book that forbids that."""
    mistakes: dict[str, str] = {}
    for index, words, earlier in _repeats(contents):
        place = contents[index].place
        mistakes.setdefault(
            place,
            f"{place}: it repeats {listing(words)}, and `repeats` is off. {quoted(words[0])} is "
            f"first in {contents[earlier].place}. Give other words, or make fewer puzzles.",
        )
    return list(mistakes.values())


def notes_on_repeats(contents: Sequence[BookPuzzle]) -> Iterator[str]:
    """Yield a note on the share of words that are repeats, and one that names repeated titles."""
    if again := sum(len(words) for _, words, _ in _repeats(contents)):
        total = sum(len(_words(each)) for each in contents)
        yield (
            f"Repeated words: {again:,} of the book's {total:,} ({again / total:.1%}) were in an "
            "earlier puzzle. To forbid that, give `repeats=False`."
        )
    titles = Counter(each.puzzle.title for each in contents if each.puzzle.title)
    if named := [f"{quoted(title)} {n:,} times" for title, n in titles.most_common() if n > 1]:
        more = len(named) - MOST_TITLES_NAMED
        rest = f", and {more:,} more" if more > 0 else ""
        yield f"Repeated titles: {', '.join(named[:MOST_TITLES_NAMED])}{rest}."
