"""A letter tally, and its sheet, key and game."""

from pathlib import Path
from typing import Any

from gridproof._base.documents import Document
from gridproof._output.game import Game, seal
from gridproof._output.look import Look
from gridproof._output.page import Listing, Page
from gridproof._puzzle.list_puzzle import ListPuzzle


class Tally(ListPuzzle):
    """A list of words, and one letter to count in them. It has no grid."""

    kind = "tally"
    label = "Tally"
    script = Path(__file__).with_name("game.js")
    phrases = {
        "tally": "Letter Tally",
        "how-tally": "Count one letter.",
        "play-tally": "Type the number.",
        "tally-ask": "How many times is {letter} in these words?",
        "tally-answer": "It is there {count} times.",
    }

    letter: str
    count: int

    @property
    def difficulty(self) -> float:
        return min(100, sum(len(word.letters) for word in self.words)) / 10

    def answer_key(self) -> object:
        return [sorted(word.letters for word in self.words), self.letter, self.count]

    def own_fields(self) -> Document:
        own = {"letter": self.letter, "count": self.count, "rating": {"value": self.difficulty}}
        return super().own_fields() | own

    @classmethod
    def read_fields(cls, document: Document) -> dict[str, Any]:
        own = {"letter": document["letter"], "count": document["count"]}
        return super().read_fields(document) | own

    def sheet(self, look: Look) -> Page:
        return self._page(look, key=False)

    def key(self, look: Look) -> Page:
        return self._page(look, key=True)

    def _page(self, look: Look, key: bool) -> Page:
        words = Listing("", [("", text) for text in look.listed(self.words)])
        question = look.say("tally-ask", letter=self.letter)
        answer = look.say("tally-answer", count=self.count) if key else ""
        return look.page(None, [question], [words], key, closing=answer, printed=self.words)

    def game(self, look: Look) -> Game:
        own = {"words": look.listed(self.words), "sealed": seal(str(self.count), "right")}
        return self.as_game(look, look.say("tally-ask", letter=self.letter), own)
