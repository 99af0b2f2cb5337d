"""Telling whether two clues are the same to a solver."""

from unicodedata import category, normalize


def gist(clue: str | None) -> str:
    """The clue without its case, spaces and punctuation."""
    return "".join(c for c in normalize("NFKC", clue or "").casefold() if category(c)[0] in "LMNS")
