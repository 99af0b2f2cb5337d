"""The fields and files that format 1 gained, as they were first written."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from support import ROOT, pdf_texts

import gridproof

ADDITIONS = Path(__file__).parent / "format-1-additions"
SCHEMAS = ROOT / "src" / "gridproof" / "schemas"
FIELDS = {
    "pictures": {"level", "hints", "rating", "measures"},
    "decoys": {"level", "unique"},
    "solution": {"level", "solution", "groups", "word_bank"},
    "board": {"entries"},
}


def read(path):
    return json.loads(path.read_text("utf-8"))


def require_in_schema(document):
    schema = read(SCHEMAS / f"{document['kind']}.json")
    Draft202012Validator(schema).validate(document)
    assert document.keys() <= schema["properties"].keys()


@pytest.mark.parametrize("name", FIELDS)
def test_a_document_opens_whole_and_prints_in_a_stored_style(name, tmp_path):
    document = read(ADDITIONS / f"{name}.json")
    assert FIELDS[name] <= document.keys()
    require_in_schema(document)
    puzzle = gridproof.load(document)
    assert puzzle.to_dict() == document
    (pdf,) = puzzle.save(tmp_path / "a.pdf", style=ADDITIONS / "style.toml")
    assert puzzle.id[:4].upper() in pdf_texts(pdf)[0]


@pytest.mark.parametrize("name", ["boards", "searches", "crosswords"])
def test_a_pack_with_a_retired_stage_is_proven_and_extends(name, tmp_path):
    catalog = read(ADDITIONS / name / "catalog.json")
    require_in_schema(catalog)
    count = len(catalog["stages"])
    grown = gridproof.make_pack(None, tmp_path / "a", extend=ADDITIONS / name, stages=count + 1)
    assert grown.to_dict()["stages"][:count] == catalog["stages"]
    assert grown.to_dict()["retired"] == catalog["retired"]
    assert grown.to_dict()["made"]["ban"] == ["toad"]
