"""Running Typst on a fixed template. The data goes in as JSON, so users' text stays text."""

import json
import shutil
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import typst

from gridproof._core.errors import InputError, quoted
from gridproof._sheets.options import LookOptions

FOLDER = Path(__file__).parent / "fonts"
_MAIN = FOLDER / "NotoSans-Regular.ttf"
_EARLY_READERS = FOLDER / "Andika-Regular.ttf"
# The main font has all of these, so most sheets need not open any font to check.
_SURE = frozenset(map(chr, range(0x20, 0x7F))) | frozenset("·•…’\xa0\u2003©")


@lru_cache(maxsize=32)
def _characters(path: Path) -> frozenset[str]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, lazy=True, fontNumber=0) as font:
            # Real glyph names cost a full parse of a CJK font, and nothing here needs them.
            font.setGlyphOrder([f"g{i}" for i in range(font["maxp"].numGlyphs)])
            return frozenset(map(chr, font.getBestCmap()))
    except Exception as error:  # fontTools raises whatever a damaged table leads to.
        raise InputError(
            f"The font {path} cannot be read ({error}). Give a .ttf or .otf file."
        ) from None


def _fallbacks(missing: set[str]) -> Iterator[Path]:
    """The likeliest first, so that one script does not open every font."""
    from noto_cjk_sans_jp_regular import FONT_PATH

    scripts = {unicodedata.name(c, "?").split()[0].title() for c in missing}
    faces = sorted(FOLDER.glob("NotoSans?*-Regular.ttf"))
    likely = [path for path in faces if path.stem[len("NotoSans") : -len("-Regular")] in scripts]
    yield from dict.fromkeys([*likely, Path(str(FONT_PATH)), *faces, _EARLY_READERS])


def _needs_a_glyph(character: str) -> bool:
    return (
        unicodedata.category(character) not in ("Cf", "Cc")
        and not "\ufe00" <= character <= "\ufe0f"
    )


def choose_fonts(texts: Iterable[str], own: str | None, early_readers: bool = False) -> list[Path]:
    """Font files in order of preference, which between them hold every character."""
    texts = set(texts)
    chosen = [*([Path(own)] if own else []), *([_EARLY_READERS] if early_readers else []), _MAIN]
    if own:
        _characters(chosen[0])
    missing = set(filter(_needs_a_glyph, set("".join(texts)) - _SURE))
    if not missing:
        return chosen
    for path in chosen:
        missing -= _characters(path)
    for path in _fallbacks(missing):
        if not missing:
            break
        if not missing.isdisjoint(_characters(path)):
            chosen.append(path)
            missing -= _characters(path)
    if missing:
        letter = min(missing)
        where = max(sorted(text for text in texts if letter in text), key=len)
        raise InputError(
            f"No font has {quoted(letter)} (U+{ord(letter):04X} "
            f"{unicodedata.name(letter, 'unnamed')}), "
            f"in {quoted(where)}. Give a font that has it with `font`, or remove it.",
            [where],
        )
    return chosen


TEMPLATES = Path(__file__).parent / "templates"
PNG_PIXELS_PER_INCH = 200
_MOST_PNG_PIXELS_A_SIDE = 5000
_CACHE_AGE = 10
_REFUSAL = "refused: "  # how a template says that the page cannot be made

Format = Literal["pdf", "svg", "png"]


def _load(paths: list[Path], folder: Path) -> tuple[typst.Fonts, list[str]]:
    """Only the chosen fonts, so that nothing depends on what the machine has."""
    families = []
    for number, path in enumerate(paths):
        own = folder / str(number)
        own.mkdir()
        bold = path.with_name(path.name.replace("-Regular", "-Bold"))
        for file in filter(Path.exists, dict.fromkeys([path, bold])):
            shutil.copyfile(file, own / f"{file.stem}.ttf")
        found = typst.Fonts(False, False, [own]).families()
        if not found:
            raise InputError(f"The font {path} cannot be printed with. Give a .ttf or .otf file.")
        families.append(found[0])
    return typst.Fonts(False, False, [folder]), families


Facts = list[dict[str, int]]  # what a template reports of its layout, such as the page count


class Typesetter:
    """Fonts for all of a document's text, ready to print it whole or in parts."""

    def __init__(self, fonts: typst.Fonts, families: list[str]) -> None:
        self._fonts, self._families = fonts, families
        self._used = False

    def _forget(self) -> None:
        """Typst drops a cached result only when ten compilations have not used it."""
        compiler = typst.Compiler(
            TEMPLATES / "blank.typ", font_paths=self._fonts, ignore_system_fonts=True
        )
        for _ in range(_CACHE_AGE + 1):
            compiler.compile(format="svg")

    def run(
        self, template: str, data: dict[str, Any], format: Format = "pdf"
    ) -> tuple[list[bytes], Facts]:
        """One PDF, or an image of each page."""
        if self._used:
            self._forget()
        self._used = True
        inputs = {"data": json.dumps(data | {"fonts": self._families}, ensure_ascii=False)}
        compiler = typst.Compiler(
            TEMPLATES / template,
            font_paths=self._fonts,
            ignore_system_fonts=True,
            sys_inputs=inputs,
        )
        pixels = min(
            PNG_PIXELS_PER_INCH, _MOST_PNG_PIXELS_A_SIDE * 72 / max(data["width"], data["height"])
        )
        try:
            # Tags for every cell would multiply the memory, and say nothing to a screen reader.
            result = compiler.compile(format=format, ppi=pixels, pdf_tags=False)
        except typst.TypstError as error:
            if _REFUSAL not in error.message:
                raise
            raise InputError(error.message.partition(_REFUSAL)[2].rstrip('"')) from None
        facts = json.loads(compiler.query("<fact>", field="value"))
        return [result] if isinstance(result, bytes) else list(result or ()), facts


def page_count(facts: Facts) -> int:
    return next(fact["pages"] for fact in facts if "pages" in fact)


@contextmanager
def typesetter_for(texts: Iterable[str], look: LookOptions) -> Iterator[Typesetter]:
    paths = choose_fonts(texts, look.font, look.lowercase)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Typesetter(*_load(paths, Path(folder)))
