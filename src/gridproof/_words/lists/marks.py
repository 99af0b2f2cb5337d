"""The marks that start a line or divide it, and how to cut a line at them."""

import csv
import re
from itertools import pairwise

from .rows import SAMPLE, Cells, Source, nearly_all

Mark = re.Pattern[str]

NAMED_MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "colon": ":"}
NAMED_MARKS |= {"space": " ", "dash": "-"}
# No comma divides "King, Jr." or "bueno, -a".
COMMA = re.compile(r"[,，、،､](?! ?(?:Jr|Sr|Inc|Ltd|D\.C)\b| -[^\W\d])")
SEMICOLON = re.compile("[;；؛]")
LISTING = re.compile(f"{COMMA.pattern}|{SEMICOLON.pattern}| [•·] ")
COLON = re.compile(r"(?:[:：](?<!\d.)|[:：](?!\d))(?!//)[:：]*")
DASH = re.compile(
    r" ?(?:-{2,}+|—++)| -(?: |$)| –|– | (?<!, )-(?=[^\W\d])|-(?<=[\w)]-) (?!and |or |und |oder )"
)
SIGN = re.compile(r"[=＝]=*>?| (?:[|→]|->) ")
# These bring in a clue even on one line of a list. The look-ahead speeds a search over letters.
CLUE_MARK = re.compile(f"(?=[-–—:： =＝])(?:{COLON.pattern}|{DASH.pattern}|{SIGN.pattern})")

BULLET = re.compile(
    r"\s*+(?:[•◦▪▫‣⁃●○■□◆◇►▶➢➤→✓✔☐☑★☆·・\uf020-\uf0ff]|[-–—*+>](?:\s+\[[ xX]\])?(?=\s|$)"
    r"|#{1,6}(?= )|[-*](?=[^\W\d])|_{2,}+(?= ?\d{1,3}[.)]))\s*"
)
NUMBER = re.compile(r"\s*+(?:[(（\[#]?\d{1,6}(?:[)）\]、．]|\.[-)]|\.(?!\d))|#\d{1,6}\s|[①-⑳])\s*")
# These are numbering only when they count up, which keeps the 7 of "7 Up".
_COUNTER = re.compile(
    r"\s*+(?:\(?(\d{1,6})(?:\s*+[-–—:]\s*(?!\d)|\s+)|\(?([A-Za-z]|[ivx]+|[IVX]+)[.)]\s+"
    r"|([一二三四五六七八九十]{1,2})[、．.]\s*)(?=\S)"
)
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_SEQUENCES = (
    list("abcdefghijklmnopqrstuvwxyz"),
    ["x" * tens + ones for tens in range(4) for ones in _ONES][1:],
    [*"一二三四五六七八九十", *("十" + ones for ones in "一二三四五六七八九"), "二十"],
)
# JSON, perhaps in a code block or below comments, or a program's list: words = ['owl', 'wren']
JSON = re.compile(
    r"""(?:\s*+(?:```|//).*+\n)*+\s*+(?:\w++ = )?"""
    r"""(?=[\[{]\s*+(?:[\[{]\s*+)?(["'])|[\[{]\s*+[\]}]\s*$)"""
)
_DIVIDERS = (*",，、،､;；؛\t|", " / ", " - ", " – ", " — ", " • ", " · ")
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”')
_ENCLOSED = re.compile(r'"[^"]*"|“[^“”]*”|\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]')
_OPENING = re.compile(r'["“(（\[]')


def counts_up(marks: list[str]) -> bool:
    """Return whether the marks count up, from the start or else for four marks or more."""
    if len(marks) < 2:
        return False
    if not all(mark.isdecimal() and len(mark) < 7 for mark in marks):
        return any([mark.lower() for mark in marks] == each[: len(marks)] for each in _SEQUENCES)
    steps = list(pairwise(map(int, marks)))
    starts = steps[0][0] < 2 or (len(marks) > 3 and steps[0][0] < 1000)
    return starts and steps[0][1] > steps[0][0] and nearly_all(b in (a + 1, 1) for a, b in steps)


def find_markers(texts: list[str], numbering: bool | None) -> tuple[Mark, ...]:
    """Return the bullets and numbering that the texts start with, in the order to take them off."""
    markers = [BULLET]
    if numbering is not False:
        bare = [unmarked(text, (BULLET,)) for text in texts]
        numbers = sum(bool(NUMBER.match(text)) for text in bare)
        counters = [match[match.lastindex or 0] for match in map(_COUNTER.match, bare) if match]
        if numbering or numbers > 2 or 2 * numbers >= len(texts) or len(texts) == SAMPLE:
            markers.append(NUMBER)
        if (
            counters
            and numbers < len(counters)
            and (numbering or (2 * len(counters) >= len(texts) and counts_up(counters)))
        ):
            markers.append(_COUNTER)
    return tuple(markers)


def unmarked(text: str, markers: tuple[Mark, ...]) -> str:
    for marker in markers:
        if match := marker.match(text):
            text = text[match.end() :]
    return text


def unquoted(text: str) -> str:
    text = text.strip()
    match = _QUOTED.fullmatch(text) if text[:1] in '"“' else None
    return (match[1] or match[2]).strip() if match else text


def _masked(text: str) -> str:
    """Blank out the inside of quotation marks and brackets, since no mark there divides."""
    return _ENCLOSED.sub(lambda it: it[0][0] + "x" * (len(it[0]) - 2) + it[0][-1], text)


def fields(text: str, delimiter: str) -> list[str]:
    """Return the cells of a line of CSV. A quotation mark that is never closed stays as text."""
    try:
        rows = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
        return next(rows) if '"' in text else text.split(delimiter)
    except (csv.Error, ValueError):
        return text.split(delimiter)


def split(text: str, mark: Mark) -> Cells:
    """Cut the text at every mark."""
    if not _OPENING.search(text):
        return tuple(map(str.strip, mark.split(text)))
    cuts = [(0, 0), *(match.span() for match in mark.finditer(_masked(text))), (len(text), 0)]
    return tuple(unquoted(text[end:start]) for (_, end), (start, _) in pairwise(cuts))


def pieces(text: str, mark: Mark = LISTING) -> list[str]:
    return list(filter(None, split(text, mark)))


def halves(text: str, *marks: Mark) -> tuple[str, str]:
    """Cut once, at the first of the marks that the text has. The second half may be nothing."""
    for mark in marks:
        match = mark.search(text, 1)
        if match and _OPENING.search(text, 0, match.start()):
            match = mark.search(_masked(text), 1)
        if match:
            return unquoted(text[: match.start()]), unquoted(text[match.end() :])
    return unquoted(text), ""


def has_clue(text: str) -> bool:
    return bool(halves(text, CLUE_MARK)[1])


def require_short(text: str, source: Source, separator: str | None = None) -> None:
    """Refuse a text past the limits before it is divided, since its parts take far more memory."""
    given = NAMED_MARKS.get(separator or "comma", separator or ",")
    lines = text.count("\n") + (not text.endswith("\n"))
    # Every word or cell ends at a divider or at the end of its line.
    source.require_within_limits(lines, lines + sum(map(text.count, {*_DIVIDERS, given})))
