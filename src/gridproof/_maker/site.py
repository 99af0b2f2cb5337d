"""Writing the maker as a static site: the page's files, and the engine to run in a browser."""

import base64
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from gridproof._base.documents import Document, parse_json
from gridproof._base.errors import InputError
from gridproof._base.progress import OnNote
from gridproof._base.writing import Transaction, writing
from gridproof._kinds import KINDS, plain_kinds

from .files import zipped
from .page import page_files

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_PACKAGE = Path(__file__).parent.parent
# The browser makes only the kinds that need no extra, and no packs.
_NEVER = (
    "_kinds/blocks/generator",
    *(f"_kinds/{name}/game." for name in KINDS if name not in plain_kinds()),
    *(f"_kinds/{name}/schema.json" for name in KINDS),
    "_cli",
    "_packs",
    "_maker/server.py",
    "_maker/site.py",
    "_maker/static",
    "schemas",
)
# Our own files that come after the first puzzle, as each font does: a pattern for their paths.
_LATER_DATA = {
    "pictures.zip": "_words/data/pictures/",
    "clues.zip": "_words/data/clues/",
    "themes.zip": "_words/data/themes/",
    "collections.zip": "_words/data/collections/",
    "dictionary.zip": "_words/data/english/dictionary",
    "stock.zip": "_words/data/english/stock",
    "translations.zip": r"_words/data/wording/(?!en\.)",
    "font-licences.zip": "_output/fonts/LICENSE",
    # Typst opens its templates unseen, so they come with the module that runs it.
    "templates.zip": r"_output/(templates/|typeset\.py)",
    "word-layout.zip": r"_output/word(ml)?\.py",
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
    "word-writer.zip": (["python-docx", "typing-extensions"], ["docx", "typing_extensions"]),
}
# Every other part is fetched ahead, for offline use. This font is large, and few lists need it.
_ONLY_ON_DEMAND = "NotoSansCJKjp.zip"
# Word files need this compiled library, whose build for the browser is in Pyodide's lock file.
_LXML = "lxml"
# Compiled libraries, which need a build for the browser, and what the site lacks without each.
WHEELS = {
    "typst": "PDFs, Word files, pictures or books",
    "python_calamine": ".xlsx or .ods uploads",
}
_PIP_FLAGS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
_PIP_FLAGS += ["--only-binary=:all:", "--no-deps", "--retries=0", "--timeout=10"]
_NEED_TYPST = (".pdf", ".png", ".svg", ".docx")
# Compiled twins of the libraries' Python files, and their notes to themselves.
_NOT_NEEDED = (".pyc", ".so", ".pyd", ".yaml", ".c")
_FONT_FILES = (".ttf", ".otf")
_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _LOCK, "python_stdlib.zip")

Files = dict[str, bytes]  # the content of each, by its name in a site or an archive


def _own_files() -> Files:
    """Return the files of this package that the browser may need."""
    files = {}
    for file in sorted(_PACKAGE.rglob("*")):
        inside = file.relative_to(_PACKAGE).as_posix()
        if file.is_file() and "__pycache__" not in inside and not inside.startswith(_NEVER):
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
    """Return the files of a copy of Pyodide that the site needs, with lxml's wheel if it has it."""
    if missing := [name for name in _RUNTIME if not (folder / name).is_file()]:
        raise InputError(
            f"{folder} has no {missing[0]}, so it is not Pyodide. Run `npm install "
            f"pyodide@{PYODIDE}` and give node_modules/pyodide."
        )
    with writing(folder):
        copied = {name: (folder / name).read_bytes() for name in _RUNTIME}
        wheels = {file.name: file.read_bytes() for file in folder.glob(f"{_LXML}-*.whl")}
    # The lock file lists hundreds of packages, and the site has one of them at most.
    lock, kept = parse_json(copied[_LOCK], _LOCK), {}
    if isinstance(lock, dict):
        entry = lock.get("packages", {}).get(_LXML, {})
        if (name := entry.get("file_name")) in wheels:
            if sha256(wheels[name]).hexdigest() != entry.get("sha256"):
                raise InputError(
                    f"{folder / name} is not the file that {_LOCK} lists. Fetch it again."
                )
            copied[name], kept[_LXML] = wheels[name], entry
        copied[_LOCK] = json.dumps(lock | {"packages": kept}).encode()
    return {f"pyodide/{name}": data for name, data in copied.items()}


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


