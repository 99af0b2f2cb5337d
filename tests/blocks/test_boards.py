import json
from itertools import product
from pathlib import Path

import pytest
from support import pdf_texts

import gridproof
from gridproof import InputError, NoPuzzleError
from gridproof._kinds.blocks import maker
from gridproof._words.blocklists import current
from gridproof._words.dictionary import english, english_stock, packed, parse_dictionary
from gridproof._words.spelling import speller_for
from gridproof.blocks import cut, make_grid

RUDE = current("en", speller_for())[0]


def lines_of(grid):
    return [*map(tuple, grid), *zip(*grid, strict=True)]


def splits(lines, words, used=frozenset()):
    """Whether the lines are runs of words, none used twice."""
    if not lines:
        return True
    line, *rest = lines
    heads = (
        line[:n] for n in range(len(line), 2, -1) if line[:n] in words and line[:n] not in used
    )
    return any(
        splits([*filter(None, [line[len(head) :]]), *rest], words, used | {head}) for head in heads
    )


@pytest.mark.parametrize("size", [(3, 3), (4, 7), (8, 5), (10, 10)])
def test_grids_are_runs_of_common_words_with_nothing_rude(size):
    grid = make_grid(size, seed=1)
    assert (len(grid), len(grid[0])) == size
    assert splits(lines_of(grid), english_stock().bands)
    text = " ".join(map("".join, lines_of(grid)))
    assert not [word for word in map("".join, RUDE) if word in text or word in text[::-1]]


def test_grids_differ_from_seed_to_seed():
    assert len({"".join(make_grid(6, seed=seed)[0]) for seed in range(12)}) >= 10


def test_a_ban_holds_inside_other_words():
    grid = make_grid(6, ban=["es", "er"], seed=1)
    assert not any(pair in "".join(line) for line in lines_of(grid) for pair in ("ES", "ER"))


def test_words_of_ones_own_in_another_alphabet():
    words = ["".join(letters) for letters in product(["α", "β", "γ", "बि"], repeat=3)]
    board = cut(make_grid("3x6", common=words, seed=1), dictionary=words, seed=1)
    assert board.to_dict()["score"] == 18
    assert gridproof.verify(board).ok
    assert "dictionary" in gridproof.verify(board.to_dict()).warnings[0].message
    with pytest.raises(NoPuzzleError, match="filled no 4x4"):
        make_grid(4, common=words)


@pytest.mark.parametrize(("size", "rung"), [(3, [2, 3]), ("3x4", [3, 5]), (4, [4, 6]), (8, [4, 6])])
def test_the_lowest_rung_that_proves_is_kept(size, rung):
    document = cut(make_grid(size, seed=1), seed=1).to_dict()
    assert document["rung"] == rung
    assert len(document["blocks"]) >= 4
    assert gridproof.verify(document).ok


def test_the_ladder_is_climbed_when_the_budget_is_small():
    assert cut(make_grid(13, seed=1), effort=0.01, seed=1).to_dict()["rung"][0] > 4


def test_a_cut_stands_even_when_nearly_every_rival_wins():
    grid = ["ABCDE", "FGHIJ", "KLMNO", "PQRST"]
    intended = {line[i : i + 3] for line in lines_of(grid) for i in range(3)}
    rivals = ["".join(run) for run in product("".join(grid), repeat=3) if run not in intended]
    for seed in range(8):
        document = cut(grid, dictionary=rivals, seed=seed).to_dict()
        assert (document["score"], document["proof"]["fillings"]) == (0, 1)


def test_the_shipped_dictionary():
    assert english().words.isdisjoint(RUDE)
    assert packed(english().words) == english().text


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ([("C", "A", "T"), ("B", "A", "T"), tuple("BEAR")], "3=batcat\n4=bear\n"),
        ([("IJ", "S", "T")], "3=ij s t\n"),
        ([("İ", "K", "I")], "3=İKI\n"),
    ],
)
def test_packing(words, text):
    assert packed(words) == text
    assert parse_dictionary(text, "", speller_for()).words == set(words)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3=catdo", "cut short"),
        ("3=cat\ndog", "line 2"),
        ("ox\n", "no words"),
        ("cat,12", "line 1"),
    ],
)
def test_bad_dictionaries(text, message):
    with pytest.raises(InputError, match=message):
        parse_dictionary(text, "words.txt", speller_for())


def test_the_commands(cli):
    assert (
        cli("blocks", "grids", "--size", "4x5", "--count", 3, "--seed", 1, "-o", "grids").status
        == 0
    )
    Path("grids/tall.txt").write_text("abc\n" * 7)
    Path("grids/tiny.txt").write_text("cat\ndog\n")
    result = cli("blocks", "cut", "grids", "-o", "boards")
    assert all(
        text in result.out for text in ["3 boards proven", "2 attempts dropped", "1: too small"]
    )
    assert "tall.txt: more than two rows a column" in result.err
    first, *others = sorted(Path("boards").iterdir())
    assert cli("verify", first, *others).out.count("proven") == 3
    assert cli("blocks", "cut", "grids/tiny.txt", "-o", "none").status == 3
    assert not Path("none").exists()

    assert cli("render", first, "-o", "a.pdf", "-o", "a.svg", "-o", "a.png").status == 0
    letters = ["".join(row) for row in json.loads(first.read_text())["grid"]]
    sheet, key = pdf_texts("a.pdf")
    assert sorted(filter(lambda word: len(word) == 1 and word.isupper(), sheet.split())) == sorted(
        "".join(letters)
    )
    assert all(row in key for row in letters)
    assert letters[0] in cli("render", first, "--key").out


def test_without_the_extra_the_command_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr(maker, "find_spec", lambda name: None)
    result = cli("blocks", "grids", "--size", 4, "-o", "grids")
    assert (result.status, 'pip install ".[blocks]"' in result.err) == (2, True)


def block_texts(board):
    return ["".join(board.grid[r][c] for r, c in sorted(block)) for block in board.blocks]


def test_no_loose_block_reads_rudely_row_by_row():
    # No line is rude, but a row's end and the next row's start often are.
    rows = ["EASE", "ESEA", "ASET", "SEAS"]
    for seed in range(8):
        assert not [text for text in block_texts(cut(rows, seed=seed)) if "ASS" in text]


def test_a_rude_word_in_a_grid_of_ones_own_is_broken_up_if_it_can_be():
    for seed in range(8):
        texts = block_texts(cut(["BASS", "MASS", "TONE", "RIDE"], seed=seed))
        assert not [text for text in texts if "ASS" in text]
    assert "rude word" in cut(["XXX"] * 3, seed=1).notes[0]
