"""What the checkers of all kinds share."""
