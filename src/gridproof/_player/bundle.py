"""JavaScript modules as one script, since a page that is a lone file cannot import."""

import re
from collections.abc import Iterator
from pathlib import Path

_IMPORT = re.compile(r'import\s*(\{[^}]*\})\s*from "([\w./]+\.js)";\n')
_EXPORT = re.compile(r"(?m)^export (?=(?:async )?(?:function|const) (\w+))")
# Whole-line comments, and indents. No module here has a string that runs over lines.
_UNNEEDED = re.compile(r"(?m)^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\n|\n)?")


def trimmed(source: str) -> str:
    return _UNNEEDED.sub("", source)


def name_of(module: Path) -> str:
    """The constant that holds a module's exports."""
    return f"{module.parent.name}_{module.stem}"


def _scoped(module: Path, done: set[Path]) -> Iterator[str]:
    if module in done:
        return
    done.add(module)
    source = module.read_text("utf-8")
    for _, name in _IMPORT.findall(source):
        yield from _scoped((module.parent / name).resolve(), done)
    body = _IMPORT.sub(
        lambda m: f"const {m[1]} = {name_of((module.parent / m[2]).resolve())};\n", source
    )
    exports = ", ".join(_EXPORT.findall(body))
    body = trimmed(_EXPORT.sub("", body))
    yield f"const {name_of(module)} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"


def bundled(*modules: Path) -> str:
    """Each module after all that it imports, in a scope of its own."""
    done: set[Path] = set()
    return "".join(part for module in modules for part in _scoped(module.resolve(), done))
