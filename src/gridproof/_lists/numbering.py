"""Taking bullets and numbering off the start of lines, but not the 7 of "7 Up"."""

import re
from itertools import compress, pairwise

from gridproof._language.wordlist import Item

from .account import Account

_BULLET = re.compile(
    r"(?:[•◦▪▫‣⁃●○■□◆◇►▶➢➤→✓✔☐☑★☆·・\uf020-\uf0ff]|[-–—*+>](?:\s+\[[ xX]\])?(?=\s)"
    r"|[-*](?=[^\W\d])|_{2,}+(?= ?\d{1,3}[.)]))\s*(?=\S)"
)
# Unmistakable when most lines have one.
_NUMBER = re.compile(
    r"(?:[(（\[#]?\d{1,6}(?:[)）\]、．]|\.[-)]|\.(?!\d))|#\d{1,6}\s|[①-⑳])\s*(?=\S)"
)
# These are numbering only when they count up.
_COUNTER = re.compile(
    r"\(?(\d{1,6})(?:\s*[-–—:]\s*(?!\d)|\s+)(?=\S)|\(?([A-Za-z]|[ivx]+|[IVX]+)[.)]\s+(?=\S)"
    r"|([一二三四五六七八九十]{1,2})[、．.]\s*(?=\S)"
)
_NUMBER_MARK = re.compile(r"\(?\d{1,6}[.)]")
_NEXT_NUMBER = re.compile(r"[,;]?[ ,;](?=\d{1,3}[.)] ?[^\W\d])")
_ROMAN = [
    tens + ones
    for tens in ("", "x", "xx", "xxx")
    for ones in ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
]
_CHINESE = [*"一二三四五六七八九十", *("十" + ones for ones in "一二三四五六七八九"), "二十"]


def is_number_mark(text: str) -> bool:
    """Whether the text is just "4." or "4)"."""
    return bool(_NUMBER_MARK.fullmatch(text))


def is_numbered(text: str) -> bool:
    return bool(_NUMBER.match(text))


def counts_up(marks: list[str]) -> bool:
    if len(marks) < 2:
        return False
    if all(mark.isdecimal() and len(mark) < 7 for mark in marks):
        numbers = list(map(int, marks))
        return (
            numbers[0] <= 1
            and all(b in (a + 1, 1) for a, b in pairwise(numbers))
            and numbers[1] > numbers[0]
        )
    lower = [mark.lower() for mark in marks]
    alphabet = [chr(ord("a") + i) for i in range(min(26, len(marks)))]
    return lower in (alphabet, _ROMAN[1 : len(marks) + 1], _CHINESE[: len(marks)])


def strip_markers(texts: list[str], account: Account) -> tuple[list[str], list[bool]]:
    """The texts without their markers, and which of them had one."""
    wanted = account.settings.numbering
    marked = [False] * len(texts)
    for pattern in (_BULLET,) if wanted is False else (_BULLET, _NUMBER, _COUNTER):
        ends = [match.end() if match else 0 for match in map(pattern.match, texts)]
        found = list(compress(texts, ends))
        if found and (wanted or _are_markers(pattern, found, len(texts))):
            account.decided("bulleted" if pattern is _BULLET else "numbered")
            texts = [text[end:] for text, end in zip(texts, ends, strict=True)]
            marked = [was or end > 0 for was, end in zip(marked, ends, strict=True)]
            if pattern is _NUMBER:
                break
    return texts, marked


def _are_markers(pattern: re.Pattern[str], found: list[str], total: int) -> bool:
    """Whether the pattern, which starts the `found` texts, is a marker and not part of a word."""
    common = 2 * len(found) >= total
    if pattern is _COUNTER:
        matches = filter(None, map(pattern.match, found))
        return common and counts_up([match[match.lastindex or 0] for match in matches])
    return pattern is _BULLET or common or len(found) > 2


def with_plain_texts(items: list[Item], account: Account) -> list[Item]:
    texts, marked = strip_markers([item.text for item in items], account)
    if not any(marked):
        return items
    return [Item(text, item.clue, item.line) for item, text in zip(items, texts, strict=True)]


def split_run(line: str) -> list[str]:
    """Several numbered words on one line, as "1. otter 2. heron"; else just the line."""
    parts = _NEXT_NUMBER.split(line)
    if len(parts) == 1 or not is_numbered(line):
        return [line]
    numbers = [int(match.group()) for part in parts if (match := re.search(r"\d{1,6}", part))]
    rising = len(numbers) == len(parts) and all(a < b for a, b in pairwise(numbers))
    return parts if rising and not re.search(r": | [-–—] ", line) else [line]
