"""A name that the test of killed builds replaces. Nothing calls it."""

run_job = None
