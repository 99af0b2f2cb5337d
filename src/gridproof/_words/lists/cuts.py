"""The ways to cut a line into cells, and which of them a list uses."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridproof._base.errors import quoted
from gridproof._words.notation import TAG, first_form

from . import looks, marks
from .looks import NOT_LATIN, heading, is_clue_like, is_listing, mostly_clues
from .marks import CLUE_MARK, COMMA, LISTING, SEMICOLON, Mark, halves, has_clue, pieces
from .options import ReadOptions
from .rows import Row, Source, most, sample, share, squeezed

_DOTS = r" ?(?:\.{4,}+|…{2,}+) ?"
_GAP = re.compile(rf"\s{{2,}}+|[\t\u3000]|{_DOTS}")
_WIDE_GAP = re.compile(rf"[ \xa0\u3000]{{3}}|{_DOTS}")
_TAB_BETWEEN = re.compile(r"[^\s:,;–—=-] *+\t\s*+[^\s:–—=-]")
_TWO_SPACES = re.compile(r"(?<=\w)\s\s")
_HYPHEN_AND_CAPITAL = re.compile(r"-(?=[A-Z][a-z]*,? )")
NEW_SCRIPT = re.compile(
    rf"(?:(?<={NOT_LATIN})|(?<=[）\u0301])) (?=[A-Za-zÀ-ɏ])"
    rf"|(?<=[A-Za-zÀ-ɏ.)\]/]) (?=[(（]?{NOT_LATIN})|(?<=[a-z][a-z.])(?=[\u3040-\ud7ff])"
    r"|(?<=）)(?=[A-Za-z])"
)
# No word has these signs inside it. One hyphen, slash, stop or ampersand is common in words.
_OTHER_MARK = re.compile(r"(?<=[\w)]) / (?=\w)|[|~>*#@^\\→⇒↔¦§～]++|/{2,}+|\.{3}|…|<[-=]>")
_NAMED = {"comma": COMMA, "semicolon": SEMICOLON, "line": re.compile("(?!)")}
_NAMED |= {"colon": re.compile("[:：]"), "dash": re.compile(" --? | ?[–—] ?")}
_BEFORE_A_CLUE = re.compile(rf"{CLUE_MARK.pattern}|[;|\t]|,(?=[^\s-])")


class Cut(NamedTuple):
    name: str = ""  # It ends the note's "The lines are divided by".
    marks: tuple[Mark, ...] = ()  # A line is cut once, at the first of these that it has,
    columns: Mark | None = None  # or at each of these,
    delimiter: str = ""  # or as CSV is. Then its marker is a cell, and a cell may be empty.
    run: Mark | None = None  # This divides the words of a line that has no clue.
    is_weak: bool = False  # Words hold its mark too, so it divides only a line that fits it.

    @property
    def has_columns(self) -> bool:
        return bool(self.delimiter or self.columns)

    def cells(self, text: str) -> list[str]:
        if self.delimiter:
            return marks.fields(text, self.delimiter)
        if self.columns:
            return list(marks.split(text.strip(), self.columns))
        # With `separator="space"`, two spaces after a word say where the clue starts.
        text = text if _TWO_SPACES in self.marks else squeezed(text)
        word, clue = halves(text.rstrip(";") if SEMICOLON in self.marks else text, *self.marks)
        if self.is_weak and has_clue(word) and not word.endswith("?"):  # A surer sign comes first.
            word, clue = halves(text, CLUE_MARK)
        if self.is_weak and looks.is_sentence(first_form(word)) and not word.endswith("?"):
            return [text]
        return [word, clue] if clue else [word.rstrip(",;，、")]

    def divide(self, row: Row) -> None:
        """Fill in the row's cells, without blanks to write on."""
        if row.typed.isalpha():  # This usual line of a long list needs no work.
            row.cells, row.is_divided = (row.typed,), False
            return
        text = row.typed if self.delimiter else row.text
        if text.endswith("__") and not self.has_columns:
            word = text.rstrip("_ :-–—=")
            text = text if not word or has_clue(word) or is_clue_like(word) else word
        cells = [squeezed(cell) if cell.strip("_ ") else "" for cell in self.cells(text)]
        while cells and not cells[-1]:
            cells.pop()
        row.cells = tuple(cells)
        row.is_divided = len(cells) - cells.count("") > 1 or bool(
            self.run and self.run.search(text)
        )


TABS = Cut("tabs", delimiter="\t")
BARS = Cut("bars", delimiter="|")
CSV = (TABS, Cut("semicolons", delimiter=";"), BARS, Cut("commas", delimiter=","))
GAPS = Cut("wide gaps", columns=_GAP)
WHOLE = Cut(marks=(CLUE_MARK,))
RUNS = Cut("commas", marks=(CLUE_MARK,), run=LISTING)
_SIGNS = {"colons": marks.COLON, "dashes": marks.DASH, "signs": marks.SIGN}


def _is_word(text: str, _: str = "") -> bool:
    return not (is_clue_like(text) or LISTING.search(text))


def _word_and_clue(word: str, clue: str) -> bool:
    return _is_word(word) and is_clue_like(clue) and clue[0] + clue[-1] != "()"


