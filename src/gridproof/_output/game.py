"""Putting a game, with its script and its style, into one HTML file."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from gridproof._base.documents import Document, fingerprint

from .look import Look
from .style import SERIF_FACES, Style

STATIC = Path(__file__).parent / "player"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_FACES = dict.fromkeys(SERIF_FACES, "serif") | {"fredoka": "rounded"}
_DARK = 110  # of 255. A colour that is any lighter is left to the player, as too faint for text.


class Game(NamedTuple):
    script: Path  # a JavaScript module that exports `play`, beside a style sheet of the same name
    data: Document
    look: Look


def seal(secret: str, text: str) -> str:
    """Encrypt a text with a secret, so that a page can judge answers without holding them.

    It stops a look at the page's source, not a programmer. `unseal` in dom.js undoes it.
    """
    state = 0x811C9DC5

    def mix(byte: int) -> int:
        nonlocal state
        state = (state ^ byte) * 0x01000193 % 2**32
        return state >> 24

    for byte in secret.encode():
        mix(byte)
    plain = bytes(4) + text.encode()
    return base64.b64encode(bytes(b ^ mix(i % 256) for i, b in enumerate(plain))).decode()


def _is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < _DARK


def look_data(look: Look) -> Document:
    """Return the classes and colours with which a game follows the sheet's style."""
    style, plain, lowercase = look.options.styled, Style(), look.options.lowercase
    is_large = look.options.large_print or style.least_size >= 16
    classes = ["lowercase" if lowercase else _FACES.get(style.text_face), is_large and "large"]
    own = {name: getattr(style, name) for name in ("ink", "accent", "tint")}
    colours = {
        name: colour
        for name, colour in own.items()
        if colour != getattr(plain, name) and (name == "tint" or _is_dark(colour))
    }
    return {"lowercase": lowercase, "classes": list(filter(None, classes)), "colours": colours}


def html_page(
    scripts: Sequence[Path], start: str, data: object, title: str, language: str, rtl: bool
) -> bytes:
    """Return one file with the scripts, their styles and `data`. It runs the statement `start`."""
    read = 'const data = JSON.parse(document.getElementById("data").textContent);'
    script = f"{bundled(*scripts)}{read}\n{start}\n"
    sheets = [STATIC / "player.css", STATIC / "start.css"]
    sheets += [each.with_suffix(".css") for each in scripts if each.parent != STATIC]
    style = "".join(
        _without_comments(sheet.read_text("utf-8")) for sheet in sheets if sheet.exists()
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With every "<" escaped, no text can end the element that holds it.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{escape(language)}" dir="{"rtl" if rtl else "ltr"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}; script-src 'sha256-{digest}'">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{style}</style>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</head>
<body><noscript>This puzzle needs JavaScript.</noscript></body>
</html>
""".encode()  # noqa: E501


def game_page(game: Game, course: bool = False) -> bytes:
    """Return a web page that plays the game. With `course`, it reports to a course system."""
    look = game.look
    phrases = look.say.phrases.items()
    said = {key: text for key, text in phrases if key == "how-to-play" or key[:4] != "how-"}
    data: Document = game.data | {"say": said, "look": look_data(look), "course": course}
    opener = STATIC / "start.js"
    start = f"{name_of(opener)}.start(data, {name_of(game.script)}.play);"
    return html_page([game.script, opener], start, data, data["title"], look.say.code, look.rtl)


_IMPORT = re.compile(r'import\s*(\{[^}]*\})\s*from "([\w./]+\.js)";\n')
_EXPORT = re.compile(r"(?m)^export (?=(?:async )?(?:function|const) (\w+))")
# Whole-line comments, and indents. No module here has a string that runs over lines.
_UNNEEDED = re.compile(r"(?m)^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\n|\n)?")


def _without_comments(source: str) -> str:
    return _UNNEEDED.sub("", source)


def name_of(module: Path) -> str:
    """Return the name of the constant that holds a module's exports."""
    return f"{module.parent.name}_{module.stem}"


def _scoped(module: Path, done: set[Path]) -> Iterator[str]:
    """Yield the code of what a module imports and then its own, apart from those `done`."""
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
    body = _without_comments(_EXPORT.sub("", body))
    yield f"const {name_of(module)} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"


def bundled(*modules: Path) -> str:
    """Return one script of the modules and all that they import, each in a scope of its own."""
    done: set[Path] = set()
    return "".join(part for module in modules for part in _scoped(module.resolve(), done))


_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="gridproof-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="puzzle" identifierref="page" isvisible="true"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def course_package(game: Game) -> bytes:
    """Return the game as a SCORM 1.2 package, for a course system."""
    ids = [stage["id"] for stage in game.data.get("stages", [game.data])]
    import zipfile  # It is slow to load.

    title = escape(_NOT_IN_XML.sub(" ", game.data["title"]))
    files = {
        "imsmanifest.xml": _MANIFEST.format(id=fingerprint(ids), title=title).encode(),
        "index.html": game_page(game, course=True),
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # With no date, the same puzzle gives the same bytes.
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return package.getvalue()
