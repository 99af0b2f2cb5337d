"""The HTML that ipuz allows in titles and clues."""

import html
import re

from .values import text

# Only real tags, because files in the wild also hold a bare "<", as in "a<b" or "<sigh>".
_TAG = re.compile(
    r"</?(a|b|big|br|code|div|em|font|i|img|p|s|small|span|strike|strong|sub|sup|u)"
    r"(?:\s[^<>]*|/)?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def to_html(plain: str) -> str:
    return html.escape(plain, quote=False).replace("\n", "<br>")


def from_html(value: object, name: str, left: set[str]) -> str:
    """Adds to `left` what plain text cannot keep."""

    def untagged(tag: re.Match[str]) -> str:
        if tag[1].lower() == "br":
            return "\n"
        left.add("pictures" if tag[1].lower() == "img" else "text formatting")
        return ""

    return _ENTITY.sub(lambda m: html.unescape(m[0]), _TAG.sub(untagged, text(value, name)))
