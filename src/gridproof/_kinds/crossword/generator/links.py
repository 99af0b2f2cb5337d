"""Which words of a layout cross which, and so what is cut off when some are lifted.

Most moves of a search are thrown away, so the links are kept apart from the layout, and are brought
up to date only for a move that is kept.
"""

from collections.abc import Iterable

from gridproof._base.bitboard import Cells, members

from .layout import BoxedLayout

MOST_SEARCHED = 30  # words. A piece so large that has not met the rest is taken to be apart.


class Links:
    """Follows a layout, and knows the words that cross each word or pass through each cell."""

    def __init__(self, layout: BoxedLayout) -> None:
        self.layout = layout
        self.crossed: dict[int, list[int]] = {}  # by each word that is placed
        self._owners = [0] * layout.box.everything.bit_length()  # the last word along each cell
        self._add(list(layout.starts))

    def _add(self, words: list[int]) -> None:
        layout, crossed, owners = self.layout, self.crossed, self._owners
        for word in words:
            start, length = layout.starts[word], len(layout.words[word])
            owners[start : start + length] = [word] * length
        for word in words:
            start, span = layout.starts[word], (1 << len(layout.words[word])) - 1
            twin, stride = layout.box.twin(start), layout.box.stride
            shared = members(layout.athwart >> start & span)
            crossed[word] = others = [owners[twin + place * stride] for place in shared]
            for other in others:
                if other in crossed and word not in crossed[other]:
                    crossed[other].append(word)

    def follow(self, layout: BoxedLayout, words: Iterable[int]) -> None:
        """Change to a layout in which only these words may lie differently."""
        before, after = self.layout.starts, layout.starts
        moved = [word for word in words if before.get(word) != after.get(word)]
        for word in moved:
            for other in self.crossed.pop(word, ()):
                self.crossed[other].remove(word)
        self.layout = layout
        self._add([word for word in moved if word in after])

    def through(self, cells: Cells) -> list[int]:
        """Return the words that pass through any of these cells, each once."""
        layout, owners, words = self.layout, self._owners, []
        for cell in members(cells):
            if layout.along >> cell & 1:
                words.append(owners[cell])
            if layout.athwart >> cell & 1:
                words.append(owners[layout.box.twin(cell)])
        return list(dict.fromkeys(words))

    def with_cut_off(self, lifted: list[int], most: int) -> list[int] | None:
        """Return these words and those that lifting them cuts off, or None if that is over `most`.

        A piece grows from each word beside the gap. The first that grows too large to lift is the
        rest of the layout, and later ones stop when they meet it, so no search has to cover that.
        """
        crossed, seen, small, enough = self.crossed, set(lifted), [], most - len(lifted)
        rest: set[int] = set()
        for first in [other for word in lifted for other in crossed[word]]:
            if first in seen or first in rest:
                continue
            piece = [first]
            seen.add(first)
            for word in piece:
                if word in rest or len(piece) > enough:
                    break
                for other in crossed[word]:
                    if other not in seen:
                        seen.add(other)
                        piece.append(other)
            else:
                small.append(piece)
                continue
            if rest and word not in rest:
                return None
            rest.update(piece)
            seen.difference_update(piece)
            enough = MOST_SEARCHED
        if not rest:
            if not small:
                return None
            small.remove(max(small, key=len))
        lost = sum(small, lifted)
        return lost if len(lost) <= most else None

    def outside_largest_piece(self) -> list[int]:
        """Return the words that are not part of the largest piece."""
        pieces, seen = [], set()
        for first in self.crossed:
            piece = [] if first in seen else [first]
            seen.add(first)
            for word in piece:
                piece += [other for other in self.crossed[word] if other not in seen]
                seen.update(self.crossed[word])
            pieces.append(piece)
        return [word for piece in sorted(pieces, key=len)[:-1] for word in piece]

    def lift(self, words: list[int]) -> None:
        """Lift words from the layout that is followed."""
        for word in words:
            for other in self.crossed.pop(word):
                self.crossed[other].remove(word)
        self.layout.lift(words)
