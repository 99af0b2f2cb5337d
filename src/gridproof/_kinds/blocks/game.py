"""What `game.js` needs to know about a board, and `campaign.js` about a pack of them."""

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


def _stage(board: Board, look: Look, codes: dict[Letter, str]) -> Document:
    # Another program's tray may say where the blocks start, but not how much room they take.
    tray = board.tray if board.tray and board.tray.at and board.tray.size else lay_out(board)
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
        # In the tray's order, or Tab would walk through the answer.
        for start, block in sorted(zip(tray.starts, board.blocks, strict=True), key=lambda p: p[0])
    ]
    return common_data(board, look) | {
        "blocks": pieces,
        "tray": {"at": tray.at, "size": tray.size},
        "score": board.score,
        "intro": "",
    }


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


def game(board: Board, look: Look) -> Game:
    codes = _letter_codes([board])
    own = {"intro": look.say("assemble"), "words": _packed_words([board], codes)}
    return Game(_FOLDER / "game.js", _stage(board, look, codes) | own)


def campaign(title: str, boards: Sequence[Board], tones: Sequence[str], look: Look) -> Game:
    codes = _letter_codes(boards)
    stages = [
        _stage(board, look, codes) | {"title": look.say("stage", number=number), "tone": tone}
        for number, (board, tone) in enumerate(zip(boards, tones, strict=True), 1)
    ]
    stages[0]["intro"] = look.say("assemble")
    title = title or look.say(Board.kind)
    data = {"title": title, "stages": stages, "words": _packed_words(boards, codes)}
    return Game(_FOLDER / "campaign.js", data, start="campaign")
