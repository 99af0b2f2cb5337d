"""Tell a list's entries from its headings, and find the rows that are neither."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from gridproof._words.languages import script_of
from gridproof._words.wordlist import Item

from . import looks
from .cuts import NEW_SCRIPT, Cut
from .groups import labelled
from .looks import (
    LESSON,
    case_of,
    heading,
    is_clue_like,
    is_listing,
    is_sentence,
    is_titled,
    script,
)
from .marks import CLUE_MARK, find_markers, halves, has_clue, pieces, unmarked
from .options import ReadOptions
from .rows import SAMPLE, Role, Row, Source, most, nearly_all, sample, share

MOST_TITLES = 12
# Each kind of comment is passed over wherever it stands, unless most of the list is of that kind.
_COMMENTS = (
    re.compile(r";(?: |$)|// |<!--|\[[^\[\]]++\]: (?:http|#|<)|([-=*~])\1++ ?\w.*\1\1$"),
    re.compile(r"(?!.*\t)(?:#+[^\W\d]|\[[^\[\]]+\]$)"),
    re.compile(r"(?:Name|Date|NAME|DATE) ?:? ?__"),
)
_FORM_FIELDS = re.compile(r"(?![a-z])(?:[^\W\d_][^_:：]{0,30}+[:：] ?_{2,}+[_/\s\d]*+)++$")
_THREE_CELLS = re.compile(r"[,;]\w[^,;]*+[,;]\w")
_CHEER = re.compile(r"[A-Z]\w*+ [a-z][\w ]*+!")
# These divide lines or belong to markup. A word may hold a hyphen, a slash, a stop or a bracket.
_SIGN = re.compile(r"\w.*?(?:[\t|=<>{}\\]|: |://| [-–—~] |\.{4}).*\w|^[<{]")


def rows_of(source: Source, options: ReadOptions) -> list[Row]:
    """Return a row for each line, with its marker set apart. Comments are headings already."""
    lines = [line for line in source.lines if line[0] > (options.skip or 0)]
    markers = find_markers([text for _, text in lines[:SAMPLE]], options.numbering)
    rows, above = [], lines[0][0] if lines else 0
    for number, typed in lines:
        text = typed if typed.isalpha() else unmarked(typed, markers)
        marker = typed[: len(typed) - len(text)].strip()
        rows.append(Row(number, typed, text.strip(), marker, number > above + 1))
        above = number
    rows = [row for row in rows if row.text]
    if options.skip != 0:
        terms = _glossary_marker(rows)
        texts = [row.typed.strip() for row in sample(rows)]
        kinds = [kind for kind in _COMMENTS if not most(map(kind.match, texts))]
        kinds += [] if most("__" in text for text in texts) else [_FORM_FIELDS]
        titled = not all(row.marker[:1] == "#" for row in rows)
        # Each kind starts with a sign, or has a blank to write on.
        for row in (row for row in rows if not row.typed[0].isalnum() or "__" in row.typed):
            is_heading = row.marker[:1] == "#" and not row.marker[-1].isdecimal() and titled
            has_cells = "\t" in row.typed or (source.is_csv and _THREE_CELLS.search(row.typed))
            is_heading = is_heading and row.marker != terms and not has_cells
            if is_heading or any(kind.match(row.typed.strip()) for kind in kinds):
                row.role = Role.HEADING
    for heading_row, row in pairwise(rows):
        row.after_gap |= heading_row.role is Role.HEADING
    return rows


def _glossary_marker(rows: list[Row]) -> str | None:
    """Return a marker such as "##", if its headings are words with a definition under each."""
    pairs = [(a, b) for a, b in pairwise(rows[:SAMPLE]) if a.marker[:1] == "#"]
    for marker, count in Counter(row.marker for row, _ in pairs).most_common(1):
        texts = [below.text for row, below in pairs if row.marker == marker]
        others = [row.text for row in rows[:SAMPLE] if row.marker[:1] != "#"]
        prose = (most(is_clue_like(halves(t, CLUE_MARK)[0]) for t in ts) for ts in (texts, others))
        labels = Counter(labelled(below)[0] for row, below in pairs if row.marker == marker)
        is_labelled = any(name and 2 * n > count for name, n in labels.items())
        if count > 2 and (is_labelled or (8 * count > len(others) and all(prose))):
            return marker
    return None


def mark_titles(rows: list[Row], is_table: bool) -> None:
    """Make a heading of each row that says it is one: a title, a byline or a farewell."""
    rows = [row for row in rows if not (is_table and row.is_divided)] if len(rows) > 1 else []
    texts = [row.text for row in sample(rows)]
    are_titles = share(map(is_titled, texts)) >= 0.5 and len(texts) > 2 and not is_table
    are_clued = any(": " in text and text[0].islower() for text in texts)
    for i, row in enumerate(rows):
        if are_titles or (
            i and (row.text[0].islower() or row.text.isalpha() or is_sentence(row.text))
        ):
            continue
        text = row.text.strip(",;\t") if is_table else row.text
        if text.endswith((":", "：")):  # "otter:" awaits its clue, among lines like "bee: Hums".
            is_title = not (are_clued and text[0].islower()) and not row.marker[:1].isdecimal()
        elif has_clue(text):
            is_title = text.count(" ") < 8 and bool(LESSON.search(text) or text[:6] == "Title:")
            is_title = is_title and not row.marker and (not i or bool(LESSON.match(text)))
        else:
            is_title = is_titled(text) and len(pieces(text)) < 3 and not (row.marker and i)
        row.role = Role.HEADING if is_title else row.role
    # A byline and a date stand above the first gap, and a farewell stands below the last.
    gaps = [i for i, row in enumerate(rows[:MOST_TITLES]) if row.after_gap and i]
    for start, end in pairwise([0, *gaps]):
        block = [row for row in rows[start:end] if row.role is Role.ENTRY]
        fields = [row for row in block if labelled(row)[0] in looks.FIELDS]
        others = (row for row in block if row not in fields)
        is_entry = any(row.text.islower() or has_clue(row.text) for row in others)
        if block and (not fields or is_entry or (_is_double_spaced(rows) and end == start + 1)):
            break
        for row in block:
            row.role = Role.HEADING
    for i in range(max(1, len(rows) - 5), len(rows)):
        is_last = i == len(rows) - 1 or rows[i].text.startswith("Thank")
        cheers = is_last and _CHEER.fullmatch(rows[i].text) and sum("!" in t for t in texts) < 2
        if rows[i].after_gap and (cheers or looks.SIGN_OFF.fullmatch(rows[i].text)):
            for row in rows[i:]:
                row.role = Role.HEADING


def mark_outside_tables(rows: list[Row]) -> None:
    """Make headings of the lines around Markdown tables. A table with other columns is odd."""
    first = None
    for row, below in pairwise([*rows, rows[-1]]):
        if "|" not in row.typed:
            row.role = Role.HEADING
        elif below.line == row.line + 2 and "|" in below.typed and not _is_double_spaced(rows):
            first = first or row.filled  # A rule stood between the two, so this is a header.
            if row.filled != first and row.after_gap:
                is_alike = len(row.filled) == len(first) == 2 and row.filled[0] == first[0]
                row.role = Role.HEADING if is_alike else Role.ODD


def _is_double_spaced(rows: list[Row]) -> bool:
    return len(rows) > 3 and nearly_all(row.after_gap for row in rows[1:SAMPLE])


def _look(row: Row) -> str:
    if row.is_divided or row.marker:
        return "entry"
    return "letter" if len(row.text) == 1 and row.text.isupper() else case_of(row.text)


class Usual:
    """What most of a list's rows have in common, against which each row is judged."""

    def __init__(self, rows: list[Row], cut: Cut, column: int) -> None:
        some = sample([row for row in rows if row.is_divided or row.cell(column)] or rows)
        self.cut, self.column, self.is_long = cut, column, len(rows) > 4
        self.marked = not cut.delimiter and most(row.marker for row in some)
        self.divided = share(row.is_divided for row in some)
        self.clued = self.divided >= (0.7 if cut.delimiter else 0.5) and not cut.run
        self.has_bare_words = any(row.typed.isalpha() and row.typed.islower() for row in some)
        self.spaced = _is_double_spaced(rows)
        fitting = [row for row in some if not self.lacks(row)] or some
        answers = [(pieces(self.answer(row)) or [""])[0] for row in fitting]
        self.cases = Counter(map(case_of, answers))
        self.scripts = set(map(script, answers))
        self.spaces = median(answer.count(" ") for answer in answers)
        self.has_figures = any(answer[-1:].isdecimal() for answer in answers)
        self.sentences = most(map(is_clue_like, answers))
        # Where a list has parts, the first line of each may have a look that the others lack.
        firsts = Counter(_look(row) for i, row in enumerate(rows) if row.after_gap or not i)
        look, count = firsts.most_common(1)[0]
        others = [_look(row) == look for row in rows[1:] if not row.after_gap] if count > 1 else []
        is_usual = 2 * count > firsts.total() and len(others) >= count and share(others) < 0.125
        self.heading_look = look if is_usual and look in ("capital", "capitals", "letter") else None

    def answer(self, row: Row) -> str:
        return row.cell(self.column) or row.filled[0]

    def lacks(self, row: Row) -> str:
        """Return what the row lacks that most others have, if anything."""
        if self.marked and not row.marker and not (self.clued and row.is_divided):
            return "number or bullet"
        if not self.clued or row.is_divided:
            return ""
        is_left_empty = self.cut.marks and row.text.rstrip("_ ")[-1:] in ",;:=-–—"  # as in "bee -"
        return "" if is_left_empty else "clue"

    def is_unlike(self, row: Row) -> bool:
        """Return whether few answers have the row's capitals, number, script or length."""
        text, own = self.answer(row), not self.lacks(row)
        is_rare = (self.cases[case_of(text)] - own) * 5 < self.cases.total() - own
        is_long = text.count(" ") > self.spaces + 1
        is_rare = is_rare or (text[-1].isdecimal() and not self.has_figures)
        return (is_rare and not text[0].islower()) or is_long or script(text) not in self.scripts

    def is_heading(self, row: Row, above: Row | None, is_apart: bool, is_outside: bool) -> bool:
        """Judge a row. It is apart if a gap follows it, and outside if not between entries."""
        text, lacks = " ".join(row.filled), self.lacks(row)
        follows_heading = above is None or above.role is Role.HEADING
        opens_part = follows_heading or (row.after_gap and not self.spaced)
        if self.cut.delimiter and not (row.cell(self.column) or row.is_divided):
            return True
        if text[0].islower():  # Only the second line of a heading starts with a small letter.
            is_under = above is not None or row.typed[0].isspace()
            return (
                self.marked and is_under and follows_heading and not (row.marker or row.after_gap)
            )
        if not lacks and (row.marker or (row.is_divided and self.clued)):
            return self.marked and not row.marker and is_outside
        is_prose = (is_sentence(text) and text[-1] in ".!") or _CHEER.fullmatch(text)
        if (is_prose and not self.sentences) or (opens_part and _look(row) == self.heading_look):
            return not row.is_divided or (is_outside and not is_listing(text))
        if lacks == "number or bullet":
            return not (is_outside and not follows_heading and not is_clue_like(text))
        if lacks:
            # Where other words have no clue either, this may be one that a phone gave a capital.
            may_be_word = self.has_bare_words and text.isalpha() and text.istitle()
            is_placed = opens_part and not row.marker and bool(above or is_apart or " " in text)
            return (
                is_placed
                or text in ("Across", "Down")
                or (self.is_unlike(row) and (is_outside or opens_part) and not may_be_word)
            )
        if heading(text) in looks.SURE_WORD_HEADINGS or text in ("Name", "Names"):
            return above is None
        is_capital = text[0].isupper() and 2 * self.cases["small"] >= self.cases.total()
        return (
            is_outside and is_apart and not row.is_divided and (is_capital or self.is_unlike(row))
        )

    def oddity(self, row: Row, above: Row | None, is_apart: bool) -> str:
        """Return how a row that is no heading differs from the entries, if it does."""
        lacks = self.lacks(row)
        if lacks == "clue":
            clue = above.cells[-1] if above and above.is_divided and not self.cut.delimiter else ""
            if len(clue) > 35 and clue[-1].isalpha() and _look(row) == "small":
                return "may end the clue above, or be a word"
            is_empty = self.cut.delimiter and above  # In a table, a cell may only be empty.
            is_rare = self.is_long and (self.divided >= 0.8 or not row.marker)
            lacks = lacks if self.is_unlike(row) or (is_rare and not is_empty) else ""
        elif row.is_divided and self.divided < 0.2 and not self.cut.run and self.is_unlike(row):
            return "has a clue, unlike the other lines"
        elif is_apart and (row.after_gap or not above) and _look(row).startswith("capital"):
            return "stands apart, as a heading does" if self.is_long else ""
        return f"has no {lacks}, unlike the other lines" if lacks else ""


