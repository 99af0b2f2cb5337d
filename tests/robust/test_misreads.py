"""Files as people and spreadsheets save them give the same result, or a message."""

import pytest

from gridproof import InputError
from gridproof._kinds.wordsearch.shapes import drawn_as_text
from gridproof._words.dictionary import parse_dictionary
from gridproof._words.grids import parse_grid
from gridproof._words.lists.book_columns import read_columns
from gridproof._words.lists.options import ReadOptions
from gridproof._words.spelling import speller_for


@pytest.mark.parametrize(
    "text", ["A.B\n.CD", "A,,B\n,C,D", "A\t\tB\r\n\tC\tD\r\n", ';;;;\n;"A";;"B";\n;;c;d;\n']
)
def test_an_empty_cell_keeps_its_place(text):
    grid, _ = parse_grid(text, "grid", speller_for())
    assert grid == (("A", None, "B"), (None, "C", "D"))


@pytest.mark.parametrize(
    "text",
    [
        "x,,x\nx,x,x",
        "1;0;1\n1;1;1",
        "#\t\t#\n#\t#\t#",
        "■\u3000■\n■■■",
        "⬛\ufe0f⬜\ufe0f⬛\ufe0f\n⬛⬛⬛",
        "#.#\u200b\n###\n\x1a",
    ],
)
def test_masks(text):
    assert drawn_as_text(text, "mask").picture == ("#.#", "###")


@pytest.mark.parametrize("line", ["dog/SM", "dog 1520", "2. dog", "dog: barks", "dog - barks"])
def test_a_dictionary_line_with_more_than_a_word(line):
    with pytest.raises(InputError, match="line 2"):
        parse_dictionary(f"cat\n{line}\n", "words", speller_for())


def test_a_dictionary_may_have_comments_and_phrases():
    words = parse_dictionary("# Pets, 2nd list\nice cream\nyo-yo\n", "words", speller_for()).words
    assert words == {tuple("ICECREAM"), tuple("YOYO")}


def columns(text):
    lists, notes = read_columns(text.encode(), "a.csv", ReadOptions(), None)
    return {title: [word for word, _ in words] for title, words, _ in lists}, notes[0]


@pytest.mark.parametrize("top", ["", "Lists\n", "# Exported\n# By Ann\n", "Made by,Ann\n\n"])
def test_lines_above_the_columns(top):
    lists, note = columns(top + "Farm,Sea,Sky\ncow,eel,owl\npig,cod,\n")
    assert lists == {"Farm": ["cow", "pig"], "Sea": ["eel", "cod"], "Sky": ["owl"]}
    assert '"Farm", "Sea" and "Sky"' in note


def test_a_column_with_no_title_is_pointed_out():
    lists, note = columns("Farm\ncow\npig,check\nhen\n")
    assert lists["Farm"] == ["cow", "pig", "hen"]
    assert "no title for column 2" in note
