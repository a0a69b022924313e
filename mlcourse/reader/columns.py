"""A table as its file holds it: named columns of cells, and the line that each row came from."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.arrays import Array, Integers, Mask, scattered
from mlcourse.core.notices import listed
from mlcourse.reader.cells import isAmount, key, quantity, stored, withPoint
from mlcourse.reader.options import Name

MAX_COLUMNS = 20_000
MAX_LINE = 100 * MAX_COLUMNS  # bytes
SPREAD = 1000  # rows; if a quarter of them differ, the column holds no categories
LINES_LISTED = 8  # in a note
THREADED_FROM = 10**5  # rows


def anyOf(masks: Iterable[Mask]) -> Mask:
    """The rows that are in any of some sets of rows."""
    return reduce(np.logical_or, masks)


def onColumns(work: Callable[[Any], None], items: Iterable[Any], rows: int) -> None:
    """Do some work for each item. Long columns get two threads: fresh memory is slow to touch."""
    with ThreadPoolExecutor(2) as pool:
        list((pool.map if rows > THREADED_FROM else map)(work, items))


def refuseWide(width: int) -> None:
    """Stop before making too many columns."""
    if width > MAX_COLUMNS:
        raise ValueError(f"The file has {width:,} columns; the limit is {MAX_COLUMNS:,}.")


class Distinct(NamedTuple):
    """A column's different cells, and each row's index among them. The last is the empty cell."""

    codes: NDArray[np.intp]
    texts: list[str]


@dataclass(eq=False)
class Column:
    """One column. `cells` holds numbers or text, with NaN for an empty cell.

    Where pandas has parsed the text as numbers, `parsed_with` is the decimal mark that it assumed,
    and `retype` reads the text again. That only saves time: no decision rests on the assumption.
    """

    cells: Any
    place: int  # in its file, from 0
    name: str = ""
    aliases: list[str] = field(default_factory=list)
    parsed_with: str | None = None
    retype: Callable[[], Any] | None = None
    amounts: dict[str, tuple[Array, NDArray[Any]]] = field(default_factory=dict, init=False)

    @property
    def parsed(self) -> bool:
        """Whether the cells are numbers already."""
        return self.cells.dtype.kind in "fiu"

    @cached_property
    def gaps(self) -> Mask:
        """The rows in which the parser found no cell."""
        if self.cells.dtype.kind in "iu":
            return np.zeros(len(self.cells), bool)
        return np.asarray(self.cells != self.cells)  # only NaN differs from itself

    @cached_property
    def full(self) -> Mask:
        """The rows that have something in this column."""
        if self.parsed or self.prose:
            return ~self.gaps
        codes, texts = self.distinct
        return np.array(list(map(bool, map(str.strip, texts))))[codes]

    @cached_property
    def spread(self) -> list[str]:
        """The text of some rows, from all over the column."""
        some = self.cells[scattered(len(self.cells), SPREAD)].tolist()
        return [cell for cell in some if isinstance(cell, str)]

    @cached_property
    def prose(self) -> bool:
        """Whether the column is plainly names or remarks, which spares reading all of it."""
        if self.parsed:
            return False
        different = set(self.spread)
        return len(different) > SPREAD / 4 and not any(map(isAmount, different))

    def holdsAmount(self, row: int) -> bool:
        """Whether a row's cell is a number, with or without a unit."""
        cell = self.cells[row]
        return isAmount(cell) if isinstance(cell, str) else not math.isnan(cell)

    def only(self, keep: Mask) -> "Column":
        """Some of the rows."""
        retype = self.retype
        return replace(self, cells=self.cells[keep], retype=retype and (lambda: retype()[keep]))

    @cached_property
    def distinct(self) -> Distinct:
        """The cells as they were typed, each kept once so that it is read once."""
        import pandas as pd

        codes, cells = pd.factorize(self.retype() if self.retype else self.cells)
        texts = [cell if isinstance(cell, str) else stored(cell) for cell in cells.tolist()]
        return Distinct(codes, [*texts, ""])

    @cached_property
    def counts(self) -> Integers:
        """How many rows hold each distinct cell."""
        codes, texts = self.distinct
        return np.roll(np.bincount(codes + 1, minlength=len(texts)), -1)  # -1 is the empty cell

    def quantities(self, mark: str) -> tuple[Array, NDArray[Any]]:
        """The number (or NaN) and the unit of each distinct cell, with this decimal mark."""
        import pandas as pd

        if mark not in self.amounts:
            texts = self.distinct.texts
            pointed = texts if mark == "." else [withPoint(text, mark) for text in texts]
            values = np.array(pd.to_numeric(np.array(pointed, object), errors="coerce"), float)
            units = np.full(len(texts), "", object)
            for k in np.flatnonzero(~np.isfinite(values)).tolist():  # all but the plain numbers
                values[k], units[k] = quantity(texts[k], mark) or (np.nan, "")
            self.amounts[mark] = values, units
        return self.amounts[mark]


