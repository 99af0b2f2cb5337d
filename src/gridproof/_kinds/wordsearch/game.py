"""What `game.js` needs to know about a word search."""

import json

from gridproof._core.puzzle import Document, PlacedWord, present
from gridproof._language.pictures import address_of
from gridproof._player.page import common_data, seal
from gridproof._sheets.page import Look

from .sheet import listed_words, needs_own_places, sheet
from .value import WordSearch


def _secret(word: PlacedWord) -> str:
    return " ".join(word.letters)


def game(puzzle: WordSearch, look: Look) -> Document:
    page, message = sheet(puzzle, look), puzzle.message
    listed = listed_words(puzzle, look)
    prompts = dict(zip(listed, (text for _, text in page.listings[0].items), strict=True))
    words = [*listed, *(word for word in puzzle.words if word.bonus)]

    is_strict = needs_own_places(puzzle)

    def described(word: PlacedWord, text: str) -> Document:
        ends = (word.at, word.cells[-1])
        return present(
            sealed=seal(_secret(word), text),
            prompt=prompts.get(word),
            picture=address_of(word.picture) if word.picture and not word.bonus else None,
            bonus=word.bonus or None,
            ends=ends if look.options.reveal else None,
            only=seal(_secret(word), json.dumps(ends)) if is_strict and word.also else None,
        )

    # Where a message lies would give away where the words do not.
    leftovers = puzzle.leftovers[: len(message.letters)] if message else []
    own = {
        "words": list(map(described, words, look.listed(words))),
        "hidesWords": puzzle.show != "words",
        "sentences": page.listings[0].sentences,
        "bank": [text for listing in page.listings[1:] for _, text in listing.items],
        "hints": [loop.start for loop in page.figure.loops],
        "message": message
        and seal(",".join(map(_secret, words)), json.dumps([message.text, leftovers])),
    }
    return common_data(puzzle, look, page.intro, shows_grid=True) | own
