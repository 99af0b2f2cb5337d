"""The instructions and headings that sheets print, in each language that has a file."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache

from .languages import DATA, known_code

_FOLDER = DATA / "wording"


@cache
def available() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def phrases(code: str) -> dict[str, str]:
    return tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8"))


class Wording:
    """Looks up a sheet's phrases in one language, and in English if that lacks them."""

    def __init__(
        self, language: str, overrides: Mapping[str, str], extra: Mapping[str, str] | None = None
    ) -> None:
        code = known_code(language) or "en"
        self.code = code if code in available() else "en"
        self.phrases = {**(extra or {}), **phrases("en"), **phrases(self.code), **overrides}

    def __call__(self, key: str, **values: object) -> str:
        # Not str.format: an override is the user's text, and may hold any braces.
        return re.sub(r"\{(\w+)\}", lambda m: str(values.get(m[1], m[0])), self.phrases[key])

    def series(self, items: Sequence[str]) -> str:
        return self("and").join(filter(None, [self("comma").join(items[:-1]), *items[-1:]]))