def stray_halves(text: str) -> tuple[str, str]:
    """Return the word and clue of a line that lacks its list's mark, if another divides it."""
    text = text.rstrip("_ ,;")
    word, clue = map(squeezed, halves(text, re.compile("\t"), CLUE_MARK))
    if clue and _is_word(word):
        return word, clue
    word, clue = map(squeezed, halves(text, LISTING))
    return (word, clue) if _word_and_clue(word, clue) else ("", "")


def _word_and_sentence(word: str, clue: str) -> bool:
    """Return True for "anchor It stops a ship", but not for "The Cat in the Hat"."""
    plain = word.lower() not in looks.SMALL_WORDS and (word.islower() or clue.count(" ") > 1)
    return plain and _word_and_clue(word, clue)


# Words hold these marks too, so one divides a list only if the halves of most lines pass its test.
WEAK: tuple[tuple[str, str, Callable[[str, str], bool]], ...] = (
    ("parts of speech", rf" (?=(?:\({TAG}\.?\)|{TAG}\.) ?[\w&(])(?!{TAG}\.?$)", _is_word),
    ("a change of script", NEW_SCRIPT.pattern, lambda word, _: not is_listing(word, 2)),
    ("dashes", r"(?<!\d)–", _is_word),
    ("slashes", " ?/ ?", _word_and_clue),
    ("dashes", _HYPHEN_AND_CAPITAL.pattern, _word_and_clue),
    ("dashes", "-", _word_and_clue),
    ("question marks", r"(?<=\?) ", lambda _, answer: _is_word(answer)),
    ("a change from capitals", r"(?<=[A-ZÀ-Þ]{2}) (?![A-ZÀ-Þ]{2})", _word_and_clue),
    ("a space before each clue", " (?=['\"‘“]?[A-ZÀ-ÞА-Я])", _word_and_sentence),
    ("a count after each word", r" (?=\d{3,}+$)", lambda word, _: word.islower()),
)


def choose_cut(rows: Sequence[Row], source: Source, options: ReadOptions) -> Cut:
    """Return the cut that the options name, or else the one that makes most rows alike."""
    texts = [row.text[:5_000] for row in sample(rows)]
    if source.is_table and any("\t" in row.typed for row in rows):
        return TABS
    is_csv = source.is_csv or bool(options.word_column and not most(map(has_clue, texts)))
    if options.separator:
        return _named(options.separator, texts, options.clues, is_csv)
    fits = _sure_cuts(texts, is_csv and not source.is_table)
    cut = max(fits, key=fits.__getitem__)
    if 2 * fits[cut] <= len(texts):
        # No sign is on most lines. A table may still stand among prose, or clues among words.
        weak = _weak_cuts([squeezed(text) for text in texts])
        best = max(weak, key=weak.__getitem__, default=None)
        if best and weak[best] > fits[cut]:
            cut = best
        elif not fits[cut] or not (cut.delimiter or cut.name in _SIGNS):
            cut = WHOLE
    if cut.run and (source.is_table or source.is_csv) and len(texts) > 1:  # A cell is one entry.
        return WHOLE
    if options.clues is False and not cut.has_columns:  # Every mark but a space divides words.
        own = cut.marks[:1] if cut.name in ("dashes", "slashes") else ()
        return Cut(run=re.compile("|".join(mark.pattern for mark in (*own, CLUE_MARK, LISTING))))
    if options.clues and cut in (RUNS, WHOLE):
        return Cut(cut.name, marks=(CLUE_MARK, SEMICOLON, COMMA))
    return cut


def csv_cut(rows: Sequence[Row], source: Source, options: ReadOptions) -> Cut:
    """Return the cut for a source that must be a table."""
    cut = choose_cut(rows, source, options)
    if cut.delimiter or source.is_table:
        return cut if cut.delimiter else TABS
    return max(CSV, key=lambda each: sum(each.delimiter in row.text for row in sample(rows)))


def _sure_cuts(texts: list[str], is_csv: bool) -> dict[Cut, int]:
    """Count the lines that each sign divides with no other sign before it. Ties go to the first."""
    fits = {TABS: sum(bool(_TAB_BETWEEN.search(text)) for text in texts)}
    tabs = {text.count("\t") for text in texts} - {0}
    if len(tabs) > 1 and max(len(pieces(text, re.compile("\t"))) for text in texts) == 2:
        fits = {GAPS._replace(name="tabs"): fits[TABS]}  # The tabs only line two columns up.
    for cut in CSV[1:] if is_csv else ():
        fits[cut] = sum(len(cut.cells(text)) > 1 for text in texts)
    fits.setdefault(BARS, sum(text.count("|") > 1 and "||" not in text for text in texts))
    are_gapped = share(map(_TWO_SPACES.search, texts)) > 0.9 and len(texts) > 3
    fits[GAPS] = sum(_is_gapped(text, are_gapped) for text in texts)
    plain = list(map(squeezed, texts))
    signs = {
        Cut(name, (mark, CLUE_MARK, _HYPHEN_AND_CAPITAL)): mark for name, mark in _SIGNS.items()
    }
    others = Counter(found[0] for text in plain if (found := _OTHER_MARK.search(text, 1)))
    for sign, _ in others.most_common(len(texts) > 1):
        mark = re.compile(re.escape(sign))
        signs[Cut(quoted(sign), columns=mark)] = mark
    for cut, mark in signs.items():
        cuts = (halves(text, mark) for text in plain)
        words = [word for word, clue in cuts if clue and not halves(word, _BEFORE_A_CLUE)[1]]
        is_category = 4 * len(set(words)) < len(words) and most(
            len(mark.findall(t)) > 1 for t in plain
        )  # The word comes later.
        fits[Cut(cut.name, columns=mark) if is_category else cut] = len(words)
    return fits


