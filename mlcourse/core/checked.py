"""The one place where arguments become float arrays, or a ValueError that names the cause."""

# The result may share memory with the caller's array, so no function in the package writes into it.
#
# Every vector is flattened, so `(m,)` minus `(m, 1)` can never broadcast to `(m, m)`.

import math
from collections.abc import Callable, Iterable, Mapping, Set
from functools import lru_cache
from itertools import pairwise
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlcourse.core.arrays import Array, Integers, Mask
from mlcourse.core.notices import listed, warn

T = TypeVar("T")

BLAS_THREADS_FROM = 8192  # entries; OpenBLAS shares a dot product among threads from 10,000
CENTRED = 1e-9  # of its largest value; where X and y have such means, no intercept is needed
SPOT_CHECK = 200  # rows are plenty to show how the columns were made
MOST_WEIGHTS = (
    20_000_000  # of a network; saved as JSON, more would pass the limit on a model's file
)
LARGEST_INPUT = 1e300  # the difference of two such values does not overflow
LARGEST_SQUARED = 1e145  # a billion squares of such values still add up
LONGEST_TEXT = 10_000_000  # characters: several novels
MOST_CLUSTERS = 10_000  # seeding alone makes a pass over the rows for each
MOST_AXES = 10_000  # a side of the matrix that PCA factors: 800 MB, and a few minutes
OFF_CENTRE = 0.1  # the mean's share of the squares; a part of centred rows stays below it
FAR_OFF_CENTRE = 0.5  # the same for one column, whose mean then exceeds its deviation
SURE_MEAN = 30  # rows, whose mean is a deviation from the true one in under 1 of 100,000 draws
ROUNDED_MEAN = 1e-6  # of the widest column's squares; a smaller offset moves no component
LOG_RANGE = 708  # exp of anything larger overflows, and of its negative loses digits
SINGULAR = 1e-12  # a correlation matrix's least eigenvalue; below it, rounding decides
FEW_CLASSES, MOST_CLASSES = 20, 1000  # so few may each have one row; so many are no classes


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


def scores(z: ArrayLike) -> Array:
    """Scores of any shape. An infinite score still has a probability, so it passes."""
    return finite(numbers(z, "z"), "z", allow_inf=True)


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


def square(value: ArrayLike) -> Array:
    """A finite square matrix."""
    A = matrix(value, "A")
    if A.shape[0] != A.shape[1]:
        raise ValueError(f"Only a square matrix has an inverse, but A has shape {A.shape}.")
    return A


def pair(X1: ArrayLike, X2: ArrayLike) -> Array:
    """Two features of equal length, side by side."""
    x1, x2 = vector(X1, "X1"), vector(X2, "X2")
    if len(x1) != len(x2):
        raise ValueError(f"X1 has {len(x1)} entries but X2 has {len(x2)}.")
    return np.array([x1, x2]).T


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


def classes(y: ArrayLike, shape: tuple[int, ...], num_labels: int) -> Array:
    """Labels that use each of 0 to num_labels - 1."""
    y = targets(y, shape)
    found = np.unique(y)
    if len(found) != num_labels or (found != np.arange(num_labels)).any():
        hint = f" For labels 1 to {num_labels}, pass y % {num_labels}." if found[0] == 1 else ""
        raise ValueError(
            f"y must use each of the labels 0 to {num_labels - 1}, "
            f"but it has {listed([f'{label:g}' for label in found], 12)}.{hint}"
        )
    return y


def hasOnes(X: Array) -> bool:
    """Whether the first column is the intercept's column of ones."""
    return not np.count_nonzero(X[:, 0] != 1)


def parameters(theta: ArrayLike, X: Array) -> Array:
    """One parameter for each column of X."""
    theta, n = vector(theta, "theta"), X.shape[1]
    if len(theta) == n:
        return theta
    if len(theta) == n + 1 and not hasOnes(X):
        cause = "X probably lacks its column of ones: call addIntercept(X)."
    else:
        cause = "Is theta left over from an earlier fit with other features?"
    raise ValueError(f"X has {n} columns but theta has {len(theta)} entries. {cause}")


