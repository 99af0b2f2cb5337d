"""A pack in one file: writing it, and every way of reading it."""

import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from support import ROOT

import gridproof

STORED = ROOT / "tests" / "stored"
PACKS = ["format-1/pack", *(f"format-1-additions/{n}" for n in ("boards", "searches"))]
SCHEMAS = ROOT / "src" / "gridproof" / "schemas"


def read(path):
    return json.loads(Path(path).read_text("utf-8"))


@pytest.fixture
def document(cli):
    gridproof.load_pack(STORED / PACKS[0]).save("pack.json")
    return read("pack.json")


@pytest.mark.parametrize("name", ["pack.json", "catalog.json"])
@pytest.mark.parametrize("stored", PACKS)
def test_the_file_is_the_same_pack_as_its_folder(cli, stored, name):
    folder = STORED / stored
    assert cli("render", folder, "--jobs", 1, "-o", name).status == 0
    Draft202012Validator(read(SCHEMAS / "pack-file.json")).validate(read(name))
    old, new = map(gridproof.load_pack, (folder, name))
    assert [stage["puzzle"] for stage in read(name)["stages"]] == [
        read(folder / stage["file"]) for stage in old.to_dict()["stages"]
    ]
    assert new.stages == old.stages
    assert cli("verify", name, "--jobs", 1).status == 0
    assert cli("pack", "diff", folder, name).out == "Nothing changed.\n"
    assert cli("pack", "report", name, "--jobs", 1, "-o", "report.html").status == 0
    assert cli("render", name, "--jobs", 1, "-o", "again.json", "-o", "new.html").status == 0
    old.save("old.html")
    assert Path("again.json").read_bytes() == Path(name).read_bytes()
    assert Path("new.html").read_bytes() == Path("old.html").read_bytes()


def test_it_holds_the_words_and_their_notice(document):
    assert "HAVE" in document["dictionary"]
    assert document["notice"] == (STORED / PACKS[0] / "NOTICE.txt").read_text("utf-8")


def test_letters_of_several_code_points_stay_apart(cli):
    Path("grid.txt").write_text("IJ S J E\nA B C D\nE F G H\nK L M N\n", "utf-8")
    options = {"grid": ["grid.txt"], "dictionary": ["ijsje", "kat"], "language": "nl"}
    gridproof.make_pack("blocks", "pack", seed=1, **options).save("pack.json")
    assert read("pack.json")["dictionary"] == ["IJ S J E", "K A T"]
    assert gridproof.verify("pack.json").ok


@pytest.mark.parametrize(
    ("damage", "status", "said"),
    [
        (lambda pack: pack["dictionary"].pop(), 1, "wrong dictionary"),
        (lambda pack: pack["stages"][1]["puzzle"].update(score=99), 1, "stages[1].puzzle"),
        (lambda pack: pack["stages"][1].update(rating=9.9), 1, "rating 9.9"),
        (lambda pack: pack["stages"].append(pack["stages"][0]), 1, "same id"),
        (lambda pack: pack["stages"][1].pop("puzzle"), 2, "stages[1].puzzle is missing"),
        (lambda pack: pack.pop("dictionary"), 2, "list of words"),
        (lambda pack: pack.update(stages=[]), 2, "stages is empty"),
        (lambda pack: pack.update(format=2), 2, "upgrade"),
        *(
            (lambda pack, word=word: pack["dictionary"].append(word), 2, "capital letters")
            for word in ("cat", "AT", "", "C A T", "CA\nT", "CA\ud800")
        ),
    ],
)
def test_damage_is_refuted_or_refused(cli, document, damage, status, said):
    damage(document)
    Path("pack.json").write_text(json.dumps(document), "utf-8")
    result = cli("verify", "pack.json", "--jobs", 1)
    assert (result.status, said in result.out + result.err) == (status, True)


def test_it_never_replaces_the_pack_that_it_is_made_from(cli, document):
    shutil.copytree(STORED / PACKS[0], "pack")
    for name in "pack/catalog.json", "pack.json":
        before = Path(name).read_bytes()
        assert cli("render", name, "--title", "New", "--jobs", 1, "-o", name).status == 2
        assert Path(name).read_bytes() == before


def test_it_is_not_extended_without_its_sources(cli, document):
    with pytest.raises(gridproof.InputError, match="Extend the pack's folder"):
        gridproof.make_pack(None, "more", extend="pack.json", stages=4)


def test_a_file_too_large_to_read_is_not_written(cli, monkeypatch):
    pack = gridproof.load_pack(STORED / PACKS[0])
    monkeypatch.setattr("gridproof._base.limits.FILE_BYTES", 1000)
    with pytest.raises(gridproof.InputError, match="Ship its folder"):
        pack.save("pack.json")
    assert not Path("pack.json").exists()


def test_its_schema_keeps_in_step_with_the_catalogues():
    catalog, whole = (read(SCHEMAS / name) for name in ("pack.json", "pack-file.json"))
    Draft202012Validator.check_schema(whole)
    for schema, own in (catalog, "file"), (whole, "puzzle"):
        stage = schema["properties"]["stages"]["items"]
        assert stage.pop("required") == [own]
        del stage["properties"][own], schema["properties"]["dictionary"], schema["title"]
    del whole["properties"]["dictionary_hash"], whole["properties"]["notice"]
    assert whole == catalog
