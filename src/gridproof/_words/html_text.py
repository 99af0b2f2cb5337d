"""Turn HTML into plain text that means the same."""

import re
from collections import Counter
from html.parser import HTMLParser
from itertools import groupby

_BLOCKS = set("p div blockquote pre hr h1 h2 h3 h4 h5 h6 ul ol li table tr td th".split())
_STRUCK = {"s", "strike", "del"}
_HIDDEN = {"style", "script", "rt", "rp"}  # The last two hold a guide to pronunciation.
_OTHERS = "a b big br code em font i img ins mark ruby small span strong sub sup tbody thead u"
_NAMES = "|".join(sorted({*_BLOCKS, *_STRUCK, *_HIDDEN, *_OTHERS.split()}))
_TAG = re.compile(rf"</?({_NAMES})(?:\s++[\w:-]++\s*+=[^<>]*+|\s*+/?)>", re.IGNORECASE)
# People also type these signs as text, as in "a<b", "<sigh>" and "R&D".
_BARE_SIGN = re.compile(rf"(?!{_TAG.pattern}|<!--[^<>]*-->)<|&(?!#?\w{{1,32}};)", re.IGNORECASE)

_SIGNS = {"sup": "^", "sub": "_"}
_FORMS = {
    "sup": str.maketrans(
        "0123456789+-\u2212=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW®™°",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ®™°",
    ),
    "sub": str.maketrans(
        "0123456789+-\u2212=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
    ),
}


def text_of_html(markup: str, *, keep_struck: bool = False) -> str:
    """Return the text that `markup` shows, with a line for each paragraph and each `<br>`.

    Raised and lowered text takes its Unicode form (10³, H₂O), or is written as ^(...) or _(...)
    where there is none. Underlined white space becomes ____, and struck text is dropped. Other
    white space is kept as it is, and so is a "<" or "&" that begins no tag or entity.
    """
    parser = _Parser(hidden=_HIDDEN if keep_struck else _HIDDEN | _STRUCK)
    parser.feed(_BARE_SIGN.sub(lambda sign: f"&#{ord(sign[0])};", markup))
    parser.close()
    paragraphs = list(map(_with_blanks, parser.paragraphs))
    if len(paragraphs) == 1:
        return paragraphs[0]
    return "\n".join(filter(None, map(str.strip, paragraphs)))


def tags_in(markup: str) -> set[str]:
    """Return the names of the HTML tags in `markup`, in lower case."""
    return {name.lower() for name in _TAG.findall(markup)}


Piece = tuple[str, bool]  # some text, and whether it is underlined


def _with_blanks(pieces: list[Piece]) -> str:
    """Join the pieces, writing ____ for each underlined stretch that holds only white space."""
    stretches = []
    for underlined, group in groupby(pieces, key=lambda piece: piece[1]):
        text = "".join(text for text, _ in group)
        stretches.append("____" if underlined and text.isspace() else text)
    return "".join(stretches)


class _Parser(HTMLParser):
    """Collects the pieces of text in each paragraph."""

    def __init__(self, hidden: set[str]) -> None:
        super().__init__()
        self.paragraphs: list[list[Piece]] = [[]]
        self._hidden = hidden
        self._open: Counter[str] = Counter()
        self._scripts: list[tuple[str, int]] = []  # each open sup or sub, and its first piece
        self._innermost = False  # whether the last of those has held no other

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open[tag] += 1
        if tag in _BLOCKS:
            self._end_paragraph()
        elif tag == "br":
            self.paragraphs[-1].append(("\n", False))
        elif tag in _SIGNS and self._is_shown():
            self._scripts.append((tag, len(self.paragraphs[-1])))
            self._innermost = True
            self.handle_data(_SIGNS[tag] + "(")

    def handle_endtag(self, tag: str) -> None:
        self._open[tag] = max(0, self._open[tag] - 1)
        if tag in _BLOCKS:
            self._end_paragraph()
        elif tag in _SIGNS and self._scripts and self._is_shown():
            self._end_script()

    def handle_data(self, data: str) -> None:
        if self._is_shown():
            self.paragraphs[-1].append((data, self._open["u"] > 0))

    def close(self) -> None:
        super().close()
        while self._scripts:
            self._end_script()

    def _is_shown(self) -> bool:
        return not any(self._open[tag] for tag in self._hidden)

    def _end_paragraph(self) -> None:
        while self._scripts:
            self._end_script()
        self.paragraphs.append([])

    def _end_script(self) -> None:
        """Close the open ^( or _(, or replace it and its text with the text's Unicode form."""
        (tag, start), pieces = self._scripts.pop(), self.paragraphs[-1]
        underlined = pieces[start][1]
        text = "".join(text for text, _ in pieces[start + 1 :]) if self._innermost else None
        if text is not None and all(ord(c) in _FORMS[tag] or c.isspace() for c in text):
            pieces[start:] = [(text.translate(_FORMS[tag]), underlined)]
        else:
            pieces.append((")", underlined))
        self._innermost = False
