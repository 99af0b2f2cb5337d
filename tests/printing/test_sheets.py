import re
from ctypes import c_float
from io import BytesIO
from xml.etree import ElementTree

import docx
import pypdfium2.raw as pdfium
import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from support import (
    RIVER,
    cells_of,
    fonts_are_embedded,
    ink_margins,
    listed,
    pdf_pages,
    pdf_texts,
    type_sizes,
)

from gridproof import InputError, make_wordsearch
from gridproof._output.fonts import FOLDER
from gridproof._output.markup import page_html
from gridproof._output.options import SheetOptions
from gridproof._output.page import Listing
from gridproof._output.printing import print_pages
from gridproof._output.text import page_text
from gridproof._output.word import word_file
from gridproof._words import wording

SCRIPTS = ["żółw", "γάτα", "кошка", "חתול", "أرنب", "बिल्ली", "น้ำแข็ง", "ウサギ", "熊猫", "고양이"]


def path_points(path):
    """Each point of a PDF path, with y downward, and whether a straight line leads to it."""
    points = []
    for i in range(pdfium.FPDFPath_CountSegments(path)):
        segment, x, y = pdfium.FPDFPath_GetPathSegment(path, i), c_float(), c_float()
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        across, up = path.get_matrix().on_point(x.value, y.value)
        points.append(
            ((across, -up), pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO)
        )
    return points


def grid_text(puzzle):
    return "".join(letter or "" for row in puzzle.to_dict()["grid"] for letter in row)


def test_the_sheet_and_key_show_the_documents_grid_and_words(tmp_path):
    puzzle = make_wordsearch([*listed("animals"), "Sea Lion"], title="At the Zoo", seed=1)
    sheet, key = pdf_texts(*puzzle.save(tmp_path / "a.pdf"))
    code = f"{puzzle.id[:4]}-{puzzle.id[4:8]}".upper()
    for page in (sheet, key):
        assert grid_text(puzzle) in page.replace(" ", "")
        assert all(text in page for text in ["At the Zoo", "Sea Lion", code, *listed("animals")])
    assert ("Name" in sheet, "Answers" in sheet, "Answers" in key) == (True, False, True)


@pytest.mark.parametrize(
    ("paper", "size"), [("letter", (612, 792)), ("A4", (595, 842)), ("6x9", (432, 648))]
)
def test_paper(tmp_path, paper, size):
    page, _ = pdf_pages(*make_wordsearch(["cat"], seed=1).save(tmp_path / "a.pdf", paper=paper))
    assert tuple(map(round, page.get_size())) == size


@pytest.mark.parametrize("word", SCRIPTS)
def test_each_script_prints_in_embedded_fonts_with_no_empty_box(tmp_path, word):
    (path,) = make_wordsearch([word], seed=1).save(tmp_path / "a.pdf")
    page = pdf_pages(path)[0]
    assert fonts_are_embedded(page)
    assert set(word) <= set(page.get_textpage().get_text_range())


@pytest.mark.parametrize("code", wording.available())
def test_each_wording_prints(tmp_path, code):
    puzzle = make_wordsearch(["cat"], seed=1)
    sheet, _ = pdf_texts(*puzzle.save(tmp_path / "a.pdf", sheet_language=code))
    assert set(wording.phrases(code)["name"]) <= set(sheet)


@pytest.mark.parametrize("suffix", ["pdf", "svg", "png"])
def test_a_letter_that_no_font_has_is_an_error(tmp_path, suffix):
    with pytest.raises(InputError, match=r"U\+1200.*`font`"):
        make_wordsearch(["ሀሁሂ"], seed=1).save(tmp_path / f"a.{suffix}")
    assert not list(tmp_path.iterdir())


def test_a_font_of_ones_own(tmp_path):
    puzzle = make_wordsearch(["cat"], seed=1)
    (path,) = puzzle.save(tmp_path / "a.pdf", font=FOLDER / "Andika-Regular.ttf")
    assert b"Andika" in path.read_bytes()
    with pytest.raises(InputError, match="The font"):
        puzzle.save(tmp_path / "b.pdf", font=path)


def test_users_text_stays_text(tmp_path):
    title = '#panic("x") *b* $y$ <i> \\ {count}'
    puzzle = make_wordsearch(["cat"], title=title, seed=1)
    sheet, _ = pdf_texts(*puzzle.save(tmp_path / "a.pdf", wording={"name": "#Pupil {x}"}))
    assert title in sheet
    assert "#Pupil {x}" in sheet


def test_images(tmp_path):
    puzzle = make_wordsearch(["cat"], seed=1)
    sheet, key = puzzle.save(tmp_path / "a.png", keys="after")
    assert (key.name, Image.open(sheet).size) == ("a-key.png", (1700, 2200))
    (drawing,) = puzzle.save(tmp_path / "a.svg")
    assert ElementTree.parse(drawing).getroot().tag.endswith("svg")


