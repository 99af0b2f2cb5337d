"""What outside readers derive from our files, and what we derive from them ourselves."""

import html
import json
from dataclasses import replace
from pathlib import Path

import ipuz
import puz
import pytest
from formats.samples import (
    COAST,
    DUTCH,
    EXPORTERS,
    FILL_IN,
    HEBREW,
    crossword,
    faults,
    pair,
    read,
    round_trip,
    wordsearch,
)
from hypothesis import given
from hypothesis import strategies as st
from pypuz import pypuz

import gridproof
from gridproof import InputError

STORED_BOARD = Path(__file__).parents[1] / "stored/format-1-additions/board.json"
PLAINER = str.maketrans({"“": '"', "”": '"', "’": "'", "—": "-", "…": "..."})
DIGITS = crossword(("007", "007", (0, 0), "E", "Bond"), ("70s", "70S", (0, 2), "S", "Disco era"))


def outside(puzzle, suffix, tmp_path):
    path = tmp_path / f"puzzle{suffix}"
    path.write_bytes(EXPORTERS[suffix](puzzle))
    return pypuz.load(str(path))


def own_key(puzzle, written=str):
    return sorted(
        (e.number, "Down" if e.direction == "S" else "Across", "".join(e.letters), written(e.clue))
        for e in puzzle.words
    )


@pytest.mark.parametrize(
    ("puzzle", "suffix"),
    [(p, s) for p in (COAST, DUTCH, DIGITS, HEBREW) for s in EXPORTERS if not p.rtl or s != ".puz"],
)
def test_pypuz_derives_our_entries(puzzle, suffix, tmp_path):
    theirs = outside(puzzle, suffix, tmp_path)
    shown = html.unescape if suffix == ".ipuz" else str
    written = (lambda text: text.translate(PLAINER)) if suffix == ".puz" else str
    derived = [
        (int(clue.number), group["title"], clue.answer, shown(clue.clue))
        for group in theirs.clues
        for clue in group["clues"]
    ]
    assert sorted(derived) == own_key(puzzle, written)
    assert shown(theirs.metadata.title or "") == puzzle.title
    assert {(cell.y, cell.x) for cell in theirs.grid.cells if cell.value} == set(puzzle.given)


def test_puzpy_accepts_the_checksums_and_derives_our_entries():
    data = EXPORTERS[".puz"](COAST)
    theirs = puz.load(data)
    numbering = theirs.clue_numbering()
    ways = [("Across", numbering.across, 1), ("Down", numbering.down, theirs.width)]
    derived = [
        (clue["num"], way, theirs.solution[clue["cell"] :: step][: clue["len"]], clue["clue"])
        for way, clues, step in ways
        for clue in clues
    ]
    assert sorted(derived) == own_key(COAST, lambda text: text.translate(PLAINER))
    assert (theirs.version, theirs.tobytes()) == (b"1.3", data)


def test_ipuz_is_valid_and_escaped_once():
    for puzzle in (DIGITS, FILL_IN, wordsearch(["cat", "cats"]), COAST):
        fields = ipuz.read(EXPORTERS[".ipuz"](puzzle).decode())
    assert b'"a<br/>b"' in EXPORTERS[".ipuz"](pair("a\nb"))
    assert fields["title"] == "Sun &amp; &lt;Sea&gt;"
    assert fields["puzzle"][1][1] == fields["solution"][1][1] == "#"


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz"])
@pytest.mark.parametrize(
    "puzzle",
    [
        COAST,
        DUTCH,
        HEBREW,
        FILL_IN,
        DIGITS,
        crossword(("לחם", "לחמ", (0, 0), "S", "מאפה"), rtl=True, language="he"),
        crossword(("Pol", "POL", (0, 0), "S", "Name"), ("pol", "POL", (0, 0), "E", "Politician")),
    ],
)
def test_a_crossword_comes_back_the_same(puzzle, suffix):
    assert round_trip(puzzle, suffix) == (puzzle, [])


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz"])
@pytest.mark.parametrize("second", [("Öl", "OEL"), ("E++", "EPP")])
def test_substitutions_come_back(suffix, second):
    at = (-second[1].index("E"), 2)
    puzzle = crossword(("Bär", "BAER", (0, 0), "E"), (*second, at, "S"), language="de")
    assert round_trip(puzzle, suffix)[0] == puzzle


@pytest.mark.parametrize("puzzle", [COAST, DUTCH])
def test_puz_keeps_the_id_and_given_letters(puzzle):
    back, notes = round_trip(puzzle, ".puz")
    assert (back.id, back.given, notes) == (puzzle.id, puzzle.given, [])


