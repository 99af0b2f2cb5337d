"""The route that gives pupils a link to a game.

A link must be short for a camera to read its QR code. So the game's data is put in a briefer form
before it is compressed, and linked.js undoes each step.
"""

import ast
import base64
import json
import zlib

from gridproof._base.documents import Document
from gridproof._base.options import parsed, text
from gridproof._output.game import STATIC, look_data, seal
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._puzzle.puzzle import Puzzle
from gridproof._words.pictures import address_of, as_devices_own, emoji_in

from .requests import Reply, Request, look_in, puzzle_from

LINK_FORMAT = 2
MOST_IN_QR_CODE = 1_800  # characters. A denser code is hard to scan from a classroom's screen.
_GAPS = {None: ".", 0: "0", 1: "1"}  # A grid that hides its letters has 0 for a gap, and else 1.


def _brief_row(row: list[str | int | None]) -> object:
    """Return a row of the grid as one text, if each of its cells can be one character."""
    is_plain = all(len(cell) == 1 and cell not in ".01" for cell in row if isinstance(cell, str))
    return "".join(c if isinstance(c, str) else _GAPS[c] for c in row) if is_plain else row


def _brief_word(word: Document, grid: list[list[object]]) -> Document:
    """Return a word without its seal, if that only repeats letters that the grid shows."""
    if not {"at", "down", "length", "sealed"} <= word.keys():
        return word
    (row, column), down = word["at"], word["down"]
    line = [each[column] for each in grid[row:]] if down else grid[row][column:]
    letters = " ".join(map(str, line[: word["length"]]))
    return word | {"sealed": None} if word["sealed"] == seal(letters, letters) else word


def _unsealed(data: Document, puzzle: Puzzle) -> Document:
    """Return a game that seals each of its `squares` with the letters in place of those seals.

    The seals are many times as long, and hide a letter no better than compressing it does.
    """
    seals = (
        seal(f"{letter} {r},{c} {puzzle.id}", letter) for (r, c), letter in puzzle.cells.items()
    )
    odd = [None if own == usual else own for own, usual in zip(data["squares"], seals, strict=True)]
    return data | {"grid": puzzle.grid, "squares": odd}


def _brief(data: Document) -> Document:
    """Return a game's data with its grid as texts, and its words as a list for each field."""
    # The dictionary's notice is never shown. It is in the site, and a link holds no dictionary.
    brief = {name: value for name, value in data.items() if name != "notice"}
    brief["grid"] = list(map(_brief_row, data["grid"]))
    words = data.get("words")
    if words and all(isinstance(word, dict) and None not in word.values() for word in words):
        words = [_brief_word(word, data["grid"]) for word in words]
        fields = dict.fromkeys(field for word in words for field in word)
        brief["words"] = {field: [word.get(field) for word in words] for field in fields}
    return brief


def primer() -> bytes:
    """Return the text that primer.js exports."""
    source = (STATIC / "primer.js").read_text("utf-8")
    lines = ast.literal_eval(source[source.index("[") : source.rindex("]") + 1])
    return "".join(lines).replace("'", '"').encode()


def _packed(written: str) -> str:
    """Return the end of a zlib stream that starts with the primer, in a form that a link takes."""
    stream = zlib.compressobj(9)
    stream.compress(primer())
    stream.flush(zlib.Z_SYNC_FLUSH)
    packed = stream.compress(written.encode()) + stream.flush()
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def link(request: Request) -> Reply:
    """Return the address of play.html with the whole game after its #, and its QR code."""
    import segno

    puzzle = puzzle_from(request.get("document"))
    options = look_in(request, puzzle)
    _, data, look = puzzle.playable(options)
    own = {"format": LINK_FORMAT, "look": look_data(look), "sheet_language": look.say.code}
    data = (
        _brief(_unsealed(data, puzzle) if "squares" in data else data)
        | own
        | {"wording": dict(options.wording)}
    )
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # One line drawing would fill a QR code by itself.
    for word in puzzle.words if isinstance(puzzle, ListPuzzle) else ():
        if emoji := emoji_in(word.picture or ""):
            written = written.replace(address_of(emoji), as_devices_own(emoji))
    page = parsed("page", text, request.get("page"))
    address = f"{page}#play={_packed(written)}"
    if len(address.encode()) > MOST_IN_QR_CODE:
        return {"link": address, "qr": None}
    code = segno.make(address, error="L", micro=False)
    return {"link": address, "qr": code.svg_data_uri(light="#fff", omitsize=True)}
