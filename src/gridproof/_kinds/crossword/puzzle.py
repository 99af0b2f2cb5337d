"""A crossword's sheet, key and game."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from textwrap import wrap
from unicodedata import normalize

from gridproof._base.documents import Document, present
from gridproof._base.errors import InputError, counted
from gridproof._base.geometry import Position, Size
from gridproof._output.game import Game, seal
from gridproof._output.look import Look
from gridproof._output.options import either
from gridproof._output.page import MARGIN, Figure, Listing, Loop, Page, Strokes, boxes, outline
from gridproof._output.text import printable
from gridproof._words.languages import known_code
from gridproof._words.options import LetterOptions
from gridproof._words.pictures import address_of
from gridproof._words.spelling import speller_for
from gridproof._words.wordlist import PlacedWord

from .exports import EXPORTS, puz_warnings
from .grid import CrossingWords

FEWEST_BOXES = 10  # in a row of the solution, however narrow the grid
LOOSE_DENSITY = 40  # percent
MOST_LISTED_ON_KEY = 40  # past this the grid, which has every answer, needs the page


class Crossword(CrossingWords):
    """A crossword. With `fill_in`, its sheet lists the words in place of clues."""

    kind = "crossword"
    label = "Crossword"
    script = Path(__file__).with_name("game.js")
    exports = tuple(EXPORTS)

    def sheet(self, look: Look) -> Page:
        figure, cells = _figure(self, look, key=False), self.cells
        figure.glyphs = {at: (cells[at], "strong") for at in _printed_cells(self, look)}
        hidden = look.say("solution") if self.solution else ""
        banked = self.listed_words(either(look.options.word_bank, self.word_bank))
        if self.fill_in:
            intro = [look.say("fill-in"), hidden]
            return look.page(figure, intro, _by_length(self, look), key=False, printed=banked)
        listings = [
            *_by_direction(self, look, key=False),
            _bank(look.say("word-bank"), banked, look),
        ]
        intro = [look.say("solve"), _shared_squares(self, look), hidden]
        return look.page(figure, intro, listings, key=False, printed=banked)

    def key(self, look: Look) -> Page:
        figure = _figure(self, look, key=True)
        listed = not self.fill_in and len(self.words) <= MOST_LISTED_ON_KEY
        listings = _by_direction(self, look, key=True) if listed else []
        return look.page(figure, [], listings, key=True, printed=self.words)

    def describe(self) -> str:
        """Return its shape and its measures, which tell it from its alternatives."""
        rows, columns = self.size
        shape = "tall" if 4 * rows > 5 * columns else "wide" if 4 * columns > 5 * rows else "square"
        style = "interlocked" if self.crossings >= len(self.words) * 5 // 4 else "compact"
        style = "branching" if self.density < LOOSE_DENSITY else style
        return f"{shape} and {style}: {_measures(self)}"

    def text_page(self, page: Page) -> Page:
        left_out = (printable(f"Left out: {word.text}") for word in self.left_out)
        if self.solution and not page.is_key:
            cells = "  ".join(f"{row + 1},{column + 1}" for row, column in self.marks)
            page = replace(page, closing=f"Circled, in order (row,column): {cells}")
        return replace(page, code="\n".join([_measures(self), *left_out, page.code]))

    def game(self, look: Look) -> Game:
        def described(word: PlacedWord) -> Document:
            clue = "" if self.fill_in else look.clue(word)
            return present(
                number=word.number,
                at=word.at,
                down=word.direction == "S",
                length=len(word.letters),
                clue=f"{clue} {look.enumeration(word)}".strip(),
                picture=address_of(word.picture) if word.picture and not self.fill_in else None,
                sealed=seal(_folded(word.letters), " ".join(word.letters)),
            )

        page, words, solution = self.sheet(look), self.across + self.down, self.solution
        banks = [listing for listing in page.listings if not listing.sentences]
        cells, banked = self.cells, {text for bank in banks for _, text in bank.items}
        parts = {  # the letters of each bank word that the grid holds only in part
            text: "".join(word.letters)
            for word, text in zip(words, look.listed(words), strict=True)
            if text in banked and look.part_mark(word)
        }
        own = {
            "words": list(map(described, words)),
            "numbered": not self.fill_in,
            "given": [(at, cells[at]) for at in dict.fromkeys(_printed_cells(self, look))],
            "solution": list(self.marks),
            "message": solution
            and seal(",".join(_folded(word.letters) for word in words), solution.text),
            "banks": [(bank.heading, [text for _, text in bank.items]) for bank in banks],
            "parts": list(parts.items()),
            "typing": _typing_rules(self),
        }
        if not look.options.reveal:
            # A course's mark counts each right square, even in a word that is not finished.
            own["squares"] = [
                seal(f"{_folded([letter])} {row},{column} {self.id}", letter)
                for (row, column), letter in sorted(cells.items())
            ]
        return self.as_game(look, page.intro, own)

    def supported_sheet_options(self) -> Collection[str]:
        return "hints", "list_case", *([] if self.fill_in else ["word_bank"])

    def export(self, suffix: str) -> tuple[bytes, list[str]]:
        puzzle, notes = self.without_pictures(suffix, needs_clues=self.unique and not self.fill_in)
        warnings = puz_warnings(puzzle) if suffix == ".puz" else []
        return EXPORTS[suffix](puzzle), [*notes, *(f"Warning: {each}" for each in warnings)]


def crossword_of(words: Iterable[PlacedWord], rtl: bool = False) -> Crossword:
    """Return a crossword of the words, trimmed to their letters and numbered in reading order."""
    words = list(words)
    cells = {at: letter for w in words for at, letter in zip(w.cells, w.letters, strict=True)}
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    rows = range(top, max(r for r, _ in cells) + 1)
    columns = range(left, max(c for _, c in cells) + 1)
    grid = tuple(tuple(cells.get((r, c)) for c in columns) for r in rows)
    starts = sorted({w.at for w in words}, key=lambda at: (at[0], -at[1] if rtl else at[1]))
    numbers = {at: number for number, at in enumerate(starts, 1)}
    moved = (w._replace(at=(w.at[0] - top, w.at[1] - left), number=numbers[w.at]) for w in words)
    return Crossword(grid=grid, words=tuple(moved), rtl=rtl)


def _shared_squares(puzzle: Crossword, look: Look) -> str:
    """Return the sentence that names the letters which `one_cell` puts in one square, if any."""
    groups = puzzle.recorded_options.get("one_cell")
    if not isinstance(groups, list):
        return ""
    return look.say("one-square", letters=look.cased(", ".join(map(str, groups)).upper()))


def _figure(puzzle: Crossword, look: Look, key: bool) -> Figure:
    """Return the grid and the solution's boxes below it. Only a key has letters in them."""
    letters, below = puzzle.cells, _solution_boxes(puzzle, look)
    height, width = puzzle.size
    figure = Figure(
        puzzle.size,
        labels={} if puzzle.fill_in else {word.at: str(word.number) for word in puzzle.words},
        shaded=[at for at in product(range(height), range(width)) if at not in letters],
        panel=puzzle.size,
        margin=MARGIN,
        boxes=[*letters, *below],
    )
    for cells in filter(None, [list(letters), below]):
        figure.strokes += [Strokes("thin", boxes(cells)), Strokes("thick", outline(cells))]
    if below:
        figure.size = Size(below[-1][0] + 1, max(width, *(c + 1 for _, c in below)))
    if key:
        figure.glyphs = {
            at: (letter, "strong" if at in puzzle.given else "plain")
            for at, letter in letters.items()
        }
    for (cell, number), box in zip(puzzle.marks.items(), below, strict=True):
        figure.loops.append(Loop(cell, cell))
        figure.marks[cell] = figure.marks[box] = str(number)
        if key:
            figure.glyphs[box] = letters[cell], "strong"
    return figure


