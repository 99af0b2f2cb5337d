"""A cover's designs, colours, badges and samples, and that a book has no transparency."""

import re
from itertools import combinations
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader
from support import fonts_are_embedded, pdf_pages, pdf_texts

from gridproof import InputError, make_book
from gridproof._books.cover import print_cover
from gridproof._books.cover_options import DESIGNS, PALETTES
from gridproof._books.cover_samples import showpiece, topic_drawings

FARM = {"title": "Farm", "words": ["sheep", "horse", "goat", "tractor", "rabbit"], "size": 8}
CLUES = {"whisk": "Beats eggs", "oven": "Where it bakes", "icing": "Topping", "across": "Over"}
HEBREW = {"words": ["אריה", "ארנב", "חתול", "כבשה"], "size": 7}


@pytest.fixture
def cover(tmp_path):
    def make(*puzzles, **keys):
        book = make_book({"title": "Acres", "seed": 1, "puzzles": [*(puzzles or [FARM])], **keys})
        return book.save(tmp_path / "a.pdf", cover=tmp_path / "c.pdf")[1]

    return make


def picture_of(path, scale=0.25):
    return pdf_pages(path)[0].render(scale=scale).to_pil().convert("RGB")


def ground_of(path):
    return "#{:02x}{:02x}{:02x}".format(*picture_of(path).getpixel((1, 1)))


def transparency_in(path):
    """Return each mark of transparency among a PDF's objects."""
    reader = PdfReader(path)
    objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    text = " ".join(repr(dict(each)) for each in objects if isinstance(each, dict))
    return re.findall(r"/SMask|/Transparency|'/(?:ca|CA)': 0", text)


