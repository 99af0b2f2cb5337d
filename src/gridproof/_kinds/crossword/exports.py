"""Writing a crossword as .ipuz, .puz or .jpz, for other programs."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from unicodedata import normalize

from gridproof._base.documents import Document
from gridproof._base.errors import quoted
from gridproof._base.geometry import Position
from gridproof._puzzle.exchange.extras import XML_NAMESPACE, extras_of
from gridproof._puzzle.exchange.ipuz import (
    cell_pairs,
    ipuz_bytes,
    marks_of,
)
from gridproof._puzzle.exchange.refusals import (
    cannot_hold,
)
from gridproof._puzzle.exchange.texts import to_html
from gridproof._words.wording import Wording
from gridproof._words.wordlist import PlacedWord

from .grid import CrossingWords


def _word_bank(puzzle: CrossingWords, language: str) -> str:
    """The words with no clue, by length and by letters, so that the order gives nothing away."""
    words = sorted(
        e.letters for e in puzzle.words if puzzle.fill_in or puzzle.word_bank or not e.clue
    )
    if not words:
        return ""
    say = Wording(language, {})
    lines = [say("fill-in" if puzzle.fill_in else "word-bank")]
    for length, group in groupby(sorted(words, key=len), key=len):
        lines += [say("length", count=length), say("comma").join(map("".join, group))]
    return "\n".join(lines)


def instructions(puzzle: CrossingWords, language: str) -> str:
    """What a solver needs beside the clues. Not every program shows a cell's second number."""
    lines = [_word_bank(puzzle, language)]
    if puzzle.solution:
        say = Wording(language, {})
        cells = (
            say("cell", row=row + 1, column=column + 1) for row, column in puzzle.solution.cells
        )
        lines += [say("solution"), *(f"{number}: {cell}" for number, cell in enumerate(cells, 1))]
    return "\n".join(filter(None, lines))


def crossword_extras(puzzle: CrossingWords) -> Document:
    return extras_of(
        puzzle,
        omitted=("number", "clue"),
        fill_in=puzzle.fill_in,
        word_bank=puzzle.word_bank,
        solution=puzzle.solution,
    )


def write_ipuz(puzzle: CrossingWords) -> bytes:
    return ipuz_bytes(puzzle, _body(puzzle), crossword_extras(puzzle))


def _body(puzzle: CrossingWords) -> Document:
    marks = marks_of(puzzle)
    block, empty = marks.get("block", "#"), marks.get("empty", 0)
    numbers, given = {entry.at: entry.number for entry in puzzle.words}, set(puzzle.given)

    marked = puzzle.solution.cells if puzzle.solution else ()

    def cell(at: Position, letter: str | None) -> object:
        if at in marked:
            style = {"shapebg": "circle", "mark": {"BR": str(marked.index(at) + 1)}}
            return {"cell": numbers.get(at, str(empty)), "style": style}
        if at in given:
            return {"cell": numbers.get(at, str(empty)), "value": letter}
        return numbers.get(at, empty) if letter else block

    # Some programs show only the one, and some only the other.
    bank = to_html(instructions(puzzle, puzzle.language))
    return {
        **({"intro": bank, "notes": bank} if bank else {}),
        "puzzle": [
            [cell((r, c), letter) for c, letter in enumerate(row)]
            for r, row in enumerate(puzzle.grid)
        ],
        "solution": [[letter or block for letter in row] for row in puzzle.grid],
        "clues": {
            "Across": [_clue(entry, puzzle.rtl) for entry in puzzle.across],
            "Down": [_clue(entry, puzzle.rtl) for entry in puzzle.down],
        },
    }


def _clue(entry: PlacedWord, rtl: bool) -> object:
    text = to_html(entry.clue or "")
    # Readers disagree on the base of `cells`, but nothing else can say that Across runs leftward.
    if rtl:
        return {"number": entry.number, "clue": text, "cells": cell_pairs(entry)}
    return [entry.number, text]


