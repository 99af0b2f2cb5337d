"""Making, opening and saving puzzles of any kind, from whatever a user gives."""
