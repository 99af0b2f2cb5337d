import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support import pdf_pages

import gridproof
from gridproof import InputError, blocks

# So many boards start the workers, however quick the machine is.
ASKED = {"boards": 22, "size": ["6x4", (5, 5)], "seed": 3}
BUILD = "blocks build --boards 22 --size 6x4 --size 5x5 --seed 3 -o pack".split()
# Runs the command line, and sends itself a signal once all the grids and some boards are saved.
STOPPED = """
import itertools, os, sys
from gridproof import _cli
from gridproof._puzzle.supply import Journal
put, count, number = Journal.put, itertools.count(), int(sys.argv.pop(1))
Journal.put = lambda *given: os.kill(os.getpid(), number) if next(count) == 30 else put(*given)
_cli.main()
"""


def contents(folder):
    return {
        str(f.relative_to(folder)): f.read_bytes() for f in Path(folder).rglob("*") if f.is_file()
    }


def stages(folder):
    return json.loads(Path(folder, "catalog.json").read_text())["stages"]


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference") / "pack"
    blocks.build(folder, **ASKED)
    return folder


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small") / "pack"
    blocks.build(folder, boards=5, seed=1)
    return folder


@pytest.fixture
def pack(cli, small):
    return Path(shutil.copytree(small, "pack"))


def test_a_pack_is_complete_and_proven(reference):
    assert {"catalog.json", "dictionary.txt", "NOTICE.txt"} < set(contents(reference))
    assert "Kevin Atkinson" in (reference / "NOTICE.txt").read_text("utf-8")
    assert [stage["file"] for stage in stages(reference)] == [
        f"boards/{s['id']}.json" for s in stages(reference)
    ]
    assert gridproof.verify(reference).ok


def test_extending_keeps_every_stage(cli, pack):
    before = contents(pack)
    assert (
        cli("blocks", "build", "--extend", pack, "--boards", 9, "--jobs", 1, "-o", "more").status
        == 0
    )
    assert (len(stages("more")), stages("more")[:5]) == (9, stages(pack))
    assert all(contents("more")[name] == before[name] for name in before if name != "catalog.json")
    assert cli("verify", "more").status == 0
    assert (
        cli("blocks", "diff", pack, "more").out
        == "4 stages added after stage 5. Saved progress is untouched.\n"
    )
    assert "is gone" in cli("blocks", "diff", "more", pack).out
    assert cli("blocks", "build", "--extend", pack, "--boards", 4, "-o", "fewer").status == 2


def test_building_over_a_pack_leaves_no_stale_board(pack):
    blocks.build(pack, boards=2, seed=2)
    assert gridproof.verify(pack).ok
    Path("mine").mkdir()
    Path("mine/notes.txt").touch()
    with pytest.raises(InputError, match="not a pack"):
        blocks.build("mine")


def test_the_users_grids_lose_repeats_and_transposes(cli):
    grid = blocks.make_grid("4x5", seed=1)
    catalog = blocks.build(
        "pack", [grid, list(zip(*grid, strict=True)), blocks.make_grid(4, seed=1)], seed=1
    )
    assert (len(catalog["stages"]), sum(catalog["dropped"].values())) == (2, 1)


def test_words_repeat_where_avoiding_them_fills_no_grid(cli, monkeypatch):
    from gridproof._kinds.blocks.generator.fill import fill

    def fails_when_avoiding(size, words, seed, used):
        return None if used else fill(size, words, seed, used)

    monkeypatch.setattr("gridproof._kinds.blocks.generator.fill.fill", fails_when_avoiding)
    assert len(blocks.build("pack", boards=4, size="4x4", seed=1)["stages"]) == 4


def test_each_stage_runs_alone(cli, pack):
    assert len(cli("blocks", "rate", pack / "boards").out.splitlines()) == 5
    assert cli("blocks", "tray", pack / "boards", "-o", "laid").status == 0
    assert cli("blocks", "order", "laid", "-o", "again").status == 0
    assert stages("again") == stages(pack)
    assert cli("blocks", "report", pack, "-o", "report.html").status == 0
    assert Path("report.html").read_text("utf-8").count("<circle") == 10
    assert cli("render", pack, "-o", "pack.pdf").status == 0
    assert len(pdf_pages("pack.pdf")) == 10


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("board", '"score":', '"score":1'),
        ("board", '"worst":', '"worst":1'),
        ("board", '"cell":', '"cell":1'),
        ("catalog.json", '"comfort"', '"milestone"'),
        ("dictionary.txt", "3=aah", "3="),
    ],
)
def test_damage_is_refuted(cli, pack, name, old, new):
    path = pack / (stages(pack)[-1]["file"] if name == "board" else name)
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    assert cli("verify", pack).status == 1
    assert cli("render", pack, "-o", "a.pdf").status != 0


