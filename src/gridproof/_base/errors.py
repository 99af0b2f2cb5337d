"""Every error that Gridproof raises, and the wording that messages share.

A message names an option as Python does, in backticks: `size`, or `size=12` with a value. Other
front ends put that in their own words with `as_flags` or `as_keys`.
"""

import re
from collections.abc import Callable, Iterable

# The first branch passes over the user's own text, which is always in double quotes.
_OPTION = re.compile(r'"[^"\n]*"|`([a-z][a-z_]*)(?:=([^`]+))?`')


class GridproofError(Exception):
    """Every error derives from this. `words` holds any listed words that it is about."""

    def __init__(self, message: str, words: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.words = tuple(words)


class InputError(GridproofError):
    """A list, option, document or file cannot be used as given."""


class NoPuzzleError(GridproofError):
    """No puzzle came out. `impossible` tells "none exists" from "none was found"."""

    def __init__(self, message: str, words: Iterable[str] = (), impossible: bool = False) -> None:
        super().__init__(("Impossible: " if impossible else "Not found: ") + message, words)
        self.impossible = impossible
        self._reason = message

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self._reason, self.words, self.impossible)


class NotProvenError(GridproofError):
    """The checker did not prove a puzzle, so it is not handed on."""

    def __init__(self, message: str, words: Iterable[str] = (), refuted: bool = True) -> None:
        super().__init__(message, words)
        self.refuted = refuted


def quoted(text: str, most: int = 40) -> str:
    """Return a user's text in quotes, made short and printable for a message."""
    shown = text if len(text) <= most else text[: most - 1] + "…"
    return '"' + "".join(c if c.isprintable() else repr(c)[1:-1] for c in shown) + '"'


def listing(texts: Iterable[str], most: int = 8) -> str:
    """Return texts quoted and joined for a message: "a", "b" and 3 more."""
    items = list(texts)
    shown = [quoted(text) for text in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _respelled(message: str, spell: Callable[[str, str | None], str]) -> str:
    return _OPTION.sub(lambda found: spell(found[1], found[2]) if found[1] else found[0], message)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_flags(message: str) -> str:
    """Rewrite a message's options as flags: `size=12` as --size 12, `clues=False` as --no-clues."""

    def spell(name: str, value: str | None) -> str:
        if value is None or value == "True":
            return flag_of(name)
        if value == "False":
            return flag_of(f"no_{name}")
        bare = value.strip('"')
        return f"{flag_of(name)} {bare if re.fullmatch(r'[-.,=0-9A-Za-z]+', bare) else value}"

    return _respelled(message, spell)


def as_keys(message: str) -> str:
    """Rewrite a message's options as a TOML file has them: `size=12` as size = 12."""

    def spell(name: str, value: str | None) -> str:
        if value is None:
            return name
        return f"{name} = {value.lower() if value in ('True', 'False') else value}"

    return _respelled(message, spell)
