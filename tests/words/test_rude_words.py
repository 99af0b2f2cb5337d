"""The block lists: what is in force, and that the generator and the checker each read them."""

import random

import pytest

import gridproof
from gridproof._checker import read_blocklist, rules_in_force
from gridproof._kinds.wordsearch import recipe
from gridproof._words import blocklists
from gridproof._words.languages import RULES, TABLE
from gridproof._words.spelling import Speller, speller_for

LISTS = sorted(blocklists.available())
LEFT_OUT = {"en": ["s&m"], "ja": ["s ＆ m"], "zh": ["13."]}  # as docs/languages.md says
THAI = ["ประตู", "สัตว์", "มด", "ดอกไม้", "เป็ด", "ลิง", "ช้าง", "ปลา"]


def text_of(name):
    return (blocklists.FOLDER / f"{name}.txt").read_text("utf-8")


def entries(name):
    return [line for line in text_of(name).splitlines() if not line.startswith("# version ")]


def checkers_words(name, on=(), off=(), spell=()):
    rules = rules_in_force(TABLE, name, on, off)
    return read_blocklist(name, text_of(name), rules, dict(spell)).words


def document_with(letters, name, version):
    """The letters in a row, beside a listed word that no list holds."""
    return {
        "format": 1,
        "kind": "wordsearch",
        "language": name,
        "grid": [["7", None, *letters]],
        "words": [{"text": "7", "letters": ["7"], "at": [0, 0], "direction": "E"}],
        "blocklist": {"name": name, "version": version},
    }


@pytest.mark.parametrize("name", LISTS)
def test_every_entry_is_in_force_but_those_that_the_manual_names(name):
    speller = speller_for(name)
    kept_out, version = blocklists.current(name, speller)
    due = {speller.spell(entry) for entry in entries(name) if entry not in LEFT_OUT.get(name, ())}
    assert kept_out == due
    for letters in due:
        report = gridproof.verify(document_with(letters, name, version))
        assert "rude-word" in {fault.code for fault in report.faults}, letters


@pytest.mark.parametrize("name", LISTS)
def test_the_two_readings_agree_under_any_rule(name):
    own = (("ss", "ß"), ("Ø", "OE"), ("x", ""), ("a", "a\u0301"), ("o", "क्ष"), ("е", "ё"))
    cases = [(), (tuple(RULES),), ((), tuple(RULES)), ((), (), own)]
    cases += [((rule,),) for rule in random.Random(name).sample(sorted(RULES), 3)]
    for case in cases:
        assert checkers_words(name, *case) == blocklists.rude_words(name, speller_for(name, *case))


@pytest.mark.parametrize("name", LISTS)
def test_no_puzzle_is_refused_though_its_letters_are_the_rude_ones(name):
    rude = sorted(blocklists.current(name, speller_for(name))[0])
    pool = [letter for word in rude for letter in word if letter[0].isalpha()]
    for seed, fill in enumerate(["blend", "uniform", "blend"]):
        chance = random.Random(seed)
        words = ["".join(chance.choices(pool, k=5)) for _ in range(6)]
        puzzle = gridproof.make_wordsearch(words, language=name, fill=fill, seed=seed)
        assert gridproof.verify(puzzle.to_dict()).warnings == ()


@pytest.mark.parametrize(
    ("name", "entry"), [("th", "ตูด"), ("th", "กู"), ("th", "ห\u0e33"), ("en", "fuc"), ("en", "jap")]
)
def test_what_version_1_let_through_only_warns_of_its_puzzles(name, entry):
    letters = speller_for(name).spell(entry)
    old, new = (gridproof.verify(document_with(letters, name, version)) for version in (1, 2))
    assert (old.verdict, [warning.code for warning in old.warnings]) == ("proven", ["rude-word"])
    assert new.verdict == "refuted"


def test_an_entry_that_a_substitution_shortens_counts_as_version_2():
    assert checkers_words("en", spell=[("ss", "ß")])["A", "ẞ"] == 2


def test_thai_grids_spell_no_short_entry():
    for seed in range(10):
        grid = gridproof.make_wordsearch(THAI, seed=seed).grid
        lines = " ".join("".join(line) for line in [*grid, *zip(*grid, strict=True)])
        assert "ตูด" not in lines
        assert "สัด" not in lines


@pytest.mark.parametrize("broken", ["loader", "speller"])
def test_a_fault_in_the_generators_reading_is_refuted(monkeypatch, broken):
    load, spell = blocklists.rude_words.__wrapped__, Speller.spell

    def without_short_words(name, speller):
        return {word: added for word, added in load(name, speller).items() if len(word) > 2}

    def misspelled(self, text):
        return spell(self, text + "ฮ" if text in ("ตูด", "สัด") else text)

    # Past the caches, which must neither hide the fault nor keep it.
    monkeypatch.setattr(recipe, "screen_for", recipe.screen_for.__wrapped__)
    monkeypatch.setattr(blocklists, "current", blocklists.current.__wrapped__)
    monkeypatch.setattr(
        blocklists, "rude_words", without_short_words if broken == "loader" else load
    )
    if broken == "speller":
        monkeypatch.setattr(Speller, "spell", misspelled)
    with pytest.raises(gridproof.NotProvenError, match="rude word"):
        gridproof.make_wordsearch(THAI, size=20, seed=1)