def test_the_designs_differ_in_layout(cover):
    covers = [picture_of(cover(cover_design=each, cover_colour="navy")) for each in DESIGNS]
    fronts = [each.crop((each.width // 2, 0, *each.size)).convert("L") for each in covers]
    apart = [ImageStat.Stat(ImageChops.difference(*two)).mean[0] for two in combinations(fronts, 2)]
    assert min(apart) > 30


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("entry", [FARM, HEBREW], ids=["english", "hebrew"])
def test_a_long_title_is_whole_and_the_barcode_has_room(cover, design, entry):
    title = "The Wonderfully Relaxing Book of Word Searches for Long Winter Evenings"
    path = cover(
        entry, title=title, author="Us", cover_design=design, trim="6x9", blurb="Hi " * 400
    )
    (text,) = pdf_texts(path)  # Beside Hebrew, its words are read back in another order.
    assert min(map(text.count, title.split())) == 2
    assert (fonts_are_embedded(pdf_pages(path)[0]), transparency_in(path)) == (True, [])
    image = picture_of(path, scale=1)
    if entry is HEBREW:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert image.crop((281, 555, 421, 637)).convert("L").getextrema() == (255, 255)


@pytest.mark.parametrize("design", DESIGNS)
def test_a_design_prints_at_a_very_wide_trim(cover, design):
    assert pdf_texts(cover(cover_design=design, trim="20x4"))[0].count("Acres") == 2


def test_the_title_decides_what_is_not_chosen(cover):
    titles = ["Garden Days", "Kitchen Puzzles", "Far Away", "Wild Things", "Days Gone By"]
    assert len({ground_of(cover(title=title)) for title in titles}) >= 3

    def design_for(title):
        own = cover(title=title).read_bytes()
        return next(d for d in DESIGNS if cover(title=title, cover_design=d).read_bytes() == own)

    first = design_for(titles[0])
    assert any(design_for(title) != first for title in titles[1:])


def test_colours_come_from_the_option_and_then_the_style(cover, tmp_path):
    style = tmp_path / "mine.toml"
    style.write_text('cover = "#123456"')
    assert ground_of(cover(style=str(style))) == "#123456"
    assert ground_of(cover(style=str(style), cover_colour="Plum")) == PALETTES["plum"].ground
    assert ground_of(cover(cover_colour="#FFD9E8")) == "#ffd9e8"


@pytest.mark.parametrize("key", ["cover_colour", "cover_design", "cover_drawings"])
def test_a_bad_choice_is_refused_before_the_book_is_made(key):
    with pytest.raises(InputError, match=f"{key}.* cannot be"):
        make_book({key: "sparkly", "puzzles": [FARM]})


@pytest.mark.parametrize("large", [True, False])
def test_the_badges_are_true(cover, large):
    (text,) = pdf_texts(cover(FARM | {"copies": 7}, large_print=large))
    assert ("Large print" in text, "7 puzzles" in text) == (large, True)
    assert re.findall(r"No\. (\d)", text) == ["1", "3", "5"]


@pytest.mark.parametrize(("count", "rest"), [(12, []), (20, ["9"])])
def test_the_back_says_when_it_lists_only_some_titles(cover, count, rest):
    (text,) = pdf_texts(cover(*(FARM | {"title": f"Field {n}"} for n in range(count))))
    assert re.findall(r"and (\d+) more", text) == rest


def test_a_crosswords_cover_has_a_filled_grid_and_none_of_its_answers(cover):
    entry = {"kind": "crossword", "title": "Oven Treats", "words": CLUES}
    letters = "".join(pdf_texts(cover(entry))[0].split())
    assert [word for word in CLUES if word.upper() in letters] == []
    book = make_book({"seed": 1, "puzzles": [entry]})
    figure = showpiece(book._contents, book._options)[0].figure
    assert set(figure.glyphs) == set(figure.boxes)
    rows, columns = map(range, figure.size)
    grid = [[figure.glyphs.get((r, c), " ")[0] for c in columns] for r in rows]
    shown = " ".join(map("".join, [*grid, *zip(*grid, strict=True)])).lower().split()
    assert ("treats" in shown, set(shown) & set(CLUES)) == (True, set())


@pytest.mark.parametrize(("show", "drawn"), [("words", True), ("scrambled", False)])
def test_drawings_are_of_printed_words_only(show, drawn):
    book = make_book({"puzzles": [FARM | {"show": show}]})
    assert ("🚜" in topic_drawings(book._contents, "Acres")) == drawn


@pytest.mark.parametrize("keys", ["", 'cover_design = "tiles"\ncover_drawings = "🌻,🐝"\n'])
def test_a_saved_book_prints_the_same_cover(cli, keys):
    entries = '[[puzzles]]\ntheme = "farm"\n[[puzzles]]\ntheme = "days"\nkind = "crossword"'
    Path("book.toml").write_text(f'title = "Acres"\n{keys}{entries}', "utf-8")
    cli("book", "book.toml", "--documents", "saved", "--cover", "c.pdf", "-o", "a.pdf")
    cli("book", "saved/book.toml", "--cover", "d.pdf", "-o", "b.pdf")
    assert Path("c.pdf").read_bytes() == Path("d.pdf").read_bytes()


def test_no_transparency_reaches_a_book(cli):
    Image.new("RGBA", (60, 60), (255, 0, 0, 128)).save("clear.png")
    Path("list.csv").write_text("Word,Picture\nsheep,clear.png\nhorse,🐎\ngoat,🐐", "utf-8")
    Path("book.toml").write_text(
        'style = "playful"\nlogo = "clear.png"\ncover_image = "clear.png"\n'
        'cover_colour = "#0000ff"\n[[puzzles]]\nlist = "list.csv"'
    )
    assert cli("book", "book.toml", "--cover", "c.pdf", "-o", "a.pdf").status == 0
    assert transparency_in("a.pdf") + transparency_in("c.pdf") == []
    images = [each.image for page in PdfReader("a.pdf").pages for each in page.images]
    assert {image.getpixel((0, 0)) for image in images} == {(255, 127, 127)}
    assert picture_of("c.pdf").getpixel((240, 110)) == (128, 0, 127)
    # A loose sheet keeps its clear ground, which shows that the search can find one.
    cli("wordsearch", "list.csv", "-o", "sheet.pdf")
    assert transparency_in("sheet.pdf")


def test_strict_knows_the_paper():
    book = {"strict": True, "puzzles": [FARM | {"copies": 20}]}
    assert make_book(book).pages < 72
    with pytest.raises(InputError, match="72 or more on standard-colour paper"):
        make_book(book, stock="standard-colour")


def test_the_spines_text_keeps_a_sixteenth_of_an_inch_from_each_fold():
    book = make_book({"title": "Happy Gardening", "author": "Ann Lee", "puzzles": [FARM]})
    pdf = print_cover(book._contents, book._options, 150, print)
    image = pypdfium2.PdfDocument(pdf)[0].render(scale=4).to_pil().convert("L")
    spine, middle = 150 * 0.002252 * 288, image.width / 2
    box = (round(middle - spine / 2) + 2, 300, round(middle + spine / 2) - 2, image.height - 300)
    strip = image.crop(box)
    ground = Image.new("L", strip.size, strip.getpixel((strip.width // 2, 0)))
    left, _, right, _ = ImageChops.difference(strip, ground).point(lambda n: n > 60).getbbox()
    assert min(left, strip.width - right) + 3 >= 288 / 16
