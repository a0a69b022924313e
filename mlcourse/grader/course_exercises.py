"""Declarations for featureNormalize, normalEqn, sigmoid, mapFeature and predict."""

# Each lists the mistakes seen in learners' code, the other right answers, and the stress tests that
# earn advice.

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.cost_exercises import h, z
from mlcourse.grader.exercise import Exercise, Formula, Probe, features, regression
from mlcourse.grader.references import (
    featureNormalize,
    mapFeature,
    normalEqn,
    penaltyMatrix,
    predict,
    sigmoid,
)


def scaled(p: Probe, mu: Array, sigma: Array) -> tuple[Array, Array, Array]:
    """X scaled by any centre and spread; a constant column becomes zeros."""
    return (p.X - mu) / np.where(sigma == 0, 1, sigma), mu, sigma


def eitherStd(form: Callable[[Array, int], Array]) -> list[Formula]:
    """A scaling mistake with each ddof."""
    return [lambda p: form(p.X, 1), lambda p: form(p.X, 0)]


def standard(X: Array, ddof: int, axis: int | None = 0) -> Array:
    """X standardised along any axis."""
    return (X - X.mean(axis, keepdims=True)) / X.std(axis, ddof=ddof, keepdims=True)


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
    X = rng.integers(2, 8, (m, 2)) if k % 3 == 2 else rng.integers(3, 19, (m, 2)) / 10
    X[::2, 1] *= -1
    return {"X": X, "x1": X[:, 0], "x2": X[:, 1], "degree": [2, 3, 6, 1, 4, 5, 7][k % 7]}


