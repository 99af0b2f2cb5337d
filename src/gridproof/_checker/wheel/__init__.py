"""Letter wheels: a ring of letters, a crossword of some words that it spells, and the rest."""
