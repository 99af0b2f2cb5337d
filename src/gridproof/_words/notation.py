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
# How a word in Latin letters ends, without accents, and what its other forms have in that place.
_ENDINGS = {
    "": "a as e es s n en er se ne le te ue he que in innen nen sse ss ess ssa sa ina ren d ed ing",
    "a": "e en o",
    "al": "aux",
    "au": "lle",
    "e": "a i ing",
    "eur": "euse rice",
    "er": "ress",
    "f": "ve ves",
    "fe": "ves",
    "i": "a e",
    "man": "men woman",
    "o": "a as e i",
    "or": "ress riz",
    "ore": "rice",
    "s": "che",
    "u": "lle",
    "um": "a en",
    "us": "a i um",
    "ux": "ille",
    "x": "ce se sse",
    "y": "a e ied ies",
}
# What a textbook puts after a slash in place of a whole form, as in "sportif/ve".
_LONE_ENDING = re.compile("[aeos]|[aeo]s|en|[lnstv]e|c?he|ere|euse|[ei]?enne|t?rice|o?ra|[ln]a")
_GERMAN_ENDINGS = ("in", "innen")
_LATIN_FORM = re.compile(r"\w+(?:[aei]|is|u[ms])")  # a genitive, an infinitive or another gender
# British and American spellings of one word are the same after these changes.
_SPELLINGS = {
    r"(?<=\w\w)our": "or",
    r"(?<=[bt])re\b": "er",
    r"(?<=\w{3}[iy])s(?=e|ation|ing)": "z",
    r"(?<=\w{3})ll": "l",
    r"(?<=\w\wen)ce\b": "se",
    r"(?<=og)ue\b": "",
    r"\bgrey": "gray",
    r"\bmum": "mom",
}


def first_form(text: str) -> str:
    """Return "petit" for "petit(e)", "petit/petite" or "petit, -e".

    A plain word comes back as it is, and so do different words, as in "km/h" or "yes/no".
    """
    if text.isalpha() or not has_notation(text):
        return text
    form = _TAGS.sub("", " ".join(_BRACKETS.sub("", _PICTURE.sub("", text)).split()))
    first, *others = _SLASH.split(form)
    if others and first.lower() in _ARTICLES:
        article, _, noun = others[0].partition(" ")
        if article.lower() in _ARTICLES:  # In "le/la professeur" the article has two forms.
            form = f"{first} {'/'.join([noun, *others[1:]])}" if noun else first
            first, *others = _SLASH.split(form)
    if others and _are_forms(first, others):
        form = first
    first, *others = form.split(", ")
    if others and (_are_forms(first, others) or _is_glossary_entry(first, others[0])):
        form = first
    return form if any(map(str.isalnum, form)) else text


def has_notation(text: str) -> bool:
    """Return whether the text has a sign, such as a slash, that could set a form apart."""
    return bool(_SIGN.search(text))


def _are_forms(first: str, others: list[str]) -> bool:
    return all(_is_variant(first, other) for other in others) or _is_verb(first, others)


def _is_glossary_entry(first: str, second: str) -> bool:
    """Return True for "Hund, der" and "rex, regis", but not for "yes, please"."""
    is_latin = first.islower() and first[:2] == second[:2] and _LATIN_FORM.fullmatch(second)
    return second in _ARTICLES or bool(is_latin and " " not in first)


def _is_verb(first: str, others: list[str]) -> bool:
    """Return whether these are a verb's three parts, as "go", "went" and "gone" are."""
    if len(others) != 2:
        return False
    verb, past, participle = (_unaccented(w).rpartition(" ")[2] for w in (first, *others))
    is_strong = participle[:1] == verb[:1] and participle.endswith(("n", "ne"))
    is_german = verb.endswith("n") and re.fullmatch(r"\w*ge\w+(?:en|t)", participle)
    has_new_vowel = (past, participle) == (verb.replace("i", "a"), verb.replace("i", "u"))
    return participle in (verb, past) or is_strong or bool(is_german) or has_new_vowel


def _is_variant(first: str, other: str) -> bool:
    """Return whether `other` is an ending for `first`, or the same words in another form."""
    words, twins = (_without_article(text) for text in (first, other))
    if not (words and twins) or not words[-1][-1:].isalpha():
        return False
    if other.startswith(tuple(_ENDING_MARKS)):
        return True
    if len(words[-1]) > 2 and _LONE_ENDING.fullmatch(_unaccented(other)):
        return True
    if other in _GERMAN_ENDINGS:
        return len(words[-1]) > 3 and first.split()[-1].istitle()
    return len(words) == len(twins) and all(map(_is_same_word, words, twins))


def _is_same_word(word: str, twin: str) -> bool:
    if _american(word) == _american(twin):
        return True
    if not word.isascii():  # With no table for its script, a short ending may be any.
        stem_length = max(3, len(word) - 2, len(twin) - 2)
        return word[:stem_length] == twin[:stem_length]
    return any(
        len(stem := word.removesuffix(ending)) >= 2
        and twin.startswith(stem)
        and twin[len(stem) :] in others.split()
        for ending, others in _ENDINGS.items()
        if word.endswith(ending)
    )


def _american(word: str) -> str:
    for british, american in _SPELLINGS.items():
        word = re.sub(british, american, word)
    return word


def _without_article(text: str) -> list[str]:
    words = re.sub("^l['’]", "", _unaccented(text)).split()
    return words[1:] if words[1:] and words[0] in _ARTICLES else words


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", text.lower()))


def is_inflection(entry: str, other: str) -> bool:
    """Return whether `other` inflects the entry, as "-er" and "die Häuser" do "das Haus"."""
    article, _, last = other.rpartition(" ")
    if not article and last.startswith(tuple(_ENDING_MARKS)):
        return True
    stem = _unaccented(entry.rpartition(" ")[2])[:3]
    is_alike = last.isalpha() and _unaccented(last)[:3] == stem
    return is_alike and (not article or article in _ARTICLES)
