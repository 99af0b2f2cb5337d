"""The word-block generator: filling a grid, cutting it, and searching the cut's fillings.

The modules that use NumPy and numba are imported only where they are first needed.
"""
