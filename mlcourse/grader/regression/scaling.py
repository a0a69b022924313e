"""featureNormalize."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Layout
from mlcourse.grader.exercise import Exercise, Mistakes
from mlcourse.grader.probes import SIZES, Formula, Probe, features
from mlcourse.grader.regression.conventions import PANDAS, WITH_ONES, Regression, flat, frame, other
from mlcourse.grader.regression.references import addIntercept, featureNormalize

SLACK = 1e-4  # room for a small constant in the denominator


def scaled(p: Probe, mu: Array, sigma: Array) -> tuple[Array, Array, Array]:
    """X scaled by any centre and spread; a constant column becomes zeros."""
    return (p.X - mu) / np.where(sigma == 0, 1, sigma), mu, sigma


def eitherStd(form: Callable[[Array, int], Array]) -> list[Formula]:
    """A scaling mistake with each ddof."""
    return [lambda p: form(p.X, 1), lambda p: form(p.X, 0)]


def standard(X: Array, ddof: int, axis: int | None = 0) -> Array:
    """X standardised along any axis."""
    return (X - X.mean(axis, keepdims=True)) / X.std(axis, ddof=ddof, keepdims=True)


def withOnes(X_norm: Array, mu: Array, sigma: Array) -> tuple[Array, Array, Array]:
    """The result of a function that also adds the ones."""
    return addIntercept(X_norm), mu, sigma


def firstRows(X: Array, ddof: int) -> Array:
    """What a loop gives that counts the columns but indexes the rows."""
    out = X.copy()
    out[: X.shape[1]] = standard(X[: X.shape[1]], ddof, 1)
    return out


def table(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Columns of very different sizes."""
    return {
        "X": features(rng, m, n, k) * np.arange(1, 9 * n, 9),
        "y": np.arange(m),
    }


BY_M: tuple[str, Formula] = ("ddofZero", lambda p: scaled(p, p.X.mean(0), p.X.std(0)))
BY_RANGE: list[Formula] = [
    lambda p: scaled(p, p.X.mean(0), np.ptp(p.X, axis=0)),
    lambda p: scaled(p, p.X.min(0), np.ptp(p.X, axis=0)),
]
MISTAKES: Mistakes = {
    "wholeArray": [
        *eitherStd(lambda X, d: standard(X, d, None)),
        *eitherStd(lambda X, d: (X - X.mean(0)) / X.std(ddof=d)),
        *eitherStd(lambda X, d: (X - X.mean()) / X.std(0, ddof=d)),
        lambda p: (p.X - p.X.mean()) / np.ptp(p.X),
        lambda p: (p.X - p.X.mean(0)) / np.ptp(p.X),
        lambda p: (p.X - p.X.min()) / np.ptp(p.X),
    ],
    "rowWise": eitherStd(lambda X, d: standard(X, d, 1)) + eitherStd(firstRows),
    "truncated": [
        *eitherStd(lambda X, d: standard(X, d).astype(X.dtype)),
        *eitherStd(
            lambda X, d: ((X - X.mean(0)).astype(X.dtype) / X.std(0, ddof=d)).astype(X.dtype)
        ),
    ],
    "variance": eitherStd(lambda X, d: (X - X.mean(0)) / X.var(0, ddof=d)),
    "brackets": eitherStd(lambda X, d: X - X.mean(0) / X.std(0, ddof=d)),
    "notScaled": lambda p: p.X - p.X.mean(0),
    "notCentred": eitherStd(lambda X, d: X / X.std(0, ddof=d)),
    "sign": eitherStd(lambda X, d: -standard(X, d)),
}
STATISTICS: dict[str, Mistakes] = {
    "mu": {"zeroOutput": lambda p: 0 * p.X[0], "lastColumnOnly": lambda p: p.X[:, -1].mean()},
    "sigma": {
        "zeroOutput": lambda p: 0 * p.X[0],
        "scaledStatistics": lambda p: np.ones(p.X.shape[1]),
    },
}

EXERCISES = [
    Exercise(
        name="featureNormalize",
        signature="X y?",
        make=table,
        sizes=[(m + 1, n + 1) for m, n in SIZES],  # one column would hide a missing axis
        reference=lambda p: featureNormalize(p.X),
        outputs={"X_norm": MISTAKES, **STATISTICS},
        conventions=Regression(Layout(), other("frames", frame, flat, frame, PANDAS), WITH_ONES[0]),
        tolerance={"X_norm": SLACK, "sigma": SLACK},
        aliases="featureNormalise normalizeFeatures featureScaling zscore_normalize_features",
        hint="normali|standardi|scal|zscore",
        optional="mu sigma",
        ordered="mu sigma",
        surplus=True,
        readings=[
            BY_M,
            *(("rangeScaling", formula) for formula in BY_RANGE),
            ("addsOnes", lambda p: withOnes(*featureNormalize(p.X))),
            ("addsOnes", lambda p: withOnes(*BY_M[1](p))),
        ],
        stress={"constantColumn": lambda p: {"X": addIntercept(p.X)}},
        effect=lambda p, X_norm: np.isfinite(X_norm).astype(float),
        strictly={
            "readings": [BY_M],
            "outputs": {
                "X_norm": MISTAKES | {"rangeScaling": [lambda p, f=f: f(p)[0] for f in BY_RANGE]},
                **STATISTICS,
            },
        },
    )
]
