"""Crosswords: a grid whose runs of two or more letters are exactly its words."""
