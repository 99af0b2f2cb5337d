"""Read a source in the one way that stands, and say how. Raise a `Doubt` if there is none."""

import re
from dataclasses import replace

from gridproof._base import limits
from gridproof._base.errors import listing, quoted
from gridproof._words.notation import TAG
from gridproof._words.wordlist import Item, WordList

from .columns import Columns, Table, choose_columns, find_header, rejoin_clues, restacked
from .cuts import TABS, WHOLE, Cut, choose_cut, stray_halves
from .forms import with_forms
from .groups import folded, in_turns, unfolded
from .looks import SURE_WORD_HEADINGS
from .marks import BULLET, NUMBER, pieces, unmarked
from .options import ReadOptions
from .rivals import require_one_reading
from .roles import MOST_TITLES, mark_misfits, mark_outside_tables, mark_titles, odd_answers, rows_of
from .rows import (
    Cells,
    Choice,
    Doubt,
    Role,
    Row,
    Source,
    described,
    entries,
    most,
    sample,
    squeezed,
)

# A run may be written as a sentence: "otter, heron, and stoat."
_SENTENCE_END = re.compile(r"^and (\w.*?)\.?$|(?<=.)。$|(?<=\w{5})\.$")
_NO_WORDS = "there are no words. Put one word on each line"


class Reader:
    """One pass over a source. Each step may add to the facts and remarks of the note."""

    def __init__(self, source: Source, options: ReadOptions, language: str | None) -> None:
        self.source, self.options, self.language = source, options, language
        self.rows = rows_of(source, options)
        self.odd: dict[int, str] = {}  # how each odd line is unlike the rest
        self.facts: list[str] = []
        self.remarks: list[str] = []
        # Whoever says how to divide the lines is not asked again.
        self.is_told = bool(options.separator or options.word_column)

    def read(self) -> WordList:
        rows, cut, is_folded = self._divided()
        table = self._table(rows, cut)
        options = replace(self.options, clues=True) if is_folded else self.options
        columns = choose_columns(table, cut, self.source, options, self.language)
        if not (self.is_told or self.source.is_table):
            self._divide_strays(table.rows, columns)
        # A row with a clue but no word is never a heading.
        word, clue = columns.word or 0, columns.clue
        rows = [r for r in table.rows if not r.cells[1:] or r.cell(word) or not r.cell(clue)]
        if rows and options.skip is None:
            self.odd |= mark_misfits(rows, cut, columns.word or columns.filled[0])
        rows = [row for row in table.rows if row.role is not Role.HEADING]
        items = with_forms(_items(rows, cut, columns), options, self.remarks)
        if items and not self.is_told:
            require_one_reading(items, cut, columns.filled, options)
            self._require_few_headings(len(items))
        if not (items := items and self._without_odd(items, cut)):
            raise self.source.error(f"{_NO_WORDS}, or give `skip=0` to keep titles.")
        return self._described(items, table, columns)

    def _divided(self) -> tuple[list[Row], Cut, bool]:
        """Return a row of cells for each entry, the cut, and whether lines were joined."""
        source, options, how = self.source, self.options, ""
        if not options.separator and not (source.is_csv and len(self.rows) > 2):
            self.rows = unfolded(self.rows, options.clues)
        rows = entries(self.rows)
        cut = choose_cut(rows, source, options)
        is_table = cut.has_columns and most(len(cut.cells(row.text)) > 1 for row in sample(rows))
        for row in rows if is_table else ():
            cut.divide(row)
        if options.skip is None:
            mark_titles(rows, is_table)
            if is_table and cut.delimiter == "|":
                mark_outside_tables(rows)
            rows = entries(rows)
        if options.separator == "line" and options.clues and not is_table:
            rows, cut, how = in_turns(rows), TABS, "words and clues take turns"
        elif not (is_table or options.separator):
            count, (rows, how) = len(rows), folded(rows, cut, options.clues)
            rows = entries(rows)
            how = how if len(rows) < count else ""
            cut = choose_cut(rows, replace(source, is_csv=source.is_csv and not how), options)
        for row in () if is_table else rows:
            cut.divide(row)
        unfit = (row.line for row in self.rows if row.role is Role.ODD)
        self.odd = dict.fromkeys(unfit, "does not fit with the lines around it")
        is_named = cut.name and not (how or source.is_table)
        self.facts = [f"the lines are divided by {cut.name}" if is_named else how]
        if how or cut.is_weak:
            self.remarks.append('`separator="line"` keeps each line whole')
        if markers := [row.marker for row in sample(rows) if row.marker and not how]:
            marked = "bulleted" if most(map(BULLET.match, markers)) else "numbered"
            self.facts.insert(0, f"the lines are {marked}")
        return [row for row in rows if row.cells], cut, bool(how) and cut.has_columns

    def _table(self, rows: list[Row], cut: Cut) -> Table:
        """Set the header apart, and any titles above it."""
        options = self.options
        header: Cells = ()
        if options.header is None and self.source.has_header is not None:
            options = replace(options, header=self.source.has_header)
        elif options.header is None and (self.source.is_csv or self.source.is_table) and rows[1:]:
            is_named = rows[0].typed.lower() in SURE_WORD_HEADINGS  # It has only one column.
            options = replace(options, header=True) if is_named and not cut.delimiter else options
        most_titles = MOST_TITLES if cut.has_columns and options.skip is None else 0
        if rows and (top := find_header(rows, options, most_titles)) is not None:
            for row in rows[:top]:
                row.role = Role.HEADING
            header = rows[top].cells
            rows = [row for row in rows[top + 1 :] if row.cells != header or not header[1:]]
            shown = quoted(", ".join(filter(None, header)))
            self.remarks.append(f"took {shown} as a header (`header=False` keeps it)")
        if not rows:
            raise self.source.error(f"{_NO_WORDS}{', or give `header=False`' if header else ''}.")
        if cut.delimiter:
            header, rows = restacked(header, rows, options)
        if cut.delimiter in (",", ";") and options.clues is not False and not options.clue_column:
            rejoin_clues(header, rows, cut.delimiter)
        return Table(header, rows)

    def _divide_strays(self, rows: list[Row], columns: Columns) -> None:
        """Divide each row that has another usual mark than the rest. Ask if it may be a heading."""
        word, clue, lines = columns.word, columns.clue, []
        if word is None or clue is None or not most(row.cell(clue) for row in sample(rows)):
            return
        for i, row in enumerate(rows):
            if row.cells[1:] or row.typed.isalpha() or not all(pair := stray_halves(row.text)):
                continue
            if not pair[0][0].islower():
                if row.after_gap or not i:
                    continue
                self.odd[row.line] = "is divided by another mark than the other lines"
            cells = dict(zip(sorted([word, clue]), pair, strict=True))
            row.cells = tuple(cells.get(column, "") for column in range(max(cells) + 1))
            row.is_divided = True
            lines.append(squeezed(row.text))
        if lines:
            self.remarks.append(f"divided {listing(lines, 3)} at another mark than the other lines")

    def _require_few_headings(self, words: int) -> None:
        """Raise a doubt if so much was passed over that some of it must be the list."""
        lines = [r.line for r in self.rows if r.role is Role.HEADING and r.marker[:1] != "#"]
        if len(lines) > max(MOST_TITLES, words / 2) and not self.options.odd_lines:
            problem = f"is one of {len(lines):,} lines that could be titles, or be entries"
            raise Doubt(lines[0], problem, [{"odd_lines": "skip"}, {"skip": 0}])

    def _without_odd(self, items: list[Item], cut: Cut) -> list[Item]:
        """Ask about the odd lines, or keep or drop them as the options say."""
        options = self.options
        odd = self.odd | odd_answers(items, bool(cut.delimiter) or self.source.is_table)
        wordless = {item.line for item in items if not item.text}
        asked = [
            line
            for line in sorted(odd)
            if line in wordless
            or not (self.is_told or (line in self.odd and options.clues is not None))
        ]
        texts = {line: squeezed(text) for line, text in self.source.lines if line in odd}
        if asked and not options.odd_lines:
            choices: list[Choice] = [{"odd_lines": "skip"}, {"odd_lines": "keep"}]
            if cut is WHOLE and any("," in text for text in texts.values()):
                choices.append({"separator": "comma", "clues": False})
            if cut.name == "dashes" and all("-" in text[1:] for text in texts.values()):
                choices.append({"separator": "-"})
            more = f" (the first of {len(asked):,} odd lines)" if asked[1:] else ""
            raise Doubt(asked[0], odd[asked[0]] + more, choices)
        dropped = odd if options.odd_lines == "skip" else wordless
        items = [item for item in items if item.line not in dropped] if odd else items
        kept = {item.line for item in items if item.line in odd}
        for verb, lines in (("kept", kept), ("left out", odd.keys() - kept)):
            if lines:
                shown = listing((texts[line] for line in texts if line in lines), 3)
                self.remarks.append(f"{verb} the odd line{'s' * (len(lines) > 1)} {shown}")
        return items

    def _described(self, items: list[Item], table: Table, columns: Columns) -> WordList:
        """Return the list, with a note of each choice and the option that undoes it."""
        headings = [row for row in self.rows if row.role is Role.HEADING]
        titles = [squeezed(row.text).strip("#;*_:=, ") for row in headings]
        if any(titles):
            what = "titles (`skip=0` keeps them)" if titles[1:] else "a title (`skip=0` keeps it)"
            self.remarks.insert(0, f"passed over {listing(filter(None, titles))} as {what}")
        if notes := [row.text for row in self.rows if row.role is Role.NOTE]:
            self.remarks.append(
                f"passed over {listing(notes, 2)} as notes (`separator` keeps them)"
            )
        if columns.filled[1:] and not self.source.is_extract:
            if columns.word is None:
                self.remarks.append("every cell is a word (`word_column` chooses one column)")
            else:
                if table.header or columns.word:
                    self.facts.append(f"the words are in column {table.shown(columns.word)}")
                if unused := [table.shown(i) for i in columns.filled if i not in columns[1:]]:
                    left = ", ".join(unused[:8])
                    self.remarks.append(
                        f"left out column {left} (choose with `word_column`, `clue_column`)"
                    )
        note = described(items, self.source, self.facts, self.remarks)
        title = titles[0] if titles and headings[0].line < (items[0].line or 0) else ""
        return WordList(
            tuple(items), (note,), self.source.name, title=title[: limits.TITLE_CHARACTERS]
        )


