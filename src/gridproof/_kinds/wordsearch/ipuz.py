"""Reading a word search from an .ipuz file, which may not say where its words lie."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from unicodedata import category, normalize

from gridproof._base import limits
from gridproof._base.errors import quoted
from gridproof._base.geometry import DIRECTIONS, STEPS, Direction, Letter, Position, run
from gridproof._puzzle.exchange.extras import Extras, speller_of, spells
from gridproof._puzzle.exchange.ipuz import IpuzFile, positions, rebased
from gridproof._puzzle.exchange.refusals import (
    Imported,
    UnreadableError,
    array,
    cell_name,
    damaged,
    left_behind,
    no_solution,
    text,
    unsupported,
    within,
)
from gridproof._words.wordlist import PlacedWord

from .puzzle import WordSearch
from .readings import Coverage, offsets, straight_lines, with_inner_readings

Cells = tuple[Position, ...]
Listed = list[tuple[str, Cells]]  # each word, and its cells if the file gives them


def read_ipuz(file: IpuzFile) -> Imported:
    """Return the file's word search as a document, with notes on what was left out."""
    if file.fields.get("zigzag") or file.fields.get("retrace"):
        raise unsupported("words that zigzag")
    listed, letters = _listed(file.fields.get("solution")), _letters(file)
    grid = tuple(tuple(letters.get((r, c)) for c in range(file.columns)) for r in range(file.rows))
    _, language, rtl = file.extras.writing(grid)
    words = file.extras.restored(_placed_words(listed, letters, language), language)
    puzzle = WordSearch(
        grid=grid, words=words, directions=(), title=file.title, language=language, rtl=rtl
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
    """Return each word in the file's `solution` field, with its cells if it has any."""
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


def _placed_words(
    listed: Listed, letters: dict[Position, Letter], language: str
) -> list[PlacedWord]:
    """Return each listed word in its place, searching the grid for those that have no cells."""

    def fit(base: int) -> tuple[int, int]:
        found = [(w, tuple(letters.get(at, "") for at in rebased(c, base))) for w, c in listed if c]
        on_grid = [(word, held) for word, held in found if all(held)]
        return sum(spells(word, held, language) for word, held in on_grid), len(on_grid)

    # Programs disagree on whether cells count from 0 or 1, so the grid has to decide.
    base = max((0, 1), key=fit)
    placed = [_placed(w, rebased(cells, base), letters) if cells else None for w, cells in listed]
    unplaced = [word for word, cells in listed if not cells]
    located = (
        _located(unplaced, letters, Coverage(filter(None, placed)), language) if unplaced else {}
    )
    return [place or located[word] for place, (word, _) in zip(placed, listed, strict=True)]


def _placed(word: str, cells: Cells, letters: dict[Position, Letter]) -> PlacedWord:
    if not all(at in letters for at in cells):
        raise damaged(f"{quoted(word)} runs outside the puzzle")
    step = (cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]) if cells[1:] else STEPS["E"]
    if step not in DIRECTIONS or list(cells) != run(cells[0], DIRECTIONS[step], len(cells)):
        raise unsupported(f"a word that bends or skips cells ({quoted(word)})")
    return PlacedWord(word, tuple(letters[at] for at in cells), cells[0], DIRECTIONS[step])


def _folded(text: str) -> str:
    """Return the text without case, spaces or punctuation. Marks stay, because Ñ is not N."""
    folded = normalize("NFC", text.upper().casefold())
    return "".join(c for c in folded if not category(c).startswith(("Z", "P", "Cc")))


class _GridText:
    """Joins every line of a grid, in every direction, into one string that can be searched."""

    def __init__(self, letters: dict[Position, Letter]) -> None:
        self._letters = letters
        # A cell can hold several characters, so a match must begin and end on these offsets.
        self._starts: dict[int, tuple[Direction, list[Position], int]] = {}
        self._ends: dict[int, int] = {}
        forms = {letter: _folded(letter) or "\n" for letter in set(letters.values())}
        pieces, offset = [], 0
        for direction in STEPS:
            for line in straight_lines(letters, direction):
                for i, at in enumerate(line):
                    pieces.append(forms[letters[at]])
                    self._starts[offset] = direction, line, i
                    offset += len(pieces[-1])
                    self._ends[offset] = i + 1
                pieces.append("\n")
                offset += 1
        self._text = "".join(pieces)

    def places(self, word: str, form: str) -> Iterator[PlacedWord]:
        """Yield the word in each place where the grid spells this folded form of it."""
        for offset in offsets(self._text, form) if form else ():
            if offset in self._starts and (end := self._ends.get(offset + len(form))):
                direction, line, start = self._starts[offset]
                letters = tuple(self._letters[at] for at in line[start:end])
                yield PlacedWord(word, letters, line[start], direction)


def _located(
    words: list[str], letters: dict[Position, Letter], taken: Coverage, language: str
) -> dict[str, PlacedWord]:
    """Find each word in the grid, longest first, so that CAT is not put inside CATS."""
    grid_text, speller, located = _GridText(letters), speller_of(language), {}
    for word in sorted(dict.fromkeys(words), key=lambda word: -len(_folded(word))):
        forms = dict.fromkeys([_folded(word), _folded("".join(speller.spell(word)))])
        places = chain.from_iterable(grid_text.places(word, form) for form in forms)
        if not (first := next(places, None)):
            raise UnreadableError(
                f"lists {quoted(word)}, which is nowhere in its grid. Mend the list or the grid."
            )
        located[word] = next(
            (p for p in chain([first], places) if not taken.contains(p.cells)), first
        )
        within(len(located[word].letters), limits.WORD_LETTERS, "letters in one word")
        taken.add(located[word])
    return located


def _completed(puzzle: WordSearch, extras: Extras) -> WordSearch:
    """Return the puzzle with its clues, its directions and its words' other readings."""
    words = tuple(word._replace(clue=extras.clue(word)) for word in puzzle.words)
    directions = [word.direction for word in words]
    current = extras.describes(puzzle)
    if current:
        directions = extras.directions() or directions
    if current and any(map(extras.also, words)):
        words = tuple(word._replace(also=extras.also(word)) for word in words)
    else:
        words = with_inner_readings(words)
    return replace(puzzle, words=words, directions=tuple(d for d in STEPS if d in directions))
