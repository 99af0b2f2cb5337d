"""Packs: a catalog of stages, each a block board."""
