"""Crosswords in other programs' files. Each reader makes a draft, and `building` does the rest."""
