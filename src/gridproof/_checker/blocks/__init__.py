"""Block boards: a grid cut into blocks, which no other way of putting them back outscores."""
