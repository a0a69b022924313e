"""sigmoid, and the predictions of both models."""

from typing import Any

import numpy as np

from mlcourse.grader.exercise import Exercise
from mlcourse.grader.probes import Maker
from mlcourse.grader.regression.conventions import MODEL
from mlcourse.grader.regression.costs import CALLS_SIGMOID
from mlcourse.grader.regression.probes import classification, h, regression, z
from mlcourse.grader.regression.references import predict, sigmoid

SCORES: list[Any] = [
    2.0,
    [-1.5, 0, 3],
    [[0, 1, -2], [4, -3, 2]],
    [[-8, 0.5], [7.5, -0.25], [1, 12]],
    0,
    [[-1.0], [0.1]],
    [5, -5],
]


def scores(number: Any) -> Maker:
    """Arrays of several shapes, and single numbers made by `number`."""
    return lambda rng, m, n, k: {
        "z": (np.array if np.ndim(SCORES[k % 7]) else number)(SCORES[k % 7])
    }


def nearTies(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Scores that are exactly 0, just either side of it, and either side of 0.5."""
    theta = np.array([-3 * (-1) ** k, 1, *rng.choice([-2, -0.5, 0.25, 1.5], n - 1)])
    X = np.column_stack([np.ones(m), rng.integers(-3, 4, (m, n))])
    X[:, 1] += np.resize(np.roll([0.25, 0, -2, 2**-7, 3, -(2**-7), 0.75, -0.25], -k), m) - X @ theta
    return {"X": X, "theta": theta, "n": n + 1}


EXERCISES = [
    Exercise(
        name="sigmoid",
        signature="z",
        make=scores(np.float64),
        reference=lambda p: sigmoid(p.z),
        outputs={
            "result": {
                "denominator": lambda p: 1 + np.exp(-p.z),
                "exponentSign": lambda p: sigmoid(-p.z),
                "denominatorSign": [
                    lambda p: 1 / (1 - np.exp(-p.z)),
                    lambda p: 1 / (1 - np.exp(p.z)),
                ],
                "flattened": lambda p: np.ravel(sigmoid(p.z)),
                "truncated": lambda p: sigmoid(p.z).astype(np.asarray(p.z).dtype),
            }
        },
        tolerance={"result": 1e-5},  # room for e typed as 2.71828
        hint="sigm|^logistic(function)?$|^g$|expit",
        stress={
            "overflow": lambda p: {"z": np.array([-800.0, 800])},
            "lists": lambda p: {"z": [-1, 0, 2]},
            "plainNumber": lambda p: {"z": 2.0},
        },
        strictly={"make": scores(lambda value: value)},
    ),
    Exercise(
        name="predict",
        signature="theta X | X theta b",
        make=nearTies,
        reference=lambda p: predict(p.theta, p.X),
        outputs={
            "result": {
                "ties": lambda p: z(p) > 0,
                "rawScore": [lambda p: z(p) >= 0.5, lambda p: z(p) > 0.5],
                "otherThreshold": [lambda p, t=t: h(p) >= t / 10 for t in (3, 4, 6, 7, 8, 9)],
                "probabilities": h,
                "scoresReturned": [z, lambda p: z(p).round()],
                "inverted": [lambda p: z(p) < 0, lambda p: z(p) <= 0],
                "alwaysOne": lambda p: np.ones(p.m),
                "zeroedTheta": lambda p: z(p) >= p.theta[0],
                "biasRepeated": lambda p: z(p) + (p.n - 2) * p.theta[0] >= 0,
                "wholeTheta": [
                    lambda p: p.X.sum(1) * p.theta.sum() >= 0,
                    lambda p: p.X * p.theta >= 0,
                ],
            }
        },
        conventions=MODEL,
        hint="predict|classify",
    ),
    Exercise(
        name="linearPrediction",
        signature="theta X | X theta b",
        make=regression,
        reference=z,
        outputs={"result": {"zeroedTheta": lambda p: z(p) - p.theta[0]}},
        conventions=MODEL,
        aliases="compute_model_output",
        hint="^(?!.*log)(.*predict|.*hypo|h$|.*model)",
        unless=CALLS_SIGMOID,
    ),
    Exercise(
        name="probability",
        signature="theta X | X theta b",
        make=classification,
        reference=h,
        outputs={"result": {"exponentSign": lambda p: 1 - h(p)}},
        conventions=MODEL,
        hint="prob|hypo|^h$|model",
    ),
]
