"""Spelling a word, as it was typed, into the letters that the grid holds."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from string import digits
from unicodedata import category, normalize

from gridproof._base.errors import quoted
from gridproof._base.geometry import Letter, Letters

from .languages import LANGUAGES, RULES, SCRIPT_RULES, Rule, script_of
from .notation import has_notation

# Look-alike forms that are plain letters in a grid: Ａ, ﬁ, ², ĳ. Other compatibility forms, such
# as Thai ำ and Korean ㄱ, are letters in their own right.
_STYLED = ("<wide", "<narrow", "<isolated", "<initial", "<medial", "<final", "<su", "<font")
_LIGATURES = "ĲĳﬀﬁﬂﬃﬄﬅﬆǄǅǆǇǈǉǊǋǌ"
_UNSEEN = re.compile("[\u200c\ufe00-\ufe0f\u034f]|\u200d$")
_LEFT_OUT = ("Z", "P", "Cc", "Cf")
# Readers see a conjunct after these, where Unicode's clusters end: the Gurmukhi and Kannada
# viramas, and the Sinhala one with a joiner.
_CONJOINING = ("\u0a4d", "\u0ccd", "\u0ccd\u200d", "\u0dca\u200d")
_MOST_EXAMINED = 100  # Each substitution is tried against all the others.


def _unstyled(character: str) -> str:
    styled = character in _LIGATURES or unicodedata.decomposition(character).startswith(_STYLED)
    return normalize("NFKC", character) if styled else character


def _stands_alone(character: str) -> bool:
    """Return whether the character never joins a neighbour like it to make one letter."""
    code = ord(character)
    joins = 0xD00 <= code < 0x1200 or 0xA960 <= code < 0xA980 or 0xD7B0 <= code < 0xD800
    return code < 0x10000 and not joins and category(character)[0] in "LNPZS"


def clusters(text: str) -> list[str]:
    """Split the text into letters as a reader sees them, each with its marks."""
    if text.isascii() or len(text) == 1:
        return list(text)
    import grapheme  # Slow to load, and most lists never need it.

    letters: list[list[str]] = []
    for cluster in grapheme.graphemes(text):
        if letters and _joins_previous(letters[-1][0][0], letters[-1][-1], cluster[0]):
            letters[-1].append(cluster)
        else:
            letters.append([cluster])
    return list(map("".join, letters))


def _joins_previous(base: str, before: str, character: str) -> bool:
    """Return whether a character belongs to the letter before it, as Burmese vowel signs do."""
    if category(character).startswith("M"):
        return base.isalpha()
    return (
        before.endswith(_CONJOINING) and base.isalpha() and script_of(character) == script_of(base)
    )


class Speller:
    """Turns typed text into a grid's letters, by a language's rules and a user's substitutions."""

    def __init__(self, rules: list[Rule], extra: Iterable[tuple[str, str]]) -> None:
        self._rules, self._extra = rules, tuple(extra)
        self._keep = "".join(rule.keep for rule in rules)
        self._upper = {"ß": "ẞ"} | {k: v for rule in rules for k, v in rule.upper.items()}
        self.digraphs = {digraph for rule in rules for digraph in rule.digraphs}
        self._split = "".join(rule.split for rule in rules)
        self._left_out = (*_LEFT_OUT, "M") if any(rule.loose for rule in rules) else _LEFT_OUT
        self._replace = _replacements(rules, self._extra)
        keys = sorted(self._replace, key=len, reverse=True)
        self._replaceable = re.compile("|".join(map(re.escape, keys)) or "(?!)")
        self._plain_is_simple = not (
            self.digraphs or any(key.isascii() and key.isalnum() for key in [*keys, *self._upper])
        )
        self._cells: dict[str, Letters] = {}
        self._simple: set[str] = set()

    def spell(self, text: str) -> Letters:
        if self._plain_is_simple and text.isascii() and text.isalnum():
            return tuple(text.upper())
        text = self._replaced(self._plain(text))
        known = self._cells
        runs: list[list[Letter]] = [[]]  # A space or hyphen keeps a digraph apart: "Ban-gor".
        for cluster in text if text.isascii() or self._simple.issuperset(text) else clusters(text):
            cells = known[cluster] if cluster in known else self._cells_of(cluster)
            if cells:
                runs[-1] += cells
            else:
                runs.append([])
        return tuple(letter for run in runs for letter in self._joined(run))

    def _joined(self, cells: list[Letter]) -> list[Letter]:
        """Return the cells with each digraph put in one. Where two overlap, the longer wins."""
        if not self.digraphs:
            return cells
        letters, start, longest = [], 0, max(map(len, self.digraphs))
        while start < len(cells):
            ends = range(min(len(cells), start + longest), start + 1, -1)
            end = next((n for n in ends if "".join(cells[start:n]) in self.digraphs), start + 1)
            letters.append("".join(cells[start:end]))
            start = end
        return letters

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """A note on each of the user's substitutions that can change no word's letters."""
        notes = []
        for place, (old, new) in enumerate(self._extra[:_MOST_EXAMINED]):
            without = Speller(self._rules, self._extra[:place] + self._extra[place + 1 :])
            # A substitution may also join or part the halves of a digraph beside it.
            sides = [("", ""), *((pair[0], pair[1:]) for pair in self.digraphs)]
            texts = [text for a, b in sides for text in (a + old, old + b, a + old + b)]
            if all(self.spell(text) == without.spell(text) for text in [*texts, _lowered(old)]):
                letters = self.spell(old)
                fate = f"is {' '.join(letters)}" if letters else "is left out"
                limit = " To put letters in one cell, give `one_cell`." if letters[1:] else ""
                notes.append(
                    f"`spell` {quoted(f'{old}={new}')} changes nothing: with it or without it, "
                    f"{quoted(old)} {fate}.{limit}"
                )
        return tuple(notes)

    def substitutions(self, texts: Iterable[str]) -> dict[str, str]:
        """Return the substitutions that these texts use, for a document to record."""
        used: dict[str, str] = {}
        joined = "\n".join(texts)
        if not self._replaceable.search(_lowered(self._plain(joined))):
            return used
        for text in joined.split("\n"):
            for key in self._replaceable.findall(_lowered(self._plain(text))):
                used[key] = self._replace[key]
            # A styled form, such as half-width ｯ, is recorded as it was typed.
            for character in _lowered(normalize("NFC", text)):
                plain = _lowered(self._plain(character))
                if plain != character and self._replaced(plain) != plain:
                    used[character] = self._replaced(plain)
        return used

    def shortenings(self, words: Iterable[tuple[str, Letters]]) -> dict[str, str]:
        """Return the letters of each word that is cut to its first form: {"petit(e)": "PETIT"}."""
        noted = ((text, letters) for text, letters in words if has_notation(text))
        return {text: "".join(letters) for text, letters in noted if self.spell(text) != letters}

    def for_typing(
        self, alphabet: set[Letter], recorded: Mapping[str, str], language: str | None
    ) -> dict[str, object]:
        """Return the rules that apply to a grid of these letters, as data for typing.js.

        `own` has the marked letters that the language does not spell as their plain ones, such
        as Spanish Ñ and Swedish Å. A player may leave off any other mark.
        """
        usual = speller_for(language)
        marked = LANGUAGES[language].accented if language else ""
        own = [c for c in marked if usual.spell(c) != (normalize("NFD", c)[0].upper(),)]
        scripts = {script_of(letter[0]) for letter in alphabet}
        rules = [rule for rule in self._rules if rule.script in scripts]
        # Turkish I needs a rule of its own, or it would follow the rule for i.
        typed = [*self._replace, *self._upper, *map(str.upper, self._upper), *recorded]
        spelled = {c: "".join(self.spell(recorded.get(c, c))) for c in typed if len(c) == 1}
        return {
            "alphabet": sorted(alphabet),
            "replace": {
                c: to for c, to in spelled.items() if not to or script_of(to[0]) in scripts
            },
            "drop": "".join(rule.drop for rule in rules),
            "keep": self._keep,
            "own": "".join(dict.fromkeys([*own, *self._keep])),
            "decompose": any(rule.decompose for rule in rules),
        }

    def _plain(self, text: str) -> str:
        text = normalize("NFC", text)
        if text.isascii() or self._simple.issuperset(text):
            return text
        text = normalize("NFC", "".join(c if c in self._replace else _unstyled(c) for c in text))
        self._simple.update(filter(_stands_alone, text))
        return text

    def _replaced(self, text: str) -> str:
        pieces, done = [], 0
        for match in self._replaceable.finditer(_lowered(text)):
            pieces += [text[done : match.start()], self._replace[match.group()]]
            done = match.end()
        return "".join(pieces) + text[done:]

    def _cells_of(self, cluster: str) -> Letters:
        letter = _UNSEEN.sub("", cluster)
        script = script_of(letter[0]) if letter else None
        rules = [rule for rule in self._rules if rule.script == script]
        marks = "".join(rule.drop for rule in rules)
        if marks and letter.lower() not in self._keep:
            letter = normalize("NFC", re.sub(f"[{marks}]", "", normalize("NFD", letter)))
        # Georgian has capitals in Unicode, but readers do not use them.
        if script != "GEORGIAN":
            letter = normalize("NFC", "".join(self._upper.get(c) or c.upper() for c in letter))
        if any(rule.decompose for rule in rules):
            parts = list(normalize("NFD", letter))
        elif self._split:
            parts = re.split(f"(?<=[{self._split}])(?=\\w)", letter)
        else:
            parts = [letter] if len(letter) == 1 else clusters(letter)
        cells = tuple(filter(None, map(self._without_leading_signs, parts)))
        self._cells[cluster] = cells
        return cells

    def _without_leading_signs(self, cluster: str) -> str:
        for i, character in enumerate(cluster):
            if not category(character).startswith(self._left_out):
                return cluster[i:]
        return ""


