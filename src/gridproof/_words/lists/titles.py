"""Telling a list from what stands round it: comments, titles, headings, a worksheet's form."""

import re
from collections import Counter
from itertools import pairwise

from . import signs
from .arrangements import takes_turns
from .marks import LISTING, Mark, has_clue, pieces
from .rows import Line, Row, most
from .signs import LESSON, heading, is_clue_like, is_titled, label

MOST_TITLES = 8
_CONTEXT = 50  # A title is judged against this many lines below it.
# EclipseCrossword's comments, Markdown's headings, and banners such as "=== Birds ===".
_COMMENT = r";|(?!.*\t)(?:#+(?: |$)|// |([-=*~])\1++ ?\w.*\1\1$)"
_TAG = r"(?!.*\t)(?:#+[^\W\d]|\[[^\[\]]+\]$)"
_NAME_FIELD = r"(?:Name|Date|NAME|DATE) ?:? ?__"
_FORM = r"(?![a-z])(?:[^\W\d_][^_:：]{0,30}+[:：] ?_{2,}+[_/\s\d]*+)++$"
_CHEER = re.compile(r"[A-Z]\w*+ [a-z][\w ]*+!")
_COLONS = (":", "：")
_CROSSWORD_HEADINGS = {"across", "down"}


def find_comments(texts: list[str]) -> Mark:
    """The pattern of lines to pass over wherever they stand, unless the list is made of them."""
    kinds = [kind for kind in (_COMMENT, _NAME_FIELD) if not all(re.match(kind, t) for t in texts)]
    if not most(re.match(_TAG, text) for text in texts):
        kinds.append(_TAG)
    if not most("__" in text for text in texts):
        kinds.append(_FORM)
    # In a glossary, each word is a subheading above its clue.
    below = [text for above, text in pairwise(texts) if above.startswith("##")]
    glossary = 3 * len(below) >= len(texts) and most(map(signs.is_sentence, below))
    return re.compile(f"{'(?!##)' if glossary else ''}(?:{'|'.join(kinds) or '(?!)'})")


def count_titles(rows: list[Row]) -> int:
    """How many of the first rows stand above the list."""
    count = _preamble(rows)
    for i in range(count, min(len(rows) - 1, MOST_TITLES)):
        if (rows[i].marked or takes_turns(rows[i:])) and not is_titled(rows[i].text):
            break
        if rows[i + 1].line > rows[i].line + 1 and takes_turns(rows[i + 1 :]):
            return i + 1
        if _is_title(rows[i : i + _CONTEXT]):
            count = i + 1
        elif not (count == i > 0 and len(rows) > i + 2 and rows[i + 1].line == rows[i].line + 1):
            break  # One doubtful line may stand between two titles, but no more.
    return count


def find_closing(lines: tuple[Line, ...]) -> int | None:
    """The number of the line where a farewell starts: "Good luck!", or "Thanks," and a name."""
    cheers = sum(text.endswith("!") for _, text in lines[-_CONTEXT:])
    for (above, _), (number, text) in pairwise(lines[-6:]):
        closes = number == lines[-1][0] or text.startswith("Thank")
        cheer = cheers == 1 and closes and _CHEER.fullmatch(text)
        if number > above + 1 and (cheer or signs.SIGN_OFF.fullmatch(text)):
            return number
    return None


def _preamble(rows: list[Row]) -> int:
    """The opening lines that a gap parts from the list, if they are bylines, dates and the like."""
    count, has_fields = 0, False
    for i, (row, below) in enumerate(pairwise(rows[: MOST_TITLES + 1]), 1):
        is_field = label(row.text) in signs.FIELDS
        has_fields = has_fields or is_field
        if not is_field and (row.text[0].islower() or (row.marked and not is_titled(row.text))):
            break
        rest = rows[i:_CONTEXT]
        apart = below.line > row.line + 1 and not _is_double_spaced(rest)
        plainly_list = 4 * sum(each.marked for each in rest) > 3 * len(rest) and len(rest) > 1
        if apart and (has_fields or (plainly_list and not row.marked)):
            count = i
    return count


def _is_double_spaced(rows: list[Row]) -> bool:
    return len(rows) > 1 and not most(b.line == a.line + 1 for a, b in pairwise(rows))


