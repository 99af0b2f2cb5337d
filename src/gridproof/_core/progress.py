"""How long work tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], None]  # called with the share that is done


def quietly(share: float) -> None:
    """For a caller that shows no progress."""
