"""What `game.js` needs to know about a board, and the words that its page scores by."""

import base64
import gzip
from collections import Counter
from collections.abc import Sequence

from gridproof._core.chance import Stream
from gridproof._core.geometry import Letter
from gridproof._core.puzzle import Document, present
from gridproof._language.dictionary import english
from gridproof._player.page import common_data
from gridproof._sheets.page import Look

from .value import Board, corner, outline_of

_FIRST_CODE = ord("A")
_MOST_SHARED = 9  # one digit


def _letter_codes(boards: Sequence[Board]) -> dict[Letter, str]:
    """One UTF-16 unit a letter, so that the script can treat a word as a plain string."""
    letters = sorted({letter.upper() for board in boards for letter in board.cells.values()})
    return {letter: chr(_FIRST_CODE + i) for i, letter in enumerate(letters)}


def game(board: Board, look: Look) -> Document:
    letters, reveals = board.cells, look.options.reveal
    blocks = [
        present(
            # Progress is saved under this. A block's first cell is where it belongs.
            key="{},{}".format(*block[0]) if reveals else f"block {number}",
            home=corner(block) if reveals else None,
            cells=[
                (at, letters[cell].upper())
                for at, cell in zip(outline_of(block), block, strict=True)
            ],
        )
        # Not in the answer's order, or Tab would walk through the answer.
        for number, block in enumerate(Stream(board.id, "game").shuffled(board.blocks))
    ]
    own = {"blocks": blocks, "score": board.score}
    return common_data(board, look, look.say("assemble")) | own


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
    dictionary = boards[0]._dictionary or english()
    notice = dictionary.notice if dictionary.is_shipped else ""
    return {"codes": codes, "words": _packed_words(boards, codes), "notice": notice}
