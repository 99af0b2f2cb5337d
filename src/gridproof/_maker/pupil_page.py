"""play.html, which a pupil's link opens: every game that the maker makes, and no puzzle."""

import re
from pathlib import Path

from gridproof._kinds import plain_kinds
from gridproof._output.game import STATIC, bundled, html_page, name_of
from gridproof._words import wording
from gridproof._words.wording import Wording


def pupil_page() -> bytes:
    games: dict[str, Path] = {
        name: kind.puzzle.script for name, kind in plain_kinds().items() if kind.puzzle.script
    }
    scripts = [*games.values(), STATIC / "linked.js"]
    # Only the phrases that a script names, since the page has them in every language.
    named = {*re.findall(r'"([a-z-]+)"', bundled(*scripts)), *(f"play-{name}" for name in games)}
    own = {k: v for kind in plain_kinds().values() for k, v in kind.puzzle.phrases.items()}
    said = {
        code: {k: v for k, v in Wording(code, {}, own).phrases.items() if k in named}
        for code in wording.available()
    }
    plays = ", ".join(f"{name}: {name_of(script)}.play" for name, script in games.items())
    start = f"{name_of(scripts[-1])}.openLink(data, {{ {plays} }});"
    return html_page(scripts, start, said, "Puzzle", "en", rtl=False)
