"""fitLogistic and fitLinear beside their peers, to the same optimum."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from timeit import timeit
from typing import Any

import numpy as np
import pandas as pd
from glum import GeneralizedLinearRegressor
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

import mlcourse as ml
from mlcourse.core.arrays import Array

from .timing import Result, best_time

FORMS: dict[str, Callable[[Array], Any]] = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "DataFrame": lambda X: pd.DataFrame({f"x{j}": column for j, column in enumerate(X.T)}),
    "float32": lambda X: X.astype(np.float32),
}
SHAPES = [(10_000, 20), (1_000_000, 50), (50_000, 400)]
OTHER_SHAPES = [(1000, 10), (3000, 100), (200_000, 5), (100_000, 100), (5000, 1000), (200, 5000)]


def synthetic(m: int, n: int, raw: bool) -> tuple[Array, Array, Array]:
    """Features, labels and numeric targets. Raw columns are correlated, offset and unscaled."""
    rng = np.random.default_rng([m, n])
    X = rng.standard_normal((m, n))
    z = X @ rng.standard_normal(n) * 2 / np.sqrt(n)
    if raw:
        X += rng.standard_normal((m, 1)) + rng.uniform(-5, 5, n)
        X *= np.geomspace(0.1, 100, n)
    return X, (rng.random(m) < expit(z)).astype(float), z + rng.standard_normal(m)


def cases(logistic: bool) -> Iterator[tuple[str, Any, Array]]:
    """Each case's name, X and y."""
    X, y = ml.loadData(ml.dataset("admissions" if logistic else "houses"))
    yield f"{'admissions' if logistic else 'houses'}, {len(X)} × 2", X, y
    if logistic:
        X, y = ml.loadData(ml.dataset("microchips"))
        yield "microchips, 118 × 27", ml.mapFeature(X[:, 0], X[:, 1])[:, 1:], y
    for m, n in SHAPES + OTHER_SHAPES:
        for raw in (False, True):
            X, labels, numbers = synthetic(m, n, raw)
            for form in FORMS if (m, n) in SHAPES else ["C"]:
                name = f"{m:,} × {n}, {'raw' if raw else 'scaled'}, {form}"
                yield name, FORMS[form](X), labels if logistic else numbers


def peers(logistic: bool, m: int, n: int) -> dict[str, list[tuple[Any, float]]]:
    """For each peer, its models from the loosest tolerance to the tightest, with their lambda."""
    if not logistic:
        return {"Ridge": [(Ridge(1), 1)], "LinearRegression": [(LinearRegression(), 0)]}
    tolerances = [10.0**-k for k in range(3, 9)]
    found = {
        solver: [
            (LogisticRegression(solver=solver, tol=t, max_iter=limit), 1.0) for t in tolerances
        ]
        for solver, limit in [("newton-cholesky", 20), ("lbfgs", 50 if m * n > 10**7 else 300)]
    }
    glum = partial(GeneralizedLinearRegressor, family="binomial", alpha=1 / m, l1_ratio=0)
    found["glum"] = [(glum(gradient_tol=t, max_iter=20), 1) for t in tolerances]
    # With thousands of columns the two Newton peers take many seconds, and are never fastest.
    return found if n <= 1000 else {"lbfgs": found["lbfgs"]}


def compare(logistic: bool, name: str, X: Any, y: Array, fit: Any = None) -> Result:
    """Time us and every peer that reaches the optimum, and keep the closest rival."""
    A = ml.addIntercept(X)
    fit = fit or (ml.fitLogistic if logistic else ml.fitLinear)

    def cost(theta: Array, lam: float) -> float:
        return (
            ml.costFunctionReg(theta, A, y, lam)[0]
            if logistic
            else ml.computeCost(A, y, theta, lam)
        )

    rows: list[Result] = []
    near: list[Result] = []
    ours = cache(lambda lam: best_time(partial(fit, X, y, lam), 1.2))
    for peer, models in peers(logistic, *X.shape).items():
        lam = models[0][1]
        best = cost(fit(X, y, lam).theta, lam)
        for model, _ in models:
            seconds = timeit(partial(model.fit, X, y), number=1)
            theirs = cost(np.append(model.intercept_, model.coef_), lam)
            if best > theirs * (1 + 1e-9) + 1e-20:
                raise SystemExit(f"{name}: {peer} found a lower cost, {theirs} against {best}.")
            if logistic and any(seconds > 2 * row.theirs + 0.3 for row in rows):
                break  # it is already the slower peer, and a tighter tolerance takes longer
            if theirs <= best * (1 + 1e-8) + 1e-20:
                rows.append(Result(name, ours(lam), peer, best_time(partial(model.fit, X, y))))
                break
            near.append(Result(name, ours(lam), f"{peer}*", seconds))
            if np.max(getattr(model, "n_iter_", 0) or 0) >= (getattr(model, "max_iter", 0) or 0):
                break  # a tighter tolerance cannot help
    plain, weights = np.asarray(X, float), np.ones(X.shape[1])
    narrow = plain if len(plain) > len(weights) else plain.T
    bound = best_time(lambda: plain @ weights if logistic else narrow.T @ narrow, 0.1)
    return min(rows or near[-1:], key=lambda row: row.theirs / row.ours)._replace(bound=bound)


def run(logistic: bool) -> Iterator[Result]:
    """Every case."""
    return (compare(logistic, *case) for case in cases(logistic))
