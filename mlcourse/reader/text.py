"""A file's bytes, read a piece at a time: holding them all costs a third as much as parsing."""

import io
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mlcourse.reader.signs import hasLoneReturn

PIECE = 2**17  # bytes, and the rest of the line; so much stays in the processor's cache
SIGNS = (b"\0", b'"', b" ")  # which decide how a text is parsed, and which most pieces lack


class Text:
    """The bytes in a file or in memory, and which of their pieces hold anything unusual."""

    def __init__(self, source: Path | bytes) -> None:
        self.source = source
        self.starts = [0]  # of each piece, and then the end
        self.beyond_ascii: list[int] = []
        self.lone_returns = False
        self.holding: dict[bytes, list[int]] = {sign: [] for sign in SIGNS}
        self.last_read: tuple[int, list[bytes]] = (-1, [])  # a piece, and its lines
        with self.open() as stream:
            while piece := stream.read(PIECE) + stream.readline():
                number = len(self.starts) - 1
                self.starts.append(self.starts[-1] + len(piece))
                if not piece.isascii():
                    self.beyond_ascii.append(number)
                if b"\r" in piece and hasLoneReturn(piece):
                    self.lone_returns = True
                for sign in SIGNS:
                    if sign in piece:
                        self.holding[sign].append(number)

    def open(self) -> BinaryIO:
        """A stream from the start."""
        return self.source.open("rb") if isinstance(self.source, Path) else io.BytesIO(self.source)

    def read(self, size: int = -1) -> bytes:
        """The first bytes, or all."""
        with self.open() as stream:
            return stream.read(size)

    def pieces(self, numbers: list[int]) -> Iterator[bytes]:
        """Some of the pieces. Each is a run of whole lines."""
        with self.open() as stream:
            for k in numbers:
                stream.seek(self.starts[k])
                yield stream.read(self.starts[k + 1] - self.starts[k])

    def lines(self) -> Iterator[bytes]:
        """Every line, with its end."""
        with self.open() as stream:
            yield from stream

    @cached_property
    def first_lines(self) -> list[int]:
        """The line at which each piece starts, from 0."""
        earlier = self.pieces(list(range(len(self.starts) - 2)))
        ends = (np.count_nonzero(np.frombuffer(piece, np.uint8) == ord("\n")) for piece in earlier)
        return list(accumulate(map(int, ends), initial=0))

    def line(self, number: int) -> bytes:
        """One line, counted from 0. Its neighbours are then quick to get."""
        k = bisect_right(self.first_lines, number) - 1
        if self.last_read[0] != k:
            [piece] = self.pieces([k])
            self.last_read = (k, piece.split(b"\n"))
        return self.last_read[1][number - self.first_lines[k]]
