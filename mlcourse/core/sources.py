"""Take X as it comes, without copying a large one."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from mlcourse.core import checked
from mlcourse.core.arrays import Array

WORTH_COPYING = 2**21  # numbers (16 MB); up to here, one copy is faster than work on every pass


class Source(Protocol):
    """A table of numbers that hands out rows on request, as an array does."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, rows: Any, /) -> NDArray[Any]: ...


class Columns:
    """A table whose columns lie apart in memory, as a DataFrame's often do."""

    def __init__(self, columns: list[Array]) -> None:
        self.columns, self.shape = columns, (len(columns[0]), len(columns))

    def __getitem__(self, rows: Any) -> Array:
        return np.array([column[rows] for column in self.columns], float).T


def columnNames(X: Any) -> list[str] | None:
    """A DataFrame's column names as text, if it has any and they are distinct."""
    names = checked.namesAmong(X.columns) if checked.isFrame(X) else None
    return names if names and len(set(names)) == len(names) else None


def source(X: Any, width: int | None = None) -> Source:
    """X as a source of rows. Its values are checked as they are read."""
    if checked.isFrame(X):
        top = X.iloc[:1] if X.size > WORTH_COPYING else None
        if top is not None and not np.may_share_memory(top.to_numpy(), top.iloc[:, 0].to_numpy()):
            return Columns([checked.numbers(x, f"X[{name!r}]", lazy=True) for name, x in X.items()])
        X = X.to_numpy()
    return checked.table(checked.numbers(X, "X", lazy=True), "X", width)


def newRows(X: Any, width: int, names: list[str] | None) -> Source:
    """Rows with the columns of an earlier fit, matched by name where both have names."""
    if names and hasattr(X, "iloc") and X.ndim == 1:
        # A Series is one row, unless there is one feature and its entries are not named.
        named = X.index.inferred_type in ("string", "mixed-integer")
        if width > 1 or (named and X.name not in names):
            X = X.to_frame().T
    rows = source(checked.inOrderOf(names, X), width)
    if rows.shape[1] != width:
        raise ValueError(
            f"The model was fitted on {width} features but X has {rows.shape[1]}. "
            "Pass raw rows, with no ones column and no polynomial terms."
        )
    return rows