@given(st.text(min_size=1) | st.text("<>&;#ampbr/]\r\n\0 ", min_size=1))
def test_any_clue_comes_back_or_is_refused(clue):
    puzzle = pair(clue, title=clue)
    assert round_trip(puzzle, ".ipuz")[0] == puzzle
    try:
        assert round_trip(puzzle, ".jpz")[0] == puzzle
    except InputError:
        assert not clue.isprintable()


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["cat", "cats", "dog", "god", "level", "levels", "sea lion"], {"title": "A & B"}),
        ({"Bär": "Brummt <laut>", "Straße": None}, {"language": "de", "directions": "easy"}),
        (["שלום", "לחם"], {}),
        (["बिल्ली", "किताब"], {}),
        (["007", "R2D2"], {}),
    ],
)
def test_a_word_search_comes_back_the_same(words, options):
    puzzle = wordsearch(words, **options)
    assert round_trip(puzzle, ".ipuz") == (puzzle, [])


def test_a_word_search_keeps_its_shape_and_puts_columns_first():
    puzzle = wordsearch(["otter"], size="6x9")
    puzzle = replace(puzzle, grid=(*puzzle.grid, (None,) * 9))
    fields = json.loads(EXPORTERS[".ipuz"](puzzle))
    assert [fields["puzzle"][y][x] for x, y in fields["solution"]["OTTER"]["cells"]] == [*"OTTER"]
    assert round_trip(puzzle, ".ipuz")[0] == puzzle


@pytest.mark.parametrize("suffix", EXPORTERS)
def test_words_without_clues_are_listed(suffix, tmp_path):
    notes = outside(FILL_IN, suffix, tmp_path).metadata.notes
    assert notes.replace("<br/>", "\n").splitlines()[1:] == [
        "Letters: 3",
        "CAT",
        "Letters: 4",
        "TOPS",
    ]
    notes = outside(pair(None), suffix, tmp_path).metadata.notes
    assert "CAT" in notes
    assert "TOP" not in notes


def test_puz_words_its_own_note_in_english_if_it_must():
    assert "Fit every" in puz.load(EXPORTERS[".puz"](replace(FILL_IN, language="ru"))).notes


@pytest.mark.parametrize(
    ("puzzle", "suffix", "message"),
    [
        (HEBREW, ".puz", "right-to-left.*ipuz"),
        (crossword(("łza", "ŁZA", (0, 0), "E")), ".puz", 'letter "Ł".*ipuz'),
        (crossword(("a.b", "A.B", (0, 0), "E")), ".puz", 'letter "."'),
        (pair("Costs 5 €"), ".puz", '"€" in the clue for "cat".*ipuz'),
        (pair("a\0b"), ".puz", "x00"),
        (pair(title="Ω"), ".puz", "the title"),
        (pair("a\x0bb"), ".jpz", "x0b.*ipuz"),
    ],
)
def test_what_a_format_cannot_hold_is_named(puzzle, suffix, message):
    with pytest.raises(InputError, match=message):
        EXPORTERS[suffix](puzzle)


@pytest.mark.parametrize("suffix", [".puz", ".jpz"])
def test_a_word_search_is_sent_to_the_format_that_holds_it(suffix, tmp_path):
    with pytest.raises(InputError, match=r"word search.*ipuz"):
        wordsearch(["cat"]).save(tmp_path / f"a{suffix}")


def test_a_block_board_is_sent_to_json(tmp_path):
    with pytest.raises(InputError, match=r"block board.*json"):
        gridproof.load(STORED_BOARD).save(tmp_path / "a.ipuz")


def test_the_standard_fields_overrule_ours():
    fields = json.loads(EXPORTERS[".ipuz"](FILL_IN))
    fields["solution"][0][0] = "B"
    fields["gridproof:puzzle"]["rtl"] = True
    fields["gridproof:puzzle"]["words"][0]["text"] = "something else"
    document, _ = read(json.dumps(fields).encode(), ".ipuz")
    assert [word["text"] for word in document["words"]] == ["TOPS", "BAT"]
    assert not faults(document)
    assert not document.keys() & {"rtl", "fill_in"}


def test_a_false_also_is_not_mended():
    fields = json.loads(EXPORTERS[".ipuz"](wordsearch(["cat", "cats"])))
    fields["gridproof:puzzle"]["words"][0]["also"].append({"at": [99, 0], "direction": "E"})
    assert faults(read(json.dumps(fields).encode(), ".ipuz")[0]) == {"also-false"}
