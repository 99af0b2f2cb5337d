"""Other programs' spellings of a puzzle, their mistakes, and the features that we refuse."""

import io
import zipfile

import puz
import pytest
from formats.samples import (
    CELLS,
    KEY,
    SOLUTION,
    faults,
    ipuz_file,
    jpz_file,
    key,
    puz_file,
    read,
    search_file,
)

from gridproof import InputError


def zipped(*members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for i, member in enumerate(members):
            archive.writestr(f"{i}.xml", member)
    return buffer.getvalue()


def first_cell(grid, cell):
    return [[cell, *grid[0][1:]], *grid[1:]]


def with_cells(base):
    return ipuz_file(
        {"number": "1", "clue": "Purrs", "cells": [[x + base, base] for x in range(3)]},
        {"clue": "Summit", "cells": [[2 + base, y + base] for y in range(3)]},
    )


def cases(**by_suffix):
    """From {suffix: {expected text: data}}."""
    return [
        pytest.param(f".{suffix}", name, data, id=f"{suffix}: {name}")
        for suffix, files in by_suffix.items()
        for name, data in files.items()
    ]


SPELLINGS = cases(
    ipuz={
        "plain": ipuz_file(),
        "BOM": b"\xef\xbb\xbf" + ipuz_file(),
        "JSONP": b"ipuz(" + ipuz_file() + b");\n",
        "strings": ipuz_file(["1", "Purrs"], puzzle=[list(map(str, row)) for row in CELLS]),
        "nulls": ipuz_file(puzzle=[[1, 0, 2], [None, None, 0], ["#", {"cell": None}, {}]]),
        "values": ipuz_file(solution=[[{"value": c} for c in row] for row in SOLUTION]),
        "own marks": ipuz_file(
            block="*",
            empty=".",
            puzzle=[[*"1.2"], [*"**."], [*"**."]],
            solution=[[*"CAT"], [*"**O"], [None, None, "P"]],
        ),
        "cells from 0": with_cells(0),
        "cells from 1": with_cells(1),
        "headings": ipuz_file(clues={"Down:Verticales": [[2, "Summit"]], "across": [[1, "Purrs"]]}),
        "cryptic": ipuz_file(kind=["http://ipuz.org/crossword/crypticcrossword#1"]),
    },
    puz={
        "plain": puz_file(),
        "preamble": puz_file(preamble=b"name.puz\r\n", postscript=b"\r\n"),
        "no checksum": b"\0\0" + puz_file()[2:],
        "no last terminator": puz_file()[:-1],
    },
    jpz={
        "plain": jpz_file(),
        "zipped": zipped(b"read me", jpz_file()),
        "blank line": b"\n" + jpz_file(),
        "void": jpz_file('"block"', '"void"'),
        "pieces": jpz_file('x="1-3" y="1"/>', 'x="1" y="1"><cells x="2-3" y="1"/></word>'),
        "indented": jpz_file("Purrs", "\n  <span>Purrs</span>\n"),
        "headings": jpz_file("Across", "Waagerecht", "Down", "Senkrecht"),
    },
)


@pytest.mark.parametrize(("suffix", "name", "data"), SPELLINGS)
def test_each_spelling_is_the_same_puzzle(suffix, name, data):
    document, notes = read(data, suffix)
    assert (key(document), faults(document), notes) == (KEY, set(), [])


TEXTS = cases(
    ipuz={
        "R&D <sigh> &lt; é": ipuz_file([1, "R&D <sigh> &amp;lt; &eacute;"]),
        "Tom\nor Felix": ipuz_file([1, "<i>Tom</i><br/>or Felix"]),
        "One\nTwo": ipuz_file([1, "<p>One</p><p>Two</p>"]),
        "Item": ipuz_file([1, "<s>Item</s>"]),
    },
    puz={
        "“Ñ”": puz_file(clues=["\x93Ñ\x94", "x"]),
        "猫": puz_file(clues=["猫", "x"], version=b"2.0", fileversion=b"2.0\0", encoding="UTF-8"),
    },
    jpz={
        "A café & Tom": jpz_file("Purrs", "A caf&eacute; &amp;<br/><i>Tom</i>"),
        "<b> is bold": jpz_file("Purrs", "&lt;b&gt; <odd>is</odd> bold"),
    },
)


@pytest.mark.parametrize(("suffix", "clue", "data"), TEXTS)
def test_clues_become_plain_text(suffix, clue, data):
    assert key(read(data, suffix)[0])[0][3] == clue


SCRIPTS = "10<sup>3</sup> H<sub>2</sub>O e<sup>π</sup>"


@pytest.mark.parametrize(
    ("suffix", "data"), [(".ipuz", ipuz_file([1, SCRIPTS])), (".jpz", jpz_file("Purrs", SCRIPTS))]
)
def test_raised_and_lowered_text_keeps_its_meaning(suffix, data):
    document, notes = read(data, suffix)
    assert (key(document)[0][3], notes) == ("10³ H₂O e^(π)", [])


REBUS = {b"GRBS": b"\x08" + bytes(8), b"RTBL": b" 7:SC;"}


@pytest.mark.parametrize(
    ("suffix", "data"),
    [
        (".ipuz", ipuz_file(solution=first_cell(SOLUTION, "SC"))),
        (".puz", puz_file(extensions=dict(REBUS))),
        (".jpz", jpz_file('"C"', '"SC"')),
    ],
)
def test_a_rebus_is_one_letter(suffix, data):
    document, _ = read(data, suffix)
    assert (document["words"][0]["letters"], faults(document)) == (["SC", "A", "T"], set())


@pytest.mark.parametrize(("enumeration", "text"), [("(1,2)", "C AT"), ("2-1", "CA-T"), (3, "CAT")])
def test_an_enumeration_parts_the_words(enumeration, text):
    assert key(read(ipuz_file([1, "Purrs", enumeration]), ".ipuz")[0])[0][2] == text


def test_right_to_left_is_told_from_the_numbers():
    mirrored = ipuz_file(puzzle=[r[::-1] for r in CELLS], solution=[r[::-1] for r in SOLUTION])
    document, _ = read(mirrored, ".ipuz")
    assert (key(document)[0], faults(document)) == ((1, "W", "CAT", "Purrs"), set())


NOTED = cases(
    ipuz={
        "author, copyright, notes": ipuz_file(author="A", copyright="C", intro="Hello"),
        "circles": ipuz_file(
            puzzle=first_cell(CELLS, {"cell": 1, "style": "o"}), styles={"o": {"shapebg": "circle"}}
        ),
        "text formatting": ipuz_file([1, "<i>Purrs</i>"]),
        "enumeration of 1 Across": ipuz_file([1, "Purrs", "4"]),
        'no clue text for "CAT" and "TOP"': ipuz_file(clues={}),
        'no clue starts at "9"': ipuz_file(puzzle=[[1, 9, 2], *CELLS[1:]]),
        "trimmed 1 empty row and 1 empty column": ipuz_file(
            dimensions={"width": 4, "height": 4},
            puzzle=[["#"] * 4, *(["#", *row] for row in CELLS)],
            solution=[["#"] * 4, *(["#", *row] for row in SOLUTION)],
        ),
    },
    puz={
        "circles": puz_file(extensions={b"GEXT": b"\x80" + bytes(8)}),
        "saved progress": puz_file(fill="CX-..-..-"),
        'no clue text for "CAT"': puz_file(clues=["", "Summit"]),
    },
    jpz={
        "author": jpz_file("</metadata>", "<creator>A</creator></metadata>"),
        "circles": jpz_file('"A"', '"A" background-shape="circle"'),
    },
)


@pytest.mark.parametrize(("suffix", "note", "data"), NOTED)
def test_what_is_left_behind_is_noted(suffix, note, data):
    document, notes = read(data, suffix)
    assert (len(notes), faults(document)) == (1, set())
    assert note in notes[0]


WRONG = cases(
    ipuz={
        "wrong-number": ipuz_file(down=[7, "Summit"], puzzle=[[1, 0, 7], *CELLS[1:]]),
        "unlisted-run": ipuz_file(clues={"Across": [[1, "Purrs"]]}),
        "repeated-entry": ipuz_file(clues={"Across": [[1, "a"], [1, "b"]], "Down": [[2, "c"]]}),
        "misspelled": ipuz_file({"number": 1, "clue": "Barks", "answer": "dog"}),
        "extra-reading": search_file(["CAT", "XXX", "CAT"], ["cat"]),
        "no-own-place": search_file(["CATS"], ["cat", "cats"]),
    },
    jpz={"partial-run": jpz_file('x="1-3"', 'x="1-2"')},
)


@pytest.mark.parametrize(("suffix", "fault", "data"), WRONG)
def test_a_wrong_puzzle_stays_wrong(suffix, fault, data):
    assert fault in faults(read(data, suffix)[0])


REFUSED = cases(
    ipuz={
        "not valid JSON": b"{",
        "sudoku": ipuz_file(kind=["http://ipuz.org/sudoku#1"]),
        "diagramless": ipuz_file(
            kind=["http://ipuz.org/crossword#1", "http://ipuz.org/crossword/diagramless#1"]
        ),
        "no solution,": ipuz_file(solution=None),
        "no solution for row 1, column 1": ipuz_file(solution=first_cell(SOLUTION, 0)),
        "where the grid has none": ipuz_file(puzzle=first_cell(CELLS, "#")),
        "bars": ipuz_file(puzzle=first_cell(CELLS, {"cell": 1, "style": {"barred": "R"}})),
        "given letter": ipuz_file(puzzle=first_cell(CELLS, {"cell": 1, "value": "X"})),
        "several answers": ipuz_file(solution=first_cell(SOLUTION, ["C", "B"])),
        "reads differently": ipuz_file(solution=first_cell(SOLUTION, {"Across": "C"})),
        'a run at "7"': ipuz_file({"number": 1, "continued": [{"number": 7}]}),
        'a run at "1"': ipuz_file(["1/1", "Both"]),
        'direction "Diagonal"': ipuz_file(clues={"Diagonal": [[1, "Slants"]]}),
        "no number": ipuz_file("Purrs"),
        "not a number": ipuz_file(["A", "Purrs"]),
        "5 Across, but no cell": ipuz_file([5, "Purrs"]),
        "1 Down, but no run": ipuz_file(down=[1, "Summit"]),
        "does not start": ipuz_file({"number": 1, "cells": [[1, 0], [2, 0]]}),
        "two cells are numbered": ipuz_file(puzzle=[[1, 1, 2], *CELLS[1:]]),
        "not 3x4": ipuz_file(dimensions={"width": 4, "height": 3}),
        "rows, past the limit of 200": ipuz_file(dimensions={"width": 3, "height": 10**8}),
        "limit of 500": ipuz_file(clues={"Across": [[1, "a"]] * 501}),
        "characters in the clue": ipuz_file([1, "a" * 1001]),
        "tags and entities in a clue": ipuz_file([1, "<i>" * 10_001]),
        "not text": ipuz_file(title="\ud800"),
        "limit of 20 MB": b" " * 20_000_001,
        "zigzag": search_file(["CAT"], ["cat"], zigzag=True),
        "has no solution": search_file(["CAT"], None, dictionary="words"),
        '"dog", which is nowhere': search_file(["CAT"], ["dog"]),
        "bends": search_file(["CA", "XT"], {"CAT": {"cells": [[0, 0], [1, 0], [1, 1]]}}),
        "runs outside": search_file(["CAT"], {"CAT": {"cells": [[5, 0], [6, 0], [7, 0]]}}),
        "limit of 1,000": search_file(["CAT"], ["cat"] * 1001),
        "limit of 100": search_file(["A" * 101], ["A" * 101]),
    },
    puz={
        "not an Across Lite": b"hello",
        "cut short": puz_file()[:60],
        "ends too soon": puz_file()[:30],
        "checksum": puz_file().replace(b"CAT", b"BAT"),
        "scrambled": puz_file(solution_state=puz.SolutionState.Locked),
        "no solution,": puz_file(solution_state=2),
        "no solution for": puz_file(solution="---..-..-"),
        "diagramless": puz_file(puzzletype=puz.PuzzleType.Diagramless),
        "needs 2 clues, but it has 1": puz_file(clues=["Purrs"]),
        "rebus table": puz_file(extensions={b"GRBS": REBUS[b"GRBS"]}),
        "was changed": puz_file(extensions=dict(REBUS)).replace(b"7:SC", b"7:SK"),
        "limit of 200": puz_file(width=201, solution="A" * 603, fill="-" * 603),
    },
    jpz={
        "damaged": jpz_file()[:-9],
        "not a Crossword Compiler": b"<html/>",
        "2 puzzles": zipped(jpz_file(), jpz_file()),
        "entities": b'<!DOCTYPE a [<!ENTITY b "c">]><a/>',
        '"acrostic"': jpz_file("crossword>", "acrostic>"),
        "bars": jpz_file('"A"', '"A" left-bar="true"'),
        "arrowword": jpz_file('"block"', '"clue"'),
        "no solution": jpz_file(' solution="A"', ""),
        "outside the grid": jpz_file('height="3"', 'height="2"'),
        "bends": jpz_file('x="1-3" y="1"/>', 'x="1-3" y="1"><cells x="3" y="2-3"/></word>'),
        "word that is not there": jpz_file('word="d"', 'word="z"'),
        "limit of 100": jpz_file('x="1-3"', 'x="1-999999999"'),
        "limit of 200": jpz_file('width="3"', 'width="999999"'),
    },
)


@pytest.mark.parametrize(("suffix", "feature", "data"), REFUSED)
def test_a_refusal_names_the_file_and_the_feature(suffix, feature, data):
    with pytest.raises(InputError, match=f"^sample{suffix} ") as refusal:
        read(data, suffix)
    assert feature in str(refusal.value)


def cells_of_cat(base):
    return {"cells": [[x + base, 2 + base] for x in (3, 2, 1)]}


@pytest.mark.parametrize(
    "solution",
    [
        ["cat", "Cats"],
        {"CAT": {}, "CATS": {}},
        {"CAT": cells_of_cat(0), "CATS": {}},
        {"CAT": cells_of_cat(1), "CATS": {}},
    ],
)
def test_a_word_search_gains_places_and_forced_readings(solution):
    document, _ = read(search_file(["CATS", "X#XX", "XTAC"], solution), ".ipuz")
    cat = document["words"][0]
    assert (cat["at"], cat["direction"]) == ([2, 3], "W")
    assert cat["also"] == [{"at": [0, 0], "direction": "E"}]
    assert (document["grid"][1][1], faults(document)) == (None, set())


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["DOGX", "XXXX", "XDOG"], ["dog", "god"]),
        (["LEVELS", "XXXXXX", "LEVELX"], ["level", "levels"]),
        (["ANOX", "XXXX", "AÑOX"], ["año"]),
        ([["IJ", "S", "X"]], "ijs"),
        (["XמולשX"], ["שלום"]),
        (["SEAlion", "XXXXXXl", "XXXXXXL"], ["sea lion"]),
    ],
)
def test_words_are_located(rows, words):
    assert not faults(read(search_file(rows, words), ".ipuz")[0])


def test_a_word_that_its_cells_do_not_spell_is_refuted():
    data = search_file(["CAT", "DOG"], {"DOG": {"cells": [[0, 0], [1, 0], [2, 0]]}})
    assert "misspelled" in faults(read(data, ".ipuz")[0])


def test_a_grid_in_several_pieces_opens():
    document, _ = read(puz_file(solution="CAT...DOG", fill="---...---"), ".puz")
    assert (document["groups"], faults(document)) == (2, set())
