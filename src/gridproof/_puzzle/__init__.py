"""What all kinds share: the `Puzzle` and `Recipe` base classes, their options, and checking."""
