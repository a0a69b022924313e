"""Numbers, vectors, tables and limits, for any algorithm."""

import math
from collections import Counter
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlcourse.core.arrays import Array, Integers
from mlcourse.core.notices import listed

T = TypeVar("T")
BLAS_THREADS_FROM = 8192  # entries; OpenBLAS shares a dot product among threads from 10,000
LARGEST_INPUT = 1e300  # the difference of two such values does not overflow
LARGEST_SQUARED = 1e145  # a billion squares of such values still add up
LEAST_NAME = 100  # whole numbers from here up, such as years or wavelengths, name their columns


def numbers(value: ArrayLike, name: str, lazy: bool = False) -> Array:
    """A non-empty float array of any shape. With `lazy`, other real types stay as they are."""
    try:
        if isinstance(value, np.ma.MaskedArray):
            value = np.ma.filled(value.astype(float), np.nan)  # asarray would unmask it
        elif hasattr(value, "toarray"):
            raise TypeError("it is sparse; pass its .toarray()")
        array = np.asarray(value)
        if array.dtype.kind in "cmM":
            raise TypeError(f"its type is {array.dtype}")
        if not (lazy and array.dtype.kind in "fiub"):
            array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be real numbers in rows of equal length, with none missing: {error}"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    return array


def finite(array: Array, name: str, first_row: int = 0, allow_inf: bool = False) -> Array:
    """The array itself, once it is known to hold no NaN or infinity."""
    flat = array.ravel("K")
    # A dot product needs no temporary array. But on a long vector it would wake BLAS's threads,
    # which then spin for a tenth of a second and slow a fit's own.
    if (array.ndim > 1 or flat.size < BLAS_THREADS_FROM) and math.isfinite(np.vdot(flat, flat)):
        return array
    bad = np.atleast_1d(np.isnan(array) if allow_inf else ~np.isfinite(array))
    if not bad.any():
        return array
    row, *rest = np.unravel_index(bad.argmax(), bad.shape)
    what = (
        "NaN (a missing value)"
        if np.isnan(flat[0] if array.ndim == 0 else array[row, *rest])
        else "infinite"
    )
    place = listed([row + first_row, *rest])
    raise ValueError(f"{name}[{place}] is {what}. Remove or replace such values first.")


def scalar(value: Any, name: str, positive: bool = False) -> float:
    """One finite number that is not negative."""
    if not isinstance(value, float | int | Real):
        array = numbers(value, name)
        if array.size != 1:
            raise ValueError(f"{name} must be one number, but its shape is {array.shape}.")
        value = array.item()
    if not 0 <= value < math.inf or (positive and value == 0):
        rule = "positive" if positive else "zero or positive, not negative,"
        raise ValueError(f"{name} must be {rule} and finite, but it is {value}.")
    return float(value)


def probability(value: Any, name: str) -> float:
    """One number between 0 and 1, and neither of them."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"{name} must be between 0 and 1, but it is {value!r}.")
    return float(value)


def count(value: Any, name: str, least: int = 0) -> int:
    """A whole number of at least `least`."""
    if not isinstance(value, int | Real) or not least <= float(value) < math.inf or value % 1:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(float(value))


def vector(value: ArrayLike, name: str, lazy: bool = False) -> Array:
    """A finite flat array, from a flat, column or row vector."""
    array = numbers(value, name, lazy)
    if array.ndim != 1:
        if array.ndim > 2 or (array.ndim == 2 and 1 not in array.shape):
            raise ValueError(f"{name} must be a vector, but its shape is {array.shape}.")
        array = array.ravel()
    return finite(array, name)


def table(array: NDArray[Any], name: str, width: int | None = None) -> NDArray[Any]:
    """A 2-D view. A flat array is one column, or one row if it has `width` entries."""
    if array.ndim > 2:
        raise ValueError(f"{name} must be a table of rows, but its shape is {array.shape}.")
    if array.ndim == 2:
        return array
    return array.reshape((1, -1) if array.size == width else (-1, 1))


def matrix(value: ArrayLike, name: str = "X", width: int | None = None) -> Array:
    """A finite 2-D array with one example a row."""
    return finite(table(numbers(value, name), name, width), name)


def targets(
    y: ArrayLike, shape: tuple[int, ...], binary: bool = False, lazy: bool = False
) -> Array:
    """One target for each row of an X of this shape; only 0 and 1 if `binary`."""
    y = vector(y, "y", lazy)
    if len(y) != shape[0]:
        hint = " X may be transposed: each row is one example." if len(y) == shape[1] else ""
        raise ValueError(f"X has {shape[0]} rows but y has {len(y)} entries.{hint}")
    if binary and np.count_nonzero(y != (y > 0)):
        found = listed([f"{label:g}" for label in np.unique(y)])
        raise ValueError(f"The labels in y must be 0 or 1, but they are {found}.")
    return y


def examples(X: ArrayLike, y: ArrayLike, binary: bool = False) -> tuple[Array, Array]:
    """Checked X and y, where a flat X is one feature unless there is a single target."""
    X, y = numbers(X, "X"), numbers(y, "y")
    X = finite(table(X, "X", X.size if y.size == 1 else None), "X")
    return X, targets(y, X.shape, binary)


def generator(seed: Any) -> "np.random.Generator":
    """NumPy's random generator for a seed, or a fresh one for None."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(f"seed must be a whole number from 0, not {seed!r}.") from None


