"""From the text of a file to its columns."""

# Blank lines are kept while parsing, so a row's position is its record's number in the file.

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.notices import listed
from mlcourse.reader.cells import decimalMark, isNumber
from mlcourse.reader.columns import MAX_COLUMNS, Column, Table
from mlcourse.reader.layout import (
    HEAD,
    filled,
    findHeader,
    findSeparator,
    headerNames,
    isFooter,
    isNote,
    records,
    spaced,
    top,
)

Mask = NDArray[np.bool_]
NO_ROWS = "The file has a header but no rows of data."


@dataclass
class Text:
    """UTF-8 text, in memory or in a file. A file is never held whole, and parses faster."""

    source: bytes | Path
    separator: str = ","

    def open(self) -> BinaryIO:
        """The bytes, as a stream."""
        return self.source.open("rb") if isinstance(self.source, Path) else io.BytesIO(self.source)

    def chunks(self) -> Iterator[bytes]:
        """The bytes, some whole lines at a time."""
        with self.open() as stream:
            yield from iter(lambda: stream.read(2**18) + stream.readline(), b"")

    def has(self, character: str) -> bool:
        """Whether a character occurs."""
        return any(character.encode() in chunk for chunk in self.chunks())

    def decoded(self, size: int = -1) -> str:
        """The text or its beginning, with any line ends as newlines."""
        with io.TextIOWrapper(self.open(), "utf-8-sig") as stream:
            return stream.read(size)

    def lines(self, places: list[int]) -> list[int]:
        """The line on which each of these records starts."""
        if not places or not self.has('"'):  # only a quoted cell can span lines
            return [place + 1 for place in places]
        found = islice(records(self.decoded(), self.separator), max(places) + 1)
        starts = [line for line, _ in found]
        return [starts[min(place, len(starts) - 1)] for place in places]

    def parse(self, skip: int, width: int, **options: Any) -> list[Any]:
        """The cells after the first `skip` records, by column."""
        import pandas as pd

        first = next(islice(records(self.decoded(HEAD), self.separator), skip, None), None)
        if not first:
            raise ValueError(NO_ROWS)
        source: Any = self.source
        if not (isinstance(source, Path) and first[0] == skip + 1):
            source, skip = io.BytesIO(self.decoded().split("\n", first[0] - 1)[-1].encode()), 0
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                source, sep=self.separator, header=None, names=range(width), skiprows=skip,
                skip_blank_lines=False, skipinitialspace=True, keep_default_na=False,
                na_values=[""], compression=None, **options,
            )  # fmt: skip
        return [c.array if c.dtype == "category" else np.asarray(c) for _, c in frame.items()]

    def cells(self, skip: int, width: int, **options: Any) -> list[Any]:
        """As `parse`, where a later row may be wider than those at the top."""
        import pandas as pd

        try:
            return self.parse(skip, width, **options)
        except pd.errors.ParserError as error:
            sizes = {line: len(row) for line, row in records(self.decoded(), self.separator)}
            line = max(sizes, key=lambda line: sizes[line])
            if sizes[line] <= width:
                raise ValueError(f"A quotation mark on line {max(sizes)} is not closed.") from error
            if sizes[line] > 2 * width + 20:
                raise ValueError(f"Line {line} has far more cells than the rest.") from error
            return self.parse(skip, sizes[line], **options)


def isLevel(column: Column, row: int) -> bool:
    """Whether a cell's text recurs in its column, as "Average" does among grades."""
    return bool(column.text(row) and np.count_nonzero(column.cells == column.cells[row]) > 1)


def dataRows(columns: list[Column], full: list[Mask], numeric: set[int]) -> tuple[Mask, list[int]]:
    """Which rows hold data, and which were comments, rules, or remarks and totals at the end."""
    keep, skipped = np.logical_or.reduce(full), []

    def row(i: int) -> list[str]:
        return [column.text(i) for column in columns]

    def drop(i: int) -> None:
        keep[i] = False
        skipped.extend([i] * bool(filled(row(i))))

    values = columns[min(numeric)].reading[0] if numeric else None
    doubtful = ~full[-1] if values is None else np.isnan(values)
    for i in np.flatnonzero(doubtful & keep).tolist():
        if not filled(row(i)) or isNote(row(i)):
            drop(i)
    for i in islice((i for i in range(len(keep) - 1, 0, -1) if keep[i]), 50):
        if filled(row(i)) and (not isFooter(row(i), numeric) or isLevel(columns[0], i)):
            break
        drop(i)
    return keep, sorted(skipped)


def shifted(full: list[Mask], names: list[list[str]], blanks: bool) -> int | None:
    """A row with a cell past the last column or, between blanks, with too few."""
    last = max(
        j for j, f in enumerate(full) if names[j] or 2 * np.count_nonzero(f) > len(f) or not j
    )
    odd = [*full[last + 1 :], *[~full[last]] * blanks]
    if any(names) and not names[last]:
        odd.append(full[last])
    return next((int(rows.argmax()) for rows in odd if rows.any()), None)


def parseTable(text: Text, decimal: str | None, header: bool | None, as_text: bool) -> Table:
    """Find the table in a text."""
    import pandas as pd

    separator = text.separator = findSeparator(head := text.decoded(HEAD))
    if separator == "，":  # pandas' fast reader takes one ASCII separator
        text = Text(text.decoded().replace("，", ",").encode())
    elif separator == " " and (text.has("\t") or text.has("\u3000")):
        text = Text(spaced(text.decoded()).encode(), " ")
    grid = top(head, separator)
    if (width := max(map(len, grid), default=0)) > MAX_COLUMNS:
        raise ValueError(f"The file has at least {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    heads, start, numeric = findHeader(grid, header)
    point = decimal or decimalMark([cell for row in grid[start:] for cell in row], separator)
    few = [
        j
        for j in range(width)
        if j not in numeric and len({"".join(r[j : j + 1]) for r in grid}) < 40
    ]
    kinds = object if as_text or point == separator else dict.fromkeys(few, "category")
    cells = text.cells(start, width, dtype=kinds, decimal="." if kinds is object else point)
    full = [pd.notna(column) for column in cells]
    keep, skipped = dataRows([Column("", [], c, point) for c in cells], full, numeric)
    if not keep.any():
        raise ValueError(NO_ROWS)
    rows = slice(None) if keep.all() else keep
    table = Table(
        [], [], bool(heads), lambda some: text.lines((start + np.flatnonzero(keep)[some]).tolist())
    )
    above = [i for i in range(start) if filled(grid[i]) and i not in heads]
    for what, places in [
        ("above the table", above),
        ("that hold no data", [start + i for i in skipped]),
    ]:
        if places:
            table.notes.append(
                f"Skipped lines {what}: {listed(text.lines(places[:8]) + places[8:])}."
            )
    if heads and header is None and sum(map(isNumber, grid[heads[0]])) > 1:
        table.notes.append("Read the first row's numbers as names; see header= (--no-header).")
    titles = [grid[i][separator == " " and grid[i][0] in ("#", "%") :] for i in heads]
    names, full = headerNames(titles, len(cells)), [f[rows] for f in full]
    if (row := shifted(full, names, separator == " ")) is not None:
        raise ValueError(
            f"Line {table.line(row)} has a different number of cells from the header or the other "
            "rows, so its values may have shifted. Name every column, and put quotation marks "
            f"round any cell that contains {separator!r}."
        )
    table.columns = [
        Column(names[j][0] if names[j] else f"column {j + 1}", names[j][1:], cells[j][rows], point)
        for j in range(len(cells))
        if names[j] or full[j].any()
    ]
    return table