def _is_gapped(text: str, is_usual: bool) -> bool:
    """Return whether gaps divide the text. A narrow one does only where that is usual."""
    first, *rest = _GAP.split(text.strip())
    marked = CLUE_MARK.search(f"{first} {''.join(rest)[:3]}", 1) or LISTING.search(first)
    is_wide = len(rest) > (not is_usual) or _WIDE_GAP.search(text.strip())
    return bool(is_wide) and not (marked or "__" in text)


def _weak_cuts(texts: list[str]) -> dict[Cut, int]:
    """Count the lines that each doubtful mark divides, for those marks that divide most."""
    if len(texts) > 1 and all(re.fullmatch(r"\d{1,3}(?:,\d{3})*", text) for text in texts):
        return {Cut(is_weak=True): len(texts)}
    fits = {}
    for cut in CSV[1::2]:  # CSV that was saved as plain text has the same cells on every line.
        lines = (cut.cells(text) for text in texts if re.search(rf"{cut.delimiter}\S", text))
        for width, count in Counter(map(len, lines)).most_common(1):
            fits[cut] = (
                count if count > 2 and width * count > 6 and count >= 0.9 * len(texts) else 0
            )
    for name, mark in (("semicolons", SEMICOLON), ("commas", COMMA)):
        pairs = [pair for text in texts if (pair := halves(text.rstrip("。"), mark))[1]]
        pairs = [(word, rest) for word, rest in pairs if word and not has_clue(word)]
        if 2 * len(pairs) > len(texts) and _brings_clues(pairs, mark):
            fits[Cut(name, (mark, CLUE_MARK), is_weak=True)] = len(pairs)
    for name, pattern, test in WEAK if len(texts) > 1 else ():
        mark = re.compile(pattern)
        cuts = (halves(text, mark) for text in texts)
        count = sum(test(word, clue) for word, clue in cuts if clue and not has_clue(word))
        fits[Cut(name, (mark, CLUE_MARK), is_weak=True)] = count
    fits = {cut: count for cut, count in fits.items() if 2 * count > len(texts)}
    runs = sum(len(pieces(text)) > 1 and not has_clue(text) for text in texts)
    return fits or ({RUNS: runs} if 2 * runs >= len(texts) else {})


def _brings_clues(pairs: list[tuple[str, str]], mark: Mark) -> bool:
    """Return whether commas or semicolons bring in clues, where they might divide words."""
    words, rests = [word for word, _ in pairs], [pieces(rest, mark) or [rest] for _, rest in pairs]
    if most(len(pieces(word)) > 2 for word in words) or most(map(looks.is_sentence, words)):
        return False
    # One phrase in a long run is only another entry.
    if most(mostly_clues(r) and not is_clue_like(w) for w, r in zip(words, rests, strict=True)):
        return True
    names = set(map(heading, pairs[0]))
    return len(pairs) > 1 and bool(
        (names & looks.SURE_WORD_HEADINGS and names & looks.CLUE_HEADINGS)
        or names.issubset(looks.LANGUAGE_CODES)
        or (mark is SEMICOLON and share(len(rest) == 1 for rest in rests) >= 0.75)
        or looks.differ(words, [rest[0] for rest in rests])
    )


def _named(separator: str, texts: list[str], clues: bool | None, is_csv: bool) -> Cut:
    """Return the cut that `separator` asks for."""
    sign = marks.NAMED_MARKS.get(separator, separator)
    if len(sign) == 1 and sign not in '"\n\r' and separator != "dash" and (is_csv or sign == "\t"):
        return Cut(delimiter=sign)
    mark = _NAMED.get(separator) or re.compile(re.escape(sign))
    pairs = [pair for text in texts if all(pair := halves(squeezed(text), mark))]
    if clues is None and mark in (COMMA, SEMICOLON):
        clues = 2 * len(pairs) > len(texts) and _brings_clues(pairs, mark)
    elif clues is None:
        clues = separator not in ("space", "line") and not is_one_run(texts, mark)
    marks_in_order = (_TWO_SPACES, mark) if separator == "space" else (mark,)
    return Cut(marks=marks_in_order) if clues else Cut(run=mark)


def is_one_run(texts: list[str], mark: Mark) -> bool:
    """Return whether the whole list is one line like "otter / heron / stoat"."""
    parts = pieces(texts[0], mark) if len(texts) == 1 else []
    return len(parts) > 2 and not most(map(is_clue_like, parts[1:]))
