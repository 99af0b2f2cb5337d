"""`Page` and `Game`, which hold what a solver sees as plain data, and a writer for each format."""
