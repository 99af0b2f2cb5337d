"""Textbook notation, which packs several forms of a word into one entry."""

import re
from unicodedata import normalize

_PICTURES = "\u2600-\u27bf\U0001f300-\U0001faff"
_SIGN = re.compile(rf"[(（\[【/／,.{_PICTURES}]| [mf]$")
_PICTURE = re.compile(rf"^[{_PICTURES}\ufe0f\u200d]++ | [{_PICTURES}\ufe0f\u200d]++$")
_BRACKETS = re.compile(
    r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|【[^【】]*】|(?<= )/[^/ ][^/]*/(?= |$)"
)
# Gender, number and part of speech: "porta f.", "run v.", "chat n.m.", "table, f".
TAG = r"(?:[mfnv]|pl|sg|adj|adv|prep|conj|pron|vt|vi|nm|nf)"
_TAGS = re.compile(rf"(?:,? (?:{TAG}\.[ /&]{{0,3}}){{1,3}}|(?<=[^\W\d]{{3}}),? [mf])$")
_SLASH = re.compile(" ?[/／] ?")
_ENDING_MARKS = "-–¨"
_ARTICLES = frozenset("le la un une el los las una il lo o a der die das ein eine de het".split())


def first_form(text: str) -> str:
    """ "petit" for "petit(e)", "petit/petite" or "petit, -e". A plain word comes back as it is."""
    if text.isalpha() or not _SIGN.search(text):
        return text
    form = _TAGS.sub("", " ".join(_BRACKETS.sub("", _PICTURE.sub("", text)).split()))
    first, *others = _SLASH.split(form, maxsplit=1)
    if others and not _is_one_name(first, others[0]):
        # In "le/la professeur" only the article has two forms.
        noun = _SLASH.split(others[0].partition(" ")[2])[0] if first in _ARTICLES else ""
        form = f"{first} {noun}".strip()
    first, _, rest = form.partition(", ")
    if rest and _is_another_form(first, rest):
        form = first
    return form if any(map(str.isalnum, form)) else text


def _is_one_name(first: str, second: str) -> bool:
    """As 24/7, AC/DC and TCP/IP are."""
    initials = len(first) <= 3 and (first + second).isupper()
    return initials or first[-1:].isdigit() or second[:1].isdigit()


def _is_another_form(first: str, rest: str) -> bool:
    """As in "bueno, -a", "Hund, der", "rex, regis" and "go, went, gone", but not "yes, please"."""
    if rest[0] in _ENDING_MARKS or rest.split()[0] in _ARTICLES or is_inflection(first, rest):
        return True
    return first.islower() and " " not in first and (rest[:2] == first[:2] or ", " in rest)


def _stem(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", word.lower()))[:3]


def is_inflection(entry: str, other: str) -> bool:
    """As "-er", "Häuser" and "die Häuser" are of "das Haus"."""
    article, _, last = other.rpartition(" ")
    if not article and last.startswith(tuple(_ENDING_MARKS)):
        return True
    is_alike = last.isalpha() and _stem(last) == _stem(entry.rpartition(" ")[2])
    return is_alike and (not article or article in _ARTICLES)
