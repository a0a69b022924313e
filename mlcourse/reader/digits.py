"""The handwritten digits and a network's weights, from the book's files or from the course's."""

# The course stores an image by columns and calls the digit 0 "10", and its weights expect both.

from pathlib import Path

import numpy as np

from mlcourse.core import checked
from mlcourse.core.arrays import Array, Integers
from mlcourse.core.storage import FilePath
from mlcourse.reader.files import naming
from mlcourse.reader.lesson_files import variables

FULL, SIDE, DIGITS = 28, 20, 10  # pixels across in MNIST and in the course; classes


def shrinker() -> Array:
    """The matrix that takes 28 pixels to 20 by bicubic interpolation, as the course's file did."""
    ratio, sources = FULL / SIDE, np.arange(-FULL, 2 * FULL)
    centres = ratio * (np.arange(SIDE) + 0.5) - 0.5
    x = np.abs(centres[:, None] - sources) / ratio
    near, far = 1.5 * x**3 - 2.5 * x**2 + 1, -0.5 * x**3 + 2.5 * x**2 - 4 * x + 2
    weights = np.select([x <= 1, x <= 2], [near, far])
    # Beyond the edge, the edge's own pixel stands in.
    return weights / weights.sum(axis=1, keepdims=True) @ np.eye(FULL)[sources.clip(0, FULL - 1)]


def byRows(X: Array) -> Array:
    """Images that were stored by columns, stored by rows."""
    return X.reshape(-1, SIDE, SIDE).transpose(0, 2, 1).reshape(len(X), -1)


def loadDigits(path: FilePath) -> tuple[Array, Integers]:
    """Images of 20 by 20 pixels, row after row, and the digit that each shows."""
    path = Path(path).expanduser()
    with naming(path):
        found = variables(path, "X", "y")
        X, y = checked.examples(found["X"], found["y"])
        if X.shape[1] == FULL**2:
            A = shrinker()
            X = (A @ (X / 255).reshape(-1, FULL, FULL) @ A.T).reshape(len(X), -1)
        elif X.shape[1] == SIDE**2:
            X = byRows(X)
        else:
            raise ValueError(f"X has {X.shape[1]} columns, but a digit has 400 or 784 pixels.")
        y = np.where(y == DIGITS, 0, y)
        checked.oneHot(y, DIGITS)
    return X, y.astype(np.int64)


def loadWeights(path: FilePath) -> tuple[Array, Array]:
    """Theta1 and Theta2 of a network for loadDigits' images, whose output k is the digit k."""
    path = Path(path).expanduser()
    with naming(path):
        found = variables(path, "Theta1", "Theta2")
        Theta1, Theta2, _ = checked.network(found["Theta1"], found["Theta2"], np.zeros(SIDE**2))
    if "first_label" in found:  # the book's own file
        return Theta1, Theta2
    return np.column_stack([Theta1[:, 0], byRows(Theta1[:, 1:])]), np.roll(Theta2, 1, axis=0)
