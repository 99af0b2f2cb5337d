"""This package holds what the kinds share for reading and writing other programs' files."""
