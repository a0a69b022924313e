"""learningCurve and validationCurve."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Parts
from mlcourse.grader.exercise import Exercise, Mistakes
from mlcourse.grader.probes import Formula, Probe, changed
from mlcourse.grader.regression.conventions import NO_ONES, TABLES, VECTORS, Regression
from mlcourse.grader.regression.references import addIntercept, linearCost, normalEqn

SIZES = ((5, 1), (6, 2), (7, 1))  # few, since each takes many runs of the learner's optimiser
SLACK = 0.02  # room for an optimiser that stops early
LAMBDAS = np.array([0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10])  # the course's


def splits(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Training and held-out rows, of different numbers, on which any optimiser converges fast."""
    X = addIntercept(
        rng.permutation(np.linspace(-1.5, 1.5, (2 * m + 2) * n)).reshape(-1, n).round(2)
    )
    y = (X @ np.arange(2, n + 3) + rng.normal(size=len(X))).round(1)
    rows = {"X": X[:m], "y": y[:m], "Xval": X[m:], "yval": y[m:]}
    return rows | {"lam": [3.0, 0.5, 1][k % 3], "lams": LAMBDAS, "n": n + 1}


def trained(p: Probe, rows: int, lam: float) -> Array:
    """Theta for the first rows."""
    return normalEqn(p.X[:rows], p.y[:rows], lam)


def error(X: Array, y: Array, theta: Array, lam: float = 0) -> float:
    """The cost; with no lambda, the error."""
    return linearCost(X, y, theta, lam)[0]


def curve(p: Probe, measure: Any, fit: Any = trained) -> Array:
    """measure(theta, i) for the model of the first i rows, for each i."""
    return np.array([measure(fit(p, i, p.lam), i) for i in range(1, p.m + 1)])


def training(p: Probe, lam: float = 0, fit: Any = trained) -> Array:
    """The learning curve's training errors."""
    return curve(p, lambda theta, i: error(p.X[:i], p.y[:i], theta, lam), fit)


def heldOut(p: Probe, lam: float = 0, fit: Any = trained) -> Array:
    """Its validation errors. Without a penalty, too few rows have many best thetas."""
    errors = curve(p, lambda theta, i: error(p.Xval, p.yval, theta, lam), fit)
    return np.ma.masked_array(errors, (np.arange(1, p.m + 1) < p.n) & (p.lam == 0))


def curveMistakes(errors: Any) -> Mistakes:
    """What goes wrong with either curve."""
    shifted: list[Formula] = [
        lambda p: errors(p)[:-1],
        lambda p: np.ma.masked_array(np.roll(errors(p), 1), np.arange(p.m) == 0),
        lambda p: errors(p) * (np.arange(p.m) < p.m - 1),
    ]
    return {
        "errorWithPenalty": lambda p: errors(p, p.lam),
        "trainsUnpenalised": lambda p: errors(changed(p, lam=0)),
        "trainsOnAll": lambda p: errors(p, fit=lambda p, i, lam: trained(p, p.m, lam)),
        "subsetSize": shifted,
        "noHalf": lambda p: 2 * errors(p),
    }


def sweep(p: Probe, X: Array, y: Array, penalised: bool = False) -> list[float]:
    """The errors on some rows of the model for each lambda."""
    return [error(X, y, trained(p, p.m, lam), lam if penalised else 0) for lam in p.lams]


def sweepMistakes(rows: Callable[[Probe], tuple[Array, Array]]) -> Mistakes:
    """What goes wrong with either of the validation curve's errors."""
    return {
        "errorWithPenalty": lambda p: sweep(p, *rows(p), penalised=True),
        "lambdaIgnored": [
            lambda p, lam=lam: [error(*rows(p), trained(p, p.m, lam))] * len(p.lams)
            for lam in (0, 1)
        ],
        "lambdaIndex": lambda p: sweep(changed(p, lams=range(len(p.lams))), *rows(p)),
        "trainsOnHeldOut": lambda p: [
            error(*rows(p), normalEqn(p.Xval, p.yval, x)) for x in p.lams
        ],
        "noHalf": lambda p: 2 * np.array(sweep(p, *rows(p))),
    }


def ownLambdas(p: Probe, parts: Parts) -> dict[str, Any]:
    """A function that is given no lambdas may choose them, if it returns them."""
    for part in parts[:: len(parts) - 1] if len(parts) > 2 and "lams" not in p.roles else []:
        lams = np.ravel([] if part is None else part)
        rising = len(lams) > 2 and lams[0] >= 0 and (np.diff(lams) > 0).all()
        if rising and np.array_equal(lams, lams.round(8)):  # an error is never so round
            return {"lams": lams}
    return {}


SHARED: dict[str, Any] = {
    "make": splits,
    "conventions": Regression(VECTORS[0], VECTORS[2], *NO_ONES, TABLES[1]),
    "sizes": SIZES,
    "tolerance": {"error_train": SLACK, "error_val": SLACK},
    "ordered": "error_train error_val",
    "apart": True,
}
EXERCISES = [
    Exercise(
        name="learningCurve",
        signature="X y Xval yval lam?",
        reference=lambda p: (training(p), heldOut(p)),
        outputs={
            "error_train": curveMistakes(training)
            | {"scoresAllRows": lambda p: curve(p, lambda theta, i: error(p.X, p.y, theta))},
            "error_val": curveMistakes(heldOut)
            | {
                "scoresSubset": lambda p: curve(
                    p, lambda theta, i: error(p.Xval[:i], p.yval[:i], theta)
                )
            },
        },
        hint="learningcurve",
        surplus=True,
        readings=[("fromTwoRows", lambda p: (training(p)[1:], heldOut(p)[1:]))],
        errors={"subsetSize": "ZeroDivision|is empty|has no rows|zero-size|The cost or its"},
        strictly={"signature": "X y Xval yval lam"},
        **SHARED,
    ),
    Exercise(
        name="validationCurve",
        signature="X y Xval yval lams?",
        reference=lambda p: (p.lams, sweep(p, p.X, p.y), sweep(p, p.Xval, p.yval)),
        outputs={
            "lams": {},
            "error_train": sweepMistakes(lambda p: (p.X, p.y)),
            "error_val": sweepMistakes(lambda p: (p.Xval, p.yval)),
        },
        adapt=ownLambdas,
        hint="val.*curve|lambda",
        optional="lams",
        **SHARED,
    ),
]
