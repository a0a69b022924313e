"""normalEqn."""

from dataclasses import replace

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.probes import Probe
from mlcourse.grader.regression.conventions import MODEL
from mlcourse.grader.regression.probes import regression
from mlcourse.grader.regression.references import normalEqn, penaltyMatrix


def solved(p: Probe, L: Array) -> Array:
    """The normal equation with any penalty matrix."""
    return np.linalg.solve(p.X.T @ p.X + p.lam * L, p.X.T @ p.y)


NORMAL = Exercise(
    name="normalEqn",
    signature="X y lam?",
    make=regression,
    reference=lambda p: normalEqn(p.X, p.y, p.lam),
    outputs={
        "theta": {
            "reciprocal": lambda p: 1 / (p.X.T @ p.X + p.lam * penaltyMatrix(p.n)) @ p.X.T @ p.y,
            "noInverse": [
                lambda p: p.X.T @ p.X @ p.X.T @ p.y,
                lambda p: (p.X.T @ p.X + p.lam * penaltyMatrix(p.n)) @ p.X.T @ p.y,
            ],
            "penalisesIntercept": lambda p: solved(p, np.eye(p.n)),
            "noPenalty": lambda p: normalEqn(p.X, p.y),
            "penaltyScale": lambda p: normalEqn(p.X, p.y, p.lam / p.m),
            "onesForgotten": lambda p: np.linalg.lstsq(p.X[:, 1:], p.y)[0],
            "onesAgain": lambda p: np.linalg.lstsq(np.column_stack([p.X[:, 0], p.X]), p.y)[0],
        }
    },
    conventions=MODEL,
    tolerance={"theta": 1e-4},  # forming X'X squares the rounding error
    aliases="normalEquation normalEq",
    hint="normaleq|closedform|leastsq|analytic",
    errors={"productOrder": "not aligned|core dimension"},
    clues={"onlyPenalty": lambda p: {"lam": 0}},
    stress={"singular": lambda p: {"X": p.X[:, [0, 1, 1]].round() * [1, 1, 2], "lam": 0}},
    effect=lambda p, theta: p.X @ theta.ravel(),
    strictly={"signature": "X y lam"},
    borrowed="leastSquares fitLinear",
)
EXERCISES = [NORMAL, replace(NORMAL, name="ex1.normalEqn", aliases="", hint="", strictly={})]
