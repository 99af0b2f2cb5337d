"""No output lands on an input, no earlier work is lost, and no kill leaves a broken folder."""

import errno
import itertools
import os
import shutil
import sys
from pathlib import Path

import pytest
from support import process

import gridproof
from gridproof import InputError, blocks
from gridproof._base.folders import held
from gridproof._base.writing import Transaction

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="It needs fork, and links."),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
FONT = next(Path(gridproof.__file__).parent.rglob("Andika-Regular.ttf"))
BOOK = 'title = "Farm"\n[[puzzles]]\nlist = "list.txt"\n'
MINE = {"README.md": b"mine", "art/cover.png": b"art", "2024.json": b"{}"}
SMALL = {"size": "3x3", "jobs": 1}


def contents(folder="."):
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def put(folder, files):
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)


def hidden():
    return list(Path().rglob(".*"))


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    folder = tmp_path_factory.mktemp("material")
    blocks.build(folder / "pack", boards=1, seed=1, **SMALL)
    gridproof.make_wordsearch(["cat"], seed=1).save(folder / "a.json")
    lists = dict.fromkeys(["list.txt", "list-key.svg", "list-1.svg"], b"cat\ndog\nowl\n")
    put(folder, lists | {"shape.txt": b"######\n" * 6, "book.toml": BOOK.encode()})
    put(folder, {"grid.txt": b"CAT\nARE\nBEN\n", "font.pdf": FONT.read_bytes()})
    return folder


@pytest.fixture(autouse=True)
def _inputs(cli, material):
    shutil.copytree(material, ".", dirs_exist_ok=True)


@pytest.mark.parametrize(
    "command",
    [
        "wordsearch list.txt -o list.txt",
        "wordsearch list.txt -o link.txt",
        "wordsearch list.txt -o hard.txt",
        "wordsearch list-key.svg --key -o list.svg",
        "wordsearch list-1.svg --copies 2 --jobs 1 -o list.svg",
        "wordsearch list.txt --shape shape.txt -o shape.txt",
        "wordsearch list.txt --font font.pdf -o font.pdf",
        "render a.json --dictionary list.txt -o list.txt",
        "render pack --jobs 1 -o pack/catalog.json",
        "render pack --jobs 1 -o pack/NOTICE.txt",
        "blocks report pack --jobs 1 -o pack/dictionary.txt",
        "blocks build grid.txt --report grid.txt -o new",
        "blocks build --report new/catalog.json -o new",
        "book book.toml --jobs 1 -o link.pdf",
        "book book.toml --jobs 1 --font font.pdf --documents saved -o font.pdf",
    ],
)
def test_no_output_lands_on_an_input(cli, command):
    Path("link.txt").symlink_to("list.txt")
    Path("hard.txt").hardlink_to("list.txt")
    Path("link.pdf").symlink_to("book.toml")
    before, result = contents(), cli(*command.split())
    assert (result.status, contents()) == (2, before)
    assert "Give the output another name" in result.err


def test_a_program_has_the_same_guard():
    Path("link.pdf").symlink_to("list.txt")
    before, (board,) = contents(), Path("pack/boards").iterdir()
    for made, output in [
        (gridproof.make_wordsearch(Path("list.txt")), "list.txt"),
        (gridproof.make_wordsearch(gridproof.read_words("list.txt")), "list.txt"),
        (gridproof.make_wordsearch(["cat"], shape="shape.txt"), "shape.txt"),
        (gridproof.load(board), "pack/catalog.json"),
        (gridproof.load_pack("pack"), "pack/dictionary.txt"),
        (gridproof.make_book("book.toml"), "link.pdf"),
    ]:
        with pytest.raises(InputError, match="is an input"):
            made.save(output)
    assert contents() == before


def test_a_document_may_be_saved_over_itself(cli):
    puzzle = gridproof.load("a.json")
    for save in (lambda: cli("render", "a.json", "-o", "a.json"), lambda: puzzle.save("a.json")):
        Path("a.json").write_text(spaced := Path("a.json").read_text() + "\n\n")
        save()
        assert Path("a.json").read_text() != spaced
        assert gridproof.load("a.json") == puzzle
    assert cli("blocks", "tray", "pack/boards", "-o", "pack/boards").status == 0
    assert cli("blocks", "order", "pack", "-o", "pack").status == 0
    assert gridproof.verify("pack").ok


