"""The maker's files: the same for the local server and, with the engine added, a static site."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from gridproof._base.documents import parse_json
from gridproof._base.errors import InputError
from gridproof._base.progress import OnNote
from gridproof._base.writing import Transaction, writing
from gridproof._kinds import output_suffixes

from .pupil_page import pupil_page
from .service import choices

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_PACKAGE = Path(__file__).parent.parent
_STATIC = Path(__file__).parent / "static"
_FONTS = "_output/fonts/"
# The browser makes no boards, so it gets no dictionary.
_NEVER = (
    "_kinds/blocks/generator",
    "_cli",
    "_maker/static",
    "schemas",
    "_words/data/english/dictionary",
    "_words/data/english/stock",
)
# Folders of data that are downloaded when they are first needed, as each font is.
_LATER_DATA = {
    "pictures.zip": "_words/data/pictures/",
    "words.zip": "_words/data/english/",
    "themes.zip": "_words/data/themes/",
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
_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_NEED_TYPST = (".pdf", ".png", ".svg")
# Compiled twins of the libraries' Python files, and their notes to themselves.
_NOT_NEEDED = (".pyc", ".so", ".pyd", ".yaml", ".c")
_FONT_FILES = (".ttf", ".otf")
_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.*", _LOCK, "python_stdlib.zip")

Member = tuple[str, Path]  # its name in an archive, and the file


def page_files(runtime: str | None, lacking: Iterable[str] = ()) -> dict[str, bytes]:
    """`runtime` is where the page finds Pyodide, or None if a server does the work."""
    files = {file.name: file.read_bytes() for file in sorted(_STATIC.glob("*.*"))}
    formats = [suffix[1:] for suffix in output_suffixes() if suffix not in tuple(lacking)]
    config = {"runtime": runtime, "formats": formats, **choices()}
    return files | {"config.json": json.dumps(config).encode(), "play.html": pupil_page()}


def _members(folder: str, left_out: tuple[str, ...] = ()) -> Iterator[Member]:
    for file in sorted((_PACKAGE / folder).rglob("*")):
        inside = file.relative_to(_PACKAGE).as_posix()
        if file.is_file() and "__pycache__" not in inside and not inside.startswith(left_out):
            yield f"{_PACKAGE.name}/{inside}", file


def _library_files(libraries: Iterable[str]) -> Iterator[Member]:
    """With their licences, and the metadata that a library may read its version from."""
    for file in (file for library in libraries for file in metadata.files(library) or ()):
        is_code = not file.parts[0].endswith(".dist-info") and file.parts[0] != ".."
        is_label = file.name.startswith(("METADATA", "LICENSE"))
        if (is_code and file.suffix not in _NOT_NEEDED) or is_label:
            yield file.as_posix(), Path(str(file.locate()))


def _zipped(members: Iterable[Member]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, file in members:
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _runtime_files(folder: Path) -> dict[str, bytes]:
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
    """The versions that are installed here, so that the site's PDFs are the command's."""
    for name in WHEELS:
        asked = [
            *_PLATFORM,
            "--only-binary",
            ":all:",
            "--no-deps",
            "--retries",
            "0",
            "--timeout",
            "10",
        ]
        wanted = f"{name}=={metadata.version(name)}"
        with suppress(OSError):  # Whatever did not come is reported as lacking.
            command = [sys.executable, "-m", "pip", "download", *asked, "-d", str(folder), wanted]
            subprocess.run(command, capture_output=True, check=False)


def _wheels(folder: Path | None) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as temporary:
        if folder is None:
            fetch_wheels(folder := Path(temporary))
        found = {name: sorted(folder.glob(f"{name}-*_wasm32.whl")) for name in WHEELS}
        return {name: files[-1].read_bytes() for name, files in found.items() if files}


def _engine_files(wheels: dict[str, bytes]) -> dict[str, bytes]:
    members = [
        *_members("", (*_NEVER, *_LATER_DATA.values(), _FONTS)),
        *_library_files(_LIBRARIES),
        *_members(_FONTS),
    ]
    fonts = [member for member in members if member[1].suffix in _FONT_FILES]
    groups = {part: list(_members(folder, _NEVER)) for part, folder in _LATER_DATA.items()}
    for name, file in fonts if "typst" in wheels else ():  # A face's bold comes with it.
        groups.setdefault(f"{file.stem.partition('-')[0]}.zip", []).append((name, file))
    files = {name: part for part, group in groups.items() for name, _ in group}
    modules = {module: part for part, (_, names) in _LATER.items() for module in names}
    groups |= {part: list(_library_files(libraries)) for part, (libraries, _) in _LATER.items()}
    parts = {part: _zipped(group) for part, group in groups.items()}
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
        "engine.zip": _zipped(member for member in members if member not in fonts),
        "parts.json": json.dumps(index).encode(),
    }


def _offline_worker(files: dict[str, bytes], runtime: str) -> bytes:
    """It is told what to keep. Any change to those changes it, which has browsers renew them."""
    shell = [n for n in files if "/" not in n and n not in ("offline.js", "play.html")]
    python = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", *_RUNTIME[2:]]
    site = {
        "version": sha256(b"".join(files[name] for name in shell)).hexdigest()[:12],
        "shell": ["./", *shell, *(runtime + name for name in python)],
        "parts": [name for name in files if name.startswith("parts/")],
    }
    return f"self.SITE = {json.dumps(site)};\n".encode() + files["offline.js"]


def write_site(folder: Path, runtime: Path | None, wheels: Path | None, say: OnNote) -> list[Path]:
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
