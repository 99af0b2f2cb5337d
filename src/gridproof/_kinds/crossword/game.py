"""What `game.js` needs to know about a crossword."""

import re
from contextlib import suppress
from unicodedata import normalize

from gridproof._core.errors import InputError
from gridproof._core.puzzle import Document, PlacedWord, present
from gridproof._kinds.options import LetterOptions
from gridproof._language.languages import known_code
from gridproof._language.pictures import address_of
from gridproof._language.spelling import speller_for
from gridproof._player.page import common_data, seal
from gridproof._sheets.page import Look, enumeration, part_mark

from .sheet import sheet
from .value import Crossword

_AS_INITIALS = str.maketrans("ᆨᆩᆫᆮᆯᆷᆸᆺᆻᆼᆽᆾᆿᇀᇁᇂ", "ᄀᄁᄂᄃᄅᄆᄇᄉᄊᄋᄌᄎᄏᄐᄑᄒ")


def folded(word: PlacedWord) -> str:
    """Without the accents that a player may leave off. `folded` in typing.js must agree."""
    letters = normalize("NFD", " ".join(word.letters))
    return re.sub("(?<=[A-ZΑ-Ω])[\u0300-\u036f]+", "", letters).translate(_AS_INITIALS)


def _typing(puzzle: Crossword) -> Document:
    letters = LetterOptions()
    with suppress(InputError):  # Another program's record may hold anything.
        letters = LetterOptions.among(puzzle._options_used())
    speller = speller_for(known_code(puzzle.language), letters.rule, letters.no_rule, letters.spell)
    return speller.for_typing(set(puzzle.cells.values()), puzzle._spelling)


def game(puzzle: Crossword, look: Look) -> Document:
    def described(word: PlacedWord) -> Document:
        clue = "" if puzzle.fill_in else look.clue(word)
        return present(
            number=word.number,
            at=word.at,
            down=word.direction == "S",
            length=len(word.letters),
            clue=f"{clue} {enumeration(word, puzzle.language)}".strip(),
            picture=address_of(word.picture) if word.picture and not puzzle.fill_in else None,
            sealed=seal(folded(word), " ".join(word.letters)),
        )

    page, words, solution = sheet(puzzle, look), puzzle.across + puzzle.down, puzzle.solution
    banks = [listing for listing in page.listings if not listing.sentences]
    cells, banked = puzzle.cells, {text for bank in banks for _, text in bank.items}
    parts = {
        text: "".join(word.letters)
        for word, text in zip(words, look.listed(words), strict=True)
        if text in banked and part_mark(puzzle, word)
    }
    own = {
        "words": list(map(described, words)),
        "numbered": not puzzle.fill_in,
        "given": [(at, cells[at]) for at in page.figure.glyphs],
        "solution": solution.cells if solution else [],
        "message": solution and seal(",".join(map(folded, words)), solution.text),
        "banks": [(bank.heading, [text for _, text in bank.items]) for bank in banks],
        "parts": list(parts.items()),  # the letters of each bank word that the grid holds in part
        "typing": _typing(puzzle),
    }
    return common_data(puzzle, look, page.intro) | own
