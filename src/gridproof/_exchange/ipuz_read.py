"""Opening an .ipuz file, and telling its kind."""

import re

from gridproof._core.errors import quoted
from gridproof._files.documents import parse_json
from gridproof._kinds.crossword.exchange.ipuz import read_crossword
from gridproof._kinds.wordsearch.exchange.ipuz import read_wordsearch

from .ipuz_file import IpuzFile
from .refusals import Imported, damaged, unsupported
from .values import array, record, text

_READERS = {
    "crossword": read_crossword,
    "crossword/crypticcrossword": read_crossword,
    "wordsearch": read_wordsearch,
}
_STANDARD_KIND = re.compile(r"https?://(?:www\.)?ipuz\.org/([^#]*)")


def read_ipuz(data: bytes, source: str) -> Imported:
    fields = record(parse_json(_unwrapped(data), source), "the file")
    listed = fields.get("kind")
    kinds = [
        text(k, "kind") for k in ([listed] if isinstance(listed, str) else array(listed, "kind"))
    ]
    standard = [match[1].strip("/") for kind in kinds if (match := _STANDARD_KIND.match(kind))]
    if not kinds:
        raise damaged("it does not say what kind of puzzle it is")
    for kind in standard or kinds:
        if kind not in _READERS:
            raise unsupported(f"a puzzle of the kind {quoted(kind)}")
    file = IpuzFile(fields)
    if standard and len(standard) < len(kinds):
        file.left.add("the rules of a custom puzzle kind")
    return _READERS[(standard or kinds)[0]](file)


def _unwrapped(data: bytes) -> bytes:
    """Version 1 files are JSONP: `ipuz({...})`."""
    if call := re.match(rb"(?:\xef\xbb\xbf)?\s*\w+\s*\(", data):
        return data[call.end() :].rstrip(b"; \t\r\n").removesuffix(b")")
    return data
