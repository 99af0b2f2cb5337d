"""Reading a word list as people save it, in three steps that are each a pure function.

    sources.load(bytes)             -> Source    numbered lines, whatever the file's format
    detect.detect(source, options)  -> Layout    every guess, made from the first 200 lines
    apply.apply(layout, source)     -> WordList  the words, and a note on how they were read

`review` then takes a last look, and asks if the result does not look like words.

A *line* is text as it was loaded, with tabs between a table's cells. A *marker* is a bullet or a
number at its start. An *arrangement* says which lines belong to one entry, and a *divider* cuts
a line into the *cells* of a *row*. A *run* is several words on one line.
"""
