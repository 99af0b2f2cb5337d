"""Read one spreadsheet that holds a whole book, which is how publishers keep their lists."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from gridproof._base import limits
from gridproof._base.errors import listing, quoted
from gridproof._words.wordlist import WordList, tidy

from . import looks
from .columns import Table
from .cuts import csv_cut
from .load import read_source
from .looks import CLUE_HEADINGS, GROUP_HEADINGS, PICTURE_HEADINGS, WORD_HEADINGS, heading
from .marks import pieces
from .options import ReadOptions
from .roles import MOST_TITLES
from .rows import Line, Row, Source, most, note_on
from .sources import load, load_tabs

# Each puzzle's title, where it is in the file, and a line for each word: word, clue and picture,
# with tabs between.
Puzzles = list[tuple[str, str, list[Line]]]
_SERVING = CLUE_HEADINGS | PICTURE_HEADINGS
_PLAIN_WORDS = re.compile(r"\w+(?:[ '’-]\w+){0,2}")


class TitledList(NamedTuple):
    title: str
    words: WordList
    note: str = ""  # to print under the puzzle


def read_columns(
    data: bytes, name: str, options: ReadOptions, language: str | None
) -> tuple[list[TitledList], list[str]]:
    """Return each puzzle's list, and notes. A puzzle has a tab, a column, or some rows."""
    source = load(data, name, options, language, is_csv=True)
    rows = _rows_of(source, options)
    if source.sheets[1:] and options.sheet is None and _is_one_list(rows[_count_titles(rows) :]):
        return _by_tabs(data, source, options, language)
    top = _count_titles(rows)
    remarks = [f"passed over {quoted(row.text)} as a title" for row in rows[:top]]
    if len(rows) < top + 2:
        raise source.error("put a title at the top of each column, and its words below.")
    header, *body = rows[top:]
    columns = Table((), rows[top:]).columns()
    _require_few(len(columns) // 2, source)  # Half of them may be clues.
    # "Word 3" is a heading like "Word", but "Week 3" is a puzzle's title.
    names = [heading(re.sub(r"[ #_]?\d{1,4}$", "", header.cell(i))) for i in range(columns[-1] + 2)]
    words = [i for i in columns if names[i] in WORD_HEADINGS]
    titles = [i for i in columns if heading(header.cell(i)) in GROUP_HEADINGS]
    notes: dict[str, str] = {}
    if (titles and (words or len(header.filled) == 1)) or (words[1:] and words[0] > columns[0]):
        title = titles[-1] if titles else columns[0]
        unnamed = [i for i in columns if i > title and not header.cell(i)]
        how, puzzles = "by rows", _by_rows(body, title, sorted(words + unnamed), names)
        noted = (i for i in columns if i != title and _heads_notes(header.cell(i)))
        if (column := next(noted, None)) is not None:
            notes = _notes(body, title, column, source)
            remarks.append(f"{quoted(header.cell(column))} is printed under each puzzle")
    elif _has_titles_down_the_side(rows[top:]):
        how, puzzles = "one a row", _by_rows(rows[top:], 0, columns[1:], [""] * len(names))
    else:
        how, puzzles = "one a column", _by_columns(header, body, columns, names)
        if untitled := [str(column + 1) for column in columns if not header.cell(column)]:
            remarks.append(f"line {header.line} has no title for column {', '.join(untitled[:8])}")
    _require_few(len(puzzles), source)
    lists = []
    for title_text, place, lines in puzzles:
        own = replace(options, skip=0, header=False)
        cells = [[*text.split("\t"), "", ""] for _, text in lines]
        clued, pictured = (any(row[column] for row in cells) for column in (1, 2))
        if clued or pictured:
            own = replace(own, word_column="1", clue_column="2" if clued else None)
            own = replace(own, picture_column="3" if pictured else None)
        part = Source(f"{name}, {place}", tuple(lines), is_table=True, is_extract=clued or pictured)
        listed = read_source(part, own, language)
        lists.append(TitledList(title_text, listed, notes.get(title_text, "")))
    found = f"{len(lists)} lists, {how} ({listing(each.title for each in lists)})"
    return lists, [note_on(name, f"read {found}", *source.remarks, *remarks)]


def _rows_of(source: Source, options: ReadOptions) -> list[Row]:
    """Return the rows that hold something, divided into cells."""
    rows = [Row(line, text, text) for line, text in source.lines if line > (options.skip or 0)]
    cut = csv_cut(rows, source, options)
    for row in rows:
        cut.divide(row)
        row.text = " ".join(row.filled)
    return [row for row in rows if row.cells]


def _is_one_list(rows: list[Row]) -> bool:
    """Return whether the rows are one column of words, with at most their clues and pictures."""
    if not rows:
        return False
    first, *others = map(heading, rows[0].filled)
    if others and first in WORD_HEADINGS:
        return set(others) <= _SERVING
    if first in GROUP_HEADINGS and not others:
        return False
    clued = most(any(map(looks.is_clue_like, row.filled[1:2])) for row in rows)
    return max(len(row.filled) for row in rows) <= 1 + clued


def _by_tabs(
    data: bytes, workbook: Source, options: ReadOptions, language: str | None
) -> tuple[list[TitledList], list[str]]:
    """Return the list on each of a workbook's tabs, with the tab's name as its title."""
    _require_few(len(workbook.sheets), workbook)
    lists, remarks, tabs = [], [], load_tabs(data, workbook.name)
    for tab in workbook.sheets:
        own, source = options, tabs[tab]
        if len(source.lines) < 2:
            remarks.append(f"passed over the tab {quoted(tab)}, which has no list")
            continue
        if own.clues is None and all(_PLAIN_WORDS.fullmatch(text) for _, text in source.lines):
            own = replace(own, clues=False)  # A tab's clues stand beside its words, never below.
        source = replace(source, name=f"{workbook.name}, tab {quoted(tab)}")
        title = "" if re.fullmatch(r"Sheet ?\d+", tab) else tidy(tab)
        lists.append(TitledList(title, read_source(source, own, language)))
    if not lists:
        raise workbook.error("no tab has a list. Put each puzzle's words down a tab of its own.")
    found = f"{len(lists)} lists, one a tab ({listing(workbook.sheets)})"
    return lists, [note_on(workbook.name, f"read {found}", *remarks)]


def _heads_notes(name: str) -> bool:
    """Return True for a heading such as "Note", "Quotes" or "Fun fact"."""
    return name.lower().rpartition(" ")[2].removesuffix("s") in looks.PUZZLE_NOTE_HEADINGS


def _notes(rows: list[Row], titles: int, column: int, source: Source) -> dict[str, str]:
    """Return, for each title, all the different notes on its rows."""
    found: dict[str, dict[str, None]] = {}
    title = ""
    for row in rows:
        title = row.cell(titles) or title
        if row.cell(column):
            found.setdefault(title, {})[row.cell(column)] = None
    notes = {title: " ".join(each) for title, each in found.items()}
    for title, note in notes.items():
        if len(note) > limits.CLUE_CHARACTERS:
            raise source.error(
                f"the note for {quoted(title)} is past {limits.CLUE_CHARACTERS:,} characters. "
                "Shorten it, or rename its column so that it is not printed."
            )
    return notes


def _require_few(puzzles: int, source: Source) -> None:
    if puzzles > limits.PAGES:
        raise source.error(f"it is past the limit of {limits.PAGES:,} puzzles in a book. Split it.")


def _count_titles(rows: list[Row]) -> int:
    """Return how many rows stand above the header: lone cells, or those before a gap."""
    widths = [len(row.filled) for row in rows[: MOST_TITLES + 2]]
    for count in range(1, len(widths)):
        gap, above = rows[count].line > rows[count - 1].line + 1, max(widths[:count])
        # One wider row further down is more likely a note beside a word.
        below = widths[count] if count == 1 else min(widths[count : count + 2])
        is_header = heading(rows[count - 1].text) in GROUP_HEADINGS  # "Title" over titles alone
        if below > above and (above == 1 or gap) and not is_header:
            return count
    return 0


def _has_titles_down_the_side(rows: list[Row]) -> bool:
    """Return whether the first column has capitals, and the first row has no others."""
    first = rows[0].filled[1:]
    capitals = all(row.cells[0][:1].isupper() for row in rows)
    return capitals and len(first) > 1 and all(text[0].islower() for text in first)


def _entry(row: Row, column: int, names: list[str]) -> list[Line]:
    """Return a line for the word in a column, with any "Clue" and "Picture" cells after it."""
    serving = list(takewhile(lambda i: names[i] in _SERVING, range(column + 1, len(names))))
    clue, picture = (
        next((row.cell(i) for i in serving if names[i] in headings), "")
        for headings in (CLUE_HEADINGS, PICTURE_HEADINGS)
    )
    text = f"{row.cell(column)}\t{clue}\t{picture}".rstrip("\t")
    return [(row.line, text)] if text else []


def _by_columns(header: Row, body: list[Row], columns: list[int], names: list[str]) -> Puzzles:
    own = (i for i in columns if i == columns[0] or names[i] not in _SERVING)
    lines = {i: [line for row in body for line in _entry(row, i, names)] for i in own}
    return [(header.cell(i), f"column {i + 1}", each) for i, each in lines.items()]


def _by_rows(rows: list[Row], titles: int, columns: list[int], names: list[str]) -> Puzzles:
    """Make one puzzle of the rows with each title. A row with none belongs to the one above."""
    puzzles: dict[str, list[Line]] = {}
    title = ""
    for row in rows:
        title = row.cell(titles) or title
        lines = [line for i in columns if i < len(row.cells) for line in _entry(row, i, names)]
        if len(lines) == 1 and "\t" not in lines[0][1] and len(pieces(lines[0][1])) > 2:
            lines = [(row.line, word) for word in pieces(lines[0][1])]  # all its words in one cell
        puzzles.setdefault(title, []).extend(lines)
    return [(title, quoted(title), lines) for title, lines in puzzles.items()]
