"""Give each entry one row, where a line holds several entries or an entry takes several lines."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, zip_longest

from . import looks
from .cuts import Cut, is_one_run
from .looks import differ_in_script, heading, is_clue_like, is_listing, is_sentence
from .marks import CLUE_MARK, COMMA, LISTING, SEMICOLON, halves, has_clue, pieces
from .rows import (
    SAMPLE,
    Choice,
    Doubt,
    Role,
    Row,
    entries,
    most,
    nearly_all,
    sample,
    share,
    squeezed,
)

Family = tuple[Row, list[Row]]  # a row, and the rows that belong under it

_RUN_MARK = re.compile(" [-–—/|] ")
_NEXT_NUMBER = re.compile(r"[,;]?[\s,;]\d{1,3}[.)]\s*+(?=[^\W\d])")
_NOTE_MARKER = re.compile(r"^(?:[a-z][.)]|:) ")
_NOTE_LABELS = looks.CLUE_HEADINGS | looks.NOTE_HEADINGS | {"part of speech"}
_INITIALS = {"q": "question", "a": "answer"}


def labelled(row: Row) -> tuple[str, str]:
    """Return "example" and the rest of "Example: She is shy", or no label and the whole text."""
    text = _NOTE_MARKER.sub("", squeezed(row.text))
    name, rest = halves(text, CLUE_MARK)
    return (_INITIALS.get(heading(name), heading(name)), rest) if rest else ("", text)


def _with_cells(row: Row, *cells: str) -> Row:
    text = "\t".join(map(squeezed, cells)).rstrip()
    return replace(row, typed=text, text=text)


def unfolded(rows: list[Row], clues: bool | None) -> list[Row]:
    """Return the rows, with a new one for each entry of a line that holds several."""
    listed = entries(rows)
    if len(listed) == 2 and clues is not False:  # The clues may be in a row below their words.
        words, below = (row.typed.split("\t") for row in listed)
        if len(words) > 2 and all(words + below) and _take_turns(words, below):
            pairs = zip_longest(words, below, fillvalue="")
            others = [row for row in rows if row.role is not Role.ENTRY]
            return others + [_with_cells(listed[0], *pair) for pair in pairs]
    numbered = any(row.marker and _NEXT_NUMBER.search(row.text) for row in sample(listed))
    labels = [_has_label(row.text, clues) for row in listed[:SAMPLE] if has_clue(row.text)]
    has_labels = not clues and share(labels) >= 0.5
    if not (numbered or has_labels or len(listed) == 1):
        return rows
    found = []
    for row in rows:
        if row.role is not Role.ENTRY:
            parts = []
        elif has_labels and _has_label(row.text, clues):
            name, rest = halves(squeezed(row.text), CLUE_MARK)
            found.append(replace(row, text=name, role=Role.HEADING))
            parts = pieces(rest)
        elif len(listed) == 1 and not row.marker:
            parts = _parts_of_only_line(row.text, clues)
        elif has_clue(row.text) or not (row.marker or (has_labels and is_listing(row.text, 2))):
            parts = []
        else:
            parts = pieces(row.text, _NEXT_NUMBER if row.marker else LISTING)
        found += [replace(row, typed=part, text=part) for part in parts] if parts[1:] else [row]
    return found


def _parts_of_only_line(text: str, clues: bool | None) -> list[str]:
    cards = pieces(text, SEMICOLON)  # Quizlet can put all its cards on one line.
    divided = (c.count("\t") == 1 or CLUE_MARK.search(c) or COMMA.search(c) for c in cards)
    if len(cards) > 1 and clues is not False and all(divided):
        return cards
    return pieces(text, _RUN_MARK) if not clues and is_one_run([text], _RUN_MARK) else []


def _has_label(text: str, clues: bool | None) -> bool:
    """Return whether the text is words after a label, as "Week 1: owl, bee" is."""
    if not LISTING.search(text) or "\t" in text:
        return False
    name, rest = halves(text, CLUE_MARK)
    if clues is False and name[:1].isupper() and rest[:1].islower() and f"{name} -" not in text:
        return is_listing(rest, 2)  # as in "Birds: owl, wren"
    is_heading = heading(name) in looks.SURE_WORD_HEADINGS and is_listing(rest)
    return is_heading or (
        looks.is_titled(name) and is_listing(rest, 2) and not is_clue_like(pieces(rest)[0])
    )


def folded(rows: list[Row], cut: Cut, clues: bool | None) -> tuple[list[Row], str]:
    """Return one row for each entry, and what was joined. The rows passed in get their roles."""
    if len(rows) < 3:
        return rows, ""
    if clues is not False and (records := _records(rows)):
        return records, "each line is labelled"
    families = _families(rows, may_wrap=not cut.is_weak)
    start = len(rows) % 2  # The odd line out would be a title.
    may_be_turns = clues is not False and len(families) > 0.9 * len(rows)
    if may_be_turns and _are_in_turns(rows[start:], clues):
        for row in rows[:start]:
            row.role = Role.ODD if row.text.islower() else Role.HEADING
        return in_turns(rows[start:]), "words and clues take turns"
    return _joined(families, clues), "the lines under an entry belong to it"


def _are_in_turns(rows: list[Row], clues: bool | None) -> bool:
    """Return whether words and clues plainly take turns. Raise a doubt if they only may."""
    firsts, seconds = ([row.text for row in rows[i:SAMPLE:2]] for i in (0, 1))
    if len(seconds) > 2 and (_take_turns(firsts, seconds) or _take_turns(seconds, firsts)):
        return True
    if len(seconds) < 4 or clues or most(map(has_clue, firsts)):
        return False
    if _alternate_in_language(rows):
        return True
    in_twos = all(row.after_gap == (i % 2 == 0) for i, row in enumerate(rows[1:SAMPLE], 1))
    fewer, more = sorted(sum(not text.isascii() for text in side) for side in (firsts, seconds))
    changes = share(differ_in_script(a.text, b.text) for a, b in pairwise(rows[:SAMPLE]))
    if in_twos or changes > 0.6 or more > 3 + 10 * fewer or looks.differ(firsts, seconds):
        skip = {"skip": rows[0].line - 1} if rows[0].line > 1 else {}
        problem = "and the next line could be a word and its clue, or two words"
        choices: list[Choice] = [{"separator": "line", "clues": True, **skip}, {"clues": False}]
        raise Doubt(rows[0].line, problem, choices)
    return False


def _alternate_in_language(rows: list[Row]) -> bool:
    """Return whether the list is long, and the same lines of each pair are English all along it."""
    parts = ([row.text for row in rows[i : i + 40]] for i in range(0, len(rows) - 20, 40))
    gaps = (looks.english_share(part[::2]) - looks.english_share(part[1::2]) for part in parts)
    first = next(gaps, 0)
    return len(rows) > 40 and abs(first) > 0.6 and all(gap / first > 0.6 for gap in gaps)


def in_turns(rows: list[Row]) -> list[Row]:
    """Return a row for each two lines, which are a word and its clue."""
    clues = (_NOTE_MARKER.sub("", row.text) for row in rows[1::2])
    return [_with_cells(row, row.text, next(clues, "")) for row in rows[::2]]


def _take_turns(words: list[str], clues: list[str]) -> bool:
    """Return whether the first texts are plainly words, and the second their clues."""
    if most(has_clue(word) or len(pieces(word)) > 1 for word in words):
        return False
    if nearly_all(map(differ_in_script, words, clues)):
        return nearly_all(not differ_in_script(words[0], word) for word in words)
    return share(map(is_clue_like, words)) < 0.2 and share(map(is_clue_like, clues)) >= 0.75


def _records(rows: list[Row]) -> list[Row]:
    """Return a table of lines like "Word: brisk" and "Meaning: quick", or else nothing."""
    names = Counter(labelled(row)[0] for row in rows[:SAMPLE])
    first = labelled(rows[0])[0]
    recurring = {name for name, count in names.items() if count > 1}
    if 5 * names.pop("", 0) > names.total() or len(recurring - {""}) < 2 or first not in names:
        return []
    if recurring.isdisjoint(looks.WORD_HEADINGS):
        return []
    records: list[tuple[Row, dict[str, str]]] = []
    for row in rows:
        name, value = labelled(row)
        if name == first:
            records.append((row, {}))
        if name not in names or name in records[-1][1]:
            row.role = Role.ODD
        records[-1][1].setdefault(name, value)
    table = (_with_cells(row, *(cells.get(name, "") for name in names)) for row, cells in records)
    return [_with_cells(rows[0], *names), *table]


def _families(rows: list[Row], may_wrap: bool) -> list[Family]:
    """Group the rows. One belongs to the row above if its form or its place says so.

    It is indented or quoted, or has a label that recurs ("Example: ..."), or ends a wrapped clue,
    or is on the same card: a few lines after a gap or a heading, of which the first is a word.
    """
    labels = Counter(labelled(row)[0] for row in rows[:SAMPLE] if not row.text.isalpha())
    often = max(3, len(rows[:SAMPLE]) / 10)
    recurring = {
        name for name, n in labels.items() if n > (1 if name in _NOTE_LABELS else often)
    } - {""}
    heads = len(rows[:SAMPLE]) - sum(labels[name] for name in recurring)
    recurring = {name for name in recurring if labels[name] <= 1.5 * heads}
    starts = [i for i, row in enumerate(rows[:SAMPLE]) if row.after_gap or not i]
    cards = [[row.text for row in rows[i:j]] for i, j in pairwise([*starts, SAMPLE])]
    on_cards = len(cards) > 2 and share(map(_is_card, cards)) >= 0.75
    families: list[Family] = [(rows[0], [])]
    for row in rows[1:]:
        head = families[-1][0]
        row.is_labelled = bool(recurring) and labelled(row)[0] in recurring
        if head.marker[:1] == "#":
            is_under = row.marker[:1] != "#"
        elif on_cards or row.typed.isalpha() or (row.typed[0].isdecimal() and not row.is_labelled):
            is_under = on_cards and not row.after_gap
        else:
            is_under = (
                _indent(row) > _indent(head) + 1
                or (row.marker == ">" != head.marker or row.text.startswith(": "))
                or row.is_labelled
                or (
                    may_wrap
                    and _may_end_a_clue(row)
                    and " " in row.text
                    and _is_long_entry(head.text)
                )
            )
        if is_under:
            families[-1][1].append(row)
        else:
            families.append((row, []))
    return families


def _indent(row: Row) -> int:
    text = row.typed[:100].expandtabs(4)
    return len(text) - len(text.lstrip())


def _is_card(texts: list[str]) -> bool:
    word, *rest = texts
    plain = not (is_clue_like(word) or looks.is_titled(word) or CLUE_MARK.search(word))
    has_prose = any(is_clue_like(text) and not is_listing(text) for text in rest)
    return plain and len(rest) < 5 and has_prose and not most(map(_is_entry, rest))


def _is_entry(text: str) -> bool:
    """Return whether the text is a word with its own clue, and not a note with a label."""
    word, clue = halves(squeezed(text), CLUE_MARK)
    return bool(clue) and heading(word) not in _NOTE_LABELS and not is_sentence(word)


def _is_long_entry(text: str) -> bool:
    return len(text) > 60 and has_clue(text)


def _may_end_a_clue(row: Row) -> bool:
    is_bare = not (row.marker or row.after_gap or _NOTE_MARKER.match(row.text))
    return is_bare and row.text[:1].islower() and not has_clue(row.text)


def _joined(families: list[Family], clues: bool | None) -> list[Row]:
    """Return the entries. A bare head is a word if most are defined, and else heads an outline."""
    bare = [below for head, below in families if below and not has_clue(head.text)]
    defined = sum(map(_defines, bare))
    defines = clues is not False and defined > 1 and 2 * defined >= len(families)
    rows = []
    for head, below in families:
        if below and (defines or has_clue(head.text)):
            rows += _with_notes(head, below)
            continue
        if len(below) > 1 and len(families) > 1 and not _defines(below):
            head.role = Role.HEADING
        rows += [head, *below]
    return rows


def _defines(below: list[Row]) -> bool:
    """Return whether the rows under a word are about it, and are not words themselves."""
    texts = [row.text for row in below]
    if any(row.is_labelled for row in below):
        return True
    if not texts or most(map(_is_entry, texts)) or most(map(is_listing, texts)):
        return False
    return len(texts) == 1 or looks.mostly_clues(texts[-2:]) or is_sentence(texts[0])


def _with_notes(head: Row, below: list[Row]) -> list[Row]:
    """Return the head with the clue and the example from its notes, and any entries under it."""
    is_clued, others = has_clue(head.text), []
    notes: list[Row] = []
    for row in below:
        name, note = labelled(row)
        if is_clued and not notes and _may_end_a_clue(row) and (" " in note or len(head.text) > 40):
            head.text += f" {note}"
        elif (
            is_clued
            and not (row.marker == ">" or row.is_labelled)
            and (
                _is_entry(row.text)
                or _may_end_a_clue(row)
                or (name and not row.marker and name not in _NOTE_LABELS)
            )
        ):
            others.append(row)
        elif name in looks.SENTENCE_HEADINGS:
            head.sentence = head.sentence or note
        else:
            row.role = Role.NOTE
            notes.append(row)
    if is_clued or not notes:
        return [head, *others]
    best = max(notes, key=_fitness_as_clue)
    best.role = Role.ENTRY  # It is used, so the note need not say that it was passed over.
    name, clue = labelled(best)
    clue = clue if best.is_labelled or name in _NOTE_LABELS else _NOTE_MARKER.sub("", best.text)
    return [_with_cells(head, head.text.rstrip(" :"), clue)]


def _fitness_as_clue(note: Row) -> tuple[bool, ...]:
    name, text = labelled(note)
    return name in looks.CLUE_HEADINGS, name not in _NOTE_LABELS, is_clue_like(text)
