"""Bytes to text: a BOM, strict UTF-8, the language's code pages, and only then a guess."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from unicodedata import category

from gridproof._core.errors import InputError
from gridproof._language.languages import LANGUAGES, Language, script_of

_BOMS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_NAMES = {"cp932": "Shift-JIS", "cp949": "EUC-KR", "cp950": "Big5", "mac-roman": "Mac Roman"}
_SAMPLE = 20_000
# What Word types for people, where it would stand. Inside a word it is a misread letter.
_TYPOGRAPHY = re.compile(
    r"’|(?<![^\W\d_])[‘“„«»”–—…•·¿¡£€§©°½]|[”“»«–—…™®°²](?![^\W\d_])|\xa0|(?<=\w\w)[–—](?=[A-Z])"
)
# No word in these scripts has Latin letters in it, as a Japanese or Chinese one may.
_ALPHABETS = ("CYRILLIC", "GREEK", "HEBREW", "ARABIC", "THAI")
_MIXED_WORD = re.compile(r"[A-Za-z]{2}[^\W\x00-\x7f]|[^\W\x00-\x7f][A-Za-z]{2}")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_MISREAD_UTF8 = re.compile("[ÃÄÅÎÏÐÑ×ØÙ][\x80-\xbfŒ-™]|â€|ï»¿")
_WINDOWS_BYTES = {
    ord(c): byte for byte in range(128, 160) for c in bytes([byte]).decode("cp1252", "ignore")
}


def _label(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _NAMES.get(name) or re.sub("^CP(?=125|874)", "Windows-", name.upper())


def decode(
    data: bytes, source: str, encoding: str | None = None, language: str | None = None
) -> tuple[str, str]:
    """The text, and the encoding's name unless it was given or was plain UTF-8."""
    if encoding:
        return _strictly(data, encoding, source), ""
    marked = next((name for bom, name in _BOMS if data.startswith(bom)), None) or _wide(data)
    if marked:
        text = _strictly(data, marked, source)
        return _undo_misreading(text) if marked == "utf-8" else (text, marked[:6].upper())
    if (
        len(_BINARY.findall(data[:_SAMPLE].rstrip(b"\0").decode("latin-1")))
        > len(data[:_SAMPLE]) // 50
    ):
        raise InputError(f"{source} is not text. Save it as .txt, .csv, .xlsx, .ods or .docx.")
    with suppress(UnicodeDecodeError):
        return _undo_misreading(data.decode("utf-8"))
    _refuse_mixed(data, source)
    legacy, sure = _legacy(data, LANGUAGES.get(language or ""))
    if not legacy:
        raise InputError(
            f"{source}: the text encoding cannot be told. Name it with --encoding, "
            "or save the file as UTF-8."
        )
    doubt = "" if sure else " (a guess: if letters look wrong, give --language or --encoding)"
    return _strictly(data, legacy, source), _label(legacy) + doubt


def _strictly(data: bytes, encoding: str, source: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{source}, line {line}: this is not {_label(encoding)} text. "
            "Name the right encoding with --encoding, or save the file as UTF-8."
        ) from None


def _wide(data: bytes) -> str | None:
    """UTF-16 with no BOM has its zero bytes nearly all on one side."""
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if len(data) % 2 or max(even, odd) <= max(4 * min(even, odd), len(sample) // 50):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _undo_misreading(text: str) -> tuple[str, str]:
    """Excel opens UTF-8 as Windows-1252, and saving that turns ñ into Ã±."""
    if not text.isascii() and _MISREAD_UTF8.search(text):
        with suppress(UnicodeError):
            raw = text.translate(_WINDOWS_BYTES).encode("latin-1")
            return raw.decode("utf-8-sig"), "UTF-8 that had been saved twice"
    return text, ""


def _refuse_mixed(data: bytes, source: str) -> None:
    """Mostly UTF-8 with a broken byte: any code page would garble all the rest."""
    text = data[:_SAMPLE].decode("utf-8", "replace")
    broken = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - broken >= max(2, 2 * broken):
        _strictly(data, "utf-8", source)


def _decodable(data: bytes, encodings: Iterable[str]) -> dict[str, str]:
    texts = {}
    for encoding in encodings:
        with suppress(UnicodeError, LookupError):
            texts[encoding] = data.decode(encoding)[:_SAMPLE]
    return texts


def _fits(text: str, language: Language) -> bool:
    """Whether the text could be a list in this language."""
    strange = {c for c in _TYPOGRAPHY.sub("", text) if not c.isascii()}
    if any(a.islower() and b in strange and b.isupper() for a, b in pairwise(text)):
        return False
    if language.script in _ALPHABETS and _MIXED_WORD.search(text):
        return False
    if language.script != "LATIN":
        scripts = {language.script, *(("KATAKANA", "CJK") if language.script == "HIRAGANA" else ())}
        signs = "MP" if language.script not in ("CYRILLIC", "GREEK") else ""
        return all(
            script_of(c) in scripts or category(c)[0] in signs or c == "\u3000" for c in strange
        )
    # Text in another script also decodes to accented letters, but to nothing else.
    latin = len(re.findall("[A-Za-z]", text)) >= sum(c in strange for c in text)
    return latin and strange <= set(language.accented + language.accented.upper())


def _fitting(data: bytes, languages: list[Language]) -> dict[str, str]:
    """Each code page under which the text fits a language, the languages' usual ones first."""
    texts = _decodable(data, dict.fromkeys(page for each in languages for page in each.codepages))
    ranked = [(rank, page, each) for each in languages for rank, page in enumerate(each.codepages)]
    ranked.sort(key=lambda triple: triple[0] > 0)
    return {
        page: texts[page] for _, page, each in ranked if page in texts and _fits(texts[page], each)
    }


def _legacy(data: bytes, language: Language | None) -> tuple[str | None, bool]:
    """A code page, and whether there is good reason to trust it.

    Detectors misread short Western lists, so first ask whether the accents are one language's.
    """
    languages = [language] if language else list(LANGUAGES.values())
    if latin := _fitting(data, [each for each in languages if each.script == "LATIN"]):
        rivals = {text for page, text in latin.items() if page.startswith("cp125")}
        return next(iter(latin)), len(rivals) <= 1
    fitting = _fitting(data, [each for each in languages if each.script != "LATIN"])
    # Nearly any bytes are Chinese or Korean of some sort, but few are mostly kana.
    fitting = {page: text for page, text in fitting.items() if _mostly_kana(text)} or fitting
    if len(set(fitting.values())) == 1:
        return next(iter(fitting)), True
    usable = fitting or _decodable(data, (language or LANGUAGES["en"]).codepages)
    guesses = _decodable(data, _guesses(data))
    best = next((page for page, text in guesses.items() if text in usable.values()), None)
    if not (fitting or language):  # Mixed accents or scripts: the detector knows more than we do.
        best = next(iter(guesses), None)
    return best or next(iter(usable), None), bool(language and best)


def _mostly_kana(text: str) -> bool:
    return 2 * len(re.findall("[ぁ-ヿ]", text)) > sum(not c.isascii() for c in text)


def _guesses(data: bytes) -> list[str]:
    try:
        import chardet
    except ImportError:  # The browser build goes without it.
        return []
    guesses = chardet.detect_all(data[:_SAMPLE], ignore_threshold=True)
    return [guess["encoding"] for guess in guesses if guess["encoding"]]
