"""A last look at the result. Whatever layout won, ask if the entries do not look like words."""

import re
from collections import Counter
from dataclasses import replace

from gridproof._core.errors import quoted
from gridproof._language.wordlist import Item, WordList

from . import signs
from .layout import Layout
from .marks import is_listing
from .options import ReadOptions
from .rows import SAMPLE, Source, most, squeezed

# What words and names seldom hold, unlike a hyphen, an apostrophe, a stop or an ampersand.
_ODD_MARK = re.compile(r"(?<=.)[/\\|;:=<>*#~^@_{}\[\],，、+\t](?=.*\w)")
_WHOLE = '`separator="line"` if each line is one answer'


def review(words: WordList, layout: Layout, source: Source, options: ReadOptions) -> WordList:
    """The list, perhaps with one more note. Whoever said how to read it is not asked again."""
    if options.separator or options.word_column:
        return words
    items = list(words._items[:SAMPLE])
    if doubt := _not_words(items, layout) or _two_readings(items, layout, source, options):
        line = next(text for number, text in source.lines if number >= (items[0].line or 0))
        raise source.error(f"{quoted(squeezed(line), 60)} {doubt}.", items[0].line)
    if options.skip is None and (remark := odd_entry(items)):
        return replace(words, notes=(*words.notes, f"{source.name}: {remark}."))
    return words


def _not_words(items: list[Item], layout: Layout) -> str | None:
    texts = [item.form or item.text for item in items]
    cut = '`separator="space"` with `clues=True` if the first word is the answer'
    if len(layout.columns) > 1:
        ways = "Give `word_column=1` if these are the answers, or the column that holds them"
    else:
        ways = f"Give {cut}, `separator` with the mark that divides a line, or {_WHOLE}"
    if len(items) == 1 and not items[0].clue and texts[0].count(" ") >= 3:
        return (
            'could be one phrase or several words. Give `separator="line"` or `separator="space"`, '
            "or put commas between the words"
        )
    if 5 * sum(map(signs.is_sentence, texts)) >= 2 * len(texts) > 2:
        return f"starts a list whose answers would be whole sentences. {ways}"
    if len(texts) > 1 and most(len(signs.scripts(text)) > 1 for text in texts):
        return f"starts a list whose answers would each join two scripts. {ways}"
    # Notation has been taken off, but "perro/dog" on every line is no textbook's "petit/petite".
    typed = [
        item.text if _is_two_words(item) else text for item, text in zip(items, texts, strict=True)
    ]
    marks = Counter(mark for text in typed for mark in set(_ODD_MARK.findall(text[:200])))
    for mark, count in marks.most_common(1):
        if count > 2 and 2 * count > len(texts) and layout.first_form and not _is_numbers(texts):
            return f"starts a list where most answers would hold {quoted(mark)}. {ways}"
    return None


def _is_two_words(item: Item) -> bool:
    first, slash, second = item.text.partition("/")
    return bool(slash) and not item.clue and len(second) > 2 and first[:2] != second.strip()[:2]


def _is_numbers(texts: list[str]) -> bool:
    return not any(map(signs.scripts, texts))


def _two_readings(
    items: list[Item], layout: Layout, source: Source, options: ReadOptions
) -> str | None:
    """Commas that divide words as well as they bring in clues."""
    if options.clues is not None or layout.divider.columns:
        return None
    ways = "Give `clues=True` or `clues=False`"
    clued = [(item.text, item.clue) for item in items if item.clue]
    if clued and not layout.divider.flag and most(is_listing(clue) for _, clue in clued):
        least = 2 if all(word[0].isupper() for word, _ in clued) else 3
        if all(is_listing(clue, least) for _, clue in clued):
            return f"could be a word and its clue, or a label and more words. {ways}"
    per_line = Counter(item.line for item in items[: SAMPLE // 2 * 2])
    if layout.divider.name == "commas" and len(per_line) > 4 and set(per_line.values()) == {2}:
        return f"could be a word and its clue, or two words. {ways}"
    return None


def odd_entry(items: list[Item]) -> str | None:
    """What may have been a title that we cannot read, or several words."""
    first, *rest = (item.text for item in items)
    spaced = [text for text in (first, *rest) if " " in text]
    if any(item.clue for item in items):
        return None
    if most(text.count(" ") >= 3 for text in (first, *rest)):
        return 'each line is one phrase (`separator="space"` divides it into words)'
    if len(spaced) == 1 and spaced[0].count(" ") > 1 and spaced[0] in (first, items[-1].text):
        if not rest:
            return f'took {quoted(first)} as one entry (`separator="space"` divides it)'
        return f"took {quoted(spaced[0])} as an entry (remove it if it is a title)"
    alone = len(rest) > 3 and items[0].line != items[1].line
    if alone and first[0].isupper() and all(text[0].islower() for text in rest):
        return f"took {quoted(first)} as an entry (remove it if it is a title)"
    return None
