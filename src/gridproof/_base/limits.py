"""The documented limits. Past one of them, input is refused at once."""

FILE_BYTES = 20_000_000
# A list may be longer than a puzzle, to pick from. These keep its reading within memory.
LIST_LINES = 500_000
LIST_PIECES = 2_000_000
WORDSEARCH_WORDS = 1_000
CROSSWORD_WORDS = 500
WORD_LETTERS = 100
GRID_SIDE = 200
BOARD_SIDE = 20
PUZZLES = 100_000
PAGES = 2_000
# A JavaScript number holds every integer up to here, so a seed survives a browser.
SEED = 2**53 - 1
TITLE_CHARACTERS = 500
CLUE_CHARACTERS = 1_000
PICTURE_PIXELS = 50_000_000  # as from a good camera
# All of a list's images, once scaled down. With them its document is still a file that opens.
LIST_IMAGE_BYTES = 15_000_000
