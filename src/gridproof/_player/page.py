"""Putting a game, with its script and its style, into one HTML file."""

import base64
import hashlib
import json
import re
from html import escape
from pathlib import Path
from typing import NamedTuple

from gridproof._core.puzzle import Document, Puzzle, WordPuzzle
from gridproof._sheets.page import Look, Page

_STYLE = Path(__file__).parent / "static" / "player.css"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_IMPORT = re.compile(r'import\s*\{[^}]*\}\s*from "([\w./]+\.js)";\n')


class Game(NamedTuple):
    script: Path  # a JavaScript module
    data: Document


def common_data(puzzle: Puzzle, look: Look) -> Document:
    """What the shell needs to know about a puzzle of any kind."""
    return {
        "kind": puzzle.kind,
        "id": puzzle.id,
        "title": puzzle.title or look.say(puzzle.kind),
        "language": puzzle.language,
        "grid": puzzle.grid,
        "wide": any(len(letter) > 1 for letter in puzzle.cells.values()),
    }


def word_game(script: Path, puzzle: WordPuzzle, look: Look, sheet: Page, own: Document) -> Game:
    last = {"intro": sheet.intro, "spelling": puzzle._spelling}
    return Game(script, common_data(puzzle, look) | own | last)


def _bundled(module: Path, done: set[Path]) -> str:
    """A module after all that it imports. A lone file cannot import, so they share one scope."""
    module = module.resolve()
    if module in done:
        return ""
    done.add(module)
    source = module.read_text("utf-8")
    needed = sorted(
        (module.parent / name for name in _IMPORT.findall(source)), key=lambda m: m.name
    )
    imported = "".join(_bundled(each, done) for each in needed)
    return imported + re.sub("(?m)^export ", "", _IMPORT.sub("", source))


def game_page(game: Game, look: Look) -> bytes:
    done: set[Path] = set()
    script = _bundled(game.script, done)
    if "stages" in game.data:
        script += _bundled(_STYLE.with_name("campaign.js"), done) + "campaign(data, play);\n"
    else:
        script += "play(data);\n"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"{_POLICY}; script-src 'sha256-{digest}'"
    phrases = {key: text for key, text in look.say.phrases.items() if not key.startswith("how-")}
    payload = json.dumps(game.data | {"say": phrases}, ensure_ascii=False, separators=(",", ":"))
    # With every "<" escaped, no text can end the element that holds it.
    payload = payload.replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{escape(look.say.code)}" dir="{"rtl" if look.puzzle.rtl else "ltr"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{escape(game.data["title"])}</title>
<style>{_STYLE.read_text("utf-8")}</style>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</head>
<body><noscript>This puzzle needs JavaScript.</noscript></body>
</html>
""".encode()
