"""Which row names a table's columns, which column holds the words, and which the clues."""

import re
from collections import Counter
from typing import NamedTuple

from gridproof._base.errors import listing, quoted
from gridproof._words.notation import first_form

from . import signs
from .marks import NUMBER, counts_up
from .options import ReadOptions
from .rows import Cells, Row, Source, most
from .signs import CLUE_HEADINGS, WORD_HEADINGS, heading, is_clue_like, is_sentence_case

_MOST_COLUMNS = 50  # that are looked into
_MOST_BLOCKS = 10
_NUMBER_MARK = re.compile(r"\(?\d{1,6}[.)]")
_NOT_WORDS = signs.NUMBER_HEADINGS | signs.GROUP_HEADINGS | signs.NOTE_HEADINGS


def find_header(rows: list[Row], options: ReadOptions, most_titles: int) -> int | None:
    """The header's place, if no more than `most_titles` rows stand above it."""
    if options.header is False or not rows:
        return None
    given = (options.word_column or "", options.clue_column or "")
    names = {name.lower() for name in given if len(name) > 2 and not name.isdecimal()}
    width = min(2, max(len(row.filled) for row in rows)) if most_titles else 1
    for i, row in enumerate(rows[: most_titles + 1]):
        asked = len(row.filled) >= width if options.header else False
        asked = asked or not names.isdisjoint(map(str.lower, row.cells))
        if asked or _is_header(row, rows[:i], rows[i + 1 :]):
            return i
    return None


def _is_header(row: Row, above: list[Row], below: list[Row]) -> bool:
    cells = row.filled
    names = list(map(heading, cells))
    if len(cells) > 1 and not above and _heads_pictures(row, below):
        return True
    if len(row.cells) > 1 and _heads_numbering(row, below):
        return not any(len(title.filled) > 1 and title.cells[0].isdecimal() for title in above)
    if len(cells) < 2:
        return False
    if any(len(title.filled) > 1 for title in above) or not below:
        # Only an unmistakable header makes a title of a full row, or leaves no words.
        both = signs.SURE_WORD_HEADINGS.intersection(names) and CLUE_HEADINGS.intersection(names)
        return bool(both) and _has_headings(cells, names)
    if sum(name in signs.LANGUAGE_CODES for name in names) > 1:  # unless it is a list of languages
        return not most(heading(each.filled[0]) in signs.LANGUAGE_CODES for each in below)
    return _has_headings(cells, names) or _names_lists(row.cells) or _stands_out(row, below)


def _heads_pictures(row: Row, below: list[Row]) -> bool:
    return any(
        heading(name) in signs.PICTURE_HEADINGS
        and any(signs.names_picture(each.cell(column)) for each in below)
        for column, name in enumerate(row.cells)
    )


def _heads_numbering(row: Row, below: list[Row]) -> bool:
    numbers = [each.cells[0].rstrip(".)") for each in below if len(each.filled) > 1]
    starts = numbers[:1] in (["0"], ["1"]) and below[0].cells[0].rstrip(".)") == numbers[0]
    return starts and counts_up(numbers) and not row.cells[0].rstrip(".)").isdecimal()


def _has_headings(cells: list[str], names: list[str]) -> bool:
    if CLUE_HEADINGS.intersection(names[1:]):
        return not signs.mostly_clues(
            [cell for cell in cells if heading(cell) not in CLUE_HEADINGS]
        )
    # "State, Capital" is a header, but "tipo, type" is an entry.
    noted = names[1] in signs.NOTE_HEADINGS and all(map(str.istitle, cells))
    return bool(noted or WORD_HEADINGS.intersection(names)) and not any(map(is_clue_like, cells))


