"""The name under which the checker's tests know a board's measures."""

from .rating import measures_of

__all__ = ["measures_of"]
