"""Declarations for the cost functions and their gradients."""

# A cost is a data term plus a penalty. Mistakes in each are declared once, and paired with the
# right form of the other.

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array, spareIntercept
from mlcourse.grader.exercise import (
    Exercise,
    Formula,
    Mistakes,
    Probe,
    changed,
    classification,
    forms,
    regression,
)
from mlcourse.grader.references import (
    linearCost,
    logisticCost,
    sigmoid,
)


def z(p: Probe) -> Array:
    """The scores."""
    return p.X @ p.theta


def h(p: Probe) -> Array:
    """The probabilities."""
    return sigmoid(z(p))


def spare(p: Probe, *which: int) -> Array:
    """Theta with zeros in some places."""
    return np.where(np.isin(np.arange(p.n), which), 0, p.theta)


def squares(p: Probe, *spared: int) -> float:
    """The penalty on all but some parameters."""
    return p.lam / (2 * p.m) * np.sum(spare(p, *spared) ** 2)


def pull(p: Probe, *spared: int) -> Array:
    """The gradient of `squares`."""
    return p.lam / p.m * spare(p, *spared)


def entropy(probability: Array, y: Array) -> Any:
    """The cross-entropy, as learners write it."""
    return -np.mean(y * np.log(probability) + (1 - y) * np.log(1 - probability))


PENALTIES: Mistakes = {
    "costPenalisesIntercept": [
        lambda p: squares(p),
        lambda p: squares(p, 0) + p.lam / (2 * p.m) * p.theta[0],
    ],
    "noPenalty": lambda p: 0,
    "penaltyScale": [lambda p, s=s: squares(p, 0) * p.m**s for s in (-1, 1, 2)]
    + [lambda p: squares(p) * p.m**2],
    "penaltyHalf": lambda p: 2 * squares(p, 0),
    "octaveIndex": [lambda p: squares(p, 1), lambda p: squares(p, 0, 1)],
    "notSquared": [
        lambda p, f=f: p.lam / (2 * p.m) * f(p.theta[1:]) for f in (np.linalg.norm, np.sum)
    ],
    "penaltySign": lambda p: -squares(p, 0),
    "noLambda": lambda p: squares(changed(p, lam=1), 0),
}
PULLS: Mistakes = {
    "gradPenalisesIntercept": lambda p: pull(p),
    "noPenalty": lambda p: 0,
    "penaltyScale": [lambda p, s=s: pull(p, 0) * p.m**s for s in (-1, 1, 2)],
    "gradientHalf": lambda p: pull(p, 0) / 2,
    "octaveIndex": [lambda p: pull(p, 1), lambda p: pull(p, 0, 1)],
    "penaltySummed": [
        lambda p, s=s, k=k: np.where(np.arange(p.n) >= k, pull(p, *s).sum(), 0)
        for s in [(), (0,)]
        for k in (0, 1)
    ],
    "penaltySign": lambda p: -pull(p, 0),
    "noLambda": lambda p: pull(changed(p, lam=1), 0),
}


def combine(data: Formula, slips: Mistakes, extra: Formula, extra_slips: Mistakes) -> Mistakes:
    """The mistakes of data + extra, and those that scale the whole of it."""

    def each(slip: Any, other: Formula) -> list[Any]:
        return [lambda p, form=form: form(p) + other(p) for form in forms(slip)]

    scaled = {"noMean": lambda p: p.m, "timesM": lambda p: p.m**2, "sign": lambda p: -1}
    return (
        {key: each(slip, data) for key, slip in extra_slips.items()}
        | {key: each(slip, extra) for key, slip in slips.items()}
        | {
            key: [
                lambda p, s=s: s(p) * (data(p) + extra(p)),
                lambda p, s=s: s(p) * data(p) + extra(p),
            ]
            for key, s in scaled.items()
        }
        | {"zeroOutput": lambda p: 0 * data(p)}
        | {"zeroedTheta": lambda p: data(changed(p, theta=spare(p, 0))) + extra(p)}
    )


