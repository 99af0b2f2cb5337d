"""Find the row that names a table's columns, and the columns of words, clues and examples."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

from gridproof._base.errors import listing, quoted
from gridproof._words.notation import TAG, first_form

from . import looks
from .cuts import GAPS, Cut
from .looks import CLUE_HEADINGS, LANGUAGE_CODES, WORD_HEADINGS, heading, is_clue_like
from .marks import counts_up
from .options import ReadOptions
from .rows import Cells, Choice, Doubt, Row, Source, most, nearly_all, sample, share

_MOST_COLUMNS = 50  # that are looked into
_NUMBER_MARK = re.compile(r"\(?\d{1,6}[.)]")
_FIGURE = re.compile(r"[-#(]?\d[\d.,%)]*")
# An identifier, a sound file, a part of speech or a pronunciation is no word and no clue.
_CODE = re.compile(rf"\S*\d\S*$|\S+\.(?:mp3|wav|ogg)$|\(?{TAG}\.?\)?$|.*[ˈˌəɪʊːɒ]")
_TAGGED = re.compile(rf"{TAG}\. ?\w")  # A definition may start with a part of speech.
_NOT_WORDS = looks.NUMBER_HEADINGS | looks.GROUP_HEADINGS | looks.NOTE_HEADINGS
_KNOWN = WORD_HEADINGS | CLUE_HEADINGS | _NOT_WORDS | looks.PICTURE_HEADINGS | set(LANGUAGE_CODES)


def _name(cell: str) -> str:
    """Return the known noun in a column's heading, such as "word" in "English word 1"."""
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:60]).lower())
    known = [word for word in words if word in _KNOWN] if len(words) < 4 else []
    known.sort(key=lambda word: (word in looks.SENTENCE_HEADINGS, word not in LANGUAGE_CODES))
    return heading(cell) if heading(cell) in _KNOWN or not known else known[-1]


def find_header(rows: list[Row], options: ReadOptions, most_titles: int) -> int | None:
    """Return the header's place, if no more than `most_titles` rows stand above it."""
    given = (options.word_column, options.clue_column, options.sentence_column)
    asked = {name.lower() for name in given if name and len(name) > 2 and not name.isdecimal()}
    width = min(2, max(len(row.filled) for row in sample(rows))) if most_titles else 1
    for i, row in enumerate(rows[: most_titles + 1] if options.header is not False else ()):
        if (options.header and len(row.filled) >= width) or asked & set(map(str.lower, row.cells)):
            return i
        names, below = set(map(heading, row.filled)), list(sample(rows[i + 1 :]))
        is_sure = names & looks.SURE_WORD_HEADINGS and names & CLUE_HEADINGS
        # Only an unmistakable header makes a title of a full row, or leaves no words.
        is_first = below and all(len(above.filled) < 2 or row.after_gap for above in rows[:i])
        is_ruled = row.typed[0] == "|" and is_first and rows[i + 1].after_gap  # as in Markdown
        if row.cells[1:] and (
            is_sure or is_ruled or (is_first and _is_header(row, below, options))
        ):
            return i
    return None


def _is_header(row: Row, below: list[Row], options: ReadOptions) -> bool:
    """Return whether the row names the columns. It is an entry only if nothing says otherwise.

    A known heading says so, and so does a cell that is unlike those below it. One weak sign
    raises a doubt.
    """
    table, cells = Table((), [each for each in below if each.is_divided]), row.filled
    columns = [(cell, table.texts(i)) for i, cell in enumerate(row.cells[:_MOST_COLUMNS])]
    numbers = [text.rstrip(".)") for text in columns[0][1]]
    if numbers[:1] in (["0"], ["1"]) and counts_up(numbers) and not _FIGURE.match(row.cells[0]):
        return below[0].is_divided
    names, unknown = list(map(heading, cells)), [c for c in cells if _name(c) not in _KNOWN]
    if len(cells) < 2 or any(map(is_clue_like, unknown)):
        is_named = CLUE_HEADINGS.intersection(names[1:]) and not looks.mostly_clues(unknown)
        return bool(is_named) or (len(cells) == 2 and _has_capitals_only(row, table.rows))
    if any(name in LANGUAGE_CODES and name[2:] for name in names):  # It may be a list of languages.
        return not most(any(heading(c) in LANGUAGE_CODES for c in each.cells) for each in below)
    columns = [(cell, texts) for cell, texts in columns if cell and texts]
    known = [c for c in cells if c not in unknown and (" " not in c or cells[2:])]
    has_capitals = _has_capitals_only(row, table.rows)
    if (
        known[1:]
        or looks.SURE_WORD_HEADINGS.intersection(names)
        or CLUE_HEADINGS.intersection(names[1:])
        or (names[1] in looks.NOTE_HEADINGS and all(map(str.istitle, cells)))  # "State, Capital"
        or _names_lists(row.cells)
        or (has_capitals and looks.english_share(cells) == 1)
        or any(_cannot_belong(*column) for column in columns)
    ):
        return True
    stands_out = any(_stands_out(cell, texts, cells) for cell, texts in columns if texts[5:])
    # A heading in small letters, above one other column, is as likely to be a word.
    may_name = known and below[2:] and (cells[2:] or (known[0][0].isupper() and known[0][3:]))
    if options.skip is None and (stands_out or has_capitals or may_name):
        problem = "could name the columns, or be an entry"
        raise Doubt(row.line, problem, [{"header": True}, {"header": False}])
    return False


