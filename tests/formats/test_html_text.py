"""HTML in a clue becomes plain text that means the same."""

import unicodedata
from string import ascii_letters, digits

import pytest

from gridproof._words.html_text import text_of_html


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>3</sup> of H<SUB>2</SUB>O", "10³ of H₂O"),
        ("x<sup><i>n</i>-1</sup>", "xⁿ⁻¹"),
        ("e<sup>iπ</sup> and N<sub>A</sub>", "e^(iπ) and N_(A)"),
        ("2<sup>2<sup>n</sup></sup>", "2^(2ⁿ)"),
        ("m<sup>2", "m²"),
        ("a<sup></sup></sub>b", "ab"),
        ("<p>One</p>\n<p>Two<br>three</p>four", "One\nTwo\nthree\nfour"),
        ("The <u>&nbsp; \t</u> sat", "The ____ sat"),
        ("<u>sea</u><u> </u><u><b>lion</b></u>", "sea lion"),
        ("A <s>dog<sup>2</sup> </s>cat", "A cat"),
        ('<style>p {}</style><!--note--><a href="x?a&b">Link</a><img src=x>', "Link"),
        ("R&D <sigh> &amp;lt; &eacute; &copy", "R&D <sigh> &lt; é &copy"),
        (" if a<b and c>d,  or a<b", " if a<b and c>d,  or a<b"),
    ],
)
def test_the_text_keeps_its_meaning(markup, text):
    assert text_of_html(markup) == text


@pytest.mark.parametrize(("tag", "sign"), [("sup", "^"), ("sub", "_")])
def test_each_unicode_form_stands_for_its_own_character(tag, sign):
    for character in ascii_letters + digits + "+=()":
        text = text_of_html(f"<{tag}>{character}</{tag}>")
        if text != f"{sign}({character})":
            assert unicodedata.decomposition(text).startswith(f"<{tag}")
            assert unicodedata.normalize("NFKC", text) == character
