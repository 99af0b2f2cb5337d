"""Styles, and that no style ever cuts anything off."""

import random
import re
from pathlib import Path

import pytest
from support import ink_margins, listed, pdf_pages, pdf_texts, type_sizes

import gridproof
from gridproof import InputError, make_crossword, make_wordsearch
from gridproof._base.options import declared
from gridproof._output import style
from gridproof._output.fonts import FOLDER
from gridproof._output.options import SheetOptions
from gridproof._output.printing import small_letter_warnings

STYLES = style.names()
PETS = {"rabbit": "Kaninchen", "cat": "Katze", "Hamster": "Hamster", "bird": "Vogel"}
CONTINUES = "Continuedonthenextpage"


def squeezed(text):
    return re.sub(r"\s", "", text).lower()


def fonts(path):
    return set(
        re.findall(rb"/BaseFont ?/\w+\+([\w-]+?)(?:-Identity-H)?[\s/]", Path(path).read_bytes())
    )


@pytest.mark.parametrize("seed", range(16))
def test_every_word_and_clue_is_whole_on_the_paper(seed, tmp_path):
    rng, pool = random.Random(seed), listed("elements")

    def sentence(most):
        return " ".join(rng.choices(pool, k=rng.randint(1, most)))[:990].strip()

    clues = {
        word: sentence(rng.choice([3, 12, 130]))
        for word in rng.sample(pool, rng.choice([3, 12, 40]))
    }
    title, note = sentence(rng.choice([2, 40]))[:500], sentence(rng.choice([5, 100]))
    if seed // 4 % 2:
        puzzle = make_crossword(clues, title=title, effort=0.01, groups=True, seed=seed)
    else:
        puzzle = make_wordsearch(clues, title=title, show=rng.choice(["words", "clues"]), seed=seed)
    paper = rng.choice(["a4", "a5", "4x6", "11x8.5"])
    (file,) = puzzle.save(
        tmp_path / "a.pdf", style=STYLES[seed % 4], paper=paper, note=note, keys="none"
    )

    texts = list(map(squeezed, pdf_texts(file)))
    shown = clues if getattr(puzzle, "show", "") == "words" else clues.values()
    assert [
        each for each in (title, note, *shown) if not any(squeezed(each) in t for t in texts)
    ] == []
    assert [CONTINUES.lower() in text for text in texts] == [True] * (len(texts) - 1) + [False]
    assert all("·continued" in text for text in texts[1:])
    assert all(min(ink_margins(page)) > 0.1 for page in pdf_pages(file))


def test_the_styles_really_differ(tmp_path):
    puzzle = make_wordsearch(PETS, seed=1)
    files = [puzzle.save(tmp_path / f"{name}.pdf", style=name, keys="none")[0] for name in STYLES]
    assert len({frozenset(fonts(file)) for file in files}) == 4
    assert "BIRD CAT HAMSTER RABBIT" in pdf_texts(tmp_path / "classic.pdf")[0]


def test_a_copied_style_can_be_changed(cli):
    Path("mine.toml").write_text(
        cli("styles", "plain").out.replace('foot = ""', 'foot = "Class 3: {title}"')
    )
    assert cli("wordsearch", "--theme", "days", "--style", "mine.toml", "-o", "a.pdf").status == 0
    assert "Class 3: Days" in pdf_texts("a.pdf")[0]
    cli("wordsearch", "--theme", "days", "--style", "mine.toml", "-o", "a.json")
    cli("render", "a.json", "-o", "b.pdf")
    assert "Class 3: Days" in pdf_texts("b.pdf")[0]


def test_the_plain_style_explains_every_key_at_its_default():
    text = (style.FOLDER / "plain.toml").read_text("utf-8")
    assert set(re.findall(r"(?m)^(\w+) =", text)) == set(declared(style.Style))
    assert style.open_style("plain") == style.Style()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('acent = "#000000"', 'Did you mean "accent"'),
        ('accent = "red"', "mine.toml: accent cannot be"),
        ('title_face = "gone.ttf"', "gone.ttf cannot be read"),
        ("frame = ", "not valid TOML"),
        ("#" * 20_001, "limit of 20,000 bytes"),
    ],
    ids=["key", "colour", "face", "toml", "size"],
)
def test_a_bad_style_is_named(text, message, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        make_wordsearch(PETS, seed=1).save(tmp_path / "a.pdf", style=tmp_path / "mine.toml")


@pytest.mark.parametrize("name", STYLES)
def test_all_of_a_crosswords_gaps_look_alike_and_unlike_its_squares(name, tmp_path):
    puzzle = make_crossword(["cat", "cow", "tip", "wap"], size=3, seed=1)
    figure = puzzle.page(SheetOptions(style=name), False).figure
    assert (figure.shaded, figure.panel) == ([(1, 1)], (3, 3))
    loose = make_crossword(theme="pets", effort=0.02, seed=1)
    figure = loose.page(SheetOptions(style=name), False).figure
    assert len(figure.shaded) + len(loose.cells) == loose.size.rows * loose.size.columns


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["rabbit", "cat", "Hamster", "bird"]),
        ({"list_order": "length", "list_case": "lower"}, ["cat", "bird", "rabbit", "hamster"]),
        ({"style": "classic", "list_order": "given"}, ["RABBIT", "CAT", "HAMSTER", "BIRD"]),
        (
            {"translations": True, "list_order": "alphabetical"},
            [f"{w} – {PETS[w]}" for w in sorted(PETS, key=str.lower)],
        ),
    ],
)
def test_the_lists_order_and_case(options, expected):
    page = make_wordsearch(PETS, seed=1).page(SheetOptions.of(options))
    assert [text for _, text in page.listings[0].items] == expected


