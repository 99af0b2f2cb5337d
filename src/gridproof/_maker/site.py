"""Writing the maker as a static site: the page's files, and the engine to run in a browser."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from gridproof._base.documents import parse_json
from gridproof._base.errors import InputError
from gridproof._base.progress import OnNote
from gridproof._base.writing import Transaction, writing
from gridproof._kinds import KINDS, list_kinds

from .files import zipped
from .page import page_files

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_PACKAGE = Path(__file__).parent.parent
# The browser makes only the kinds that come from a list, and no packs. So it gets no dictionary.
_NEVER = (
    "_kinds/blocks/generator",
    *(f"_kinds/{name}/game." for name in KINDS if name not in list_kinds()),
    *(f"_kinds/{name}/schema.json" for name in KINDS),
    "_cli",
    "_packs",
    "_maker/static",
    "schemas",
    "_words/data/english/dictionary",
    "_words/data/english/stock",
)
# Folders of data that are downloaded when they are first needed, as each font is.
_LATER_DATA = {
    "pictures.zip": "_words/data/pictures/",
    "clues.zip": "_words/data/clues/",
    "themes.zip": "_words/data/themes/",
    "collections.zip": "_words/data/collections/",
    "game.zip": "_output/player/",
}
_LIBRARIES = ("graphemeu", "noto-cjk-sans-jp-regular")
# Downloads of pure Python: for each, the libraries in it and the modules that call for it.
_LATER = {
    "reading.zip": (["chardet"], ["chardet"]),
    "word-files.zip": (["mammoth", "cobble"], ["mammoth"]),
    "puz.zip": (["puzpy"], ["puz"]),
    "qr.zip": (["segno"], ["segno"]),
    "font-tools.zip": (["fonttools"], ["fontTools"]),
    "binding.zip": (["pypdf"], ["pypdf"]),
}
# Compiled libraries, which need a build for the browser, and what the site lacks without each.
WHEELS = {"typst": "PDFs, pictures or books", "python_calamine": ".xlsx or .ods uploads"}
_PIP_FLAGS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
_PIP_FLAGS += ["--only-binary=:all:", "--no-deps", "--retries=0", "--timeout=10"]
_NEED_TYPST = (".pdf", ".png", ".svg")
# Compiled twins of the libraries' Python files, and their notes to themselves.
_NOT_NEEDED = (".pyc", ".so", ".pyd", ".yaml", ".c")
_FONT_FILES = (".ttf", ".otf")
_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.*", _LOCK, "python_stdlib.zip")

Files = dict[str, bytes]  # the content of each, by its name in a site or an archive


def _own_files(folder: str, left_out: tuple[str, ...] = _NEVER) -> Files:
    """Return the files under a folder of this package."""
    files = {}
    for file in sorted((_PACKAGE / folder).rglob("*")):
        inside = file.relative_to(_PACKAGE).as_posix()
        if file.is_file() and "__pycache__" not in inside and not inside.startswith(left_out):
            files[f"{_PACKAGE.name}/{inside}"] = file.read_bytes()
    return files


def _library_files(libraries: Iterable[str]) -> Files:
    """Return libraries' code and licences, and the metadata that they read their versions from."""
    files = {}
    for file in (file for library in libraries for file in metadata.files(library) or ()):
        is_code = not file.parts[0].endswith(".dist-info") and file.parts[0] != ".."
        is_label = file.name.startswith(("METADATA", "LICENSE"))
        if (is_code and file.suffix not in _NOT_NEEDED) or is_label:
            files[file.as_posix()] = file.read_binary()
    return files


def _runtime_files(folder: Path) -> Files:
    """Return the files of a copy of Pyodide that the site needs."""
    found = {pattern: sorted(folder.glob(pattern)) for pattern in _RUNTIME}
    if missing := [pattern for pattern, files in found.items() if not files]:
        raise InputError(
            f"{folder} has no {missing[0]}, so it is not Pyodide. Run `npm install "
            f"pyodide@{PYODIDE}` and give node_modules/pyodide."
        )
    with writing(folder):
        copied = {f"pyodide/{f.name}": f.read_bytes() for files in found.values() for f in files}
    # The lock file lists hundreds of packages, and the site has none of them.
    lock = parse_json(copied[f"pyodide/{_LOCK}"], _LOCK)
    if isinstance(lock, dict):
        copied[f"pyodide/{_LOCK}"] = json.dumps(lock | {"packages": {}}).encode()
    return copied


