"""The letter wheel: a ring of letters, whose words fill a small crossword."""
