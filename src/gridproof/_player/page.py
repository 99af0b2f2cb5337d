"""Putting a game, with its script and its style, into one HTML file."""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from gridproof._core.puzzle import Document, Puzzle
from gridproof._sheets.page import Look
from gridproof._sheets.style import Style

from .bundle import bundled, name_of, trimmed

STATIC = Path(__file__).parent / "static"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_FACES = {"lora": "serif", "playfair-display": "serif", "fredoka": "rounded"}
_DARK = 110  # of 255. A colour that is any lighter is left to the player, as too faint for text.


class Game(NamedTuple):
    script: Path  # a JavaScript module that exports `play`, beside a style sheet of the same name
    data: Document


def seal(secret: str, text: str) -> str:
    """Hides a text from all who lack the secret, so that a page can judge answers and hold none.

    It stops a look at the page's source, not a programmer. `unseal` in dom.js undoes it.
    """
    state = 0x811C9DC5

    def mix(byte: int) -> int:
        nonlocal state
        state = (state ^ byte) * 0x01000193 % 2**32
        return state >> 24

    for byte in secret.encode():
        mix(byte)
    plain = bytes(4) + text.encode()
    return base64.b64encode(bytes(b ^ mix(i % 256) for i, b in enumerate(plain))).decode()


def common_data(puzzle: Puzzle, look: Look, intro: str, shows_grid: bool = False) -> Document:
    """What the shell needs to know about a puzzle of any kind."""
    shown = shows_grid or look.options.reveal
    return {
        "kind": puzzle.kind,
        "id": puzzle.id,
        "title": puzzle.title or look.say(puzzle.kind),
        "language": puzzle.language,
        "rtl": puzzle.rtl,
        "grid": puzzle.grid if shown else [[int(bool(c)) for c in row] for row in puzzle.grid],
        "wide": any(len(letter) > 1 for letter in puzzle.cells.values()),
        "reveals": look.options.reveal,
        "intro": intro,
        "note": look.options.note,
    }


def _is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < _DARK


def look_data(look: Look) -> Document:
    """The sheet's style, as far as a screen can follow it without its fonts."""
    style, plain, lowercase = look.options.styled, Style(), look.options.lowercase
    is_large = look.options.large_print or style.least_size >= 16
    classes = ["lowercase" if lowercase else _FACES.get(style.text_face), is_large and "large"]
    own = {name: getattr(style, name) for name in ("ink", "accent", "tint")}
    colours = {
        name: colour
        for name, colour in own.items()
        if colour != getattr(plain, name) and (name == "tint" or _is_dark(colour))
    }
    return {"lowercase": lowercase, "classes": list(filter(None, classes)), "colours": colours}


def html_page(
    scripts: Sequence[Path], start: str, data: object, title: str, language: str, rtl: bool
) -> bytes:
    """`start` is a line of JavaScript, which has `data` and each module's exports to work with."""
    read = 'const data = JSON.parse(document.getElementById("data").textContent);'
    script = f"{bundled(*scripts)}{read}\n{start}\n"
    sheets = [STATIC / "player.css", *(each.with_suffix(".css") for each in scripts)]
    style = "".join(trimmed(sheet.read_text("utf-8")) for sheet in sheets if sheet.exists())
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With every "<" escaped, no text can end the element that holds it.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{escape(language)}" dir="{"rtl" if rtl else "ltr"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}; script-src 'sha256-{digest}'">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{style}</style>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</head>
<body><noscript>This puzzle needs JavaScript.</noscript></body>
</html>
""".encode()  # noqa: E501


def game_page(game: Game, look: Look, course: bool = False) -> bytes:
    phrases = look.say.phrases.items()
    said = {key: text for key, text in phrases if key == "how-to-play" or key[:4] != "how-"}
    data: Document = game.data | {"say": said, "look": look_data(look), "course": course}
    opener = STATIC / "start.js"
    start = f"{name_of(opener)}.start(data, {name_of(game.script)}.play);"
    return html_page(
        [game.script, opener], start, data, data["title"], look.say.code, look.puzzle.rtl
    )
