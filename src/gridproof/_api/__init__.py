"""The public functions. Each reads its options and calls the room that does the work."""
