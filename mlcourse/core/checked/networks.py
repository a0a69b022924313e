"""Layers, weights and labels of networks."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlcourse.core.arrays import Array
from mlcourse.core.checked.general import count, examples, finite, matrix, numbers, vector
from mlcourse.core.notices import listed

MOST_WEIGHTS = (
    20_000_000  # of a network; saved as JSON, more would pass the limit on a model's file
)
FEW_CLASSES, MOST_CLASSES = 20, 1000  # so few may each have one row; so many are no classes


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


def numbersOrText(y: ArrayLike) -> NDArray[Any]:
    """A flat array of labels or targets, with none missing."""
    labels = np.asarray(y)
    if labels.ndim > 2 or labels.size not in labels.shape:
        raise ValueError(f"y must be a flat list or one column, but its shape is {labels.shape}.")
    labels = labels.ravel()
    if labels.dtype == object or (labels.dtype.kind == "U" and not isinstance(y, np.ndarray)):
        values = np.array(y, object).ravel().tolist()  # NumPy would turn NaN into the text "nan"
        if len({isinstance(value, str) for value in values}) > 1 or any(x is None for x in values):
            raise ValueError("y has missing labels, or mixes text with numbers.")
        labels = np.array(values)
    if labels.dtype.kind not in "fiubU":
        raise ValueError(f"The labels must be numbers or text, but their type is {labels.dtype}.")
    return finite(labels, "y") if labels.dtype.kind == "f" else labels


def anyLabels(y: ArrayLike, rows: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The different labels in order, and each row's place among them. They need not be numbers."""
    if np.shape(y) not in [(rows,), (rows, 1), (1, rows)]:
        raise ValueError(
            f"X has {rows} rows, so y needs a label for each; its shape is {np.shape(y)}."
        )
    labels = numbersOrText(y)
    classes = np.unique(labels)
    measured = labels.dtype.kind in "fiu" and len(classes) > max(FEW_CLASSES, rows / 2)
    if len(classes) < 2 or len(classes) > MOST_CLASSES or measured:
        raise ValueError(
            f"y has {len(classes):,} different values in {rows:,} rows. A classifier needs 2 to "
            f"{MOST_CLASSES:,} classes, with several rows of each; for a quantity, use fitLinear."
        )
    return classes, np.searchsorted(classes, labels)
