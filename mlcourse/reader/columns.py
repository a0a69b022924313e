"""What a reader returns: named columns, and the line that each row came from."""

# pandas parses the columns that are plain numbers. Any other is reduced to its distinct cells, and
# each of those is read once.

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.arrays import Array
from mlcourse.core.notices import listed
from mlcourse.reader.cells import isMissing, key, quantity

MAX_COLUMNS = 20_000


@dataclass(eq=False)
class Column:
    """One column. `cells` is an array or a pandas Categorical, with NaN for an empty cell."""

    name: str
    aliases: list[str]
    cells: Any
    point: str = "."

    @cached_property
    def distinct(self) -> tuple[NDArray[np.intp], list[str]]:
        """Each row's index into the distinct cells, and their text; the last is the empty one."""
        import pandas as pd

        codes, cells = pd.factorize(self.cells)
        return codes, [*map(self.spelt, cells.tolist()), ""]

    def spelt(self, cell: Any) -> str:
        """A cell as text, even if pandas has already made it a number."""
        if isinstance(cell, float):
            return "" if np.isnan(cell) else str(cell).removesuffix(".0").replace(".", self.point)
        return str(cell)

    def text(self, row: int) -> str:
        """One cell, for a message or for output."""
        return self.spelt(self.cells[row])

    @cached_property
    def freeText(self) -> bool:
        """Whether a long column is plainly names or remarks, which spares reading all of it."""
        if self.cells.dtype != object or len(self.cells) < 5000:
            return False
        some = set(map(self.spelt, self.cells[:: len(self.cells) // 300]))
        return len(some) > 200 and not any(quantity(text, self.point) for text in some)

    @cached_property
    def reading(self) -> tuple[Array | None, str]:
        """The numbers, with NaN for a bad cell, or None for a column of text; and their unit."""
        if self.cells.dtype.kind in "fiu":
            return self.cells, ""
        if self.freeText:
            return None, ""
        codes, texts = self.distinct
        found = [quantity(text, self.point) for text in texts]
        units = Counter(item[1] for item in found if item)
        unit = units.most_common(1)[0][0] if units else ""
        unit *= units[unit] >= 3 or unit in "%$€£¥"  # 1st, 2nd and 3rd are no amounts
        values = np.array([item[0] if item and item[1] == unit else np.nan for item in found])
        numbers = ~np.isnan(values)
        words = np.array([not (ok or isMissing(t)) for ok, t in zip(numbers, texts, strict=True)])
        if not numbers.any() and words.any():
            return None, ""
        if numbers.sum() > words.sum() or numbers[codes].sum() >= words[codes].sum():
            return values[codes], unit
        return None, ""


@dataclass
class Table:
    """The columns of a file, and notes on whatever else was in it."""

    columns: list[Column]
    notes: list[str]
    named: bool  # whether it has a header
    lines: Callable[[list[int]], list[int]]  # where in the file some rows start

    def line(self, row: int) -> int:
        """The line on which one row starts."""
        return self.lines([row])[0]

    def find(self, name: str | int) -> Column:
        """The column with this name, whatever its case and spaces, or at this place from 1."""
        wanted = key(str(name))
        for found in (
            [c for c in self.columns if c.name == name],
            [c for c in self.columns if key(c.name) == wanted],
            [c for c in self.columns if wanted in map(key, c.aliases)],
            self.columns[int(wanted) - 1 : int(wanted)] if wanted.isdecimal() else [],
        ):
            if len(found) > 1:
                places = listed([self.columns.index(column) + 1 for column in found])
                raise ValueError(f"Columns {places} are all called {name!r}. Give one's number.")
            if found:
                return found[0]
        names = listed([repr(column.name) for column in self.columns], 30)
        raise ValueError(f"There is no column {name!r}. The columns are {names}.")