def test_a_file_that_was_not_named_is_kept(cli):
    put(".", {"sheet-key.pdf": b"mine"})
    command = ["render", "a.json", "--keys", "separate", "-o", "sheet.pdf"]
    assert "kept in sheet.old-1" in cli(*command).err
    assert contents("sheet.old-1") == {"sheet-key.pdf": b"mine"}
    assert Path("sheet-key.pdf").read_bytes().startswith(b"%PDF")
    assert "kept in" not in cli(*command).err  # The same bytes again lose nothing.


@pytest.mark.parametrize(("name", "copies"), [("c.pdf", 1), ("c.txt", 1), ("c.svg", 2)])
def test_no_old_key_stays_beside_a_new_sheet(cli, name, copies):
    command = ["wordsearch", "list.txt", "--copies", copies, "--jobs", 1, "-o", f"out/{name}"]
    cli(*command, "--keys", "separate", "--seed", 1)
    old = contents("out")
    cli(*command, "--seed", 2)
    assert contents("out/c.old-1") == old
    assert list(Path("out").glob("*key*")) == []


def test_keys_alone_do_not_replace_the_sheets(cli):
    cli("render", "a.json", "--keys", "none", "-o", "out/a.pdf")
    sheets = contents("out")
    cli("render", "a.json", "--keys", "only", "-o", "out/a.pdf")
    assert contents("out/a.old-1") == sheets


def test_a_key_that_answers_the_new_sheet_stays(cli):
    cli("render", "a.json", "--keys", "only", "-o", "out/a-key.pdf")
    cli("render", "a.json", "--keys", "none", "-o", "out/a.pdf")
    assert sorted(contents("out")) == ["a-key.pdf", "a.pdf"]


@pytest.mark.parametrize("catalog", [b'{"items": []}', b"[]", b"not JSON"])
def test_a_folder_that_is_not_ours_is_refused(cli, catalog):
    put("game", {"catalog.json": catalog, "NOTICE.txt": b"mine", "dictionary.txt": b"mine"})
    before = contents()
    for command in (["build"], ["order", "pack"]):
        assert "not a pack" in cli("blocks", *command, "-o", "game").err
    assert contents() == before


def test_a_replaced_pack_is_kept(caplog, monkeypatch):
    first = contents("pack")
    put("pack", MINE)
    blocks.build("pack", boards=1, seed=2, **SMALL)
    assert contents("pack.old-1") == first
    assert "kept in pack.old-1" in caplog.text
    blocks.order("pack.old-1", "pack")
    assert "kept in pack.old-2" in caplog.text
    monkeypatch.chdir("pack")
    blocks.build(".", extend=".", boards=2, seed=3, **SMALL)
    assert len(gridproof.load_pack(".").stages) == 2
    assert MINE.items() < contents().items()
    assert not Path("../pack.old-3").exists()


def test_replaced_documents_are_kept(cli):
    saving = ["--jobs", 1, "--documents", "saved", "-o"]
    cli("book", "book.toml", "--seed", 1, *saving, "a.pdf")
    first = contents("saved")
    put("saved", MINE)
    assert "kept in saved.old-1" in cli("book", "book.toml", "--seed", 2, *saving, "a.pdf").err
    assert contents("saved.old-1") == first
    assert cli("book", "saved/book.toml", *saving, "saved/a.pdf").status == 0
    assert MINE.items() < contents("saved").items()
    assert not hidden()


def after_each_kill(work):
    """Leave "out" as a kill would at each of `work`'s changes to the disk, and yield each time.

    `work` runs once, in another process, which copies the folder before each change.
    """
    changes = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link", "os.chmod")
    states, is_copying = [], False

    def copy(event, arguments):
        nonlocal is_copying
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in changes) and not is_copying:
            is_copying = True
            if (state := (sorted(Path("out").rglob("*")), contents("out"))) not in states:
                states.append(state)
                shutil.copytree("out", f"kills/{len(states):03}")
            is_copying = False

    Path("out").mkdir(exist_ok=True)
    if not (child := os.fork()):
        try:
            sys.addaudithook(copy)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    kills = sorted(Path("kills").iterdir())
    assert len(kills) > 8
    for kill in kills:
        shutil.rmtree("out")
        kill.rename("out")
        yield