def _solution_boxes(puzzle: Crossword, look: Look) -> list[Position]:
    """Return the cells of the solution's boxes, in centred rows with a gap between words."""
    if not puzzle.solution:
        return []
    (height, width), count = puzzle.size, len(puzzle.solution.cells)
    lengths, most = look.lengths(puzzle.solution.text, count) or [count], max(width, FEWEST_BOXES)
    # Each "#" is a box. A word that is longer than a row is cut first, so that it starts a new row.
    parts = [part for length in lengths for part in wrap("#" * length, most)]
    cells = []
    for row, line in enumerate(wrap(" ".join(parts), most), height + 1):
        left = max(0, width - len(line)) // 2
        columns = range(left, left + len(line))[:: -1 if puzzle.rtl else 1]
        cells += [(row, column) for column, sign in zip(columns, line, strict=True) if sign == "#"]
    return cells


def _by_direction(puzzle: Crossword, look: Look, key: bool) -> list[Listing]:
    """Return the Across and Down lists, of clues for a sheet or of answers for a key."""

    def listing(name: str, words: Sequence[PlacedWord]) -> Listing:
        clues = (f"{look.clue(w)}\xa0{look.enumeration(w)}".lstrip("\xa0") for w in words)
        texts = look.listed(words) if key else clues
        items = [(str(word.number), text) for word, text in zip(words, texts, strict=True)]
        pictures = [] if key else [word.picture or "" for word in words]
        return Listing(look.say(name), items, sentences=True, pictures=pictures)

    return [listing("across", puzzle.across), listing("down", puzzle.down)]


