"""The account of what was decided while reading it."""

from dataclasses import dataclass, field

from gridproof._core import limits
from gridproof._core.errors import InputError, counted, listing, quoted
from gridproof._language.wordlist import Item, WordList

from .options import ReadOptions

_DIVIDERS = (*",;\t|", " / ", " - ", " – ", " — ")


@dataclass
class Account:
    source: str
    settings: ReadOptions
    layout: list[str] = field(default_factory=list)  # "semicolons"
    encoding: str = ""
    titles: list[str] = field(default_factory=list)  # and headings, all passed over
    remarks: list[str] = field(default_factory=list)  # each a guess, and the flag that undoes it

    def decided(self, decision: str) -> None:
        if decision not in self.layout:
            self.layout.append(decision)

    def remark(self, remark: str) -> None:
        self.remarks.append(remark)

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{self.source}{f', line {line}' if line else ''}: {problem}")

    def require_short(self, text: str) -> None:
        """Before a text is taken apart, since each part costs far more memory than its bytes."""
        given = self.settings.separator
        marks = {
            *_DIVIDERS,
            {"space": " ", "colon": ":", "dash": "-"}.get(given or "", given or ","),
        }
        for count, most, things in (
            (text.count("\n"), limits.LIST_LINES, "lines"),
            (sum(map(text.count, marks)), limits.LIST_PIECES, "words or cells"),
        ):
            if count > most:
                raise self.error(f"it is past the limit of {most:,} {things}. Split the list.")

    def _passed_over(self) -> list[str]:
        what = "a title (--skip 0 keeps it)"
        if len(self.titles) > 1:
            what = "titles (--skip 0 keeps them)"
        return [f"passed over {listing(self.titles)} as {what}"] if self.titles else []

    def _remark_on_lone_phrase(self, items: list[Item]) -> None:
        """Among single words, a first or last entry of three may be a title that we cannot read."""
        spaced = [item.text for item in items if " " in item.text]
        told = self.settings.separator or self.settings.skip is not None
        if told or len(spaced) != 1 or spaced[0].count(" ") < 2:
            return
        if len(items) == 1:
            self.remark(f"took {quoted(spaced[0])} as one entry (--separator space divides it)")
        elif spaced[0] in (items[0].text, items[-1].text) and not any(item.clue for item in items):
            self.remark(f"took {quoted(spaced[0])} as an entry (remove it if it is a title)")

    def wordlist(self, items: list[Item]) -> WordList:
        self._remark_on_lone_phrase(items)
        if not items:
            raise self.error("there are no words. Put one word on each line.")
        clued = sum(item.clue is not None for item in items)
        count = counted(len(items), "word")
        if clued:
            count += " with clues" if clued == len(items) else f" ({clued:,} with clues)"
        facts = [*self.layout, *filter(None, [self.encoding])]
        remarks = [*self._passed_over(), *self.remarks]
        line = "; ".join([", ".join([count, *facts]), *remarks])
        notes = (f"{self.source}: {line}.",) if facts or remarks else ()
        return WordList(tuple(items), notes, self.source)