def _cannot_belong(cell: str, below: list[str]) -> bool:
    """Return whether a cell lacks what all those below it have, such as digits or a script."""
    if _name(cell) in looks.PICTURE_HEADINGS:
        return any(map(looks.names_picture, below))
    if len(below) < 3 or " " in cell or _FIGURE.fullmatch(cell):
        return False
    return (
        ("_" in cell and not any("_" in text for text in below))
        or all(_FIGURE.fullmatch(text) or looks.differ_in_script(cell, text) for text in below)
        or (cell not in below and 20 * len(set(below)) < len(below))
    )


def _stands_out(cell: str, below: list[str], row: list[str]) -> bool:
    """Return whether a cell alone is short, is none of a few categories, or is English."""
    is_english = all(text.isalpha() and looks.english_share([text]) for text in row)
    return (
        (all(map(is_clue_like, below)) and not is_clue_like(cell))
        or (cell not in below and min(Counter(below).values()) > 2 and not _FIGURE.fullmatch(cell))
        or (is_english and looks.english_share(below) < 0.1)
    )


def _has_capitals_only(row: Row, below: list[Row]) -> bool:
    """Return whether short cells with capitals stand above words that have none."""
    is_short = all(text[0].isupper() and text.count(" ") < 3 for text in row.filled)
    clues = [each.filled[1] for each in below if each.filled[1:] and each.filled[1][0].isupper()]
    is_plain = len(clues) <= len(below) / 10 or (
        row.filled[-1].isalpha() and nearly_all(map(is_clue_like, clues))
    )
    small = [each.filled[0][0].islower() for each in below]
    return is_short and is_plain and small[:3] == [True] * 3 and share(small) > 0.9


def _names_lists(header: Cells) -> bool:
    """Return whether each column is a list of its own, as under "Week 1, Week 2"."""
    names = list(filter(None, header))
    return len(names) > 1 and all(map(looks.LESSON.match, names))


def restacked(header: Cells, rows: list[Row], options: ReadOptions) -> tuple[Cells, list[Row]]:
    """Put lists that stand side by side, each with its header or numbers, one below another."""
    starts = []
    if header:
        starts = [i for i, text in enumerate(header) if text == next(filter(None, header), None)]
    elif options.numbering is not False:
        starts = [i for i, text in enumerate(rows[0].cells) if _NUMBER_MARK.fullmatch(text)]
    if not 2 <= len(starts) <= 10 or options.word_column or options.clue_column:
        return header, rows
    spans = list(pairwise([*starts, None]))
    parts = (replace(row, cells=row.cells[start:end]) for start, end in spans for row in rows)
    return header[slice(*spans[0])], [row for row in parts if any(row.cells)]


def rejoin_clues(header: Cells, rows: list[Row], delimiter: str) -> None:
    """Join up each clue that spilled into further cells because it lacked its quotation marks."""
    widths = [len(row.cells) for row in sample(rows) if len(row.cells) > 1]
    last = (len(header) or min(multimode(widths), default=0)) - 1
    tails = (row.cell(last) for row in sample(rows))
    are_clues = most(is_clue_like(tail) or looks.is_sentence_case(tail) for tail in tails)
    are_clues = are_clues or nearly_all(width == 2 for width in widths)
    if last > 0 and (_name(header[-1]) in CLUE_HEADINGS if header else are_clues):
        for row in (row for row in rows if len(row.cells) > last + 1):
            row.cells = (*row.cells[:last], f"{delimiter} ".join(filter(None, row.cells[last:])))