def _bank(heading: str, words: Iterable[PlacedWord], look: Look) -> Listing:
    """Return a word bank in alphabetical order, which does not give the words' places away."""
    texts = look.listed(sorted(words, key=lambda word: word.letters))
    return Listing(heading, [("", text) for text in texts], ticks=look.options.styled.ticks)


def _by_length(puzzle: Crossword, look: Look) -> list[Listing]:
    return [
        _bank(look.say("length", count=n), (w for w in puzzle.words if len(w.letters) == n), look)
        for n in sorted({len(word.letters) for word in puzzle.words})
    ]


def _printed_cells(puzzle: Crossword, look: Look) -> list[Position]:
    """Return the given cells, any first letters, and any letter that tells CAP from HAT."""
    marked = puzzle.marks
    firsts = [word.at for word in puzzle.words if look.options.hints and word.at not in marked]
    printed = [*puzzle.given, *firsts]
    if puzzle.fill_in or either(look.options.word_bank, puzzle.word_bank):
        return printed
    settled = {*printed, *(cell for cell, words in puzzle.words_at.items() if len(words) > 1)}
    for word in puzzle.words:
        known = [i for i, cell in enumerate(word.cells) if cell in settled]
        secret = [i for i, cell in enumerate(word.cells) if cell in marked]
        printed += [word.cells[i] for i in look.telling_places(word, known, secret)]
    return printed


def _measures(puzzle: Crossword) -> str:
    return f"{puzzle.size}, density {puzzle.density}%, {counted(puzzle.crossings, 'crossing')}"


_AS_INITIALS = str.maketrans("ᆨᆩᆫᆮᆯᆷᆸᆺᆻᆼᆽᆾᆿᇀᇁᇂ", "ᄀᄁᄂᄃᄅᄆᄇᄉᄊᄋᄌᄎᄏᄐᄑᄒ")


def _folded(letters: Iterable[str]) -> str:
    """Return the secret that seals letters: they lose their accents, as in typing.js."""
    parts = normalize("NFD", " ".join(letters))
    return re.sub("(?<=[A-ZΑ-Ω])[\u0300-\u036f]+", "", parts).translate(_AS_INITIALS)


def _typing_rules(puzzle: Crossword) -> Document:
    """Return the rules by which the game turns typed characters into this grid's letters."""
    letters = LetterOptions()
    with suppress(InputError):  # Another program's record may hold anything.
        letters = LetterOptions.among(puzzle.recorded_options)
    language = known_code(puzzle.language)
    speller = speller_for(language, letters.rule, letters.no_rule, letters.spell, letters.one_cell)
    return speller.for_typing(set(puzzle.cells.values()), puzzle.spelling, language)
