"""The example kind, which has no grid, as a pack."""

import json
import os
import subprocess
import sys

from example_kind import with_tally
from jsonschema import Draft202012Validator
from support import ROOT


def test_the_tally_builds_verifies_extends_and_reports(tmp_path):
    environment = os.environ | with_tally(tmp_path / "package")

    def run(command, status=0):
        line = [sys.executable, "-m", "gridproof", *command.split(), "--jobs", "1"]
        done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def catalog(folder):
        return json.loads((tmp_path / folder / "catalog.json").read_text("utf-8"))

    assert "6 puzzles proven" in run(
        "pack build --kind tally --theme farm --initial --stages 6 --seed 1 -o pack"
    )
    old = catalog("pack")["stages"]
    assert old[0]["rating"] < old[-1]["rating"]
    run(f"pack build --extend pack --retire {old[2]['id']} --stages 8 -o more")
    new = catalog("more")
    assert (new["stage_kind"], new["made"]) == ("tally", {"initial": True})
    ids = [stage["id"] for stage in new["stages"]]
    assert len({*ids, old[2]["id"]}) == 9
    assert ids[:2] + ids[3:6] == [stage["id"] for stage in old[:2] + old[3:]]
    schema = json.loads((ROOT / "src/gridproof/schemas/pack.json").read_text("utf-8"))
    Draft202012Validator(schema).validate(new)
    run("pack build --extend more --stages 9 -o more")
    assert ": proven" in run("verify more")
    word = json.loads((tmp_path / "pack" / old[0]["file"]).read_bytes())["words"][0]["text"]
    assert f"stage 1 ({ids[0]}) holds" in run(f"pack build --extend more --ban {word} -o more")
    run("pack report more -o report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert all(each in report for each in ids)
    assert "0x0" not in report

    new = catalog("more")
    new["stages"][0]["rating"] = 9.9
    (tmp_path / "more" / "catalog.json").write_text(json.dumps(new), "utf-8")
    assert "refuted" in run("verify more", status=1)


def test_a_kind_with_no_grid_never_repeats_a_puzzle_at_another_level(tmp_path):
    (tmp_path / "words.txt").write_text("aa\naaa\n", "utf-8")  # They make just one tally.
    command = "pack build words.txt --kind tally --stages 2 --jobs 1 -o pack".split()
    done = subprocess.run(
        [sys.executable, "-m", "gridproof", *command],
        cwd=tmp_path,
        env=os.environ | with_tally(tmp_path / "package"),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "no more new puzzles" in done.stderr) == (3, True)
