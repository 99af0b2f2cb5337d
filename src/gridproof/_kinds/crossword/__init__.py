"""Crosswords: a criss-cross grid of the user's own words, with clues or as a fill-in."""
