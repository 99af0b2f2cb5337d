"""A last look at the result. Whatever layout won, ask if the entries do not look like words."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from gridproof._base.errors import quoted
from gridproof._words.wordlist import Item, WordList

from .layout import Layout
from .marks import DASH
from .options import ReadOptions
from .rows import SAMPLE, Source, most, squeezed
from .signs import SMALL_WORDS, is_clue_like, is_listing, is_sentence, scripts

# What words and names seldom hold, unlike a hyphen, an apostrophe, a stop or an ampersand.
_ODD_MARK = re.compile(r"(?<=.)[/\\|;:=<>*#~^@_{}\[\],，、+](?=.*\w)")
_WAYS_TO_CUT = (
    'Give `separator="space"` (with `clues=True` if the first word is the answer), `separator` '
    'with the mark that divides a line, or `separator="line"` if each line is one answer.'
)
_WORD_OR_END = "may end the clue above. Join the two lines, or give `clues=True` if it is a word."
_WAYS_TO_CHOOSE = "Give `word_column=1` if they are the answers, or the column that holds those."


def review(words: WordList, layout: Layout, source: Source, options: ReadOptions) -> WordList:
    """The list, perhaps with one more note. Whoever said how to read it is not asked again."""
    if options.separator or options.word_column:
        return words
    items, question = list(words.items[:SAMPLE]), None
    if fault := _not_words(items, layout):
        question = f"{fault}. {_WAYS_TO_CHOOSE if len(layout.columns) > 1 else _WAYS_TO_CUT}"
    elif options.clues is None and (other := _other_reading(items, layout)):
        question = f"could be a word and its clue, or {other}. Give `clues=True` or `clues=False`."
    elif options.clues is None and not layout.divider.columns and (end := _wrapped_end(items)):
        raise source.error(f"{quoted(end.text)} {_WORD_OR_END}", end.line)
    if question:
        number, text = next(line for line in source.lines if line[0] >= (items[0].line or 0))
        raise source.error(f"{quoted(squeezed(text), 60)} {question}", number)
    if options.skip is None and (remark := odd_entry(items)):
        return replace(words, notes=(*words.notes, f"{source.name}: {remark}."))
    return words


def _not_words(items: list[Item], layout: Layout) -> str | None:
    texts = [item.form or item.text for item in items]
    unclued = not any(item.clue for item in items)
    if len(texts) == 1:
        return (
            "could be one phrase or several words" if unclued and texts[0].count(" ") > 2 else None
        )
    would = "starts a list whose answers would"
    in_turns = len(texts) > 5 and all(map(is_clue_like, texts[1::2]))
    in_turns = in_turns and unclued and not most(map(is_clue_like, texts[::2]))
    if in_turns or 5 * sum(map(is_sentence, texts)) >= 2 * len(texts):
        return f"{would} be whole sentences"
    if unclued and len(texts) > 2 and most(map(_is_several_words, texts)):
        return f"{would} each be several words"
    if most(len(scripts(text)) > 1 for text in texts):
        return f"{would} each join two scripts"
    if len(layout.columns) > 1 and len(set(texts)) < min(3, len(texts) / 2):
        return f"{would} nearly all be {quoted(texts[0])}"
    # Notation is off by now, but "perro/dog" on every line is no textbook's "petit/petite".
    marks = Counter(mark for text in texts for mark in set(_ODD_MARK.findall(text[:200])))
    marks["/"] += sum(map(_is_two_words, items))
    mark, count = marks.most_common(1)[0]
    if count > max(2, len(texts) / 2) and layout.first_form and any(map(scripts, texts)):
        return f"{would} mostly hold {quoted(mark)}"
    return None


def _is_several_words(text: str) -> bool:
    """As "cat hat mat" is. A phrase of three has a small word in it, or is a name."""
    words = text.split()
    bare = text.islower() and SMALL_WORDS.isdisjoint(words) and max(map(len, words)) < 6
    return is_clue_like(text) if len(words) > 3 else len(words) == 3 and bare


def _is_two_words(item: Item) -> bool:
    first, _, second = item.text.partition("/")
    return bool(item.form) and not item.clue and len(second) > 2 and first[:2] != second[:2]


def _other_reading(items: list[Item], layout: Layout) -> str | None:
    """Commas and dashes divide words as well as they bring in clues."""
    clued = [(item.text, DASH.sub(",", item.clue)) for item in items if item.clue]
    if not layout.divider.columns and not layout.divider.flag and len(layout.columns) > 1:
        least = 2 if all(word[0].isupper() for word, _ in clued) else 3
        if any(is_listing(c) for _, c in clued) and all(is_listing(c, least) for _, c in clued):
            return "a label and more words"
    per_line = Counter(item.line for item in items)
    in_twos = len(per_line) > 3 and set(per_line.values()) == {2}
    return "two words" if in_twos and layout.divider.name == "commas" else None


def _wrapped_end(items: list[Item]) -> Item | None:
    """A bare line among clued ones, under a clue that is long and unfinished."""
    for above, item in pairwise(items if most(item.clue for item in items) else ()):
        unfinished = above.clue and len(above.clue) > 35 and above.clue[-1].isalpha()
        if unfinished and not item.clue and item.text[0].islower():
            return item
    return None


def odd_entry(items: list[Item]) -> str | None:
    """What may have been a title that we cannot read, or several words."""
    texts = [item.text for item in items if not item.clue]
    spaced = [text for text in texts if " " in text]
    if not texts or len(texts) < len(items):
        return None
    if most(text.count(" ") >= 3 for text in texts):
        return 'each line is one phrase (`separator="space"` divides it into words)'
    if len(texts) == 1 and texts[0].count(" ") > 1:
        return f'took {quoted(texts[0])} as one entry (`separator="space"` divides it)'
    odd = [text for text in (texts[0], texts[-1]) if spaced == [text] and text.count(" ") > 1]
    if len(texts) > 4 and texts[0][0].isupper() and all(map(str.islower, texts[1:])):
        odd += texts[:1] if items[0].line != items[1].line else []
    return f"took {quoted(odd[0])} as an entry (remove it if it is a title)" if odd else None
