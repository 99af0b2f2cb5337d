"""Telling a list's layout from its first lines. An option that was given is never guessed."""

import re
from bisect import bisect_left
from dataclasses import replace

from .arrangements import ARRANGEMENTS
from .columns import Table, block_starts, choose_columns, find_header, spilled_column
from .dividers import TABS, choose_divider, named_divider
from .layout import Layout, cut, entry_rows, list_lines
from .marks import BULLET, find_markers, pieces, unmarked
from .options import ReadOptions
from .rows import SAMPLE, Line, Row, Source
from .signs import is_clue_like
from .titles import MOST_TITLES, count_titles, find_comments, find_habits

_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})*")


def detect(source: Source, options: ReadOptions, language: str | None = None) -> Layout:
    skip, guess_titles = options.skip or 0, options.skip is None
    if options.header is None:
        options = replace(options, header=source.has_header)
    first = bisect_left(source.lines, (skip + 1, ""))
    sample = list(source.lines[first : first + SAMPLE])
    layout = Layout(
        skip=skip,
        comments=None if options.skip == 0 else find_comments([text.strip() for _, text in sample]),
        asides=not options.separator and options.first_form is not False,
        first_form=options.first_form is not False,
    )
    # Titles are told by how they differ from the list, and they blur the list's layout. So the
    # dividers compete twice: with the titles, and then without.
    layout, rows = _divided(layout, sample, source, options)
    if guess_titles and rows:
        header = find_header(rows, options, MOST_TITLES if layout.divider.is_table else 0)
        layout = replace(layout, start=rows[count_titles(rows) if header is None else header].line)
    lines, _ = list_lines(layout, sample)
    if lines and not options.separator and options.clues is not False:
        whole = lines if len(sample) < SAMPLE else lines[: len(lines) // 2 * 2]
        layout = replace(layout, arrangement=next((a for a in ARRANGEMENTS if a.fits(whole)), None))
    layout, rows = _divided(layout, sample, source, options)
    if find_header(rows, options, most_titles=0) == 0:
        layout, rows = replace(layout, header=rows[0].cells), rows[1:]
    if guess_titles and rows:
        layout = replace(layout, habits=find_habits(rows, numbered=bool(layout.markers)))
    return _with_columns(layout, rows, source, options, language) if rows else layout


def _divided(
    layout: Layout, sample: list[Line], source: Source, options: ReadOptions
) -> tuple[Layout, list[Row]]:
    """The layout with its markers and divider, and the sample as they cut it."""
    lines, _ = list_lines(layout, sample)
    texts = [text for _, text in lines]
    markers = find_markers(texts, options.numbering)
    bare = [unmarked(text, markers) for text in texts]
    whole_cells = source.is_table and len(texts) > 1
    if source.is_table and any("\t" in text for _, text in source.lines):
        divider = TABS
    elif options.separator and not source.joiner:
        divider = named_divider(options.separator, bare, options.clues)
    else:
        divider = choose_divider(bare, options.clues, numbered=bool(set(markers) - {BULLET}))
        if whole_cells or (len(texts) > 1 and all(map(_THOUSANDS.fullmatch, texts))):
            divider = replace(divider, run=None, name="") if divider.run else divider
    layout = replace(layout, divider=divider, markers=() if divider.is_table else markers)
    return layout, cut(layout, lines)


def _with_columns(
    layout: Layout, rows: list[Row], source: Source, options: ReadOptions, language: str | None
) -> Layout:
    divider, header = layout.divider, layout.header
    if divider.is_table and not (options.word_column or options.clue_column):
        layout = replace(layout, blocks=block_starts(rows, header, options.numbering))
        header = header[slice(*layout.blocks[:2])] if layout.blocks else header
    if source.joiner and options.clues is not False and not (options.clue_column or layout.blocks):
        layout = replace(layout, spilled_column=spilled_column(rows, header))
    rows, _ = entry_rows(layout, rows, source.joiner)
    table = Table(header, rows)
    columns, numbered = table.columns(
        options.numbering if divider.columns and not options.word_column else False
    )
    word: int | None = 0
    clue: int | None = 1
    if len(columns) > 1 or options.word_column or options.clue_column or divider.is_table:
        told = options if divider.columns else replace(options, clues=True)
        word, clue = choose_columns(table, columns, source, told, language) if columns else (0, 1)
    cells = [text for row in rows for text in (row.filled if word is None else [row.cell(word)])]
    if word is not None and clue is not None and clue < word:
        cells = table.texts(clue)  # Clues that come first carry the numbering.
    if divider.run:
        cells = [piece for text in cells for piece in pieces(text, divider.run)]
    unstripped = divider.columns or len(cells) > len(rows)
    short_words = not any(is_clue_like(row.cells[0]) for row in rows if row.cell(1))
    return replace(
        layout,
        columns=tuple(columns),
        numbering_column=numbered,
        word_column=word,
        clue_column=clue,
        word_markers=find_markers(cells[:SAMPLE], options.numbering) if unstripped else (),
        wraps=len(columns) > 1
        and short_words
        and not (divider.columns or divider.run or options.separator),
    )