def _lowered(text: str) -> str:
    """Return the text in lower case, with each character still at the same index."""
    return text.replace("İ", "i").lower().replace("ς", "σ")


def _replacements(rules: list[Rule], extra: Iterable[tuple[str, str]]) -> dict[str, str]:
    table = {key: value for rule in rules for key, value in rule.replace.items()}
    for first, last, offset in filter(None, (rule.shift for rule in rules)):
        shifted = {chr(code): chr(code + offset) for code in range(first, last + 1)}
        table = shifted | {key: shifted.get(value, value) for key, value in table.items()}
    return table | {_lowered(normalize("NFC", key)): value for key, value in extra if key}


@lru_cache(maxsize=32)
def speller_for(
    language: str | None = None,
    added: tuple[str, ...] = (),
    removed: tuple[str, ...] = (),
    extra: tuple[tuple[str, str], ...] = (),
    one_cell: tuple[str, ...] = (),
) -> Speller:
    """Return the speller for a language, with any rules, substitutions and digraphs of a user's."""
    own = LANGUAGES[language].rules if language in LANGUAGES else ()
    names = dict.fromkeys([*SCRIPT_RULES, *own, *added])
    rules = [RULES[name] for name in names if name not in removed]
    if one_cell:
        spell = Speller(rules, extra).spell
        rules.append(Rule("The user's digraphs", digraphs=["".join(spell(t)) for t in one_cell]))
    return Speller(rules, extra)


