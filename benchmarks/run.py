"""Run the benchmarks and print their tables as Markdown.

python benchmarks/run.py                         everything
python benchmarks/run.py wordsearch reading      some groups
python benchmarks/run.py wordsearch.speed        one table
"""

import sys
from importlib import import_module

GROUPS = (
    """wordsearch reading crossword worksheets levels blocks pack wheels printing rude
    safety maker truth"""
).split()

if __name__ == "__main__":
    for name in sys.argv[1:] or GROUPS:
        group, _, only = name.partition(".")
        for part in import_module(group).PARTS:
            if only in ("", part.__name__):
                part()