def _is_title(rows: list[Row]) -> bool:
    """Whether the first of the rows is a title for the rest."""
    text, *rest = (row.text for row in rows)
    marks = [row.marked for row in rows[1:]]
    apart = rows[1].line > rows[0].line + 1 and not _is_double_spaced(rows[1:])
    if rows[0].marked:
        if len(pieces(text)) > 2:  # "Week 1: otter, heron, stoat" holds words.
            return False
        only_lesson = bool(LESSON.match(text)) and not any(map(LESSON.match, rest))
        return apart or only_lesson or not any(marks) or text.lower().startswith("title")
    if text.endswith(_COLONS) and text[0].islower() and any(": " in other for other in rest):
        return False  # "otter:" awaits its clue, above "heron: Wades in rivers".
    if is_titled(text):
        return 2 * sum(map(is_titled, rest)) < len(rest)
    capital = text[0].isupper() and most(other[:1].islower() for other in rest)
    if heading(text) in signs.SURE_WORD_HEADINGS:
        return capital or apart or all(marks) or heading(text) not in ("word", "term", "mot")
    entries = rest[MOST_TITLES:] or rest[-2:]  # The lines just below may be titles too.
    longer = text.count(" ") > max(1, *(entry.count(" ") for entry in entries))
    return [apart, all(marks), capital or longer].count(True) >= 2


class Habits:
    """What is usual in a list, and so cannot mark a line out as a heading."""

    def __init__(self, rows: list[Row], numbered: bool) -> None:
        texts = [row.text for row in rows]
        self.numbered = numbered  # Its marks are numbers or bullets, which say more than a clue.
        self.marked = most(row.marked for row in rows)
        self.colon_clues = any(": " in text for text in texts)
        self.colon_ends = most(text.endswith(_COLONS) for text in texts)
        self.titles = 2 * sum(map(is_titled, texts)) >= len(texts)
        self.sentences = most(is_clue_like(row.filled[0]) for row in rows)
        self.across_and_down = {text.lower().rstrip(":") for text in texts} >= _CROSSWORD_HEADINGS
        self.heading_look = _heading_look(rows)


def _look(row: Row) -> str:
    if row.marked or row.text[0].islower():
        return "entry"
    return "capitals" if row.text.isupper() else "capital"


def _heading_look(rows: list[Row]) -> str | None:
    """How the first line of each part looks, if the other lines do not."""
    firsts = [*rows[:1], *(row for above, row in pairwise(rows) if row.line > above.line + 1)]
    look, count = Counter(map(_look, firsts)).most_common(1)[0]
    others = Counter(map(_look, rows)) - Counter(map(_look, firsts))
    usual = look != "entry" and 2 * count > len(firsts) > 1
    return look if usual and 8 * others[look] < others.total() >= len(firsts) else None


def find_headings(rows: list[Row], usual: Habits) -> set[int]:
    """The places in `rows` of the headings between a list's parts, and of remarks after it."""
    headings, above = set(), -1
    for i, row in enumerate(rows):
        after_gap, above = row.line > above + 1, row.line
        if row.marked or not (usual.marked or after_gap or row.text[-1] in ":：.!"):
            continue
        below = rows[i + 1] if i + 1 < len(rows) else None
        if _announces(row, after_gap, usual) or _is_odd_one_out(row.text, below, usual):
            headings.add(i)
    return headings if len(headings) < len(rows) else set()


def _announces(row: Row, after_gap: bool, usual: Habits) -> bool:
    """Whether the line says that it is no word, as "Birds:", "Week 2" and an instruction do."""
    text = row.text
    if text.endswith(_COLONS):
        opens_part = after_gap and not text[0].islower()
        return not usual.colon_ends and (opens_part or not usual.colon_clues)
    if text[0].islower() or has_clue(text) or LISTING.search(text):
        return False
    if text[-1] in ".!" and text.count(" ") > 2 and signs.is_sentence(text):
        return not usual.sentences
    opens_part = after_gap and _look(row) == usual.heading_look
    return opens_part or (is_titled(text) and not usual.titles)


def _is_odd_one_out(text: str, below: Row | None, usual: Habits) -> bool:
    """For an unmarked line in a marked list."""
    if not usual.marked or text[0].islower() or has_clue(text):
        return False
    if below is None:
        closes = (usual.numbered and not usual.sentences) or text.endswith((".", "!"))
        return closes and (is_clue_like(text) or (text.endswith("!") and " " in text))
    crossword = usual.across_and_down and text.lower().rstrip(":") in _CROSSWORD_HEADINGS
    return crossword or (usual.numbered and below.marked)
