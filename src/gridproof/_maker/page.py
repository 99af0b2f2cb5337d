"""The files of the maker page: its static ones, the description of its controls, and play.html."""

import json
import re
from collections.abc import Collection
from inspect import get_annotations
from pathlib import Path

from gridproof._api.documents import importers
from gridproof._api.week import OPTIONS as WEEK_OPTIONS
from gridproof._base.documents import Document
from gridproof._base.options import Options, Section, declared, switch
from gridproof._kinds import plain_kinds
from gridproof._output.game import STATIC, bundled, html_page, name_of
from gridproof._output.options import PLAYED, PuzzleLookOptions, SheetOptions
from gridproof._output.writers import WRITERS
from gridproof._words import collections, themes, wording
from gridproof._words.lists.options import ReadOptions
from gridproof._words.wording import Wording

# A level also chooses the grid's size. Recipes do not list these, since an edit keeps its size.
SIZING = ("size", "tight")


def controls_of(group: type[Options], left_out: Collection[str] = ()) -> list[Document]:
    """Describe a group's controls: the title, its own, those it inherits, and then tick boxes."""
    options, controls = declared(group), []
    names = dict.fromkeys(name for base in group.__mro__ for name in get_annotations(base))
    for name in (name for name in names if name in options and name not in left_out):
        option, control = options[name], options[name].control
        if control is None:
            continue
        described: Document = {"name": name, "label": control.label, "unset": control.unset}
        described["section"] = control.section
        if control.choices is not None:
            choices = dict(control.choices() if callable(control.choices) else control.choices)
            # The default is chosen by leaving the option out.
            described["unset"] = choices.pop(str(option.default), control.unset)
            described["choices"] = choices
        elif option.parse is switch:
            described |= {"type": "checkbox", "usual": bool(option.default)}
        new_grid = control.new_grid or control.section == Section.LAYOUT
        controls.append(described | {"new_grid": new_grid})
    return sorted(controls, key=lambda control: ("type" in control, control["name"] != "title"))


def _config(lacking: Collection[str]) -> Document:
    """Return all that the page offers, so that it is usable before the engine has loaded."""
    from gridproof._books.options import BookOptions, InteriorOptions, KindOptions, PrintOptions

    played = (name for name, option in declared(BookOptions).items() if option.formats == PLAYED)
    book = controls_of(InteriorOptions, [*declared(PuzzleLookOptions), *played])
    book += controls_of(PrintOptions, declared(InteriorOptions))
    graded = controls_of(BookOptions, [*declared(PrintOptions), "seed"])
    kinds = {
        name: {
            "label": kind.puzzle.label,
            "formats": [s[1:] for s in (*WRITERS, *kind.puzzle.exports) if s not in lacking],
            "takes_list": kind.takes_list(),
            "alternatives": kind.has_alternatives,
            "plays": bool(kind.puzzle.script),
            "controls": [
                control | {"by_level": control["name"] in (*kind.set_by_level, *SIZING)}
                for control in controls_of(kind.option_group)
            ],
        }
        for name, kind in plain_kinds().items()
    }
    return {
        "kinds": kinds,
        "imports": list(importers()),
        "sections": list(Section),
        "look": controls_of(SheetOptions),
        "reading": controls_of(ReadOptions),
        "book": book,
        "book_lists": [*controls_of(KindOptions), *graded],
        "week": list(WEEK_OPTIONS),
        "collections": {name: collections.collection(name).title for name in collections.names()},
        "themes": {
            name: {"title": themes.theme(name).title, "words": list(themes.theme(name).words)}
            for name in themes.names()
        },
    }


def _pupil_page() -> bytes:
    """Return play.html, which a pupil's link opens. It has every kind's game, and no puzzle."""
    puzzles = [kind.puzzle for kind in plain_kinds().values()]
    games = {puzzle.kind: puzzle.script for puzzle in puzzles if puzzle.script}
    scripts = [*games.values(), STATIC / "linked.js"]
    # The page has its phrases in every language, so it gets only those that a script names.
    named = {*re.findall(r'"([a-z-]+)"', bundled(*scripts)), *(f"play-{name}" for name in games)}
    own = {key: text for puzzle in puzzles for key, text in puzzle.phrases.items()}
    said = {
        code: {k: v for k, v in Wording(code, {}, own).phrases.items() if k in named}
        for code in wording.available()
    }
    plays = ", ".join(f"{name}: {name_of(script)}.play" for name, script in games.items())
    start = f"{name_of(scripts[-1])}.openLink(data, {{ {plays} }});"
    return html_page(scripts, start, said, "Puzzle", "en", rtl=False)


def page_files(runtime: str | None, lacking: Collection[str] = ()) -> dict[str, bytes]:
    """Return the page's files by name. It offers no download whose extension is `lacking`.

    `runtime` is where the page finds Pyodide, or None if a server does the work.
    """
    static = sorted(Path(__file__).with_name("static").glob("*.*"))
    files = {file.name: file.read_bytes() for file in static}
    config = json.dumps({"runtime": runtime, **_config(lacking)}, separators=(",", ":"))
    return files | {"config.json": config.encode(), "play.html": _pupil_page()}