@pytest.mark.parametrize(
    "name", ["../outside.json", "/outside.json", "boards\\..\\..\\outside.json"]
)
def test_a_catalogue_cannot_name_a_file_outside_the_pack(cli, pack, name):
    catalog = json.loads((pack / "catalog.json").read_text())
    shutil.move(pack / catalog["stages"][0]["file"], "outside.json")
    catalog["stages"][0]["file"] = name
    (pack / "catalog.json").write_text(json.dumps(catalog))
    assert cli("verify", pack).status == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Links need special rights.")
def test_nor_reach_one_through_a_link(cli, pack):
    board = pack / stages(pack)[0]["file"]
    board.symlink_to(Path(shutil.move(board, "outside.json")).resolve())
    assert "outside the pack" in cli("verify", pack).err


@pytest.mark.skipif(sys.platform == "win32", reason="It has neither signal.")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_killed_build_resumes_and_gives_the_same_bytes(cli, reference, name):
    line = [sys.executable, "-c", STOPPED, f"{getattr(signal, name):d}", *BUILD, "--jobs", "1"]
    assert "Traceback" not in subprocess.run(line, capture_output=True, text=True).stderr
    assert not Path("pack").exists()
    assert "Resuming" in cli(*BUILD, "--jobs", 1).err
    assert contents("pack") == contents(reference)
    assert list(Path().iterdir()) == [Path("pack")]


def build_and_kill_one(workers, **options):
    """Build the reference pack, and kill the first of its workers that there is."""
    killed = []

    def kill(share):
        if not killed:
            killed.extend(workers()[:1])
            for worker in killed:
                worker.kill()

    blocks.build("pack", progress=kill, **ASKED, **options)
    assert killed


def test_a_killed_worker_costs_nothing(cli, reference):
    others = set(psutil.Process().children())

    def workers():
        started = set(psutil.Process().children()) - others
        return [each for each in started if "spawn_main" in str(each.cmdline())]

    build_and_kill_one(workers, jobs=2)
    assert contents("pack") == contents(reference)


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(cli, reference):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        worker = psutil.Process(cluster.workers[0].pid)
        build_and_kill_one(lambda: [worker], cluster=cluster.scheduler_address)
    assert contents("pack") == contents(reference)


def test_copies_are_the_same_on_any_number_of_processes(cli, monkeypatch):
    monkeypatch.setattr("gridproof._base.workers.WORTH_A_POOL", 0)
    command = "wordsearch --words cat,dog --copies 50 --seed 1".split()
    for jobs in (1, 2):
        cli(*command, "--jobs", jobs, "-o", f"{jobs}.jsonl")
    assert Path("1.jsonl").read_bytes() == Path("2.jsonl").read_bytes()


def test_a_board_in_a_pack_finds_the_packs_dictionary(cli):
    Path("junk.txt").write_text("qxzj\nkkqz\nzzxq\ncrap\n")
    Path("words.txt").write_text("zzz\n")
    build = ["blocks", "build", "junk.txt", "--dictionary", "words.txt", "-o", "pack"]
    warnings = cli(*build).err
    assert all(text in warnings for text in ["scores 0", "C***"])
    assert "replaces the pack" in cli(*build).err
    (board,) = Path("pack/boards").iterdir()
    assert gridproof.verify(gridproof.load(board)).ok
    assert [
        cli(*command).status
        for command in (["verify", board], ["render", board], ["blocks", "rate", "pack"])
    ] == [0] * 3
    assert "--dictionary" in cli("verify", shutil.copy(board, "alone.json")).err


@pytest.mark.parametrize("field", ["tiers", "tables"])
def test_a_pack_without_its_frozen_tables_is_not_extended(pack, field):
    catalog = json.loads((pack / "catalog.json").read_text())
    del catalog["scale"][field]
    (pack / "catalog.json").write_text(json.dumps(catalog))
    with pytest.raises(InputError, match="frozen tables"):
        blocks.build("more", extend=pack, boards=6)
