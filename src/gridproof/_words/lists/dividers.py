"""The ways to cut a line into cells, and the contest between them.

Each candidate counts the lines that it explains: those that it cuts into parts that look as its
parts should. The highest count wins, so one odd line cannot outvote the rest. A tie goes to the
earlier in the table, which has the surest marks first. docs/word-lists.md has an example of each.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from gridproof._base.errors import quoted
from gridproof._words.notation import TAG

from . import marks, signs
from .marks import CLUE_MARK, COMMA, LISTING, SEMICOLON, Mark, halves, has_clue, pieces, split
from .rows import most, squeezed
from .signs import heading, is_clue_like, is_listing, is_sentence_case, mostly_clues

_TAB = re.compile("\t")
_TAB_BETWEEN = re.compile(r"[^\s:,;–—-] *+\t\s*+[^\s–—-]")  # and not just beside another mark
# A row of dots or a run of spaces. A narrow one may be a slip, or divide a Japanese name.
_DOTS = r" ?(?:\.{4,}+|…{2,}+) ?"
_GAP = re.compile(rf"\s{{2,}}+|[\t\u3000]|{_DOTS}")
_WIDE_GAP = re.compile(rf"[ \xa0\u3000]{{3}}|{_DOTS}")
_NEXT_NUMBER = re.compile(r"[,;]?[ ,;]\d{1,3}[.)] ?(?=[^\W\d])")
_HYPHEN_AND_CAPITAL = re.compile(r"-(?=[A-Z][a-z]*,? )")
_NOT_LATIN = "[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff]"
_NEW_SCRIPT = (
    rf"(?:(?<={_NOT_LATIN})|(?<=[）\u0301])) (?=[A-Za-zÀ-ɏ])"
    rf"|(?<=[A-Za-zÀ-ɏ.)\]/]) (?={_NOT_LATIN})|(?<=[a-z][a-z.])(?=[\u3040-\ud7ff])"
    r"|(?<=）)(?=[A-Za-z])"
)
# Signs that no word has inside it. One hyphen, slash, stop or ampersand is common in words.
_OTHER_MARK = re.compile(r"(?<=[\w)]) / (?=\w)|[|~>*#@^\\→⇒↔¦§～]++|/{2,}+|\.{3}|…|<[-=]>")
_NAMED = {"colon": "[:：]", "dash": " --? | ?[–—] ?", "space": " ", "line": "(?!)"}
_KEEP_WHOLE = '`separator="line"` keeps each line whole'


@dataclass(frozen=True)
class Divider:
    name: str = ""  # as the note has it
    explains: Callable[[list[str]], int] = len
    marks: tuple[Mark, ...] = ()  # A line is cut once, at the first of these that it has,
    columns: Mark | None = None  # or else at each of these.
    run: Mark | None = None  # This divides the words of a line that has no clue.
    flag: str = ""  # What overrules it, if it is a guess. A guess must explain most lines.
    is_table: bool = False  # Numbering has a column of its own, and a cell may be empty.


def _lines(test: Callable[[str], object]) -> Callable[[list[str]], int]:
    return lambda texts: sum(bool(test(text)) for text in texts)


def _sure(name: str, mark: Mark) -> Divider:
    """A mark that brings in a clue wherever it stands. Lines without it may use another."""

    def fits(text: str) -> bool:
        word, clue = halves(text, mark)
        return bool(clue) and not has_clue(word)

    return Divider(name, _lines(fits), (mark, CLUE_MARK), run=LISTING)


def _guess(name: str, test: Callable[[str, str], bool], *patterns: str) -> Divider:
    """A mark that is often part of a word, and so counts only where the halves pass a test."""
    first, *others = (re.compile(pattern) for pattern in patterns)

    def explains(texts: list[str]) -> int:
        cuts = [halves(text, first) for text in texts if not has_clue(text)]
        return sum(test(word, clue) for word, clue in cuts if clue) if len(texts) > 1 else 0

    return Divider(name, explains, (first, *others, CLUE_MARK), flag=_KEEP_WHOLE)


def _word_first(word: str, _: str) -> bool:
    return bool(word) and not (is_clue_like(word) or LISTING.search(word))


def _word_and_clue(word: str, clue: str) -> bool:
    return _word_first(word, clue) and is_clue_like(clue) and clue[0] + clue[-1] != "()"


def _word_and_sentence(word: str, clue: str) -> bool:
    """As "anchor It stops a ship" is, and "The Cat in the Hat" or "das Haus am See" is not."""
    plain = word.lower() not in signs.SMALL_WORDS and (word.islower() or clue.count(" ") > 1)
    return plain and _word_and_clue(word, clue)


def _followed_by_clues(texts: list[str], mark: Mark) -> bool:
    """Whether commas or semicolons bring in clues, where they might divide words."""
    # A full stop may close a whole list that is on one line.
    cuts = [halves(text.removesuffix("。") if len(texts) == 1 else text, mark) for text in texts]
    pairs = [(word, rest) for word, rest in cuts if rest]
    if 2 * len(pairs) <= len(cuts) or most(len(pieces(word)) > 2 for word, _ in pairs):
        return False
    names, twos = set(map(heading, pairs[0])), [len(pieces(c, mark)) == 1 for _, c in pairs]
    if len(pairs) > 1 and (
        (names & signs.SURE_WORD_HEADINGS and names & signs.CLUE_HEADINGS)
        or names.issubset(signs.LANGUAGE_CODES)
        or most(signs.names_picture(rest) and not signs.names_picture(w) for w, rest in pairs)
        or all(signs.differ_in_script(*pair) for pair in pairs)
        or (mark is SEMICOLON and 4 * sum(twos) >= 3 * len(twos))  # Nobody lists words so.
    ):
        return True
    if mostly_clues([word for word, _ in pairs]):
        return False
    sentences = sum(_reads_as_clue(word, pieces(rest, mark)) for word, rest in pairs)
    if 2 * sentences > len(pairs) or not all(twos):
        return 2 * sentences > len(pairs)
    # Clues too short to tell one by one still differ from their words in the same way each time.
    if 2 * sentences == len(pairs) and all(w[:1].islower() and c[0].isupper() for w, c in pairs):
        return True
    return len(pairs) > 2 and all(" " not in w and " " in c and not c.istitle() for w, c in pairs)


def _reads_as_clue(word: str, parts: list[str]) -> bool:
    """In a long run, one phrase is just another entry, unless it starts like a sentence."""
    stands_out = word.islower() or word.isupper() or any(map(is_clue_like, parts[:1]))
    return mostly_clues(parts) or (stands_out and any(map(is_sentence_case, parts[:1])))


def _pairs(name: str, mark: Mark) -> Divider:
    def explains(texts: list[str]) -> int:
        cuts = [halves(text, mark) for text in texts] if _followed_by_clues(texts, mark) else []
        return sum(bool(clue) and not has_clue(word) for word, clue in cuts)

    return Divider(name, explains, (mark, CLUE_MARK), flag="`clues=False` reads clues as words")


def _fields(name: str, sign: str) -> Divider:
    """CSV saved as plain text: three lines or more, all with the same three cells or more."""
    mark = re.compile(f"{sign}(?! |$)")

    def explains(texts: list[str]) -> int:
        widths = Counter(len(split(text, mark)) for text in texts if mark.search(text))
        return widths.total() if len(widths) == 1 and min(*widths, widths.total()) > 2 else 0

    return Divider(name, explains, columns=mark, flag=_KEEP_WHOLE, is_table=True)


def _lined_up(texts: list[str]) -> int:
    """Two columns, with as many tabs as it took to line them up."""
    uneven = len({text.rstrip().count("\t") for text in texts if "\t" in text.strip()}) > 1
    return TABS.explains(texts) if uneven and max(len(pieces(t, _TAB)) for t in texts) == 2 else 0


def _has_bars(text: str) -> bool:
    return text.count("|") > 1 and "||" not in text


def _is_gapped(text: str) -> bool:
    first, *rest = _GAP.split(text.strip())
    marked = CLUE_MARK.search(f"{first} {''.join(rest)[:3]}", 1) or LISTING.search(first)
    return bool(len(rest) > 1 or _WIDE_GAP.search(text.strip())) and not (marked or "__" in text)


def _is_numbered_run(text: str) -> bool:
    return bool(_NEXT_NUMBER.search(text)) and not has_clue(text)


def _is_labelled_run(text: str) -> bool:
    name, rest = halves(text, CLUE_MARK)
    titled = signs.is_titled(name) and is_listing(rest, 2)
    return titled or (heading(name) in signs.WORD_HEADINGS and is_listing(rest))


def _is_run(text: str) -> bool:
    parts = pieces(text)
    return len(parts) > 1 and not has_clue(text) and not _reads_as_clue(parts[0], parts[1:])


def _thousands(texts: list[str]) -> int:
    numbers = len(texts) > 1 and all(re.fullmatch(r"\d{1,3}(?:,\d{3})*", text) for text in texts)
    return sum("," in text for text in texts) if numbers else 0


TABS = Divider("tabs", _lines(_TAB_BETWEEN.search), columns=_TAB, is_table=True)
PLAIN = Divider(marks=(CLUE_MARK,), run=LISTING)
NUMBERED_RUNS = Divider("several to a line", _lines(_is_numbered_run), run=_NEXT_NUMBER)
LABELLED_RUNS = replace(PLAIN, name="after a label", explains=_lines(_is_labelled_run))
SURE = (
    NUMBERED_RUNS,
    Divider("tabs", _lined_up, columns=_GAP),
    TABS,
    Divider("bars", _lines(_has_bars), columns=re.compile(r"\|"), is_table=True),
    Divider("wide gaps", _lines(_is_gapped), columns=_GAP, flag=_KEEP_WHOLE),
    LABELLED_RUNS,
    _sure("colons", marks.COLON),
    _sure("dashes", marks.DASH),
    _sure("signs", marks.SIGN),
)
DOUBTFUL = (
    Divider("thousands", _thousands, flag='`separator="comma"` divides at the commas'),
    _fields("semicolons", ";"),
    _pairs("semicolons", SEMICOLON),
    _fields("commas", ","),
    _guess("two scripts", lambda word, _: not is_listing(word, 2), _NEW_SCRIPT),
    _guess("parts of speech", _word_first, rf" (?=(?:\({TAG}\.?\)|{TAG}\.) \w)"),
    _pairs("commas", COMMA),
    _guess("dashes", _word_first, r"(?<!\d)–"),
    _guess("slashes", _word_and_clue, " ?/ ?"),
    _guess("dashes", _word_and_clue, _HYPHEN_AND_CAPITAL.pattern),
    _guess("dashes", _word_and_clue, "-"),
    _guess("questions", lambda question, word: _word_first(word, question), r"(?<=\?) "),
    _guess("words in capitals", _word_and_clue, r"(?<=[A-ZÀ-Þ]{2}) (?![A-ZÀ-Þ]{2})"),
    _guess("a space before each clue", _word_and_sentence, " (?=[A-ZÀ-ÞА-Я])", " "),
    _guess("a count after each word", lambda word, _: word.islower(), r" (?=\d{3,}+$)"),
    replace(PLAIN, name="commas", explains=_lines(_is_run)),
)


def _other_mark(texts: list[str]) -> list[Divider]:
    """A candidate for whichever unusual sign is on the most lines."""
    found = Counter(match[0] for text in texts if (match := _OTHER_MARK.search(text, 1)))
    if not found or len(texts) < 2:
        return []
    sign = found.most_common(1)[0][0]
    mark = re.compile(re.escape(sign))
    explains = _lines(lambda text: len(parts := pieces(text, mark)) > 1 and not has_clue(parts[0]))
    return [Divider(f"divided by {quoted(sign)}", explains, columns=mark, flag=_KEEP_WHOLE)]


def choose_divider(texts: list[str], clues: bool | None, numbered: bool) -> Divider:
    """`texts` are lines without their markers. `clues` is None unless the user has said."""
    plain = list(map(squeezed, texts))
    best, best_count = PLAIN, 0
    for each in (*SURE, *_other_mark(plain), *DOUBTFUL):
        barred = not numbered if each is NUMBERED_RUNS else each is LABELLED_RUNS and clues
        count = 0 if barred else each.explains(texts if each.columns else plain)
        if count > best_count and (2 * count > len(texts) or not each.flag):
            best, best_count = each, count
    if best.columns or not best.marks or best is LABELLED_RUNS:
        return best
    if clues is False and most(re.match(r"[A-Z][^:,]*: [a-z][^:,]*,", text) for text in plain):
        return LABELLED_RUNS  # "Birds: owl, wren, jay"
    if clues is False:  # Every mark divides words. A space alone never does.
        own = best.marks[:1] if best.run or best.name in ("dashes", "slashes") else ()
        patterns = (mark.pattern for mark in (*own, CLUE_MARK, LISTING))
        return Divider(best.name if own else "", run=re.compile("|".join(patterns)))
    if clues and best.run and best.marks == PLAIN.marks:
        return Divider(best.name, marks=(CLUE_MARK, SEMICOLON, COMMA))
    if best.run and most(map(has_clue, plain)):
        # Among clues, a line with no mark is no run of words, but it may have lost a space.
        return replace(best, marks=(*best.marks, _HYPHEN_AND_CAPITAL), run=None)
    return best


def named_divider(separator: str, texts: list[str], clues: bool | None) -> Divider:
    """The divider that `separator` asks for."""
    listed = {"comma": COMMA, "semicolon": SEMICOLON}.get(separator)
    mark = listed or re.compile(_NAMED.get(separator) or re.escape(separator))
    plain = list(map(squeezed, texts))
    if clues is None and listed:
        clues = _followed_by_clues(plain, mark)
    elif clues is None:
        clues = separator not in ("space", "line") and not signs.is_one_run(plain, mark)
    return Divider(marks=(mark,)) if clues else Divider(run=mark)
