"""A grid's cells, runs and letters, and the search for the places where a word reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from string import ascii_uppercase
from typing import cast
from unicodedata import category, name, normalize

Cell = tuple[int, int]  # Row and column, from 0.
Cells = tuple[Cell, ...]
Run = Cells  # Neighbouring cells in a straight line, in the order that they are read.
Letters = tuple[str, ...]  # A letter is what one cell holds, such as "A" or "IJ".
Grid = list[list[str | None]]  # None is a cell outside the puzzle.

STEPS = {
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
    "N": (-1, 0),
    "NE": (-1, 1),
}
# In `Lines`, this stands for a null cell and for the end of a line. No letter has this code.
GAP = "\0"
_NOWHERE = (-1, -1)
_A_TO_Z = frozenset(ascii_uppercase)
_CODES_OF_A_TO_Z = {form: letter for letter in _A_TO_Z for form in (letter, letter.lower())}
# Unicode's classes for marks, punctuation, spaces and invisible characters.
NOT_LETTERS = ("M", "P", "Z", "Cc", "Cf")


def run_from(at: Cell, direction: str, length: int) -> Run:
    (row, column), (down, across) = at, STEPS[direction]
    return tuple([(row + down * i, column + across * i) for i in range(length)])


def ends(run: Run) -> frozenset[Cell]:
    """Return a run's first and last cells, unordered, so that a palindrome reads only once."""
    return frozenset((run[0], run[-1]))


