"""Rude and grim words, second answers and bans: kept out, claimed, and proven."""

import hashlib
import random

import pytest
from support import place_of, readings

import gridproof
from gridproof import make_wordsearch
from gridproof._checker import BlockList
from gridproof._checker.grids import Lines
from gridproof._kinds.wordsearch.screening import Finder, Screen
from gridproof._output.options import SheetOptions
from gridproof._words.dictionary import english

FRENCH = "chat chien maison ecole pomme livre table chaise fenetre ami famille eau lune".split()
EN, GRIM = {"name": "en", "version": 2}, {"name": "grim-en-filler", "version": 1}


def outside_words(document, *texts):
    places = [set(place_of(word)) for word in document["words"]]
    found = (cells for text in texts for cells in readings(document["grid"], text))
    return [cells for cells in found if not any(set(cells) <= place for place in places)]


def row_of(letters, *words, **claims):
    """Return a document of one row. Each word is its text and its first column."""
    listed = [{"text": t, "letters": list(t), "at": [0, at], "direction": "E"} for t, at in words]
    return {"format": 1, "kind": "wordsearch", "grid": [list(letters)], "words": listed, **claims}


def codes(document):
    report = gridproof.verify(document)
    return report.verdict, {each.code for each in (*report.faults, *report.warnings)}


def avoided(puzzle):
    return {each["name"] for each in puzzle.to_dict()["avoids"]}


@pytest.mark.parametrize(
    ("options", "rude"),
    [
        ({"language": "fr"}, ["ASS", "TIT", "CUM", "CUL"]),
        ({"language": "cy"}, ["ASS", "TIT", "CUM"]),
        ({"language": "fr", "avoid_language": "nl"}, ["ASS", "LUL", "HOL", "POT"]),
        ({}, ["ASS", "CON", "CUL", "PIS", "LUL"]),
    ],
)
def test_a_grid_avoids_english_and_its_readers_languages(options, rude):
    for seed in range(10):
        document = make_wordsearch(FRENCH, size=20, seed=seed, **options).to_dict()
        assert not outside_words(document, *rude)


def test_english_words_are_not_taken_for_another_language():
    assert avoided(make_wordsearch(["polar bear", "seal", "fox"])) == {"grim-en", "grim-en-filler"}


def test_an_edit_avoids_what_the_old_puzzle_did():
    old = make_wordsearch(FRENCH, seed=1)
    edited = make_wordsearch(keep=old, title="Mots")
    assert (avoided(edited), edited.grid) == (avoided(old), old.grid)


@pytest.mark.parametrize("letters", [["T", "I", "TH"], ["TH", "I", "T"], ["S", "É", "X"]])
def test_no_accent_or_digraph_hides_a_word_from_the_checker(letters):
    assert codes(row_of(["7", *letters], ("7", 0), avoids=[EN])) == ("refuted", {"rude-word"})


def test_no_digraph_hides_a_word_from_the_generator():
    for seed in range(10):
        grid = make_wordsearch(["taith", "iaith", "tri"], language="cy", size=12, seed=seed).grid
        lines = [line[::way] for line in (*grid, *zip(*grid, strict=True)) for way in (1, -1)]
        assert not any("TIT" in "".join(line) for line in lines)


def test_filler_spells_no_grim_word_but_a_listed_word_may():
    for seed in range(10):
        document = make_wordsearch(["skill", "die", "that", "sheep"], size=15, seed=seed).to_dict()
        assert not outside_words(document, "KILL", "HELL", "HATE", "SHAT", "PEE", "DEAD")


def test_a_list_that_can_only_fit_with_a_grim_word_is_made_and_says_so():
    puzzle = make_wordsearch(["cat"], message="Die die", size="1x9", directions="E", seed=1)
    assert "grim word" in " ".join(puzzle.notes)
    assert GRIM | {"filler_only": True} in puzzle.to_dict()["avoids"]
    assert make_wordsearch(keep=puzzle, title="Again").grid == puzzle.grid


def test_filler_only_excuses_words_that_meet_and_no_filler():
    lenient = [GRIM | {"filler_only": True}]
    meeting = "MADIES", ("MAD", 0), ("IES", 3)
    assert codes(row_of(*meeting, avoids=lenient)) == ("proven", {"grim-word"})
    assert codes(row_of(*meeting, avoids=[GRIM])) == ("refuted", {"grim-word"})
    assert codes(row_of(*meeting[:2], avoids=lenient)) == ("refuted", {"grim-word"})


