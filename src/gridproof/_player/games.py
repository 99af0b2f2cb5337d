"""What each game's script needs to know about its puzzle."""

import base64
import gzip
from collections import Counter
from collections.abc import Sequence

from gridproof._core.geometry import Letter, Letters, run
from gridproof._core.puzzle import Document, Entry
from gridproof._kinds.blocks.value import Board, outline_of
from gridproof._kinds.crossword.sheet import enumeration
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.value import WordSearch
from gridproof._sheets.page import Page

_FIRST_CODE = 0x41


def wordsearch(puzzle: WordSearch, page: Page) -> Document:
    prompts = (text for listing in page.listings for _, text in listing.items)

    def word(entry: Entry) -> Document:
        starts = [(entry.at, entry.direction), *entry.also]
        return {
            "key": " ".join(entry.letters),
            "text": entry.text,
            "prompt": entry.text if entry.bonus else next(prompts),
            "bonus": entry.bonus,
            "readings": [(at, run(at, way, len(entry.letters))[-1]) for at, way in starts],
        }

    return {
        "grid": [
            [page.figure.glyphs.get((r, c), (None,))[0] for c in range(len(row))]
            for r, row in enumerate(puzzle.grid)
        ],
        "words": list(map(word, puzzle.entries)),
        "sentences": puzzle.show == "clues",
        "hints": [loop.start for loop in page.figure.loops],
        "message": puzzle.message.text if puzzle.message else "",
    }


def crossword(puzzle: Crossword, page: Page) -> Document:
    def word(entry: Entry) -> Document:
        clue = "" if puzzle.fill_in else entry.clue or "…"
        return {
            "number": entry.number,
            "down": entry.direction == "S",
            "cells": entry.cells,
            "clue": f"{clue} {enumeration(entry, puzzle.language)}".strip(),
        }

    banks = [listing for listing in page.listings if not listing.sentences]
    return {
        "words": list(map(word, puzzle.across + puzzle.down)),
        "numbered": not puzzle.fill_in,
        "given": list(page.figure.glyphs),
        "banks": [(bank.heading, [text for _, text in bank.items]) for bank in banks],
    }


def letter_codes(boards: Sequence[Board]) -> dict[Letter, str]:
    """One UTF-16 unit a letter, so that the script can treat a word as a plain string."""
    letters = sorted({letter.upper() for board in boards for letter in board.cells.values()})
    return {letter: chr(_FIRST_CODE + i) for i, letter in enumerate(letters)}


def blocks(board: Board, tray: Document, codes: dict[Letter, str]) -> Document:
    letters = board.cells
    pieces = [
        {
            "key": "{},{}".format(*block[0]),
            "start": start,
            "cells": [
                (at, letters[cell], codes[letters[cell].upper()])
                for at, cell in zip(outline_of(block), block, strict=True)
            ],
        }
        for block, start in zip(board.blocks, tray["starts"], strict=True)
    ]
    # In the tray's order, or Tab would walk through the answer.
    pieces.sort(key=lambda piece: list(piece["start"]))
    return {
        "blocks": pieces,
        "tray": {"at": tray["at"], "size": tray["size"]},
        "score": board.score,
    }


def packed_words(
    boards: Sequence[Board], words: frozenset[Letters], codes: dict[Letter, str]
) -> str:
    """Only the words that some board has the letters and the room for."""
    supply = Counter[Letter]()
    for board in boards:
        supply |= Counter(letter.upper() for letter in board.cells.values())
    longest = max(max(board.size) for board in boards)
    possible = (w for w in words if len(w) <= longest and all(w.count(c) <= supply[c] for c in w))
    spelled = sorted("".join(map(codes.__getitem__, word)) for word in possible)
    lines = []
    for before, word in zip(["", *spelled], spelled, strict=False):
        shared = next(n for n in range(min(9, len(before)), -1, -1) if word.startswith(before[:n]))
        lines.append(f"{shared}{word[shared:]}")
    return base64.b64encode(gzip.compress("\n".join(lines).encode(), mtime=0)).decode()
