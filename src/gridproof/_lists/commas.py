"""Lines with no sure mark of a clue: do their commas divide words, or bring in clues?"""

import re

from gridproof._core.errors import listing, quoted
from gridproof._language.wordlist import Item

from .account import Account
from .marks import COMMA, LISTING, SEMICOLON, halves, pieces, unquoted
from .numbering import with_plain_texts
from .rows import Line, Row, most, sample
from .signs import (
    CLUE_HEADINGS,
    COMMON_WORDS,
    WORD_HEADINGS,
    heading,
    is_clue_like,
    is_sentence_case,
    share_clue_like,
)
from .table import read_pairs

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})*")


def read_words(lines: list[Line], mark: re.Pattern[str], account: Account) -> list[Item]:
    """Every mark divides two words."""
    items = [Item(word, None, number) for number, text in lines for word in _run(text, mark)]
    return with_plain_texts(items, account) if len(items) > len(lines) else items


def read_halves(lines: list[Line], mark: re.Pattern[str], account: Account) -> list[Item]:
    """A line's first mark divides its word from its clue."""
    return read_pairs([Row(number, halves(text, mark)) for number, text in lines], account)


def _run(text: str, mark: re.Pattern[str]) -> list[str]:
    """The words of a line, less the trimmings of a sentence: "otter, heron, and stoat."."""
    words = pieces(text, mark)
    if len(words) > 2:
        last = words[-1].removesuffix("。") or words[-1]
        words[-1] = last[4:].removesuffix(".") if re.match(r"and \w", last) else last
    return words


def read_listed(lines: list[Line], account: Account) -> list[Item]:
    if len(lines) > 1 and all(_NUMBER.fullmatch(text) for _, text in lines):
        if any("," in text for _, text in lines):
            account.remark("commas mark thousands (--separator comma divides at them)")
        return [Item(text, None, number) for number, text in lines]
    everything = "\n".join(text for _, text in lines)
    known = {"semicolons": SEMICOLON, "commas": COMMA}
    used = {name: mark for name, mark in known.items() if mark.search(everything)}
    wanted = account.settings.clues
    for name, mark in used.items():
        account.decided(name)
        if wanted or (wanted is None and followed_by_clues(lines, mark)):
            if not wanted:
                account.remark("what follows each word is its clue (--no-clues reads it as words)")
            return read_halves(lines, mark, account)
    if not LISTING.search(everything):
        _doubt_phrases(lines, account)
        return [Item(unquoted(text), None, number) for number, text in lines if text]
    if wanted is None:
        _doubt_commas(lines, account)
    return read_words(lines, LISTING, account)


def _doubt_phrases(lines: list[Line], account: Account) -> None:
    """Long lines with nothing but spaces in them may be runs of words."""
    number, first = lines[0]
    if len(lines) == 1 and first.count(" ") >= 3:
        raise account.error(
            f"{quoted(first)} could be one phrase or several words. "
            "Give --separator line or --separator space, or put commas between the words.",
            number,
        )
    if most(text.count(" ") >= 3 for text in sample(lines)):
        account.remark("each line is one phrase (--separator space divides it into words)")


def _doubt_commas(lines: list[Line], account: Account) -> None:
    """Say so where commas divided words, but might have been meant otherwise."""
    texts = sample(lines)
    divided = [text for text in texts if len(pieces(text)) > 1]
    if len(texts) > 1 and all(len(pieces(text)) == 2 for text in texts):
        account.remark("each line is two words (--clues makes the second a clue)")
    elif divided and 2 * len(divided) < len(texts):
        account.remark(f"divided {listing(divided, 3)} (--separator line keeps it whole)")


def followed_by_clues(lines: list[Line], mark: re.Pattern[str]) -> bool:
    # A full stop may close a whole list that is on one line.
    texts = sample(lines) if len(lines) != 1 else [lines[0][1].removesuffix("。")]
    split = [halves(text, mark) for text in texts]
    pairs = [(head, tail) for head, tail in split if tail]
    if 2 * len(pairs) <= len(split):
        return False
    if len(pairs) > 1 and _names_columns(*pairs[0]):
        return True
    heads = [head for head, _ in pairs]
    if share_clue_like(heads) >= 0.5 or most(len(pieces(head)) > 2 for head in heads):
        return False
    sentences = sum(_reads_as_clue(head, pieces(tail, mark)) for head, tail in pairs)
    if 2 * sentences > len(pairs):
        return True
    # Clues too short to tell one by one still differ from their words in the same way each time.
    if any(mark.search(tail) for _, tail in pairs):
        return False
    if 2 * sentences == len(pairs) and all(h[:1].islower() and t[0].isupper() for h, t in pairs):
        return True
    return len(pairs) > 2 and all(" " not in h and _is_phrase(t) for h, t in pairs)


def _names_columns(*texts: str) -> bool:
    names = set(map(heading, texts)) - COMMON_WORDS
    return bool(names & WORD_HEADINGS and names & CLUE_HEADINGS)


def _reads_as_clue(head: str, parts: list[str]) -> bool:
    """In a long run of short entries, one phrase is just another entry."""
    if share_clue_like(parts) >= 0.5:
        return True
    # "Eats fish, mostly" after a word that is not itself in sentence case.
    return (
        bool(parts) and is_sentence_case(parts[0]) and (_one_case(head) or is_clue_like(parts[0]))
    )


def _one_case(text: str) -> bool:
    return text.islower() or text.isupper()


def _is_phrase(text: str) -> bool:
    """Several words that are not a name."""
    return " " in text and not text.istitle()
