"""Reading every line under a layout, and saying in one note how that was done."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from gridproof._core.errors import counted, listing, quoted
from gridproof._language.notation import first_form
from gridproof._language.wordlist import Item, WordList

from .columns import column_name
from .dividers import LABELLED_RUNS, PLAIN
from .layout import Layout, cut, entry_rows, list_lines
from .marks import BULLET, CLUE_MARK, Mark, halves, has_clue, pieces, unmarked
from .rows import Line, Row, Source, squeezed
from .signs import is_clue_like


def apply(layout: Layout, source: Source) -> WordList:
    first = bisect_left(source.lines, (layout.skip + 1, ""))
    lines, titles = list_lines(layout, list(source.lines[first:]))
    rows, headings = entry_rows(layout, cut(layout, lines), source.joiner)
    remarks = [*_passed_over(sorted([*titles, *headings])), *_guesses(layout, rows)]
    if layout.wraps:
        rows, wrapped = _unwrapped(rows)
        if wrapped:
            remarks.append(
                f"joined {listing(wrapped, 3)} to the clue above (naming the `separator` keeps it apart)"
            )
    return wordlist(list(_items(layout, rows, source)), layout, source, remarks)


def _unwrapped(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """Among short words, a sentence with no mark and no capital is the end of the clue above."""
    kept: list[Row] = []
    ends: dict[int, list[str]] = {}  # by the place in `kept` of the clue that they continue
    for row in rows:
        if (
            not row.cells[1]
            and kept
            and kept[-1].cells[1]
            and row.text[0].islower()
            and is_clue_like(row.text)
        ):
            ends.setdefault(len(kept) - 1, []).append(row.text)
        else:
            kept.append(row)
    for i, texts in ends.items():
        word, clue = kept[i].cells
        kept[i] = kept[i]._replace(cells=(word, " ".join([clue, *texts])))
    return kept, [texts[0] for texts in ends.values()]


def _items(layout: Layout, rows: list[Row], source: Source) -> Iterator[Item]:
    run, markers = layout.divider.run, layout.word_markers
    clues_first = (layout.word_column or 0) > (
        1000 if layout.clue_column is None else layout.clue_column
    )
    for row in rows:
        word, clue = row.cell(layout.word_column), row.cell(layout.clue_column)
        if layout.word_column is None:
            words = list(row.cells[layout.columns[0] :])
        elif clue and not word:
            why = "".join(f" Note: {remark}." for remark in source.remarks)
            problem = f"the clue {quoted(clue)} has no word. Add it, or remove the line.{why}"
            raise source.error(problem, row.line)
        else:
            words = _run(word, run) if run and not clue and run.search(word) else [word]
        if markers and clues_first:
            clue = unmarked(clue, markers)
        elif markers:
            words = [unmarked(each, markers) for each in words]
        for each in filter(None, words):
            yield Item(each, clue or None, row.line)


def _run(text: str, mark: Mark) -> list[str]:
    """The words of a line, less the trimmings of a sentence: "otter, heron, and stoat."."""
    words = pieces(text, mark)
    if len(words) > 2:
        last = words[-1].removesuffix("。") or words[-1]
        words[-1] = last[4:].removesuffix(".") if re.match(r"and \w", last) else last
    return words


def _aside_as_clue(item: Item) -> Item:
    """Keep the bracket of "abate (v.)" or "Mercury (the planet)" out of the grid."""
    word, _, aside = item.text[:-1].partition(" (")
    if not aside or ")" in aside:
        return item
    return Item(word, f"({aside}) {item.clue}" if item.clue else aside, item.line)


def wordlist(items: list[Item], layout: Layout, source: Source, remarks: list[str]) -> WordList:
    """The items, with their brackets and textbook notation seen to, and the note."""
    if not items:
        why = "".join(f" Note: {remark}." for remark in source.remarks)
        raise source.error(f"there are no words. Put one word on each line.{why}")
    remarks = [*source.remarks, *remarks]
    if layout.asides:
        typed, items = items, [_aside_as_clue(i) if i.text[-1:] == ")" else i for i in items]
        if items != typed:
            remarks.append("brackets after a word go to its clue (`first_form=False` keeps them)")
    if layout.first_form:
        items = [
            i if (form := first_form(i.text)) == i.text else i._replace(form=form) for i in items
        ]
        if shortened := [item for item in items if item.form]:
            more = f", and {len(shortened) - 1:,} more likewise" if shortened[1:] else ""
            remarks.append(
                f"{quoted(shortened[0].text)} goes in the grid as {quoted(shortened[0].form or '')}"
                f"{more} (`first_form=False` keeps it all)"
            )
    return WordList(tuple(items), _note(items, layout, source, remarks), source.name)


def _passed_over(lines: list[Line]) -> list[str]:
    titles = list(filter(None, (squeezed(text).lstrip("#; ") for _, text in lines)))
    what = "titles (`skip=0` keeps them)" if titles[1:] else "a title (`skip=0` keeps it)"
    return [f"passed over {listing(titles)} as {what}"] if titles else []


def _guesses(layout: Layout, rows: list[Row]) -> Iterator[str]:
    """Each doubtful choice, with the option that undoes it."""
    divider, word, clue = layout.divider, layout.word_column, layout.clue_column
    if layout.header:
        shown = quoted(", ".join(filter(None, layout.header)))
        yield f"took {shown} as a header (`header=False` keeps it)"
    if layout.arrangement:
        yield f"{layout.arrangement.name} ({layout.arrangement.flag})"
    if divider.flag:
        yield divider.flag
    if divider is LABELLED_RUNS:
        labels = (halves(row.text, CLUE_MARK)[0] for row in rows if has_clue(row.text))
        yield f"passed over the label {listing(labels, 3)} (`clues=True` makes it a word)"
    elif divider.run and divider.marks:
        runs = [
            r.text
            for r in rows
            if divider.run.search(r.cells[0]) and not r.cells[1] and len(pieces(r.text)) > 1
        ]
        if runs and 2 * len(runs) < len(rows):
            yield f'divided {listing(runs, 3)} (`separator="line"` keeps it whole)'
        elif len(runs) > 1 and all(len(pieces(text)) == 2 for text in runs):
            yield "each line is two words (`clues=True` makes the second a clue)"
    if word is None:
        yield "every cell is a word (`word_column` takes the words from one column)"
    elif unused := [column_name(layout.header, i) for i in layout.columns if i not in (word, clue)]:
        yield f"left out column {', '.join(unused[:8])} (choose with `word_column` and `clue_column`)"
    elif divider.columns and clue in layout.columns and not (layout.header or layout.arrangement):
        yield "the other column is taken as clues (`clues=False` reads it as words)"


def _note(items: list[Item], layout: Layout, source: Source, remarks: list[str]) -> tuple[str, ...]:
    markers = (*layout.markers, *layout.word_markers)
    facts = [
        "bulleted" if BULLET in markers else "",
        "numbered" if layout.numbering_column or set(markers) - {BULLET} else "",
        ""
        if layout.arrangement or (source.is_table and layout.divider.is_table)
        else layout.divider.name,
        "lists side by side" if layout.blocks else "",
        *source.facts,
    ]
    clued = sum(item.clue is not None for item in items)
    if not (any(facts) or remarks or (clued and layout.divider is not PLAIN)):
        return ()
    count = counted(len(items), "word")
    if clued:
        count += " with clues" if clued == len(items) else f" ({clued:,} with clues)"
    first = f"the first is {quoted(items[0].text)}"
    if layout.word_column is not None and len(layout.columns) > 1:
        first += f", from column {column_name(layout.header, layout.word_column)}"
    if items[0].clue:
        first += f", with the clue {quoted(items[0].clue)}"
    line = "; ".join([", ".join([count, *filter(None, facts)]), first, *remarks])
    return (f"{source.name}: {line}.",)
