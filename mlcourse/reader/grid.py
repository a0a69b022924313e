"""A sheet whose records are already lists of cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np

from mlcourse.reader.cells import Stored
from mlcourse.reader.columns import Column

SPARE = 20  # cells past twice the usual width; one such row would widen all the others


@dataclass
class Grid:
    """Records, and the line on which each starts."""

    records: list[list[str]]
    starts: list[int]
    separator: str = ","

    def rows(self, start: int = 0) -> Iterator[list[str]]:
        """The records from one on."""
        return islice(self.records, start, None)

    def row(self, record: int) -> list[str]:
        """One record."""
        return self.records[record]

    def line(self, record: int) -> int:
        """The line on which a record starts."""
        return self.starts[record]

    def columns(self, start: int, width: int, numeric: set[int], mark: str) -> list[Column]:
        """The cells from a record on. A row may be wider than `width`."""
        rows = self.records[start:]
        widest = max(range(len(rows)), key=lambda i: len(rows[i]))
        if len(rows[widest]) > 2 * width + SPARE:
            raise ValueError(f"Line {self.line(start + widest)} has far more cells than the rest.")
        columns = []
        for place, (_, *cells) in enumerate(zip_longest([""] * width, *rows, fillvalue="")):
            if all(isinstance(cell, Stored) and cell[-1] != "%" for cell in cells if cell):
                columns.append(Column(np.array([float(cell or "nan") for cell in cells]), place))
            else:
                columns.append(Column(np.array([cell or np.nan for cell in cells], object), place))
        return columns
