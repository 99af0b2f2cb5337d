"""The words on boards: everyday, fit for a family, seldom repeated, and featured when asked."""

import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from wordfreq import zipf_frequency

import gridproof
from gridproof import InputError, NoPuzzleError, blocks
from gridproof._kinds.blocks.options import BoardOptions
from gridproof._kinds.blocks.words import BoardWords
from gridproof._puzzle.supply import SeenPuzzles
from gridproof._words.dictionary import (
    FIRST_ENGLISH,
    english,
    english_stock,
    stock_of,
    with_frequencies,
)
from gridproof._words.options import LetterOptions
from gridproof._words.themes import theme

GRIM = "SLAVE TESTES SPERM URINE MORON NOOSE ABUSE RETARD MOLEST LYNCH SUICID MURDER".split()
GERMAN = ["Hund", "Hunde", "Otto", "Ottos", "RWE", "bzw", "laufen", "Arsch"]
PADDING = ["".join(letters) for letters in product("bdlmnt", "aeiou", "bdlmnt", "aeiou")]


def lines_of(grid):
    return ["".join(line) for line in (*grid, *zip(*grid, strict=True))]


def texts(words):
    return set(map("".join, words))


def dictionary_of(text, language=None):
    Path("words.txt").write_text(text, "utf-8")
    return LetterOptions.of({"language": language}).open_dictionary("words.txt")


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return gridproof.make_pack("blocks", tmp_path_factory.mktemp("pack"), stages=24, seed=5)


def test_the_shipped_words():
    scoring, building = texts(english().words), texts(english_stock().bands)
    assert "APP" in building <= scoring
    assert scoring.isdisjoint({"WOG", "GOLLIWOG", "COCKSUCKER"})
    assert building.isdisjoint({"MES", "WOT", "DEAVES"})
    assert not [word for word in building for grim in GRIM if grim in word]


def test_grim_words_build_no_grid_in_any_form_but_still_score():
    grim = "POLIO MEASLES DISEASES DIED WIDOWED WOUNDS BULLYING HATED MISSILES MORPHINE COWARDS"
    assert texts(english_stock().bands).isdisjoint(grim.split())
    assert texts(english().words).issuperset(grim.split())
    assert english().hash == "7249b01ad257d0fb"


def featuring(*words, **options):
    return BoardWords.of(BoardOptions.of({"feature": ["star", *words], **options}))


@pytest.mark.parametrize("word", ["spoon", "grape", "skill", "grass", "night", "peacock"])
def test_a_whole_innocent_word_is_featured(word):
    board = gridproof.make_puzzles("blocks", feature=[word], size="5x7", seed=1)[0]
    assert [entry.text for entry in board.entries if entry.featured] == [word.upper()]
    assert gridproof.verify(board.to_dict()).ok


@pytest.mark.parametrize("word", ["kill", "killer", "murderers", "raped", "shitty", "zkillz"])
def test_a_word_that_is_not_known_to_be_innocent_is_not_featured(word):
    words = featuring(word)
    assert texts(words.featured) == {"STAR"}
    assert f'"{word}"' in words.notes[-1]


@pytest.mark.parametrize("ban", ["spoon", "poon", "oops"])
def test_a_ban_holds_inside_an_innocent_word(ban):
    assert texts(featuring("spoon", ban=[ban]).featured) == {"STAR"}


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("SKILL SET", []),
        ("SKILLS", ["KILL"]),
        ("SKI LLAMA", ["KILL"]),
        ("SPOON ANA LOT", ["ANAL"]),
        ("SPOON SKILL UST", ["LUST"]),
    ],
)
def test_only_what_lies_wholly_inside_a_featured_entry_is_spared(line, held):
    assert featuring("skill", "spoon").barred_in(list(map(tuple, line.split()))) == held


