"""The sweep, the reader, the estimators and the course's functions."""

import csv
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit

import mlcourse as ml
from mlcourse import estimators
from mlcourse.core.arrays import Array

from .fits import compare, synthetic
from .timing import Result, best_time


def sweeps() -> Iterator[Result]:
    """20 lambdas on 5 folds. The peer gets the loosest tolerance that matches our scores."""
    X, y = ml.loadData(ml.dataset("microchips"))
    cases = [("microchips, 118 × 27", ml.mapFeature(X[:, 0], X[:, 1])[:, 1:], y)]
    for m, n, raw in [(10_000, 20, False), (10_000, 20, True), (100_000, 50, False)]:
        cases.append((f"{m:,} × {n}, {'raw' if raw else 'scaled'}", *synthetic(m, n, raw)[:2]))
    lams = np.geomspace(100, 0.01, 20)
    for name, X, y in cases:
        fold, rivals = ml.kFolds(y, 5, stratify=True), []
        A, held = ml.addIntercept(X[fold != 0]), y[fold != 0]
        best = np.array([ml.fitLogistic(A[:, 1:], held, lam).cost for lam in lams])
        for solver in ("lbfgs", "newton-cholesky"):
            for tol in 10.0 ** -np.arange(3, 9):
                peer = LogisticRegressionCV(
                    Cs=1 / lams, cv=PredefinedSplit(fold), solver=solver, tol=tol, refit=False,
                    scoring="neg_log_loss", l1_ratios=(0,), use_legacy_attributes=False,
                ).fit(X, y)  # fmt: skip
                path = np.roll(peer.coefs_paths_[0].reshape(len(lams), -1), 1, axis=1)
                costs = [
                    ml.costFunctionReg(t, A, held, lam)[0]
                    for t, lam in zip(path, lams, strict=True)
                ]
                if (costs <= best * (1 + 1e-8)).all():
                    rivals.append((best_time(partial(peer.fit, X, y)), solver))
                    break
                if peer.n_iter_.max() >= peer.max_iter:
                    break
        ours = best_time(partial(ml.crossValidate, X, y, lams, logistic=True))
        yield Result(name, ours, *min(rivals)[::-1])


def files() -> Iterator[tuple[str, pd.DataFrame, dict[str, Any]]]:
    """Clean tables, and how each is saved."""
    rng, m = np.random.default_rng(0), 10**6

    def table(m: int, n: int, labels: Any = (0, 1)) -> pd.DataFrame:
        frame = pd.DataFrame(rng.normal(size=(m, n)).round(6)).add_prefix("x")
        return frame.assign(y=rng.choice(labels, m))

    yield "1,000,000 × 2, 0/1 labels", table(m, 2), {}
    yield "1,000,000 × 10, 0/1 labels", table(m, 10), {}
    yield "1,000,000 × 10, Windows line ends", table(m, 10), {"lineterminator": "\r\n"}
    yield "1,000,000 × 3, text labels", table(m, 3, ["否", "是"]), {}
    named = table(m, 2).set_axis([f"name {i}" for i in range(m)]).reset_index(names="name")
    yield "1,000,000 × 2, and quoted names", named, {"quoting": csv.QUOTE_NONNUMERIC}
    yield "200 × 5,000", table(200, 5000), {}


def loading() -> Iterator[Result]:
    """readData beside pandas' parser, which it calls."""
    with tempfile.TemporaryDirectory() as folder:
        for name, frame, options in files():
            frame.to_csv(path := Path(folder, "rows.csv"), index=False, **options)
            ours, theirs = (best_time(partial(f, path), 2.5) for f in (ml.readData, pd.read_csv))
            yield Result(case=name, ours=ours, rival="read_csv", theirs=theirs)


def wrapped() -> Iterator[Result]:
    """The scikit-learn estimators, against the same peers as the functions."""
    for m, n in [(100, 2), (10_000, 20), (1_000_000, 50)]:
        X, labels, numbers = synthetic(m, n, raw=False)
        for logistic, model in [
            (True, estimators.LogisticRegression),
            (False, estimators.LinearRegression),
        ]:

            def fit(X: Any, y: Array, lam: float, model: Any = model) -> Any:
                return model(lam).fit(X, y).model_

            yield compare(
                logistic, f"{model.__name__}, {m:,} × {n}", X, labels if logistic else numbers, fit
            )


def bare_cost(theta: Array, X: Array, y: Array) -> tuple[float, Array]:
    """costFunctionReg at lambda = 1 as the course writes it, with no checks."""
    h, rest = 1 / (1 + np.exp(-X @ theta)), np.append(0, theta[1:])
    J = rest @ rest / 2 - y @ np.log(h) - (1 - y) @ np.log(1 - h)
    return float(J) / len(y), (X.T @ (h - y) + rest) / len(y)


def bare_descent(X: Array, y: Array, steps: int) -> list[Any]:
    """gradientDescent with no checks."""
    theta, history = np.zeros(X.shape[1]), []
    for _ in range(steps):
        theta = theta - 0.01 / len(y) * (X.T @ (X @ theta - y))
        history.append(np.sum((X @ theta - y) ** 2) / (2 * len(y)))
    return history


def bare_map(x1: Array, x2: Array) -> Array:
    """mapFeature with no checks."""
    return np.column_stack([x1 ** (i - j) * x2**j for i in range(7) for j in range(i + 1)])


def bare_plot(X: Array, y: Array, theta: Array | None) -> None:
    """The course's scatter plot, and its contour on a 50 by 50 grid."""
    plt.plot(*X[y == 1, 1:3].T, "+", *X[y == 0, 1:3].T, "o")
    if theta is not None:
        u, v = np.meshgrid(*[np.linspace(-3, 3, 50)] * 2)
        plt.contour(u, v, (bare_map(u.ravel(), v.ravel()) @ theta).reshape(u.shape), [0])


def drawn(plot: Callable[[], object]) -> None:
    """Make a figure and render it."""
    plot()
    plt.gcf().canvas.draw()
    plt.close()


def course() -> Iterator[Result]:
    """What input checks and care for accuracy cost, beside the bare formula."""
    plt.switch_backend("agg")
    for m in (100, 100_000):
        points, y, _ = synthetic(m, 2, raw=False)
        x1, x2 = points.T / 3
        X, theta = ml.mapFeature(x1, x2), np.linspace(-0.1, 0.1, 28)
        ours, bare = partial(ml.costFunctionReg, X=X, y=y, lam=1), partial(bare_cost, X=X, y=y)
        solve: Any = partial(minimize, bare, 0 * theta, jac=True, method="BFGS", tol=1e-8)
        pairs: dict[str, Any] = {
            "costFunctionReg": (partial(ours, theta), partial(bare, theta)),
            "gradientDescent": (
                partial(ml.gradientDescent, X, y, 0 * theta, 0.01, 200),
                partial(bare_descent, X, y, 200),
            ),
            "mapFeature": (partial(ml.mapFeature, x1, x2), partial(bare_map, x1, x2)),
            "fminunc": (partial(ml.fminunc, ours, 0 * theta), solve),
            "plotData": (
                partial(drawn, partial(ml.plotData, X[:, 1:3], y)),
                partial(drawn, partial(bare_plot, X, y, None)),
            ),
            "plotDecisionBoundary": (
                partial(drawn, partial(ml.plotDecisionBoundary, theta, X, y)),
                partial(drawn, partial(bare_plot, X, y, theta)),
            ),
        }
        for name, (mine, plain) in pairs.items():
            yield Result(f"{name}, {m:,} rows", best_time(mine), "bare formula", best_time(plain))
