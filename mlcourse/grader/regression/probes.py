"""Small regression problems, chosen so that the usual mistakes show."""

from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.probes import Probe, features, labels
from mlcourse.grader.regression.references import sigmoid


def regression(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """X with its ones, y, lam, and a theta with a large theta[0] that keeps scores moderate."""
    X = features(rng, m, n, k)
    slopes = rng.permutation(np.arange(3, n + 9))[:n] / (10 * (n + 1) // 2)
    slopes[0] = 1.1
    X[:, 0] += 3  # far enough from zero to need a large intercept
    theta = np.round([0.3 - X.mean(axis=0) @ slopes, *slopes], 2) * (-1) ** k
    return {
        "X": np.column_stack([np.ones(m, X.dtype), X]),
        "y": rng.integers(-20, 60, m) / 10,
        "theta": theta,
        "lam": [3.0, 0.5, 10, 0, 1, 2.5, 100][k % 7],
        "n": n + 1,
        "w": n,  # these two are for matching the sizes in an exception's message
        "more": n + 2,
    }


def classification(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """As `regression`, with labels of both classes in unequal numbers."""
    y = labels(rng, m, n, k).astype(float)
    return regression(rng, m, n, k) | {"y": y}


def z(p: Probe) -> Array:
    """The scores."""
    return p.X @ p.theta


def h(p: Probe) -> Array:
    """The probabilities."""
    return sigmoid(z(p))
