"""How good some predictions are. A ratio with nothing to divide by is None."""

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array, Integers

Scores = dict[str, float | None]


def ratio(top: float, bottom: float) -> float | None:
    """top / bottom, if there is such a number."""
    return float(top / bottom) if bottom else None


def confusion(actual: ArrayLike, predicted: ArrayLike, size: int) -> Integers:
    """How many examples of each true label (row) got each prediction (column)."""
    pairs = np.asarray(actual, int) * size + np.asarray(predicted, int)
    return np.bincount(pairs, minlength=size**2).reshape(size, size)


def classificationScores(actual: ArrayLike, predicted: ArrayLike, size: int) -> Scores:
    """Accuracy and, of two classes, the second's precision and recall."""
    counts = confusion(actual, predicted, size)
    found = {"accuracy": ratio(counts.trace(), counts.sum())}
    if size == 2:
        found["precision"] = ratio(counts[1, 1], counts[:, 1].sum())
        found["recall"] = ratio(counts[1, 1], counts[1].sum())
    return found


def regressionScores(actual: Array, predicted: Array) -> Scores:
    """The root mean squared error, and R squared."""
    error = float(np.mean((predicted - actual) ** 2))
    spread = (actual - actual[0]).var()  # exactly 0 for a constant, which var() alone may not give
    return {"rmse": error**0.5, "r2": ratio(spread - error, spread)}


def auc(actual: Array, scores: Array) -> float | None:
    """The chance that a random positive outscores a random negative; a tie counts a half."""
    positives, negatives = np.sort(scores[actual == 1]), np.sort(scores[actual == 0])
    beaten = np.searchsorted(negatives, positives, "left").sum()
    not_beating = np.searchsorted(negatives, positives, "right").sum()
    return ratio((beaten + not_beating) / 2, len(positives) * len(negatives))