def thetaAndRows(theta: ArrayLike, X: ArrayLike) -> tuple[Array, Array]:
    """Checked theta and X, where a flat X as long as theta is a single example."""
    X = matrix(X, width=vector(theta, "theta").size)
    return parameters(theta, X), X


def classifiers(all_theta: ArrayLike, X: ArrayLike) -> tuple[Array, Array]:
    """A row of parameters for each class, and rows that lack only the ones column."""
    all_theta = matrix(all_theta, "all_theta")
    X = matrix(X, width=all_theta.shape[1] - 1)
    if X.shape[1] != all_theta.shape[1] - 1:
        raise ValueError(
            f"all_theta is for {all_theta.shape[1] - 1} features but X has {X.shape[1]} columns. "
            "Pass X as it was passed to oneVsAll, with no ones column."
        )
    return all_theta, X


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


def inOrderOf(names: Any, X: Any) -> Any:
    """A DataFrame that has just these columns, in their order. Anything else is left as it is."""
    given = list(getattr(X, "columns", []))
    if given and not callable(names) and len(set(given)) == len(given) and set(given) == set(names):
        return X[list(names)]
    return X


def splits(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike, binary: bool = False
) -> tuple[Array, Array, Array, Array]:
    """A checked training set, and a validation set with the same columns."""
    Xval = inOrderOf(getattr(X, "columns", []), Xval)
    X, y = examples(X, y, binary)
    try:
        Xval, yval = examples(Xval, yval, binary)
    except ValueError as error:
        raise ValueError(f"In the validation set: {error}") from None
    if Xval.shape[1] != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns but Xval has {Xval.shape[1]}.")
    return X, y, Xval, yval


def lam(value: float, X: Array) -> float:
    """A checked lambda, with a warning if it spares a column that is not the intercept."""
    value = scalar(value, "lam (lambda)")
    if value and not hasOnes(X):
        warn(
            "The first column of X is not all ones, yet theta[0] is left out of the penalty "
            "as if it were the intercept. If X has no ones column, call addIntercept(X)."
        )
    return value


def intercept(X: Array, y: Array, strength: float) -> None:
    """Warn if a fit to X is forced through the origin. With a penalty, `lam` has done so."""
    if strength or hasOnes(X) or ((X[0] == X).all(axis=0) & (X[0] != 0)).any():
        return
    both = np.column_stack([X, y])
    if (np.abs(both.mean(axis=0)) > CENTRED * np.abs(both).max(axis=0)).any():
        warn(
            "X has no constant column, so this fit has no intercept and passes through the "
            "origin. Unless you mean that, call addIntercept(X)."
        )


def problem(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, strength: float, binary: bool = False
) -> tuple[Array, Array, Array, float]:
    """Checked X, y, theta and lam, as the cost functions take them."""
    X, y = examples(X, y, binary)
    return X, y, parameters(theta, X), lam(strength, X)


