"""The example loaders for Unity and Godot, run under Debian's Mono and Godot 3."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support import ROOT

import gridproof

EXAMPLES = ROOT / "examples" / "game"
STORED = ROOT / "tests" / "stored" / "format-1-additions"
NEWTONSOFT = Path("/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll")

# Each program prints, for every stage, its id and tier, and whether each row is a word.
CSHARP = """
using System; using System.IO; using System.Linq;
class Program { static void Main(string[] files) {
    foreach (var pack in files.Select(File.ReadAllText).Select(GridproofPack.Parse))
        foreach (var stage in pack.Stages)
            Console.WriteLine($"stage {stage.Id} {stage.Tier} "
                + string.Concat(stage.Grid.Select(row => pack.IsWord(row) ? "y" : "n")));
} }
"""
GDSCRIPT = """extends SceneTree
func _init():
    for name in OS.get_cmdline_args():
        if name.ends_with(".json"):
            var file = File.new()
            file.open(name, File.READ)
            var pack = preload("res://gridproof_pack.gd").new()
            pack.read(parse_json(file.get_as_text()))
            for stage in pack.stages:
                var marks = ""
                for row in pack.grid(stage):
                    marks += "y" if not null in row and pack.is_word(row) else "n"
                print("stage %s %d %s" % [stage.id, stage.tier, marks])
    quit()
"""


@pytest.fixture
def due(cli):
    """Write packs of several kinds, and return the lines that a loader should print."""
    Path("grid.txt").write_text("IJ S J E\nA B C D\nE F G H\nK L M N\n", "utf-8")
    dutch = {"grid": ["grid.txt"], "dictionary": ["ijsje", "kat"], "language": "nl"}
    packs = [gridproof.load_pack(STORED / name) for name in ("boards", "searches", "crosswords")]
    packs.append(gridproof.make_pack("worksheet", "sheets", theme="farm", stages=2, seed=1))
    packs.append(gridproof.make_pack("blocks", "dutch", seed=1, **dutch))
    lines = []
    for number, pack in enumerate(packs):
        pack.save(f"{number}.json")
        words = pack.dictionary.words if pack.dictionary else ()
        for stage in pack.stages:
            marks = "".join("ny"[tuple(row) in words] for row in stage.puzzle.grid)
            lines.append(f"stage {stage.id} {stage.tier} {marks}")
    assert lines[-1].endswith(" ynnn")
    return lines


def printed(*command):
    files = sorted(Path().glob("*.json"))
    done = subprocess.run([*command, *files], capture_output=True, text=True, timeout=120)
    return [line for line in done.stdout.splitlines() if line.startswith("stage ")]


@pytest.mark.skipif(
    not (shutil.which("mcs") and NEWTONSOFT.exists()),
    reason="needs mono-mcs and libnewtonsoft-json5.0-cil",
)
def test_the_unity_loader_reads_every_kind(due):
    Path("Program.cs").write_text(CSHARP, "utf-8")
    library = shutil.copy(NEWTONSOFT, ".")
    sources = "Program.cs", EXAMPLES / "GridproofPack.cs"
    subprocess.run(["mcs", f"-r:{library}", *sources], check=True)
    assert printed("mono", "Program.exe") == due


@pytest.mark.skipif(not shutil.which("godot3-server"), reason="needs godot3-server")
def test_the_godot_loader_reads_every_kind(due, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))  # Godot keeps its settings there.
    shutil.copy(EXAMPLES / "gridproof_pack.gd", ".")
    Path("main.gd").write_text(GDSCRIPT, "utf-8")
    Path("project.godot").touch()
    assert printed("godot3-server", "-s", "main.gd") == due