def _names_lists(header: Cells) -> bool:
    """Whether each column is a list of its own, as under "Week 1, Week 2"."""
    names = list(filter(None, header))
    return len(names) > 1 and all(map(signs.LESSON.match, names))


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Short cells with capitals, above words that have none, and perhaps above sentences."""
    short = all(text[0].isupper() and text.count(" ") < 2 for text in row.filled)
    capitals = [text for each in below for text in each.filled[1:] if text[0].isupper()]
    plain = not capitals or (" " not in row.filled[-1] and all(map(is_clue_like, capitals)))
    small = all(each.filled[0][0].islower() for each in below)
    return short and plain and small and sum(len(each.filled) > 1 for each in below) > 2


def spilled_column(rows: list[Row], header: Cells) -> int | None:
    """The clues' column, if a clue with an unquoted separator spills from it into further cells."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    last = (len(header) or min(widths, default=0)) - 1
    if last < 1:
        return None
    if header:
        return last if heading(header[-1]) in CLUE_HEADINGS else None
    clues = (any(is_clue_like(t) or is_sentence_case(t) for t in row.cells[last:]) for row in rows)
    return last if most(clues) else None


def block_starts(rows: list[Row], header: Cells, numbering: bool | None) -> tuple[int, ...]:
    """Where each of several lists that stand side by side starts, with its header or numbers."""
    starts = []
    if header:
        first = next(filter(None, header))
        starts = [i for i, text in enumerate(header) if text == first]
    elif numbering is not False:
        starts = [i for i, text in enumerate(rows[0].cells) if _NUMBER_MARK.fullmatch(text)]
    return tuple(starts) if 2 <= len(starts) <= _MOST_BLOCKS else ()


class Table(NamedTuple):
    header: Cells
    rows: list[Row]

    def texts(self, column: int) -> list[str]:
        return list(filter(None, (row.cell(column) for row in self.rows)))

    def heading(self, column: int) -> str:
        return heading(self.header[column]) if column < len(self.header) else ""

    def columns(self) -> list[int]:
        """Those with something in them."""
        return sorted({i for row in self.rows for i, text in enumerate(row.cells) if text})

    def is_numbered(self) -> bool:
        """Whether the first column holds only numbers or bullets for the others."""
        column = min(self.columns(), default=0)
        marks = [row.cells[column] for row in self.rows if len(row.cells) > column + 1]
        if all(_NUMBER_MARK.fullmatch(m) or (len(m) == 1 and not m.isalnum()) for m in marks):
            return bool(marks)
        numbers = [mark.strip("().#") for mark in marks]
        headed = self.header[column : column + 1] == ("#",)
        if headed or self.heading(column) in signs.NUMBER_HEADINGS - {"number"}:
            return all(map(str.isdecimal, filter(None, numbers)))
        return numbers[0].isdecimal() and counts_up(numbers)


def _given_column(option: str, name: str | None, table: Table, source: Source) -> int | None:
    if name is None:
        return None
    headings = [text.lower() for text in table.header]
    if name.lower() in headings:
        column = headings.index(name.lower())
    elif name.isdecimal() and len(name) < 7 and int(name):
        column = int(name) - 1
    elif re.fullmatch("[A-Za-z]", name):
        column = ord(name.upper()) - ord("A")
    else:
        known = f"one of {listing(filter(None, table.header))}, or " if headings else ""
        raise source.error(f"no column is called {quoted(name)}. Give {known}a letter or number.")
    if not table.texts(column):
        shown = column_name(table.header, column)
        raise source.error(f"column {shown} is empty. Give another `{option}`.")
    return column


def picture_column(table: Table, source: Source, options: ReadOptions) -> int | None:
    """It is told by what it holds, since a column headed "Picture" may only describe one."""
    if options.picture_column:
        return _given_column("picture_column", options.picture_column, table, source)
    columns = table.columns()[:_MOST_COLUMNS]
    found = [i for i in columns if most(map(signs.names_picture, table.texts(i)))]
    return found[0] if 0 < len(found) < len(columns) else None


def column_name(header: Cells, column: int) -> str:
    return quoted(header[column]) if any(header[column : column + 1]) else str(column + 1)


