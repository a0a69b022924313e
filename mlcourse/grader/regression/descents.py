"""Gradient descent. Probes take only a few steps, since most mistakes vanish at convergence."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.exercise import Exercise, Mistakes, forms, pooled
from mlcourse.grader.probes import Formula, Maker, Probe, changed, cycle, given
from mlcourse.grader.regression import references
from mlcourse.grader.regression.conventions import MODEL
from mlcourse.grader.regression.cost_mistakes import LINEAR_GRADIENT, LOGISTIC_GRADIENT, SQUARED
from mlcourse.grader.regression.costs import (
    CALLS_SIGMOID,
    LOG_SLACK,
    NOT_LINEAR,
    NOT_LOGISTIC,
    SHARED,
)
from mlcourse.grader.regression.probes import classification, regression

DESCENT = r".*(desc|gd$|train|fit|optimi)"
HANDED = "cost_function? gradient_function?"
# The costs that a history may hold: after each step, before each, or both.
AFTER, BEFORE, BOTH = slice(1, None), slice(-1), slice(None)
LAST = [slice(-1, None), slice(-2, -1)]
SPARSE = [slice(1, 2), slice(1), slice(0)]  # one cost in every hundred, or none


def grad(p: Probe) -> Array:
    """The right gradient."""
    return p.objective(p.X, p.y, p.theta, p.lam)[1]


def walk(p: Probe, gradient: Formula = grad, extra_steps: int = 0) -> list[Array]:
    """Theta at the start and after each step along any gradient."""
    path = [p.theta]
    for _ in range(p.num_iters + extra_steps):
        path.append(path[-1] - p.alpha * gradient(changed(p, theta=path[-1])))
    return path


def history(p: Probe, part: slice, lam: float | None = None) -> list[float]:
    """The cost at some points of the right path."""
    if "path" not in p.memo:
        p.memo["path"] = walk(p)
    return [
        p.objective(p.X, p.y, t, p.lam if lam is None else lam)[0] for t in p.memo["path"][part]
    ]


def reference(p: Probe) -> tuple[Array, Array]:
    """Theta and the history."""
    return references.descent(p.objective, p.X, p.y, p.theta, p.alpha, p.num_iters, p.lam)


def oneByOne(p: Probe, order: int = 1) -> Array:
    """The step, over alpha, that updates each parameter before finding the next one's slope."""
    theta = p.theta.copy()
    for j in range(p.n)[::order]:
        theta[j] -= p.alpha * grad(changed(p, theta=theta))[j]
    return (p.theta - theta) / p.alpha


def wThenB(p: Probe) -> Array:
    """As oneByOne, for all of w and then b."""
    moved = np.append(p.theta[0], (p.theta - p.alpha * grad(p))[1:])
    return np.append(grad(changed(p, theta=moved))[0], grad(p)[1:])


def thetaMistakes(slips: Mistakes) -> Mistakes:
    """The mistakes of the update, and those of the gradient inside it."""
    steps: Mistakes = {
        "uphill": lambda p: -grad(p),
        "sequential": [oneByOne, lambda p: oneByOne(p, -1), wThenB],
        "interceptTwice": lambda p: grad(p) * np.where(np.arange(p.n), 1, 2),
        "stepScale": [lambda p: 2 * grad(p), lambda p: grad(p) / 2],
        "noAlpha": lambda p: grad(p) / p.alpha,
        "wrongColumn": [lambda p, j=j: np.full(p.n, grad(p)[j]) for j in (0, 1)]
        + [lambda p, i=i: grad(p)[0] * p.X[i] for i in (0, 1)],
    }
    steps = pooled(
        steps,
        {k: v for k, v in slips.items() if k not in ("broadcast", "zeroOutput", "gradientSummed")},
    )
    for repeated in ("sign", "gradientFactor", "noFeature"):  # the update's own names say more
        del steps[repeated]
    walks = {k: [lambda p, f=f: walk(p, f)[-1] for f in forms(v)] for k, v in steps.items()}
    loops: Mistakes = {
        "stepCount": [lambda p, k=k: walk(p, grad, k)[-1] for k in (-1, 1)],
        "oneStepOnly": lambda p: walk(p)[1],
        "ignoresStart": lambda p: walk(changed(p, theta=0 * p.theta))[-1],
        "staleError": lambda p: p.theta - p.num_iters * p.alpha * grad(p),
        # With `theta = temp` at the end of the loop, the alias only bites from the second step on.
        "sequential": lambda p: walk(changed(p, theta=walk(p)[1]), oneByOne, -1)[-1],
        "totalNotReset": carried,
    }
    return pooled(loops, walks)