def test_featuring_a_word_spares_no_other_word_and_no_meeting_of_two():
    words = ["".join(letters) for n in (3, 4, 6) for letters in product("SKIL", repeat=n)]
    words += [f"SKILL{a}{b}{c}" for a, b, c in product("SKIL", repeat=3)]
    for seed in range(6):
        grid = blocks.make_grid("3x8", common=words, feature=["skill"], seed=seed)
        assert sum(line.count("KILL") for line in lines_of(grid)) == 1


def test_a_default_pack(pack):
    boards = [stage.puzzle for stage in pack.stages]
    entries = Counter(entry.text for board in boards for entry in board.entries)
    assert sum(n for n in entries.values() if n > 1) <= 0.12 * entries.total()
    assert sum(zipf_frequency(text, "en") < 3 for text in entries) <= 0.05 * entries.total()
    for board in boards:
        assert sum(len(entry.text) for entry in board.entries) == 2 * len(board.cells)
    assert all(len(board.cells) <= 16 for board in boards[:3])
    assert sum(board.fillings == 1 for board in boards[3:]) <= 2
    ratings = [stage.rating for stage in pack.stages]
    assert sum(ratings[:8]) < sum(ratings[8:16]) < sum(ratings[16:])
    assert ratings[-1] == max(ratings)


def test_a_grim_word_is_kept_out_across_word_ends():
    words = ["".join(letters) for letters in product("KIL", repeat=3)]
    for seed in range(10):
        grid = blocks.make_grid("3x9", common=words, seed=seed)
        assert not any("KILL" in line for line in lines_of(grid))


def test_a_board_of_the_first_dictionary_stays_proven_and_its_pack_extends(cli):
    first = english("dictionary-1")
    Path("old.txt").write_text(first.text, "utf-8")
    document = blocks.cut(["APP", "PEA", "TAD"], dictionary="old.txt", seed=1).to_dict()
    assert (document["proof"]["dictionary"], document["score"]) == (FIRST_ENGLISH, 5)
    assert gridproof.verify(document).ok
    del document["proof"]
    assert gridproof.verify(document).ok
    blocks.order([document], "old")
    assert blocks.build("new", extend="old", boards=3, seed=1)["dictionary"] == FIRST_ENGLISH


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"text": "ZZZ"}, "wrong-entry"),
        ({"at": [9, 9]}, "wrong-entry"),
        ({"direction": "SE"}, "wrong-entry"),
        ({"text": "CA"}, "entry-not-a-word"),
        ({"text": "ORE", "at": [1, 0]}, "entries-overlap"),
    ],
)
def test_the_checker_reads_the_entries(change, code):
    document = blocks.cut(["CAT", "ORE", "WED"], seed=1).to_dict()
    assert [each["text"] for each in document["entries"]] == "CAT ORE WED COW ARE TED".split()
    document["entries"][0] |= change
    assert [fault.code for fault in gridproof.verify(document).faults] == [code]


def test_an_older_field_called_entries_claims_nothing():
    document = blocks.cut(["CAT", "ORE", "WED"], seed=1).to_dict() | {"entries": 7}
    assert gridproof.load(document).to_dict() == document


def test_a_themed_8x8_features_three_words():
    ocean = {word.upper().replace(" ", "") for word, _ in theme("ocean").words}
    for board in gridproof.make_puzzles("blocks", theme="ocean", size=8, copies=2, seed=1):
        featured = {entry.text for entry in board.entries if entry.featured}
        assert len(featured) >= 3
        assert featured <= ocean


