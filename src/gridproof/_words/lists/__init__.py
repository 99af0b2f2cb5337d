"""Read a word list as people save it: rightly, or with a question, and never by a silent guess.

1. `sources` turns any file into numbered lines.
2. `cuts` divides each line into cells, `groups` joins the lines of one entry, and `columns` says
   which cells hold the words.
3. `roles` makes each row an entry, a heading or a note. A reading stands only if its entries are
   alike, so a row that has no other role and is unlike the entries is *odd*.
4. An odd row, or a second reading that stands, raises a `Doubt`, which names the options that
   would settle it. `load` reads the list with each of those, and shows the user the results.

A *marker* is a bullet or a number at the start of a line. A *run* is several words on one line.
"""
