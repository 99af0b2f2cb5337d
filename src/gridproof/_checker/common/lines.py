"""Finding every reading of a word. A reading is a straight run of cells that spells it.

Each letter gets a one-character code, and the grid's rows, columns and diagonals are joined into
one string, with a gap after each. A straight run is then a slice with no gap in it, so `str.find`
finds them all. Each line is there only one way round: looking for the word reversed as well
covers the other four directions.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from unicodedata import category, name, normalize

from .geometry import Cells, Grid, Letters, Run, ends

# Stands for a null cell and for the end of a line. No letter has this code.
GAP = "\0"
_NOWHERE = (-1, -1)


def as_read(letter: str) -> str:
    """A solver sees one letter, whatever its case and however its marks are encoded."""
    return normalize("NFC", letter.lower())


@lru_cache(maxsize=1024)
def plain_letters(letter: str) -> Letters:
    """Return a Latin cell's letters without their accents, and any other cell as it is."""
    if not (letter[0].isalpha() and name(letter[0], "").startswith("LATIN")):
        return (letter,)
    return tuple(c for c in normalize("NFD", letter.upper()) if category(c)[0] != "M")


def codes_for(letters: Iterable[str]) -> dict[str, str]:
    """One code point for each letter, so that cells I, J never read as the letter IJ.

    The keys are each letter as given and as read. Letters that read alike share a code.
    """
    codes: dict[str, str] = {}
    for number, letter in enumerate(letters, 1):
        codes[letter] = codes.setdefault(as_read(letter), chr(number))
    return codes


@lru_cache(maxsize=16)
def _layout(rows: int, columns: int) -> tuple[list[slice], Cells]:
    """The slices that cut every line out of the rows, and the cell behind each character."""
    # Lay the rows end to end with a gap after each. A step E, SW, S or SE is then a fixed
    # stride, and a line that leaves the grid's side lands on a gap.
    flat = [(row, column) for row in range(rows) for column in range(columns + 1)]
    strides = 1, columns, columns + 1, columns + 2
    slices = [slice(start, None, stride) for stride in strides for start in range(stride)]
    return slices, tuple(cell for part in slices for cell in (*flat[part], _NOWHERE))


@dataclass(frozen=True)
class Lines:
    """`text[i]` is the code of the letter in `cells[i]`."""

    letters: frozenset[str]  # As the grid writes them.
    codes: dict[str, str]
    text: str
    cells: Cells

    @classmethod
    def of_grid(cls, grid: Grid) -> "Lines":
        letters = frozenset(filter(None, set(chain.from_iterable(grid))))
        codes = codes_for(letters)
        code_of: dict[str | None, str] = {None: GAP} | codes
        flat = GAP.join(["".join(map(code_of.__getitem__, row)) for row in grid]) + GAP
        slices, cells = _layout(len(grid), len(grid[0]))
        return cls(letters, codes, GAP.join([flat[part] for part in slices]), cells)

    def only(self, places: dict[Run, Letters]) -> "Lines":
        """Just these runs of the same grid, each given with the letters that it holds."""
        text = GAP.join([self.encode(letters) for letters in places.values()])
        cells = tuple(chain(*[(*run, _NOWHERE) for run in places]))
        return Lines(self.letters, self.codes, text, cells)

    @cached_property
    def plain(self) -> "Lines":
        """The same lines with no accents, and with a character for each half of a digraph."""
        if all(plain_letters(letter) == (letter,) for letter in self.letters):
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
        """Empty if the grid lacks one of the letters."""
        try:
            return "".join(map(self.codes.__getitem__, letters))
        except KeyError:
            codes = [self.codes.get(as_read(letter), "") for letter in letters]
            return "".join(codes) if all(codes) else ""

    def search_texts(self, letters: Letters) -> list[tuple[str, int]]:
        """What to look for in `text`, each with the step (1 or -1) that reads it as the word."""
        code = self.encode(letters)
        if code == code[::-1]:
            return [(code, 1)] if code else []
        return [(code, 1), (code[::-1], -1)]

    def reads_once(self, letters: Letters) -> bool:
        """A quick way to clear the usual word. False for palindromes, which `find` handles."""
        forwards, text = self.encode(letters), self.text
        backwards = forwards[::-1]
        if backwards in text:
            return forwards not in text and text.find(backwards) == text.rfind(backwards)
        first = text.find(forwards)
        return first >= 0 and first == text.rfind(forwards)

    def find(self, letters: Letters) -> Iterator[Run]:
        """Every reading, lazily, and each once although lines may share cells."""
        seen = set()
        for sought, step in self.search_texts(letters):
            start = -1
            while (start := self.text.find(sought, start + 1)) >= 0:
                run = self.cells[start : start + len(sought)][::step]
                if (identity := ends(run)) not in seen:
                    seen.add(identity)
                    yield run
