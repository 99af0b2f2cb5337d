"""From rows and columns to words and clues."""

from gridproof._core.errors import quoted
from gridproof._language.wordlist import Item

from .account import Account
from .columns import Table, choose_columns
from .headers import names_asked_for, take_header
from .numbering import counts_up, is_number_mark, is_numbered, strip_markers, with_plain_texts
from .rows import Row, cell, filled, filled_columns, most
from .shapes import stacked, upright, with_overflow_joined
from .signs import share_clue_like
from .titles import CONTEXT, MOST_TITLES, count_titles, find_headings, pass_over


def read_table(rows: list[Row], account: Account, joiner: str = "") -> list[Item]:
    """`joiner` is the separator that split the rows, if they were text."""
    if not rows:
        return []
    settings = account.settings
    clues = False if settings.clues is None and _is_all_numbered(rows) else settings.clues
    guess_titles = settings.skip is None
    header, rows = take_header(rows, account, settings.header, MOST_TITLES * guess_titles)
    if joiner and clues is not False and not settings.clue_column:
        rows = with_overflow_joined(rows, header, joiner)
    if guess_titles:
        rows = _without_titles(rows, bool(header), account)
    if not rows:
        return []
    if not (settings.word_column or settings.clue_column):
        header, rows = stacked(header, rows, account)
        rows = rows if header or clues is False else upright(rows, account)
    columns = filled_columns(rows)
    if not settings.word_column and _starts_with_numbering(rows, columns, account):
        account.decided("numbered")
        columns = columns[1:]
    rows = _with_plain_clues(rows, columns[0], account) if columns else rows
    return with_plain_texts(_items(Table(header, rows, columns), account, clues), account)


def read_pairs(rows: list[Row], account: Account) -> list[Item]:
    """Lines cut in two, whose titles and numbering have gone already."""
    if not rows:
        return []
    wanted = account.settings.header
    if wanted and not names_asked_for(account):
        wanted = False  # That line has gone too, since no column is chosen by its name.
    header, rows = take_header(rows, account, wanted, most_titles=0)
    return _items(Table(header, rows, filled_columns(rows)), account, clues=True)


def _is_all_numbered(rows: list[Row]) -> bool:
    """A worksheet in columns, where each cell is a numbered word."""
    texts = [text for row in rows[:CONTEXT] for text in filled(row)]
    return 4 * sum(map(is_numbered, texts)) > 3 * len(texts)


def _without_titles(rows: list[Row], below_header: bool, account: Account) -> list[Row]:
    full = [len(row.cells) - row.cells.count("") > 1 for row in rows]
    lines = [(row.line, row.cells[0] or filled(row)[0]) for row in rows]
    count = 0 if below_header else count_titles(lines, full)
    pass_over((" ".join(filled(row)) for row in rows[:count]), account)
    headings = find_headings(lines[count:], full[count:], numbered=False)
    pass_over(headings.values(), account)
    return [row for i, row in enumerate(rows[count:]) if i not in headings]


def _starts_with_numbering(rows: list[Row], columns: list[int], account: Account) -> bool:
    if len(columns) < 2 or account.settings.numbering is False:
        return False
    first = columns[0]
    marks = [row.cells[first] for row in rows if len(row.cells) > first + 1]
    if not marks:
        return False
    if all(is_number_mark(mark) or (len(mark) == 1 and not mark.isalnum()) for mark in marks):
        return True
    numbers = (mark.strip("().#") for mark in marks)
    return marks[0].strip("().#").isdecimal() and counts_up(list(numbers))


def _with_plain_clues(rows: list[Row], column: int, account: Account) -> list[Row]:
    """Clues that come first carry the numbering."""
    first = [cell(row, column) for row in rows[:CONTEXT]]
    if not most(map(is_numbered, first)) or share_clue_like(first) < 0.5:
        return rows
    texts, _ = strip_markers([cell(row, column) for row in rows], account)
    return [
        Row(line, (*cells[:column], text, *cells[column + 1 :])) if text else Row(line, cells)
        for (line, cells), text in zip(rows, texts, strict=True)
    ]


def _items(table: Table, account: Account, clues: bool | None) -> list[Item]:
    if not table.columns:
        return []
    chosen = choose_columns(table, account, clues)
    if chosen is None:
        account.decided("every cell a word")
        first = table.columns[0]
        return [
            Item(text, None, line) for line, cells in table.rows for text in cells[first:] if text
        ]
    word, clue = chosen
    if clue is not None and clue < word:
        account.decided("clues first")
    if unused := [table.name(i) for i in table.columns if i not in chosen]:
        account.remark(
            f"left out column {', '.join(unused[:8])} (choose with --word-column and --clue-column)"
        )
    items = []
    for row in table.rows:
        if text := cell(row, word):
            items.append(Item(text, cell(row, clue) or None, row.line))
        elif cell(row, clue):
            problem = f"the clue {quoted(cell(row, clue))} has no word. Add it, or remove the line."
            raise account.error(problem, row.line)
    return items
