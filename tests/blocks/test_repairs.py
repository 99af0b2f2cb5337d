"""Extending and repairing packs of every kind."""

import json
import shutil
from itertools import product
from pathlib import Path
from statistics import mean

import pytest

import gridproof
from gridproof import InputError, blocks

STORED = Path(__file__).parents[1] / "stored" / "format-1" / "pack"
JOBS = "--jobs", 1
ASKED = {
    "blocks": {"stages": 8, "size": "5x4"},
    "wordsearch": {"stages": 20, "theme": ["ocean", "farm"]},
    "crossword": {"stages": 10, "theme": "farm", "effort": 0.05},
}


def catalog(folder):
    return json.loads(Path(folder, "catalog.json").read_text("utf-8"))


def marks(folder):
    return [(stage["id"], stage["rating"]) for stage in catalog(folder)["stages"]]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    for kind, options in ASKED.items():
        gridproof.make_pack(kind, folder / kind, seed=1, **options)
    return folder


@pytest.fixture(params=list(ASKED))
def kind(request, built, cli):
    shutil.copytree(built / request.param, "pack")
    return request.param


def test_a_pack_of_any_kind_rises_and_is_reviewed_and_played(cli, kind):
    pack = gridproof.load_pack("pack")
    ratings = [stage.rating for stage in pack.stages]
    assert pack.kind == kind
    assert mean(ratings[:3]) < mean(ratings[-3:])
    assert cli("pack", "report", "pack", "--jobs", 1, "-o", "report.html").status == 0
    assert cli("render", "pack", "--jobs", 1, "-o", "game.html").status == 0
    report, game = (Path(name).read_text("utf-8") for name in ("report.html", "game.html"))
    for stage in pack.stages:
        assert stage.id in report
        assert stage.id in game
        assert all(text in report for text, _ in stage.puzzle.source_words())


def test_it_extends_with_nothing_given_again(cli, kind):
    before = marks("pack")
    more = len(before) + 3
    assert (
        cli("pack", "build", "--extend", "pack", "--stages", more, *JOBS, "-o", "pack").status == 0
    )
    assert (marks("pack")[:-3], len(marks("pack"))) == (before, more)
    assert gridproof.verify("pack").ok


def test_it_ends_on_its_hardest_stage_also_after_one_more(cli, kind):
    count = len(marks("pack"))
    gridproof.make_pack(None, "pack", extend="pack", stages=count + 1)
    ratings = [rating for _, rating in marks("pack")]
    assert ratings[-2:] == sorted(ratings)[-2:]
    assert catalog("pack")["finales"] == [count, count + 1]


def test_an_extension_that_must_be_easy_says_so(built, cli):
    notes, old = [], built / "wordsearch"
    easy = {"level": 1, "pick": 3, "stages": len(marks(old)) + 1}
    pack = gridproof.make_pack(None, "pack", extend=old, on_note=notes.append, **easy)
    assert "finale" in pack.stages[-1].bent
    assert any("Nothing harder came out" in note for note in notes)


def test_a_retired_stage_gets_a_like_one_and_the_rest_stay(cli, kind):
    before = marks("pack")
    for _ in range(2):  # The scale must go on counting the first board of all.
        old = marks("pack")[4]
        made = cli("pack", "build", "--extend", "pack", "--retire", old[0], *JOBS, "-o", "pack")
        assert made.status == 0, made.err
        after = marks("pack")
        assert after[:4] + after[5:] == before[:4] + before[5:]
        assert after[4][0] != old[0]
        assert abs(after[4][1] - old[1]) <= 0.5
        assert gridproof.verify("pack").ok
    assert [each["stage"] for each in catalog("pack")["retired"]] == [5, 5]


def test_a_false_rating_is_refuted(cli, kind):
    edited = catalog("pack")
    edited["stages"][0]["rating"] = 9.9
    Path("pack/catalog.json").write_text(json.dumps(edited), "utf-8")
    assert "wrong-rating" in {fault.code for fault in gridproof.verify("pack").faults}


