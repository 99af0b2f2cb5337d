"""The language table, and telling a script and a language from the words."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from gridproof._base.geometry import Letter

DATA = Path(__file__).parent / "data"
UNKNOWN = "und"
_ALIASES = {"nb": "no", "nn": "no", "iw": "he", "tl": "fil"}


@dataclass(frozen=True)
class Rule:
    about: str
    script: str | None = None
    replace: Mapping[str, str] = field(default_factory=dict)
    shift: tuple[int, int, int] | None = None
    drop: str = ""
    keep: str = ""
    upper: Mapping[str, str] = field(default_factory=dict)
    digraphs: Iterable[str] = ()
    split: str = ""
    decompose: bool = False
    loose: bool = False


@dataclass(frozen=True)
class Language:
    name: str
    script: str = "LATIN"
    rules: Iterable[str] = ()
    accented: str = ""
    alphabet: str = "abcdefghijklmnopqrstuvwxyz"
    telltale: str = ""
    codepages: Iterable[str] = ("cp1252",)


TABLE = tomllib.loads((DATA / "languages.toml").read_text("utf-8"))
RULES = {name: Rule(**fields) for name, fields in TABLE["rules"].items()}
LANGUAGES = {code: Language(**fields) for code, fields in TABLE["languages"].items()}
SCRIPT_RULES = [rule for script in TABLE["scripts"].values() for rule in script.get("rules", ())]

_BY_NAME = {language.name.lower(): code for code, language in LANGUAGES.items()}


@lru_cache(maxsize=256)
def known_code(tag: str) -> str | None:
    """Return the table's code for a language, such as pt for pt-BR or Portuguese, or None."""
    code, *others = re.split("[-_]", tag.strip().lower())
    if code == "zh" and "hans" not in others and {"tw", "hk", "mo", "hant"} & set(others):
        return "zh-TW"  # The one region that changes how letters are drawn.
    code = _ALIASES.get(code) or _BY_NAME.get(code) or code
    return code if code in LANGUAGES else None


def language_code(value: object) -> str:
    code = known_code(value) if isinstance(value, str) else None
    if not code:
        raise ValueError(f"one of {' '.join(sorted(LANGUAGES))}, or leave it out for any other")
    return code


@cache
def script_of(character: str) -> str | None:
    """Return a letter's script, such as "LATIN", or None for a digit or a sign."""
    if not character.isalpha():
        return None
    return re.split("[ -]", unicodedata.name(character, "CJK"))[0]  # A name starts with its script.


class Writing(NamedTuple):
    """Holds the scripts, likely language and direction of some letters."""

    scripts: tuple[str, ...]  # the commonest first
    language: str
    rtl: bool

    @property
    def doubt(self) -> str | None:
        """A note that says that the language is only a guess, or None if it is fairly sure."""
        if self.language == "zh":
            return (
                "The words are all Han characters, so Chinese is a guess. "
                'For Japanese, give `language="ja"`.'
            )
        return None


_PLAIN = Writing(("LATIN",), "en", False)


def writing_of(letters: Iterable[Letter]) -> Writing:
    text = "".join(letters)
    if text.isascii():
        return _PLAIN
    characters = Counter(text)
    scripts: Counter[str] = Counter()
    leftward = 0
    for character, count in characters.items():
        if script := script_of(character):
            scripts[script] += count
            leftward += count * (unicodedata.bidirectional(character) in ("R", "AL"))
    ranked = tuple(script for script, _ in scripts.most_common()) or _PLAIN.scripts
    first, *others = TABLE["scripts"].get(ranked[0], {"languages": [UNKNOWN]})["languages"]
    distinct = "".join(characters)
    told = (code for code in others if re.search(f"[{LANGUAGES[code].telltale}]", distinct))
    return Writing(ranked, next(told, first), 2 * leftward > scripts.total())


def is_written_in(code: str, script: str) -> bool:
    return code in TABLE["scripts"].get(script, {}).get("languages", ()) or (
        code in LANGUAGES and LANGUAGES[code].script == script
    )
