"""Word searches: every word is placed, and none reads anywhere that the key does not show."""