def _taken(files: Files, pattern: str) -> Files:
    """Remove the files whose paths in this package match a pattern, and return them."""
    names = [name for name in files if re.match(f"{_PACKAGE.name}/{pattern}", name)]
    return {name: files.pop(name) for name in names}


def _described(part: str, data: bytes) -> Document:
    """Return what the page needs to fetch and check a part. New content gets a new address."""
    digest = sha256(data).hexdigest()
    address = f"parts/{digest[:8]}-{part}"
    return {"name": part, "address": address, "sha256": digest, "size": len(data)}


def _engine_files(wheels: Files, has_lxml: bool) -> tuple[Files, list[Document]]:
    """Return engine.zip, the later parts and their index, parts.json; and what to fetch ahead."""
    engine = _own_files() | _library_files(_LIBRARIES)
    fonts = {name: engine.pop(name) for name in list(engine) if name.endswith(_FONT_FILES)}
    groups = {part: _taken(engine, pattern) for part, pattern in _LATER_DATA.items()}
    for name in fonts if "typst" in wheels else ():  # A face's bold comes with it.
        groups.setdefault(f"{Path(name).stem.partition('-')[0]}.zip", {})[name] = fonts[name]
    files = {name: part for part, group in groups.items() for name in group}
    modules = {module: part for part, (_, names) in _LATER.items() for module in names}
    groups |= {part: _library_files(libraries) for part, (libraries, _) in _LATER.items()}
    parts = {part: zipped(group) for part, group in groups.items()}
    parts |= {f"{name}.zip": data for name, data in wheels.items()}
    modules |= {name: f"{name}.zip" for name in wheels} | ({_LXML: _LXML} if has_lxml else {})
    downloads = {part: _described(part, data) for part, data in parts.items()}
    index = {"modules": modules, "files": files, "downloads": downloads}
    written = {downloads[part]["address"]: data for part, data in parts.items()}
    written |= {"engine.zip": zipped(engine), "parts.json": json.dumps(index).encode()}
    ahead = (each for part, each in downloads.items() if part != _ONLY_ON_DEMAND)
    return written, sorted(ahead, key=lambda each: each["size"])


def _integrity(data: bytes) -> str:
    """Return the hash by which a browser checks a download."""
    return f"sha256-{base64.b64encode(sha256(data).digest()).decode()}"


def _offline_worker(files: Files, runtime: str, build: str) -> bytes:
    """Return offline.js with the list of files to keep. Browsers renew them when it changes."""
    own = [n for n in files if "/" not in n and n not in ("offline.js", "play.html")]
    shell = {name: _integrity(files[name]) for name in own}
    for name in _RUNTIME:  # The hashes of the CDN's files are not known here.
        hosted = files.get(f"pyodide/{name}")
        shell[runtime + name] = _integrity(hosted) if hosted else ""
    site = {
        "build": build,
        "shell": shell | {"./": shell["index.html"]},
        "parts": [name for name in files if "/" in name],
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
    has_lxml = not runtime or any(name.endswith(".whl") for name in hosted)
    if not has_lxml:
        say(
            f"Warning: {runtime} has no lxml wheel, so the site will write no Word files. "
            f"Put there the one that its {_LOCK} names, from {CDN}."
        )
    lacking = [*_NEED_TYPST] if "typst" not in found else [] if has_lxml else [".docx"]
    engine, ahead = _engine_files(found, has_lxml)
    files = page_files(address, lacking) | engine | hosted
    build = sha256("".join(map(_integrity, files.values())).encode()).hexdigest()[:12]
    config = json.loads(files["config.json"]) | {"build": build, "ahead": ahead}
    files["config.json"] = json.dumps(config, separators=(",", ":")).encode()
    files["offline.js"] = _offline_worker(files, address, build)
    with Transaction() as transaction:
        for name, data in files.items():
            transaction.write(folder / name, [data])
    return transaction.paths
