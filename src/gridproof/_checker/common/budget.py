"""How much searching is allowed, counted in steps so that every machine agrees."""


class BudgetError(Exception):
    """The steps ran out."""


class Budget:
    """Nothing can ask how much is left, so a search takes the same path at any effort."""

    def __init__(self, steps: float) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise BudgetError
