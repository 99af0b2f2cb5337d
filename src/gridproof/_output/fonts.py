"""Choosing fonts for a text, and refusing a letter that none of them has."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from gridproof._base.errors import InputError, quoted

from .options import LookOptions
from .style import FACES

FOLDER = Path(__file__).parent / "fonts"
_MAIN = FOLDER / "NotoSans-Regular.ttf"
_EARLY_READERS = FOLDER / "Andika-Regular.ttf"
_EMOJI = FOLDER / "NotoEmoji-Regular.ttf"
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
    """Yield the fonts that may have these characters, likeliest first, so that few are opened."""
    from noto_cjk_sans_jp_regular import FONT_PATH

    scripts = {unicodedata.name(c, "?").split()[0].title() for c in missing}
    faces = sorted(FOLDER.glob("NotoSans?*-Regular.ttf"))
    likely = [path for path in faces if path.stem[len("NotoSans") : -len("-Regular")] in scripts]
    chinese = Path(str(FONT_PATH))
    # Both have ♥ and ★. The large font goes first only if it is needed anyway.
    others = [chinese, _EMOJI] if any(map(str.isalpha, missing)) else [_EMOJI, chinese]
    yield from dict.fromkeys([*likely, *others, *faces, _EARLY_READERS])


def _needs_a_glyph(character: str) -> bool:
    return (
        unicodedata.category(character) not in ("Cf", "Cc")
        and not "\ufe00" <= character <= "\ufe0f"
    )


def first_choices(look: LookOptions) -> dict[str, Path]:
    """Return the fonts for titles, text and grids. `font` or `lowercase` overrules the style."""
    style = look.styled
    faces = {"title": style.title_face, "text": style.text_face, "grid": style.grid_face}
    if look.font or look.lowercase:
        faces = dict.fromkeys(faces, look.font[0] if look.font else "andika")
    for face in {*faces.values(), *look.font} - set(FACES):
        _characters(Path(face))  # This refuses a file that is no font.
    built_in = {face: FOLDER / f"{stem}-Regular.ttf" for face, stem in FACES.items()}
    return {role: built_in.get(face, Path(face)) for role, face in faces.items()}


def choose_fonts(texts: Iterable[str], firsts: Collection[Path]) -> list[Path]:
    """Return fallback fonts that give every character a glyph, or name one that no font has."""
    texts, chosen = set(texts), [_MAIN]
    missing = set(filter(_needs_a_glyph, set("".join(texts)) - _SURE))
    if not missing:
        return chosen
    missing -= _characters(_MAIN)
    for path in _fallbacks(missing):
        if not missing:
            break
        if not missing.isdisjoint(_characters(path)):
            chosen.append(path)
            missing -= _characters(path)
    for path in firsts:
        missing -= _characters(path) if missing else frozenset()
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
