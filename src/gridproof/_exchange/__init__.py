"""Other programs' puzzle files: .ipuz, .puz and .jpz."""

from collections.abc import Callable

from gridproof._core.puzzle import Document, Puzzle
from gridproof._kinds.crossword.exchange.jpz_read import read_jpz
from gridproof._kinds.crossword.exchange.jpz_write import write_jpz
from gridproof._kinds.crossword.exchange.puz_read import read_puz
from gridproof._kinds.crossword.exchange.puz_write import write_puz

from .ipuz_read import read_ipuz
from .ipuz_write import write_ipuz
from .refusals import importer

__all__ = ["EXPORTERS", "IMPORTERS"]

EXPORTERS: dict[str, Callable[[Puzzle], bytes]] = {
    ".ipuz": write_ipuz,
    ".puz": write_puz,
    ".jpz": write_jpz,
}

# (data, the file's name) -> a document that is still to be checked, and what was left behind.
IMPORTERS: dict[str, Callable[[bytes, str], tuple[Document, list[str]]]] = {
    ".ipuz": importer(read_ipuz),
    ".puz": importer(read_puz),
    ".jpz": importer(read_jpz),
}
