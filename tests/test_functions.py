"""The course's functions against algebra, and on the inputs that learners trip over."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

import mlcourse as ml
from mlcourse.core import notices

A, a = [[1, 0], [1, 1], [1, 2]], [1, 3, 5]
L, labels = ml.addIntercept([-2, -1, 0, 1, 2]), [0, 1, 0, 1, 1]
rngs = st.integers(0, 10**6).map(np.random.default_rng)


@given(rngs, st.integers(1, 9), st.integers(1, 5), st.floats(0, 20))
def test_gradients_match_finite_differences(rng, m, n, lam):
    X, y = ml.addIntercept(rng.normal(size=(m, n))), rng.integers(0, 2, m)
    theta = rng.normal(size=n + 1)
    for f in (
        lambda t: ml.linearRegCostFunction(X, y, t, lam),
        lambda t: ml.costFunctionReg(t, X, y, lam),
        lambda t: ml.costFunction(t, X, y),
    ):
        assert_allclose(f(theta)[1], approx_fprime(theta, lambda t, f=f: f(t)[0]), atol=1e-5)
        assert ml.checkGradient(f, theta) < 1e-6


@given(st.floats(-800, 800), st.sampled_from([0, 1]))
def test_sigmoid_and_loss_are_accurate_at_any_score(z, y):
    assert_allclose(ml.sigmoid(z), expit(z), 1e-14, 1e-300)
    J, grad = ml.costFunction([z], [[1]], [y])
    assert_allclose(J, -log_expit(z if y else -z), 1e-14, 1e-300)
    assert_allclose(grad, -expit(-z) if y else expit(z), 1e-14, 1e-300)


def test_extreme_scores():
    assert_array_equal(ml.sigmoid([-np.inf, -800, 800, np.inf]), [0, 0, 1, 1])
    assert_array_equal(ml.sigmoid([[0, 0], [0, 0]]), np.full((2, 2), 0.5), strict=True)
    assert_allclose(ml.costFunction([40], [[1]], [1])[0], 4.248354e-18, 1e-6)
    assert ml.costFunction([800], [[1], [-1]], [0, 1])[0] == 800


def test_the_intercept_alone_escapes_the_penalty():
    J, grad = ml.costFunctionReg([2, 0], L, labels, 5)
    assert_allclose([J, *grad], [0.926928, 0.280797, -0.4], 1e-5)
    assert_allclose(ml.computeCost(A, a, [1, 2], 3), 3 * 2**2 / 6)


def test_descent_updates_together_and_logs_after_the_step():
    theta, history = ml.gradientDescent(A, a, [0, 0], 0.1, 1)
    assert_allclose(theta, [0.3, 13 / 30])
    assert_allclose(history, [np.mean((A @ theta - a) ** 2) / 2])


def test_logistic_descent_reaches_scikit_learns_default():
    theta, _ = ml.logisticGradientDescent(L, labels, [0, 0], 1, 500, lam=1)
    assert_allclose(theta, [0.483231, 0.633026], atol=1e-3)


def test_divergence_is_flagged_with_the_limit():
    with pytest.warns(ml.ConvergenceWarning, match=r"diverged.*below 0\.8377") as caught:
        _, history = ml.gradientDescent(A, a, [0, 0], 1, 10)
    assert_allclose(history[[0, -1]], [11.2037, 4062], 1e-3)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("alpha", [0.84, 1, 1e100, 1e308])
def test_divergence_stops_with_finite_results(alpha):
    with pytest.warns(ml.ConvergenceWarning, match="diverged"):
        theta, history = ml.gradientDescent(A, a, [0, 0], alpha, 10**6)
    assert len(history) < 1000
    assert np.isfinite([*theta, *history]).all()


def test_a_bouncing_logistic_descent_is_flagged():
    X, y = ml.loadData(ml.dataset("admissions"))
    with pytest.warns(ml.ConvergenceWarning, match="featureNormalize"):
        ml.logisticGradientDescent(ml.addIntercept(X), y, np.zeros(3), 0.01, 300)


@pytest.mark.parametrize("start", [[0, 0], [0.1, 0.7], [0.1 + 1e-16, 0.7]])
def test_rounding_at_an_exact_fit_is_not_divergence(start):
    theta, history = ml.gradientDescent(A, [0.1, 0.8, 1.5], start, 0.83, 4000)
    assert len(history) == 4000
    assert_allclose(theta, [0.1, 0.7])


def test_only_long_loops_show_progress(capsys, monkeypatch):
    quiet, _ = ml.gradientDescent(A, a, [0, 0], 0.1, 20)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(notices, "PATIENCE", -1)
    assert_array_equal(ml.gradientDescent(A, a, [0, 0], 0.1, 20)[0], quiet)
    assert "Descending" in capsys.readouterr().err


def test_normalising():
    X_norm, mu, sigma = ml.featureNormalize([1, 2, 3])
    theta = ml.normalEqn(ml.addIntercept(X_norm), [10, 20, 30])
    assert sigma == 1
    assert_allclose(ml.addIntercept((4 - mu) / sigma) @ theta, 40)
    assert_array_equal(ml.featureNormalize([[1, 10], [3, 30]])[1], [2, 20])


@pytest.mark.parametrize("value", [1, 0.1, 0])
def test_a_constant_column_becomes_zeros(value):
    with pytest.warns(ml.DataWarning, match="Column 0 .* constant"):
        X_norm, _, sigma = ml.featureNormalize([[value, 2], [value, 4], [value, 6]])
    assert_array_equal(X_norm, [[0, -1], [0, 0], [0, 1]])
    assert_array_equal(sigma, [1, 2])


def test_a_singular_normal_equation_gives_the_shortest_theta():
    with pytest.warns(ml.DataWarning, match="rank 2.*columns 1, 2 "):
        theta = ml.normalEqn([[1, 1, 2], [1, 2, 4], [1, 3, 6]], [5, 10, 15])
    assert_allclose(theta, [0, 1, 2], atol=1e-12)


@given(rngs, st.sampled_from([2, 5, 30, 900]), st.booleans())
def test_dependent_columns_agree_with_the_pseudo_inverse(rng, m, ones):
    X, y = rng.normal(3, 2, (m, 4)), rng.normal(size=m)
    X = np.column_stack([np.ones(m) if ones else y**2, X, X[:, 0] - 2 * X[:, 1], np.full(m, 0.1)])
    with pytest.warns(ml.DataWarning, match="linearly dependent"):
        assert_allclose(ml.normalEqn(X, y), np.linalg.pinv(X, 1e-12) @ y, atol=1e-8)


@given(rngs, st.sampled_from([3, 50, 3000]), st.floats(1e-3, 1e3))
def test_the_regularised_normal_equation_is_ridge(rng, m, lam):
    X, y = rng.normal(5, 3, (m, 4)), rng.normal(size=m)
    ridge = Ridge(lam, solver="svd").fit(X, y)
    assert_allclose(
        ml.normalEqn(ml.addIntercept(X), y, lam), [ridge.intercept_, *ridge.coef_], 1e-7
    )


@given(rngs, st.integers(2, 8))
def test_gauss_jordan(rng, n):
    rows, columns = 10.0 ** rng.integers(-9, 9, (2, n))
    M = rng.normal(size=(n, n))
    inverse = ml.gaussJordanInverse(M * rows[:, None] * columns)
    assert_allclose(inverse * columns[:, None] * rows, np.linalg.inv(M), 1e-5, 1e-8)
    thin = rng.integers(-9, 9, (n, n - 1)) / 10
    with pytest.raises(ValueError, match="singular"):
        ml.gaussJordanInverse(thin @ rng.normal(size=(n - 1, n)))


def test_gauss_jordan_swaps_rows():
    assert_array_equal(ml.gaussJordanInverse([[0, 2], [4, 0]]), [[0, 0.25], [0.5, 0]])


@given(rngs, st.integers(1, 7))
def test_map_feature_has_scikit_learns_columns(rng, degree):
    X = rng.normal(size=(4, 2))
    assert_allclose(ml.mapFeature(*X.T, degree), PolynomialFeatures(degree).fit_transform(X))


def test_map_feature_on_integers():
    assert_array_equal(ml.mapFeature(2, 3, 2), [[1, 2, 3, 4, 6, 9]])
    assert_allclose(ml.mapFeature([10**4], [1])[0, 21], 1e24)


def test_predict_cuts_the_probability_and_gives_ties_to_one():
    assert_array_equal(ml.predict([0, 1], [[1, 0.25], [1, 0], [1, -1e-30]]), [1, 1, 0])
    assert_array_equal(ml.predict([0, 1], [1, 0.25]), [1])
