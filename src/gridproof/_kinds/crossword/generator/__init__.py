"""The crossword generator makes a puzzle from words, a plan and a seed, and from nothing else.

Read it in this order: `layout` (where a word may go), `links` (which words cross), `walk` and
`beam` (two ways to fill a box), `search` (finding a good layout), `generate` (the whole job) and
`given` (letters to print). `exhaustive` and `pieces` are for lists that cross poorly, and `editing`
is for a changed list.
"""
