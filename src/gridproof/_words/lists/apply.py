"""Reading every line under a layout, and saying in one note how that was done."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gridproof._base import limits
from gridproof._base.errors import counted, listing, quoted
from gridproof._words.notation import first_form, is_inflection
from gridproof._words.pictures import emoji_in
from gridproof._words.wordlist import Item, WordList

from .columns import column_name
from .dividers import LABELLED_RUNS
from .layout import Layout, cut, entry_rows, list_lines
from .marks import BULLET, CLUE_MARK, halves, has_clue, pieces, unmarked
from .rows import Row, Source, squeezed
from .signs import is_clue_like


def apply(layout: Layout, source: Source) -> WordList:
    lines, titles = list_lines(layout, source.lines)
    rows, headings = entry_rows(layout, cut(layout, lines), source.joiner)
    remarks = [] if source.is_extract else list(_guesses(layout, rows))
    if passed := [squeezed(text).lstrip("#; ") for _, text in sorted([*titles, *headings])]:
        what = "titles (`skip=0` keeps them)" if passed[1:] else "a title (`skip=0` keeps it)"
        remarks.insert(0, f"passed over {listing(filter(None, passed))} as {what}")
    items = [item for row in rows for item in _items(layout, row, source)]
    above = (text for line, text in sorted([*titles, *headings]) if rows and line < rows[0].line)
    title = squeezed(next(above, "")).strip("#;*_:= ")[: limits.TITLE_CHARACTERS]
    return replace(wordlist(items, layout, source, remarks), title=title)


def _items(layout: Layout, row: Row, source: Source) -> list[Item]:
    word, clue = row.cell(layout.word_column), row.cell(layout.clue_column)
    picture = row.cell(layout.picture_column) or None
    if word.isalpha() and not (layout.markers and layout.divider.is_table):  # The usual row.
        return [Item(word, clue or None, row.line, None, picture)]
    words, run = [word], layout.divider.run
    if layout.word_column is None:
        words = list(row.cells[layout.columns[0] :])
    elif (clue or picture) and not word:
        problem = (
            f"the clue {quoted(clue or picture or '')} has no word. Add it, or remove the line."
        )
        raise source.error(problem, row.line)
    elif run and not clue and run.search(word) and len(words := pieces(word, run)) > 2:
        # The trimmings of a sentence: "otter, heron, and stoat."
        words[-1] = re.sub(r"^and (\w.*?)\.?$|(?<=.)。$|(?<=\w{5})\.$", r"\1", words[-1])
    if layout.markers and (layout.divider.is_table or len(words) > 1):
        words = [unmarked(each, layout.markers) or each for each in words]
        clue = unmarked(clue, layout.markers) if layout.clue_column == 0 else clue
    return [Item(each, clue or None, row.line, None, picture) for each in words if each]


def _emoji_as_picture(item: Item) -> Item:
    """Keep the emoji of "cat 🐈" out of the grid."""
    first, _, rest = item.text.partition(" ")
    most, _, last = item.text.rpartition(" ")
    for emoji, word in ((first, rest), (last, most)):
        if any(map(str.isalnum, word)) and emoji_in(emoji):
            return item._replace(text=word, picture=item.picture or emoji)
    return item


def _aside_as_clue(item: Item) -> Item:
    """Keep the bracket of "abate (v.)" or "Mercury (the planet)" out of the grid."""
    word, _, aside = item.text[:-1].partition(" (")
    if not aside or ")" in aside or is_inflection(word, aside):  # That would give the word away.
        return item
    initials = "".join(part[0] for part in word.upper().split())
    if aside.isupper() and aside != initials and is_clue_like(word) and not item.clue:
        return item._replace(text=aside, clue=word)  # "It shines at night (MOON)"
    return item._replace(text=word, clue=f"({aside}) {item.clue}" if item.clue else aside)


def _shortened(item: Item) -> Item:
    form = first_form(item.text)
    return item if form == item.text else item._replace(form=form)


def wordlist(items: list[Item], layout: Layout, source: Source, remarks: list[str]) -> WordList:
    """The items, with their brackets and textbook notation seen to, and the note."""
    if not items:
        raise source.error("there are no words. Put one word on each line.")
    remarks = [*source.remarks, *remarks]
    typed = [item if item.text.isascii() else _emoji_as_picture(item) for item in items]
    if typed != items:
        remarks.append("an emoji beside a word is its picture")
    items = typed
    if layout.asides:
        items = [_aside_as_clue(item) if item.text.endswith(")") else item for item in typed]
    if items != typed:
        remarks.append("brackets after a word go to its clue (`first_form=False` keeps them)")
    items = list(map(_shortened, items)) if layout.first_form else items
    if short := [(item.text, item.form) for item in items if item.form]:
        example = " goes in the grid as ".join(map(quoted, short[0]))
        more = f", and {len(short) - 1:,} more likewise" if short[1:] else ""
        remarks.append(f"{example}{more} (`first_form=False` keeps it all)")
    return WordList(tuple(items), _note(items, layout, source, remarks), source.name)


def _guesses(layout: Layout, rows: list[Row]) -> Iterator[str]:
    """Each doubtful choice, with the option that undoes it."""
    divider, word, clue = layout.divider, layout.word_column, layout.clue_column
    if layout.header:
        shown = quoted(", ".join(filter(None, layout.header)))
        yield f"took {shown} as a header (`header=False` keeps it)"
    if layout.arrangement:
        yield f"{layout.arrangement.name} ({layout.arrangement.flag})"
    elif divider.flag:
        yield divider.flag
    if divider is LABELLED_RUNS:
        labels = (halves(row.text, CLUE_MARK)[0] for row in rows if has_clue(row.text))
        yield f"passed over the label {listing(labels, 3)} (`clues=True` makes it a word)"
    elif divider.run and divider.marks:
        bare = (row.text for row in rows if not row.cells[1] and divider.run.search(row.text))
        runs = [text for text in bare if len(pieces(text)) > 1]
        if runs and 2 * len(runs) < len(rows):
            yield f'divided {listing(runs, 3)} (`separator="line"` keeps it whole)'
        elif len(runs) > 1 and all(len(pieces(text)) == 2 for text in runs):
            yield "each line is two words (`clues=True` makes the second a clue)"
    if layout.picture_column is not None:
        yield f"column {column_name(layout.header, layout.picture_column)} holds pictures"
    if word is None:
        yield "every cell is a word (`word_column` takes the words from one column)"
    elif unused := [column_name(layout.header, i) for i in layout.columns if i not in (word, clue)]:
        yield f"left out column {', '.join(unused[:8])} (choose with `word_column`, `clue_column`)"
    elif divider.columns and clue in layout.columns and not (layout.header or layout.arrangement):
        yield "the other column is taken as clues (`clues=False` reads it as words)"


def _note(items: list[Item], layout: Layout, source: Source, remarks: list[str]) -> tuple[str, ...]:
    """Nothing, for a word a line."""
    facts = [
        "bulleted" if BULLET in layout.markers else "",
        "numbered" if layout.numbering_column or set(layout.markers) - {BULLET} else "",
        "" if layout.divider.is_table and source.is_table else layout.divider.name,
        "lists side by side" if layout.blocks else "",
        *source.facts,
    ]
    count = counted(len(items), "word")
    if clued := sum(item.clue is not None for item in items):
        count += " with clues" if clued == len(items) else f" ({clued:,} with clues)"
    first = f"the first is {quoted(items[0].text)}"
    if layout.word_column is not None and len(layout.columns) > 1 and not source.is_extract:
        first += f", from column {column_name(layout.header, layout.word_column)}"
    if items[0].clue:
        first += f", with the clue {quoted(items[0].clue)}"
    line = "; ".join([", ".join([count, *filter(None, facts)]), first, *remarks])
    return (f"{source.name}: {line}.",) if any(facts) or remarks else ()
