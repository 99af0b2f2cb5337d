"""Lists and puzzle documents, from wherever a user keeps them. Nothing here is checked yet."""
