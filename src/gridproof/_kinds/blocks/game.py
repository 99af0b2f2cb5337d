"""What `game.js` needs to know about a board, and the words that its page scores by."""

import base64
import gzip
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gridproof._core.geometry import Letter
from gridproof._core.puzzle import Document
from gridproof._player.page import Game, common_data
from gridproof._sheets.page import Look

from .tray import lay_out
from .value import Board, outline_of

_FOLDER = Path(__file__).parent
_FIRST_CODE = ord("A")
_MOST_SHARED = 9  # one digit


def _letter_codes(boards: Sequence[Board]) -> dict[Letter, str]:
    """One UTF-16 unit a letter, so that the script can treat a word as a plain string."""
    letters = sorted({letter.upper() for board in boards for letter in board.cells.values()})
    return {letter: chr(_FIRST_CODE + i) for i, letter in enumerate(letters)}


def game(board: Board, look: Look) -> Game:
    # Another program's tray may say where the blocks start, but not how much room they take.
    tray = board.tray if board.tray and board.tray.at and board.tray.size else lay_out(board)
    letters = board.cells
    pieces = [
        {
            "key": "{},{}".format(*block[0]),
            "start": start,
            "cells": [
                (at, letters[cell], letters[cell].upper())
                for at, cell in zip(outline_of(block), block, strict=True)
            ],
        }
        # In the tray's order, or Tab would walk through the answer.
        for start, block in sorted(zip(tray.starts, board.blocks, strict=True), key=lambda p: p[0])
    ]
    own = {
        "blocks": pieces,
        "tray": {"at": tray.at, "size": tray.size},
        "score": board.score,
        "intro": look.say("assemble"),
    }
    return Game(_FOLDER / "game.js", common_data(board, look) | own)


def _packed_words(boards: Sequence[Board], codes: dict[Letter, str]) -> str:
    """The words that some board has the letters and the room for, gzipped.

    Each line is how many letters its word shares with the word before, and then the rest of it.
    """
    supply = Counter[Letter]()
    for board in boards:
        supply |= Counter(letter.upper() for letter in board.cells.values())
    longest = max(max(board.size) for board in boards)
    words = boards[0]._scoring_words
    possible = (w for w in words if len(w) <= longest and all(w.count(c) <= supply[c] for c in w))
    lines, before = [], ""
    for word in sorted("".join(codes[letter] for letter in word) for word in possible):
        shared = min(_MOST_SHARED, len(before))
        while not word.startswith(before[:shared]):
            shared -= 1
        lines.append(f"{shared}{word[shared:]}")
        before = word
    return base64.b64encode(gzip.compress("\n".join(lines).encode(), mtime=0)).decode()


def shared_by_games(boards: Sequence[Board]) -> Document:
    codes = _letter_codes(boards)
    return {"codes": codes, "words": _packed_words(boards, codes)}
