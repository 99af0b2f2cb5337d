"""Puzzle values, errors, limits and the seeded random stream. Imports nothing else of ours."""

VERSION = "0.1.0"
