"""Declarations for the small functions that the exercise notebooks ask for."""

import math
from functools import reduce
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array, spareIntercept
from mlcourse.core.metrics import classificationScores, confusion
from mlcourse.grader import references
from mlcourse.grader.exercise import (
    Exercise,
    Formula,
    Maker,
    Probe,
    classification,
    features,
    regression,
)
from mlcourse.grader.references import (
    addIntercept,
    featureNormalize,
    hessian,
    linearCost,
    logisticOptimum,
    mapFeature,
    normalEqn,
    penaltyMatrix,
    predict,
    predictOneVsAll,
)


def drill(name: str, signature: str, make: Maker, reference: Formula, **mistakes: Any) -> Exercise:
    """An exercise with one output."""
    return Exercise(name, signature, make, reference, {"result": mistakes})


def given(base: Maker | None = None, **makers: Any) -> Maker:
    """A probe maker: each value comes from a function of (rng, rows, features, probe number)."""
    return lambda *a: (base(*a) if base else {}) | {role: f(*a) for role, f in makers.items()}


def cycle(*values: Any) -> Any:
    """A different one of the values on each probe."""
    return lambda rng, m, n, k: values[k % len(values)]


def column(rng: np.random.Generator, m: int, n: int, k: int) -> Array:
    """Distinct positive numbers, one for each row."""
    return rng.permutation(np.arange(5, 60))[:m] / 10


