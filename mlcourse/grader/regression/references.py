"""The right answers, in NumPy alone."""

# They share no code with the chapters' functions, so each set is a check on the other, and the
# grader can run where SciPy cannot.

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array, spareIntercept

CostAndGradient = Callable[[Array, Array, Array, float], tuple[float, Array]]
NEWTON_STEPS = 30  # a penalised fit on a probe settles within ten


def addIntercept(X: Array) -> Array:
    """X after a column of ones."""
    return np.column_stack([np.ones(len(X)), X])


def featureNormalize(X: Array) -> tuple[Array, Array, Array]:
    """Standardised columns, mu and sigma; a constant column becomes zeros."""
    mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
    sigma[sigma == 0] = 1
    return (X - mu) / sigma, mu, sigma


def linearCost(X: Array, y: Array, theta: Array, lam: float = 0) -> tuple[float, Array]:
    """Half the mean squared error with its penalty, and the gradient."""
    error, rest, m = X @ theta - y, spareIntercept(theta), len(y)
    return float(error @ error + lam * rest @ rest) / (2 * m), (X.T @ error + lam * rest) / m


def sigmoid(z: Any) -> Array:
    """1 / (1 + exp(-z))."""
    return np.exp(-np.logaddexp(0, np.negative(z)))


def logisticCost(X: Array, y: Array, theta: Array, lam: float = 0) -> tuple[float, Array]:
    """The cross-entropy with its penalty, and the gradient."""
    z, rest, m = X @ theta, spareIntercept(theta), len(y)
    total = np.logaddexp(0, np.where(y == 1, -z, z)).sum()
    return (total + lam * rest @ rest / 2) / m, (X.T @ (sigmoid(z) - y) + lam * rest) / m


def descent(
    cost: CostAndGradient, X: Array, y: Array, theta: Array, alpha: float, steps: int, lam: float
) -> tuple[Array, Array]:
    """Theta after some steps, and the cost after each."""
    history = []
    for _ in range(steps):
        theta = theta - alpha * cost(X, y, theta, lam)[1]
        history.append(cost(X, y, theta, lam)[0])
    return theta, np.array(history)


def penaltyMatrix(n: int) -> Array:
    """The identity, but for the intercept."""
    return np.diag(spareIntercept(np.ones(n)))


def normalEqn(X: Array, y: Array, lam: float = 0) -> Array:
    """The shortest least-squares theta, with the penalty as extra rows."""
    n = X.shape[1]
    rows = np.vstack([X, lam**0.5 * penaltyMatrix(n)])
    return np.linalg.lstsq(rows, np.append(y, np.zeros(n)))[0]


def hessian(X: Array, theta: Array) -> Array:
    """The second derivatives of the cross-entropy."""
    h = sigmoid(X @ theta)
    return X.T * (h * (1 - h)) @ X / len(X)


def logisticOptimum(X: Array, y: Array, lam: float) -> Array:
    """The minimum of logisticCost, by Newton's method."""
    theta = np.zeros(X.shape[1])
    for _ in range(NEWTON_STEPS):
        H = hessian(X, theta) + lam / len(y) * penaltyMatrix(len(theta))
        theta = theta - np.linalg.solve(H, logisticCost(X, y, theta, lam)[1])
    return theta


def mapFeature(x1: Any, x2: Any, degree: int = 6) -> Array:
    """The course's columns of products."""
    x1, x2 = np.asarray(x1, float), np.asarray(x2, float)
    return np.column_stack([x1 ** (i - j) * x2**j for i in range(degree + 1) for j in range(i + 1)])


def predict(theta: Array, X: Array) -> Array:
    """1 where the score is not negative."""
    return np.where(X @ theta >= 0, 1.0, 0.0)


def predictOneVsAll(all_theta: Array, X: Array) -> Array:
    """The class with the highest score."""
    return (addIntercept(X) @ all_theta.T).argmax(axis=1)