# XML has no way to write these, not even as references.
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


def write_jpz(crossword: CrossingWords) -> bytes:
    ids = {entry: i for i, entry in enumerate(crossword.across + crossword.down, 1)}
    extras = _escaped(json.dumps(crossword_extras(crossword)), "the words")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<crossword-compiler-applet xmlns="http://crossword.info/xml/crossword-compiler">',
        '<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">',
        *_metadata(crossword),
        "<crossword>",
        *_grid_lines(crossword),
        *(_word_line(entry, i) for entry, i in ids.items()),
        *_clue_lines("Across", crossword.across, ids),
        *_clue_lines("Down", crossword.down, ids),
        "</crossword>",
        "</rectangular-puzzle>",
        f'<gridproof:puzzle xmlns:gridproof="{XML_NAMESPACE}">{extras}</gridproof:puzzle>',
        "</crossword-compiler-applet>\n",
    ]
    return "\n".join(lines).encode()


def _escaped(text: str, name: str) -> str:
    if unheld := _NOT_IN_XML.search(text):
        raise cannot_hold(".jpz", f"the character {quoted(unheld[0])} in {name}")
    return text.translate(_ESCAPES)


def _metadata(puzzle: CrossingWords) -> Iterator[str]:
    yield "<metadata>"
    yield f"<title>{_escaped(puzzle.title, 'the title')}</title>"
    yield "<creator/><copyright/>"
    yield f"<description>{_escaped(instructions(puzzle, puzzle.language), 'a word')}</description>"
    yield "</metadata>"


def _grid_lines(puzzle: CrossingWords) -> Iterator[str]:
    numbers, given = {entry.at: entry.number for entry in puzzle.words}, set(puzzle.given)
    marked = puzzle.solution.cells if puzzle.solution else ()
    yield f'<grid width="{puzzle.size.columns}" height="{puzzle.size.rows}">'
    yield '<grid-look numbering-scheme="normal"/>'
    for r, row in enumerate(puzzle.grid):
        for c, letter in enumerate(row):
            held = _escaped(letter or "", "the grid").replace('"', "&quot;")
            kind = f'solution="{held}"' if letter else 'type="block"'
            number = f' number="{numbers[r, c]}"' if (r, c) in numbers else ""
            hint = f' solve-state="{held}" hint="true"' if (r, c) in given else ""
            circle = ' background-shape="circle"' if (r, c) in marked else ""
            circle += f' top-right-number="{marked.index((r, c)) + 1}"' if circle else ""
            yield f'<cell x="{c + 1}" y="{r + 1}" {kind}{number}{hint}{circle}/>'
    yield "</grid>"


def _word_line(entry: PlacedWord, word_id: int) -> str:
    # One by one, because not every reader follows a range from right to left.
    cells = "".join(f'<cells x="{c + 1}" y="{r + 1}"/>' for r, c in entry.cells)
    return f'<word id="{word_id}">{cells}</word>'


def _clue_lines(
    heading: str, entries: tuple[PlacedWord, ...], ids: dict[PlacedWord, int]
) -> Iterator[str]:
    yield f'<clues ordering="normal"><title><b>{heading}</b></title>'
    for entry in entries:
        text = _escaped(entry.clue or "", f"the clue for {quoted(entry.text)}")
        yield f'<clue word="{ids[entry]}" number="{entry.number}">{text}</clue>'
    yield "</clues>"


REVEALED, CIRCLED = 0x40, 0x80
_MOST_REBUSES = 100  # their keys have two digits
_LONGEST_SAFE_CLUE = 505
_PLAINER = str.maketrans(
    dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"') | dict.fromkeys("‐‑‒–—―−", "-")
) | {ord("…"): "..."}
_UNHELD = re.compile(r"[^\t\n\r\x20-\x7e\xa0-\xff]")
# These mean a block, an empty cell, or the end of a rebus.
_RESERVED = re.compile(r"[-.:;\s]")