def labels(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Integer labels of both classes."""
    return classification(rng, m, n, k)["y"].astype(int)


def digits(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Labels 0, 1 and 2, three for each row."""
    return rng.integers(0, 3, 3 * m)


def gram(A: Array) -> Array:
    """A matrix that could be a Hessian."""
    return A.T @ A


def scaledBy(train: Array, rows: Array) -> Array:
    """Rows standardised with another set's mu and sigma."""
    _, mu, sigma = featureNormalize(train)
    return (rows - mu) / sigma


def costs(p: Probe, alpha: float, steps: int) -> Array:
    """The history of a descent from zero."""
    return references.descent(linearCost, p.X, p.y, np.zeros(p.n), alpha, steps, 0)[1]


def descentTarget(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A target between the costs after two successive steps."""
    values = regression(rng, m, n, k) | {"alpha": 0.002}
    return values | {"target": costs(Probe(n=n + 1, **values), 0.002, 3 + 2 * k)[-2:].mean()}


def curved(t: Array) -> float:
    """lambda t: np.sum(t ** 3) + t[0] * t[-1]"""
    return np.sum(t**3) + t[0] * t[-1]


def curvedSlope(t: Array) -> Array:
    """The gradient of `curved`."""
    slope = 3 * t**2
    slope[[0, -1]] += t[[-1, 0]]
    return slope


def accuracyAtDegree(p: Probe) -> float:
    """The training accuracy of a polynomial fit with lambda = 1."""
    X = mapFeature(p.tests[:, 0], p.tests[:, 1], p.degree)
    theta = logisticOptimum(X, p.passed, 1)
    return float(np.mean(predict(theta, X) == p.passed))


DRILLS = [
    drill(
        "addIntercept",
        "data",
        given(data=features),
        lambda p: addIntercept(p.data),
        onesLast=lambda p: np.roll(addIntercept(p.data), -1, axis=1),
    ),
    drill(
        "centerColumns",
        "data",
        given(data=features),
        lambda p: p.data - p.data.mean(0),
        wholeArray=lambda p: p.data - p.data.mean(),
        rowWise=lambda p: p.data - p.data.mean(1, keepdims=True),
    ),
    drill(
        "differences",
        "predicted actual",
        given(predicted=column, actual=lambda *a: column(*a).reshape([(-1, 1), -1][a[3] % 2])),
        lambda p: p.predicted - p.actual.ravel(),
        broadcast=lambda p: p.predicted - p.actual,
        sign=lambda p: p.actual.ravel() - p.predicted,
    ),
    drill(
        "singularBedrooms",
        "areas first second",
        given(
            areas=lambda rng, m, n, k: 20 * column(rng, 3, n, k),
            first=cycle(1, 2),
            second=cycle(3, 4, 5),
        ),
        lambda p: np.polyval(np.polyfit(p.areas[:2], [p.first, p.second], 1), p.areas[2]),
    ),
    drill(
        "positiveShare",
        "answers",
        given(answers=labels),
        lambda p: p.answers.mean(),
        percent=lambda p: 100 * p.answers.mean(),
        noMean=lambda p: p.answers.sum(),
    ),
    drill(
        "positiveRows",
        "data answers",
        given(data=features, answers=labels),
        lambda p: p.data[p.answers == 1],
        indexNotMask=lambda p: p.data[p.answers],
        inverted=lambda p: p.data[p.answers == 0],
    ),
    drill(
        "bestCutAccuracy",
        "marks answers",
        given(marks=column, answers=labels),
        lambda p: max(np.mean((p.marks >= cut) == p.answers) for cut in p.marks),
    ),
    drill(
        "stepsToReach",
        "X y alpha target",
        descentTarget,
        lambda p: np.argmax(costs(p, p.alpha, 20) <= p.target) + 1,
        countsFromZero=lambda p: np.argmax(costs(p, p.alpha, 20) <= p.target),
    ),
    drill(
        "predictPrice",
        "house mu sigma theta",
        given(
            regression,
            **dict.fromkeys(["house", "mu", "sigma"], lambda rng, m, n, k: column(rng, n, n, k)),
        ),
        lambda p: p.theta @ np.append(1, (p.house - p.mu) / p.sigma),
        newRowNotScaled=lambda p: p.theta @ np.append(1, p.house),
        brackets=lambda p: p.theta @ np.append(1, p.house - p.mu / p.sigma),
        onesForgotten=lambda p: p.theta[1:] @ ((p.house - p.mu) / p.sigma),
    ),
    drill(
        "bestAlpha",
        "X y alphas",
        given(
            regression, alphas=cycle([0.001, 0.01, 0.9], [0.003, 2, 0.0001], [0.7, 0.001, 0.005])
        ),
        lambda p: min(p.alphas, key=lambda alpha: costs(p, alpha, 50)[-1]),
    ),
    drill(
        "penaltyMatrix",
        "size",
        given(size=cycle(2, 3, 5, 4)),
        lambda p: penaltyMatrix(p.size),
        penalisesIntercept=lambda p: np.eye(p.size),
        octaveIndex=lambda p: np.diag(np.arange(p.size) != 1),
    ),
    drill(
        "slopePath",
        "X y lams",
        given(regression, lams=cycle([0, 1], [0.5, 10, 100])),
        lambda p: [normalEqn(p.X, p.y, lam)[1] for lam in p.lams],
    ),
    drill(
        "accuracy",
        "predicted actual",
        given(
            predicted=lambda rng, m, n, k: np.arange(m) % 2,
            actual=lambda rng, m, n, k: np.arange(m) % (2 + k % 3) % 2,
        ),
        lambda p: np.mean(p.predicted == p.actual),
        percent=lambda p: 100 * np.mean(p.predicted == p.actual),
        remainder=lambda p: np.sum(p.predicted == p.actual) % p.m,
        noMean=lambda p: np.sum(p.predicted == p.actual),
    ),
    drill(
        "markNeeded",
        "weights first probability",
        given(
            weights=lambda rng, m, n, k: column(rng, 3, n, k) * [-9, 0.1, 0.1],
            first=cycle(45, 60, 80),
            probability=cycle(0.5, 0.9, 0.2, 0.99),
        ),
        lambda p: (
            (math.log(p.probability / (1 - p.probability)) - p.weights[:2] @ [1, p.first])
            / p.weights[2]
        ),
    ),
    drill(
        "numericalGradient",
        "cost point",
        given(cost=cycle(curved), point=lambda rng, m, n, k: column(rng, n + 1, n, k)),
        lambda p: curvedSlope(p.point),
        stepNotDoubled=lambda p: 2 * curvedSlope(p.point),
    ),
    drill(
        "slopeError",
        "eps",
        given(eps=cycle(1, 0.5, 0.1, 0.25)),
        lambda p: math.e * (math.sinh(p.eps) / p.eps - 1),
    ),
    drill(
        "accuracyAtDegree",
        "tests passed degree",
        given(
            tests=lambda rng, m, n, k: rng.uniform(-2, 2, (m + 8, 2)).round(2),
            passed=lambda rng, m, n, k: labels(rng, m + 8, n, k),
            degree=cycle(1, 2, 2, 1, 3, 1, 2),
        ),
        accuracyAtDegree,
    ),
    drill(
        "relativeError",
        "ours reference",
        given(ours=column, reference=column),
        lambda p: np.linalg.norm(p.ours - p.reference) / np.linalg.norm(p.reference),
        notRelative=lambda p: np.linalg.norm(p.ours - p.reference),
    ),
    drill(
        "sklearnC",
        "strength",
        given(strength=cycle(1, 10, 0.5, 0, 100)),
        lambda p: 1 / p.strength if p.strength else np.inf,
        notReciprocal=lambda p: p.strength,
    ),
    drill(
        "interceptGap",
        "weights strength rows",
        given(weights=column, strength=cycle(1, 10, 0.5), rows=cycle(118, 20)),
        lambda p: p.strength * p.weights[0] ** 2 / (2 * p.rows),
    ),
    drill(
        "validationError",
        "weights rows actual strength",
        given(
            weights=lambda rng, m, n, k: column(rng, n + 1, n, k),
            rows=lambda *a: addIntercept(features(*a)),
            actual=column,
            strength=cycle(3, 10),
        ),
        lambda p: linearCost(p.rows, p.actual, p.weights)[0],
        noHalf=lambda p: 2 * linearCost(p.rows, p.actual, p.weights)[0],
        errorWithPenalty=lambda p: linearCost(p.rows, p.actual, p.weights, p.strength)[0],
    ),
    drill(
        "scaleHeldOut",
        "train held",
        given(train=features, held=features),
        lambda p: scaledBy(p.train, p.held),
        leak=lambda p: scaledBy(np.vstack([p.train, p.held]), p.held),
        ownScale=lambda p: scaledBy(p.held, p.held),
    ),
    drill(
        "foldSpread",
        "errors",
        given(errors=lambda rng, m, n, k: rng.integers(10, 99, (m, n + 2)) / 100),
        lambda p: p.errors.argmin(axis=0),
        wrongAxis=lambda p: p.errors.argmin(axis=1),
    ),
    drill(
        "predictOneVsAll",
        "all_theta pixels",
        given(
            all_theta=lambda rng, m, n, k: rng.normal(0, [3] + [1] * n, (4, n + 1)).round(2),
            pixels=features,
        ),
        lambda p: predictOneVsAll(p.all_theta, p.pixels),
        onesForgotten=lambda p: predictOneVsAll(spareIntercept(p.all_theta.T).T, p.pixels),
        wrongAxis=lambda p: (addIntercept(p.pixels) @ p.all_theta.T).argmax(axis=0),
    ),
    drill(
        "confusionMatrix",
        "actual predicted size",
        given(actual=digits, predicted=digits, size=cycle(3, 4)),
        lambda p: confusion(p.actual, p.predicted, p.size),
        countedOnce=lambda p: confusion(p.actual, p.predicted, p.size) > 0,
        rowsForColumns=lambda p: confusion(p.predicted, p.actual, p.size),
    ),
    drill(
        "classRecall",
        "counts",
        given(counts=lambda rng, m, n, k: rng.integers(1, 9, (n + 1, n + 1))),
        lambda p: p.counts.diagonal() / p.counts.sum(axis=1),
        wrongAxis=lambda p: p.counts.diagonal() / p.counts.sum(axis=0),
    ),
    drill(
        "hessian",
        "theta X",
        classification,
        lambda p: hessian(p.X, p.theta),
        noMean=lambda p: p.m * hessian(p.X, p.theta),
        noWeights=lambda p: p.X.T @ p.X / p.m,
    ),
    drill(
        "newtonStep",
        "point grad H",
        given(
            None,
            **dict.fromkeys(["point", "grad"], lambda rng, m, n, k: column(rng, n + 1, n, k)),
            H=lambda *a: gram(addIntercept(features(*a))),
        ),
        lambda p: p.point - np.linalg.solve(p.H, p.grad),
        timesHessian=lambda p: p.point - p.H @ p.grad,
        uphill=lambda p: p.point + np.linalg.solve(p.H, p.grad),
    ),
    drill(
        "newtonError",
        "start steps",
        given(start=cycle(1.7, 0.0, 2.5), steps=cycle(1, 2, 3, 0)),
        lambda p: abs(
            reduce(lambda t, _: t - 1 + 2 * math.exp(-t), range(p.steps), p.start) - math.log(2)
        ),
    ),
    drill(
        "oneHot",
        "codes size",
        given(codes=digits, size=cycle(3, 4)),
        lambda p: np.eye(p.size)[p.codes, 1:],
        baselineKept=lambda p: np.eye(p.size)[p.codes],
    ),
    drill(
        "precision",
        "predicted actual",
        given(
            predicted=lambda *a: digits(*a) % 2 | (np.arange(3 * a[1]) == 0),
            actual=lambda *a: digits(*a) // 2 | (np.arange(3 * a[1]) == 1),
        ),
        lambda p: classificationScores(p.actual, p.predicted, 2)["precision"],
        recallInstead=lambda p: classificationScores(p.actual, p.predicted, 2)["recall"],
        accuracyInstead=lambda p: np.mean(p.predicted == p.actual),
    ),
    drill(
        "cheapestThreshold",
        "probability actual miss_cost",
        given(
            probability=lambda *a: column(*a) / 8, actual=labels, miss_cost=cycle(0.37, 5.3, 1.13)
        ),
        lambda p: min(
            sorted(p.probability),
            key=lambda t: np.where(p.probability >= t, 1 - p.actual, p.miss_cost * p.actual).sum(),
        ),
    ),
]
