"""Write a crossword as .ipuz, .puz or .jpz, for other programs."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from unicodedata import normalize

from gridproof._base.documents import Document
from gridproof._base.errors import quoted
from gridproof._base.geometry import Position
from gridproof._puzzle.exchange.extras import XML_NAMESPACE, extras_of
from gridproof._puzzle.exchange.ipuz import cell_pairs, ipuz_bytes, marks_of, to_html
from gridproof._puzzle.exchange.refusals import cannot_hold
from gridproof._words.wording import Wording
from gridproof._words.wordlist import PlacedWord

from .grid import CrossingWords


def instructions(puzzle: CrossingWords, language: str) -> str:
    """Return what a solver needs beside the clues: any word bank, and the solution's cells."""
    say, lines = Wording(language, {}), []
    if words := sorted(word.letters for word in puzzle.listed_words(puzzle.word_bank)):
        lines.append(say("fill-in" if puzzle.fill_in else "word-bank"))
        for length, group in groupby(sorted(words, key=len), key=len):
            lines += [say("length", count=length), say("comma").join(map("".join, group))]
    if puzzle.solution:  # Not every program shows a cell's second number.
        lines.append(say("solution"))
        for (row, column), number in puzzle.marks.items():
            lines.append(f"{number}: {say('cell', row=row + 1, column=column + 1)}")
    return "\n".join(filter(None, lines))


def _extras(puzzle: CrossingWords) -> Document:
    own = {"fill_in": puzzle.fill_in, "word_bank": puzzle.word_bank, "solution": puzzle.solution}
    return extras_of(puzzle, ("number", "clue"), **own)


def write_ipuz(puzzle: CrossingWords) -> bytes:
    signs, marks = marks_of(puzzle), puzzle.marks
    block, empty = signs.get("block", "#"), signs.get("empty", 0)
    numbers, given = {word.at: word.number for word in puzzle.words}, set(puzzle.given)

    def cell(at: Position, letter: str | None) -> object:
        if at in marks:
            style = {"shapebg": "circle", "mark": {"BR": str(marks[at])}}
            return {"cell": numbers.get(at, str(empty)), "style": style}
        if at in given:
            return {"cell": numbers.get(at, str(empty)), "value": letter}
        return numbers.get(at, empty) if letter else block

    notes = to_html(instructions(puzzle, puzzle.language))
    body = {
        **({"intro": notes, "notes": notes} if notes else {}),  # Some programs show only one.
        "puzzle": [
            [cell((r, c), letter) for c, letter in enumerate(row)]
            for r, row in enumerate(puzzle.grid)
        ],
        "solution": [[letter or block for letter in row] for row in puzzle.grid],
        "clues": {
            "Across": [_ipuz_clue(word, puzzle.rtl) for word in puzzle.across],
            "Down": [_ipuz_clue(word, puzzle.rtl) for word in puzzle.down],
        },
    }
    return ipuz_bytes(puzzle, body, _extras(puzzle))


def _ipuz_clue(word: PlacedWord, rtl: bool) -> object:
    text = to_html(word.clue or "")
    # Readers disagree on the base of `cells`, but nothing else can say that Across runs leftward.
    if rtl:
        return {"number": word.number, "clue": text, "cells": cell_pairs(word)}
    return [word.number, text]


# XML has no way to write these, not even as references.
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


def write_jpz(puzzle: CrossingWords) -> bytes:
    extras = _escaped(json.dumps(_extras(puzzle)), "the words")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<crossword-compiler-applet xmlns="http://crossword.info/xml/crossword-compiler">',
        '<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">',
        "<metadata>",
        f"<title>{_escaped(puzzle.title, 'the title')}</title>",
        "<creator/><copyright/>",
        f"<description>{_escaped(instructions(puzzle, puzzle.language), 'a word')}</description>",
        "</metadata>",
        "<crossword>",
        *_jpz_grid(puzzle),
        *_jpz_words_and_clues(puzzle),
        "</crossword>",
        "</rectangular-puzzle>",
        f'<gridproof:puzzle xmlns:gridproof="{XML_NAMESPACE}">{extras}</gridproof:puzzle>',
        "</crossword-compiler-applet>\n",
    ]
    return "\n".join(lines).encode()


def _escaped(text: str, name: str) -> str:
    if found := _NOT_IN_XML.search(text):
        raise cannot_hold(".jpz", f"the character {quoted(found[0])} in {name}")
    return text.translate(_ESCAPES)


def _jpz_grid(puzzle: CrossingWords) -> Iterator[str]:
    numbers, given = {word.at: word.number for word in puzzle.words}, set(puzzle.given)
    marks = puzzle.marks
    yield f'<grid width="{puzzle.size.columns}" height="{puzzle.size.rows}">'
    yield '<grid-look numbering-scheme="normal"/>'
    for r, row in enumerate(puzzle.grid):
        for c, letter in enumerate(row):
            held = _escaped(letter or "", "the grid").replace('"', "&quot;")
            kind = f'solution="{held}"' if letter else 'type="block"'
            number = f' number="{numbers[r, c]}"' if (r, c) in numbers else ""
            hint = f' solve-state="{held}" hint="true"' if (r, c) in given else ""
            circle = ' background-shape="circle"' if (r, c) in marks else ""
            circle += f' top-right-number="{marks[r, c]}"' if circle else ""
            yield f'<cell x="{c + 1}" y="{r + 1}" {kind}{number}{hint}{circle}/>'
    yield "</grid>"


