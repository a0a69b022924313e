"""oneVsAll and predictOneVsAll."""

from typing import Any

import numpy as np

from mlcourse.core.arrays import Array, spareIntercept
from mlcourse.grader.conventions import Layout
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.probes import Probe, features, given
from mlcourse.grader.regression.conventions import WITH_ONES, Form, Regression, column, flat, layout
from mlcourse.grader.regression.references import addIntercept, logisticOptimum, predictOneVsAll

CLASSES = 10  # as in the course, since much code treats the tenth apart
SLACK = 0.05  # room for an optimiser that stops early


def classes(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Rows of every class, in unequal numbers."""
    y = rng.permutation(np.append(np.arange(CLASSES), rng.integers(0, CLASSES, m)))
    X = rng.normal(size=(len(y), n)).round(1)
    return {"X": X, "y": y, "num_labels": CLASSES, "lam": [3.0, 0.5][k % 2], "n": n + 1}


def allTheta(p: Probe, lam: float | None = None) -> Array:
    """A row of parameters for each class."""
    X, lam = addIntercept(p.X), p.lam if lam is None else lam
    return np.array([logisticOptimum(X, 1.0 * (p.y == k), lam) for k in range(p.num_labels)])


def trainedOnce(p: Probe) -> Array:
    """As allTheta, worked out only once."""
    if allTheta not in p.memo:
        p.memo[allTheta] = allTheta(p)
    return p.memo[allTheta]


def scores(p: Probe) -> Array:
    """A score for each example and class."""
    return addIntercept(p.X) @ p.all_theta.T


def fromOne(X: Form, form: Form) -> Layout:
    """Labels that count from 1, as in the course's files."""
    return layout("labelsFromOne", X=X, y=lambda y: form(y + 1), unusual=True)


FROM_ONE = [fromOne(X, form) for X in (np.asarray, addIntercept) for form in (flat, column)]
EXERCISES = [
    Exercise(
        name="oneVsAll",
        signature="X y num_labels lam | X y lam",
        make=classes,
        reference=trainedOnce,
        outputs={
            "all_theta": {
                "onesForgotten": lambda p: np.array(
                    [logisticOptimum(p.X, 1.0 * (p.y == k), p.lam) for k in range(p.num_labels)]
                ),
                "inverted": lambda p: -trainedOnce(p),
                "classesShifted": lambda p: np.ma.masked_array(
                    np.roll(trainedOnce(p), -1, axis=0), np.arange(CLASSES * p.n)[::-1] < p.n
                ),
                "classSkipped": [
                    lambda p: np.ma.masked_array(trainedOnce(p), np.arange(CLASSES * p.n) < p.n),
                    lambda p: np.ma.masked_array(
                        trainedOnce(p), np.arange(CLASSES * p.n)[::-1] < p.n
                    ),
                ],
                "lambdaIgnored": [lambda p: allTheta(p, 1), lambda p: allTheta(p, 0.1)],
            }
        },
        conventions=Regression(Layout(), layout("columns", y=column), *FROM_ONE, *WITH_ONES),
        sizes=((13, 2), (21, 3)),
        tolerance={"all_theta": SLACK},
        hint="^(?!.*predict).*(v(s|ersus)?(all|rest)|ov[ar]$)",
        readings=[
            ("tenFirst", lambda p: np.roll(trainedOnce(p), 1, axis=0)),
            ("classesInColumns", lambda p: trainedOnce(p).T),
        ],
        borrowed="fitLogistic",
    ),
    Exercise(
        name="predictOneVsAll",
        signature="all_theta X",
        make=given(
            all_theta=lambda rng, m, n, k: rng.normal(0, [3] + [1] * n, (4, n + 1)).round(2),
            X=features,
        ),
        reference=lambda p: predictOneVsAll(p.all_theta, p.X),
        outputs={
            "result": {
                "onesForgotten": lambda p: predictOneVsAll(spareIntercept(p.all_theta.T).T, p.X),
                "onesLast": [
                    lambda p, k=k: (np.roll(addIntercept(p.X), -1, 1) @ p.all_theta.T).argmax(1) + k
                    for k in (0, 1)
                ],
                "wrongAxis": [lambda p: scores(p).argmax(axis=0), lambda p: scores(p).argmax()],
                "bestScore": [
                    lambda p: scores(p).max(1),
                    lambda p: 1 / (1 + np.exp(-scores(p).max(1))),
                ],
                "labelsPlusOne": lambda p: scores(p).argmax(axis=1) + 1,
            }
        },
        conventions=Regression(Layout(), WITH_ONES[0]),
        hint="predict",
        readings=[("labelsFromOne", lambda p: scores(p).argmax(axis=1) + 1)],
    ),
]
