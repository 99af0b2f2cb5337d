"""Word-block boards and level packs. Filling and cutting need the `[blocks]` extra."""

from ._api.blocks import build, cut, diff, lay_out, make_grid, order, rate, report

__all__ = ["build", "cut", "diff", "lay_out", "make_grid", "order", "rate", "report"]
