"""The look that a saved puzzle remembers: its style, paper and the like, as its `look` field.

A document may come from a stranger, so it can name only files in its own folder, or below.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from gridproof._base.documents import Document
from gridproof._base.options import declared
from gridproof._base.progress import OnNote
from gridproof._base.reading import is_file, real_path

from .options import LookOptions, SheetOptions

# The other sheet options choose which files to write, which is for each run to say.
_KEYS_KEPT_APART = ("separate", "none")  # A reprint must not bind the key in with the sheet again.
REMEMBERED = {
    name: declared(SheetOptions)[name] for name in (*declared(LookOptions), "paper", "keys")
}


def _files_named(name: str, value: object) -> tuple[str, ...]:
    option = REMEMBERED[name]
    if not option.names_file or str(value).lower() in option.built_in():
        return ()
    return value if isinstance(value, tuple) else (str(value),)


def record_look(options: SheetOptions, folder: Path) -> Document:
    """Return the options that differ from their defaults, for a document saved in `folder`."""

    def relative(file: str) -> str:
        path, home = real_path(Path(file)), real_path(folder)
        return path.relative_to(home).as_posix() if path.is_relative_to(home) else path.name

    look: Document = {}
    for name, option in REMEMBERED.items():
        value = getattr(options, name)
        if value == option.default or (name == "keys" and value not in _KEYS_KEPT_APART):
            continue
        if files := list(map(relative, _files_named(name, value))):
            look[name] = files if option.repeats else files[0]
        else:
            look[name] = {"wording": dict, "paper": str}.get(name, lambda same: same)(value)
    return look


def recall_look(
    look: Mapping[str, object], folder: Path | None, given: Mapping[str, object], on_note: OnNote
) -> dict[str, object]:
    """Return the `given` options, filled out from the look of a document that lay in `folder`."""
    options = {name: value for name, value in given.items() if value is not None}
    for name in [name for name in REMEMBERED if name in look and name not in options]:
        with suppress(ValueError):  # Another program's field may hold anything.
            names = _files_named(name, REMEMBERED[name].parse(look[name]))
            files = [each for file in names if (each := _inside(folder, file))]
            if len(files) < len(names):
                on_note(
                    f"The puzzle was saved with the {name} {', '.join(names)}, which is not beside "
                    f"it, so it is left off. Give `{name}` again."
                )
            elif files:
                options[name] = files if REMEMBERED[name].repeats else files[0]
            else:
                options[name] = look[name]
    return options


def _inside(folder: Path | None, name: str) -> Path | None:
    if folder and is_file(file := folder / name):
        return file if real_path(file).is_relative_to(real_path(folder)) else None
    return None
