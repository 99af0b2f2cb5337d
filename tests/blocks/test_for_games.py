"""What a game ships with: the TypeScript types, and the example loader, run in Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import gridproof

ROOT = Path(__file__).parents[2]
EXAMPLE, MODULES = ROOT / "examples" / "game" / "pack.mjs", ROOT / "node_modules"
pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("node") and (MODULES / "typescript").exists())),
    reason="needs Node, and npm install",
)


def node(*arguments):
    done = subprocess.run(["node", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_example_scores_every_board_as_the_checker_does(cli):
    pack = gridproof.make_pack("blocks", "pack", stages=4, seed=1)
    due = [f"{s.id} {s.puzzle.score} of {s.puzzle.score}" for s in pack.stages]
    assert node(EXAMPLE, *pack.save("pack.json")).splitlines() == due


def test_the_example_judges_guesses_at_a_wheel(cli):
    pack = gridproof.make_pack("wheel", "pack", stages=1, size=6, seed=1)
    wheel = pack.stages[0].puzzle
    guesses = wheel.words[0].text, wheel.bonus[0], "jukebox"
    assert node(EXAMPLE, *pack.save("pack.json"), *guesses) == f"{wheel.id} grid bonus wrong\n"


def test_real_documents_and_the_example_have_the_shipped_types(cli):
    node(ROOT / "scripts" / "build_types.mjs", "--check")
    shutil.copy(ROOT / "src" / "gridproof" / "schemas" / "gridproof.d.ts", ".")
    shutil.copy(ROOT / "src" / "gridproof" / "schemas" / "pack-file.d.ts", ".")
    lines = ['import type { Catalog, Puzzle } from "./gridproof.js";']
    lines.append('import type { PackFile } from "./pack-file.js";')
    (file,) = gridproof.load_pack(ROOT / "tests" / "stored" / "format-1" / "pack").save("one.json")
    lines.append(f"export const whole: PackFile = {file.read_text('utf-8')};")
    for kind in "blocks", "wordsearch", "crossword":
        pack = gridproof.make_pack(kind, kind, stages=2, theme="farm", seed=1)
        pack = gridproof.make_pack(kind, kind, extend=kind, retire=pack.stages[0].id)
        lines.append(f"export const {kind}: Catalog = {json.dumps(pack.to_dict())};")
        lines.append(
            f"export const a_{kind}: Puzzle = {json.dumps(pack.stages[1].puzzle.to_dict())};"
        )
    Path("documents.mts").write_text("\n".join(lines), "utf-8")
    flags = "--noEmit --strict --checkJs --allowJs --skipLibCheck --module nodenext --target es2022"
    types = "--types", "node", "--typeRoots", MODULES / "@types"
    node(MODULES / "typescript" / "bin" / "tsc", *flags.split(), *types, "documents.mts", EXAMPLE)