def test_an_unknown_list_is_undecided_and_an_older_puzzle_is_only_warned_of():
    assert codes(row_of("CAT", ("CAT", 0), avoids=[EN | {"name": "../en"}]))[0] == "undecided"
    claims = {"blocklist": {"name": "fr", "version": 1}, "options": {"blocklist": True}}
    old = row_of("CHATSEXDIE", ("CHAT", 0), language="fr", **claims)
    assert codes(old) == ("proven", {"rude-word", "grim-word"})


def test_an_audit_warns_of_english_words_in_another_language(cli, tmp_path):
    (tmp_path / "grid.txt").write_text("CHAT\nSEXQ\nDIEQ\nQQQQ\n")
    ran = cli("verify", tmp_path / "grid.txt", "--words", "chat", "--language", "fr")
    assert ran.status == 0
    assert all(said in ran.out + ran.err for said in ("rude word 'S**'", "grim word 'D**'"))


def test_a_scrambles_other_words_are_kept_out():
    for seed in range(10):
        puzzle = make_wordsearch(["ear", "arm", "tea"], show="scrambled", size=12, seed=seed)
        assert not outside_words(puzzle.to_dict(), "ARE", "ERA", "RAM", "MAR", "EAT", "ATE")
        assert not any(word.given for word in puzzle.words)


def test_an_anagram_inside_a_listed_word_is_ruled_out_by_a_letter():
    document = make_wordsearch(["cat", "tractor"], show="scrambled", seed=1).to_dict()
    assert document["words"][0].pop("given") == [0]
    assert codes(document) == ("refuted", {"rival-anagram"})
    del document["anagrams"]
    assert codes(document) == ("proven", {"rival-anagram"})


def test_the_common_words_that_documents_name_are_unchanged():
    assert english("common").hash == "71592d3e749b678f"


def test_a_scramble_spells_no_grim_or_banned_word():
    for seed in range(20):
        puzzle = make_wordsearch(["mubs", "tesa"], show="scrambled", ban=["sa"], seed=seed)
        scrambles = " ".join("".join(word.scramble) for word in puzzle.words)
        assert "BUM" not in scrambles
        assert "SA" not in scrambles
    document = puzzle.to_dict()
    document["words"][0]["scramble"] = list("SBUM")
    assert codes(document) == ("proven", {"rude-scramble"})


def test_an_edit_inherits_bans_from_their_hashes():
    for seed in range(10):
        old = make_wordsearch(["cat", "dog"], size=12, ban=["cog", "ta"], seed=seed).to_dict()
        new = make_wordsearch(["cat", "goat", "cod"], keep=old, size=16, ban=["tot"])
        document = new.to_dict()
        assert not outside_words(document, "COG", "TA", "TOT")
        added = {"length": 3, "hash": hashlib.sha256(b'["T","O","T"]').hexdigest()[:16]}
        assert document["banned"] == [*old["banned"], added]


@pytest.mark.parametrize(
    ("row", "warned"), [("CATLULQ", True), ("CATQLÚL", True), ("CATLUQL", False)]
)
def test_a_sheet_in_another_language_warns_of_its_rude_words(row, warned):
    puzzle = gridproof.load(row_of(row, ("CAT", 0), options={"blocklist": True}))
    assert bool(puzzle.look_notes(SheetOptions(sheet_language="nl"))) == warned


def test_a_sheet_in_another_language_excuses_a_listed_word():
    puzzle = gridproof.load(row_of("QLULLABY", ("LULLABY", 1), options={"blocklist": True}))
    assert not puzzle.look_notes(SheetOptions(sheet_language="nl"))


# Latin A and Cyrillic С share a class, as J does with a gap. The last alphabet has a digraph.
@pytest.mark.parametrize("alphabet", ["ABJ", "AС山火", ["かあ", "か", "あ"]])
def test_the_generator_and_the_checker_find_just_the_blocked_words_that_read(alphabet):
    chance, seen = random.Random(1), set()
    for _ in range(150):
        rows, columns = chance.randint(1, 4), chance.randint(1, 9)
        grid = [chance.choices(alphabet, k=columns) for _ in range(rows)]
        words = {tuple(chance.choices(alphabet, k=chance.randint(1, 6))) for _ in range(12)}
        found = BlockList("", dict.fromkeys(words, 1)).candidates(Lines.of_grid(grid))
        assert found == sorted(word for word in words if list(readings(grid, word)))
        seen.update(map(len, found))

        finder, row = Finder([], Screen(banned=frozenset(words))), tuple(grid[0])
        spans = [(start, end) for end in range(columns + 1) for start in range(end)]
        blocked = {(a, b) for a, b in spans if {row[a:b], row[a:b][::-1]} & words}
        assert {match[:2] for match in finder.find(finder.codes.spell(row))} == blocked
    assert seen >= {1, 2, 3, 4, 5}