class Table(NamedTuple):
    header: Cells
    rows: list[Row]

    def texts(self, column: int) -> list[str]:
        return list(filter(None, (row.cell(column) for row in self.rows)))

    def name(self, column: int) -> str:
        return _name(self.header[column]) if column < len(self.header) else ""

    def shown(self, column: int) -> str:
        """Return the column's heading or number, as a note gives it."""
        is_headed = any(self.header[column : column + 1])
        return quoted(self.header[column]) if is_headed else str(column + 1)

    def columns(self) -> list[int]:
        """Return the columns that have something in them."""
        return sorted({i for row in self.rows for i, text in enumerate(row.cells) if text})

    def is_numbering(self, column: int) -> bool:
        marks = self.texts(column)
        is_headed = self.name(column) in looks.NUMBER_HEADINGS - {"number"}
        if is_headed or self.header[column : column + 1] == ("#",):
            return nearly_all(map(_FIGURE.fullmatch, marks))
        return marks[0].strip("().#").isdecimal() and counts_up([m.strip("().#") for m in marks])

    def is_notes(self, column: int, least: float = 0.5) -> bool:
        """Return whether a column holds levels, codes or the like, or fills too few of the rows."""
        texts = self.texts(column)
        repeats = len(texts) > 3 and 2 * len(set(texts)) <= len(texts)
        is_codes = len(self.columns()) > 2 and most(map(_CODE.match, texts))
        is_sparse = len(texts) < least * len(self.rows)
        return repeats or is_codes or is_sparse or self.name(column) in _NOT_WORDS

    def holding(self, test: Callable[[str], object], columns: list[int]) -> list[int]:
        """Return those of the columns in which half the cells or more pass the test."""
        return [i for i in columns if share(map(test, self.texts(i))) >= 0.5]

    def headed(self, names: Collection[str], columns: list[int]) -> list[int]:
        """Return the columns with one of these headings, those that say no more coming first."""
        found = [i for i in columns if self.name(i) in names]
        return sorted(found, key=lambda i: heading(self.header[i]) not in names)

    def uses_words(self, column: int, words: int) -> bool:
        """Return whether a column's cells hold their row's word, or a blank for it."""
        pairs = [
            (row.cell(column).lower(), first_form(row.cell(words)).lower()) for row in self.rows
        ]
        return most(
            "__" in text or word[: max(4, len(word) - 2)] in text for text, word in pairs if text
        )

    def given(self, option: str, name: str | None, source: Source) -> int | None:
        """Return the column that an option names by its heading, number or letter."""
        if name is None:
            return None
        headings = [text.lower() for text in self.header]
        if name.lower() in headings:
            column = headings.index(name.lower())
        elif name.isdecimal() and len(name) < 7 and int(name):
            column = int(name) - 1
        elif re.fullmatch("[A-Za-z]", name):
            column = ord(name.upper()) - ord("A")
        else:
            known = f"one of {listing(filter(None, self.header))}, or " if headings else ""
            problem = (
                f"no column is called {quoted(name)}. Give `{option}` {known}a letter or number."
            )
            raise source.error(problem)
        if not self.texts(column):
            raise source.error(f"column {self.shown(column)} is empty. Give another `{option}`.")
        return column


class Columns(NamedTuple):
    filled: list[int]  # all that hold anything but numbering
    word: int | None  # This is None if every cell is a word.
    clue: int | None = None
    picture: int | None = None
    sentence: int | None = None


