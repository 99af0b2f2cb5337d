"""The maker's files: for the server to send, or for any web host, with the engine zipped inside."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from gridproof._core.errors import InputError
from gridproof._files.disk import Transaction, writing
from gridproof._outputs.writers import writers

from .service import choices

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_PACKAGE = Path(__file__).parent.parent
_STATIC = Path(__file__).parent / "static"
_NEED_TYPST = (".pdf", ".png", ".svg", ".docx")
_PICTURES = "_language/data/pictures"  # The page fetches these when a puzzle first needs them.
# The browser makes no boards and sets no type, so it gets no dictionary and no fonts.
_LEFT_OUT = (
    "_kinds/blocks/generator",
    "_cli",
    "_printing/fonts",
    "_printing/templates",
    "_maker/static",
    "_language/data/english/dictionary",
    "_language/data/english/stock",
    _PICTURES,
    "schemas",
)
_LIBRARIES = ("chardet", "cobble", "graphemeu", "mammoth", "puzpy")
# Compiled twins of the libraries' Python files, and their notes to themselves.
_NOT_NEEDED = (".pyc", ".so", ".pyd", ".yaml")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")


def page_files(runtime: str | None) -> dict[str, bytes]:
    """`runtime` is where the page finds Pyodide, or None if a server does the work."""
    files = {file.name: file.read_bytes() for file in sorted(_STATIC.glob("*.*"))}
    formats = [suffix[1:] for suffix in writers() if not (runtime and suffix in _NEED_TYPST)]
    return files | {
        "config.json": json.dumps({"runtime": runtime, "formats": formats, **choices()}).encode()
    }


def _members(folder: str, left_out: tuple[str, ...] = ()) -> Iterator[tuple[str, Path]]:
    for file in sorted((_PACKAGE / folder).rglob("*")):
        inside = file.relative_to(_PACKAGE).as_posix()
        if file.is_file() and "__pycache__" not in inside and not inside.startswith(left_out):
            yield f"{_PACKAGE.name}/{inside}", file


def _library_files() -> Iterator[tuple[str, Path]]:
    """With their licences, and the metadata that a library may read its version from."""
    for library in _LIBRARIES:
        for file in metadata.files(library) or ():
            is_code = not file.parts[0].endswith(".dist-info") and file.parts[0] != ".."
            if (is_code and file.suffix not in _NOT_NEEDED) or file.name.startswith(
                ("METADATA", "LICENSE")
            ):
                yield file.as_posix(), Path(str(file.locate()))


def _zipped(members: Iterable[tuple[str, Path]]) -> bytes:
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
        return {
            f"pyodide/{file.name}": file.read_bytes() for files in found.values() for file in files
        }


def write_site(folder: Path, runtime: Path | None) -> list[Path]:
    files = page_files("./pyodide/" if runtime else CDN)
    files["engine.zip"] = _zipped([*_members("", _LEFT_OUT), *_library_files()])
    files["pictures.zip"] = _zipped(_members(_PICTURES))
    with Transaction() as transaction:
        for name, data in (files | (_runtime_files(runtime) if runtime else {})).items():
            transaction.write(folder / name, [data])
    return transaction.paths
