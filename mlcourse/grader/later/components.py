"""pca, projectData and recoverData."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Parts
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.later.conventions import Later, anything, theirs
from mlcourse.grader.probes import Formula, Probe

SIZES = ((5, 3), (6, 3), (7, 4), (9, 5))  # with two columns, U can be symmetric


def centred(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Centred columns of unequal spreads, some axes at right angles, and coordinates."""
    X = (rng.normal(size=(m, n)) * np.arange(2, n + 2)).round(1)
    X[-1] = -X[:-1].sum(axis=0)
    K = 2 + k // 3
    Z, U = rng.integers(-5, 6, (m, K)) / 2, np.linalg.qr(rng.normal(size=(n, n)))[0]
    return {"X": X, "U": U, "K": K, "Z": Z}


def ownAxes(p: Probe, parts: Parts) -> dict[str, Any]:
    """The first square matrix that is not diagonal. Its signs are as good as ours."""
    square = (p.X.shape[1],) * 2
    found = [x for x in parts if x is not None and x.shape == square and not isDiagonal(x)]
    return {"theirs": found[0]} if found else {}


def isDiagonal(value: Array) -> bool:
    """Whether a matrix is square, with nothing off its diagonal."""
    return value.ndim == 2 and np.array_equal(value, np.diag(value.diagonal()))


def signed(U: Array, p: Probe, axis: int = 0) -> Array:
    """Directions with the function's own signs."""
    return U * np.where(np.sum(U * theirs(p, U), axis=axis, keepdims=True) < 0, -1, 1)


def axes(p: Probe, scale: Any = 1, lost: int = 0) -> tuple[Array, Array]:
    """The directions and variances of X / scale, dividing by m - lost."""
    S, U = np.linalg.eigh((p.X / scale).T @ (p.X / scale) / (p.m - lost))
    return signed(U[:, ::-1], p), S[::-1]


def standardised(ddof: int, lost: int) -> Formula:
    """The answer of a function that scales each column first."""
    return lambda p: axes(p, p.X.std(axis=0, ddof=ddof), lost)


class Diagonals(Later):
    """Octave returns the variances as a diagonal matrix."""

    def groupings(self, parts: Parts, *_: Any) -> Iterator[Parts]:
        """Such a matrix as a vector."""
        yield [x.diagonal() if x is not None and isDiagonal(x) else x for x in parts]


OVER_M_LESS_ONE = ("sampleCovariance", lambda p: axes(p, lost=1))
EXERCISES = [
    Exercise(
        name="pca",
        signature="X",
        make=centred,
        reference=axes,
        outputs={
            "U": {
                "directionsInRows": lambda p: signed(axes(p)[0].T, p, axis=1),
                "notSorted": [
                    lambda p: signed(axes(p)[0][:, ::-1], p),
                    lambda p: signed(np.linalg.eig(p.X.T @ p.X / p.m)[1].real, p),
                ],
                "examplesByExamples": lambda p: anything(p.m),
            },
            "S": {
                "covarianceNotMean": lambda p: axes(p)[1] * p.m,
                "dividedByColumns": lambda p: axes(p)[1] * p.m / p.X.shape[1],
                "singularValues": [lambda p, s=s: (axes(p)[1] * p.m**s) ** 0.5 for s in (0, 1)],
                "wholeArray": [lambda p, d=d: axes(p, p.X.std(ddof=d))[1] for d in (0, 1)],
            },
        },
        conventions=Diagonals(),
        sizes=SIZES,
        adapt=ownAxes,
        aliases="getUSV",
        hint="pca|principal",
        surplus=True,
        readings=[
            OVER_M_LESS_ONE,
            *(("scalesInside", standardised(d, lost)) for d in (0, 1) for lost in (0, 1)),
        ],
        strictly={"readings": [OVER_M_LESS_ONE]},
        borrowed="fitPCA",
    ),
    Exercise(
        name="projectData",
        signature="X U K",
        make=centred,
        reference=lambda p: p.X @ p.U[:, : p.K],
        outputs={
            "result": {
                "directionsInRows": lambda p: p.X @ p.U[: p.K].T,
                "oneDirection": [lambda p, k=k: p.X @ p.U[:, p.K - k] for k in (0, 1)]
                + [lambda p: p.X @ p.U[:, 0]],
                "directionCount": [
                    lambda p, a=a, b=b: p.X @ p.U[:, a : p.K + b]
                    for a, b in [(0, 1), (0, -1), (1, 0), (1, 1), (0, 9)]
                ],
            }
        },
        conventions=Later(),
        sizes=SIZES,
        hint="project",
    ),
    Exercise(
        name="recoverData",
        signature="Z U K?",
        make=centred,
        reference=lambda p: p.Z @ p.U[:, : p.K].T,
        outputs={
            "result": {
                "directionsInRows": lambda p: p.Z @ p.U[: p.K],
                "totalOverwritten": lambda p: np.outer(p.Z[:, -1], p.U[:, p.K - 1]),
            }
        },
        conventions=Later(),
        sizes=SIZES,
        hint="recover|reconstruct",
        strictly={"signature": "Z U K"},
    ),
]
