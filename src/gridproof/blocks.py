"""Word-block boards and level packs. Filling and cutting need the `[blocks]` extra."""

from ._api.boards import cut, make_grid
from ._packs.stages import build, diff, lay_out, order, rate, report

__all__ = ["build", "cut", "diff", "lay_out", "make_grid", "order", "rate", "report"]
