"""The mistakes that learners make in costs and gradients."""

# A cost is a data term plus a penalty. Mistakes in each are declared once, and paired with the
# right form of the other.

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.exercise import Mistakes, forms, pooled
from mlcourse.grader.probes import Formula, Probe, changed
from mlcourse.grader.regression.probes import h, z
from mlcourse.grader.regression.references import linearCost, sigmoid

SPARED = [(0,), (), (1,), (0, 1)]  # the parameters that a penalty leaves out: rightly, and not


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
    "penaltyScale": [
        lambda p, s=s, k=k, spared=spared: k * p.m**s * squares(p, *spared)
        for s, k in [(-1, 1), (-1, 0.5), (1, 1), (1, 2), (2, 1)]
        for spared in SPARED[:2]
    ],
    "penaltyHalf": [lambda p, spared=spared: 2 * squares(p, *spared) for spared in SPARED[:2]],
    "penaltySquaredSum": lambda p: p.lam / (2 * p.m) * p.theta[1:].sum() ** 2,
    "penaltyLastOnly": lambda p: p.lam / (2 * p.m) * p.theta[-1] ** 2,
    "octaveIndex": [lambda p, spared=spared: squares(p, *spared) for spared in SPARED[2:]],
    "notSquared": [
        lambda p, f=f: p.lam / (2 * p.m) * f(p.theta[1:]) for f in (np.linalg.norm, np.sum)
    ],
    "penaltySign": lambda p: -squares(p, 0),
    "noLambda": lambda p: squares(changed(p, lam=1), 0),
}
PULLS: Mistakes = {
    "gradPenalisesIntercept": lambda p: pull(p),
    "paddedWithOne": [
        lambda p: np.append(1, pull(p)[1:]),
        lambda p: np.append(p.lam / p.m, pull(p)[1:]),
    ],
    "noPenalty": lambda p: 0,
    "penaltyScale": [
        lambda p, s=s, spared=spared: p.m**s * pull(p, *spared)
        for s in (-1, 1, 2)
        for spared in SPARED[:2]
    ],
    "gradientHalf": [lambda p, spared=spared: pull(p, *spared) / 2 for spared in SPARED[:2]],
    "pullSquared": lambda p: pull(p, 0) * p.theta,
    "octaveIndex": [lambda p, spared=spared: pull(p, *spared) for spared in SPARED[2:]],
    "penaltySummed": [
        lambda p, s=s, k=k: np.where(np.arange(p.n) >= k, pull(p, *s).sum(), 0)
        for s in SPARED[:2]
        for k in (0, 1)
    ],
    "penaltySign": lambda p: -pull(p, 0),
    "noLambda": lambda p: pull(changed(p, lam=1), 0),
}


def loopMistakes(data: Formula) -> Mistakes:
    """The mistakes of a loop that adds up a mean over the examples."""

    def terms(p: Probe) -> Array:
        rows = [changed(p, X=p.X[i : i + 1], y=p.y[i : i + 1], m=1) for i in range(p.m)]
        return np.array([data(row) for row in rows])

    return {
        "lastExampleOnly": lambda p: terms(p)[-1] / p.m,
        "firstExampleOnly": [lambda p: terms(p)[0] / p.m, lambda p: terms(p)[0]],
        "exampleSkipped": [
            lambda p, kept=kept: terms(p)[kept].sum(axis=0) / p.m
            for kept in (slice(1, None), slice(-1))
        ],
        "dividedInLoop": [
            lambda p: float(p.m) ** np.arange(-p.m, 0) @ terms(p),
            lambda p: (2.0 * p.m) ** np.arange(-p.m, 0) @ terms(p) * 2,
        ],
        "scoreNotReset": [
            lambda p: data(changed(p, X=p.X.cumsum(axis=0))),
            lambda p: data(changed(p, X=np.column_stack([p.X[:, 0], p.X[:, 1:].cumsum(axis=0)]))),
        ],
        "biasRepeated": lambda p: data(
            changed(p, theta=np.append((p.n - 1) * p.theta[0], p.theta[1:]))
        ),
    }


