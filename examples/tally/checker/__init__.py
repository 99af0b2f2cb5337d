"""The letter tally's checker. Like every checker, it uses nothing of the kind that it checks."""
