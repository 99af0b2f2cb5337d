"""Wheels: their words, their rings, their pages and their command."""

import json
import re
from collections import Counter
from importlib.resources import files

import docx
import jsonschema
import pytest

import gridproof
from gridproof import InputError, NoPuzzleError, NotProvenError, make_wheel
from gridproof._base.chance import Stream
from gridproof._kinds.wheel.maker import WheelMaker
from gridproof._kinds.wheel.options import WheelOptions
from gridproof._kinds.wheel.words import WheelWords, rude_words
from gridproof._output.options import LookOptions
from gridproof._words.dictionary import english
from gridproof._words.spelling import speller_for

DUTCH = ["rijst", "rijs", "stijl", "lijst", "slijt", "rit", "ijs", "lijs", "tijl", "sijt"]


def in_grid(wheel):
    return {"".join(word.letters) for word in wheel.words}


@pytest.fixture(scope="module")
def wheels():
    return [make_wheel(size=size, seed=seed) for size in range(3, 9) for seed in range(5)]


def test_the_grid_and_the_bonus_list_are_all_that_the_ring_spells(wheels):
    for wheel in wheels[::5]:
        ring = Counter(wheel.letters)
        possible = (word for word in english().words if ring.keys() >= set(word))
        spelled = ["".join(word) for word in possible if Counter(word) <= ring]
        assert sorted([*in_grid(wheel), *wheel.bonus]) == sorted(spelled)


def test_a_grid_is_small_uses_the_whole_ring_and_has_no_plural_of_its_own_words(wheels):
    assert [len(wheel.letters) for wheel in wheels[::5]] == [3, 4, 5, 6, 7, 8]
    for wheel in wheels:
        words = in_grid(wheel)
        assert max(wheel.size) <= 10
        assert max(map(len, words)) == len(wheel.letters)
        assert not words & {word + ending for word in words for ending in ("S", "ES")}


@pytest.mark.parametrize("letters", ["garden", "nedrag", "Gander"])
def test_the_commonest_word_is_in_its_own_wheel(letters):
    assert {"GARDEN", "DANGER"} <= in_grid(make_wheel(letters, seed=1))


def test_a_rare_word_is_a_bonus_unless_it_is_asked_for():
    assert "TAHR" in make_wheel("heart", seed=1).bonus
    assert "LEPTA" in make_wheel("plate", seed=1).bonus
    assert "GANDER" in in_grid(make_wheel("gander", seed=1))


def test_a_grim_word_is_accepted_but_never_asked_for():
    assert "DIE" in make_wheel("tide", seed=1).bonus
    own = make_wheel("heated", dictionary=["heated", "death", "heat", "date"], seed=1)
    assert own.bonus == ("DEATH",)


@pytest.mark.parametrize("seed", range(8))
def test_no_order_of_the_ring_is_rude_or_an_answer(seed):
    wheel, rude = make_wheel("shirt", seed=seed), rude_words("en", speller_for("en"))
    assert not {*in_grid(wheel), *wheel.bonus} & set(map("".join, rude))
    rings = wheel.playable(LookOptions()).data["rings"]
    assert (rings[0], len(rings) > 3) == (wheel.letters, True)
    for ring in map("".join, rings):
        assert ring not in in_grid(wheel)
        assert not [word for word in map("".join, rude) if word in f"{ring * 2} {ring[::-1] * 2}"]


def test_a_seed_gives_one_wheel_which_loads_and_fits_the_schema(wheels):
    schema = json.loads((files("gridproof") / "_kinds/wheel/schema.json").read_text("utf-8"))
    assert make_wheel(size=3, seed=0) == wheels[0]
    for wheel in wheels[::5]:
        jsonschema.validate(wheel.to_dict(), schema)
        loaded = gridproof.load(wheel.to_dict())
        assert (loaded, loaded.words, loaded.bonus) == (wheel, wheel.words, wheel.bonus)


def test_a_wheel_that_lacks_a_bonus_word_is_refused():
    document = make_wheel("team", seed=1).to_dict()
    document["bonus"].pop()
    with pytest.raises(NotProvenError):
        gridproof.load(document)


def test_a_theme_gives_the_ring():
    wheel = make_wheel(theme="ocean", seed=1)
    ocean = {word.upper().replace(" ", "") for word, _ in gridproof.themes()["ocean"]}
    featured = {"".join(word.letters) for word in wheel.words if word.featured}
    assert featured <= ocean
    assert len(wheel.letters) in map(len, featured)


def test_a_banned_word():
    usual = make_wheel(size=4, seed=1)
    banned = usual.words[0].text
    other = make_wheel(size=4, seed=1, ban=banned)
    assert banned.upper() not in {*in_grid(other), *other.bonus}
    named = make_wheel("team", ban="meat", seed=1)
    assert ("MEAT" in in_grid(named), '"MEAT"' in named.notes[0]) == (False, True)


def test_a_letter_of_two_characters():
    wheel = make_wheel("lijst", language="nl", dictionary=DUTCH, common=DUTCH[2:5], seed=1)
    assert sorted(wheel.letters) == ["IJ", "L", "S", "T"]
    assert (in_grid(wheel), wheel.bonus) == ({"LIJST", "SLIJT", "STIJL"}, ("LIJS", "SIJT", "TIJL"))
    assert "Letterwiel" in str(wheel)


