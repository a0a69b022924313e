"""Values computed by GNU Octave 7.3 from the course's files, and NIST's certified values."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlcourse as ml


@pytest.fixture
def load(shared):
    return lambda name: ml.loadData(shared / "course" / f"{name}.txt")


def test_ex1data1(load):
    X, y = load("ex1data1")
    X = ml.addIntercept(X)
    assert_allclose(ml.computeCost(X, y, [0, 0]), 32.07273388)
    assert_allclose(ml.computeCost(X, y, [-1, 2]), 54.24245508)
    assert_allclose(ml.gradientDescent(X, y, [0, 0], 0.01, 1500)[0], [-3.630291439, 1.16636235])
    theta, history = ml.gradientDescent(X, y, [0, 0], 0.01, 1500, 100)
    assert_allclose(theta, [-3.071242983, 1.096452997])
    assert len(history) == 1500
    assert_allclose(history[-1], (np.sum((X @ theta - y) ** 2) + 100 * theta[1] ** 2) / (2 * 97))
    assert_allclose(ml.normalEqn(X, y), [-3.895780878, 1.193033644])
    assert_allclose(ml.normalEqn(X, y, 100), [-3.262696261, 1.115447843])


def test_ex1data2(load):
    X, y = load("ex1data2")
    X_norm, mu, sigma = ml.featureNormalize(X)
    assert_allclose(mu, [2000.680851, 3.170212766])
    assert_allclose(sigma, [794.7023535, 0.7609818868])
    theta, _ = ml.gradientDescent(ml.addIntercept(X_norm), y, np.zeros(3), 0.01, 400)
    assert_allclose(theta, [334302.064, 100087.116, 3673.548451])
    theta = ml.normalEqn(ml.addIntercept(X), y)
    assert_allclose(theta, [89597.90954, 139.210674, -8738.019112])
    assert_allclose(theta @ [1, 1650, 3], 293081.4643)


def test_ex2data1(load):
    X, y = load("ex2data1")
    X = ml.addIntercept(X)
    J, grad = ml.costFunction([0, 0, 0], X, y)
    assert_allclose([J, *grad], [0.6931471806, -0.1, -12.00921659, -11.26284221])
    J, grad = ml.costFunction([-24, 0.2, 0.2], X, y)
    assert_allclose([J, *grad], [0.2183301938, 0.0429029949, 2.566234116, 2.646797371])
    theta, J, flag = ml.fminunc(lambda t: ml.costFunction(t, X, y), np.zeros(3))
    assert_allclose(theta, [-25.1613335666, 0.206231713294, 0.201471600442], 1e-6)
    assert_allclose(J, 0.203497701589, 1e-10)
    assert flag == 1
    assert_allclose(ml.sigmoid(theta @ [1, 45, 85]), 0.77629069, 1e-6)
    assert np.sum(ml.predict(theta, X) == y) == 89


def test_ex2data2_cost(load):
    X, y = load("ex2data2")
    J, grad = ml.costFunctionReg(np.ones(28), ml.mapFeature(*X.T), y, 10)
    assert_allclose([J, *grad[:3]], [3.164509332, 0.3460450737, 0.1613519193, 0.1947957556])


@pytest.mark.parametrize(
    "lam, cost, right",
    [(1, 0.529002729713, 98), (10, 0.648215701446, 88), (100, 0.686483833873, 72),
     (0, 0.219290401394, 105)],
)  # fmt: skip
def test_ex2data2_optimum(load, lam, cost, right):
    X, y = load("ex2data2")
    X = ml.mapFeature(*X.T)
    theta, J, flag = ml.fminunc(lambda t: ml.costFunctionReg(t, X, y, lam), np.zeros(28), 5000)
    assert (flag, np.sum(ml.predict(theta, X) == y)) == (1, right)
    assert_allclose(J, cost, 1e-9)
    if lam == 1:
        assert_allclose(theta[:3], [1.2727395, 0.6252718, 1.1810887], 1e-6)
    if lam == 0:
        assert_allclose(np.linalg.norm(theta), 9817, 1e-3)


@pytest.mark.parametrize("max_iter", [50, 200, 300])
def test_the_flat_valley_of_ex2data2_is_not_called_a_minimum(load, max_iter):
    X, y = load("ex2data2")
    X = ml.mapFeature(*X.T)
    with pytest.warns(ml.ConvergenceWarning, match="iterations"):
        assert ml.fminunc(lambda t: ml.costFunction(t, X, y), np.zeros(28), max_iter)[2] == 0


# One digit below the best of scikit-learn, statsmodels and lstsq; all three get none on Filip.
DIGITS = {"Norris": 12, "Longley": 12.8, "Filip": 7, "Wampler1": 8.6, "Wampler3": 8.6,
          "Wampler5": 4.9}  # fmt: skip


@pytest.mark.parametrize("name", DIGITS)
def test_nist(nist, name):
    X, y, certified = nist(name)
    assert_allclose(ml.normalEqn(ml.addIntercept(X), y), certified, 10 ** -DIGITS[name])