def choose_columns(
    table: Table, columns: list[int], source: Source, options: ReadOptions, language: str | None
) -> tuple[int | None, int | None]:
    """The word and clue columns. With no word column, every cell is a word."""
    word = _given_column("word_column", options.word_column, table, source)
    clue = _given_column("clue_column", options.clue_column, table, source)
    columns = columns[:_MOST_COLUMNS]
    languages = [i for i in columns if table.heading(i) in signs.LANGUAGE_CODES]
    if word is None:
        asked = [i for i in languages if signs.LANGUAGE_CODES[table.heading(i)] == language]
        headed = [i for i in columns if table.heading(i) in WORD_HEADINGS]
        both = languages if len(languages) > 1 and options.clues is not False else []
        word = _first([*(asked if both else []), *headed, *both], but=clue)
    if options.clues is False:
        return word, None
    if clue is None:
        headed = [i for i in columns if table.heading(i) in CLUE_HEADINGS]
        clue = _first([*headed, *languages] if word is not None else headed, but=word)
    others = [i for i in columns if i not in (word, clue)]
    sentences = [i for i in others if signs.mostly_clues(table.texts(i))]
    if word is None:
        if not others:
            raise source.error("there are clues but no words. Give `word_column`.")
        if clue is None and not options.clues and _is_word_bank(table, columns, sentences, source):
            return None, None
        word = _first([i for i in others if _may_be_words(table, i)], but=None)
        word = min(others, key=lambda i: i in sentences) if word is None else word
    if clue is None:
        clue = _first(sentences, but=word)
    pairs_up = len(columns) == 2 and table.heading(word) not in WORD_HEADINGS
    if clue is None and (options.clues or pairs_up):
        clue = _first(others, but=word)
    return word, clue


def _first(columns: list[int], but: int | None) -> int | None:
    return next((column for column in columns if column != but), None)


def _may_be_words(table: Table, column: int) -> bool:
    """The leftmost such column holds the answers. Being longer than its neighbour is no bar."""
    texts = table.texts(column)
    repeats = len(texts) > 3 and 2 * len(set(texts)) <= len(texts)
    definitions = 2 * sum(map(_is_definition, map(first_form, texts))) >= len(texts)
    return not (repeats or definitions or table.heading(column) in _NOT_WORDS)


def _is_definition(text: str) -> bool:
    """As "Has long ears" and "a pet that barks" are, but not "to wash up" or "un fer à lisser"."""
    words = text.lower().split()
    if signs.is_sentence(text) or text.endswith("?"):
        return True
    if words[0] == "to" or words[0] in signs.FOREIGN_WORDS or not is_clue_like(text):
        return False
    english = text.isascii() and signs.FOREIGN_WORDS.isdisjoint(words)
    return text[0].isupper() or (english and len(words) > (2 if words[0] in ("a", "an") else 3))


def _is_word_bank(table: Table, columns: list[int], sentences: list[int], source: Source) -> bool:
    """Whether columns of short entries are all words. It is an error if that cannot be told."""
    cells = [text for row in table.rows for text in row.filled]
    if len(columns) > 1 and 4 * sum(bool(NUMBER.match(text)) for text in cells) > 3 * len(cells):
        return True  # a worksheet in columns, where each cell is a numbered word
    if sentences or len(columns) < 2:
        return False
    if _names_lists(table.header) or (len(table.rows) == 1 and not table.header):
        return True
    if len(columns) > 2 and (table.header or any(_is_notes(table.texts(i)) for i in columns)):
        raise source.error(
            f"it has {len(columns)} columns of short entries, such as "
            f"{listing(table.rows[0].filled, 4)}, which could all be words, or be words and notes. "
            "Give `clues=False` to take every cell as a word, or `word_column` (and `clue_column`) "
            "to choose."
        )
    return len(columns) > 2


def _is_notes(texts: list[str]) -> bool:
    """Levels, scores and short clues repeat, or are numbers or sentences, as words seldom do."""
    repeats = 4 * len(set(texts)) <= 3 * len(texts)
    return repeats or all(map(str.isdecimal, texts)) or most(map(is_sentence_case, texts))