def combine(data: Formula, slips: Mistakes, extra: Formula, extra_slips: Mistakes) -> Mistakes:
    """The mistakes of data + extra: in either, or in the scale of the whole."""

    def beside(group: Mistakes, other: Formula) -> Mistakes:
        return {
            key: [lambda p, form=form: form(p) + other(p) for form in forms(slip)]
            for key, slip in group.items()
        }

    def scaled(*factors: Formula) -> list[Formula]:
        whole = [lambda p, s=s: s(p) * (data(p) + extra(p)) for s in factors]
        return [*whole, *(lambda p, s=s: s(p) * data(p) + extra(p) for s in factors)]

    scales = {
        "noMean": scaled(lambda p: p.m),
        "timesM": scaled(lambda p: p.m**2),
        "dividedTwice": scaled(lambda p: 1 / p.m),
        "wrongCount": scaled(lambda p: p.m / p.n, lambda p: p.m / (p.n - 1), lambda p: 1 / p.n),
        "sign": scaled(lambda p: -1),
        "zeroOutput": lambda p: 0 * data(p),
    }
    zeroed = {"zeroedTheta": lambda p: data(changed(p, theta=spare(p, 0)))}
    own = beside(pooled(slips, zeroed, loopMistakes(data)), extra)
    return pooled(beside(extra_slips, data), scales, own)


def gradientMistakes(predicted: Callable[[Probe], Array], slips: Mistakes) -> Mistakes:
    """The mistakes of a gradient X'(predicted - y) / m with its penalty."""

    def data(p: Probe) -> Array:
        return p.X.T @ (predicted(p) - p.y) / p.m

    def outer(p: Probe) -> Array:
        return predicted(p)[:, None] - p.y

    def without(p: Probe, j: int) -> Array:
        return np.where(np.arange(p.n) == j % p.n, 0, data(p))

    def inPart(form: Formula) -> list[Formula]:
        # With w and b apart, a slip often touches only one of them.
        return [
            lambda p: np.append(form(p)[0], data(p)[1:]),
            lambda p: np.append(data(p)[0], form(p)[1:]),
        ]

    loops = loopMistakes(data)
    shared = {
        "lastExampleOnly": inPart(loops["lastExampleOnly"]),
        "dividedInLoop": inPart(loops["dividedInLoop"][0]),
        "errorBrackets": lambda p: (predicted(p).sum() - p.X.T @ p.y) / p.m,
        "interceptGradientZero": lambda p: without(p, 0),
        "entrySkipped": [lambda p: without(p, 1), lambda p: without(p, -1)],
        "gradientFactor": [lambda p: 2 * data(p), lambda p: data(p) / 2],
        "integerTotal": [lambda p: np.trunc(p.m * data(p)) / p.m, lambda p: np.trunc(data(p))],
        "noFeature": lambda p: np.full(p.n, data(p)[0]),
        "interceptNoMean": inPart(lambda p: p.m * data(p)),
        "biasRepeated": lambda p: np.append((p.n - 1) * data(p)[0], data(p)[1:]),
    }
    return combine(data, pooled(slips, shared), lambda p: pull(p, 0), PULLS) | {
        "gradientSummed": [
            lambda p: data(p).sum(),
            lambda p: np.full(p.n, data(p).sum()),
            lambda p: data(p).sum() + pull(p, 0),
            lambda p: [data(p)[0], data(p)[1:].sum()],
        ],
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
        "errorNotSquared": [
            lambda p: np.mean(z(p) - p.y) / 2,
            lambda p: np.mean(z(p) - p.y**2) / 2,
            lambda p: np.mean(z(p) - p.y),
        ],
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
        "logOfScore": lambda p: entropy(z(p), p.y),
        "sameLog": lambda p: -np.mean(np.log(h(p))),
        "oneMinusLog": lambda p: -np.mean(p.y * np.log(h(p)) + (1 - p.y) * (1 - np.log(h(p)))),
        "extraHalf": lambda p: entropy(h(p), p.y) / 2,
        "termSign": [
            lambda p, s=s: s * np.mean(p.y * np.log(h(p)) - (1 - p.y) * np.log(1 - h(p)))
            for s in (1, -1)
        ],
    },
    lambda p: squares(p, 0),
    PENALTIES,
)
LINEAR_GRADIENT = gradientMistakes(z, {})
LOGISTIC_GRADIENT = gradientMistakes(
    h,
    {
        "noSigmoid": lambda p: p.X.T @ (z(p) - p.y) / p.m,
        "exponentSign": lambda p: p.X.T @ (sigmoid(-z(p)) - p.y) / p.m,
        "sigmoidOfError": lambda p: p.X.T @ sigmoid(z(p) - p.y) / p.m,
        "denominator": lambda p: p.X.T @ (1 + np.exp(-z(p)) - p.y) / p.m,
    },
)
