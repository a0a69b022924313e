"""The two functions called plotData. Their result is a table of what they drew."""

from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.drawing import marks
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.probes import column, given, labels

SIZES = ((4, 2), (7, 2))  # few, since a figure is slow to make


def drawn(figures: list[Any]) -> Array:
    """A row for each point: x, y, and its style's number from 0, or -1 if it is on a line."""
    found = marks(figures)
    styles = list(dict.fromkeys(mark.style for mark in found))
    rows = [(mark.x, mark.y, -1 if mark.joined else styles.index(mark.style)) for mark in found]
    return np.array(rows, float).reshape(-1, 3)


def picture(x: Array, y: Array, kinds: Any = 0) -> Array:
    """As `drawn`, for points whose styles follow some labels; -1 joins them."""
    rows = np.column_stack([x, y, np.broadcast_to(kinds, len(x))])[np.argsort(x)]
    if rows[0, 2] == 1:  # styles are numbered from the left
        rows[:, 2] = 1 - rows[:, 2]
    return rows


def table(rng: np.random.Generator, m: int, n: int, k: int) -> Array:
    """Two columns of distinct numbers."""
    return np.column_stack([column(rng, m, n, k), column(rng, m, n, k)])


EXERCISES = [
    Exercise(
        name="ex1.plotData",
        signature="x y",
        make=given(x=column, y=column),
        reference=lambda p: picture(p.x, p.y),
        outputs={
            "picture": {
                "nothingDrawn": lambda p: np.zeros((0, 3)),
                "axesSwapped": lambda p: picture(p.y, p.x),
                "pointsJoined": lambda p: picture(p.x, p.y, -1),
            }
        },
        sizes=SIZES,
        draws=drawn,
        strict=True,
    ),
    Exercise(
        name="plotData",
        signature="X y",
        make=given(X=table, y=labels),
        reference=lambda p: picture(p.X[:, 0], p.X[:, 1], p.y),
        outputs={
            "picture": {
                "nothingDrawn": lambda p: np.zeros((0, 3)),
                "axesSwapped": lambda p: picture(p.X[:, 1], p.X[:, 0], p.y),
                "pointsJoined": lambda p: picture(p.X[:, 0], p.X[:, 1], -1),
                "oneStyle": lambda p: picture(p.X[:, 0], p.X[:, 1]),
                "oneClassOnly": [
                    lambda p, k=k: picture(p.X[p.y == k, 0], p.X[p.y == k, 1]) for k in (0, 1)
                ],
            }
        },
        sizes=SIZES,
        draws=drawn,
        errors={"indexNotMask": "arrays used as indices must be"},
        strictly={"make": given(X=table, y=lambda *a: labels(*a).astype(float))},
    ),
]
