"""Reading a word list as people save it: bytes to text, text to rows, rows to words and clues."""
