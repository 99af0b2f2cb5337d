"""The route that gives pupils a link to a game."""

import base64
import json
import zlib

from gridproof._base.options import parsed, text
from gridproof._output.game import look_data
from gridproof._puzzle.list_puzzle import ListPuzzle
from gridproof._words.pictures import address_of, as_devices_own, emoji_in

from .requests import Reply, Request, look_in, puzzle_from

LINK_FORMAT = 1
MOST_IN_QR_CODE = 1_800  # characters. A denser code is hard to scan from a classroom's screen.


def link(request: Request) -> Reply:
    """Return the address of play.html with the whole game after its #, and its QR code."""
    import segno

    puzzle = puzzle_from(request.get("document"))
    options = look_in(request, puzzle)
    _, data, look = puzzle.playable(options)
    own = {"format": LINK_FORMAT, "look": look_data(look), "sheet_language": look.say.code}
    data = data | own | {"wording": dict(options.wording)}
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # One line drawing would fill a QR code by itself.
    for word in puzzle.words if isinstance(puzzle, ListPuzzle) else ():
        if emoji := emoji_in(word.picture or ""):
            written = written.replace(address_of(emoji), as_devices_own(emoji))
    packed = zlib.compress(written.encode(), 9)
    page = parsed("page", text, request.get("page"))
    address = f"{page}#game={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(address.encode()) > MOST_IN_QR_CODE:
        return {"link": address, "qr": None}
    code = segno.make(address, error="L", micro=False)
    return {"link": address, "qr": code.svg_data_uri(light="#fff", omitsize=True)}
