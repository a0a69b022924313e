"""Which columns are features, and how each becomes numbers."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.arrays import Array
from mlcourse.core.notices import listed
from mlcourse.reader.cells import DATE, isMissing, key
from mlcourse.reader.columns import Column, Table
from mlcourse.reader.labels import levelKey, levels

MAX_LEVELS = 1000
MAX_NUMBERS = 500_000_000  # in X
NUMBERING = re.compile(
    r"(.*[ _.-])?(id|no\.?|nr|index|idx|#)|row.*|unnamed: 0|n°|number|obs|case|serial.*|"
    r".*(编号|編號|序号|学号|行号|番号|連番|通番|[^a-z]id)"
)
NAMING = re.compile(r"((first|last|full)[ _]?)?names?|姓名|名字|名称|氏名|名前")
QUANTITY = re.compile(r"[xt]\d*|.*(time|day|week|month|year|hour|age|dose|[时時年月日天周週]).*")


def unsuitable(column: Column, table: Table) -> str:
    """Why a column is no feature unless it is asked for; empty if it is one."""
    values, m, name = column.reading[0], len(column.cells), key(column.name)
    if column.freeText:
        return "names or free text"
    if re.fullmatch("date|日期|日付|年月日?", name):  # a spreadsheet may store them as numbers
        return "dates"
    if values is None:
        codes, names = levels(column)
        if 2 * sum(bool(DATE.fullmatch(key(text))) for text in names[:50]) > len(names[:50]):
            return "dates"
        rows = int(np.count_nonzero(codes >= 0))
        many = len(names) > (min(rows / 2, 100) if rows >= 10 else max(rows - 1, 2))
        return (
            "names or free text"
            if many or NAMING.fullmatch(name)
            else "one value" * (len(names) < 2)
        )
    if np.isnan(values[0]) and np.isnan(values).all():
        return "empty"
    first, headless = column is table.columns[0], name.startswith("column ")
    if (
        NUMBERING.fullmatch(name)
        or re.search("[a-z](Id|ID)$", column.name)
        or (first and headless and table.named)
    ):
        given = values[~np.isnan(values)][:2000]
        return "row numbers" * bool(
            (given % 1 == 0).all() and 2 * len(np.unique(given)) > len(given)
        )
    if first and values[0] in (0, 1) and len(table.columns) > 2 and not QUANTITY.fullmatch(name):
        return "row numbers" * bool(m >= 10 and (np.diff(values) == 1).all())
    return ""


@dataclass
class Feature:
    """A column of numbers, or of text that is one-hot coded against its first level."""

    name: str
    levels: list[str] | None

    def names(self) -> list[str]:
        """The names of its columns in X."""
        return [self.name] if self.levels is None else [f"{self.name}={x}" for x in self.levels[1:]]

    def values(self, column: Column) -> Array:
        """The number, or the place among the levels, of each row; NaN where there is none."""
        if self.levels is None:
            numbers = column.reading[0]
            return np.full(len(column.cells), np.nan) if numbers is None else numbers
        known = {levelKey(name): place for place, name in enumerate(self.levels)}
        codes, texts = column.distinct
        return np.array([known.get(levelKey(text), np.nan) for text in texts], float)[codes]


def feature(column: Column, keep: NDArray[np.bool_] | None = None) -> Feature:
    """How a column is coded, by the levels that occur in the rows kept."""
    if column.reading[0] is not None:
        return Feature(column.name, None)
    codes, names = levels(column)
    if len(names) > MAX_LEVELS:
        many = f"{len(names):,} different texts; the limit is {MAX_LEVELS:,}"
        raise ValueError(f"Column {column.name!r} has {many}.")
    if keep is not None and not keep.all():
        names = [names[k] for k in np.unique(codes[keep])]
    return Feature(column.name, names)


def usable(table: Table, pairs: list[tuple[Feature, Column]], skip: bool) -> NDArray[np.bool_]:
    """The rows with a value in every column. Unless they may be skipped, others are an error."""
    good = [np.isfinite(spec.values(column)) for spec, column in pairs]
    keep = np.logical_and.reduce(good)
    if not keep.all() and not (skip and keep.any()):
        row = int(keep.argmin())
        spec, column = next(pair for pair, ok in zip(pairs, good, strict=True) if not ok[row])
        text, wanted = (
            column.text(row),
            "a number" if spec.levels is None else f"one of {listed(spec.levels)}",
        )
        what = (
            "is empty"
            if not text.strip()
            else f"is {text[:60]!r}, " + ("a missing value" if isMissing(text) else f"not {wanted}")
        )
        advice = (
            "No row is complete."
            if skip
            else (
                f"Rows with a bad or missing cell: {np.count_nonzero(~keep)}. "
                "Correct them, or leave them out with skip_bad=True (--skip-bad)."
            )
        )
        raise ValueError(f"Line {table.line(row)}, column {column.name!r} {what}. {advice}")
    return keep


def design(pairs: list[tuple[Feature, Column]], keep: NDArray[np.bool_]) -> Array:
    """X for the rows kept."""
    m, n = np.count_nonzero(keep), sum(len(spec.names()) for spec, _ in pairs)
    if m * n > MAX_NUMBERS:
        raise ValueError(f"X would be {m:,} by {n:,}; the limit is {MAX_NUMBERS:,} numbers.")
    X = np.empty((m, n), order="F")
    slots = [(spec, c, level) for spec, c in pairs for level in range(1, len(spec.names()) + 1)]
    values = {c: spec.values(c)[slice(None) if m == len(keep) else keep] for spec, c in pairs}

    def fill(j: int) -> None:
        spec, column, level = slots[j]
        X[:, j] = values[column] if spec.levels is None else values[column] == level

    with ThreadPoolExecutor(2) as pool:  # most of the time goes on touching fresh memory
        list((pool.map if m > 10**5 else map)(fill, range(n)))
    return X
