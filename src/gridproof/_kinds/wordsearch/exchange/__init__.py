"""Word searches in other programs' files."""
