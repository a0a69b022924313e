"""Declarations for linear and logistic gradient descent."""

# Probes take only a few steps, since most mistakes vanish at convergence.

from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader import references
from mlcourse.grader.cost_exercises import LOGISTIC_GRADIENT, gradientMistakes, z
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
)


def descent(
    name: str, formula: references.CostAndGradient, make: Any, slips: Mistakes, **more: Any
) -> Exercise:
    """A descent exercise, given its cost and the gradient's mistakes."""

    def cost(p: Probe) -> tuple[float, Array]:
        return formula(p.X, p.y, p.theta, p.lam)

    def walk(p: Probe, gradient: Formula, steps: int = 0) -> list[Array]:
        path = [p.theta]
        for _ in range(p.num_iters + steps):
            path.append(path[-1] - p.alpha * gradient(changed(p, theta=path[-1])))
        return path

    def grad(p: Probe) -> Array:
        return cost(p)[1]

    def history(p: Probe, part: slice, **values: Any) -> list[float]:
        return [cost(changed(p, theta=theta, **values))[0] for theta in walk(p, grad)[part]]

    def oneByOne(p: Probe) -> Array:
        theta = p.theta.copy()
        for j in range(p.n):
            theta[j] -= p.alpha * grad(changed(p, theta=theta))[j]
        return (p.theta - theta) / p.alpha

    def reference(p: Probe) -> tuple[Array, Array]:
        return references.descent(formula, p.X, p.y, p.theta, p.alpha, p.num_iters, p.lam)

    gradients: Mistakes = {
        key: slips[key]
        for key in (
            "noMean",
            "noPenalty",
            "penaltySign",
            "penaltyScale",
            "gradPenalisesIntercept",
            "noSigmoid",
        )
        if key in slips
    }
    gradients |= {
        "uphill": lambda p: -grad(p),
        "sequential": oneByOne,
        "interceptTwice": lambda p: grad(p) * np.where(np.arange(p.n), 1, 2),
        "stepScale": [lambda p: 2 * grad(p), lambda p: grad(p) / 2],
        "wrongColumn": [lambda p, j=j: np.full(p.n, grad(p)[j]) for j in (0, 1)]
        + [lambda p, i=i: grad(p)[0] * p.X[i] for i in (0, 1)],
    }
    mistakes: Mistakes = {
        key: [lambda p, f=f: walk(p, f)[-1] for f in forms(slip)] for key, slip in gradients.items()
    } | {
        "stepCount": [lambda p, k=k: walk(p, grad, k)[-1] for k in (-1, 1)],
        "ignoresStart": lambda p: walk(changed(p, theta=0 * p.theta), grad)[-1],
        "staleError": lambda p: p.theta - p.num_iters * p.alpha * grad(p),
    }
    # With `theta = temp` at the end of the loop, the alias only bites from the second step on.
    mistakes["sequential"].append(
        lambda p: walk(changed(p, theta=p.theta - p.alpha * grad(p)), oneByOne, -1)[-1]
    )
    after, before, both = slice(1, None), slice(-1), slice(None)
    # The last cost alone, one cost in every hundred, or none.
    sparse = [slice(-1, None), slice(-2, -1), slice(1, 2), slice(1), slice(0)]
    logged: Mistakes = {
        "historyNoPenalty": [
            lambda p, part=part: history(p, part, lam=0) for part in (after, before, both)
        ],
        "zeroOutput": lambda p: np.zeros(p.num_iters),
    }
    return Exercise(
        name,
        "X y theta alpha num_iters lam? | X y alpha lam? num_iters"
        " | X y theta b alpha num_iters lam?",
        lambda rng, m, n, k: (
            make(rng, m, n, k)
            | {"alpha": [0.02, 0.01, 0.005][k % 3], "num_iters": [1, 2, 3, 5, 4, 6, 2][k % 7]}
        ),
        reference,
        {"theta": mistakes, "history": logged},
        readings=[
            ("", lambda p, part=part: (reference(p)[0], history(p, part)))
            for part in (before, both, *sparse)
        ],
        stress={"integerStart": lambda p: {"theta": np.zeros(p.n, int)}},
        # A progress line every num_iters // 10 steps is a common habit.
        larger=lambda rng, m, n, k: make(rng, m, n, k) | {"alpha": 0.005, "num_iters": 10 + k},
        may_change="theta",
        any_order=True,
        **more,
    )


DESCENTS = [
    descent(
        "gradientDescent",
        linearCost,
        regression,
        gradientMistakes(z, {}),
        aliases="gradientDescentMulti batchGradientDescent",
        rival="logisticGradientDescent",
    ),
    descent(
        "logisticGradientDescent",
        logisticCost,
        classification,
        LOGISTIC_GRADIENT,
        tolerance={"history": 5e-4},
    ),
]
