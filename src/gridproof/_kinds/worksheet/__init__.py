"""Worksheets: matching, unscrambling, missing letters and gap sentences, from one word list."""
