"""The values that Python users hold, and that Python can do what the commands can."""

import json
import pickle
import shutil
from dataclasses import FrozenInstanceError, replace

import pytest
from support import RIVER, ROOT, cells_of, pdf_texts

import gridproof
from gridproof._base.errors import as_flags, as_keys

STORED = ROOT / "tests" / "stored" / "format-1"
CLUES = {"otter": "Swims on its back", "heron": "Wades", "trout": "A fish"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_word_search_shows_its_grid_and_words():
    puzzle = gridproof.make_wordsearch(CLUES, title="River", seed=1)
    assert (type(puzzle), puzzle.title, puzzle.seed) == (gridproof.WordSearch, "River", 1)
    assert {word.text: word.clue for word in puzzle.words} == CLUES
    for word in puzzle.words:
        assert word.cells == cells_of(word.at, word.direction, len(word.letters))
        assert "".join(puzzle.grid[r][c] for r, c in word.cells) == word.text.upper()
    with pytest.raises(FrozenInstanceError):
        puzzle.title = "Another"


def test_a_crossword_has_across_and_down_and_a_board_its_blocks():
    crossword = gridproof.make_crossword(CLUES, seed=1)
    assert {w.direction for w in crossword.across} == {"E"}
    assert sorted(crossword.across + crossword.down) == sorted(crossword.words)
    board, document = (
        gridproof.load(STORED / "board.json"),
        json.loads((STORED / "board.json").read_bytes()),
    )
    assert (type(board), board.score) == (gridproof.Board, document["score"])
    assert sorted(cell for block in board.blocks for cell in block) == sorted(board.cells)


@pytest.mark.parametrize("file", sorted(STORED.glob("*.json")), ids=lambda file: file.stem)
def test_unknown_fields_survive_loading_editing_and_saving(file):
    document = json.loads(file.read_bytes()) | {"studio": {"level": [7]}}
    document.get("words", document.get("blocks"))[0]["colour"] = "red"
    puzzle = gridproof.load(document)
    assert puzzle.to_dict() == document == pickle.loads(pickle.dumps(puzzle)).to_dict()
    replace(puzzle, title="New").save("a.json")
    assert gridproof.load("a.json").to_dict() == document | {"title": "New"}
    document["studio"]["level"].clear()
    assert puzzle.to_dict()["studio"] == {"level": [7]}


def test_a_made_puzzle_is_what_its_document_says():
    options = {
        "message": "hi",
        "shape": "heart",
        "bonus": "eel",
        "show": "scrambled",
        "language": "de",
    }
    for made in [
        gridproof.make_wordsearch(["Bär", "cat", "cats"], seed=1, **options),
        gridproof.make_crossword(["cat", "tea", "ox"], partial=True, given=1, seed=1),
        gridproof.blocks.cut(["CATS", "AREA", "BEND"], seed=1),
    ]:
        loaded = gridproof.load(made.to_dict())
        how_it_came = ("records", "loaded_from", "dictionary")
        public = [name for name in vars(made) if name not in ("notes", *how_it_came)]
        assert [getattr(loaded, name) for name in public] == [
            getattr(made, name) for name in public
        ]


@pytest.mark.parametrize("show", [str, lambda p: p.save("a.txt"), lambda p: p._repr_html_()])
def test_an_edited_puzzle_is_checked_before_anyone_sees_it(show):
    puzzle = gridproof.make_wordsearch(["cat"], seed=1)
    with pytest.raises(gridproof.NotProvenError, match="can also be read"):
        show(replace(puzzle, grid=(*puzzle.grid, tuple("CATCATCA"))))


def test_several_puzzles_go_in_one_file_and_come_back():
    done = []
    puzzles = gridproof.make_puzzles("wordsearch", RIVER, copies=3, seed=1, progress=done.append)
    puzzles.append(gridproof.make_crossword(CLUES, seed=1))
    assert (len({puzzle.id for puzzle in puzzles}), done[-1]) == (4, 1)
    gridproof.save(puzzles, "set.pdf", paper="a4")
    gridproof.save(iter(puzzles), "set.jsonl")
    assert (len(pdf_texts("set.pdf")), list(gridproof.load_all("set.jsonl"))) == (8, puzzles)
    with pytest.raises(gridproof.InputError, match="one puzzle or more"):
        gridproof.save([{"kind": "wordsearch"}], "set.pdf")


def test_a_class_set_is_the_commands(cli):
    cli("wordsearch", RIVER, "--copies", 3, "--seed", 1, "-o", "a.jsonl")
    made = gridproof.make_puzzles("wordsearch", RIVER, copies=3, seed=1)
    assert list(gridproof.load_all("a.jsonl")) == made


def test_a_book_from_a_mapping_is_the_book_from_its_file(tmp_path):
    (tmp_path / "b.toml").write_text(
        'title = "B"\nseed = 1\n[[puzzles]]\ntheme = "farm"\ncopies = 2'
    )
    book = gridproof.make_book(
        {"title": "B", "seed": 1, "puzzles": [{"theme": "farm", "copies": 2}]}
    )
    assert book.puzzles == gridproof.make_book("b.toml").puzzles
    assert book.puzzles != gridproof.make_book("b.toml", seed=2).puzzles
    assert any("printers ask for 24" in note for note in book.notes)
    book.save("b.pdf", documents="saved")
    assert len(pdf_texts("b.pdf")) == book.pages
    assert gridproof.make_book("saved/book.toml").puzzles == book.puzzles


def test_a_pack_has_its_stages_in_order():
    pack = gridproof.load_pack(STORED / "pack")
    listed = json.loads((STORED / "pack" / "catalog.json").read_bytes())
    assert pack.to_dict() == listed
    assert [(s.puzzle.id, s.rating) for s in pack.stages] == [
        (s["id"], s["rating"]) for s in listed["stages"]
    ]
    assert b'"stages":[' in pack.save("game.html")[0].read_bytes()
    shutil.copytree(STORED / "pack", "broken")
    next(iter(sorted((pack.save("a.txt")[0].parent / "broken" / "boards").iterdir()))).unlink()
    with pytest.raises(gridproof.NotProvenError):
        gridproof.load_pack("broken")


def test_building_a_pack_passes_on_its_warnings(caplog):
    heard, done, grids = [], [], [["QQQ", "QZQ", "QQX"]]
    gridproof.blocks.build("a", grids, seed=1, on_note=heard.append, progress=done.append)
    gridproof.blocks.build("b", grids, seed=1)
    assert heard == caplog.messages
    assert ("no word of the dictionary" in heard[0], done[-1]) == (True, 1)


def test_what_is_built_in():
    assert ("cow", dict(gridproof.themes()["farm"])["cow"]) in list(gridproof.themes()["farm"])
    assert ("heart" in gridproof.shapes(), gridproof.languages()["de"]) == (True, "German")


def test_someone_elses_grid_is_audited():
    report = gridproof.audit("CATX\nXXXX\nXTAC", ["cat"])
    assert (report.ok, len(report.readings)) == (False, 2)


def test_each_front_end_spells_an_option_its_own_way(cli):
    with pytest.raises(gridproof.InputError, match=r"^`size` cannot be"):
        gridproof.make_wordsearch(["cat"], size=0)
    assert "Error: --size cannot be" in cli("wordsearch", "--words", "cat", "--size", 0).err
    with pytest.raises(gridproof.NoPuzzleError, match=r"It works with size = 5,"):
        gridproof.make_book({"puzzles": [{"words": ["otter"], "size": 3}]})


@pytest.mark.parametrize(
    ("message", "flags", "keys"),
    [
        (
            "`word_bank=True`, `clues=False`",
            "--word-bank, --no-clues",
            "word_bank = true, clues = false",
        ),
        (
            '`show="clues"` `words="a b"`',
            '--show clues --words "a b"',
            'show = "clues" words = "a b"',
        ),
        ('"`size`" and `gridproof verify`',) * 3,
    ],
)
def test_only_options_are_respelled(message, flags, keys):
    assert (as_flags(message), as_keys(message)) == (flags, keys)
