"""The shipped schemas and the formats page, against real output and against the checker."""

import hashlib
import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from support import RIVER, ROOT

import gridproof
from gridproof import _checker

STORED = Path(__file__).parent / "format-1"
MANUAL = (ROOT / "docs" / "formats.md").read_text("utf-8")
KINDS = ["wordsearch", "crossword", "worksheet", "wheel", "blocks", "pack"]
FULLEST = ["wordsearch.json", "crossword.json", "fill-in.json", "board.json", "pack/catalog.json"]

# As another program would write them.
BARE = [
    """{"format": 1, "kind": "wordsearch",
     "grid": [["C","A","T","S"], ["S","S","C","C"], ["C","A","T","T"]],
     "words": [
       {"text": "cats", "letters": ["C","A","T","S"], "at": [0,0], "direction": "E"},
       {"text": "cat",  "letters": ["C","A","T"],     "at": [2,0], "direction": "E",
        "also": [{"at": [0,0], "direction": "E"}]}]}""",
    """{"format": 1, "kind": "crossword",
     "grid": [["C","A","T"], [null,null,"O"], [null,null,"P"]],
     "words": [
       {"text": "cat", "letters": ["C","A","T"], "at": [0,0], "direction": "E", "number": 1,
        "clue": "Purrs"},
       {"text": "top", "letters": ["T","O","P"], "at": [0,2], "direction": "S", "number": 2,
        "clue": "Summit"}]}""",
    """{"format": 1, "kind": "blocks",
     "grid": [["C","A","T"], ["A","R","E"], ["B","E","N"]],
     "blocks": [{"cells": [[0,0],[0,1],[1,0]]}, {"cells": [[0,2],[1,2]]},
                {"cells": [[1,1],[2,1]]}, {"cells": [[2,0]]}, {"cells": [[2,2]]}],
     "score": 5}""",
    """{"format": 1, "kind": "pack", "stages":
     [{"id": "...", "file": "boards/ID.json", "rating": 3.1, "tone": "comfort"}]}""",
]


def read(path):
    return json.loads(path.read_text("utf-8"))


@cache
def validator(kind):
    path = "schemas/pack.json" if kind == "pack" else f"_kinds/{kind}/schema.json"
    return Draft202012Validator(read(files("gridproof") / path))


def validate(document):
    validator(document["kind"]).validate(document)


