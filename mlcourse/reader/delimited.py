"""Delimited text as a sheet: its separator and its records."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.core.arrays import Integers, Mask
from mlcourse.reader.cells import filled, isAmount, isNumber
from mlcourse.reader.columns import MAX_LINE, Column, Sheet
from mlcourse.reader.grid import Grid

SEPARATORS = [",", "\t", ";", "|", "，", " "]
TOP_LINES, TOP_BYTES, FEWEST_LINES = 100, 400_000, 12  # from which the separator is judged
CELLS_TRIED = 12  # of each of the last so many of those lines
ALL_TEXT = 0.3  # the merit of a table with no numbers, beside 1.3 for one with nothing else
ONE_COLUMN = 0.7  # of its merit: any separator that does not occur gives one perfect column
SPACES = 0.9  # of their merit: spaces also occur inside cells, so they lose a tie
GAPS = ["", "NA", "NaN", "nan", "N/A", "?"]  # the commonest marks, which pandas can pass over
FEW_TEXTS = 40  # among the top rows; such a column parses faster as a category


def parse(lines: Any, separator: str) -> Iterator[list[str]]:
    """The records in some lines."""
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise ValueError("A cell is enormous. Is a quotation mark not closed?") from None


def split(line: str, separator: str) -> list[str]:
    """The cells of one line."""
    return next(parse([line.rstrip("\n")], separator), [])


def dittoMarks(separator: str) -> re.Pattern[str]:
    """Matches a cell that is one quotation mark, which means "as above" and opens no quotation."""
    return re.compile(rf'(?<![^{separator}\n])"(?![^{separator}\n])')


def topLines(data: bytes) -> list[str]:
    """The first whole lines that are not blank or comments."""
    lines: list[str] = []
    size, stream = 0, io.BytesIO(data)
    while line := stream.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise ValueError(f"A line is too long; the limit is {MAX_LINE:,} bytes.")
        if line.strip() and not line.startswith((b"# ", b"% ")):
            lines.append(line.decode())
            size += len(line)
        if len(lines) >= TOP_LINES or (size > TOP_BYTES and len(lines) >= FEWEST_LINES):
            break
    return lines


def usualWidth(lines: list[str], separator: str) -> tuple[float, int]:
    """How well a separator gives rows of one width, full of numbers; and that width."""
    ditto = dittoMarks(separator)
    # Under a header of one word, "5 kg" and "not sure" are single cells.
    single = bool(lines) and len(lines[0].split()) == 1
    single = single and not any(sign in "".join(lines[:2]) for sign in SEPARATORS if sign != " ")
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    lines = [line if '"' in ditto.sub("", line) else ditto.sub("x", line) for line in lines]
    try:
        rows = [row for row in parse(lines, separator) if filled(row)]
    except ValueError:
        return 0, 0
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda n: widths[n] * min(n, 2), default=0)
    cells = [cell for row in rows[-CELLS_TRIED:] for cell in filled(row)[:CELLS_TRIED]]
    regular = 1 + widths[width] / max(len(rows), 1)
    has_units = single if width == 1 else separator != " "
    numbers = sum(map(isAmount if has_units else isNumber, cells))
    if separator == " ":  # a piece such as "mm,A,male" shows that the space was inside a cell
        pieces = [cell for cell in cells if set(cell) & set(SEPARATORS) and not isNumber(cell)]
        numbers = max(numbers - len(pieces), 0)
    numeric = ALL_TEXT + numbers / max(len(cells), 1)
    if separator == " " and single and not numbers:
        return 0, width
    if width == 1:
        return ONE_COLUMN * regular * numeric, width
    if separator == " ":
        return SPACES * regular * numeric, width
    return regular * numeric, width


def gridOf(data: bytes, separator: str, width: int) -> Grid:
    """The records of a text in which they may span lines or differ in width."""
    lines, ditto = [*io.StringIO(data.decode()), "\n"], dittoMarks(separator)
    records: list[list[str]] = []
    starts, number = [1], 0  # of each record, and of the last line that has been read

    def isRow(line: str) -> bool:
        return len(split(ditto.sub("x", line), separator)) == width

    def feed() -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(lines, 1):
            opens = number == starts[-1] and '"' in line and ditto.search(line)
            if opens and isRow(line) and (not lines[number].strip() or isRow(lines[number])):
                line = ditto.sub('""""', line)
            yield line

    for record in parse(feed(), separator):
        spanned = lines[starts[-1] - 1 : number]
        if len(spanned) > 1:
            # Lines that are each a row like the others are no one cell.
            cells = [line.replace('"', "").split(separator) for line in spanned if line.strip()]
            shapes = {tuple(map(isNumber, row)) for row in cells}
            swallowed = len(shapes) == 1 and len(cells[0]) == width and any(shapes.pop())
            if number == len(lines) or (swallowed and len(cells) > 1):
                raise ValueError(f"A quotation mark on line {starts[-1]} is not closed.")
        records.append(record)
        starts.append(number + 1)
    return Grid(records=records, starts=starts, separator=separator)


