"""A week of sheets from one list."""

import pytest
from support import pdf_texts

import gridproof

SCIENCE = """habitat,predator,migrate,burrow,camouflage,nocturnal,herbivore,prey,shelter,extinct,
adapt,colony""".replace("\n", "")
PHONICS = "ship,chin,moth,duck,ring,bath,shell,sock"


def activities(sheets):
    return [getattr(sheet, "activity", sheet.kind) for sheet in sheets]


def test_bare_words_with_suggested_clues_give_six_sheets():
    sheets = gridproof.make_week(SCIENCE, suggest_clues=True, seed=1)
    assert activities(sheets) == [
        *("wordsearch", "missing-letters", "match", "unscramble", "crossword", "sentences")
    ]
    assert {len(sheet.words) for sheet in sheets} == {12}


def test_a_list_with_no_clues_gets_five_sheets_that_need_none():
    sheets = gridproof.make_week(["gato", "perro", "pato", "toro"], language="es", seed=1)
    assert activities(sheets) == [
        *("wordsearch", "missing-letters", "unscramble", "wordsearch", "crossword")
    ]
    assert (sheets[3].show, sheets[4].fill_in) == ("scrambled", True)


@pytest.mark.parametrize(
    "flags",
    [
        ["--words", SCIENCE, "--style", "playful"],
        ["--words", PHONICS, "--level", 1, "--one-cell", "sh,ch,th,ck,ng", "--lowercase"],
        ["--theme", "ocean", "--pick", 20],
    ],
)
def test_each_sheet_takes_one_page_with_a_name_line_and_the_keys_follow(cli, flags):
    assert cli("week", *flags, "--suggest-clues", "--seed", 1, "-o", "w.pdf").status == 0
    pages = pdf_texts("w.pdf")
    assert [("Name" in page, "Answers" in page) for page in pages] == [
        *[(True, False)] * 6,
        *[(False, True)] * 6,
    ]


def test_copies_differ_and_share_one_pick():
    sheets = gridproof.make_week(theme="farm", pick=8, copies=2, level=2, seed=1)
    assert len({sheet.id for sheet in sheets}) == len(sheets) == 10
    assert len({frozenset(word.text for word in sheet.words) for sheet in sheets}) == 1
    assert {sheet.level for sheet in sheets} == {2}


def test_a_long_list_is_refused_with_the_way_out():
    with pytest.raises(gridproof.InputError, match="pick=12"):
        gridproof.make_week(theme="farm")


def test_a_word_that_a_sheet_cannot_use_is_named_and_no_clue_holds_its_word():
    words = {"a": "One", "I": "Me", "eye": "You have two eyes", "see": "Look", "tree": "An oak"}
    sheets = gridproof.make_week(words, seed=1)
    assert 'The crossword sheet leaves out "a" and "I"' in " ".join(sheets[0].notes)
    (crossword,) = (sheet for sheet in sheets if sheet.kind == "crossword")
    assert "You have two ____s" in [word.clue for word in crossword.words]


def test_a_picture_that_is_newer_than_python_is_a_prompt():
    sheet = gridproof.make_worksheet([("donkey", None, "🫏"), ("cow", None, "🐄")], seed=1)
    assert gridproof.verify(sheet).ok