def test_a_ban_names_the_stages_that_hold_it_and_is_remembered(cli, kind):
    stage = gridproof.load_pack("pack").stages[2]
    word = stage.puzzle.source_words()[0][0]
    made = cli("pack", "build", "--extend", "pack", "--ban", word, *JOBS, "-o", "banned")
    assert f"stage 3 ({stage.id}) holds" in made.err
    again = cli("pack", "build", "--extend", "banned", "--retire", stage.id, *JOBS, "-o", "mended")
    assert again.status == 0
    assert catalog("mended")["made"]["ban"] == [word]
    assert (word, False) not in gridproof.load_pack("mended").stages[2].puzzle.source_words()
    changes = blocks.diff("pack", "mended")
    assert [change.split(" (")[0].split(" is")[0] for change in changes] == ["Stage 3"] * 2


def test_a_pack_of_the_first_release_keeps_its_own_rules(cli):
    first = marks(STORED)
    new = blocks.build("new", extend=STORED, retire=first[1][0])
    assert (new["ordering"], new["scale"]) == (1, catalog(STORED)["scale"])
    assert marks("new")[::2] == first[::2]
    assert gridproof.verify("new").ok


def test_the_language_and_the_dictionary_are_remembered(cli):
    words = ["".join(letters) for letters in product("cañso", repeat=3)]
    Path("es.txt").write_text("\n".join([*words, "caca"]), "utf-8")
    blocks.build("pack", dictionary="es.txt", language="es", size="3x6", boards=2, seed=1)
    assert "caca" not in Path("pack/dictionary.txt").read_text("utf-8").partition("4=")[2]
    blocks.build("more", extend="pack", dictionary="es.txt", boards=5)
    for stage in gridproof.load_pack("more").stages:
        assert (stage.puzzle.language, stage.puzzle.size) == ("es", (3, 6))
        assert not any("CACA" in "".join(row) for row in stage.puzzle.grid)
        assert gridproof.verify(stage.puzzle.to_dict(), dictionary="es.txt", language="es").ok
    assert gridproof.verify("more", dictionary="es.txt", language="es").ok


def test_ordering_keeps_an_edited_notice(built, cli):
    shutil.copytree(built / "blocks", "pack")
    Path("pack/NOTICE.txt").write_text("Our own words.", "utf-8")
    for folder in "other", "pack":
        blocks.order(["pack"], folder)
        assert Path(folder, "NOTICE.txt").read_text("utf-8") == "Our own words."


def test_lists_name_their_stages_and_any_number_of_workers_gives_the_same(cli):
    Path("my_pets.txt").write_text("cat\ndog\nhamster\nrabbit\nparrot\ngoldfish\npony\n", "utf-8")
    for jobs in 1, 2:
        options = "--stages", 6, "--level", 1, "--level", 2, "--seed", 1, "--jobs", jobs
        cli("pack", "build", "--kind", "wordsearch", "my_pets.txt", *options, "-o", f"p{jobs}")
    assert catalog("p1") == catalog("p2")
    puzzles = [stage.puzzle for stage in gridproof.load_pack("p1").stages]
    assert {(each.title, each.level) for each in puzzles} == {("My Pets", 1), ("My Pets", 2)}


def test_a_remembered_ban_is_a_word_even_if_a_file_has_its_name(cli):
    gridproof.make_pack("wordsearch", "pack", theme="ocean", ban="toad", stages=1, seed=1)
    Path("toad").write_text("zebra\nyak\n", "utf-8")
    first, second = gridproof.make_pack(None, "pack", extend="pack", stages=2).stages
    assert second.puzzle.to_dict()["banned"] == first.puzzle.to_dict()["banned"]


@pytest.mark.parametrize(
    ("kind_asked", "options", "message"),
    [
        (None, {}, "Say what the stages are"),
        ("wordsearch", {}, "Give the words"),
        ("blocks", {"retire": "abc"}, "with `extend`"),
        ("blocks", {"extend": STORED, "retire": "abc"}, "no stage with the id"),
        ("crossword", {"extend": STORED, "stages": 9}, "another kind"),
        ("blocks", {"extend": STORED}, "how large"),
        ("wordsearch", {"theme": "farm", "keep": "a.json"}, "for one puzzle"),
        ("blocks", {"bords": 3}, 'mean "boards"'),
        ("crossword", {"theme": "farm", "message": "hi"}, "no option"),
    ],
)
def test_mistakes_are_named(cli, kind_asked, options, message):
    with pytest.raises(InputError, match=message):
        gridproof.make_pack(kind_asked, "out", **options)
    assert not Path("out").exists()
