"""Telling tabs and gaps that make columns from those that only line things up."""

import re

from .marks import LISTING, has_clue
from .rows import most

_HEAD = 50_000  # characters that are looked at
# Word's nested bullets paste as these letters.
_WORD_BULLET = re.compile(r"(?m)^[ \t]*+[o§Ø]\t")
_MARKER = re.compile(r"^(?:[^\w\s]{1,2}|\(?\w{1,3}[.)])\s+")
_TAB_BETWEEN = re.compile(r"[^\s:,;–—-] *+\t\s*+[^\s–—-]")
# A row of dots or a run of spaces. A narrow one may be a slip, or divide a Japanese name.
_DOTS = r" ?(?:\.{4,}+|…{2,}+) ?"
_GAP = re.compile(rf"[ \xa0\u3000]{{2,}}+|\u3000|{_DOTS}")
_WIDE_GAP = re.compile(rf"[ \xa0\u3000]{{3}}|{_DOTS}")


def with_plain_bullets(text: str) -> str:
    if "\t" not in text:
        return text
    plain, count = _WORD_BULLET.subn("• ", text)
    return plain if count > 1 else text


def _bare_lines(text: str) -> list[str]:
    """The first lines without their bullets or numbers, after each of which Word puts a tab."""
    lines = filter(None, map(str.strip, text[:_HEAD].split("\n")))
    return [_MARKER.sub("", line) for line in lines]


def has_tabs(text: str) -> bool:
    """Whether tabs stand between things, and not just after a number or a colon."""
    if "\t" not in text:
        return False
    lines = _bare_lines(text)
    tabbed = sum(bool(_TAB_BETWEEN.search(line)) for line in lines)
    return tabbed > 0 and (3 * tabbed >= len(lines) or not re.search(r": | [-–—] |,", text))


def has_gaps(text: str) -> bool:
    """Whether most lines are set in columns with spaces or dots."""
    return most(map(_is_gapped, _bare_lines(text)))


def _is_gapped(line: str) -> bool:
    if not (_WIDE_GAP.search(line) or len(_GAP.findall(line)) > 1) or "__" in line:
        return False
    first = _GAP.split(line, 1)[0]
    return not (has_clue(line) or LISTING.search(first))


def gaps_as_tabs(text: str) -> str:
    lines = (_MARKER.sub(_closed_up, line.strip()) for line in text.split("\n"))
    return _GAP.sub("\t", "\n".join(lines))


def _closed_up(marker: re.Match[str]) -> str:
    return marker.group().rstrip() + " "


def with_single_tabs(text: str) -> str:
    """Undo tabs that only line things up, and Quizlet's cards run together with semicolons."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1 and lines[0].count("\t") > 1:
        cards = lines[0].strip().rstrip(";").split(";")
        if all(card.count("\t") == 1 for card in cards):
            return "\n".join(cards)
    uneven = len({line.rstrip().count("\t") for line in lines if "\t" in line.strip()}) > 1
    if uneven and max(sum(map(bool, map(str.strip, line.split("\t")))) for line in lines) == 2:
        return re.sub(r"(?m)^[ \t]+", "", re.sub(r"\t[ \t]*", "\t", text))
    return text