def test_a_long_list_runs_on_and_loses_nothing(tmp_path):
    words = [
        f"{a}{b}"
        for a in listed("short-words")[:100]
        for b in ("house", "field", "stream", "ville")
    ]
    pages = pdf_texts(*make_wordsearch(words, seed=1).save(tmp_path / "a.pdf", keys="none"))
    assert len(pages) > 1
    assert set(words) <= set(" ".join(pages).split())


@pytest.mark.parametrize(
    "options",
    [
        {"words": [*listed("animals"), "rabbits"]},
        {"words": ["abcdefghij"], "size": 10, "directions": "NE"},
    ],
)
def test_the_keys_outlines_go_round_the_documents_places(tmp_path, options):
    puzzle = make_wordsearch(**options, seed=1)
    (page,) = pdf_pages(*puzzle.save(tmp_path / "a.pdf", keys="only"))
    frame, *loops = page.get_objects([pdfium.FPDF_PAGEOBJ_PATH])
    cell = (max(x for (x, _), _ in path_points(frame)) - path_points(frame)[0][0][0]) / (
        len(puzzle.to_dict()["grid"]) + 0.4
    )
    left, top = path_points(frame)[0][0]
    # Each loop has a straight side and then a half circle, at either end.
    points = [point for loop in loops for point in path_points(loop)]
    sides = [(points[i][0], points[i + 6][0]) for i, (_, is_line) in enumerate(points) if is_line]
    ends = [
        (
            round(((a[1] + b[1]) / 2 - top) / cell - 0.7),
            round(((a[0] + b[0]) / 2 - left) / cell - 0.7),
        )
        for a, b in sides
    ]
    words = puzzle.to_dict()["words"]
    runs = [
        cells_of(r["at"], r["direction"], len(w["letters"]))
        for w in words
        for r in [w, *w.get("also", [])]
    ]
    assert sorted(zip(ends[1::2], ends[::2], strict=True)) == sorted(
        (run[0], run[-1]) for run in runs
    )


def test_a_large_print_class_set(cli):
    options = ["--large-print", "--lowercase", "--grid-lines", "--hints", "--keys", "separate"]
    assert (
        cli("wordsearch", RIVER, "--copies", 3, "--size", 20, *options, "-o", "a.pdf").status == 0
    )
    assert [
        f"No. {n}" in text
        for name in ("a.pdf", "a-key.pdf")
        for n, text in enumerate(pdf_texts(name), 1)
    ] == [True] * 6
    sizes = type_sizes(pdf_pages("a.pdf")[0])
    assert sum(size < 15.99 for _, size in sizes) == len("Keychecked·0000-0000")
    assert sum(letter.islower() for letter, _ in sizes) > 400
    result = cli("wordsearch", RIVER, "--size", 30, "--large-print", "-o", "b.pdf")
    assert (result.status, "16 pt" in result.err) == (2, True)


def test_nothing_leaves_the_page(tmp_path):
    puzzle = make_wordsearch(["W" * 100, "cat"], title="Long " * 60 + "W" * 100, seed=1)
    for page in pdf_pages(*puzzle.save(tmp_path / "a.pdf", paper="6x9")):
        assert min(ink_margins(page)) >= 0.3


def without_a_grid(count):
    """Return a page that only lists this many words, and those words."""
    words = [f"word{number:03}" for number in range(count)]
    look = make_wordsearch(["cat"], seed=1).look(SheetOptions())
    listing = Listing("", [("", word) for word in words])
    return look.page(None, ["Count them."], [listing], False, closing="The end"), words


@pytest.mark.parametrize(
    ("count", "options", "pages", "least_size"),
    [(12, {}, 1, 24), (300, {"large_print": True}, 3, 16), (12, {"part": "list"}, 1, 12)],
)
def test_a_page_without_a_grid_gives_its_lists_the_room(count, options, pages, least_size):
    page, words = without_a_grid(count)
    (pdf,), _ = print_pages([lambda: page], SheetOptions(**options), "pdf")
    printed = list(PdfDocument(pdf))
    text = "".join(each.get_textpage().get_text_range() for each in printed)
    assert (sorted(re.findall(r"word\d+", text)), "The end" in text) == (words, True)
    assert len(printed) == pages
    assert min(size for letter, size in type_sizes(printed[0]) if letter == "w") >= least_size


def test_a_page_without_a_grid_is_written_in_every_format():
    page, words = without_a_grid(12)
    (pdf,), _ = print_pages([lambda: page], SheetOptions(per_page=4), "pdf")
    assert PdfDocument(pdf)[0].get_textpage().get_text_range().count("word011") == 4
    file = docx.Document(BytesIO(word_file([page], SheetOptions())))
    assert file.tables == []
    for text in (page_text(page), page_html(page), " ".join(p.text for p in file.paragraphs)):
        assert all(each in text for each in [*words, "Count them.", "The end"])
