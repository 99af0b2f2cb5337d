"""Turn bytes into text."""

import codecs
import re

from gridproof._base.errors import InputError, listing

from .languages import LANGUAGES

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NAMES = {"cp932": "Shift-JIS", "cp949": "EUC-KR", "cp950": "Big5"}


def _label(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _NAMES.get(name) or re.sub("^CP(?=125|874)", "Windows-", name.upper())


def decode(
    data: bytes, source: str, encoding: str | None = None, language: str | None = None
) -> tuple[str, str]:
    """Return the text and, if its code page was guessed, a remark on the words affected."""
    is_guess = False
    if not encoding:
        import chardet  # It is slow to load, and words that are typed never need it.

        # A short list fits many code pages, so only the usual ones are offered.
        known = LANGUAGES.get(language or "")
        languages = [known] if known else LANGUAGES.values()
        pages = [page for each in languages for page in each.codepages]
        guess = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings={*_UNICODE, *pages},
            no_match_encoding=pages[0] if known and pages else "utf-8",
            compat_names=False,
        )
        # It names no encoding for a list that starts with "BMW", as a bitmap does.
        encoding = guess["encoding"] or "utf-8"
        is_guess = encoding not in _UNICODE
    try:
        text = data.decode(encoding).lstrip("\ufeff")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{source}, line {line}: this is not {_label(encoding)} text. "
            "Name the right `encoding`, or save the file as UTF-8."
        ) from None
    if not is_guess:
        return text, ""
    words = dict.fromkeys(word for word in re.split(r"[\s,;|]+", text) if not word.isascii())
    return text, (
        f"read {listing(words, 4)} as {_label(encoding)}, which is a guess "
        "(if that looks wrong, give `language` or `encoding`)"
    )