def _items(rows: list[Row], cut: Cut, columns: Columns) -> list[Item]:
    items: list[Item] = []
    for row in rows:
        if row.typed.isalpha() and not (columns.word or row.sentence):
            items.append(Item(row.typed, None, row.line))
            continue
        word, clue = row.cell(columns.word or 0), row.cell(columns.clue)
        if len(row.cells) == 1 and not cut.delimiter:
            word, clue = row.cells[0], ""
        words = [word]
        if columns.word is None and cut.has_columns:
            words = [cell for cell in row.cells[columns.filled[0] :] if cell]
        elif not word and items and re.match(rf"{TAG}\. ", clue):  # It is a second sense.
            items[-1] = items[-1]._replace(clue="; ".join(filter(None, [items[-1].clue, clue])))
            continue
        elif cut.run and not clue and len(words := pieces(word, cut.run)) > 2:
            words[-1] = _SENTENCE_END.sub(r"\1", words[-1])
        if row.marker and (cut.has_columns or words[1:]):
            words = [unmarked(each, (BULLET, NUMBER)) or each for each in words]
            clue = unmarked(clue, (BULLET, NUMBER)) if columns.clue == 0 else clue
        picture, sentence = row.cell(columns.picture), row.cell(columns.sentence) or row.sentence
        rest = (clue or None, row.line, None, picture or None, sentence or None)
        items += [Item(each, *rest) for each in words if each or clue or picture]
    return items