def choose_columns(
    whole: Table, cut: Cut, source: Source, options: ReadOptions, language: str | None
) -> Columns:
    """Return what each column holds. An option, then a heading, then the cells themselves tell."""
    word, clue, picture, sentence = (
        whole.given(name, getattr(options, name), source)
        for name in ("word_column", "clue_column", "picture_column", "sentence_column")
    )
    rows = [row for row in whole.rows if len(row.cells) > 1]
    table = Table(whole.header, rows[:100] + list(sample(rows[100:])))
    filled = table.columns()[:_MOST_COLUMNS] or [0]
    if cut.has_columns and filled[1:] and options.numbering is not False and word is None:
        filled = filled[table.is_numbering(filled[0]) :]

    def first(given: int | None, *groups: list[int]) -> int | None:
        """Return the given column, or else the first in the groups that has no use yet."""
        free = (i for group in groups for i in group if i not in (word, clue, picture, sentence))
        return next(free, None) if given is None else given

    is_plain = not cut.has_columns and 2 * len(rows) < len(whole.rows)
    if (len(filled) == 1 or is_plain) and word is None and clue is None:
        return Columns(filled, filled[0], None if filled[0] else 1)
    pictures = table.holding(looks.names_picture, filled) if cut.has_columns else []
    picture = first(picture, pictures if pictures != filled else [])
    sentence = first(sentence, table.headed(looks.SENTENCE_HEADINGS, filled))
    languages = table.headed(LANGUAGE_CODES, filled)
    both = languages if languages[1:] and options.clues is not False else []
    asked = [i for i in both if LANGUAGE_CODES[table.name(i)] == language]
    word = first(word, asked, table.headed(WORD_HEADINGS, filled))
    if options.clues is False:
        return Columns(filled, word, None, picture, sentence)
    clue = first(clue, table.headed(CLUE_HEADINGS, filled))
    fit = [i for i in filled if not table.is_notes(i)]
    phrases = table.holding(lambda text: is_clue_like(text) or _TAGGED.match(text), filled)
    if (word, clue, picture, sentence) == (None,) * 4 and not (options.clues or languages):
        is_table = cut.delimiter in ("\t", ",") or cut.columns == GAPS.columns
        may_be_bank = filled[2:] or (is_table and options.header is None)
        if may_be_bank and _is_word_bank(table, filled, phrases):
            return Columns(filled, None)
    definitions = table.holding(lambda text: looks.is_definition(first_form(text)), fit)
    short = [i for i in filled if i not in phrases]
    word = first(word, [i for i in fit if i not in definitions or i in both], short, filled)
    if word is None:
        raise source.error("there are clues but no words. Give `word_column`.")
    others = [i for i in fit if i not in (word, clue, picture, sentence)]
    examples = [i for i in others[clue is None :] if i in phrases and table.uses_words(i, word)]
    sentence = first(sentence, examples)
    # A clue differs from its word. Of several, a translation to or from English is likeliest.
    words = table.texts(word)
    english = {i for i in (word, *others) if looks.english_share(table.texts(i)) >= 0.6}
    differing = [i for i in others if i in phrases or looks.differ(words, table.texts(i))]
    alike = english.difference(phrases) if word in english else set(others) - english
    differing.sort(key=alike.__contains__)
    is_pair = len({*filled} - {picture, sentence}) == 2 and table.name(word) not in WORD_HEADINGS
    is_twin = others == table.headed(WORD_HEADINGS, others)[:1] != []  # as under "Word 1, Word 2"
    rest = others + filled if is_pair or options.clues or not cut.has_columns else []
    clue = first(clue, languages, differing, rest, others if examples or is_twin else [])
    columns = Columns(filled, word, clue, picture, sentence)
    if not (options.word_column or options.clue_column or asked or source.is_extract):
        _require_agreement(table, word, columns, short)
    return columns


def _require_agreement(table: Table, word: int, columns: Columns, short: list[int]) -> None:
    """Raise a doubt if the headings chose one way to read the table, and its cells another."""
    clue, line = columns.clue, table.rows[0].line if table.rows else 0
    unused = [i for i in columns.filled if i not in columns[1:] and not table.is_notes(i, 0.2)]
    if clue is None and unused:
        choices = [_choice(word, other) for other in (*unused[:3], None)]
        choices += [_choice(other, word) for other in unused[:1] if other < word]
        raise Doubt(line, "has a column that could be clues, or be notes", choices)
    is_guess = clue in short and table.name(word) in WORD_HEADINGS
    if clue is not None and clue < word and is_guess and table.name(clue) not in CLUE_HEADINGS:
        choices = [_choice(clue, word), _choice(word, clue)]
        raise Doubt(line, "has two columns that could each be the words", choices)


def _choice(word: int, clue: int | None) -> Choice:
    """Return the options that choose these columns."""
    clues: Choice = {"clues": False} if clue is None else {"clue_column": str(clue + 1)}
    return {"word_column": str(word + 1), **clues}


def _is_word_bank(table: Table, columns: list[int], phrases: list[int]) -> bool:
    """Return whether every cell is a word. Raise a doubt if they might also be words and notes."""
    if phrases:
        return False
    if _names_lists(table.header) or (len(table.rows) == 1 and not table.header):
        return True
    texts = [table.texts(i) for i in columns]
    fit = [i for i in columns if not table.is_notes(i)]
    are_alike = not table.header and not any(looks.differ(*pair) for pair in pairwise(texts))
    english = [looks.english_share(table.texts(i)) for i in fit]
    if english[1:] and english[0] < 0.3 and sum(each > 0.7 for each in english) == 1:
        return False  # The one English column translates the first.
    if len(fit) == 2 and looks.differ(*map(table.texts, fit)):
        return False
    if len(columns) == 2:
        are_english = are_alike and min(english, default=0) > 0.7
        if not (are_english or all(map(_FIGURE.fullmatch, texts[0]))):
            return False
    elif (
        are_alike and len(fit) == len(columns) and all(4 * len(set(t)) > 3 * len(t) for t in texts)
    ):
        return True
    pairs = [(fit[0], other) for other in fit[1:4]] + [(word, fit[0]) for word in fit[1:2]]
    choices = [_choice(*pair) for pair in pairs] + [_choice(word, None) for word in fit[:1]]
    problem = f"has {len(columns)} columns of short entries, which could be words, clues or notes"
    raise Doubt(table.rows[0].line, problem, [*choices, {"clues": False}])
