"""Delimited text as a sheet: its separator and its records."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.reader.cells import filled, isAmount, isNumber
from mlcourse.reader.columns import MAX_LINE, Column, Sheet
from mlcourse.reader.grid import Grid
from mlcourse.reader.signs import hasPadding, quotesCloseOnTheirLines
from mlcourse.reader.text import Text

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
    return next(parse([line.rstrip("\r\n")], separator), [])


def dittoMarks(separator: str) -> re.Pattern[str]:
    """Matches a cell that is one quotation mark, which means "as above" and opens no quotation."""
    return re.compile(rf'(?<![^{separator}\n])"(?![^{separator}\n])')


def topLines(text: Text) -> list[str]:
    """The first whole lines that are not blank or comments."""
    lines: list[str] = []
    size = 0
    for line in text.lines():
        if len(line) >= MAX_LINE:
            raise ValueError(f"A line is too long; the limit is {MAX_LINE:,} bytes.")
        if line.strip() and not line.startswith((b"# ", b"% ")):
            lines.append(line.decode().replace("\r\n", "\n"))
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
    lines = [ditto.sub("x", x) if '"' in x and '"' not in ditto.sub("", x) else x for x in lines]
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


def gridOf(text: Text, separator: str, width: int) -> Grid:
    """The records of a text in which they may span lines or differ in width."""
    lines, ditto = [*io.StringIO(text.read().decode(), newline=None), "\n"], dittoMarks(separator)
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
    records.pop()  # the blank line that we added, which an open quotation would have swallowed
    return Grid(records=records, starts=starts, separator=separator)


def isAsTyped(cells: Any) -> bool:
    """Whether pandas left a column as text. Even among categories it converts 007 and TRUE."""
    from pandas.api.types import infer_dtype

    return infer_dtype(getattr(cells, "categories", cells)) in ("string", "empty")


class Lines:
    """A text with a record on each line, which pandas can parse at speed."""

    def __init__(self, text: Text, separator: str) -> None:
        self.text, self.separator = text, separator

    def rows(self, start: int = 0) -> Iterator[list[str]]:
        """The records from one on."""
        return parse(map(bytes.decode, islice(self.text.lines(), start, None)), self.separator)

    def row(self, record: int) -> list[str]:
        """One record."""
        return split(self.text.line(record).decode(), self.separator)

    def line(self, record: int) -> int:
        """The line that a record is."""
        return record + 1

    def frame(self, start: int, width: int, **options: Any) -> list[Any]:
        """pandas' columns for the records from one on."""
        import pandas as pd

        source = self.text.source  # pandas reads a file twice as fast as it does memory
        spaced = self.text.pieces(self.text.holding[b" "])
        padded = any(hasPadding(piece, self.separator) for piece in spaced)  # costs a fifth more
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                source if isinstance(source, Path) else self.text.open(), sep=self.separator,
                header=None, skiprows=start, names=range(width), skip_blank_lines=False,
                skipinitialspace=padded, keep_default_na=False, compression=None, **options,
            )  # fmt: skip
        # Text stays as pandas holds it: making a Python string of each cell is slow.
        return [
            c.to_numpy() if isinstance(c.dtype, np.dtype) else c.array for _, c in frame.items()
        ]

    def columns(self, start: int, width: int, numeric: set[int], mark: str) -> list[Column]:
        """The cells from a record on. `numeric` and `mark` are hints, which only save time."""
        import pandas as pd

        top = list(islice(self.rows(start), TOP_LINES if len(numeric) < width else 0))
        kinds = {
            j: "category"
            for j in range(width)
            if j not in numeric and len({tuple(row[j : j + 1]) for row in top}) < FEW_TEXTS
        }
        mark = "." if mark == self.separator else mark
        # Between blanks only a short row may leave a cell empty.
        marked = set() if self.separator == " " else numeric
        gaps: Any = {j: GAPS if j in marked else [""] for j in range(width)}
        if len(marked) == width:
            gaps = GAPS  # one list for all, which pandas prepares only once
        try:  # given any dict of kinds, pandas converts the columns one by one
            parsed = self.frame(start, width, dtype=kinds or None, decimal=mark, na_values=gaps)
        except pd.errors.ParserError:  # a later row is wider
            return gridOf(self.text, self.separator, width).columns(start, width, numeric, mark)
        numbers = {j for j in numeric if parsed[j].dtype.kind in "fiu"}
        altered = {
            j: object
            for j, cells in enumerate(parsed)
            if j not in numbers and (j in numeric or not isAsTyped(cells))
        }
        if altered:
            again = self.frame(start, width, dtype=altered, decimal=mark, na_values=[""])
            parsed = [again[j] if j in altered else cells for j, cells in enumerate(parsed)]
        typed = cache(partial(self.frame, start, width, dtype=object, na_values=[""]))

        def retype(j: int) -> Any:
            return typed()[j]

        return [
            Column(cells, j, parsed_with=mark, retype=partial(retype, j))
            if j in numbers
            else Column(cells, j)
            for j, cells in enumerate(parsed)
        ]


def withLineFeeds(text: Text) -> bytes:
    """All of a text, with one kind of line end."""
    return text.read().replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def textSheet(text: Text) -> Sheet:
    """The sheet in some UTF-8 text."""
    if text.lone_returns:
        text = Text(withLineFeeds(text))
    lines = topLines(text)
    present = [s for s in SEPARATORS if s in ", " or any(s in line for line in lines)]
    judged = {separator: usualWidth(lines, separator) for separator in present}
    separator = max(judged, key=lambda separator: judged[separator][0])
    width = judged[separator][1]
    if separator == "，":  # pandas' fast reader takes one ASCII separator
        text, separator = Text(text.read().replace(separator.encode(), b",")), ","
    elif separator == " ":
        text = Text(withLineFeeds(text).replace(b"\t", b" ").replace("\u3000".encode(), b" "))
    if all(quotesCloseOnTheirLines(piece, separator) for piece in text.pieces(text.holding[b'"'])):
        return Lines(text, separator)
    return gridOf(text, separator, width)
