"""Telling the user what an edit moved."""

from collections import Counter

from gridproof._core.errors import counted, listing
from gridproof._core.puzzle import WordPuzzle

MOST_NAMED = 30


def what_moved(old: WordPuzzle, new: WordPuzzle, may_shift: bool) -> str:
    """With `may_shift`, a row added at the top moves no word, since they all go down together."""
    before = {word.letters: word for word in old.words}
    shifts = {}
    for word in new.words:
        if (was := before.get(word.letters)) and was.direction == word.direction:
            shifts[word.letters] = word.at[0] - was.at[0], word.at[1] - was.at[1]
    usual = Counter(shifts.values()).most_common(1)[0][0] if may_shift and shifts else (0, 0)
    stayed = {letters for letters, shift in shifts.items() if shift == usual}
    now = {word.letters for word in new.words}
    changes = {
        "moved": [w.text for w in new.words if w.letters in before and w.letters not in stayed],
        "added": [word.text for word in new.words if word.letters not in before],
        "removed": [word.text for word in old.words if word.letters not in now],
    }
    parts = [f"Kept {counted(len(stayed), 'word')} in place"]
    parts += [f"{what} {listing(texts, MOST_NAMED)}" for what, texts in changes.items() if texts]
    if new.size != old.size:
        parts.append(f"the grid is now {new.size}")
    return "; ".join(parts) + "."
