"""What `game.js` needs to know about a word search."""

from pathlib import Path

from gridproof._core.geometry import run
from gridproof._core.puzzle import Document, PlacedWord
from gridproof._language.pictures import address_of
from gridproof._player.page import Game, word_game
from gridproof._sheets.page import Look

from .sheet import listed_words, sheet
from .value import WordSearch


def game(puzzle: WordSearch, look: Look) -> Game:
    page = sheet(puzzle, look)
    listed = listed_words(puzzle, look)
    prompts = dict(zip(listed, (text for _, text in page.listings[0].items), strict=True))
    shown = {at: letter for at, (letter, _) in page.figure.glyphs.items()}

    def described(word: PlacedWord) -> Document:
        starts = [(word.at, word.direction), *word.also]
        return {
            "key": " ".join(word.letters),
            "text": word.text,
            "prompt": prompts.get(word, word.text),
            "picture": address_of(word.picture) if word.picture else "",
            "bonus": word.bonus,
            "readings": [(at, run(at, way, len(word.letters))[-1]) for at, way in starts],
        }

    rows, columns = puzzle.size
    data = {
        "grid": [[shown.get((row, column)) for column in range(columns)] for row in range(rows)],
        "words": list(map(described, [*listed, *(word for word in puzzle.words if word.bonus)])),
        "sentences": puzzle.show == "clues",
        "hints": [loop.start for loop in page.figure.loops],
        "message": puzzle.message.text if puzzle.message else "",
    }
    return word_game(Path(__file__).with_name("game.js"), puzzle, look, page, data)