def short_hash(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@pytest.mark.parametrize("kind", KINDS)
def test_each_schema_is_valid_and_self_contained(kind):
    schema = validator(kind).schema
    Draft202012Validator.check_schema(schema)
    assert "$id" not in schema
    references = set(re.findall(r'"\$ref": "(.*?)"', json.dumps(schema)))
    assert references == {f"#/$defs/{name}" for name in schema["$defs"]}


def test_stored_and_bare_documents_are_valid_with_or_without_unknown_fields():
    for document in [*map(read, STORED.rglob("*.json")), *map(json.loads, BARE)]:
        validate(document)
        validate(document | {"editor": {"draft": 2}})


@pytest.mark.parametrize(
    "command",
    [
        "wordsearch LIST --copies 2 --pick 6 --show clues --fill uniform --no-blocklist",
        "wordsearch --theme farm --pick 5 --shape heart --message Hello --bonus vole --ban toad",
        "wordsearch --words cats,cat,dog,god --tight --directions E,S --show scrambled",
        "wordsearch --words ijsje,bijl --language nl --size 5x7 --crossings forbid",
        "wordsearch --words Bär,Straße --language de --title Wörter --spell ß=SZ",
        "wordsearch --words बिल्ली,किताब",
        "wordsearch --words كتاب,قلم --directions easy",
        "crossword LIST --pick 6 --alternatives 2 --prefer crossings --effort 0.1 --given 2",
        "crossword LIST --pick 6 --fill-in --effort 0.1",
        "crossword --words otter,heron,kiwi --partial --size 9x8 --effort 0.1",
        "crossword --words שלום,כלב --effort 0.1",
    ],
)
def test_what_the_generators_write_is_valid(cli, command):
    arguments = [RIVER if part == "LIST" else part for part in command.split()]
    result = cli(*arguments, "--seed", 1, "--jobs", 1, "-o", "made.jsonl")
    assert result.status == 0, result.err
    for line in Path("made.jsonl").read_text("utf-8").splitlines():
        validate(json.loads(line))


def test_a_new_pack_and_new_boards_are_valid(cli):
    pytest.importorskip("numba")
    Path("a.txt").write_text("SNAP\nPOPE\nUSER\nDESK\n", "utf-8")
    Path("b.txt").write_text("BASH\nAREA\nTIER\nSAME\n", "utf-8")
    options = ["--dictionary", STORED / "pack" / "dictionary.txt", "--seed", 1, "--jobs", 1]
    assert cli("blocks", "build", "a.txt", "b.txt", "a.txt", *options, "-o", "pack").status == 0
    assert cli("blocks", "cut", "a.txt", *options, "-o", "boards").status == 0
    documents = list(map(read, Path().rglob("*.json")))
    assert len(documents) == 4
    for document in documents:
        validate(document)


def reshaped(value, path=""):
    """Copies of `value` with one part removed or of another type, each with what was done."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key} removed", {k: v for k, v in value.items() if k != key}
            for change, copy in reshaped(item, f"{path}.{key}"):
                yield change, value | {key: copy}
    elif isinstance(value, list) and value:
        for change, copy in reshaped(value[0], f"{path}[0]"):
            yield change, [copy, *value[1:]]
    if path:
        yield f"{path} retyped", 0.5 if isinstance(value, str) else "?"


def is_well_formed(kind, document):
    try:
        _checker.check_pack(document, {}, "") if kind == "pack" else _checker.check(document)
    except _checker.MalformedError:
        return False
    return True


@pytest.mark.parametrize("name", FULLEST)
def test_a_schema_asks_for_just_what_the_checker_does(name):
    document = read(STORED / name)
    kind = document["kind"]
    for change, copy in reshaped(document):
        assert validator(kind).is_valid(copy) == is_well_formed(kind, copy), change


@pytest.mark.parametrize("file", ["../a.json", "/a.json", "a/../b", "a\\b", "C:a", "a//b", ""])
def test_the_pack_schema_keeps_files_inside_the_pack(file):
    assert not validator("pack").is_valid({"format": 1, "kind": "pack", "stages": [{"file": file}]})


def test_the_manuals_examples_are_valid_and_proven():
    examples = list(map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.S)))
    assert [example["kind"] for example in examples] == KINDS[:-1]
    for example in examples:
        validate(example)
        assert str(gridproof.load(example))
    (code,) = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
    exec(code, names := {})
    assert names["schema"] == validator("crossword").schema


@pytest.mark.parametrize("kind", KINDS)
def test_the_manual_names_every_field(kind):
    for field in validator(kind).schema["properties"]:
        assert re.search(rf"`{field}[`\[.]", MANUAL), field


def test_hashes_are_as_the_manual_says():
    for name in "wordsearch-rtl.json", "crossword.json", "board.json":
        document = read(STORED / name)
        key = [[w["letters"], w["at"], w["direction"]] for w in document.get("words", ())]
        key += [sorted(block["cells"]) for block in document.get("blocks", ())]
        hashed = compact([document["kind"], document["grid"], sorted(key)])
        assert document["id"] == short_hash(hashed)
    assert read(STORED / "wordsearch.json")["banned"][0]["hash"] == short_hash('["T","O","A","D"]')
    words = [
        " ".join(run[i : i + int(length)].upper())
        for line in (STORED / "pack" / "dictionary.txt").read_text("utf-8").splitlines()
        for length, run in [line.split("=")]
        for i in range(0, len(run), int(length))
    ]
    claimed = read(STORED / "pack" / "catalog.json")["dictionary"]
    assert claimed == short_hash("\n".join(sorted(words)))