def isFrame(X: Any) -> bool:
    """Whether X is a DataFrame. Asking pandas would mean importing it."""
    return hasattr(X, "iloc") and X.ndim == 2


def namesAmong(labels: Any) -> list[str] | None:
    """pandas' labels as text, unless they are only places: its 0, 1, 2 or some of those."""
    names = list(labels)
    if all(isinstance(name, Integral) for name in names) and min(names, default=0) < LEAST_NAME:
        return None
    return list(map(str, names))


def inOrderOf(names: list[str] | None, X: Any, called: str = "X") -> Any:
    """A DataFrame's columns with these names. If either side has no names, X as it is."""
    if not names or not isFrame(X):
        return X
    given = list(map(str, X.columns))
    if given == names:
        return X
    if missing := set(names) - set(given):
        if not namesAmong(X.columns):
            return X
        raise ValueError(
            f"{called} lacks the columns {listed(sorted(missing))}, which the fit used."
        )
    counts = Counter(given)
    if repeated := sorted({name for name in names if counts[name] > 1}):
        raise ValueError(f"{called} has several columns called {listed(repeated)}.")
    places = {name: at for at, name in enumerate(given)}
    return X.iloc[:, [places[name] for name in names]]


def splits(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike, binary: bool = False
) -> tuple[Array, Array, Array, Array]:
    """A checked training set, and a validation set with the same columns."""
    frame: Any = X
    Xval = inOrderOf(namesAmong(frame.columns) if isFrame(frame) else None, Xval, "Xval")
    X, y = examples(X, y, binary)
    try:
        Xval, yval = examples(Xval, yval, binary)
    except ValueError as error:
        raise ValueError(f"In the validation set: {error}") from None
    if Xval.shape[1] != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns but Xval has {Xval.shape[1]}.")
    return X, y, Xval, yval


def extremes(X: Any, blocks: list[slice]) -> tuple[Array, Array]:
    """The least and the greatest value in each column of a finite table that is read in blocks."""
    low, high = np.full(X.shape[1], np.inf), np.full(X.shape[1], -np.inf)
    for span in blocks:
        block = X[span]
        low, high = np.minimum(low, block.min(axis=0)), np.maximum(high, block.max(axis=0))
        if not max(-low.min(), high.max()) < LARGEST_INPUT:
            finite(block.astype(float), "X", span.start)
            raise ValueError(f"X has values beyond {LARGEST_INPUT:g}, too large to scale.")
    return low, high


def span(X: Any, blocks: list[slice], others: Array | None = None) -> float:
    """The distance from the least value in a finite table, or in `others`, to the greatest."""
    ends = [] if others is None else [others.min(), others.max()]
    for rows in blocks:
        block = X[rows]
        ends += [float(block.min()), float(block.max())]
        if not math.isfinite(ends[-2] + ends[-1]):
            finite(block.astype(float), "X", rows.start)
    return float(np.ptp(squarable(np.array(ends))))


def squarable(values: Array) -> Array:
    """Finite values, once their squares are known not to overflow."""
    if max(-values.min(), values.max()) > LARGEST_SQUARED:
        raise ValueError("The values are so large that their squares overflow. Rescale them.")
    return values


def atMost(size: int, limit: int, what: str) -> int:
    """A size that is within its stated limit."""
    if size > limit:
        raise ValueError(f"There are {size:,} {what}; the limit is {limit:,}.")
    return size


def instance(value: Any, kind: type[T], name: str) -> T:
    """A fitted model of the right kind."""
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be a fitted {kind.__name__}, not {type(value).__name__}.")
    return value


def indices(value: ArrayLike, name: str, size: int) -> Integers:
    """Whole numbers from 0 to size - 1, of which there may be none."""
    found = vector(value, name) if np.size(value) else np.zeros(0)
    if len(bad := found[(found < 0) | (found >= size) | (found % 1 != 0)]):
        hint = " If they count from 1, subtract 1." if bad[0] == size and found.min() > 0 else ""
        raise ValueError(
            f"{name} must be whole numbers from 0 to {size - 1}, not {bad[0]:g}.{hint}"
        )
    return found.astype(np.int64)


def rowsFor(X: ArrayLike, width: int, other: str) -> Array:
    """Rows as wide as another argument requires."""
    X = matrix(X, width=width)
    if X.shape[1] != width:
        raise ValueError(f"X has {X.shape[1]} columns but {other} is for {width}.")
    return X