def test_a_word_bank_for_clues_and_lines_for_scrambles():
    clued, scrambled = (make_wordsearch(PETS, show=show, seed=1) for show in ("clues", "scrambled"))
    _, bank = clued.page(SheetOptions(word_bank=True), False).listings
    assert [text for _, text in bank.items] == ["bird", "cat", "Hamster", "rabbit"]
    assert scrambled.page(SheetOptions(), False).listings[0].rules


def test_large_print_numbers_are_10_points_or_more(tmp_path):
    puzzle = make_crossword(theme="farm", effort=0.02, seed=1)
    page, *_ = pdf_pages(*puzzle.save(tmp_path / "a.pdf", large_print=True))
    sizes = [size for letter, size in type_sizes(page) if letter.isdigit()]
    assert sorted(sizes)[8] >= 10  # The code at the foot has up to eight digits.


def test_tiny_letters_are_warned_of(cli):
    assert "under 7 pt" in cli("wordsearch", "--words", "cat", "--size", 90, "-o", "a.pdf").err
    assert "pt" not in cli("wordsearch", "--words", "cat", "--size", 30, "-o", "a.pdf").err


@pytest.mark.parametrize(
    ("size", "options", "is_tiny"),
    [(58, {}, False), (66, {}, True), (24, {"per_page": 4}, False), (36, {"per_page": 4}, True)],
)
def test_the_makers_estimate_agrees_with_the_typesetter(tmp_path, caplog, size, options, is_tiny):
    puzzle, look = make_wordsearch(["cat"], size=size, seed=1), SheetOptions(**options)
    puzzle.save(tmp_path / "a.svg", **options)
    estimate = small_letter_warnings(puzzle.page(look), look)
    assert ("under 7 pt" in caplog.text, bool(estimate)) == (is_tiny, is_tiny)


def test_a_regular_and_a_bold_font_each_do_their_part(tmp_path):
    files = [FOLDER / f"Lora-{weight}.ttf" for weight in ("Bold", "Regular")]
    for given in (files, files[::-1]):
        (pdf,) = make_wordsearch(PETS, seed=1).save(tmp_path / "a.pdf", font=given)
        assert fonts(pdf) == {b"Lora-Regular", b"Lora-Bold"}


@pytest.mark.parametrize(
    ("given", "kept"), [("zh", "zh"), ("zh-TW", "zh-TW"), ("zh_Hant", "zh-TW"), ("en", "zh")]
)
def test_glyphs_follow_the_words_language(given, kept):
    puzzle = make_wordsearch(["骨頭", "直角"], language=given, seed=1)
    assert puzzle.page(SheetOptions(sheet_language="en"), True).figure.language == kept


def test_chinese_and_japanese_keys_are_drawn_differently_in_an_english_book(tmp_path):
    def key(language):
        document = make_wordsearch(["骨直", "角海"], size=3, seed=1).to_dict() | {
            "language": language
        }
        (file,) = gridproof.load(document).save(tmp_path / "a.json")
        book = gridproof.make_book({"sheet_language": "en", "puzzles": [{"document": file}]})
        keys = [
            page
            for page in pdf_pages(*book.save(tmp_path / "a.pdf"))
            if "骨" in page.get_textpage().get_text_range()
        ]
        return keys[-1].render(scale=1).to_pil().tobytes()

    assert len({key("zh"), key("zh-TW"), key("ja")}) == 3


def test_wording_that_is_left_empty_leaves_no_dot():
    puzzle = make_wordsearch(PETS, seed=1)
    code = puzzle.page(SheetOptions.of({"wording": "checked="}), False).code
    assert re.fullmatch(r"\w{4}-\w{4}", code)
