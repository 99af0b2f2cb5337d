"""The smallest kind of puzzle, to copy for a new one: how often is one letter in the words?"""
