"""Reading and writing a word search as .ipuz."""

from dataclasses import replace
from itertools import chain

from gridproof._base import limits
from gridproof._base.errors import quoted
from gridproof._base.geometry import DIRECTIONS, STEPS, Letter, Position, run
from gridproof._puzzle.exchange.extras import Extras
from gridproof._puzzle.exchange.ipuz import IpuzFile, positions, rebased
from gridproof._puzzle.exchange.refusals import (
    Imported,
    UnreadableError,
    cell_name,
    damaged,
    left_behind,
    no_solution,
    unsupported,
    within,
)
from gridproof._puzzle.exchange.texts import speller_of, spells
from gridproof._puzzle.exchange.values import array, text
from gridproof._words.wordlist import PlacedWord

from ..puzzle import WordSearch
from .finding import Finder, Places, plain, with_forced_readings

Cells = tuple[Position, ...]
Listed = list[tuple[str, Cells]]  # each word, and its cells if the file gives them


def read_ipuz(file: IpuzFile) -> Imported:
    if file.fields.get("zigzag") or file.fields.get("retrace"):
        raise unsupported("words that zigzag")
    listed, letters = _listed(file.fields.get("solution")), _letters(file)
    grid = tuple(tuple(letters.get((r, c)) for c in range(file.columns)) for r in range(file.rows))
    _, language, rtl = file.extras.writing(grid)
    entries = file.extras.restored(_entries(listed, letters, language), language)
    puzzle = WordSearch(
        grid=grid, words=entries, directions=(), title=file.title, language=language, rtl=rtl
    )
    if any(file.remarks):
        file.left.add("notes")
    return file.extras.document(_completed(puzzle, file.extras)), left_behind(file.left)


def _letters(file: IpuzFile) -> dict[Position, Letter]:
    letters = {}
    for at, cell in file.cells("puzzle"):
        if (letter := file.letter(cell, at)) == "":
            raise unsupported(f"a cell with no letter in it ({cell_name(at)})")
        if letter:
            letters[at] = letter
    distinct = set(letters.values())
    # A solver sees "a" and "A" as one letter, and so must the proof.
    if not file.extras and len(set(map(str.upper, distinct))) < len(distinct):
        file.left.add("lower case")
        return {at: letter.upper() for at, letter in letters.items()}
    return letters


def _listed(solution: object) -> Listed:
    if not solution:
        raise no_solution()
    solution = [solution] if isinstance(solution, str) else solution
    groups = solution if isinstance(solution, dict) else {}
    words = list(groups) or array(solution, "solution")
    within(len(words), limits.WORDSEARCH_WORDS, "words")
    texts = [text(word, "a word").strip() for word in words]
    within(max(map(len, texts)), limits.CLUE_CHARACTERS, "characters in one word")
    cells = list(map(_cells, groups.values())) or [()] * len(texts)
    return list(zip(texts, cells, strict=True))


def _cells(group: object) -> Cells:
    if isinstance(group, dict):
        if group.get("rect") and not group.get("cells"):
            raise unsupported("a word placed by a rectangle")
        group = group.get("cells")
    return positions(group or [], "a word's cells")


def _entries(listed: Listed, letters: dict[Position, Letter], language: str) -> list[PlacedWord]:
    def fit(base: int) -> tuple[int, int]:
        found = [(w, tuple(letters.get(at, "") for at in rebased(c, base))) for w, c in listed if c]
        on_grid = [(word, held) for word, held in found if all(held)]
        return sum(spells(word, held, language) for word, held in on_grid), len(on_grid)

    # Programs disagree on whether cells count from 0 or 1, so the grid has to decide.
    base = max((0, 1), key=fit)
    placed = [_placed(w, rebased(cells, base), letters) if cells else None for w, cells in listed]
    unplaced = [word for word, cells in listed if not cells]
    located = (
        _located(unplaced, letters, Places(filter(None, placed)), language) if unplaced else {}
    )
    return [entry or located[word] for entry, (word, _) in zip(placed, listed, strict=True)]


def _placed(word: str, cells: Cells, letters: dict[Position, Letter]) -> PlacedWord:
    if not all(at in letters for at in cells):
        raise damaged(f"{quoted(word)} runs outside the puzzle")
    step = (cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]) if cells[1:] else STEPS["E"]
    if step not in DIRECTIONS or list(cells) != run(cells[0], DIRECTIONS[step], len(cells)):
        raise unsupported(f"a word that bends or skips cells ({quoted(word)})")
    return PlacedWord(word, tuple(letters[at] for at in cells), cells[0], DIRECTIONS[step])


def _located(
    words: list[str], letters: dict[Position, Letter], taken: Places, language: str
) -> dict[str, PlacedWord]:
    """Longest first, so that CAT is put in a place of its own rather than inside CATS."""
    finder, speller, located = Finder(letters), speller_of(language), {}
    for word in sorted(dict.fromkeys(words), key=lambda word: -len(plain(word))):
        forms = dict.fromkeys([plain(word), plain("".join(speller.spell(word)))])
        places = chain.from_iterable(finder.places(word, form) for form in forms)
        if not (first := next(places, None)):
            raise UnreadableError(
                f"lists {quoted(word)}, which is nowhere in its grid. Mend the list or the grid."
            )
        located[word] = next((p for p in chain([first], places) if not taken.hides(p)), first)
        within(len(located[word].letters), limits.WORD_LETTERS, "letters in one word")
        taken.add(located[word])
    return located


def _completed(puzzle: WordSearch, extras: Extras) -> WordSearch:
    entries = tuple(entry._replace(clue=extras.clue(entry)) for entry in puzzle.words)
    directions = [entry.direction for entry in entries]
    current = extras.describes(puzzle)
    if current:
        directions = extras.directions() or directions
    if current and any(map(extras.also, entries)):
        entries = tuple(entry._replace(also=extras.also(entry)) for entry in entries)
    else:
        entries = with_forced_readings(entries)
    return replace(puzzle, words=entries, directions=tuple(d for d in STEPS if d in directions))
