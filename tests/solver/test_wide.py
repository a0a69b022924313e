"""More columns than rows, against exact arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import mlcourse as ml

M, N = 10, 120
ABSURD = 9_999_999_999
CHANGES = {
    "plain": {},
    "timestamp": {20: 1.7e12 + 3e9 * np.sqrt(np.arange(M))},
    "millions too": {20: 1.7e12 + 3e9 * np.sqrt(np.arange(M)), 7: 1e6 * np.cos(np.arange(M))},
    "outlier": {11: np.where(np.arange(M) == 6, ABSURD, 0.5)},
    "outlier on top": {11: np.where(np.arange(M) == 0, ABSURD, 0.5)},
    "outliers": {11: np.where(np.arange(M) % 4 == 2, ABSURD, 0.5), 3: -1e9 * np.eye(M)[5]},
}


def exactRidge(X, y, lam):
    """The weights, from (X X' + lam I) a = y for the centred data, in fractions."""
    A, b = (np.vectorize(Fraction, otypes=[object])(values) for values in (X, y))
    A, b = A - A.sum(axis=0) / M, b - b.sum() / M
    system = np.c_[A @ A.T + lam * np.eye(M, dtype=int), b]
    for i in range(M):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return (system[:, -1] @ A).astype(float)


@pytest.mark.parametrize("changes", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("seed", range(3))
def test_huge_values_cost_the_other_columns_no_digits(changes, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(M, N)), rng.normal(size=M)
    for j, values in changes.items():
        X[:, j] += values
    for theta in (ml.fitLinear(X, y, 1).theta, ml.normalEqn(ml.addIntercept(X), y, 1)):
        assert_allclose(theta[1:], exactRidge(X, y, 1), rtol=0, atol=1e-11)


@pytest.mark.parametrize("m", [1, 2, 40])
def test_with_no_penalty_the_shortest_theta_comes_with_a_warning(m):
    rng = np.random.default_rng(m)
    X, y = rng.normal(size=(m, 50)), rng.normal(size=m)
    with pytest.warns(ml.DataWarning, match="more of them than rows"):
        model = ml.fitLinear(X, y)
    assert_allclose(model.predict(X), y)
    assert_allclose(model.theta[1:], np.linalg.pinv(X - X.mean(axis=0), 1e-12) @ y, atol=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_a_logistic_fit_reaches_its_optimum_despite_outliers(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(36, 40)), np.arange(36) % 2
    X[[3, 8, 20], [1, 7, 30]] = [1e11, -1e11, 1e10]
    model = ml.fitLogistic(X, y, 0.01)
    errors = expit(model.scores(X)) - y
    ordinary = np.delete(np.arange(40), [1, 7, 30])
    assert model.converged
    assert_allclose(errors @ X[:, ordinary], -0.01 * model.theta[1:][ordinary], atol=1e-5)


@pytest.mark.parametrize("scales", [1, np.geomspace(1e-3, 1e3, N)], ids=["even", "uneven"])
@pytest.mark.parametrize(
    "mixing",
    [np.eye(M)[[*range(M), 0]], np.eye(M)[[*range(M), 4, 4, 9]], np.vander(np.arange(M) / M, 4)],
    ids=["first twice", "repeats", "rank 4"],
)
def test_dependent_rows_are_averaged(mixing, scales):
    rng = np.random.default_rng(0)
    X, y = mixing @ rng.normal(size=(mixing.shape[1], N)) * scales, rng.normal(size=len(mixing))
    with pytest.warns(ml.DataWarning, match="more of them than rows"):
        weights = ml.fitLinear(X, y).theta[1:]
    shortest = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ y
    assert_allclose(weights, shortest, atol=1e-8 * np.abs(shortest).max())


def test_a_row_of_absurd_values_hides_no_small_feature():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(M, N)) / 10**5, rng.normal(size=M)
    X[4, :3] = ABSURD
    want = exactRidge(X, y, Fraction(1, 10**9))
    assert_allclose(ml.fitLinear(X, y, 1e-9).theta[4:], want[3:], rtol=1e-6)
