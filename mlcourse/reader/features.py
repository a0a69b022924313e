"""How one column becomes numbers. It is learnt from one file, and then applied to any."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from mlcourse.core.arrays import Array, Mask
from mlcourse.core.notices import listed
from mlcourse.reader.cells import isMark, key, quantity, tidy
from mlcourse.reader.columns import Column
from mlcourse.reader.marks import Marks


class Values(NamedTuple):
    """A column's numbers, or its places among the levels. A bad or missing cell is NaN."""

    numbers: Array
    missing: Callable[[], Mask]  # which of those are gaps; a clean file never asks


def levelKey(text: str) -> str:
    """What two spellings of one level have in common."""
    found = quantity(text, ".")
    if found and not found.unit:
        return f"{found.value:.15g}"
    return key(text).rstrip(".。") or key(text)


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A column of numbers or, if it has levels, of text that is one-hot coded against the first."""

    name: str
    aliases: list[str] = field(default_factory=list)  # from the header's other rows
    levels: list[str] | None = None
    unit: str = ""
    decimal: str | None = None
    missing: list[str] = field(default_factory=list)  # marks for a gap, besides the usual ones
    fill: float | None = None  # what a missing cell becomes: a number, or a level's place

    def names(self) -> list[str]:
        """The names of its columns in X."""
        if self.levels is None:
            return [self.name]
        return [f"{self.name}={level}" for level in self.levels[1:]]

    def expected(self) -> str:
        """What a cell must be, for a message."""
        if self.levels is not None:
            return f"one of {listed(self.levels)}"
        return f"a number in {self.unit!r}" if self.unit else "a plain number"

    def isMissing(self, text: str) -> bool:
        """Whether a cell that is no value stands for a gap."""
        return isMark(text) or levelKey(text) in map(levelKey, self.missing)

    def values(self, column: Column, marks: Marks) -> Values:
        """Read a column."""
        if self.levels is not None:
            return self.spread(column, self.places(column.distinct.texts))
        mark = marks.of(column, self.decimal) or "."
        sentinels = [found.value for text in self.missing if (found := quantity(text, mark))]
        whole = column.cells.dtype.kind != "f"
        if column.parsed and (whole or column.parsed_with in (None, mark)) and self.unit != "%":
            if not sentinels:
                return Values(column.cells, lambda: column.gaps)
            missing = column.gaps | np.isin(column.cells, sentinels)
            return Values(np.where(missing, np.nan, column.cells), lambda: missing)
        numbers, units = column.quantities(mark)
        # A workbook shows a unit without storing it. But a bare 0.25 may be 25% or 0.25%.
        unit = self.unit if self.unit == "%" or units.any() else ""
        good = (units == unit) & ~np.isin(numbers, sentinels)
        return self.spread(column, np.where(good, numbers, np.nan))

    def places(self, texts: list[str]) -> Array:
        """The level of each text: the one spelt so, or else the only one that is spelt alike."""
        levels = self.levels or []
        exact = {tidy(level): place for place, level in enumerate(levels)}
        shared = Counter(map(levelKey, levels))
        alike = {levelKey(x): place for place, x in enumerate(levels) if shared[levelKey(x)] == 1}
        return np.array([exact.get(tidy(x), alike.get(levelKey(x), np.nan)) for x in texts], float)

    def spread(self, column: Column, numbers: Array) -> Values:
        """The values of the rows, from those of the distinct cells."""
        codes, texts = column.distinct
        missing = np.zeros(len(texts), bool)
        for k in np.flatnonzero(np.isnan(numbers)).tolist():
            missing[k] = self.isMissing(texts[k])
        return Values(numbers[codes], lambda: missing[codes])

    def typical(self, numbers: Array) -> float:
        """What fills a gap: the median of the values that there are, or the commonest level."""
        given = numbers[np.isfinite(numbers)]
        if not len(given):
            return 0.0  # the column is then constant, so any value serves
        if self.levels is None:
            return float(np.median(given))
        return float(np.bincount(given.astype(int)).argmax())

    def spelt(self, value: Any) -> str:
        """A value as a person would write it."""
        return f"{value:.15g}" if self.levels is None else self.levels[int(value)]
