"""Ask about a whole list: its answers may not be words, or a second reading may stand as well."""

import re
from collections import Counter

from gridproof._base.errors import quoted
from gridproof._words.wordlist import Item

from . import looks
from .cuts import NEW_SCRIPT, RUNS, Cut
from .looks import is_clue_like, is_listing
from .marks import DASH
from .options import ReadOptions
from .rows import SAMPLE, Choice, Doubt, most, nearly_all, sample, share

_SEPARATOR = re.compile(r"(?<=.)[/\\|;:=<>*#~^@_,，、+](?=.*\w)| [-–—] ")


def require_one_reading(
    items: list[Item], cut: Cut, columns: list[int], options: ReadOptions
) -> None:
    """Raise a doubt unless these items are the one good way to read the list."""
    some, line = list(sample(items)), items[0].line or 0
    texts = [item.form or item.text for item in some]
    marks = Counter(mark for text in texts for mark in set(_SEPARATOR.findall(text[:200])))
    marks["/"] += sum(map(_is_two_words, some))
    mark, count = marks.most_common(1)[0]
    choices: list[Choice] = [{"separator": "space", "clues": True}, {"separator": "space"}]
    fault = _fault(texts, is_bare=not most(item.clue for item in some))
    if (
        count > max(2, len(texts) / 2)
        and options.first_form is not False
        and looks.script(texts[0])
    ):
        fault, choices = f"mostly hold {quoted(mark)}", [{"separator": mark.strip()}]
        choices.append(choices[0] | {"clues": False})
    choices.append({"separator": "line"})
    if columns[1:] and most(item.clue for item in some):
        choices = [{"word_column": str(i + 1)} for i in columns[:4]]
    if fault:
        raise Doubt(line, f"starts a list whose answers would {fault}", choices)
    if options.numbering is None and texts[3:] and most(re.match(r"\d+ \D", t) for t in texts):
        raise Doubt(line, "starts with a number", [{"numbering": True}, {"numbering": False}])
    if options.clues is None and (other := _other_reading(items[:SAMPLE], cut)):
        problem = f"could be a word and its clue, or {other}"
        raise Doubt(line, problem, [{"clues": True}, {"clues": False}])


def _fault(texts: list[str], is_bare: bool) -> str:
    """Return what is wrong with the answers as a whole, if anything. A bare list has no clues."""
    if len(texts) == 1:
        return "be one phrase or several words" if is_bare and texts[0].count(" ") > 2 else ""
    if share(map(looks.is_sentence, texts)) >= 0.4:
        return "be whole sentences"
    if is_bare and most(map(_is_several_words, texts)):
        return "each be several words"
    if most(map(NEW_SCRIPT.search, texts)) or (is_bare and _hold_two_languages(texts)):
        return "each join two languages"
    return "nearly all be the same" if len(set(texts)) < min(3, len(texts) / 2) else ""


def _is_several_words(text: str) -> bool:
    """Return True for "cat hat mat". A phrase has a small word in it, or is a name."""
    words = text.split()
    bare = text.islower() and looks.SMALL_WORDS.isdisjoint(words) and max(map(len, words)) < 6
    return (len(words) > 2 and bare) or (len(words) > 3 and is_clue_like(text))


def _hold_two_languages(texts: list[str]) -> bool:
    """Return whether most texts may start in one language and end in another, like "hund dog"."""
    words = [parts for text in texts if len(parts := re.split("[ -]", text)) > 1]
    firsts, lasts = [parts[0] for parts in words], [parts[-1] for parts in words]
    if not 2 * min(len(set(firsts)), len(set(lasts))) > len(words) > len(texts) / 2:
        return False
    # Where neither side is English, two words on nearly every line are still more than chance.
    are_foreign = len(words) > max(7, 0.9 * len(texts)) and looks.english_share(lasts) < 0.5
    are_names = nearly_all(len(parts) == 2 and parts[0].istitle() for parts in words)
    return (
        (are_foreign and not are_names)
        or most(map(looks.differ_in_script, firsts, lasts))
        or looks.differ_in_language(firsts, lasts)
    )


def _is_two_words(item: Item) -> bool:
    """Return True for "perro/dog", which is no textbook's "petit/petite"."""
    first, _, second = item.text.partition("/")
    return bool(item.form) and not item.clue and len(second) > 2 and first[:2] != second[:2]


def _other_reading(items: list[Item], cut: Cut) -> str:
    """Return what else the lines could be, since commas and dashes also divide words."""
    clued = [(item.text, DASH.sub(",", item.clue)) for item in items if item.clue]
    if clued and not (cut.has_columns or cut.is_weak) and any(is_listing(c) for _, c in clued):
        least = 2 if all(word[:1].isupper() for word, _ in clued) else 3
        return "a label and more words" if all(is_listing(c, least) for _, c in clued) else ""
    per_line = Counter(item.line for item in items)
    in_twos = len(per_line) > 1 and share(count == 2 for count in per_line.values()) > 0.7
    return "two words" if in_twos and cut is RUNS else ""