def carried(p: Probe) -> Array:
    """Theta, if the gradient's running total is never set back to zero."""
    theta, total = p.theta, 0 * p.theta
    for _ in range(p.num_iters):
        total = total + grad(changed(p, theta=theta))
        theta = theta - p.alpha * total
    return theta


LOGGED: Mistakes = {
    "historyNoPenalty": [lambda p, s=s: history(p, s, lam=0) for s in (AFTER, BEFORE, BOTH)],
    "zeroOutput": lambda p: np.zeros(p.num_iters),
    "historySlotUnset": [
        *(lambda p, s=s: [*history(p, s), 0] for s in (AFTER, BEFORE)),
        lambda p: [0, *history(p, AFTER)],
    ],
    "historyStale": lambda p: history(p, slice(1)) * p.num_iters,
}
MISLOGGED: Mistakes = {  # other courses allow these, but the book's task says what to record
    "historyEmpty": lambda p: [],
    "historyLastOnly": [
        *(lambda p, s=s: history(p, s) for s in LAST),
        lambda p: [0] * (p.num_iters - 1) + history(p, LAST[0]),
    ],
    "historyBefore": [lambda p: history(p, BEFORE), lambda p: history(p, BOTH)],
    "historyOfTheta": lambda p: walk(p)[AFTER],
}


def descent(name: str, make: Maker, slips: Mistakes, logged: Mistakes, **more: Any) -> Exercise:
    """A descent exercise, given its problem and the mistakes of its gradient and history."""
    mistakes = thetaMistakes(slips)
    return Exercise(
        name=name,
        signature=f"X y theta alpha num_iters lam? {HANDED} | X y alpha lam? num_iters"
        f" | X y theta b {HANDED} alpha num_iters lam?",
        make=given(make, alpha=cycle(0.02, 0.01, 0.005), num_iters=cycle(1, 2, 3, 5, 4, 6, 2)),
        reference=reference,
        outputs={"theta": mistakes, "history": logged},
        conventions=MODEL,
        optional="history",
        surplus=True,
        readings=[
            ("", lambda p, part=part: (walk(p)[-1], history(p, part)))
            for part in (BEFORE, BOTH, *LAST, *SPARSE)
        ],
        may_change="theta",
        # A progress line every num_iters // 10 or // 100 steps is a common habit.
        larger=[given(make, alpha=cycle(0.002), num_iters=cycle(k, k + 1)) for k in (20, 100)],
        errors=SHARED["errors"],
        clues=SHARED["clues"] | {"onlyLaterSteps": lambda p: {"num_iters": 1}},
        stress={"integerStart": lambda p: {"theta": np.zeros(p.n, int)}},
        strictly={"outputs": {"theta": mistakes, "history": pooled(MISLOGGED, logged)}},
        borrowed="gradientDescent logisticGradientDescent guardedDescent",
        **more,
    )


def scaledHistory(key: str) -> list[Any]:
    """A history whose costs have one of the cost's own mistakes."""
    costs = forms(SQUARED[key])
    return [lambda p, f=f: [f(changed(p, theta=t)) for t in walk(p)[AFTER]] for f in costs]


LINEAR = descent(
    "gradientDescent",
    given(regression, objective=cycle(references.linearCost)),
    LINEAR_GRADIENT,
    LOGGED | {key: scaledHistory(key) for key in ("noHalf", "noMean", "timesM")},
    aliases="gradient_descent batchGradientDescent",
    hint=NOT_LOGISTIC + DESCENT,
    unless=CALLS_SIGMOID,
)
EXERCISES = [
    LINEAR,
    replace(LINEAR, name="gradientDescentMulti", aliases="", hint=""),
    descent(
        "logisticGradientDescent",
        given(classification, objective=cycle(references.logisticCost)),
        LOGISTIC_GRADIENT,
        LOGGED,
        aliases="gradient_descent",
        hint=NOT_LINEAR + DESCENT,
        tolerance={"history": LOG_SLACK},
    ),
]
