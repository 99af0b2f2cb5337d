"""A worksheet's sheet and key, in each format."""

import re

import docx
import pytest
from support import pdf_pages, pdf_texts, type_sizes

import gridproof
from gridproof._output.options import LookOptions

ACTIVITIES = ["match", "unscramble", "missing-letters", "sentences"]
WORDS = (
    "habitat predator migrate burrow camouflage nocturnal herbivore prey shelter extinct adapt "
    "colony forest desert ocean feather beak claw nest herd"
).split()
CLUES = {word: f"This is the ____ of number {n} in the list." for n, word in enumerate(WORDS)}


def make(words, **options):
    return gridproof.make_puzzles("worksheet", words, seed=1, **options)[0]


@pytest.mark.parametrize("style", ["plain", "playful", "classic"])
def test_twenty_words_fit_one_page(style, tmp_path):
    sheets = [make(CLUES, activity=each, level=level) for each in ACTIVITIES for level in (1, 4)]
    (path,) = gridproof.save(sheets, tmp_path / "a.pdf", style=style, keys="none")
    assert len(pdf_pages(path)) == len(sheets)


def test_large_print_goes_overleaf_and_stays_large(tmp_path):
    (path,) = make(CLUES).save(tmp_path / "a.pdf", large_print=True, keys="none")
    pages, text = pdf_pages(path), " ".join(pdf_texts(path))
    assert len(pages) == 2
    assert all(word in text for word in WORDS)
    assert {size for page in pages for _, size in type_sizes(page) if size < 16} == {8}  # the code


@pytest.mark.parametrize("level", [1, 3])
def test_a_key_joins_each_clue_to_its_word_on_the_same_page(level):
    sheet = make(CLUES, level=level)
    (listing,) = sheet.page(LookOptions(), key=True).listings
    for index, (item, row) in enumerate(zip(sheet.items, listing.rows, strict=True)):
        start, end = sorted([index, index + row.joins])
        assert listing.rows[index + row.joins].opposite == item.answer
        assert all(each.with_next for each in listing.rows[start:end])
    assert {row.joins for row in sheet.page(LookOptions()).listings[0].rows} == {None}


def test_word_and_text_keys_number_the_words(tmp_path):
    sheet = make(CLUES)
    wanted = {(str(n), item.answer) for n, item in enumerate(sheet.items, 1)}
    (text,) = sheet.save(tmp_path / "a.txt", keys="only")
    assert set(re.findall(r"\((\d+)\) (\w+)", text.read_text("utf-8"))) == wanted
    (word,) = sheet.save(tmp_path / "a.docx", keys="only")
    (table,) = docx.Document(word).tables
    assert {tuple(row.cells[-1].text.split()) for row in table.rows} == wanted


def test_users_text_stays_text(tmp_path):
    sheet = make({"cat": '<b>#panic("x") cat', "dog": "A dog"}, activity="sentences")
    assert "<b>#panic" not in sheet._repr_html_()
    assert "&lt;b&gt;#panic" in sheet._repr_html_()
    assert '<b>#panic("x")' in pdf_texts(*sheet.save(tmp_path / "a.pdf"))[0]


def test_a_fill_in_keeps_each_heading_whole_above_its_words(tmp_path):
    puzzle = gridproof.make_crossword(WORDS[:12], seed=1, effort=0.05)
    text = pdf_texts(*puzzle.save(tmp_path / "a.pdf", style="playful"))[0]
    for length, words in re.findall(r"Letters: (\d+)\s+([a-z\s]+)", text):
        assert words.split() == sorted(word for word in WORDS[:12] if len(word) == int(length))
    assert len(re.findall(r"Letters: \d", text)) == len(set(map(len, WORDS[:12])))
