"""Word-block boards: a grid of words cut into blocks, which no other way of fitting outscores."""
