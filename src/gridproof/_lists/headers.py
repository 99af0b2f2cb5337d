"""Finding the row that names a table's columns."""

from gridproof._core.errors import quoted

from .account import Account
from .rows import SAMPLE, Row, filled
from .signs import (
    CLUE_HEADINGS,
    COMMON_WORDS,
    LANGUAGE_NAMES,
    WORD_HEADINGS,
    heading,
    is_clue_like,
    names_a_lesson,
    share_clue_like,
)
from .titles import CONTEXT, pass_over

Header = tuple[str, ...]


def take_header(
    rows: list[Row], account: Account, wanted: bool | None, most_titles: int
) -> tuple[Header, list[Row]]:
    """The header, if there is one within `most_titles` rows of the top, and the rows below it."""
    if wanted is False:
        return (), rows
    names = names_asked_for(account)
    width = min(2, max(len(filled(row)) for row in rows[:CONTEXT]))
    for i, row in enumerate(rows[: most_titles + 1]):
        asked = (wanted and len(filled(row)) >= width) or names & set(map(str.lower, row.cells))
        if asked or _is_header(row, rows[:i], rows[i + 1 : i + SAMPLE]):
            pass_over((" ".join(filled(above)) for above in rows[:i]), account)
            if not wanted:
                shown = quoted(", ".join(filled(row)))
                account.remark(f"took {shown} as a header (--no-header keeps it)")
            return row.cells, [below for below in rows[i + 1 :] if below.cells != row.cells]
    return (), rows


def names_lists(header: Header) -> bool:
    """Whether each column is a list of its own, as under "Week 1, Week 2"."""
    names = list(filter(None, header))
    return len(names) > 1 and all(map(names_a_lesson, names))


def names_asked_for(account: Account) -> set[str]:
    """The headings given to `--word-column` and `--clue-column`."""
    given = (getattr(account.settings, option) or "" for option in ("word_column", "clue_column"))
    return {name.lower() for name in given if len(name) > 2 and not name.isdecimal()}


def _is_header(row: Row, above: list[Row], below: list[Row]) -> bool:
    cells = filled(row)
    if len(cells) < 2:
        return False
    names = [heading(text) for text in cells]
    if any(len(filled(title)) > 1 for title in above) or not below:
        # Only an unmistakable header makes a title of a full row, or leaves no words.
        plain = WORD_HEADINGS - COMMON_WORDS
        both = plain.intersection(names) and CLUE_HEADINGS.intersection(names)
        return bool(both) and _has_headings(cells, names)
    return _has_headings(cells, names) or names_lists(row.cells) or _stands_out(cells, below)


def _has_headings(cells: list[str], names: list[str]) -> bool:
    others = [text for text, name in zip(cells, names, strict=True) if name not in CLUE_HEADINGS]
    if CLUE_HEADINGS.intersection(names[1:]) or LANGUAGE_NAMES.issuperset(names):
        return share_clue_like(others) < 0.5
    return bool(WORD_HEADINGS.intersection(names)) and not any(map(is_clue_like, cells))


def _stands_out(cells: list[str], below: list[Row]) -> bool:
    """Short cells that all have capitals, above cells that have none."""
    return (
        len(below) > 2
        and all(text[0].isupper() and not is_clue_like(text) for text in cells)
        and all(text[0].islower() for row in below for text in filled(row))
    )
