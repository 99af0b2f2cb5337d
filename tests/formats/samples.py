"""Small puzzles and files for the exchange tests."""

import json
from dataclasses import replace
from functools import partial

import puz

import gridproof
from gridproof._api.documents import importers
from gridproof._kinds import KINDS
from gridproof._kinds.crossword.puzzle import crossword_of
from gridproof._output.writers import Shown, writer_for
from gridproof._words.wordlist import PlacedWord


def _exported(suffix, puzzle):
    (file,) = writer_for(suffix)([Shown(puzzle, None)], None)
    return b"".join(file.chunks)


EXPORTERS = {suffix: partial(_exported, suffix) for suffix in (".ipuz", ".puz", ".jpz")}


def bare(puzzle):
    """Without the record of how it was made, which other formats do not hold."""
    return replace(puzzle, seed=None, records={}, loaded_from=None, spelling={})


def crossword(*words, rtl=False, **fields):
    entries = [PlacedWord(text, tuple(letters), *rest) for text, letters, *rest in words]
    return replace(crossword_of(entries, rtl), **fields)


def pair(clue="Purrs", **fields):
    return crossword(
        ("cat", "CAT", (0, 0), "E", clue), ("top", "TOP", (0, 2), "S", "Summit"), **fields
    )


COAST = crossword(
    ("sea lion", "SEALION", (0, 0), "E", "Barks & “claps” — isn’t a <b>seal</b>…"),
    ("niño", "NIÑO", (0, 6), "S", "El ___, if 1 < 2 &amp; so on"),
    ("salt", "SALT", (0, 0), "S", 'It is "NaCl"'),
    ("año", "AÑO", (2, 5), "E", "Year, in España"),
    title="Sun & <Sea>",
    language="es",
    given=((0, 1), (0, 6)),
)
DUTCH = crossword(
    ("ijs", ["IJ", "S"], (0, 0), "E", "Koud"),
    ("ijzer", ["IJ", *"ZER"], (0, 0), "S", "Metaal"),
    language="nl",
    given=((0, 0),),
)
HEBREW = crossword(
    ("שלום", "שלומ", (0, 3), "W", "ברכה"),
    ("לחם", "לחמ", (0, 2), "S", "מאפה"),
    rtl=True,
    language="he",
)
FILL_IN = crossword(("tops", "TOPS", (0, 2), "S"), ("cat", "CAT", (0, 0), "E"), fill_in=True)


def wordsearch(words, **options):
    return bare(gridproof.make_wordsearch(words, seed=1, **options))


def read(data, suffix):
    return importers()[suffix](data, "sample" + suffix)


def round_trip(puzzle, suffix):
    document, notes = read(EXPORTERS[suffix](puzzle), suffix)
    assert gridproof.verify(document).ok
    return bare(KINDS[document["kind"]].puzzle.from_document(document)), notes


def faults(document):
    return {fault.code for fault in gridproof.verify(document).faults}


def key(document):
    return sorted(
        (w["number"], w["direction"], w["text"], w.get("clue")) for w in document["words"]
    )


# Each of the files below holds this puzzle until a test changes it.
KEY = [(1, "E", "CAT", "Purrs"), (2, "S", "TOP", "Summit")]
CELLS = [[1, 0, 2], ["#", "#", 0], ["#", "#", 0]]
SOLUTION = [list("CAT"), list("##O"), list("##P")]


def ipuz_file(across=(1, "Purrs"), down=(2, "Summit"), **changes):
    fields = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "dimensions": {"width": 3, "height": 3},
        "puzzle": CELLS,
        "solution": SOLUTION,
        "clues": {"Across": [across], "Down": [down]},
    }
    return json.dumps(fields | changes).encode()


def search_file(rows, solution, **changes):
    return ipuz_file(
        kind=["http://ipuz.org/wordsearch#1"],
        dimensions={"width": len(rows[0]), "height": len(rows)},
        puzzle=list(map(list, rows)),
        solution=solution,
        clues=None,
        **changes,
    )


def puz_file(**changes):
    """Written by puzpy, so that our reader is not tested against our own writer."""
    file = puz.Puzzle()
    fields = {"width": 3, "height": 3, "solution": "CAT..O..P", "fill": "---..-..-"}
    for name, value in (fields | {"clues": ["Purrs", "Summit"]} | changes).items():
        setattr(file, name, value)
    return file.tobytes()


_JPZ = """<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler">
<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">
<metadata><title>Pets</title></metadata>
<crossword><grid width="3" height="3">
<cell x="1" y="1" solution="C" number="1"/><cell x="2" y="1" solution="A"/>
<cell x="3" y="1" solution="T" number="2"/><cell x="1" y="2" type="block"/>
<cell x="3" y="2" solution="O"/><cell x="3" y="3" solution="P"/></grid>
<word id="a" x="1-3" y="1"/><word id="d" x="3" y="1-3"/>
<clues><title><b>Across</b></title><clue word="a" number="1">Purrs</clue></clues>
<clues><title><b>Down</b></title><clue word="d" number="2">Summit</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>"""


def jpz_file(*changes):
    text = _JPZ
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text.encode()
