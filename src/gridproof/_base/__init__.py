"""Errors, limits, options, geometry, chance, workers and files. It imports nothing else of ours."""

VERSION = "0.1.0"
