"""Block lists: reading one from its file's text, and finding its words in a grid.

The generators read the same files, and the same table of spelling rules, with other code. So an
entry that they lose or misspell is still looked for here, and refutes the puzzle that holds it.
"""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any
from unicodedata import category, decomposition, name, normalize

from .grids import GAP, NOT_LETTERS, Letters, Lines, as_read, plain_letters

Rule = Mapping[str, Any]  # As the table has it. The table's comments explain each field.
_INVISIBLE = re.compile("[\u034f\u200c\ufe00-\ufe0f]|\u200d$")
_BUCKETS = 32


@lru_cache(maxsize=4096)
def _bucket(letter: str) -> int:
    """Return a small number for a letter. Few letters of one alphabet share a number."""
    return sum(map(ord, as_read(letter))) % _BUCKETS


class BlockList:
    """Holds words that no grid may show, each with the version of the list that added it.

    Each word is filed under its stem, which is the buckets of its first four letters as one
    number. So one pass over a grid's stems clears nearly all the words. Build one and reuse it.
    """

    def __init__(self, name: str, words: Mapping[tuple[str, ...], int], sort: str = "rude") -> None:
        self.name = name
        self.sort = sort  # What a fault calls the words: "rude" or "grim".
        self.words: Mapping[Letters, int] = dict(words)
        self.version = max(self.words.values(), default=0)

    @cached_property
    def plain(self) -> "BlockList":
        """Return the same list with no accents or digraphs."""
        latest_first = sorted(self.words.items(), key=lambda entry: -entry[1])
        words = {tuple(chain(*map(plain_letters, word))): since for word, since in latest_first}
        return BlockList(self.name, words, self.sort)

    @cached_property
    def _by_stem(self) -> dict[int | None, list[Letters]]:
        """Return the words under each stem that they have either way round, or else under None."""
        filed: dict[int | None, list[Letters]] = {None: [w for w in self.words if len(w) < 3]}
        for word in self.words:
            for first in (word[:4], word[:-5:-1]) if len(word) >= 3 else ():
                start = bytes(map(_bucket, first))
                endings = [b""] if len(first) == 4 else [bytes([n]) for n in range(_BUCKETS)]
                for stem in array("I", start + start.join(endings)):
                    filed.setdefault(stem, []).append(word)
        return filed

    @cached_property
    def _stems(self) -> frozenset[int | None]:
        return frozenset(self._by_stem)

    def candidates(self, lines: Lines) -> list[Letters]:
        """Return every word of the list that reads in `lines`."""
        table = {ord(lines.codes[letter]): _bucket(letter) for letter in lines.letters}
        buckets = (lines.text.translate(table) + 4 * GAP).encode()
        stems = array("I")
        for start in range(4):
            stems.frombytes(buckets[start : start + (len(buckets) - start) // 4 * 4])
        filed = [self._by_stem[stem] for stem in (None, *self._stems.intersection(stems))]
        return sorted(filter(lines.reads, set().union(*filed)))


def rules_in_force(
    table: Mapping[str, Any], language: str | None, on: Iterable[str], off: Iterable[str]
) -> list[Rule]:
    """Return the spelling rules of all scripts and one language, plus `on`, and less `off`."""
    owners = [*table["scripts"].values(), table["languages"].get(language, {})]
    names = [rule for owner in owners for rule in owner.get("rules", ())] + list(on)
    unwanted = set(off)
    return [table["rules"][rule] for rule in dict.fromkeys(names) if rule not in unwanted]


def read_blocklist(
    list_name: str, text: str, rules: list[Rule], substitutions: Mapping[str, str]
) -> BlockList:
    """Read a list of rude words, with one a line under headings such as "# version 1"."""
    speller = _EntrySpeller(rules, substitutions)
    words: dict[Letters, int] = {}
    _, *parts = re.split(r"(?m)^# version (\d+)$", text)
    for heading, entries in zip(parts[::2], parts[1::2], strict=True):
        for entry in entries.split("\n"):
            letters, version = speller.letters(entry), int(heading)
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
    """Read a list of grim words, with comments, version headings and many words to a line."""
    entries = re.sub(r"(?m)^(# version \d+)$|^#.*| ", lambda match: match[1] or "\n", text)
    words = read_blocklist(list_name, entries, rules, substitutions).words
    return BlockList(list_name, words, "grim")


class _EntrySpeller:
    """Turns a block list's entries into the cells that would spell them."""

    def __init__(self, rules: list[Rule], substitutions: Mapping[str, str]) -> None:
        self._rules = rules
        self._swaps = self._merged("replace")
        for first, last, offset in (rule["shift"] for rule in rules if "shift" in rule):
            moved = {chr(code): chr(code + offset) for code in range(first, last + 1)}
            self._swaps = moved | {old: moved.get(new, new) for old, new in self._swaps.items()}
        self._swaps |= {
            _lower_case(normalize("NFC", old)): new for old, new in substitutions.items()
        }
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
        """Return the letters of an entry, with one for each cell that it would fill."""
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
        """Replace wide, joined and other display forms with plain ones, such as Ａ with A."""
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
        for match in reversed(list(self._swappable.finditer(_lower_case(text)))):
            text = text[: match.start()] + self._swaps[match[0]] + text[match.end() :]
        return text

    def _cells_of(self, cluster: str) -> list[str]:
        """Return the capital letters, if any, that one written character becomes in a grid."""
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
    """Yield each part of the text that a person sees as one character, by Unicode's rules."""
    if text.isascii() or len(text) == 1:
        yield from text
    else:
        import grapheme  # Slow to load, and English never needs it.

        yield from grapheme.graphemes(text)


def _from_first_letter(text: str) -> str:
    while text and category(text[0]).startswith(NOT_LETTERS):
        text = text[1:]
    return text


def _lower_case(text: str) -> str:
    """Return the text in lower case and at the same length, which İ would otherwise change."""
    return text.replace("İ", "i").lower().replace("ς", "σ")
