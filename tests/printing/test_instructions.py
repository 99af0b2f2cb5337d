"""A sheet says all that a solver needs, and its key agrees with it."""

import docx
import pytest
from docx.oxml.ns import qn
from support import pdf_texts

from gridproof import make_crossword, make_wordsearch
from gridproof._output.options import SheetOptions

RAINY = ["rain", "rainbow", "cloud"]


def pages(puzzle):
    return [puzzle.page(SheetOptions(), key) for key in (False, True)]


def texts(page):
    return [text for listing in page.listings for _, text in listing.items]


def word_text(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        ("pdf", lambda path: " ".join(pdf_texts(path))),
        ("docx", word_text),
        ("txt", lambda path: path.read_text("utf-8")),
    ],
)
def test_with_a_message_sheet_and_key_both_rule_out_a_word_inside_another(tmp_path, suffix, read):
    puzzle = make_wordsearch(RAINY, message="Take an umbrella", seed=1)
    text = " ".join(read(*puzzle.save(tmp_path / f"a.{suffix}", keys="after")).split())
    assert text.count("a word inside another word does not count") == 2
    assert "correct too" not in text
    assert "; also" not in text


@pytest.mark.parametrize(("message", "dashed"), [(None, 1), ("Wet", 0)])
def test_the_key_outlines_a_word_inside_another_only_where_it_counts(message, dashed):
    sheet, key = pages(make_wordsearch(RAINY, message=message, seed=1))
    assert sum(loop.dashed for loop in key.figure.loops) == dashed
    assert ("does not count" in sheet.intro) == bool(message)


@pytest.mark.parametrize("message", [None, "Wet"])
def test_a_message_needs_the_bonus_words(message):
    sheet, _ = pages(make_wordsearch(["cloud"], bonus="fog", message=message, seed=1))
    assert ("Find them too" in sheet.intro) == bool(message)


@pytest.mark.parametrize("make", [make_wordsearch, make_crossword])
def test_a_list_marks_the_part_that_the_grid_holds(tmp_path, make):
    (tmp_path / "a.txt").write_text("heureux/heureuse\npetit(e)\nl'été\n", "utf-8")
    sheet, _ = pages(make(tmp_path / "a.txt", language="fr", seed=1))
    assert set(texts(sheet)) == {"heureux/heureuse [HEUREUX]", "petit(e) [PETIT]", "l'été"}
    assert "entre [" in sheet.intro


def test_a_hidden_word_is_marked_only_on_the_key(tmp_path):
    (tmp_path / "a.txt").write_text("petit(e): small\ngrand(e): big\n", "utf-8")
    sheet, key = pages(make_wordsearch(tmp_path / "a.txt", show="clues", seed=1))
    assert "[" not in "".join([sheet.intro, *texts(sheet)])
    assert texts(key)[0] == "1. petit(e) [PETIT]"


def test_a_word_with_no_clue_points_to_the_word_bank():
    sheet, _ = pages(make_crossword({"newt": None, "otter": "It floats"}, seed=1))
    assert {"See the word bank\xa0(4)", "newt"} <= set(texts(sheet))


def test_a_word_file_says_shaded_of_shaded_cells(tmp_path):
    search = make_wordsearch(RAINY, level=1, seed=1)
    crossword = make_crossword({"newt": "Eft", "otter": "It floats"}, solution="new", seed=1)
    for puzzle in (search, crossword):
        text = word_text(*puzzle.save(tmp_path / "a.docx"))
        assert ("shaded" in text, "circled" in text) == (True, False)
    assert "Start here" in word_text(
        *search.save(tmp_path / "a.docx", wording={"hints": "Start here"})
    )


def test_a_word_files_key_has_the_dashed_outline_that_it_speaks_of(tmp_path):
    sheet, key = docx.Document(*make_wordsearch(RAINY, seed=1).save(tmp_path / "a.docx")).tables
    assert ('"dashed"' in sheet._tbl.xml, '"dashed"' in key._tbl.xml) == (False, True)


@pytest.mark.parametrize(("words", "rtl"), [(["כלב", "חתול"], True), (RAINY, False)])
def test_each_section_of_a_word_file_runs_the_pages_way(tmp_path, words, rtl):
    file = docx.Document(*make_wordsearch(words, seed=1).save(tmp_path / "a.docx"))
    assert {len(each._sectPr.findall(qn("w:bidi"))) for each in file.sections} == {int(rtl)}


def test_alt_text_names_a_picture_without_giving_its_answer(tmp_path):
    for show, alt in [("words", "Picture: zebra"), ("clues", "Picture: 1")]:
        puzzle = make_wordsearch(["zebra"], pictures=True, show=show, seed=1)
        (shape,) = docx.Document(*puzzle.save(tmp_path / "a.docx")).inline_shapes
        assert shape._inline.docPr.get("descr") == alt