def test_featured_words_score_and_shapes_that_hold_none_are_passed_over(cli):
    Path("mine.txt").write_text("zorbs\nstar\nmars\nox\nkiller\n", "utf-8")
    options = "--boards", 2, "--seed", 1, "--jobs", 1
    made = cli("blocks", "build", "--feature", "mine.txt", *options, "-o", "p")
    assert "Passed over 3x3" in made.err
    assert '"ox"' in made.err
    assert '"killer"' in made.err
    assert "zorbs" in Path("p/dictionary.txt").read_text("utf-8")
    assert "Kevin Atkinson" in Path("p/NOTICE.txt").read_text("utf-8")
    blocks.build("p", extend="p", boards=3, size="4x4")
    for stage in gridproof.load_pack("p").stages:
        assert any(entry.featured for entry in stage.puzzle.entries)
    catalog = json.loads(Path("p/catalog.json").read_text("utf-8"))
    Path("p/catalog.json").write_text(json.dumps(catalog | {"featured": ["MOON"]}), "utf-8")
    assert {fault.code for fault in gridproof.verify("p").faults} == {"not-featured"}
    with pytest.raises(NoPuzzleError, match="no featured word fits"):
        blocks.make_grid(4, feature=["planet"])
    with pytest.raises(InputError, match="No word can be featured"):
        blocks.make_grid(4, feature=["ox"])


def test_names_and_abbreviations_build_no_grid_and_rude_words_do_not_ship(cli):
    words = dictionary_of("\n".join(GERMAN + PADDING), "de")
    assert texts(stock_of(words).bands) - set(map(str.upper, PADDING)) == {
        "HUND",
        "HUNDE",
        "LAUFEN",
    }
    shipped = words.for_pack("de", LetterOptions(language="de").speller)
    assert texts(words.words - shipped.words) >= {"RWE", "ARSCH"}
    assert "OTTO" in texts(shipped.words)


@pytest.mark.parametrize("case", [str.upper, str.title, str.lower])
def test_a_list_in_one_case_loses_nothing(cli, case):
    words = dictionary_of("\n".join(map(case, PADDING)))
    assert stock_of(words).bands.keys() == words.words


@pytest.mark.parametrize(
    "text",
    ["cat 9000000\nyak 1\n", "word,count\ncat,9000000\nyak,1\n", "cat\t9000000\r\nyak\t1\r\n"],
)
def test_counts_after_the_words_are_frequencies(cli, text):
    bands = stock_of(dictionary_of(text)).bands
    assert bands == {tuple("CAT"): 3, tuple("YAK"): 0}


@pytest.mark.parametrize("odd", ["dog,", "dog,n/a", 'dog,"1,200"', "dog", "hot dog,3"])
def test_the_line_that_lacks_its_count_is_named(cli, odd):
    with pytest.raises(gridproof.InputError, match="line 4: the other lines have one word"):
        dictionary_of(f"word,count\ncat,5\nyak,1\n{odd}\nowl,2\n")


def test_wordfreq_weighs_a_long_list_in_a_named_language(cli):
    many = ["".join(letters) for letters in product("qxzjkvwyuo", repeat=4)]
    stock = stock_of(dictionary_of("\n".join(["casa", "ababol", *many]), "es"))
    speller = LetterOptions(language="es").speller
    bands = with_frequencies(stock, "es", speller)[0].bands
    assert (bands[tuple("CASA")], bands[tuple("ABABOL")]) == (3, 0)
    assert "`language`" in with_frequencies(stock, None, speller)[1]


@pytest.mark.parametrize(
    ("rows", "alike"),
    [("CAT ORE WED", True), ("COW ARE TED", True), ("BAT ORE WET", True), ("BAT ARE WET", False)],
)
def test_grids_that_differ_by_two_letters_count_as_one(rows, alike):
    seen = SeenPuzzles()
    seen.add(tuple(map(tuple, ["CAT", "ORE", "WED"])))
    assert (tuple(map(tuple, rows.split())) in seen) == alike


def test_a_ban_may_be_a_file(cli):
    Path("no.txt").write_text("es\ner\n", "utf-8")
    assert blocks.make_grid(6, ban="no.txt", seed=1) == blocks.make_grid(6, ban="es,er", seed=1)
    made = cli("wordsearch", "--words", "cat,dog", "--ban", "no.txt", "-o", "a.json")
    assert (made.status, len(json.loads(Path("a.json").read_text())["banned"])) == (0, 2)
    assert "missing.txt" in cli("blocks", "build", "--ban", "missing.txt", "-o", "p").err
