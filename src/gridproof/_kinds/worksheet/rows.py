"""The rows that each activity prints, on a sheet or on its key."""

from collections.abc import Sequence

from gridproof._output.look import Look
from gridproof._output.page import Cell, Row

from .item import WorksheetItem
from .writing import HIDDEN, Written, written


def _among_signs(cells: Sequence[Cell], word: Written) -> list[Cell]:
    """Return the cells with the word's spaces and hyphens between them."""
    pairs = zip(word.signs, cells, strict=True)
    signed = ([Cell(sign.strip() or "\u2003")] * bool(sign) + [cell] for sign, cell in pairs)
    return [cell for pair in signed for cell in pair] + list(map(Cell, word.closing))


def _opening(item: WorksheetItem, word: Written) -> str:
    count = item.given_count
    return Written(word.letters[:count], word.signs[:count]).text()


def missing_letters_row(item: WorksheetItem, shown: str, key: bool, has_line: bool) -> Row:
    """Return a word with a box for each hidden letter. `shown` is the word in the list's case."""
    word, given = written(shown, item.letters), item.given_count
    cells = [
        Cell(letter)
        if cell != HIDDEN or place < given
        else Cell(letter, "answer")
        if key
        else Cell("", "box")
        for place, (letter, cell) in enumerate(zip(word.letters, item.cells, strict=True))
    ]
    line = (word.text() if key else "") if has_line else None
    return Row(cells=_among_signs(cells, word), text=item.hint, line=line)


def unscramble_row(item: WorksheetItem, shown: str, key: bool, has_boxes: bool) -> Row:
    """Return a scramble, and a box for each letter of its answer or else a line."""
    word, given = written(shown, item.letters), item.given_count
    row = Row(_among_signs(list(map(Cell, word.reordered(item.cells))), word), text=item.hint)
    if not has_boxes:
        return row._replace(line=word.text() if key else _opening(item, word))
    boxes = [
        Cell(letter, "box") if place < given else Cell(letter, "answer") if key else Cell("", "box")
        for place, letter in enumerate(word.letters)
    ]
    return row._replace(cells=_among_signs(boxes, word))


def sentence_row(item: WorksheetItem, shown: str, key: bool) -> Row:
    word = written(shown, item.letters)
    gap = word.text() if key else _opening(item, word)
    if item.prompt.startswith("_"):  # The word opens the sentence.
        gap = gap[:1].title() + gap[1:]
    return Row(text=item.prompt, gap=gap)


def match_rows(
    items: Sequence[WorksheetItem], places: Sequence[int], look: Look, key: bool
) -> list[Row]:
    """Return each prompt beside another's word. `places` has the row of each item's own word."""
    words = look.listed([item.word for item in items])
    opposite, rows, furthest = dict(zip(places, words, strict=True)), [], 0
    for index, (item, place) in enumerate(zip(items, places, strict=True)):
        opening = _opening(item, written(words[index], item.letters))
        text = f"{item.prompt} ({opening}…)".strip() if opening else item.prompt
        furthest = max(furthest, place)
        joins = place - index if key else None
        rows.append(
            Row(text=text, opposite=opposite[index], joins=joins, with_next=furthest > index)
        )
    return rows