def _jpz_words_and_clues(puzzle: CrossingWords) -> Iterator[str]:
    ids = {word: number for number, word in enumerate(puzzle.across + puzzle.down, 1)}
    for word, word_id in ids.items():
        # Each cell is listed, because not every reader follows a range from right to left.
        cells = "".join(f'<cells x="{c + 1}" y="{r + 1}"/>' for r, c in word.cells)
        yield f'<word id="{word_id}">{cells}</word>'
    for heading, words in (("Across", puzzle.across), ("Down", puzzle.down)):
        yield f'<clues ordering="normal"><title><b>{heading}</b></title>'
        for word in words:
            text = _escaped(word.clue or "", f"the clue for {quoted(word.text)}")
            yield f'<clue word="{ids[word]}" number="{word.number}">{text}</clue>'
        yield "</clues>"


REVEALED, CIRCLED = 0x40, 0x80  # a .puz cell's flags
_MOST_REBUSES = 100  # their keys have two digits
_LONGEST_SAFE_CLUE = 505
_PLAINER = str.maketrans(
    dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"') | dict.fromkeys("‐‑‒–—―−", "-")
) | {ord("…"): "..."}
_NOT_IN_PUZ = re.compile(r"[^\t\n\r\x20-\x7e\xa0-\xff]")
# These mean a block, an empty cell, or the end of a rebus.
_RESERVED = re.compile(r"[-.:;\s]")


def write_puz(puzzle: CrossingWords) -> bytes:
    import puz

    if puzzle.rtl:
        raise cannot_hold(".puz", "a right-to-left crossword", ".ipuz or .jpz")
    file = puz.Puzzle()
    file.height, file.width = puzzle.size
    cells = [_puz_cell(letter) if letter else "" for row in puzzle.grid for letter in row]
    given = {row * file.width + column for row, column in puzzle.given}
    shown = [cell if i in given else "" for i, cell in enumerate(cells)]
    file.solution = "".join(cell[:1] or "." for cell in cells)
    file.fill = "".join(s[:1] or ("-" if c else ".") for c, s in zip(cells, shown, strict=True))
    ordered = sorted(puzzle.words, key=lambda word: (word.at, word.direction == "S"))
    file.clues = [_puz_text(w.clue or "", f"the clue for {quoted(w.text)}") for w in ordered]
    notes = instructions(puzzle, puzzle.language)
    if _NOT_IN_PUZ.search(_plainer(notes)):  # The words fit, so it is only our own wording.
        notes = instructions(puzzle, "en")
    file.notes = _puz_text(notes.replace("\n", "\r\n"), "the word list")
    file.title = _puz_text(puzzle.title, "the title")
    circled = {row * file.width + column for row, column in puzzle.marks}
    file.extensions = _sections(cells, shown, circled)
    return bytes(file.tobytes())


def puz_warnings(puzzle: CrossingWords) -> list[str]:
    return [
        f"the clue for {quoted(word.text)} has {length:,} characters, and some programs cannot "
        f"read more than {_LONGEST_SAFE_CLUE} in a .puz file. Shorten it, or save it as .ipuz."
        for word in puzzle.words
        if (length := len(_plainer(word.clue or ""))) > _LONGEST_SAFE_CLUE
    ]


def _puz_cell(letter: str) -> str:
    composed = normalize("NFC", letter)
    if _NOT_IN_PUZ.search(composed) or _RESERVED.search(composed):
        raise cannot_hold(".puz", f"the letter {quoted(letter)}", ".ipuz or .jpz")
    return composed


def _plainer(text: str) -> str:
    return normalize("NFC", text).translate(_PLAINER)


def _puz_text(text: str, name: str) -> str:
    text = _plainer(text)
    if found := _NOT_IN_PUZ.search(text):
        raise cannot_hold(".puz", f"the character {quoted(found[0])} in {name}")
    return text


def _sections(cells: list[str], shown: list[str], circled: set[int]) -> dict[bytes, bytes]:
    """Return the extra sections of a .puz file, for rebuses, given letters and circles."""
    sections = {}
    keys = {cell: key for key, cell in enumerate(sorted({c for c in cells if len(c) > 1}))}
    if len(keys) > _MOST_REBUSES:
        what = f"more than {_MOST_REBUSES} different letters of several characters"
        raise cannot_hold(".puz", what)
    if keys:
        sections[b"GRBS"] = bytes(keys.get(cell, -1) + 1 for cell in cells)
        table = "".join(f"{key:2}:{cell};" for cell, key in keys.items())
        sections[b"RTBL"] = table.encode("latin-1")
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
