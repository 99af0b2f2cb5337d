"""Reading a block list from its file's text, by the rules in the language table.

The generators read the same two files with other code. So an entry that they lose or misspell is
still looked for here, and refutes the puzzle that holds it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any
from unicodedata import category, decomposition, name, normalize

from .geometry import Letters
from .resources import BlockList

Rule = Mapping[str, Any]  # As the table has it. The table's comments explain each field.
_INVISIBLE = re.compile("[\u034f\u200c\ufe00-\ufe0f]|\u200d$")
_NO_LETTER = ("M", "P", "Z", "Cc", "Cf")


def rules_in_force(
    table: Mapping[str, Any], language: str | None, on: Iterable[str], off: Iterable[str]
) -> list[Rule]:
    """Every script's rules, the language's own and those turned on, less those turned off."""
    owners = [*table["scripts"].values(), table["languages"].get(language, {})]
    names = [rule for owner in owners for rule in owner.get("rules", ())] + list(on)
    unwanted = set(off)
    return [table["rules"][rule] for rule in dict.fromkeys(names) if rule not in unwanted]


def read_blocklist(
    list_name: str, text: str, rules: list[Rule], substitutions: Mapping[str, str]
) -> BlockList:
    """`text` has an entry a line, under headings such as "# version 1"."""
    reader = _Reader(rules, substitutions)
    words: dict[Letters, int] = {}
    _, *parts = re.split(r"(?m)^# version (\d+)$", text)
    for heading, entries in zip(parts[::2], parts[1::2], strict=True):
        for entry in entries.split("\n"):
            letters, version = reader.letters(entry), int(heading)
            short = len(letters) < 3
            if not letters or (short and any(category(c).startswith(("P", "Z")) for c in entry)):
                continue
            if short and version == 1 and len(entry) > len(letters):
                version = 2  # Puzzles made with version 1 were never cleared of these.
            if version < words.get(letters, version + 1):
                words[letters] = version
    return BlockList(list_name, words)


def read_grim_list(
    list_name: str, text: str, rules: list[Rule], substitutions: Mapping[str, str]
) -> BlockList:
    """`text` has comments, the same headings as a block list, and many words to a line."""
    entries = re.sub(r"(?m)^(# version \d+)$|^#.*| ", lambda match: match[1] or "\n", text)
    words = read_blocklist(list_name, entries, rules, substitutions).words
    return BlockList(list_name, words, "grim")


class _Reader:
    """From an entry to the cells that would spell it."""

    def __init__(self, rules: list[Rule], substitutions: Mapping[str, str]) -> None:
        self._rules = rules
        self._swaps = self._merged("replace")
        for first, last, offset in (rule["shift"] for rule in rules if "shift" in rule):
            moved = {chr(code): chr(code + offset) for code in range(first, last + 1)}
            self._swaps = moved | {old: moved.get(new, new) for old, new in self._swaps.items()}
        self._swaps |= {_small(normalize("NFC", old)): new for old, new in substitutions.items()}
        longest_first = sorted(filter(None, self._swaps), key=len, reverse=True)
        self._swappable = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
        self._capitals = str.maketrans({"ß": "ẞ"} | self._merged("upper"))
        self._digraphs = {pair for rule in rules for pair in rule.get("digraphs", ())}
        self._cells = cache(self._cells_of)

    def _merged(self, field: str) -> dict[str, Any]:
        return {old: new for rule in self._rules for old, new in rule.get(field, {}).items()}

    def _joined(self, field: str) -> str:
        return "".join(rule.get(field, "") for rule in self._rules)

    def letters(self, entry: str) -> Letters:
        letters: list[str] = []
        before = ""  # Empty after a space or hyphen, which keeps a digraph's halves apart.
        for cluster in _clusters(self._swapped(self._plain(entry))):
            for cell in self._cells(cluster) or [""]:
                if before and cell and before + cell in self._digraphs:
                    before = letters[-1] = before + cell
                elif before := cell:
                    letters.append(cell)
        return tuple(letters)

    def _plain(self, entry: str) -> str:
        """Without wide, joined and other display forms, such as Ａ for A."""
        if entry.isascii():
            return entry
        plain = (
            normalize("NFKC", c)
            if c not in self._swaps and re.match("<(?!compat)", decomposition(c))
            else c
            for c in normalize("NFC", entry)
        )
        return normalize("NFC", "".join(plain))

    def _swapped(self, text: str) -> str:
        # From the end, so that a swap never moves one that is still to come.
        for match in reversed(list(self._swappable.finditer(_small(text)))):
            text = text[: match.start()] + self._swaps[match[0]] + text[match.end() :]
        return text

    def _cells_of(self, cluster: str) -> list[str]:
        cell = _INVISIBLE.sub("", cluster)
        script = re.split("[ -]", name(cell[0], "CJK"))[0] if cell[:1].isalpha() else None
        own = [rule for rule in self._rules if rule.get("script") == script]
        for rule in own:
            if "drop" in rule and cell.lower() not in self._joined("keep"):
                cell = normalize("NFC", re.sub(f"[{rule['drop']}]", "", normalize("NFD", cell)))
        cell = normalize("NFC", cell.translate(self._capitals).upper())
        parts: Iterable[str]
        if any(rule.get("decompose") for rule in own):
            parts = normalize("NFD", cell)
        elif ends := self._joined("split"):
            parts = re.split(rf"(?<=[{ends}])(?=\w)", cell)
        else:
            parts = _clusters(cell)
        return [letter for part in parts if (letter := _from_first_letter(part))]


def _clusters(text: str) -> Iterator[str]:
    """What a reader sees as one character, by Unicode's rules."""
    if text.isascii() or len(text) == 1:
        yield from text
    else:
        import grapheme  # Slow to load, and English never needs it.

        yield from grapheme.graphemes(text)


def _from_first_letter(text: str) -> str:
    while text and category(text[0]).startswith(_NO_LETTER):
        text = text[1:]
    return text


def _small(text: str) -> str:
    """Lower case of the same length, which İ alone would not give."""
    return text.replace("İ", "i").lower().replace("ς", "σ")