def count_moves_cut_short(work, folder, index, read):
    """Check that `work`, killed at any write and run again, ends as if it had not been killed.

    After a kill, `folder` is the old one or the new one, or else it lacks its `index`, so that
    `read` finishes the move. Return the number of kills that left it so.
    """
    start, old = contents("out"), contents(folder)
    work()
    finished, new, cut_short = contents("out"), contents(folder), 0
    shutil.rmtree("out")
    put("out", start)
    for _ in after_each_kill(work):
        if contents(folder) not in (old, new):
            cut_short += 1
            assert not Path(folder, index).exists()
            read()
            assert contents(folder) == new
        work()
        assert (contents("out"), list(Path("out").rglob(".*"))) == (finished, [])
    return cut_short


def build_pack(seed, **options):
    gridproof.make_pack("wordsearch", "out/pack", theme="days", seed=seed, **options)


@pytest.mark.parametrize("case", ["new", "over", "extend"])
def test_a_build_killed_at_every_write(case):
    if case != "new":
        build_pack(1, stages=1)
        put("out/pack", {"README.md": b"mine"})
    options = {"extend": "out/pack", "stages": 2} if case == "extend" else {"stages": 1}
    cut_short = count_moves_cut_short(
        lambda: build_pack(2, **options),
        "out/pack",
        "catalog.json",
        lambda: gridproof.load_pack("out/pack"),
    )
    assert (cut_short == 0) == (case == "new")


def test_a_book_killed_at_every_write():
    first, second = (gridproof.make_book("book.toml", seed=seed) for seed in (1, 2))
    first.save("out/a.pdf", documents="out/saved")
    assert count_moves_cut_short(
        lambda: second.save("out/a.pdf", documents="out/saved"),
        "out/saved",
        "book.toml",
        lambda: gridproof.make_book("out/saved/book.toml"),
    )


def replace_all(content):
    with held(Path("out/set")) as folder:
        folder.replace([(name, content) for name in "abc"], "abc", print)


def test_ctrl_c_does_not_leave_a_folder_partly_replaced(monkeypatch):
    replace_all(b"old")
    replace, steps = Path.replace, itertools.count()

    def interrupted(source, target):
        if next(steps) == 1:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        replace_all(b"new")
    assert (contents("out/set"), hidden()) == (dict.fromkeys("abc", b"new"), [])


def test_a_folder_restored_after_a_kill_is_not_overwritten_by_the_old_plan():
    replace_all(b"old")
    for _ in after_each_kill(lambda: replace_all(b"new")):
        put("out/set", dict.fromkeys("abc", b"restored"))
        with held(Path("out/set")):
            assert contents("out/set") == dict.fromkeys("abc", b"restored")


def test_a_disk_that_has_no_locks_is_written_to(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    replace_all(b"new")
    gridproof.load("a.json").save("out/a.json")
    assert (sorted(contents("out")), hidden()) == (["a.json", "set/a", "set/b", "set/c"], [])


def test_plain_files_killed_at_every_write():
    def write():
        with Transaction() as transaction:
            for name in "ab":
                transaction.write(Path("out", name), [b"new"])

    put("out", dict.fromkeys("ab", b"old"))
    for _ in after_each_kill(write):
        assert {Path("out", name).read_bytes() for name in "ab"} <= {b"old", b"new"}
        write()
        assert contents("out") == dict.fromkeys("ab", b"new")


def test_a_live_runs_files_are_not_cleared_away():
    with Transaction() as first:
        first.write(Path("out/a"), [b"a"])
        with Transaction() as second:
            second.write(Path("out/b"), [b"b"])
    assert contents("out") == {"a": b"a", "b": b"b"}


def test_the_second_of_two_builds_is_refused():
    results = []

    def meanwhile(_):
        if not results:
            results.append(process("blocks", "build", "--boards", 1, "-o", "both", cwd=Path.cwd()))

    catalog = blocks.build("both", boards=1, seed=1, progress=meanwhile, **SMALL)
    assert [(r.returncode, b"Another run" in r.stderr) for r in results] == [(2, True)]
    assert gridproof.load_pack("both").to_dict() == catalog
