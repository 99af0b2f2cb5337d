"""What `game.js` needs to know about a crossword."""

from pathlib import Path

from gridproof._core.puzzle import Document, PlacedWord
from gridproof._language.pictures import address_of
from gridproof._player.page import Game, word_game
from gridproof._sheets.page import Look, enumeration, shown_clue

from .sheet import sheet
from .value import Crossword


def game(puzzle: Crossword, look: Look) -> Game:
    def described(word: PlacedWord) -> Document:
        clue = "" if puzzle.fill_in else shown_clue(word)
        return {
            "number": word.number,
            "down": word.direction == "S",
            "cells": word.cells,
            "clue": f"{clue} {enumeration(word, puzzle.language)}".strip(),
            "picture": address_of(word.picture) if word.picture and not puzzle.fill_in else "",
        }

    page = sheet(puzzle, look)
    banks = [listing for listing in page.listings if not listing.sentences]
    data = {
        "words": list(map(described, puzzle.across + puzzle.down)),
        "numbered": not puzzle.fill_in,
        "given": list(page.figure.glyphs),
        "solution": puzzle.solution.cells if puzzle.solution else [],
        "banks": [(bank.heading, [text for _, text in bank.items]) for bank in banks],
    }
    return word_game(Path(__file__).with_name("game.js"), puzzle, look, page, data)
