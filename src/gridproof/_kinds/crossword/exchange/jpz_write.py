"""Writing .jpz, as bare XML."""

import json
import re
from collections.abc import Iterator

from gridproof._core.errors import quoted
from gridproof._core.puzzle import PlacedWord
from gridproof._exchange.extras import XML_NAMESPACE
from gridproof._exchange.refusals import cannot_hold

from ..value import Crossword
from .labels import crossword_extras, word_bank

# XML has no way to write these, not even as references.
_UNHELD = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


def write_jpz(crossword: Crossword) -> bytes:
    ids = {entry: i for i, entry in enumerate(crossword.across + crossword.down, 1)}
    extras = _escaped(json.dumps(crossword_extras(crossword)), "the words")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<crossword-compiler-applet xmlns="http://crossword.info/xml/crossword-compiler">',
        '<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">',
        *_metadata(crossword),
        "<crossword>",
        *_grid(crossword),
        *(_word(entry, i) for entry, i in ids.items()),
        *_clues("Across", crossword.across, ids),
        *_clues("Down", crossword.down, ids),
        "</crossword>",
        "</rectangular-puzzle>",
        f'<gridproof:puzzle xmlns:gridproof="{XML_NAMESPACE}">{extras}</gridproof:puzzle>',
        "</crossword-compiler-applet>\n",
    ]
    return "\n".join(lines).encode()


def _escaped(text: str, name: str) -> str:
    if unheld := _UNHELD.search(text):
        raise cannot_hold(".jpz", f"the character {quoted(unheld[0])} in {name}")
    return text.translate(_ESCAPES)


def _metadata(puzzle: Crossword) -> Iterator[str]:
    yield "<metadata>"
    yield f"<title>{_escaped(puzzle.title, 'the title')}</title>"
    yield "<creator/><copyright/>"
    yield f"<description>{_escaped(word_bank(puzzle, puzzle.language), 'a word')}</description>"
    yield "</metadata>"


def _grid(puzzle: Crossword) -> Iterator[str]:
    numbers, given = {entry.at: entry.number for entry in puzzle.words}, set(puzzle.given)
    yield f'<grid width="{puzzle.size.columns}" height="{puzzle.size.rows}">'
    yield '<grid-look numbering-scheme="normal"/>'
    for r, row in enumerate(puzzle.grid):
        for c, letter in enumerate(row):
            held = _escaped(letter or "", "the grid").replace('"', "&quot;")
            kind = f'solution="{held}"' if letter else 'type="block"'
            number = f' number="{numbers[r, c]}"' if (r, c) in numbers else ""
            hint = f' solve-state="{held}" hint="true"' if (r, c) in given else ""
            yield f'<cell x="{c + 1}" y="{r + 1}" {kind}{number}{hint}/>'
    yield "</grid>"


def _word(entry: PlacedWord, word_id: int) -> str:
    # One by one, because not every reader follows a range from right to left.
    cells = "".join(f'<cells x="{c + 1}" y="{r + 1}"/>' for r, c in entry.cells)
    return f'<word id="{word_id}">{cells}</word>'


def _clues(
    heading: str, entries: tuple[PlacedWord, ...], ids: dict[PlacedWord, int]
) -> Iterator[str]:
    yield f'<clues ordering="normal"><title><b>{heading}</b></title>'
    for entry in entries:
        text = _escaped(entry.clue or "", f"the clue for {quoted(entry.text)}")
        yield f'<clue word="{ids[entry]}" number="{entry.number}">{text}</clue>'
    yield "</clues>"
