"""play.html, which a pupil's link opens: every game that the maker makes, and no puzzle."""

import re
from pathlib import Path

from gridproof._kinds import list_kinds, wording_for
from gridproof._language import wording
from gridproof._player.bundle import bundled, name_of
from gridproof._player.page import STATIC, html_page
from gridproof._sheets.options import LookOptions


def pupil_page() -> bytes:
    games: dict[str, Path] = {
        name: kind.script for name, kind in list_kinds().items() if kind.script
    }
    scripts = [*games.values(), STATIC / "linked.js"]
    # Only the phrases that a script names, since the page has them in every language.
    named = {*re.findall(r'"([a-z-]+)"', bundled(*scripts)), *(f"play-{name}" for name in games)}
    said = {
        code: {k: v for k, v in wording_for(code, LookOptions()).phrases.items() if k in named}
        for code in wording.available()
    }
    plays = ", ".join(f"{name}: {name_of(script)}.play" for name, script in games.items())
    start = f"{name_of(scripts[-1])}.openLink(data, {{ {plays} }});"
    return html_page(scripts, start, said, "Puzzle", "en", rtl=False)
