"""Telling a list's layout from its first lines. An option that was given is never guessed."""

from dataclasses import replace
from itertools import islice

from .arrangements import ARRANGEMENTS
from .columns import (
    Table,
    block_starts,
    choose_columns,
    find_header,
    picture_column,
    spilled_column,
)
from .dividers import TABS, choose_divider, named_divider
from .layout import Layout, cut, entry_rows, list_lines
from .marks import BULLET, find_markers, pieces, unmarked
from .options import ReadOptions
from .rows import SAMPLE, Row, Source
from .titles import MOST_TITLES, Habits, count_titles, find_closing, find_comments

_LOOKED_AT = 5_000  # characters of a line, since every candidate reads them all


def detect(source: Source, options: ReadOptions, language: str | None = None) -> Layout:
    skip, first_form = options.skip or 0, options.first_form is not False
    if options.header is None:
        options = replace(options, header=source.has_header)
    sample = tuple(islice((line for line in source.lines if line[0] > skip), SAMPLE))
    layout = Layout(skip, first_form=first_form, asides=first_form and not options.separator)
    if options.skip != 0:
        comments = find_comments([text.strip() for _, text in sample])
        layout = replace(layout, comments=comments, end=find_closing(source.lines))
    source = replace(source, lines=sample)
    # Titles are told by how they differ from the list, and they blur the list's layout. So the
    # dividers compete twice: with the titles, and then without.
    layout, rows = _divided(layout, source, options)
    if options.skip is None and rows:
        header = find_header(rows, options, MOST_TITLES if layout.divider.is_table else 0)
        layout = replace(layout, start=rows[count_titles(rows) if header is None else header].line)
    lines, _ = list_lines(layout, sample)
    if lines and not options.separator:
        lines = lines if len(sample) < SAMPLE else lines[: len(lines) // 2 * 2]  # no half pair
        allowed = (each for each in ARRANGEMENTS if options.clues in (None, each.has_clues))
        layout = replace(layout, arrangement=next((a for a in allowed if a.fits(lines)), None))
    layout, rows = _divided(layout, source, options)
    if find_header(rows, options, most_titles=0) == 0:
        layout, rows = replace(layout, header=rows[0].cells), rows[1:]
    if options.skip is None and rows:
        numbered = bool(layout.markers) and not layout.divider.is_table
        layout = replace(layout, habits=Habits(rows, numbered))
    return _with_columns(layout, rows, source, options, language) if rows else layout


def _divided(layout: Layout, source: Source, options: ReadOptions) -> tuple[Layout, list[Row]]:
    """The layout with its markers and divider, and the rows that they cut."""
    lines = list_lines(layout, source.lines)[0]
    texts = [text for _, text in lines]
    markers = find_markers(texts, options.numbering)
    bare = [unmarked(text, markers)[:_LOOKED_AT] for text in texts]
    if source.is_table and any("\t" in text for text in texts):
        divider = TABS
    elif options.separator and not source.joiner:
        divider = named_divider(options.separator, bare, options.clues)
    else:
        divider = choose_divider(bare, options.clues, numbered=bool(set(markers) - {BULLET}))
        if source.is_table and len(texts) > 1 and divider.run:  # A cell is one entry.
            divider = replace(divider, run=None, name="")
    if divider.is_table and divider.columns:
        firsts = [cell for text in texts for cell in pieces(text, divider.columns)[:1]]
        markers = find_markers(firsts, options.numbering)
    layout = replace(layout, divider=divider, markers=markers)
    return layout, cut(layout, lines)


def _with_columns(
    layout: Layout, rows: list[Row], source: Source, options: ReadOptions, language: str | None
) -> Layout:
    header, chosen = layout.header, options.word_column or options.clue_column
    if layout.divider.is_table and not chosen:
        layout = replace(layout, blocks=block_starts(rows, header, options.numbering))
        header = header[slice(*layout.blocks[:2])] if layout.blocks else header
    if source.joiner and options.clues is not False and not (options.clue_column or layout.blocks):
        layout = replace(layout, spilled_column=spilled_column(rows, header))
    table = Table(header, entry_rows(layout, rows, source.joiner)[0])
    columns = table.columns()
    if not layout.divider.columns:
        options = replace(options, clues=True)  # The line was cut once, to part word from clue.
    elif options.numbering is not False and not options.word_column and table.is_numbered():
        layout, columns = replace(layout, numbering_column=True), columns[1:]
    if layout.divider.columns and (picture := picture_column(table, source, options)) is not None:
        layout = replace(layout, picture_column=picture)
        columns = [column for column in columns if column != picture]
        if len(columns) == 1:
            return replace(layout, columns=tuple(columns), word_column=columns[0], clue_column=None)
    if not columns or (columns == [0] and not chosen):
        return layout
    word, clue = choose_columns(table, columns, source, options, language)
    return replace(layout, columns=tuple(columns), word_column=word, clue_column=clue)
