"""The generators' own output, damaged so that each claim in turn is false."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

import gridproof
from gridproof import _checker
from gridproof._words.dictionary import Dictionary

STORED = Path(__file__).parent.parent / "stored" / "format-1"
GONE = object()


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def damaged(document, changes):
    """Each key is a path such as "words.0.at". An index just past the end of a list adds to it."""
    document = deepcopy(document)
    for path, value in changes.items():
        *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
        target = document
        for step in parents:
            target = target[step]
        if value is GONE:
            del target[last]
        elif callable(value):
            target[last] = value(target[last])
        elif last == len(target):
            target.append(value)
        else:
            target[last] = value
    return document


def real(name, changes):
    """Without its id, which would give nearly any damage away by itself."""
    return damaged(stored(f"{name}.json"), {"id": GONE} | changes)


def written(letters, row, column, down=0, across=1):
    return {f"grid.{row + down * i}.{column + across * i}": c for i, c in enumerate(letters)}


def word(text, at, direction, **more):
    return {"text": text, "letters": list(text.upper()), "at": at, "direction": direction, **more}


def in_lower_case(document):
    words = [w | {"letters": [c.lower() for c in w["letters"]]} for w in document["words"]]
    grid = [[c and c.lower() for c in row] for row in document["grid"]]
    return document | {"grid": grid, "words": words}


def codes(report):
    assert report.verdict == ("refuted" if report.faults else "proven")
    return {fault.code for fault in report.faults}


# With these gone, the word search's corners are free to write in and to add words to.
OPEN = {"shape": GONE, "message": GONE, "show": GONE, "options": GONE}
REVERSED_CAT = {"at": [1, 3], "direction": "SW"}

DOCUMENTS = {
    "wordsearch": [
        ("wrong-id", {"id": "0123456789abcdef"}),
        ("wrong-letters", {"grid.6.3": "X"}),
        ("wrong-letters extra-reading", OPEN | {"words.4.at": [5, 2]}),
        ("off-grid null-cell extra-reading", OPEN | {"words.4.direction": "S"}),
        ("null-cell", OPEN | {"grid.6.6": None}),
        ("misspelled", {"words.4.text": "herons"}),
        ("misspelled", {"words.4.text": "hero"}),
        ("misspelled", {"spelling": GONE}),
        ("misspelled", {"spelling.ä": "OE"}),
        ("extra-reading", OPEN | written("VOLE", 0, 0)),
        ("extra-reading", OPEN | written("VOLE", 0, 8, 0, -1)),
        ("extra-reading", OPEN | written("VOLE", 5, 0, 1, 0)),
        ("extra-reading", OPEN | written("VOLE", 8, 8, -1, 0)),
        ("extra-reading", OPEN | written("CAT", 6, 0, 1, 1)),
        ("extra-reading", OPEN | written("CAT", 2, 8, -1, -1)),
        ("extra-reading", OPEN | written("CAT", 0, 2, 1, -1)),
        ("extra-reading", OPEN | written("CAT", 8, 6, -1, 1)),
        ("extra-reading", OPEN | written("vOle", 0, 0)),
        ("no-own-place", OPEN | {"words.6": word("hero", [6, 2], "E")}),
        (
            "duplicate-word extra-reading also-missing",
            OPEN
            | written("VOLE", 0, 0)
            | written("VOLE", 8, 0)
            | {"words.6": word("vole", [0, 0], "E")},
        ),
        ("also-missing", {"words.1.also": GONE}),
        ("also-false", {"words.1.also.1": REVERSED_CAT}),
        ("also-repeated", {"words.1.also.1": {"at": [4, 1], "direction": "E"}}),
        ("also-repeated", {"words.4.also": [{"at": [6, 2], "direction": "E"}]}),
        (
            "also-unforced extra-reading",
            OPEN | written("CAT", 0, 0) | {"words.1.also.1": {"at": [0, 0], "direction": "E"}},
        ),
        ("wrong-direction", {"directions": ["E", "SE", "S"]}),
        ("wrong-size", {"options.size": [9, 10]}),
        ("wrong-size", {"options.size": [8, 9]}),
        (
            "crossing",
            {"shape": GONE, "message": GONE, "show": GONE}
            | written("ZQO", 0, 2)
            | {"words.6": word("zqo", [0, 2], "E")},
        ),
        ("rude-word", OPEN | written("ANUS", 0, 0)),
        ("rude-word", OPEN | written("anus", 8, 0, -1, 0)),
        ("banned-word", OPEN | written("TOAD", 0, 0)),
        ("banned-word", OPEN | written("TOAD", 8, 8, -1, 0)),
        ("wrong-scramble", {"words.0.scramble": list("CATS")}),
        ("wrong-scramble", {"words.0.scramble": list("SACC")}),
        ("wrong-scramble", {"words.5.scramble": list("OEV")}),
        ("missing-scramble", {"words.4.scramble": GONE}),
        ("missing-scramble", {"words.0.bonus": True, "words.4.scramble": GONE}),
        ("missing-clue", {"show": "clues", "words.4.clue": " "}),
        ("missing-clue", {"show": "clues", "words.5.bonus": False}),
        ("all-bonus", {f"words.{i}.bonus": True for i in range(5)}),
        ("wrong-given", {"words.4.given": [5]}),
        ("wrong-rating", {"rating": {"value": 10}}),
        ("wrong-looks", {"measures": {"looks": 1}}),
        ("wrong-false-starts", {"measures": {"false_starts": 99}}),
        ("false-start", OPEN | written("HER", 0, 0) | {"level": 1}),
        (
            "ambiguous-prompt",
            OPEN
            | written("LOVE", 0, 0)
            | {"words.5.bonus": False, "words.6": word("love", [0, 0], "E", scramble=list("OLEV"))}
            | {"show": "scrambled", "unique": True},
        ),
        ("message-misspelled", {"message.text": "Well gone"}),
        ("wrong-message", {"message.text": "Well gone", "message.letters.4": "G"}),
        ("wrong-message", {"rtl": True}),
        ("message-inexact", {"message.exact": True}),
        ("message-too-long wrong-message", {"message": {"text": "w" * 40, "letters": ["W"] * 40}}),
        ("wrong-shape", {"shape.mask.0": "...##...."}),
        ("wrong-shape", {"shape.mask.8": "........."}),
        ("wrong-shape", {"shape.mask.9": "........."}),
    ],
    "wordsearch-rtl": [
        ("wrong-message", {"rtl": GONE}),
        ("misspelled", {"spelling": GONE}),
        ("extra-reading", written("כלב", 5, 4, 0, -1)),
    ],
    "crossword": [
        ("wrong-rating", {"rating": {"value": 0}}),
        ("wrong-blank", {"measures.blank": 0}),
        ("solution-misspelled", {"given": [], "solution": {"text": "Z", "cells": [[0, 2]]}}),
        ("solution-repeated", {"given": [], "solution": {"text": "OO", "cells": [[0, 2]] * 2}}),
        ("solution-given", {"given": [[0, 2]], "solution": {"text": "O", "cells": [[0, 2]]}}),
        ("solution-not-letter", {"solution": {"text": "Z", "cells": [[99, 0]]}}),
        ("wrong-id", {"id": "0123456789abcdef"}),
        ("wrong-letters", {"grid.0.6": "X"}),
        ("misspelled", {"words.0.text": "otters"}),
        ("wrong-number", {"words.1.number": 3, "words.3.number": 4}),
        ("wrong-number", {"words.0.number": 0}),
        ("unlisted-run stray-letter wrong-crossings", {"words.3": GONE}),
        ("unlisted-run stray-letter partial-run", {"words.1": word("hero", [2, 0], "E", number=4)}),
        ("repeated-entry", {"measures": GONE, "words.4": word("heron", [2, 0], "E", number=4)}),
        ("one-letter-word", {"measures": GONE, "words.4": word("h", [2, 0], "S", number=4)}),
        ("wrong-direction", {"words.3": word("deer", [4, 1], "N", number=3)}),
        ("wrong-direction", {"rtl": True}),
        ("stray-letter disconnected", {"measures": GONE, "grid.4.6": "X"}),
        (
            "disconnected",
            written("OX", 4, 5) | {"measures": GONE, "words.4": word("ox", [4, 5], "E", number=5)},
        ),
        ("untrimmed", {"measures": GONE, "grid.5": [None] * 7}),
        ("untrimmed", {"measures": GONE, "grid": lambda rows: [[*row, None] for row in rows]}),
        ("given-not-letter", {"given.0": [0, 0]}),
        ("given-not-letter", {"given.0": [-1, 3]}),
        ("given-repeated", {"given.1": [2, 0]}),
        ("not-left-out", {"left_out.0.text": "reed"}),
        ("wrong-size", {"measures.size": [7, 5]}),
        ("wrong-density", {"measures.density": 46}),
        ("wrong-crossings", {"measures.crossings": 0}),
        ("too-large", {"options.size": [4, 7]}),
        ("too-large", {"options.size": [5, 6]}),
        ("wrong-groups", {"groups": 2}),
        ("", {"options.size": [5, 7]}),
    ],
    "fill-in": [
        ("rival-filling", {"given": GONE}),
        ("rival-filling", {"given": [[0, 0]]}),
        ("rival-filling", {"given": GONE, "grid.0.1": "o", "words.1.letters.1": "o"}),
        ("", {"given": GONE, "fill_in": False}),
        ("rival-answer", {"given": GONE, "fill_in": False, "unique": True}),
    ],
    "board": [
        ("wrong-id", {"id": "0123456789abcdef"}),
        ("", {"entries": [{"text": "PLOP", "at": [0, 0], "direction": "E"}]}),
        ("wrong-entry", {"entries": [{"text": "PLOP", "at": [0, 0], "direction": "S"}]}),
        ("entry-not-a-word", {"entries": [{"text": "PLO", "at": [0, 0], "direction": "E"}]}),
        ("entries-overlap", {"entries": [{"text": "PLOP", "at": [0, 0], "direction": "E"}] * 2}),
        ("wrong-score", {"score": 19}),
        ("wrong-score", {"score": 17}),
        ("wrong-fillings", {"proof.fillings": 23}),
        ("wrong-fillings", {"proof.fillings": 25}),
        ("wrong-fillings", {"proof.fillings": 0}),
        ("wrong-score beaten", {"rating": GONE, "grid": lambda rows: rows[2:] + rows[:2]}),
        ("uncovered-cell", {"blocks.3": GONE}),
        ("overlap", {"blocks.0.cells.4": [0, 2]}),
        ("overlap", {"blocks.0.cells.4": [0, 0]}),
        ("block-outside", {"blocks.0.cells.4": [-1, 0]}),
        ("block-outside", {"grid.0.0": None}),
        ("block-disconnected", {"blocks.0.cells.0": [3, 3], "blocks.3.cells.3": [0, 0]}),
        ("wrong-rung", {"rung": [5, 6]}),
        ("wrong-rung", {"rung": [2, 3]}),
        *(
            (f"wrong-{walk.replace('_', '-')}", {f"rating.{walk}.{figure}": lambda n: n + 1})
            for walk in ("walk", "letter_walk")
            for figure in ("forced", "mean", "worst", "sum")
        ),
        ("tray-count", {"tray.starts.3": GONE}),
        ("tray-count", {"tray.starts.4": [9, 9]}),
        ("tray-on-board", {"tray": {"starts": [[4, 2], [2, 5], [-3, 2], [0, -3]]}}),
        ("tray-on-board", {"tray": {"starts": [[5, 2], [2, 4], [-3, 2], [0, -3]]}}),
        ("tray-on-board", {"tray": {"starts": [[5, 2], [2, 5], [-2, 2], [0, -3]]}}),
        ("tray-on-board", {"tray": {"starts": [[5, 2], [2, 5], [-3, 2], [0, -2]]}}),
        ("tray-overlap", {"tray": {"starts": [[5, 2], [6, 3], [-3, 2], [0, -3]]}}),
        ("tray-solved", {"tray": {"starts": [[5, 2], [5, 4], [-3, 2], [0, -3]]}}),
        ("tray-solved", {"tray": {"starts": [[5, 2], [2, 5], [7, 2], [0, -3]]}}),
        ("tray-too-large", {"tray": {"starts": [[999, 2], [2, 5], [-3, 2], [0, -3]]}}),
        ("wrong-tray-at", {"tray.at": [-3, -2]}),
        ("wrong-tray-size", {"tray.size": [10, 11]}),
        ("wrong-tray-cell", {"tray.cell": 40}),
    ],
}

# "first" and "last" are the boards of those stages.
PACKS = [
    ("", {}),
    ("wrong-dictionary", {"catalog.dictionary": "0123456789abcdef"}),
    ("wrong-id", {"catalog.stages.2.id": "0123456789abcdef"}),
    ("wrong-id", {"last.grid.0.0": "C"}),
    ("wrong-id repeated-id", {"catalog.stages.2.id": "96e46d449f32f503"}),
    ("missing-file", {"last": GONE, "catalog.stages.2.bent": GONE}),
    ("not-a-board", {"last.kind": "crossword", "catalog.stages.2.bent": GONE}),
    ("stray-file", {"catalog.scale": GONE, "catalog.stages.2": GONE}),
    ("repeated-file", {"catalog.stages.3": {"file": "boards/96e46d449f32f503.json"}}),
    (
        "repeated-grid",
        {"catalog.stages.2.id": GONE, "last.grid": list(map(list, "HAVE ARID TIED EASY".split()))},
    ),
    ("rating-differs wrong-rating", {"catalog.stages.2.rating": 7.6}),
    ("rating-differs wrong-rating", {"last.rating.value": 7.4}),
    ("wrong-rating", {"catalog.stages.2.rating": 7.6, "last.rating.value": 7.6}),
    ("tier-differs wrong-tier", {"catalog.stages.0.tier": 2}),
    ("wrong-tier", {"catalog.stages.0.tier": 2, "first.rating.tier": 2}),
    ("wrong-scale", {"catalog.scale.boards": 4}),
    ("wrong-table wrong-tiers wrong-rating wrong-tier", {"catalog.scale.boards": 2}),
    *(
        ("wrong-table", {f"catalog.scale.tables.{name}.0.1": 9})
        for name in ("choice", "worst", "blocks", "alike")
    ),
    ("wrong-tiers", {"catalog.scale.tiers.3": 7.6}),
    (
        "not-featured",
        {
            "catalog.featured": ["TEA"],
            "first.entries": [{"text": "ARIA", "at": [1, 0], "direction": "E", "featured": True}],
        },
    ),
    ("unknown-tone", {"catalog.stages.1.tone": "gentle"}),
    ("wrong-tone", {"catalog.stages.1.tone": "challenge"}),
    ("wrong-bent", {"catalog.stages.0.bent": ["shape"]}),
    ("wrong-bent", {"catalog.stages.1.bent": []}),
    ("wrong-bent", {"catalog.stages.2.bent.0": "drop"}),
]


@pytest.mark.parametrize(
    ("name", "due", "changes"),
    [
        pytest.param(name, due, changes, id=f"{name}-{i}-{due}")
        for name, rows in DOCUMENTS.items()
        for i, (due, changes) in enumerate(rows)
    ],
)
def test_each_false_claim_is_refuted(name, due, changes):
    assert codes(gridproof.verify(real(name, changes))) == set(due.split())


@pytest.mark.parametrize(("due", "changes"), PACKS)
def test_each_false_claim_of_a_pack_is_refuted(due, changes):
    catalog = stored("pack/catalog.json")
    files = dict(zip(["first", "second", "last"], _checker.stage_files(catalog), strict=True))
    pack = {name: stored(f"pack/{file}") for name, file in files.items()} | {"catalog": catalog}
    pack = damaged(pack, changes)
    boards = {file: pack[name] for name, file in files.items() if name in pack}
    words = Dictionary((STORED / "pack" / "dictionary.txt").read_text("utf-8"))
    assert codes(_checker.check_pack(pack["catalog"], boards, words.hash)) == set(due.split())


def test_the_tables_have_every_code_that_a_document_or_a_pack_can_be_refuted_with():
    sources = (p for p in Path(_checker.__file__).parent.rglob("*.py") if p.name != "audit.py")
    pattern = r'(?:(?:[Ff]ault|refute|warn|compare)\(\s*|code(?:, \w+)? = )"([a-z-]+[a-z])"'
    known = {code for p in sources for code in re.findall(pattern, p.read_text("utf-8"))}
    rows = [*PACKS, *(row for rows in DOCUMENTS.values() for row in rows)]
    warnings = {"ordering-unchecked", "scale-unchecked", "clue-holds-answer", "field-passed-over"}
    warnings |= {"rude-scramble", "rival-anagram"}  # tests/wordsearch/test_screening.py has these.
    for name in ("test_worksheet.py", "test_wheel.py"):  # These kinds have tables of their own.
        known -= {*re.findall('"([a-z-]+)"', Path(__file__).with_name(name).read_text("utf-8"))}
    assert known - {code for due, _ in rows for code in due.split()} <= warnings


@pytest.mark.parametrize("name", DOCUMENTS)
def test_no_letter_can_change_unnoticed(name):
    document = stored(f"{name}.json")
    keyed = {(r, c) for r, row in enumerate(document["grid"]) for c, cell in enumerate(row) if cell}
    for row, column in keyed:
        report = gridproof.verify(damaged(document, {f"grid.{row}.{column}": "Q"}))
        assert "wrong-id" in codes(report)


def test_a_grid_in_lower_case_is_still_searched_for_rude_words():
    plain = OPEN | {f"words.{i}.scramble": GONE for i in range(6)}
    assert codes(gridproof.verify(in_lower_case(real("wordsearch", plain)))) == set()
    rude = in_lower_case(real("wordsearch", plain | written("ANUS", 0, 0)))
    assert codes(gridproof.verify(rude)) == {"rude-word"}


def test_a_letter_reads_the_same_however_its_mark_is_encoded():
    changes = OPEN | written("ZÉQ", 0, 0) | {"words.6": word("zéq", [0, 0], "E")}
    assert codes(gridproof.verify(real("wordsearch", changes | written("ZEQ", 8, 0)))) == set()
    twice = real("wordsearch", changes | written(["Z", "E\u0301", "Q"], 8, 0))
    assert codes(gridproof.verify(twice)) == {"extra-reading"}


@pytest.mark.parametrize(
    ("name", "changes", "named"),
    [
        ("crossword", {"words.1.scramble": 5}, "words[1].scramble"),
        ("crossword", {"words.1.bonus": True}, "words[1].bonus"),
        ("wordsearch", {"blocklist.version": 0}, "blocklist.version"),
        ("wordsearch", {"grid.4.8": " "}, "grid[4][8]"),
        ("wordsearch", {"words.0.letters.1": "A\n"}, "words[0].letters[1]"),
        ("board", {"grid.0.1": "\x1b"}, "grid[0][1]"),
    ],
)
def test_what_would_break_a_sheet_or_empty_a_claim_is_malformed(name, changes, named):
    with pytest.raises(gridproof.InputError, match=re.escape(named)):
        gridproof.verify(real(name, changes))
