"""The ways to cut a line into cells, and the contest between them.

Each candidate counts the lines that it explains: those that it cuts into parts that look as its
parts should. The highest count wins, so one odd line cannot outvote the rest. A tie goes to the
earlier in the table, which has the surest marks first.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from gridproof._core.errors import quoted

from . import signs
from .marks import (
    CLUE_MARK,
    COLON,
    COMMA,
    DASH,
    LISTING,
    SEMICOLON,
    SIGN,
    Mark,
    halves,
    has_clue,
    is_listing,
    pieces,
    split,
)
from .rows import most, squeezed
from .signs import heading, is_clue_like, is_sentence_case, mostly_clues

Count = Callable[[list[str]], int]

_TAB = re.compile("\t")
_TAB_BETWEEN = re.compile(r"[^\s:,;–—-] *+\t\s*+[^\s–—-]")  # and not just beside another mark
# A row of dots or a run of spaces. A narrow one may be a slip, or divide a Japanese name.
_DOTS = r" ?(?:\.{4,}+|…{2,}+) ?"
_GAP = re.compile(rf"[ \xa0\u3000]*+\t\s*|[ \xa0\u3000]{{2,}}+|\u3000|{_DOTS}")
_WIDE_GAP = re.compile(rf"[ \xa0\u3000]{{3}}|{_DOTS}")
_NEXT_NUMBER = re.compile(r"[,;]?[ ,;]\d{1,3}[.)] ?(?=[^\W\d])")
_HYPHEN_AND_CAPITAL = re.compile(r"-(?=[A-Z][a-z]*,? )")
_SPACE = re.compile(" ")
_AFTER_CAPITALS = re.compile(r"(?<=[A-ZÀ-Þ]{2}) (?![A-ZÀ-Þ]{2})")
_BEFORE_CAPITAL = re.compile(" (?=[A-ZÀ-ÞА-Я])")
_NOT_LATIN = "[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff]"
_NEW_SCRIPT = re.compile(
    rf"(?:(?<={_NOT_LATIN})|(?<=[）\u0301])) (?=[A-Za-zÀ-ɏ])|(?<=[A-Za-zÀ-ɏ.)\]/]) (?={_NOT_LATIN})"
    r"|(?<=[a-z][a-z.])(?=[\u3040-\ud7ff])"
)
# Signs that no word has inside it. One hyphen, slash, stop or ampersand is common in words.
_OTHER_MARK = re.compile(r"(?<=[\w)] )/(?= \w)|[|~>*#@^\\→⇒↔¦§～]++|/{2,}+|\.{3}|…|<[-=]>")
_NAMED = {
    "comma": COMMA,
    "semicolon": SEMICOLON,
    "colon": re.compile("[:：]"),
    "dash": re.compile(" --? | ?[–—] ?"),
    "space": _SPACE,
    "line": re.compile("(?!)"),
}
_KEEP_WHOLE = '`separator="line"` keeps each line whole'


@dataclass(frozen=True)
class Divider:
    name: str = ""  # as the note has it
    example: str = ""
    explains: Count = len
    marks: tuple[Mark, ...] = ()  # A line is cut once, at the first of these that it has,
    columns: Mark | None = None  # or else at each of these.
    run: Mark | None = None  # This divides the words of a line that has no clue.
    flag: str = ""  # What overrules it, if it is a guess. A guess must explain most lines.
    is_table: bool = False  # Numbering has a column of its own, and a cell may be empty.


def _lines(test: Callable[[str], object]) -> Count:
    return lambda texts: sum(bool(test(text)) for text in texts)


def _is_bare_word(text: str) -> bool:
    return bool(text) and not (is_clue_like(text) or has_clue(text) or LISTING.search(text))


def _sure(name: str, example: str, mark: Mark) -> Divider:
    """A mark that brings in a clue wherever it stands. Lines without it may use another."""

    def fits(text: str) -> bool:
        word, clue = halves(text, mark)
        return bool(clue) and not has_clue(word)

    return Divider(name, example, _lines(fits), (mark, CLUE_MARK), run=LISTING)


def _guess(name: str, example: str, test: Callable[[str, str], bool], *marks: Mark) -> Divider:
    """A mark that is often part of a word, and so counts only where the halves pass a test."""

    def explains(texts: list[str]) -> int:
        cuts = [halves(text, marks[0]) for text in texts if not has_clue(text)]
        return sum(test(word, clue) for word, clue in cuts if clue) if len(texts) > 1 else 0

    return Divider(name, example, explains, (*marks, CLUE_MARK), flag=_KEEP_WHOLE)


def _word_and_clue(word: str, clue: str) -> bool:
    return _is_bare_word(word) and is_clue_like(clue)


def _word_and_sentence(word: str, clue: str) -> bool:
    """As "anchor It stops a ship" is, and "The Cat in the Hat" or "das Haus am See" is not."""
    plain = word.lower() not in signs.SMALL_WORDS and (word.islower() or clue.count(" ") > 1)
    return plain and _word_and_clue(word, clue)


def _followed_by_clues(texts: list[str], mark: Mark) -> bool:
    """Whether commas or semicolons bring in clues, where they might divide words."""
    # A full stop may close a whole list that is on one line.
    cuts = [halves(text.removesuffix("。") if len(texts) == 1 else text, mark) for text in texts]
    pairs = [(word, rest) for word, rest in cuts if rest]
    if 2 * len(pairs) <= len(cuts):
        return False
    names = set(map(heading, pairs[0]))
    headed = names & signs.SURE_WORD_HEADINGS and names & signs.CLUE_HEADINGS
    if len(pairs) > 1 and (headed or names.issubset(signs.LANGUAGE_CODES)):
        return True
    if most(len(pieces(word)) > 2 for word, _ in pairs):
        return False
    if len(pairs) > 1 and all(signs.differ_in_script(*pair) for pair in pairs):
        return True
    if mostly_clues([word for word, _ in pairs]):
        return False
    sentences = sum(_reads_as_clue(word, pieces(rest, mark)) for word, rest in pairs)
    if 2 * sentences > len(pairs) or any(mark.search(rest) for _, rest in pairs):
        return 2 * sentences > len(pairs)
    # Clues too short to tell one by one still differ from their words in the same way each time.
    if 2 * sentences == len(pairs) and all(w[:1].islower() and c[0].isupper() for w, c in pairs):
        return True
    return len(pairs) > 2 and all(" " not in w and " " in c and not c.istitle() for w, c in pairs)


def _reads_as_clue(word: str, parts: list[str]) -> bool:
    """In a long run of short entries, one phrase is just another entry."""
    if mostly_clues(parts):
        return True
    # "Eats fish, mostly", after a word that is not itself in sentence case.
    one_case = word.islower() or word.isupper()
    return bool(parts) and is_sentence_case(parts[0]) and (one_case or is_clue_like(parts[0]))


def _listed_pairs(name: str, example: str, mark: Mark) -> Divider:
    def explains(texts: list[str]) -> int:
        cuts = [parts for text in texts if len(parts := pieces(text, mark)) > 1]
        # Nobody lists words two to a line with semicolons, as they do with commas.
        twos = [parts for parts in cuts if len(parts) == 2 and not is_listing(parts[0])]
        paired = mark is SEMICOLON and len(twos) > 1 and 4 * len(twos) >= 3 * len(cuts)
        if paired or _followed_by_clues(texts, mark):
            return sum(not has_clue(parts[0]) for parts in cuts)
        return 0

    flag = "`clues=False` reads what follows each word as more words"
    return Divider(name, example, explains, (mark, CLUE_MARK), flag=flag)


def _fields(name: str, example: str, mark: Mark) -> Divider:
    """A table saved as plain text: every line has as many cells, and that is three or more."""

    def explains(texts: list[str]) -> int:
        widths = Counter(len(split(text, mark)) for text in texts if mark.search(text))
        return widths.total() if len(widths) == 1 and min(*widths, widths.total()) > 2 else 0

    return Divider(name, example, explains, columns=mark, flag=_KEEP_WHOLE, is_table=True)


def _lined_up(texts: list[str]) -> int:
    """Two columns, with as many tabs as it took to line them up."""
    uneven = len({text.rstrip().count("\t") for text in texts if "\t" in text.strip()}) > 1
    two = uneven and max(len(pieces(text, _TAB)) for text in texts) == 2
    return TABS.explains(texts) if two else 0


def _is_gapped(text: str) -> bool:
    parts = _GAP.split(text.strip())
    wide = len(parts) > 2 or _WIDE_GAP.search(text.strip())
    marked = has_clue(squeezed(" ".join(parts[:2])[: len(parts[0]) + 4])) or is_listing(parts[0], 2)
    return bool(wide) and not (marked or "__" in text or parts[0].endswith((",", ";")))


def _is_labelled_run(text: str) -> bool:
    name, rest = halves(text, CLUE_MARK)
    return is_listing(rest) and (heading(name) in signs.WORD_HEADINGS or signs.is_titled(name))


def _is_run(text: str) -> bool:
    parts = pieces(text)
    return len(parts) > 1 and not has_clue(text) and not _reads_as_clue(parts[0], parts[1:])


TABS = Divider("tabs", "otter\tSwims", _lines(_TAB_BETWEEN.search), columns=_TAB, is_table=True)
PLAIN = Divider("", "otter", marks=(CLUE_MARK,), run=LISTING)
NUMBERED_RUNS = Divider(
    "several to a line",
    "1. otter 2. heron",
    _lines(lambda text: _NEXT_NUMBER.search(text) and not has_clue(text)),
    run=_NEXT_NUMBER,
)
LABELLED_RUNS = replace(
    PLAIN,
    name="words after a label",
    example="Week 1: otter, heron, stoat",
    explains=_lines(_is_labelled_run),
)
DIVIDERS = (
    NUMBERED_RUNS,
    Divider("tabs", "otter\t\tSwims\nsea lion\tBarks", _lined_up, columns=_GAP),
    TABS,
    Divider(
        "bars",
        "| otter | Swims |",
        _lines(lambda text: text.count("|") > 1 and "||" not in text),
        columns=re.compile(r"\|"),
        is_table=True,
    ),
    Divider("wide gaps", "otter     Swims", _lines(_is_gapped), columns=_GAP, flag=_KEEP_WHOLE),
    LABELLED_RUNS,
    _sure("colons", "otter: Swims", COLON),
    _sure("dashes", "otter - Swims", DASH),
    _sure("signs", "otter = Swims", SIGN),
    _fields("semicolons", "otter;noun;Swims on its back", re.compile(";(?! |$)")),
    _listed_pairs("semicolons", "nutria;otter", SEMICOLON),
    _fields("commas", "otter,noun,Swims on its back", re.compile(",(?! |$)")),
    _guess(
        "two scripts",
        "выдра otter",
        lambda word, _: not is_listing(word, 2) and not LISTING.match(word[-1:]),
        _NEW_SCRIPT,
    ),
    _listed_pairs("commas", "otter, Swims on its back", COMMA),
    _guess("dashes", "otter–Swims", lambda word, _: _is_bare_word(word), re.compile(r"(?<!\d)–")),
    _guess("slashes", "otter/Swims on its back", _word_and_clue, re.compile(" ?/ ?")),
    _guess("dashes", "sea-lion-Barks at fish", _word_and_clue, _HYPHEN_AND_CAPITAL),
    _guess("dashes", "otter-swims on its back", _word_and_clue, re.compile("-")),
    _guess(
        "questions", "Who hoots? owl", lambda _, word: _is_bare_word(word), re.compile(r"(?<=\?) ")
    ),
    _guess("words in capitals", "SEA LION Barks at fish", _word_and_clue, _AFTER_CAPITALS),
    _guess(
        "a space before each clue",
        "otter It swims on its back",
        _word_and_sentence,
        _BEFORE_CAPITAL,
        _SPACE,
    ),
    replace(PLAIN, name="commas", example="otter, heron", explains=_lines(_is_run)),
)


def _other_mark(texts: list[str]) -> list[Divider]:
    """A candidate for whichever unusual sign is on the most lines."""
    found = Counter(match[0] for text in texts if (match := _OTHER_MARK.search(text, 1)))
    if not found or len(texts) < 2:
        return []
    sign = found.most_common(1)[0][0]
    mark = re.compile(" / " if sign == "/" else re.escape(sign))
    explains = _lines(lambda text: len(parts := pieces(text, mark)) > 1 and not has_clue(parts[0]))
    return [Divider(f"divided by {quoted(sign)}", "", explains, columns=mark, flag=_KEEP_WHOLE)]


def choose_divider(texts: list[str], clues: bool | None, numbered: bool) -> Divider:
    """`texts` are lines without their markers. `clues` is None unless the user has said."""
    plain = list(map(squeezed, texts))
    # An unusual sign beats the commas in its clues, but loses a tie to a sure mark.
    place = next(i for i, each in enumerate(DIVIDERS) if each.name == "semicolons")
    best, best_count = PLAIN, 0
    for divider in (*DIVIDERS[:place], *_other_mark(plain), *DIVIDERS[place:]):
        if divider is NUMBERED_RUNS and not numbered:
            continue
        if divider is LABELLED_RUNS and clues is not None:
            continue
        count = divider.explains(texts if divider.columns else plain)
        if count > best_count and (2 * count > len(texts) or not divider.flag):
            best, best_count = divider, count
    if best.columns:
        return best
    if clues is False and best is not NUMBERED_RUNS:
        either = "|".join(mark.pattern for mark in (*best.marks[:1], CLUE_MARK, LISTING))
        spaced = _SPACE in best.marks or _AFTER_CAPITALS in best.marks
        return PLAIN if spaced else Divider(best.name, run=re.compile(either))
    if clues and best.name in ("", "commas"):
        return Divider(best.name, marks=(SEMICOLON, COMMA, CLUE_MARK) if best.run else best.marks)
    if best.run and most(map(has_clue, plain)) and best is not LABELLED_RUNS:
        # Among clues, a line with no mark is no run of words, but it may have lost a space.
        return replace(best, marks=(*best.marks, _HYPHEN_AND_CAPITAL), run=None)
    return best


def named_divider(separator: str, texts: list[str], clues: bool | None) -> Divider:
    """The divider that `separator` asks for."""
    if separator == "tab":
        return TABS
    mark = _NAMED.get(separator) or re.compile(re.escape(separator))
    plain = list(map(squeezed, texts))
    if clues is None and mark in (COMMA, SEMICOLON):
        clues = _listed_pairs("", "", mark).explains(plain) > 0
    elif clues is None:
        clues = separator not in ("space", "line") and not is_one_run(plain, mark)
    return Divider(marks=(mark,)) if clues else Divider(run=mark)


def is_one_run(texts: list[str], mark: Mark) -> bool:
    """Whether the whole list is one line like "otter / heron / stoat"."""
    parts = pieces(texts[0], mark) if len(texts) == 1 else []
    return len(parts) > 2 and not most(map(is_clue_like, parts[1:]))
