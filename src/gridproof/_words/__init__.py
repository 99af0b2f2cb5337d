"""Words: reading lists, spelling them into letters, and the word data that Gridproof ships."""
