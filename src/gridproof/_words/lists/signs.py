"""Telling what a piece of text is from how it looks: a heading, a title, a word or a clue."""

import re
import tomllib
from collections import Counter
from pathlib import Path

from gridproof._base.images import IMAGE_FILE
from gridproof._words.languages import LANGUAGES, script_of
from gridproof._words.pictures import emoji_in

from .marks import Mark, pieces
from .rows import most

_WORDS = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
WORD_HEADINGS = frozenset(_WORDS["words"].split())
CLUE_HEADINGS = frozenset(_WORDS["clues"].split())
SURE_WORD_HEADINGS = WORD_HEADINGS.difference(_WORDS["doubtful"].split())
NUMBER_HEADINGS = frozenset(_WORDS["numbers"].split())
GROUP_HEADINGS = frozenset(_WORDS["groups"].split())
NOTE_HEADINGS = frozenset(_WORDS["notes"].split())
PUZZLE_NOTE_HEADINGS = frozenset(_WORDS["puzzle_notes"].split())
PICTURE_HEADINGS = frozenset(_WORDS["pictures"].split())
SIGN_OFF = re.compile(_WORDS["sign_off"])
FIELDS = frozenset(_WORDS["fields"].split())
FOREIGN_WORDS = frozenset(_WORDS["foreign"].split())
SMALL_WORDS = FOREIGN_WORDS.union(_WORDS["small"].split())
LANGUAGE_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()} | {
    name: code for code, names in _WORDS["languages"].items() for name in names.split()
}

_QUALIFIERS, _LESSONS, _ORDINAL_LESSONS = (
    "|".join(_WORDS[name].split()) for name in ("qualifiers", "lessons", "ordinal_lessons")
)
_HEADING = re.compile(
    rf"(?:(?:{_QUALIFIERS}) )*(\w+?)(?:\(s\))?(?: (?:list|bank|text|name|title))?(?: ?\(.*\))?"
)
_WHAT_IT_MEANS = re.compile(r"what (?:it|they) (?:is|are|does|do|means?)")
LESSON = re.compile(
    rf"(?i)\b(?:{_LESSONS}) #?\d|\d[º.]? ?(?:{_ORDINAL_LESSONS})\b|第\w{{1,3}}[课課]"
)
_TITLE = re.compile(rf"{LESSON.pattern}|\b(?:{'|'.join(_WORDS['titles'])})", re.I)
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u309f\u4e00-\u9fff]")
_ONE_WRITING = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "IDEOGRAPHIC": "CJK", "MODIFIER": "LATIN"}


def heading(cell: str) -> str:
    """The noun of a column heading: `word` for "Key word:"."""
    cell = cell.lower().strip(" :：*#.").replace("_", " ")
    if _WHAT_IT_MEANS.fullmatch(cell):
        return "meaning"
    match = _HEADING.fullmatch(cell) if len(cell) < 60 else None
    return match[1] if match else cell


def label(text: str) -> str:
    """`example` for "Example: She is frugal", and nothing where no colon has text after it."""
    before, _, after = text[:200].replace("：", ":").partition(":")
    return heading(before) if after else ""


def is_titled(text: str) -> bool:
    """Whether the text says outright that it is a title."""
    return text.endswith((":", "：")) or bool(_TITLE.search(text[:200]))


def is_sentence_case(text: str) -> bool:
    words = text.split(maxsplit=2)
    return len(words) > 1 and words[0].istitle() and words[1].islower()


def is_clue_like(text: str) -> bool:
    """Whether it could be a clue, where a list would have a word or a name."""
    words = text[:500].split()
    if "__" in text or text.endswith(("。", "？", "؟")):
        return True
    if len(words) == 1:
        return len(_UNSPACED.findall(text)) >= (14 if "\u0e00" <= text[0] <= "\u0e7f" else 7)
    if not words or (len(words) <= 6 and words[0][0].isupper() and words[-1].istitle()):
        return len(words) > 3 and any(word.islower() and len(word) > 3 for word in words)
    sentence = is_sentence_case(text)
    if len(words) == 2:
        return (sentence and text[-1] in ".?!") or words[0].lower() in ("a", "an", "to")
    small = any(word.lower() in SMALL_WORDS for word in words)
    return len(words) >= 4 or sentence or small or text[-1] in ".?!"


def is_sentence(text: str) -> bool:
    """Stricter: it is too long or too well punctuated to be a phrase like "une salle de bains"."""
    if not is_clue_like(text):
        return False
    count = text.count(" ") + 1
    return count == 1 or count >= 5 or "__" in text or (count >= 3 and text[-1] in ".?!。？؟")


def mostly_clues(texts: list[str]) -> bool:
    return bool(texts) and 2 * sum(map(is_clue_like, texts)) >= len(texts)


def is_listing(text: str, least: int = 3) -> bool:
    """Whether the text is a run of short entries, as "owl, wren, blue tit" is."""
    parts = pieces(text)
    return len(parts) >= least and all(part.count(" ") < 2 for part in parts)


def is_one_run(texts: list[str], mark: Mark) -> bool:
    """Whether the whole list is one line like "otter / heron / stoat"."""
    parts = pieces(texts[0], mark) if len(texts) == 1 else []
    return len(parts) > 2 and not most(map(is_clue_like, parts[1:]))


def scripts(text: str) -> list[str]:
    """The scripts that have two letters or more in the text, the commonest first."""
    found = Counter(_ONE_WRITING.get(name, name) for name in map(script_of, text[:100]) if name)
    return [name for name, count in found.most_common() if count > 1 or len(found) == 1]


def differ_in_script(first: str, second: str) -> bool:
    one, other = scripts(first), scripts(second)
    return bool(one and other) and one[0] not in other


def names_picture(text: str) -> bool:
    return bool(IMAGE_FILE.search(text) or emoji_in(text))