def write_puz(puzzle: CrossingWords) -> bytes:
    import puz

    if puzzle.rtl:
        raise cannot_hold(".puz", "a right-to-left crossword", ".ipuz or .jpz")
    file = puz.Puzzle()
    file.height, file.width = puzzle.size
    cells = [_cell(letter) if letter else "" for row in puzzle.grid for letter in row]
    given = {row * file.width + column for row, column in puzzle.given}
    shown = [cell if i in given else "" for i, cell in enumerate(cells)]
    file.solution = "".join(cell[:1] or "." for cell in cells)
    file.fill = "".join(s[:1] or ("-" if c else ".") for c, s in zip(cells, shown, strict=True))
    ordered = sorted(puzzle.words, key=lambda word: (word.at, word.direction == "S"))
    file.clues = [_held(word.clue or "", f"the clue for {quoted(word.text)}") for word in ordered]
    bank = instructions(puzzle, puzzle.language)
    if _UNHELD.search(_plainer(bank)):  # The words fit, so it is only our own wording.
        bank = instructions(puzzle, "en")
    file.notes = _held(bank.replace("\n", "\r\n"), "the word list")
    file.title = _held(puzzle.title, "the title")
    marked = puzzle.solution.cells if puzzle.solution else ()
    circled = {row * file.width + column for row, column in marked}
    file.extensions = _sections(cells, shown, circled)
    return bytes(file.tobytes())


def puz_warnings(puzzle: CrossingWords) -> list[str]:
    return [
        f"the clue for {quoted(word.text)} has {length:,} characters, and some programs cannot "
        f"read more than {_LONGEST_SAFE_CLUE} in a .puz file. Shorten it, or save it as .ipuz."
        for word in puzzle.words
        if (length := len(_plainer(word.clue or ""))) > _LONGEST_SAFE_CLUE
    ]


def _cell(letter: str) -> str:
    composed = normalize("NFC", letter)
    if _UNHELD.search(composed) or _RESERVED.search(composed):
        raise cannot_hold(".puz", f"the letter {quoted(letter)}", ".ipuz or .jpz")
    return composed


def _plainer(text: str) -> str:
    return normalize("NFC", text).translate(_PLAINER)


def _held(text: str, name: str) -> str:
    text = _plainer(text)
    if unheld := _UNHELD.search(text):
        raise cannot_hold(".puz", f"the character {quoted(unheld[0])} in {name}")
    return text


def _sections(cells: list[str], shown: list[str], circled: set[int]) -> dict[bytes, bytes]:
    sections = {}
    keys = {cell: key for key, cell in enumerate(sorted({c for c in cells if len(c) > 1}))}
    if len(keys) > _MOST_REBUSES:
        raise cannot_hold(
            ".puz", f"more than {_MOST_REBUSES} different letters of several characters"
        )
    if keys:
        sections[b"GRBS"] = bytes(keys.get(cell, -1) + 1 for cell in cells)
        sections[b"RTBL"] = "".join(f"{key:2}:{cell};" for cell, key in keys.items()).encode(
            "latin-1"
        )
    # The format has no given letters, so they are written as already revealed.
    if any(shown) or circled:
        sections[b"GEXT"] = bytes(
            REVEALED if cell else CIRCLED if i in circled else 0 for i, cell in enumerate(shown)
        )
    if any(len(cell) > 1 for cell in shown):
        entered = "".join((cell if len(cell) > 1 else "") + "\0" for cell in shown)
        sections[b"RUSR"] = entered.encode("latin-1")
    if any(len(data) > 0xFFFF for data in sections.values()):
        raise cannot_hold(".puz", "so many letters of several characters")
    return sections


EXPORTS = {".ipuz": write_ipuz, ".puz": write_puz, ".jpz": write_jpz}
