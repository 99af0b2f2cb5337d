"""Languages: spelling words into letters, and the word data that ships with Gridproof."""
