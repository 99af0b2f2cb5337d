"""One numbered prompt of a worksheet with its answer, and its place in a document."""

from typing import NamedTuple, Self

from gridproof._base.documents import Document, present
from gridproof._base.geometry import Letters
from gridproof._base.images import is_picture
from gridproof._words.spelling import Speller
from gridproof._words.wordlist import Word

from .writing import HIDDEN, folded


class WorksheetItem(NamedTuple):
    """Holds a prompt and its answer."""

    prompt: str  # "sh_p", "pihs", a clue, or a sentence with a gap; "" beside a lone picture
    answer: str
    letters: Letters  # the answer's cells
    cells: Letters = ()  # the prompt's, if it is made of letters
    given: str = ""  # the answer's opening letters, which the sheet prints
    picture: str | None = None
    hint: str = ""  # a clue that the sheet prints beside a prompt of letters
    clue: str | None = None  # This and the sentence are as the list had them, for an edit.
    sentence: str | None = None

    @classmethod
    def of(cls, word: Word, prompt: str, cells: Letters = ()) -> Self:
        own = cls(prompt, word.text, word.letters, cells, picture=word.picture)
        return own._replace(clue=word.clue, sentence=word.sentence)

    @property
    def word(self) -> Word:
        return Word(self.answer, self.letters, self.clue, self.picture, self.sentence)

    @property
    def given_count(self) -> int:
        """The number of cells that its given letters fill."""
        length = len(folded("".join(self.given.split())))
        openings = (folded("".join(self.letters[:n])) for n in range(1, len(self.letters) + 1))
        return sum(len(opening) <= length for opening in openings)

    def fields(self) -> Document:
        optional = {name: value for name, value in self._asdict().items() if value}
        cells = present(letters=list(self.letters), cells=list(self.cells) or None)
        return {"prompt": self.prompt} | optional | cells

    @classmethod
    def read(cls, fields: Document, speller: Speller, has_cells: bool) -> Self:
        """Return the item in a document, and spell whatever that gives only as text."""
        texts = {
            name: fields[name]
            for name in ("given", "hint", "clue", "sentence")
            if isinstance(fields.get(name), str)
        }
        prompt, answer = fields.get("prompt", ""), fields["answer"]
        letters = tuple(fields.get("letters") or speller.spell(answer))
        cells = tuple(fields.get("cells") or _cells_of(prompt, speller)) if has_cells else ()
        picture = fields["picture"] if is_picture(fields.get("picture")) else None
        return cls(prompt, answer, letters, cells, picture=picture, **texts)


def _cells_of(prompt: str, speller: Speller) -> Letters:
    runs = ((HIDDEN, *speller.spell(run)) for run in prompt.split(HIDDEN))
    return tuple(cell for run in runs for cell in run)[1:]