def nearTies(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Scores that are exactly 0, just either side of it, and either side of 0.5."""
    theta = np.array([-3, 1, *rng.choice([-2, -0.5, 0.25, 1.5], n - 1)])
    X = np.column_stack([np.ones(m), rng.integers(-3, 4, (m, n))])
    X[:, 1] += np.resize(np.roll([0.25, 0, -2, 2**-7, 3, -(2**-7), 0.75, -0.25], -k), m) - X @ theta
    return {"X": X, "theta": theta}


def solved(p: Probe, L: Array) -> Array:
    """The normal equation with any penalty matrix."""
    return np.linalg.solve(p.X.T @ p.X + p.lam * L, p.X.T @ p.y)


SCORES: list[Any] = [
    2.0,
    [-1.5, 0, 3],
    [[0, 1, -2], [4, -3, 2]],
    [[-8, 0.5], [7.5, -0.25], [1, 12]],
    0,
    [[-1.0], [0.1]],
    [5, -5],
]
COURSE = [
    Exercise(
        "featureNormalize",
        "X y?",
        lambda rng, m, n, k: {
            "X": features(rng, m + 1, n + 1, k) * np.arange(1, 9 * n + 2, 9),
            "y": np.arange(m + 1.0),
        },
        lambda p: featureNormalize(p.X),
        {
            "X_norm": {
                "wholeArray": eitherStd(lambda X, d: standard(X, d, None))
                + eitherStd(lambda X, d: (X - X.mean(0)) / X.std(ddof=d))
                + eitherStd(lambda X, d: (X - X.mean()) / X.std(0, ddof=d)),
                "rowWise": eitherStd(lambda X, d: standard(X, d, 1)),
                "truncated": eitherStd(lambda X, d: standard(X, d).astype(X.dtype))
                + eitherStd(
                    lambda X, d: ((X - X.mean(0)).astype(X.dtype) / X.std(0, ddof=d)).astype(
                        X.dtype
                    )
                ),
                "variance": eitherStd(lambda X, d: (X - X.mean(0)) / X.var(0, ddof=d)),
                "brackets": eitherStd(lambda X, d: X - X.mean(0) / X.std(0, ddof=d)),
                "notScaled": lambda p: p.X - p.X.mean(0),
            },
            "mu": {"zeroOutput": lambda p: 0 * p.X[0]},
            "sigma": {"zeroOutput": lambda p: 0 * p.X[0]},
        },
        aliases="featureNormalise normalizeFeatures normalize standardize featureScaling",
        readings=[
            ("ddofZero", lambda p: scaled(p, p.X.mean(0), p.X.std(0))),
            ("rangeScaling", lambda p: scaled(p, p.X.mean(0), np.ptp(p.X, axis=0))),
            ("rangeScaling", lambda p: scaled(p, p.X.min(0), np.ptp(p.X, axis=0))),
        ],
        stress={"constantColumn": lambda p: {"X": np.column_stack([np.ones(len(p.X)), p.X])}},
        effect=lambda p, X_norm: np.isfinite(X_norm).astype(float),
        tolerance=dict.fromkeys(["X_norm", "sigma"], 1e-4),
    ),
    Exercise(
        "normalEqn",
        "X y lam?",
        regression,
        lambda p: normalEqn(p.X, p.y, p.lam),
        {
            "theta": {
                "reciprocal": lambda p: (
                    1 / (p.X.T @ p.X + p.lam * penaltyMatrix(p.n)) @ p.X.T @ p.y
                ),
                "noInverse": lambda p: p.X.T @ p.X @ p.X.T @ p.y,
                "penalisesIntercept": lambda p: solved(p, np.eye(p.n)),
                "noPenalty": lambda p: normalEqn(p.X, p.y),
                "penaltyScale": lambda p: normalEqn(p.X, p.y, p.lam / p.m),
                "onesForgotten": lambda p: np.linalg.lstsq(p.X[:, 1:], p.y)[0],
            }
        },
        aliases="normalEquation normalEq",
        tolerance={"theta": 1e-4},
        stress={
            "singular": lambda p: {
                "X": p.X[:, [0, 1, 1]].round() * [1, 1, 2],
                "lam": 0,
            }
        },
        effect=lambda p, theta: p.X @ theta.ravel(),
        errors={"productOrder": "not aligned|core dimension"},
    ),
    Exercise(
        "sigmoid",
        "z",
        lambda rng, m, n, k: {"z": np.array(SCORES[k]) if np.ndim(SCORES[k]) else SCORES[k]},
        lambda p: sigmoid(p.z),
        {
            "result": {
                "denominator": lambda p: 1 + np.exp(-p.z),
                "exponentSign": lambda p: sigmoid(-p.z),
                "denominatorSign": lambda p: 1 / (1 - np.exp(-p.z)),
                "flattened": lambda p: np.ravel(sigmoid(p.z)),
                "truncated": lambda p: sigmoid(p.z).astype(np.asarray(p.z).dtype),
            }
        },
        aliases="logistic g expit",
        tolerance={"result": 1e-5},
        stress={
            "overflow": lambda p: {"z": np.array([-800.0, 800])},
            "lists": lambda p: {"z": [-1, 0, 2]},
        },
    ),
    Exercise(
        "mapFeature",
        "x1 x2 degree? | X degree?",
        points,
        lambda p: mapFeature(p.x1, p.x2, p.degree),
        {
            "result": {
                "loopBounds": [
                    lambda p, top=top, pure=pure, k=k: powers(
                        p, lambda a, b: a + b == 0 or (a + b <= p.degree - top and (a or pure))
                    )[:, k:]
                    for top, pure in [(1, True), (0, False), (1, False)]
                    for k in (0, 1)
                ],
                "onesMissing": lambda p: mapFeature(p.x1, p.x2, p.degree)[:, 1:],
                "onesDoubled": lambda p: np.column_stack(
                    [p.x1**0, mapFeature(p.x1, p.x2, p.degree)]
                ),
                "fullGrid": lambda p: powers(p, lambda a, b: True),
                "ignoresDegree": lambda p: mapFeature(p.x1, p.x2),
            }
        },
        aliases="mapFeatures featureMapping",
        tidy=sortedColumns,
        readings=[
            (
                "fixedDegree",
                lambda p, d=d: None if "degree" in p.roles else mapFeature(p.x1, p.x2, d),
            )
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
    ),
    Exercise(
        "predict",
        "theta X | X theta b",
        nearTies,
        lambda p: predict(p.theta, p.X),
        {
            "result": {
                "ties": lambda p: z(p) > 0,
                "rawScore": [lambda p: z(p) >= 0.5, lambda p: z(p) > 0.5],
                "probabilities": h,
                "scoresReturned": [z, lambda p: z(p).round()],
                "inverted": [lambda p: z(p) < 0, lambda p: z(p) <= 0],
                "alwaysOne": lambda p: np.ones(p.m),
                "wholeTheta": [
                    lambda p: p.X.sum(1) * p.theta.sum() >= 0,
                    lambda p: p.X * p.theta >= 0,
                ],
            }
        },
    ),
]
