"""Books: reading a book file, making its puzzles, and saving them so that it can be reprinted."""