def gradientMistakes(predicted: Callable[[Probe], Array], slips: Mistakes) -> Mistakes:
    """The mistakes of a gradient X'(predicted - y) / m with its penalty."""

    def data(p: Probe) -> Array:
        return p.X.T @ (predicted(p) - p.y) / p.m

    def outer(p: Probe) -> Array:
        return predicted(p)[:, None] - p.y

    slips = slips | {"interceptGradientZero": lambda p: spareIntercept(data(p))}
    return combine(data, slips, lambda p: pull(p, 0), PULLS) | {
        "gradientSummed": [lambda p: data(p).sum(), lambda p: np.full(p.n, data(p).sum())],
        "broadcast": [lambda p: p.X.T @ outer(p) / p.m, lambda p: p.X.T @ outer(p).T / p.m],
    }


SQUARED = combine(
    lambda p: linearCost(p.X, p.y, p.theta)[0],
    {
        "broadcast": [
            lambda p, f=f: f(p, (z(p)[:, None] - p.y) ** 2)
            for f in (lambda p, e: e.sum() / (2 * p.m), lambda p, e: e.mean() / 2)
        ],
        "noHalf": lambda p: np.mean((z(p) - p.y) ** 2),
        "squaredSum": lambda p: np.sum(z(p) - p.y) ** 2 / (2 * p.m),
        "errorNotSquared": lambda p: np.mean(z(p) - p.y) / 2,
        "elementwise": lambda p: np.sum((p.X * p.theta - p.y[:, None]) ** 2) / (2 * p.m),
    },
    lambda p: squares(p, 0),
    PENALTIES,
)
ENTROPY = combine(
    lambda p: entropy(h(p), p.y),
    {
        "broadcast": [lambda p, s=s: entropy(h(p)[:, None], p.y) * p.m**s for s in (0, 1)],
        "logBase": [lambda p, b=b: entropy(h(p), p.y) / np.log(b) for b in (10, 2)],
        "labelsSwapped": lambda p: entropy(h(p), 1 - p.y),
        "squaredError": [
            lambda p, f=f, s=s: np.mean((f(p) - p.y) ** 2) / s for f in (h, z) for s in (1, 2)
        ],
        "extraHalf": lambda p: entropy(h(p), p.y) / 2,
        "termSign": [
            lambda p, s=s: s * np.mean(p.y * np.log(h(p)) - (1 - p.y) * np.log(1 - h(p)))
            for s in (1, -1)
        ],
    },
    lambda p: squares(p, 0),
    PENALTIES,
)
LOGISTIC_GRADIENT = gradientMistakes(h, {"noSigmoid": lambda p: p.X.T @ (z(p) - p.y) / p.m})
SHORT_PENALTY = {"penaltyShape": r"broadcast.*(\({n},1?\).*\({k},1?\)|\({k},1?\).*\({n},1?\))"}


def logisticExercise(name: str, lam: str, aliases: str, rival: str = "") -> Exercise:
    """costFunction and costFunctionReg differ only in whether lam is required."""
    return Exercise(
        name,
        f"theta X y {lam} | X y theta b {lam}",
        classification,
        lambda p: logisticCost(p.X, p.y, p.theta, p.lam),
        {"cost": ENTROPY, "grad": LOGISTIC_GRADIENT},
        aliases=aliases,
        rival=rival,
        errors=SHORT_PENALTY,
        tolerance={"cost": 5e-4},  # room for a small constant inside the logs
        stress={"saturates": lambda p: {"theta": p.theta * 900, "lam": 0}},
    )


COSTS = [
    Exercise(
        "computeCost",
        "X y theta lam? | X y theta b lam?",
        regression,
        lambda p: linearCost(p.X, p.y, p.theta, p.lam)[0],
        {"cost": SQUARED},
        aliases="computeCostMulti",
    ),
    Exercise(
        "linearRegCostFunction",
        "X y theta lam",
        regression,
        lambda p: linearCost(p.X, p.y, p.theta, p.lam),
        {"cost": SQUARED, "grad": gradientMistakes(z, {})},
        errors=SHORT_PENALTY,
    ),
    logisticExercise("costFunction", "lam?", "cost computeCostLogistic", rival="computeCost"),
    logisticExercise(
        "costFunctionReg", "lam", "costReg computeCostReg regularizedCost lrCostFunction"
    ),
    Exercise(
        "gradient",
        "theta X y lam? | X y theta b lam?",
        classification,
        lambda p: logisticCost(p.X, p.y, p.theta, p.lam)[1],
        {"grad": LOGISTIC_GRADIENT},
        aliases="gradientReg computeGradient computeGradientReg regularizedGradient",
        errors=SHORT_PENALTY,
    ),
]