def mark_misfits(rows: list[Row], cut: Cut, column: int) -> dict[int, str]:
    """Give a role to each row that is unlike the rest. Return how each odd line differs."""
    usual, problems, has_started = Usual(rows, cut, column), {}, False
    is_plain = not (usual.marked or usual.clued)
    last = next((i for i in reversed(range(len(rows))) if not usual.lacks(rows[i])), 0)
    for i, row in enumerate(rows if len(rows) > 1 else ()):
        is_usual = row.is_divided if usual.clued else is_plain and row.typed.isalpha()
        if has_started and is_usual and not row.after_gap and (row.marker or not usual.marked):
            continue
        above = rows[i - 1] if i else None
        is_apart = i + 1 < len(rows) and rows[i + 1].after_gap and not usual.spaced
        if usual.is_heading(row, above, is_apart, not has_started or i > last):
            row.role = Role.HEADING
        elif problem := usual.oddity(row, above, is_apart):
            row.role, problems[row.line] = Role.ODD, problem
        elif not usual.lacks(row):
            has_started = True
    return problems


def odd_answers(items: list[Item], in_cells: bool) -> dict[int, str]:
    """Return, by its line, each answer that holds what the others do not, and what that is."""
    answers = [item.form or item.text for item in sample(items)]
    spaces = sorted(answer.count(" ") for answer in answers)[(len(answers) - 1) * 3 // 4]
    main, count = Counter(map(script, answers)).most_common(1)[0]
    has_one_script = count > 9 and count >= 0.9 * len(answers) and not in_cells
    has_sentences = most(each.sentence and "__" not in (each.clue or "") for each in sample(items))
    problems = {}
    for item in items:
        text, line = (item.form or item.text)[:200], item.line or 0
        if not text:
            problems[line] = "has a clue but no word"
        elif has_sentences and not item.sentence and "__" in (item.clue or ""):
            problems[line] = (
                "has a gap in its clue and no sentence, so a tab or comma may be missing"
            )
        elif (in_cells and item.clue) or (
            text.isalpha() and script_of(text[0]) == script_of(text[-1]) == main
        ):
            continue
        elif has_one_script and script(text) not in (main, ""):
            problems[line] = "is in another script than the other answers"
        elif _SIGN.search(text) or (not (item.clue or in_cells) and _divides(text)):
            problems[line] = "holds a sign that the other answers do not"
        elif NEW_SCRIPT.search(text) and not in_cells:
            problems[line] = "joins two scripts, unlike the other answers"
        elif text.count(" ") > (7 if item.clue else 3) * (spaces + 1) and is_clue_like(text):
            problems[line] = "is several times as long as the other answers"
    return problems


def _divides(text: str) -> bool:
    """Return whether a line with no clue may be several words, or a word and something else."""
    return bool(re.search(r"\D[,;，、；_#*@~]\s*+\w", text)) and len(pieces(text)) > ("," in text)