class Records(Protocol):
    """A file's records as they were typed, for messages and for output."""

    separator: str

    def rows(self, start: int = 0) -> Iterator[list[str]]: ...
    def row(self, record: int) -> list[str]: ...
    def line(self, record: int) -> int: ...


class Sheet(Records, Protocol):
    """Records among which a table has yet to be found."""

    def columns(self, start: int, width: int, numeric: set[int], mark: str) -> list[Column]: ...


@dataclass(eq=False)
class Table:
    """The rows of data in a sheet, and notes on whatever else was in it."""

    sheet: Records
    columns: list[Column]
    start: int  # the first record under the header
    records: Integers  # of the rows of data
    named: bool  # whether it has a header
    notes: list[str]

    def line(self, row: int) -> int:
        """The line on which a row starts."""
        return self.sheet.line(int(self.records[row]))

    def cell(self, row: int, column: Column) -> str:
        """One cell as it was typed."""
        return "".join(self.sheet.row(int(self.records[row]))[column.place : column.place + 1])

    def lines(self, rows: list[int]) -> str:
        """The lines of some rows, for a message."""
        return listed([*map(self.line, rows[:LINES_LISTED]), *rows[LINES_LISTED:]], LINES_LISTED)

    def without(self, rows: list[int]) -> "Table":
        """The table without some rows. It shares this one's notes."""
        if not rows:
            return self
        keep = np.ones(len(self.records), bool)
        keep[rows] = False
        columns = [column.only(keep) for column in self.columns]
        return replace(self, columns=columns, records=self.records[keep])

    @cached_property
    def index(self) -> dict[tuple[str, str], list[int]]:
        """The columns that answer to each name: exactly, in any case, or as another name."""
        index = defaultdict(list)
        for at, column in enumerate(self.columns):
            index["exact", column.name].append(at)
            index["name", key(column.name)].append(at)
            for alias in set(map(key, column.aliases)):
                index["alias", alias].append(at)
        return index

    def placesOf(self, name: str) -> list[int]:
        """Where the columns with this name stand, whatever its case and spaces."""
        ways = [("exact", name), ("name", key(name)), ("alias", key(name))]
        return next((self.index[way] for way in ways if way in self.index), [])

    def find(self, name: Name, by_number: bool = True) -> int:
        """Where the column with this name, or this number from 1, stands."""
        found = self.placesOf(str(name))
        if len(found) > 1:
            places = listed([at + 1 for at in found])
            raise ValueError(f"Columns {places} are all called {name!r}. Give one's number.")
        if found:
            return found[0]
        number = key(str(name))
        if by_number and number.isdecimal() and 1 <= int(number) <= len(self.columns):
            return int(number) - 1
        names = listed([repr(column.name) for column in self.columns], 30)
        raise ValueError(f"There is no column {name!r}. The columns are {names}.")
