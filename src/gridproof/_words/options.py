"""The options that say which words to use, and how to spell them."""

from collections.abc import Collection, Iterable
from os import PathLike

from gridproof._base.options import Control, Options, Section, option, pairs, path, text, texts
from gridproof._base.reading import read_bytes

from . import collections, themes
from .decoding import decode
from .dictionary import Dictionary, of_words, parse_dictionary
from .languages import LANGUAGES, RULES, language_code
from .spelling import Speller, speller_for

WordSource = str | tuple[str, ...]  # a file's path, or the words themselves


def language_names() -> dict[str, str]:
    """Return each language's name by its code, in order of name."""
    by_name = sorted((language.name, code) for code, language in LANGUAGES.items())
    return {code: name for name, code in by_name}


def _rules(value: object) -> tuple[str, ...]:
    names = texts(value)
    if not set(names) <= set(RULES):
        raise ValueError("one of " + ", ".join(RULES))
    return names


def word_source(value: object) -> WordSource:
    if isinstance(value, str | PathLike):
        return path(value)
    if not isinstance(value, Iterable):
        raise ValueError("a file's path, or the words")
    return tuple(map(text, value))


def _listed_name(name: str, names: Collection[str], command: str) -> str:
    if name in names:
        return name
    from difflib import get_close_matches

    close = get_close_matches(name, names, 1)
    raise ValueError(
        f"a name that `gridproof {command}` lists" + (f", such as {close[0]}" if close else "")
    )


def _as_name(value: object) -> str:
    return text(value).strip().lower().replace(" ", "-")


def collection_name(value: object) -> str:
    return _listed_name(_as_name(value), collections.names(), "themes --collections")


def theme_name(value: object) -> str:
    name = _as_name(value)
    if name in themes.names():
        return name
    topic, slash, _ = name.partition("/")
    if slash or topic in collections.names():
        topic = collection_name(topic)
        return _listed_name(name, collections.lists_of(topic), f"themes {topic}")
    return _listed_name(name, themes.names(), "themes")


def _digraphs(value: object) -> tuple[str, ...]:
    groups = tuple(group.lower() for each in texts(value) for group in each.split())
    if len(groups) > 100 or not all(group.isalpha() and 2 <= len(group) <= 4 for group in groups):
        raise ValueError("groups of two to four letters, such as sh,ch,igh")
    return groups


class LetterOptions(Options):
    language: str | None = option(
        language_code,
        "Spell by this language's rules; see `gridproof languages`.",
        "CODE",
        control=Control("The words' language", Section.MORE, "Automatic", language_names),
    )
    rule: tuple[str, ...] = option(
        _rules, "Turn a spelling rule on.", "NAME", default=(), repeats=True
    )
    no_rule: tuple[str, ...] = option(
        _rules, "Turn a spelling rule off.", "NAME", default=(), repeats=True
    )
    spell: tuple[tuple[str, str], ...] = option(
        pairs, "A substitution of your own, such as ø=OE.", "FROM=TO", default=(), repeats=True
    )

    one_cell: tuple[str, ...] = option(
        _digraphs,
        "Put each of these in one cell, for phonics.",
        "sh,ch,ck",
        default=(),
        repeats=True,
        control=Control("Letters that share a square", Section.MORE, "Such as sh, ch"),
    )

    @property
    def speller(self) -> Speller:
        return speller_for(self.language, self.rule, self.no_rule, self.spell, self.one_cell)

    def open_dictionary(self, source: WordSource | None) -> Dictionary | None:
        if source is None:
            return None
        if isinstance(source, tuple):
            return of_words(source, "The dictionary", self.speller, self.language)
        words, _ = decode(read_bytes(source), source, None, self.language)
        return parse_dictionary(words, source, self.speller, self.language)


class BanOptions(Options):
    ban: tuple[str, ...] = option(
        texts,
        "Keep this word, or this list's words, out too.",
        "WORD|FILE",
        default=(),
        repeats=True,
        control=Control("Also keep out"),
    )


class DictionaryOptions(LetterOptions):
    dictionary: WordSource | None = option(
        word_source,
        "The words that score: one a line, or a pack's dictionary.txt.",
        "FILE",
        names_file=True,
    )

    def own_dictionary(self) -> Dictionary | None:
        return self.open_dictionary(self.dictionary)
