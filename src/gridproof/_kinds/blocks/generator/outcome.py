"""What a search of a cut's fillings can find."""

from typing import Literal, NamedTuple


class Outcome(NamedTuple):
    verdict: Literal["proven", "beaten", "undecided"]
    fillings: int = 0  # all of them, when proven
    steps: int = 0
