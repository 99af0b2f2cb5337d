"""The marks that divide a line, and cutting a line at them."""

import re
from itertools import pairwise

_COMMAS, _SEMICOLONS = ",，、،､", ";；؛"
COMMA = re.compile(f"[{_COMMAS}](?! ?(?:Jr|Sr|Inc|Ltd|D\\.C)\\b)")
SEMICOLON = re.compile(f"[{_SEMICOLONS}]")
LISTING = re.compile(f"{COMMA.pattern}|{SEMICOLON.pattern}| [•·] ")
# Between a word and its clue, even on a single line of the list. The opening look-ahead lets a
# search pass quickly over letters.
CLUE_MARK = re.compile(
    r"(?=[-–—:： =])(?:"
    r"(?P<colons>(?<!\d)[:：]|[:：](?!\d))"
    r"|(?P<dashes> --? |--| [–—]|[–—] |—| -(?=[^\W\d])|(?<=\w)- (?!and |or |und |oder ))"
    r"|(?P<signs> ?=>? ?| (?:[|→]|->) ))"
)
EN_DASH = re.compile(r"(?<!\d)–")
HYPHEN_AND_CAPITAL = re.compile(r"-(?=[A-Z][a-z]*,? )")
# These are often part of a word, so they count only when most lines have one beside a clue.
WEAK_MARKS = [
    ("bars", re.compile(r"\|")),
    ("slashes", re.compile(" ?/ ?")),
    ("dashes", HYPHEN_AND_CAPITAL),
    ("dashes", re.compile("-")),
    ("questions", re.compile(r"(?<=\?) ")),
    ("words in capitals", re.compile(r"(?<=[A-ZÀ-Þ]{2}) (?![A-ZÀ-Þ]{2})")),
]
_NAMED = {
    "comma": COMMA,
    "semicolon": SEMICOLON,
    "colon": re.compile("[:：]"),
    "dash": re.compile(" --? | ?[–—] ?"),
    "space": re.compile(" "),
    "line": re.compile("(?!)"),
}
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”')
_ENCLOSED = re.compile(r'"[^"]*"|\([^()]*\)')


def named(separator: str) -> re.Pattern[str]:
    """The mark that `--separator` asks for."""
    return _NAMED.get(separator) or re.compile(re.escape(separator))


def unquoted(text: str) -> str:
    text = text.strip()
    match = _QUOTED.fullmatch(text) if text[:1] in '"“' else None
    return (match.group(1) or match.group(2)).strip() if match else text


def pieces(text: str, mark: re.Pattern[str] = LISTING) -> list[str]:
    """Split at every mark, except inside quotation marks or brackets."""
    if not mark.search(text):
        return [unquoted(text)] if text else []
    masked = _ENCLOSED.sub(lambda match: "x" * len(match.group()), text)
    cuts = [(0, 0), *(match.span() for match in mark.finditer(masked)), (len(text), 0)]
    parts = (text[end:start] for (_, end), (start, _) in pairwise(cuts))
    return list(filter(None, map(unquoted, parts)))


def halves(text: str, mark: re.Pattern[str]) -> tuple[str, str]:
    """What stands before the first mark, and what follows it, which may be nothing."""
    opening = _QUOTED.match(text) if text[:1] in '"“' else None
    match = mark.search(text, opening.end() if opening else 1)
    if not match:
        return unquoted(text), ""
    return unquoted(text[: match.start()]), unquoted(text[match.end() :])


def has_clue(text: str) -> bool:
    """Whether a clue's mark stands inside the text, with something after it."""
    return CLUE_MARK.search(text, 1, len(text) - 1) is not None