class Lines:
    """A text with a record on each line, which pandas can parse at speed."""

    def __init__(self, data: bytes, separator: str, path: Path | None) -> None:
        self.data, self.separator = data, separator
        self.path = path  # of a file with the same lines, which pandas reads twice as fast

    @cached_property
    def offsets(self) -> Integers:
        """Where each line starts."""
        return np.append(0, np.flatnonzero(np.frombuffer(self.data, np.uint8) == ord("\n")) + 1)

    def rows(self, start: int = 0) -> Iterator[list[str]]:
        """The records from one on."""
        return parse(map(bytes.decode, islice(io.BytesIO(self.data), start, None)), self.separator)

    def row(self, record: int) -> list[str]:
        """One record."""
        stream = io.BytesIO(self.data)
        stream.seek(self.offsets[record])
        return split(stream.readline().decode(), self.separator)

    def line(self, record: int) -> int:
        """The line that a record is."""
        return record + 1

    def frame(self, start: int, width: int, **options: Any) -> list[Any]:
        """pandas' columns for the records from one on."""
        import pandas as pd

        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                self.path or io.BytesIO(self.data), sep=self.separator, header=None, skiprows=start,
                names=range(width), skip_blank_lines=False, skipinitialspace=True,
                keep_default_na=False, compression=None, **options,
            )  # fmt: skip
        return [c.array if c.dtype == "category" else np.asarray(c) for _, c in frame.items()]

    def columns(self, start: int, width: int, numeric: set[int], mark: str) -> list[Column]:
        """The cells from a record on. `numeric` and `mark` are hints, which only save time."""
        import pandas as pd

        top = list(islice(self.rows(start), TOP_LINES if len(numeric) < width else 0))
        kinds = {
            j: "category" if len({tuple(row[j : j + 1]) for row in top}) < FEW_TEXTS else object
            for j in range(width)
            if j not in numeric
        }
        mark = "." if mark == self.separator else mark
        # Between blanks only a short row may leave a cell empty.
        marked = set() if self.separator == " " else numeric
        gaps: Any = {j: GAPS if j in marked else [""] for j in range(width)}
        if len(marked) == width:
            gaps = GAPS  # one list for all, which pandas prepares only once
        try:
            parsed = self.frame(start, width, dtype=kinds, decimal=mark, na_values=gaps)
        except pd.errors.ParserError:  # a later row is wider
            return gridOf(self.data, self.separator, width).columns(start, width, numeric, mark)
        typed: list[Any] = []

        def retype(j: int) -> Any:
            if not typed:
                typed.extend(self.frame(start, width, dtype=object, na_values=[""]))
            return typed[j]

        columns = []
        for j, cells in enumerate(parsed):
            if cells.dtype.kind in "fiu":
                columns.append(Column(cells, j, parsed_with=mark, retype=partial(retype, j)))
            else:
                columns.append(Column(cells if j in kinds else retype(j), j))
        return columns


def quotesCloseOnTheirLines(data: bytes, separator: str) -> bool:
    """Whether every quotation opens at the start of a cell and closes at its end, on one line."""
    if b'"' not in data:
        return True
    text = np.frombuffer(b"".join([b"\n", data, b"\n"]), np.uint8)
    signs = np.flatnonzero((text == ord('"')) | (text == ord("\n")))
    quotes = np.flatnonzero(text[signs] == ord('"'))  # their places among the signs
    if len(quotes) % 2 or (quotes[1::2] - quotes[::2] > 1).any():  # a line ends between a pair
        return False

    def isOneOf(places: Integers, more: str = "") -> Mask:
        table = np.zeros(256, bool)
        table[list(f"{separator}\n{more}".encode())] = True
        return table[text[places]]

    opening, closing = signs[quotes[::2]], signs[quotes[1::2]]
    ditto = isOneOf(opening - 1) & isOneOf(opening + 1)
    at_edges = isOneOf(opening - 1, ' "') & isOneOf(closing + 1, '"')
    return bool(at_edges.all() and not ditto.any())


def textSheet(data: bytes, path: Path | None) -> Sheet:
    """The sheet in some UTF-8 text. `path` is the file that holds just these bytes, if any does."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
        if b"\r" in data:
            data, path = data.replace(b"\r", b"\n"), None
    lines = topLines(data)
    present = [s for s in SEPARATORS if s in ", " or any(s in line for line in lines)]
    judged = {separator: usualWidth(lines, separator) for separator in present}
    separator = max(judged, key=lambda separator: judged[separator][0])
    width = judged[separator][1]
    if separator == "，":  # pandas' fast reader takes one ASCII separator
        data, separator, path = data.replace(separator.encode(), b","), ",", None
    elif separator == " ":
        data, path = data.replace(b"\t", b" ").replace("\u3000".encode(), b" "), None
    if quotesCloseOnTheirLines(data, separator):
        return Lines(data, separator, path)
    return gridOf(data, separator, width)
