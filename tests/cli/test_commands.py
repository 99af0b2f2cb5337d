import io
import json
from pathlib import Path

import pytest
from support import RIVER, pdf_texts, process

import gridproof
from gridproof._output.text import width

GRID = "CATS\nSSCC\nCATT\n"


def documents(name):
    return [json.loads(line) for line in Path(name).read_text("utf-8").splitlines()]


def test_the_terminal_shows_the_key_only_on_request(cli):
    plain = cli("wordsearch", "--words", "otter,heron")
    assert (plain.status, "Answers" in plain.out) == (0, False)
    seed = plain.err.split()[1].rstrip(".")
    keyed = cli("wordsearch", "--words", "otter,heron", "--seed", seed, "--key")
    assert keyed.out.startswith(plain.out)
    assert "row" in keyed.out.split("Answers")[1]


def test_wide_letters_line_up(cli):
    rows = cli("wordsearch", "--words", "ネコ,AB", "--size", 6, "--seed", 1).out.split("\n\n")[1]
    assert {width(row) for row in rows.splitlines()} <= {16, 17}
    assert width("ネबि้") == 4


def test_render_gives_what_the_maker_gave(cli):
    names = [f"a.{suffix}" for suffix in ("json", "jsonl", "txt", "pdf", "svg", "png")]
    assert cli("wordsearch", RIVER, *(f"-o{name}" for name in names)).status == 0
    assert cli("render", "a.json", *(f"-oagain/{name}" for name in names)).status == 0
    for name in names:
        assert Path(name).read_bytes() == Path("again", name).read_bytes()
    assert gridproof.load("a.json").to_dict() == documents("a.jsonl")[0]


@pytest.mark.parametrize(
    ("kind", "name"),
    [("wordsearch", "a.ipuz"), *(("crossword", f"a.{s}") for s in ("ipuz", "puz", "jpz"))],
)
def test_exports_can_be_verified_and_rendered(cli, kind, name):
    assert cli(kind, RIVER, "--pick", 6, "--seed", 1, "-o", name, "-o", "a.json").status == 0
    rating = gridproof.verify(name).rating
    assert cli("verify", name).out == f"{name}: proven\n  Rating: {rating} out of 10\n"
    assert cli("render", name, "-o", "a.pdf").status == 0
    assert gridproof.load(name).id == gridproof.load("a.json").id


def test_copies_differ_and_each_can_be_made_again(cli):
    assert (
        cli("wordsearch", RIVER, "--copies", 4, "--pick", 8, "-o", "a.jsonl", "-o", "a.pdf").status
        == 0
    )
    made = documents("a.jsonl")
    assert len({document["id"] for document in made}) == 4
    words = [word["text"] for word in made[2]["words"]]
    assert gridproof.make_wordsearch(words, seed=made[2]["seed"]).id == made[2]["id"]
    assert ["Answers" in page for page in pdf_texts("a.pdf")] == [False] * 4 + [True] * 4
    assert cli("verify", "a.jsonl").out.count("proven") == 4


def test_more_copies_than_exist(cli):
    result = cli("wordsearch", "--words", "cat", "--size", "1x3", "--copies", 3, "-o", "a.jsonl")
    assert (result.status, "only 2 different" in result.err) == (3, True)
    assert not list(Path().iterdir())


def test_a_wrong_key_is_refuted_and_never_printed(cli):
    word = {"text": "cat", "letters": list("CAT"), "at": [2, 0], "direction": "E"}
    document = {
        "format": 1,
        "kind": "wordsearch",
        "grid": list(map(list, GRID.split())),
        "words": [word],
    }
    Path("a.json").write_text(json.dumps(document))
    result = cli("verify", "a.json", "--json")
    assert result.status == 1
    assert json.loads(result.out)["results"][0]["faults"][0]["cells"] == [[0, 0], [0, 1], [0, 2]]
    assert cli("render", "a.json", "-o", "a.pdf").status == 2
    with pytest.raises(gridproof.NotProvenError):
        gridproof.load("a.json")


@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        GRID.lower(),
        "Pets\n\nC A T S\nS S C C\nC A T T\n\ncats  cat\n",
        "C,A,T,S\r\nS,S,C,C\r\nC,A,T,T",
    ],
)
def test_auditing_a_typed_grid(cli, grid):
    Path("grid.txt").write_text(grid)
    result = cli("verify", "grid.txt", "--words", "cats,cat")
    assert (result.status, "cat: row 3, column 1, E" in result.out) == (0, True)
    assert cli("verify", "grid.txt", "--words", "cat").status == 1
    assert cli("verify", "grid.txt", "--words", "cats,dog").status == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("wordsearch", 2, "--words"),
        ("wordsearch missing.txt", 2, "Cannot read missing.txt"),
        ("wordsearch --words cat --bogus", 2, "--bogus"),
        ("wordsearch --words cat -o a.doc", 2, ".pdf"),
        ("wordsearch --words cat --copies 1001 -o a.pdf", 2, "2,000"),
        ("wordsearch --words cat --copies 100001", 2, "100,000"),
        ("wordsearch --words elephant --size 4 -o old.txt", 3, "elephant"),
        ("wordsearch --words ሀሁ -o old.txt -o new/a.pdf", 2, "--font"),
        ("verify old.txt", 2, "--words"),
        ("verify old.txt --words cat", 2, "line 3"),
        ("render old.txt", 2, ".txt files cannot be opened"),
        ("wordsearch --words cat -o a.puz", 2, ".ipuz"),
    ],
)
def test_failures_say_why_and_change_nothing(cli, arguments, status, message):
    Path("old.txt").write_text("ABC\nDEF\nGH\n")
    result = cli(*arguments.split())
    assert (result.status, message in result.err) == (status, True), result.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "old.txt": "ABC\nDEF\nGH\n"
    }


def test_standard_input_and_an_ascii_locale():
    ascii_only = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    result = process("wordsearch", "-", input="γάτα\nψάρι".encode(), env=ascii_only, check=True)
    assert "γάτα" in result.stdout.decode()


def test_the_list_is_never_written_over(cli):
    Path("list.txt").write_text("cat\n")
    assert cli("wordsearch", "list.txt", "-o", "./list.txt").status == 2
    assert Path("list.txt").read_text() == "cat\n"


@pytest.mark.parametrize(
    "misuse",
    [
        lambda puzzle: gridproof.load(json.dumps(puzzle.to_dict())),
        lambda puzzle: gridproof.verify(json.dumps(puzzle.to_dict())),
        lambda puzzle: gridproof.Puzzle(puzzle.to_dict()),
        lambda puzzle: gridproof.blocks.rate(puzzle),
        lambda puzzle: gridproof.read_words(None),
        lambda puzzle: gridproof.make_wordsearch(["cat"], large_print=True),
        lambda puzzle: puzzle.save(io.BytesIO()),
    ],
)
def test_misuse_of_the_api_gives_our_error(misuse):
    with pytest.raises(gridproof.InputError):
        misuse(gridproof.make_wordsearch(["cat"], seed=1))


def test_one_puzzle_of_a_set_can_be_edited_as_the_message_says(cli):
    cli("wordsearch", RIVER, "--copies", 3, "--seed", 1, "--jobs", 1, "-o", "set.jsonl")
    advice = cli("wordsearch", "--keep", "set.jsonl").err.split("`")[1]
    assert cli(*advice.split()[1:]).status == 0
    assert cli("wordsearch", "--keep", "each-2.json", "--title", "Mine", "-o", "b.json").status == 0
    assert gridproof.load("b.json").id == documents("set.jsonl")[1]["id"]
