"""Tell what a piece of text is from how it looks: a heading, a title, a word or a clue."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from gridproof._base.images import IMAGE_FILE
from gridproof._words.dictionary import common_english, is_english
from gridproof._words.languages import LANGUAGES, script_of
from gridproof._words.pictures import emoji_in

from .marks import pieces
from .rows import most, nearly_all, share

_WORDS = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
WORD_HEADINGS = frozenset(_WORDS["words"].split())
CLUE_HEADINGS = frozenset(_WORDS["clues"].split())
SURE_WORD_HEADINGS = WORD_HEADINGS.difference(_WORDS["doubtful"].split())
NUMBER_HEADINGS = frozenset(_WORDS["numbers"].split())
GROUP_HEADINGS = frozenset(_WORDS["groups"].split())
SENTENCE_HEADINGS = frozenset(_WORDS["sentences"].split())
NOTE_HEADINGS = SENTENCE_HEADINGS.union(_WORDS["notes"].split())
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
NOT_LATIN = "[\u0370-\u1cff\u1f00-\u1fff\u3040-\ud7ff]"
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u309f\u4e00-\u9fff]")
_ONE_WRITING = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "IDEOGRAPHIC": "CJK", "MODIFIER": "LATIN"}


def heading(cell: str) -> str:
    """Return the noun of a column heading or a label, such as "word" for "Key word:"."""
    cell = cell.lower().strip(" :：*#.").replace("_", " ")
    if _WHAT_IT_MEANS.fullmatch(cell):
        return "meaning"
    match = _HEADING.fullmatch(cell) if len(cell) < 60 else None
    return match[1] if match else cell


def is_titled(text: str) -> bool:
    """Return whether the text says outright that it is a title."""
    return text.endswith((":", "：")) or bool(_TITLE.search(text[:200]))


def is_sentence_case(text: str) -> bool:
    words = text.split(maxsplit=2)
    return len(words) > 1 and words[0].istitle() and words[1].islower()


def is_clue_like(text: str) -> bool:
    """Return whether it could be a clue, where a list would have a word or a name."""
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
    """Return whether it is too long or well punctuated to be a phrase like "une salle de bains"."""
    if not is_clue_like(text):
        return False
    count = text.count(" ") + 1
    return count == 1 or count >= 5 or "__" in text or (count >= 3 and text[-1] in ".?!。？؟")


def is_definition(text: str) -> bool:
    """Return True for "Has long ears" and "a pet that barks", but not for "to wash up"."""
    words = text.lower().split()
    if is_sentence(text) or text.endswith("?") or re.search(r"\d ?[x×*÷+] ?\d", text):
        return True
    if not is_clue_like(text) or words[0] == "to" or words[0] in FOREIGN_WORDS:
        return False
    english = text.isascii() and FOREIGN_WORDS.isdisjoint(words)
    return text[0].isupper() or (english and len(words) > (2 if words[0] in ("a", "an") else 3))


def mostly_clues(texts: Sequence[str]) -> bool:
    return share(map(is_clue_like, texts)) >= 0.5


def is_listing(text: str, least: int = 3) -> bool:
    """Return whether the text is a run of short entries, as "owl, wren, blue tit" is."""
    parts = pieces(text)
    return len(parts) >= least and all(part.count(" ") < 2 for part in parts)


def names_picture(text: str) -> bool:
    return bool(IMAGE_FILE.search(text) or emoji_in(text))


def case_of(text: str) -> str:
    """Return "capitals", "capital" or "small" for a text, or "none" if it starts with no case."""
    if text[:1].isupper():
        return "capitals" if text.isupper() and len(text) > 1 else "capital"
    return "small" if text[:1].islower() else "none"


def script(text: str) -> str:
    """Return the text's script, or nothing. Latin letters count only where it has no others."""
    letter = re.search(f"(?<![A-Za-z]){NOT_LATIN}", text[:60]) or re.search(r"[^\W\d_]", text)
    name = (script_of(letter[0]) or "") if letter else ""
    return _ONE_WRITING.get(name, name)


def differ_in_script(first: str, second: str) -> bool:
    return len({script(first), script(second)} - {""}) > 1


def _longest_word(text: str) -> str:
    return max(re.findall(r"\w+", text[:40].upper()), key=len, default="")


def english_share(texts: Sequence[str]) -> float:
    """Return the fraction of the first texts whose longest word is a common English one."""
    words = map(_longest_word, texts[:40])
    return share(tuple(word) in common_english(len(word)) for word in words if len(word) > 2)


def differ_in_language(firsts: Sequence[str], seconds: Sequence[str]) -> bool:
    """Return whether one side is English and the other is not, by more than chance would give."""
    pairs = [(a, b) for a, b in zip(firsts, seconds, strict=False) if a[2:] and b[2:]][:40]
    if len(pairs) < 3:
        return False
    rarer, commoner = sorted(zip(*pairs, strict=True), key=english_share)
    least_gap = 0.35 + 1 / len(pairs)
    if english_share(commoner) - english_share(rarer) < least_gap:
        return False
    # Rare words are English too. Only now is the whole dictionary worth reading.
    known = share(is_english(_longest_word(text).lower() or "-", "dictionary") for text in rarer)
    return english_share(commoner) - known >= least_gap


def differ(firsts: Sequence[str], seconds: Sequence[str]) -> bool:
    """Return whether two columns hold different kinds of thing, as words and their clues do."""
    pairs = list(zip(firsts, seconds, strict=False))
    looks = (is_clue_like, names_picture, str.isdecimal)
    return (
        any(most(look(first) != look(second) for first, second in pairs) for look in looks)
        or most(differ_in_script(*pair) for pair in pairs)
        or (len(pairs) > 1 and all(a[0].islower() and b[0].isupper() for a, b in pairs))
        or (len(pairs) > 2 and nearly_all(" " in b and " " not in a for a, b in pairs))
        or differ_in_language(firsts, seconds)
    )
