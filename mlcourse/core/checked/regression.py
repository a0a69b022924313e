"""Parameters, penalties and the column of ones."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array, Mask
from mlcourse.core.checked.general import examples, finite, matrix, numbers, scalar, targets, vector
from mlcourse.core.notices import listed, warn

CENTRED = 1e-9  # of its largest value; where X and y have such means, no intercept is needed
SPOT_CHECK = 200  # rows are plenty to show how the columns were made


def scores(z: ArrayLike) -> Array:
    """Scores of any shape. An infinite score still has a probability, so it passes."""
    return finite(numbers(z, "z"), "z", allow_inf=True)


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