def fetch_wheels(folder: Path) -> None:
    """Download the wheels for Pyodide, at the versions installed here so that PDFs match."""
    for name in WHEELS:
        wanted = f"{name}=={metadata.version(name)}"
        with suppress(OSError):  # Whatever did not come is reported as lacking.
            command = [
                sys.executable,
                "-m",
                "pip",
                "download",
                *_PIP_FLAGS,
                "-d",
                str(folder),
                wanted,
            ]
            subprocess.run(command, capture_output=True, check=False)


def _wheels(folder: Path | None) -> Files:
    """Return the wheels in a folder by library, or else those that pip can fetch."""
    with tempfile.TemporaryDirectory() as temporary:
        if folder is None:
            fetch_wheels(folder := Path(temporary))
        found = {name: sorted(folder.glob(f"{name}-*_wasm32.whl")) for name in WHEELS}
        return {name: files[-1].read_bytes() for name, files in found.items() if files}


def _engine_files(wheels: Files) -> Files:
    """Return engine.zip, the parts that are fetched later, and parts.json, which lists those."""
    engine = _own_files("", (*_NEVER, *_LATER_DATA.values())) | _library_files(_LIBRARIES)
    fonts = {name: engine.pop(name) for name in list(engine) if name.endswith(_FONT_FILES)}
    groups = {part: _own_files(folder) for part, folder in _LATER_DATA.items()}
    for name in fonts if "typst" in wheels else ():  # A face's bold comes with it.
        groups.setdefault(f"{Path(name).stem.partition('-')[0]}.zip", {})[name] = fonts[name]
    files = {name: part for part, group in groups.items() for name in group}
    modules = {module: part for part, (_, names) in _LATER.items() for module in names}
    groups |= {part: _library_files(libraries) for part, (libraries, _) in _LATER.items()}
    parts = {part: zipped(group) for part, group in groups.items()}
    parts |= {f"{name}.zip": data for name, data in wheels.items()}
    modules |= {name: f"{name}.zip" for name in wheels}
    # A name that changes with its content is never stale in a cache.
    named = {part: f"parts/{sha256(data).hexdigest()[:8]}-{part}" for part, data in parts.items()}
    index = {
        "modules": {name: named[part] for name, part in modules.items()},
        "files": {name: named[part] for name, part in files.items()},
        "sizes": {named[part]: len(data) for part, data in parts.items()},
    }
    return {named[part]: data for part, data in parts.items()} | {
        "engine.zip": zipped(engine),
        "parts.json": json.dumps(index).encode(),
    }


def _offline_worker(files: Files, runtime: str) -> bytes:
    """Return offline.js with the list of files to keep. Browsers renew them when it changes."""
    shell = [n for n in files if "/" not in n and n not in ("offline.js", "play.html")]
    python = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", *_RUNTIME[2:]]
    site = {
        "version": sha256(b"".join(files[name] for name in shell)).hexdigest()[:12],
        "shell": ["./", *shell, *(runtime + name for name in python)],
        "parts": [name for name in files if name.startswith("parts/")],
    }
    return f"self.SITE = {json.dumps(site)};\n".encode() + files["offline.js"]


def write_site(folder: Path, runtime: Path | None, wheels: Path | None, say: OnNote) -> list[Path]:
    """Write the site, and return its files. It warns of each wheel that it has to do without."""
    hosted, address = (_runtime_files(runtime), "./pyodide/") if runtime else ({}, CDN)
    found = _wheels(wheels)
    for name, lack in WHEELS.items():
        if name not in found:
            where = f"{wheels} has no" if wheels else "pip could not fetch the"
            say(
                f"Warning: {where} {name} wheel for Pyodide, so the site will have no {lack}. "
                "Run this again with a network."
            )
    # Word files need lxml, which has no such wheel.
    files = page_files(address, (".docx", *(() if "typst" in found else _NEED_TYPST)))
    files |= _engine_files(found)
    files["offline.js"] = _offline_worker(files, address)
    with Transaction() as transaction:
        for name, data in (files | hosted).items():
            transaction.write(folder / name, [data])
    return transaction.paths
