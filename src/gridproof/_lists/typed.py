"""One line, as `--words` takes it: commas divide words, and each may have `: clue`."""

from gridproof._core.errors import listing
from gridproof._language.wordlist import Item

from .account import Account
from .marks import CLUE_MARK, halves, pieces


def read_typed(text: str, account: Account) -> list[Item]:
    account.require_short(text)
    entries: list[tuple[str, list[str]]] = []  # each word, and the parts of its clue
    for piece in pieces(text):
        word, clue = halves(piece, CLUE_MARK)
        if not clue and entries and entries[-1][1]:
            entries[-1][1].append(piece)
        else:
            entries.append((word, [clue] if clue else []))
    if joined := [part for _, parts in entries for part in parts[1:]]:
        account.remark(f"took {listing(joined, 3)} as part of the clue before it")
    return [Item(word, ", ".join(parts) or None) for word, parts in entries]