def test_right_to_left():
    wheel = make_wheel(language="he", dictionary=["ספר", "פרס", "רסק"], size=3, seed=1)
    assert {word.direction for word in wheel.words} == {"W", "S"}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"letters": "at"}, InputError, "3 to 8 letters"),
        ({"letters": "gardeners"}, InputError, "3 to 8 letters"),
        ({"letters": "te4m"}, InputError, "3 to 8 letters"),
        ({"letters": "team", "size": 5}, InputError, "Leave out `size`"),
        ({"size": 9}, InputError, "from 3 to 8"),
        ({"letters": "zzqx"}, NoPuzzleError, "no everyday word"),
        ({"letters": "fox"}, NoPuzzleError, "too few"),
        ({"dictionary": ["otter", "heron"]}, NoPuzzleError, "no ring"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        make_wheel(**options)


def fillings(places, words, letters):
    """Count the ways to give each place a different word, by plain search."""
    if not places:
        return 1

    def fitting(cells):
        known = re.compile("".join(letters.get(cell, ".") for cell in cells))
        return list(filter(known.fullmatch, words))

    first, *rest = sorted(places, key=lambda cells: len(fitting(cells)))
    return sum(
        fillings(rest, words - {word}, letters | dict(zip(first, word, strict=True)))
        for word in fitting(first)
    )


def test_a_sheet_prints_enough_letters_to_leave_one_answer(wheels):
    for wheel in wheels:
        figure = wheel.page(LookOptions()).figure
        indent = (figure.size.columns - wheel.size.columns) // 2
        printed = {(row, column - indent): c for (row, column), (c, _) in figure.glyphs.items()}
        places = [word.cells for word in wheel.words]
        assert fillings(places, {*in_grid(wheel), *wheel.bonus}, printed) == 1
        assert len(printed) < len(wheel.cells) / 2


def test_every_output_shows_the_ring(tmp_path):
    wheel = make_wheel("garden", seed=1)
    sheet = wheel.page(LookOptions())
    wanted = Counter([*wheel.letters, *(letter for letter, _ in sheet.figure.glyphs.values())])
    text = wheel.save(tmp_path / "a.txt", keys="none")[0].read_text("utf-8")
    assert Counter(part for part in text.split() if part in wanted) == wanted
    table = docx.Document(wheel.save(tmp_path / "a.docx", keys="none")[0]).tables[0]
    assert Counter(cell.text for row in table.rows for cell in row.cells if cell.text) == wanted
    assert wheel._repr_html_().count("<circle") == 7


def test_a_game_that_reveals_nothing_holds_no_answer():
    wheel = make_wheel("garden", seed=1)
    data = json.dumps(wheel.playable(LookOptions(reveal=False)).data | {"notice": ""})
    assert [word for word in (*in_grid(wheel), *wheel.bonus) if f'"{word}"' in data] == []
    assert {cell for row in json.loads(data)["grid"] for cell in row} == {0, 1}


def test_the_command(cli):
    assert cli("wheel", "--size", 5, "--copies", 3, "--seed", 1, "-o", "a.jsonl").status == 0
    assert len({tuple(sorted(each.letters)) for each in gridproof.load_all("a.jsonl")}) == 3
    result = cli("wheel", "--letters", "team", "--copies", 2)
    assert (result.status, "--size" in result.err) == (2, True)
    assert "--words" not in cli("wheel", "--help").out


def test_a_book_holds_wheels(tmp_path):
    book = gridproof.make_book({"seed": 1, "puzzles": [{"kind": "wheel", "copies": 2, "size": 5}]})
    assert [len(wheel.letters) for wheel in book.puzzles] == [5, 5]
    assert len(book.save(tmp_path / "book.pdf", cover=tmp_path / "cover.pdf")) == 2


def spells(wheel, words):
    ring = Counter(wheel.letters)
    return ["".join(word) for word in words if set(word) <= set(ring) and Counter(word) <= ring]


def test_no_chosen_ring_spells_a_rude_word_or_a_real_one_that_is_refused(wheels):
    barred = [*rude_words("en", speller_for("en")), "DEAD", "KILL", "STAB", "DRUG", "HELL", "SLAY"]
    barred += english("dictionary-1").words - english().words
    for wheel in [*wheels, *(make_wheel(theme="ocean", seed=seed) for seed in range(4))]:
        assert spells(wheel, barred) == []


def test_a_ban_needs_no_dictionary_and_covers_the_words_forms():
    own = {"dictionary": ["team", "meat", "mate"], "size": 4, "seed": 1}
    assert len(make_wheel(**own).words) == 3
    with pytest.raises(NoPuzzleError, match="no ring"):
        make_wheel(**own, ban="tem")
    assert '"BAKING"' in make_wheel("backing", ban="bake", seed=1).notes[0]


@pytest.mark.parametrize(("letters", "word"), [("carp", "CRAP"), ("guard", "DRUG")])
def test_given_letters_are_used_with_a_note_of_what_else_they_spell(letters, word):
    assert f'"{word}"' in make_wheel(letters, seed=1).notes[0]


def test_a_theme_word_that_no_ring_may_have_is_named():
    assert '"STARFISH"' in make_wheel(theme="ocean", seed=1).notes[-1]


@pytest.mark.parametrize("hints", [False, True])
def test_a_sheet_prints_no_whole_word(wheels, hints):
    for wheel in [*wheels, *(make_wheel("shift", seed=seed) for seed in range(5))]:
        figure = wheel.page(LookOptions(hints=hints)).figure
        indent = (figure.size.columns - wheel.size.columns) // 2
        printed = {(row, column - indent) for row, column in figure.glyphs}
        assert [word.text for word in wheel.words if printed >= set(word.cells)] == []


def test_a_ring_is_passed_over_if_the_stock_may_lack_its_commonest_word():
    options = WheelOptions.of({})
    plans = WheelMaker(options, WheelWords.of(options)).plans(4, Stream(1, "test"))
    rings = {"".join(plan.ring) for plan in plans}
    assert (rings & {"AEHT", "ABDR"}, "BDIR" in rings) == (set(), True)
