// An empty page. Compiling it ages the cache of the part before.
