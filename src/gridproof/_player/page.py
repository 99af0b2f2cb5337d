"""Putting a game, or a whole campaign, into one HTML file."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from gridproof._core.kinds import from_document
from gridproof._core.options import Settings
from gridproof._core.puzzle import Document, Puzzle
from gridproof._kinds.blocks.value import Board
from gridproof._kinds.crossword.value import Crossword
from gridproof._kinds.wordsearch.value import WordSearch
from gridproof._language.dictionary import english
from gridproof._language.wording import Wording
from gridproof._sheets.kinds import page_of
from gridproof._sheets.page import Look

from . import games

_STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'import\s*\{[^}]*\}\s*from "\./(\w+)\.js";\n')


def _script(module: str, done: set[str]) -> str:
    """A module after all that it imports. A lone file cannot import, so they share one scope."""
    if module in done:
        return ""
    done.add(module)
    source = (_STATIC / f"{module}.js").read_text("utf-8")
    own = re.sub("(?m)^export ", "", _IMPORT.sub("", source))
    return "".join(_script(name, done) for name in _IMPORT.findall(source)) + own


def _html(module: str, start: str, data: Document, puzzle: Puzzle, say: Wording) -> bytes:
    script = f"{_script(module, set())}{start}(data);\n"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src "
        f"'sha256-{digest}'"
    )
    used = {key: text for key, text in say.phrases.items() if not key.startswith("how-")}
    # With every "<" escaped, no text can end the element that holds it.
    payload = json.dumps(data | {"say": used}, ensure_ascii=False, separators=(",", ":")).replace(
        "<", "\\u003c"
    )
    return f"""<!doctype html>
<html lang="{escape(say.code)}" dir="{"rtl" if puzzle.rtl else "ltr"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{escape(data["title"])}</title>
<style>{(_STATIC / "player.css").read_text("utf-8")}</style>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</head>
<body><noscript>This puzzle needs JavaScript.</noscript></body>
</html>
""".encode()


def _common(puzzle: Puzzle, say: Wording) -> Document:
    return {
        "kind": puzzle.kind,
        "id": puzzle.id,
        "title": puzzle.title or say(puzzle.kind),
        "language": puzzle.language,
        "grid": puzzle.grid,
        "wide": any(len(letter) > 1 for letter in puzzle.cells.values()),
    }


def _stages(
    documents: Sequence[Document], settings: Settings, say: Wording
) -> tuple[list[Document], str]:
    boards = list(map(Board.from_document, documents))
    codes = games.letter_codes(boards)
    stages = [
        _common(board, say) | games.blocks(board, document["tray"], codes) | {"intro": ""}
        for board, document in zip(boards, documents, strict=True)
    ]
    words = (settings.get("dictionary") or english()).words
    return stages, games.packed_words(boards, words, codes)


def game_page(document: Document, settings: Settings) -> bytes:
    """A board's document must have its tray."""
    puzzle = from_document(document)
    say = Look(puzzle, settings).say
    if isinstance(puzzle, WordSearch | Crossword):
        page = page_of(puzzle, settings, key=False)
        own = (
            games.wordsearch(puzzle, page)
            if isinstance(puzzle, WordSearch)
            else games.crossword(puzzle, page)
        )
        data = (
            _common(puzzle, say)
            | own
            | {"intro": page.intro, "spelling": document.get("spelling", {})}
        )
    else:
        (stage,), words = _stages([document], settings, say)
        data = stage | {"intro": say("assemble"), "words": words}
    return _html(puzzle.kind, "play", data, puzzle, say)


def campaign_page(catalog: Document, documents: Sequence[Document], settings: Settings) -> bytes:
    first = from_document(documents[0])
    say = Look(first, settings).say
    stages, words = _stages(documents, settings, say)
    for number, (stage, listed) in enumerate(zip(stages, catalog["stages"], strict=True), 1):
        stage |= {"title": say("stage", number=number), "tone": listed.get("tone", "")}
    stages[0]["intro"] = say("assemble")
    data = {"title": catalog.get("title") or say("blocks"), "stages": stages, "words": words}
    return _html("campaign", "campaign", data, first, say)
