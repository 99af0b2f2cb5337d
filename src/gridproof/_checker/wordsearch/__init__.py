"""Word searches: a grid in which every reading of every listed word is in the key."""
