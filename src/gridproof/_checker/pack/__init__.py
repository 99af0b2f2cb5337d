"""Packs: a catalog of stages, all puzzles of one kind."""