# For a script with no alphabet in the table, take letters this near to the list's own.
_REACH = 24


@lru_cache(maxsize=32)
def _alphabet_of(code: str, speller: Speller, script: str) -> Letters:
    language = LANGUAGES[code]
    units = language.alphabet.split() if " " in language.alphabet else language.alphabet
    letters = (letter for unit in [*units, *language.accented] for letter in speller.spell(unit))
    return tuple(dict.fromkeys(letter for letter in letters if script_of(letter[0]) == script))


def alphabet_for(code: str, speller: Speller, script: str, letters: list[Letter]) -> Letters:
    """Return the letters that may fill a grid of words in this language and script."""
    if "".join(letters).isdecimal() and letters[0].isascii():
        return tuple(digits)
    known = _alphabet_of(code, speller, script) if code in LANGUAGES else ()
    # A digraph that only the words had would give them away.
    digraphs = (letter for letter in letters if letter in speller.digraphs)
    return tuple(dict.fromkeys([*(known or _letters_near(speller, script, letters)), *digraphs]))


def _letters_near(speller: Speller, script: str, letters: list[Letter]) -> Letters:
    own = [ord(letter[0]) for letter in letters if script_of(letter[0]) == script]
    if not own:
        return ()
    middle = sorted(own)[len(own) // 2]
    near = map(chr, range(max(0, middle - _REACH), middle + _REACH))
    spelled = (speller.spell(c) for c in near if script_of(c) == script)
    return tuple(dict.fromkeys(letter for letters in spelled for letter in letters))