def on_grid(grid: Grid, cells: Cells) -> Cells:
    """Return those of the cells that lie within the grid's rows and columns."""
    rows, columns = len(grid), len(grid[0])
    return tuple([(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < columns])


def grid_spells(grid: Grid, run: Run, letters: Letters) -> bool:
    rows, columns = len(grid), len(grid[0])
    return tuple([grid[r][c] for r, c in run if 0 <= r < rows and 0 <= c < columns]) == letters


def letter_cells(grid: Grid) -> set[Cell]:
    return {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell is not None}


def in_reading_order(cells: Iterable[Cell], rtl: bool | None) -> Cells:
    across = -1 if rtl else 1
    return tuple(sorted(cells, key=lambda cell: (cell[0], across * cell[1])))


def connected_pieces(cells: set[Cell]) -> list[Cells]:
    """Return the groups of cells that are joined side to side, largest first."""
    unseen = set(cells)
    groups = []
    for start in sorted(cells):
        if start in unseen:
            unseen.remove(start)
            piece = [start]
            for r, c in piece:  # It grows as it is read.
                beside = unseen & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
                unseen -= beside
                piece += beside
            groups.append(tuple(sorted(piece)))
    return sorted(groups, key=len, reverse=True)


@lru_cache(maxsize=4096)
def as_read(letter: str) -> str:
    """Return a letter in a form that ignores its case and how its marks are encoded."""
    return normalize("NFC", letter.lower())


@lru_cache(maxsize=1024)
def plain_letters(letter: str) -> Letters:
    """Return a Latin cell's letters without their accents, and any other cell as it is."""
    if not (letter[0].isalpha() and name(letter[0], "").startswith("LATIN")):
        return (letter,)
    return tuple(c for c in normalize("NFD", letter.upper()) if category(c)[0] != "M")


def codes_for(letters: frozenset[str]) -> dict[str, str]:
    """Give each letter a one-character code, so that cells I, J never read as the letter IJ.

    The keys are each letter as given and as read. Letters that read alike share a code, and A to Z
    stand for themselves.
    """
    codes = _CODES_OF_A_TO_Z.copy()
    for number, letter in enumerate(letters - _A_TO_Z, 128):
        codes[letter] = codes.setdefault(as_read(letter), chr(number))
    return codes


@lru_cache(maxsize=16)
def _line_slices(rows: int, columns: int) -> tuple[list[slice], Cells]:
    """Return the slices that cut every line out of the rows, and the cell of each character."""
    # Lay the rows end to end with a gap after each. A step E, SW, S or SE is then a fixed
    # stride, and a line that leaves the grid's side lands on a gap.
    flat = [(row, column) for row in range(rows) for column in range(columns + 1)]
    strides = 1, columns, columns + 1, columns + 2
    slices = [slice(start, None, stride) for stride in strides for start in range(stride)]
    return slices, tuple(cell for part in slices for cell in (*flat[part], _NOWHERE))


@dataclass(frozen=True)
class Lines:
    """Holds a grid's rows, columns and diagonals as one string, in which to look for words.

    A reading of a word is a straight run of cells that spells it. Each letter has a code of one
    character and each line ends in a gap, so `str.find` finds every reading. Each line is there
    only one way round: looking for the word reversed as well covers the other four directions.
    """

    letters: frozenset[str]  # As the grid writes them.
    codes: dict[str, str]
    text: str  # `text[i]` is the code of the letter in `cells[i]`.
    cells: Cells

    @classmethod
    def of_grid(cls, grid: Grid) -> "Lines":
        held = set[str | None]().union(*grid)
        letters = frozenset(filter(None, held))
        codes = codes_for(letters)
        if held <= _A_TO_Z:
            rows = cast("Iterable[Iterable[str]]", grid)
        else:
            code_of: dict[str | None, str] = {None: GAP} | codes
            rows = [map(code_of.__getitem__, row) for row in grid]
        flat = GAP.join(map("".join, rows)) + GAP
        slices, cells = _line_slices(len(grid), len(grid[0]))
        return cls(letters, codes, GAP.join([flat[part] for part in slices]), cells)

    def only(self, places: dict[Run, Letters]) -> "Lines":
        """Return lines of just these runs, each given with the letters that it holds."""
        text = GAP.join([self.encode(letters) for letters in places.values()])
        cells = tuple(chain(*[(*run, _NOWHERE) for run in places]))
        return Lines(self.letters, self.codes, text, cells)

    @cached_property
    def plain(self) -> "Lines":
        """Return the same lines with no accents, and a character for each half of a digraph."""
        if all(plain_letters(letter) == (letter,) for letter in self.letters - _A_TO_Z):
            return self
        parts = {self.codes[letter]: plain_letters(letter) for letter in sorted(self.letters)}
        letters = frozenset(chain.from_iterable(parts.values()))
        codes = codes_for(letters)
        coded = {old: "".join(codes[part] for part in new) for old, new in parts.items()}
        coded[GAP] = GAP
        # A digraph keeps its own order whichever way its line is read, so take both ways.
        forwards = list(zip(self.text, self.cells, strict=False))
        both_ways = [*forwards, (GAP, _NOWHERE), *reversed(forwards)]
        text = "".join([coded[code] for code, _ in both_ways])
        cells = tuple([cell for code, cell in both_ways for _ in coded[code]])
        return Lines(letters, codes, text, cells)

    def encode(self, letters: Letters) -> str:
        """Return the letters' codes, or an empty string if one of the letters has none."""
        try:
            return "".join(map(self.codes.__getitem__, letters))
        except KeyError:
            codes = [self.codes.get(as_read(letter), "") for letter in letters]
            return "".join(codes) if all(codes) else ""

    def search_texts(self, letters: Letters) -> list[tuple[str, int]]:
        """Return what to look for in `text`, each with the step (1 or -1) that reads the word."""
        code = self.encode(letters)
        if code == code[::-1]:
            return [(code, 1)] if code else []
        return [(code, 1), (code[::-1], -1)]

    def reads(self, letters: Letters) -> bool:
        code = self.encode(letters)
        return bool(code) and (code in self.text or code[::-1] in self.text)

    def reads_once(self, letters: Letters) -> bool:
        """Return quickly whether a word has just one reading. A palindrome always gives False."""
        forwards, text = self.encode(letters), self.text
        backwards = forwards[::-1]
        if backwards in text:
            return forwards not in text and text.find(backwards) == text.rfind(backwards)
        first = text.find(forwards)
        return first >= 0 and first == text.rfind(forwards)

    def find(self, letters: Letters) -> Iterator[Run]:
        """Yield each reading of the letters once, even where lines share cells."""
        seen = set()
        for sought, step in self.search_texts(letters):
            start = -1
            while (start := self.text.find(sought, start + 1)) >= 0:
                run = self.cells[start : start + len(sought)][::step]
                if (identity := ends(run)) not in seen:
                    seen.add(identity)
                    yield run
