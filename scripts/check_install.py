"""Install Gridproof as a user would, outside the checkout, and use it.

It installs a freshly built wheel, or with --git, the last commit through a local git URL.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

        def run(program: str, *arguments: object, status: int = 0) -> str:
            line = [programs / program, *map(str, arguments)]
            done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8")
            if done.returncode != status:
                sys.exit(f"{program} {arguments} gave status {done.returncode}:\n{done.stderr}")
            return done.stderr

        if "--git" in sys.argv:
            # Older pips refuse a URL with no host after "name @".
            source = ROOT.as_uri().replace("file://", "git+file://localhost", 1)
        else:
            run("pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
            source = next(folder.glob("gridproof-*.whl")).as_uri()

        run("pip", "install", f"gridproof @ {source}")
        run("gridproof", "wordsearch", "--words", "otter,γάτα,ネコ", "-o", "a.pdf", "-o", "a.html")
        run("gridproof", "crossword", "--theme", "days", "-o", "b.pdf")
        run("gridproof", "book", ROOT / "benchmarks" / "lists", "--pick", 10, "-o", "c.pdf")
        schemas = next(folder.glob("venv/**/site-packages/gridproof/schemas"))
        for name in ["pack", *(s.parent.name for s in ROOT.glob("src/*/_kinds/*/schema.json"))]:
            json.loads((schemas / f"{name}.json").read_bytes())
        run("gridproof", "site", "-o", "site")
        if not all((folder / f"{stem}.pdf").read_bytes().startswith(b"%PDF") for stem in "abc"):
            sys.exit("A sheet is not a PDF.")
        if "[blocks]" not in run("gridproof", "blocks", "build", "-o", "pack", status=2):
            sys.exit("Without the extra, the command did not say how to install it.")

        run("pip", "install", f"gridproof[blocks] @ {source}")
        run("gridproof", "blocks", "build", "--boards", 4, "-o", "pack")
        run("gridproof", "verify", "pack")
    print("The install works, with and without [blocks].")


if __name__ == "__main__":
    main()
