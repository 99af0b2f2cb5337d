"""Passing over what stands round a list (titles, headings, a worksheet's form), and saying so."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .account import Account
from .marks import LISTING, has_clue, pieces
from .rows import Line, most, sample
from .signs import COMMON_WORDS, WORD_HEADINGS, heading, is_clue_like, is_titled, names_a_lesson

MOST_TITLES = 8
CONTEXT = 50  # A title is judged against this many lines below it.
# EclipseCrossword starts its comments with a semicolon; Markdown its headings with #.
_COMMENT = re.compile(r";|#+(?: |$)")
_FORM_FIELDS = re.compile(r"(?:[^\W\d_][^_:：]{0,30}+[:：] ?_{2,}+[_/ \d]*+)++")
_NAME_FIELD = re.compile("(?:name|date) ?:? ?__", re.IGNORECASE)
_COLONS = (":", "：")
_CROSSWORD_HEADINGS = {"across", "down"}


def pass_over(texts: Iterable[str], account: Account) -> None:
    account.titles.extend(filter(None, (text.lstrip("#; ") for text in texts)))


def is_comment(text: str) -> bool:
    return text[0] in ";#" and bool(_COMMENT.match(text))


def _is_form(text: str) -> bool:
    """As "Name: ____ Date: ____" is."""
    if "__" not in text or text[0].islower():
        return False
    return bool(_NAME_FIELD.match(text) or _FORM_FIELDS.fullmatch(text))


def without_comments(lines: list[Line], account: Account) -> list[Line]:
    """Without comments, Markdown headings and form fields, unless the list is made of them."""
    if account.settings.skip == 0:
        return [(number, text.removeprefix("# ")) for number, text in lines]
    found = {number: text for number, text in lines if is_comment(text)}
    blanks = {number: text for number, text in lines if "__" in text}
    # Where every word has a blank after it, only "Name" and "Date" tell the form from the list.
    is_form = _NAME_FIELD.match if 2 * len(blanks) > len(lines) else _is_form
    found |= {number: text for number, text in blanks.items() if is_form(text)}
    if not found or len(found) == len(lines):
        return lines
    pass_over((found[number] for number in sorted(found)), account)
    return [line for line in lines if line[0] not in found]


def count_titles(lines: list[Line], marked: list[bool]) -> int:
    """`marked` tells the lines that look like the list proper: numbered, or with a clue."""
    count = 0
    for i, (_, text) in enumerate(lines[:-1][:MOST_TITLES]):
        if marked[i] and not is_titled(text):
            break
        if _is_title(lines[i : i + CONTEXT], marked[i : i + CONTEXT]):
            count = i + 1
        elif not (count == i > 0 and _runs_on(lines[i : i + 3])):
            break  # One doubtful line may stand between two titles, but no more.
    return count


def _runs_on(lines: list[Line]) -> bool:
    """Whether the first line has another right below it, and the list goes on after that."""
    return len(lines) > 2 and lines[1][0] == lines[0][0] + 1


def _is_title(lines: list[Line], marked: list[bool]) -> bool:
    """Whether the first of the lines is a title for the rest."""
    text, *rest = sample(lines)
    set_apart, above_list = _is_set_apart(lines), all(marked[1:])
    if marked[0]:
        if len(pieces(text)) > 2:  # "Week 1: otter, heron, stoat" holds words.
            return False
        only_lesson = names_a_lesson(text) and not any(map(names_a_lesson, rest))
        return set_apart or only_lesson or not any(marked[1:]) or text.lower().startswith("title")
    if _awaits_its_clue(text, _has_colon_clues(rest)):
        return False
    if is_comment(text):
        return True
    if is_titled(text):
        return 2 * sum(map(is_titled, rest)) < len(rest)
    capital = text[0].isupper() and most(other[:1].islower() for other in rest)
    if heading(text) in WORD_HEADINGS - COMMON_WORDS:
        return capital or set_apart or above_list or heading(text) not in ("word", "term", "mot")
    signs = [set_apart, above_list, capital or _is_longer(text, rest)]
    return sum(signs) >= 2


def _is_set_apart(lines: list[Line]) -> bool:
    """Whether an empty line follows the first, in a list that is not double-spaced."""
    first, *others = (below - above > 1 for (above, _), (below, _) in pairwise(lines))
    return first and most(not gap for gap in others)


def _is_longer(text: str, rest: list[str]) -> bool:
    entries = rest[MOST_TITLES:] or rest[-2:]  # The lines just below may be titles too.
    return text.count(" ") > max(1, *(entry.count(" ") for entry in entries))


def _has_colon_clues(texts: list[str]) -> bool:
    return any(": " in text for text in texts)


def _awaits_its_clue(text: str, colon_clues: bool) -> bool:
    """As "otter:" does, above "heron: Wades in rivers"."""
    return colon_clues and text.endswith(_COLONS) and text[0].islower()


class _Habits(NamedTuple):
    """What is usual in a list, and so cannot mark a line out as a heading."""

    marked: bool  # most lines have a number or a clue
    colon_clues: bool
    colon_ends: bool
    titles: bool
    sentences: bool
    across_and_down: bool


def _habits(lines: list[Line], marked: list[bool]) -> _Habits:
    texts = sample(lines)
    return _Habits(
        marked=most(marked),
        colon_clues=_has_colon_clues(texts),
        colon_ends=most(text.endswith(_COLONS) for text in texts),
        titles=2 * sum(map(is_titled, texts)) >= len(texts),
        sentences=most(map(is_clue_like, texts)),
        across_and_down={text.lower().rstrip(":") for text in texts} >= _CROSSWORD_HEADINGS,
    )


def find_headings(lines: list[Line], marked: list[bool], numbered: bool) -> dict[int, str]:
    """The headings between a list's parts and the remark after it, by their place in `lines`.

    With `numbered`, the marks are numbers or bullets, which say more than a clue does.
    """
    usual = _habits(lines, marked)
    headings, above = {}, -1
    for i, (number, text) in enumerate(lines):
        after_gap, above = number - above > 1, number
        if marked[i] or not (usual.marked or after_gap or text.endswith(_COLONS)):
            continue
        following = marked[i + 1] if i + 1 < len(lines) else None
        if _announces(text, after_gap, usual) or _is_odd_one_out(text, following, numbered, usual):
            headings[i] = text
    return headings if len(headings) < len(lines) else {}


def _announces(text: str, after_gap: bool, usual: _Habits) -> bool:
    """Whether the line says that it is a heading, as "Birds:" and "Week 2" do."""
    if text.endswith(_COLONS):
        opens_part = after_gap and not text[0].islower()
        return not usual.colon_ends and (opens_part or not usual.colon_clues)
    if usual.titles or text[0].islower() or not is_titled(text):
        return False
    return not (has_clue(text) or LISTING.search(text))


def _is_odd_one_out(text: str, following: bool | None, numbered: bool, usual: _Habits) -> bool:
    """An unmarked line in a marked list. `following` is whether the next is marked, if any is."""
    if not usual.marked or text[0].islower() or has_clue(text):
        return False
    if is_comment(text) or _is_form(text):
        return True
    if following is None:
        closes = (numbered and not usual.sentences) or text.endswith((".", "!"))
        return closes and (is_clue_like(text) or (text.endswith("!") and " " in text))
    crossword = usual.across_and_down and text.lower().rstrip(":") in _CROSSWORD_HEADINGS
    return crossword or (numbered and following)