def mappedDegree(X: Array, mapFeature: Callable[[Array, Array, int], Array]) -> int:
    """The degree at which mapFeature made X from its second and third columns."""
    degree = (math.isqrt(8 * X.shape[1] + 1) - 3) // 2  # columns = (d + 1)(d + 2) / 2
    some = X[:: len(X) // SPOT_CHECK + 1]
    if degree > 0:
        mapped = mapFeature(some[:, 1], some[:, 2], degree)
        # The slack lets X have been through single precision.
        if mapped.shape == some.shape and np.allclose(mapped, some, rtol=1e-4, atol=1e-9):
            return degree
    raise ValueError(
        f"The {X.shape[1]} columns of X are not [1, x1, x2] or mapFeature(x1, x2, degree), "
        "so there is no plane to draw. If you scale the features, do it before mapFeature."
    )


def plottable(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """One feature with any target, or two with the labels 0 and 1."""
    X, y = examples(X, y)
    if X.shape[1] > 2:
        raise ValueError(f"plotData draws 1 or 2 features and no ones column, not {X.shape[1]}.")
    return X, targets(y, X.shape, binary=X.shape[1] == 2)


def constantColumns(X: Array) -> Mask:
    """Which columns hold one value, with a warning if featureNormalize is given any."""
    constant = (X[0] == X).all(axis=0)
    if constant.any():
        warn(
            f"Column {listed(np.flatnonzero(constant).tolist())} of X is constant, so it becomes "
            "all zeros, with sigma = 1. Add the ones column after featureNormalize, not before."
        )
    return constant


def network(Theta1: ArrayLike, Theta2: ArrayLike, X: ArrayLike) -> tuple[Array, Array, Array]:
    """Two layers of weights that fit each other, and rows that fit the first."""
    Theta1 = matrix(Theta1, "Theta1", width=np.size(numbers(Theta1, "Theta1")))
    Theta2, X = matrix(Theta2, "Theta2", len(Theta1) + 1), matrix(X, width=Theta1.shape[1] - 1)
    if Theta2.shape[1] != len(Theta1) + 1:
        raise ValueError(
            f"Theta1 has {len(Theta1)} rows, so Theta2 needs {len(Theta1) + 1} columns, but its "
            f"shape is {Theta2.shape}. Each has a row for each unit, with its bias first."
        )
    return Theta1, Theta2, inputs(X, Theta1.shape[1] - 1)


def inputs(X: Array, width: int) -> Array:
    """Rows for a network with so many inputs."""
    if X.shape[1] != width:
        hint = " Pass X with no ones column." if X.shape[1] == width + 1 else ""
        raise ValueError(f"The network has {width} inputs but X has {X.shape[1]} columns.{hint}")
    return X


def layerSizes(sizes: Iterable[Any]) -> list[int]:
    """The number of units in each layer of a network that is not too large to train."""
    found = [count(size, "The size of a layer", least=1) for size in sizes]
    if (total := weightCount(found)) > MOST_WEIGHTS:
        raise ValueError(
            f"The network would have {total:,} weights; the limit is {MOST_WEIGHTS:,}."
        )
    return found


def weightCount(sizes: list[int]) -> int:
    """How many weights and biases a network has."""
    return sum((before + 1) * after for before, after in pairwise(sizes))


def oneHot(y: Array, num_labels: int) -> Array:
    """A row of targets for each label. A single output unit answers 0 or 1."""
    top = max(num_labels, 2) - 1
    if len(bad := y[(y < 0) | (y > top) | (y % 1 != 0)]):
        hint = f" For labels 1 to {num_labels}, pass y - 1." if y.min() == 1 else ""
        raise ValueError(f"The labels must be whole numbers from 0 to {top}, not {bad[0]:g}.{hint}")
    units = np.arange(num_labels) if num_labels > 1 else np.ones(1)
    return (y[:, None] == units).astype(float)


def networkProblem(
    params: ArrayLike, sizes: list[int], X: ArrayLike, y: ArrayLike
) -> tuple[Array, Array, Array]:
    """The unrolled weights, the rows and their one-hot targets, for a network of these sizes."""
    params, (X, y) = vector(params, "nn_params"), examples(X, y)
    if len(params) != weightCount(sizes):
        raise ValueError(
            f"Layers of {listed(sizes)} units need {weightCount(sizes):,} weights, biases "
            f"included, but nn_params has {len(params):,}."
        )
    return params, inputs(X, sizes[0]), oneHot(y, sizes[-1])


def anyLabels(y: ArrayLike, rows: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The different labels in order, and each row's place among them. They need not be numbers."""
    labels = np.asarray(y)
    if labels.shape not in [(rows,), (rows, 1), (1, rows)]:
        raise ValueError(
            f"X has {rows} rows, so y needs a label for each; its shape is {labels.shape}."
        )
    labels = labels.ravel()
    if labels.dtype == object or (labels.dtype.kind == "U" and not isinstance(y, np.ndarray)):
        values = np.array(y, object).ravel().tolist()  # NumPy would turn NaN into the text "nan"
        if len({isinstance(value, str) for value in values}) > 1 or any(x is None for x in values):
            raise ValueError("y has missing labels, or mixes text with numbers.")
        labels = np.array(values)
    if labels.dtype.kind not in "fiubU":
        raise ValueError(f"The labels must be numbers or text, but their type is {labels.dtype}.")
    classes = np.unique(finite(labels, "y") if labels.dtype.kind == "f" else labels)
    measured = labels.dtype.kind in "fiu" and len(classes) > max(FEW_CLASSES, rows / 2)
    if len(classes) < 2 or len(classes) > MOST_CLASSES or measured:
        raise ValueError(
            f"y has {len(classes):,} different values in {rows:,} rows. A classifier needs 2 to "
            f"{MOST_CLASSES:,} classes, with several rows of each; for a quantity, use fitLinear."
        )
    return classes, np.searchsorted(classes, labels)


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


def twoPoints(x1: ArrayLike, x2: ArrayLike) -> tuple[Array, Array]:
    """Two vectors of equal length."""
    x1, x2 = vector(x1, "x1"), vector(x2, "x2")
    if len(x1) != len(x2):
        raise ValueError(f"x1 has {len(x1)} entries but x2 has {len(x2)}.")
    return x1, x2


def bothClasses(y: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Labels 0 and 1, with some of each."""
    y = targets(y, shape, binary=True)
    if y.min() == y.max():
        raise ValueError(
            f"Every label in y is {y[0]:g}, but a boundary needs rows of both classes."
        )
    return y


def indices(value: ArrayLike, name: str, size: int) -> Integers:
    """Whole numbers from 0 to size - 1, of which there may be none."""
    found = vector(value, name) if np.size(value) else np.zeros(0)
    if len(bad := found[(found < 0) | (found >= size) | (found % 1 != 0)]):
        hint = " If they count from 1, subtract 1." if bad[0] == size and found.min() > 0 else ""
        raise ValueError(
            f"{name} must be whole numbers from 0 to {size - 1}, not {bad[0]:g}.{hint}"
        )
    return found.astype(np.int64)


def text(value: Any) -> str:
    """One message."""
    if not isinstance(value, str):
        hint = " Decode it first." if isinstance(value, bytes) else ""
        raise ValueError(f"A message must be text, not {type(value).__name__}.{hint}")
    atMost(len(value), LONGEST_TEXT, "characters in the message")
    return value


def several(value: Any, name: str) -> tuple[str, ...]:
    """The entries of a list of texts."""
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        raise ValueError(f"{name} must be a list of texts in order, not a {type(value).__name__}.")
    if hasattr(value, "columns"):  # iterating over a DataFrame gives its column names
        raise ValueError(f"{name} must be one column of the table, such as table['text'].")
    entries = tuple(value)
    if not all(issubclass(kind, str) for kind in set(map(type, entries))):
        k = next(k for k, entry in enumerate(entries) if not isinstance(entry, str))
        raise ValueError(f"{name}[{k}] must be text, not {type(entries[k]).__name__}.")
    return entries


@lru_cache(maxsize=4)  # every message of a set comes with the same vocabulary
def wordPlaces(words: tuple[str, ...]) -> dict[str, int]:
    """The place of each word in a vocabulary."""
    places: dict[str, int] = {}
    for k, word in enumerate(words):
        if places.setdefault(word, k) != k:
            raise ValueError(f"The vocabulary has {word!r} twice, at {places[word]} and {k}.")
    return places


def centroids(value: ArrayLike, width: int, name: str = "centroids", K: int | None = None) -> Array:
    """Centroids for rows of this width."""
    found = matrix(value, name, width)
    if found.shape[1] != width:
        raise ValueError(f"X has {width} columns but {name} has {found.shape[1]}.")
    if K not in (None, len(found)):
        raise ValueError(f"K is {K}, but {name} has {len(found)} rows.")
    atMost(len(found), MOST_CLUSTERS, "clusters")
    return found


def assignment(X: ArrayLike, idx: ArrayLike, K: Any) -> tuple[Array, Integers, int]:
    """Rows, the cluster of each, and the number of clusters."""
    X, K = squarable(matrix(X)), atMost(count(K, "K", least=1), MOST_CLUSTERS, "clusters")
    if len(idx := indices(idx, "idx", K)) != len(X):
        raise ValueError(f"X has {len(X)} rows but idx has {len(idx)} entries.")
    return X, idx, K


def differentRows(X: Any, order: Iterable[Any], K: int) -> list[int]:
    """The first K rows, in this order, that differ from each other."""
    K, found = atMost(count(K, "K", least=1), MOST_CLUSTERS, "clusters"), dict[bytes, int]()
    if K > X.shape[0]:
        raise ValueError(f"K is {K}, but X has only {X.shape[0]} rows.")
    for row in order:
        found.setdefault((X[row] + 0.0).tobytes(), int(row))  # adding turns -0.0 into 0.0
        if len(found) == K:
            return list(found.values())
    finite(X[:].astype(float), "X")
    raise ValueError(f"K is {K}, but X has only {len(found)} different rows.")


def components(K: Any, most: int, limited_by: str) -> int:
    """A number of principal components."""
    if (K := count(K, "K", least=1)) > most:
        raise ValueError(f"K is {K}, but {limited_by} allows {most} components at most.")
    return K


def axes(U: ArrayLike, K: Any) -> Array:
    """The first K columns of U."""
    U = matrix(U, "U")
    return U[:, : components(K, U.shape[1], f"a U of shape {U.shape}")]


def gaussian(X: ArrayLike, mu: ArrayLike, sigma2: ArrayLike) -> tuple[Array, Array, Array]:
    """Rows, means, and variances or a covariance matrix. Named columns follow a named mu."""
    X, mu = inOrderOf(getattr(mu, "index", []), X), vector(mu, "mu")
    return rowsFor(X, len(mu), "mu"), mu, spread(sigma2, len(mu))


def rowsFor(X: ArrayLike, width: int, other: str) -> Array:
    """Rows as wide as another argument requires."""
    X = matrix(X, width=width)
    if X.shape[1] != width:
        raise ValueError(f"X has {X.shape[1]} columns but {other} is for {width}.")
    return X


def coordinates(Z: ArrayLike, K: int) -> Array:
    """Rows of K coordinates."""
    Z = matrix(Z, "Z", K)
    if Z.shape[1] != K:
        raise ValueError(f"Z has {Z.shape[1]} columns, but there are {K} components.")
    return Z


def centred(X: ArrayLike) -> Array:
    """Rows for pca, with a warning if nobody has subtracted their mean."""
    X = squarable(matrix(X))
    atMost(X.shape[1], MOST_AXES, "columns")
    means, squares = X.mean(axis=0) ** 2, np.einsum("ij,ij->j", X, X) / len(X)
    # A wide column can hide another's offset in the total, so each is also tested alone.
    alone = (means > FAR_OFF_CENTRE * squares) & (means > ROUNDED_MEAN * squares.max())
    if means.sum() > OFF_CENTRE * squares.sum() or (len(X) >= SURE_MEAN and alone.any()):
        warn(
            "X is not centred, so one component will point at its mean. "
            "Subtract the mean of each column first, or use fitPCA."
        )
    return X


def spread(sigma2: ArrayLike, n: int) -> Array:
    """Positive variances for n columns, or their symmetric covariance matrix."""
    found = numbers(sigma2, "sigma2")
    found = finite(found, "sigma2") if n > 1 and found.shape == (n, n) else vector(found, "sigma2")
    if len(found) != n:
        raise ValueError(f"mu has {n} entries but sigma2 has {len(found)}.")
    variances = found if found.ndim == 1 else found.diagonal()
    if len(flat := np.flatnonzero(variances <= 0)):
        raise ValueError(
            f"The variance of column {listed(flat.tolist())} is not positive, so it has no "
            "density. Leave out any column that never varies."
        )
    if found.ndim == 2:
        correlations = found / np.sqrt(variances) / np.sqrt(variances)[:, None]
        if not np.allclose(correlations, correlations.T, atol=1e-6):
            raise ValueError("A covariance matrix is symmetric, but sigma2 is not.")
        if np.linalg.eigvalsh(correlations)[0] < SINGULAR:
            raise ValueError(
                "The covariance matrix has no inverse: a column follows from the others, or there "
                "are no more rows than columns. Leave such columns out, or pass the variances."
            )
    return found


def exponents(logs: Array) -> Array:
    """Log densities whose densities a float can hold. A few far rows may round to 0."""
    if logs.max() > LOG_RANGE or np.mean(logs < -LOG_RANGE) > 0.5:
        warn(
            "These densities are beyond the range of a float, so they come out as 0 or infinity "
            "and cannot be compared. Use logDensity, whose results selectThreshold takes too."
        )
    return logs


def densities(yval: ArrayLike, pval: ArrayLike) -> tuple[Array, Array]:
    """Labels with at least one anomaly, and a density or its logarithm for each."""
    p = finite(numbers(pval, "pval").squeeze(), "pval", allow_inf=True)
    y = vector(yval, "yval")
    if p.ndim > 1 or p.size != len(y):
        raise ValueError(f"yval has {len(y)} entries, but the shape of pval is {np.shape(pval)}.")
    if not np.isin(y, (0, 1)).all():
        raise ValueError("yval must hold 1 for an anomaly and 0 otherwise. It comes before pval.")
    if not y.any():
        raise ValueError("yval has no anomaly, so every threshold has an F1 of 0.")
    return y, p.ravel()


def ratingTable(Y: ArrayLike, R: ArrayLike) -> tuple[Array, Mask]:
    """Y with zeros where nothing is rated, whatever stood there, and R as a mask."""
    Y, R = table(numbers(Y, "Y"), "Y"), matrix(R, "R")
    if Y.shape != R.shape:
        raise ValueError(f"Y has the shape {Y.shape} but R has {R.shape}.")
    if np.count_nonzero(R != (rated := R > 0)):
        raise ValueError("R must hold 1 where there is a rating and 0 elsewhere. Y comes before R.")
    return finite(np.where(rated, Y, 0), "Y"), rated


def factors(params: ArrayLike, shape: tuple[int, ...], *sizes: Any) -> tuple[Array, Array]:
    """X and Theta, from their vector and the numbers of users, movies and features."""
    names = ("num_users", "num_movies", "num_features")
    users, movies, n = (count(size, name, 1) for size, name in zip(sizes, names, strict=True))
    if shape != (movies, users):
        raise ValueError(
            f"Y needs a row for each of {movies} movies and a column for each of {users} users, "
            f"but its shape is {shape}. num_users comes before num_movies."
        )
    if len(params := vector(params, "params")) != (movies + users) * n:
        raise ValueError(
            f"X and Theta have {(movies + users) * n} entries, but params has {len(params)}."
        )
    return params[: movies * n].reshape(movies, n), params[movies * n :].reshape(users, n)


def paired(users: Integers, items: Integers) -> tuple[Integers, ...]:
    """As many users as items, where a single one goes with all the others."""
    if len(users) != len(items) and 1 not in (len(users), len(items)):
        raise ValueError(f"There are {len(users)} users but {len(items)} items; they go in pairs.")
    return np.broadcast_arrays(users, items)
