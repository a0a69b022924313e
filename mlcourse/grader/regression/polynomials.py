"""mapFeature and polyFeatures."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Layout
from mlcourse.grader.exercise import Exercise, Mistakes
from mlcourse.grader.probes import Probe, holdsIntegers
from mlcourse.grader.regression.conventions import PANDAS, Regression, column, frame
from mlcourse.grader.regression.references import addIntercept, mapFeature


def powers(p: Probe, keep: Callable[[int, int], object]) -> Array:
    """The columns x1^a * x2^b that a pair of loops would keep."""
    pairs = [(a, b) for a in range(p.degree + 1) for b in range(p.degree + 1) if keep(a, b)]
    return np.column_stack([p.x1**a * p.x2**b for a, b in pairs])


def sortedColumns(A: Array) -> Array:
    """The columns in an order that does not depend on how they came."""
    A = np.atleast_2d(A)
    return A[:, np.lexsort(A.astype(np.float32))]


def points(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Two features, apart and as one table."""
    X = rng.integers(2, 8, (m, 2)) if holdsIntegers(k) else rng.integers(3, 19, (m, 2)) / 10
    X[::2, 1] *= -1
    return {"X": X, "x1": X[:, 0], "x2": X[:, 1], "degree": [2, 3, 6, 1, 4, 5, 7][k % 7]}


def onesFirst(A: Array) -> Array:
    """As sortedColumns, but the first column, which no penalty touches, must stay first."""
    A = np.atleast_2d(A)
    return np.column_stack([A[:, :1], sortedColumns(A[:, 1:])])


def mapped(p: Probe) -> Array:
    """The right columns."""
    return mapFeature(p.x1, p.x2, p.degree)


def raisedTo(p: Probe, first: int, last: int) -> Array:
    """The columns x^first, ..., x^last."""
    return p.x[:, None] ** np.arange(first, last + 1.0)


def line(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """One feature, of both signs."""
    return {"x": points(rng, m, n, k)["x2"], "degree": [2, 3, 8, 1, 4, 5, 6][k % 7]}


MAPPING: Mistakes = {
    "loopBounds": [
        lambda p, top=top, pure=pure, k=k: powers(
            p, lambda a, b: a + b == 0 or (a + b <= p.degree - top and (a or pure))
        )[:, k:]
        for top, pure in [(1, True), (0, False), (1, False)]
        for k in (0, 1)
    ],
    "onesMissing": lambda p: mapped(p)[:, 1:],
    "onesDoubled": lambda p: addIntercept(mapped(p)),
    "fullGrid": lambda p: powers(p, lambda a, b: True),
    "ignoresDegree": lambda p: mapFeature(p.x1, p.x2),
    "termsInRows": lambda p: mapped(p).T,
    "totalDegree": lambda p: np.column_stack(
        [p.x1**i * p.x2**j for i in range(p.degree + 1) for j in range(i + 1)]
    ),
}
MAP = Exercise(
    name="mapFeature",
    signature="x1 x2 degree? | X degree?",
    make=points,
    reference=mapped,
    outputs={"result": MAPPING},
    conventions=Regression(
        Layout(),
        Layout(note="columns", forms={"x1": column, "x2": column}, needs="x1"),
        Layout(note="frames", forms=dict.fromkeys(["X", "x1", "x2"], frame), evidence=PANDAS),
    ),
    aliases="mapFeatures featureMapping map_feature",
    hint="map|poly",
    tidy=sortedColumns,
    readings=[
        ("fixedDegree", lambda p, d=d: None if "degree" in p.roles else mapFeature(p.x1, p.x2, d))
        for d in (2, 3, 4)
    ],
    stress={
        "singlePoint": lambda p: {
            "x1": np.float64(0.5),
            "x2": np.float64(-2),
            "X": np.array([[0.5, -2]]),
        },
        "integerOverflow": lambda p: {
            "x1": np.array([9000, 2]),
            "x2": np.array([3, 5]),
            "X": np.array([[9000, 3], [2, 5]]),
            "degree": 6,
        },
    },
    strictly={"signature": "x1 x2 degree", "tidy": onesFirst},
    borrowed="expand",
)

EXERCISES = [
    MAP,
    # The Specialization's model has a separate b, and so no column of ones.
    replace(
        MAP,
        name="map_feature",
        reference=lambda p: mapped(p)[:, 1:],
        outputs={"result": {"loopBounds": MAPPING["loopBounds"]}},
        aliases="map_features",
        hint="",
        readings=(),
    ),
    Exercise(
        name="polyFeatures",
        signature="x degree",
        make=line,
        reference=lambda p: raisedTo(p, 1, p.degree),
        outputs={
            "result": {
                "powersFromZero": lambda p: raisedTo(p, 0, p.degree - 1),
                "onesIncluded": lambda p: raisedTo(p, 0, p.degree),
                "powerCount": [
                    lambda p: raisedTo(p, 1, p.degree + 1),
                    lambda p: raisedTo(p, 1, max(p.degree - 1, 0)),
                    lambda p: raisedTo(p, 1, max(p.degree - 1, 1)),
                    lambda p: raisedTo(p, 1, p.degree) * (np.arange(p.degree) < p.degree - 1),
                    lambda p: raisedTo(p, 2, p.degree + 1),
                ],
                "termsInRows": lambda p: raisedTo(p, 1, p.degree).T,
                "multiples": lambda p: np.outer(p.x, np.arange(1, p.degree + 1)),
            }
        },
        conventions=Regression(
            Layout(),
            Layout(note="columns", forms={"x": column}),
            Layout(note="frames", forms={"x": frame}, evidence=PANDAS),
        ),
        hint="poly|power",
        borrowed="expand",
    ),
]
