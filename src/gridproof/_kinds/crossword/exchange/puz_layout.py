"""The bytes of an Across Lite file, and their checksums."""

import struct
from typing import NamedTuple

MAGIC = b"ACROSS&DOWN\0"
# The file's checksum, the magic, the shape's checksum, the masked checksums and the version.
HEADER = struct.Struct("<H12sH8s4s16x")
# Columns, rows, the number of clues, the puzzle's type and the solution's state.
SHAPE = struct.Struct("<BBHHH")
# A section's name, length and checksum.
SECTION = struct.Struct("<4sHH")

NORMAL, DIAGRAMLESS = 0x0001, 0x0400
NO_SOLUTION = 0x0002
REVEALED, CIRCLED = 0x40, 0x80


def checksum(data: bytes, total: int = 0) -> int:
    for byte in data:
        total = ((total >> 1 | (total & 1) << 15) + byte) & 0xFFFF
    return total


class Strings(NamedTuple):
    title: bytes
    author: bytes
    copyright: bytes
    clues: list[bytes]
    notes: bytes

    def stored(self) -> bytes:
        return b"\0".join([self.title, self.author, self.copyright, *self.clues, self.notes, b""])

    def summed(self, with_notes: bool = True) -> bytes:
        """What the checksums cover: no empty string, and no clue's terminator."""
        labels = [text + b"\0" for text in (self.title, self.author, self.copyright) if text]
        notes = self.notes + b"\0" if with_notes and self.notes else b""
        return b"".join([*labels, *self.clues, notes])


def header(shape: bytes, solution: bytes, fill: bytes, strings: Strings) -> bytes:
    parts = [shape, solution, fill, strings.summed()]
    sums = list(map(checksum, parts))
    halves = [total & 0xFF for total in sums] + [total >> 8 for total in sums]
    masked = bytes(half ^ mask for half, mask in zip(halves, b"ICHEATED", strict=True))
    return HEADER.pack(checksum(b"".join(parts)), MAGIC, sums[0], masked, b"1.3\0")


def section(name: bytes, data: bytes) -> bytes:
    return SECTION.pack(name, len(data), checksum(data)) + data + b"\0"
