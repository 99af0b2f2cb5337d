"""Install Gridproof as a user would, outside the checkout, and run the README's examples.

It installs a freshly built wheel, or with --git, the last commit through a local git URL.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
MAIN_JOBS = [
    "week --words habitat,predator,burrow,prey,shelter,adapt --suggest-clues -o week.pdf",
    "pack build --kind wheel --stages 10 -o wheels",
    "verify wheels",
    "render wheels -o pack.json -o game.html",
    "book --collection gardening --title Gardens --cover cover.pdf -o interior.pdf",
]


def visit_the_maker(program: Path, folder: Path) -> None:
    line = [program, "serve", "--port", "0"]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = build_opener(ProxyHandler({}))
            if b"<title>" not in direct.open(server.stdout.readline().strip()).read():
                sys.exit("The maker's address does not give a page.")
        finally:
            server.terminate()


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
        readme = (ROOT / "README.md").read_text("utf-8")
        for line in re.findall(r"(?m)^gridproof (?!serve).*", readme):
            run(*shlex.split(line))
        run("python", "-c", *re.findall(r"(?ms)^```python\n(.*?)^```", readme))
        visit_the_maker(programs / "gridproof", folder)
        for line in MAIN_JOBS:
            run("gridproof", *shlex.split(line))
        schemas = next(folder.glob("venv/**/site-packages/gridproof/schemas"))
        for schema in ROOT.glob("src/gridproof/schemas/*"):
            if schema.read_bytes() != (schemas / schema.name).read_bytes():
                sys.exit(f"The installed {schema.name} is not the checkout's.")
        run("gridproof", "site", "-o", "site")
        if not all(sheet.read_bytes().startswith(b"%PDF") for sheet in folder.glob("*.pdf")):
            sys.exit("A sheet is not a PDF.")
        if "[blocks]" not in run("gridproof", "blocks", "build", "-o", "pack", status=2):
            sys.exit("Without the extra, the command did not say how to install it.")

        run("pip", "install", f"gridproof[blocks] @ {source}")
        run("gridproof", "blocks", "build", "--boards", 4, "-o", "pack")
        run("gridproof", "verify", "pack")
    print("The install works, with and without [blocks].")


if __name__ == "__main__":
    main()
