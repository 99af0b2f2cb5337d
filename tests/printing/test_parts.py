"""Small sheets, parts for layout programs, and Word files."""

from pathlib import Path

import docx
import pytest
from PIL import Image
from support import pdf_pages, pdf_texts, type_sizes

import gridproof
from gridproof import InputError, make_crossword, make_wordsearch

CLUES = {"otter": "Swims <on> its back & floats", "heron": "Wades", "stoat": "Turns white"}
STORED_BOARD = min((Path(__file__).parent.parent / "stored/format-1/pack/boards").glob("*.json"))
PUZZLES = {
    "wordsearch": lambda: make_wordsearch(CLUES, title="River", level=1, seed=1),
    "crossword": lambda: make_crossword(CLUES, title="River", solution="hat", seed=1),
    "blocks": lambda: gridproof.load(STORED_BOARD),
}


@pytest.mark.parametrize(("per_page", "counts"), [(2, [2, 2, 1] * 2), (4, [4, 1] * 2)])
def test_sheets_share_a_page_but_never_with_a_key(per_page, counts, tmp_path):
    puzzles = gridproof.make_puzzles("wordsearch", CLUES, title="River", copies=5, seed=1)
    (file,) = gridproof.save(puzzles, tmp_path / "a.pdf", per_page=per_page)
    texts = pdf_texts(file)
    assert [text.count("River") for text in texts] == counts
    assert all(text.count("Answers") in (0, text.count("River")) for text in texts)


def test_one_puzzle_fills_its_page_and_large_print_stays_large(tmp_path):
    (file,) = PUZZLES["wordsearch"]().save(tmp_path / "a.pdf", per_page=2, large_print=True)
    assert [text.count("River") for text in pdf_texts(file)] == [2, 1]
    assert sum(size < 15.9 for _, size in type_sizes(pdf_pages(file)[0])) < 50  # the two codes


@pytest.mark.parametrize("kind", PUZZLES)
@pytest.mark.parametrize(("dpi", "tag"), [(None, 300), (72, 72)])
def test_a_grid_and_its_key_are_clear_tagged_and_of_one_size(kind, dpi, tag, tmp_path):
    files = PUZZLES[kind]().save(tmp_path / "a.png", part="grid", keys="after", dpi=dpi)
    grid, key = map(Image.open, files)
    assert ([file.name for file in files], grid.size) == (["a.png", "a-key.png"], key.size)
    assert (round(grid.info["dpi"][0]), grid.getpixel((0, 0))[3]) == (tag, 0)
    assert grid.tobytes() != key.tobytes()


def test_each_part_has_only_its_own_text(tmp_path):
    puzzle = PUZZLES["crossword"]()
    grid, clues = (
        pdf_texts(*puzzle.save(tmp_path / "a.pdf", part=part, keys="none"))[0]
        for part in ("grid", "list")
    )
    assert not any(map(str.isalpha, grid))
    assert ("Wades" in clues, "River" in clues) == (True, False)
    with pytest.raises(InputError, match="has no list"):
        PUZZLES["blocks"]().save(tmp_path / "a.svg", part="list")


def test_too_many_pixels_are_refused(tmp_path):
    with pytest.raises(InputError, match="Give a lower one"):
        make_wordsearch(["cat"], size=150).save(tmp_path / "a.png", part="grid", dpi=1200)


@pytest.mark.parametrize("kind", PUZZLES)
def test_a_word_file_has_real_tables_of_square_cells(kind, tmp_path):
    puzzle = PUZZLES[kind]()
    sheet, key = docx.Document(*puzzle.save(tmp_path / "a.docx")).tables
    for (row, column), letter in puzzle.cells.items():
        assert key.cell(row, column).paragraphs[-1].text == letter
    assert {row.height for row in sheet.rows} == {cell.width for cell in sheet.rows[0].cells}


def test_a_word_file_sizes_arabic_letters_and_keeps_english_forwards(tmp_path):
    puzzle = make_wordsearch(["كتاب", "مدرسة"], seed=1)
    file = docx.Document(*puzzle.save(tmp_path / "a.docx", sheet_language="en", keys="none"))
    (letter,) = file.tables[0].cell(0, 0).paragraphs[-1].runs
    assert letter._r.xpath(".//w:szCs/@w:val") == letter._r.xpath(".//w:sz/@w:val") != []
    (intro,) = (each for each in file.paragraphs if each.text.startswith("Find"))
    assert intro._p.xpath(".//w:bidi | .//w:rtl") == []


def test_a_word_files_text_is_text_and_its_sheet_has_no_answers(tmp_path):
    file = docx.Document(*PUZZLES["crossword"]().save(tmp_path / "a.docx", keys="none"))
    text = "\n".join(paragraph.text for paragraph in file.paragraphs)
    assert all(clue in text for clue in CLUES.values())
    assert not any(c.isalpha() for row in file.tables[0].rows for x in row.cells for c in x.text)
    with pytest.raises(InputError, match="a table in Word holds 63"):
        make_wordsearch(["cat"], size=64).save(tmp_path / "a.docx")
