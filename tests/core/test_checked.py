"""Every form of an argument gives one answer, and a bad one gives an error that names it."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")

X, y, theta = np.array([[1, -2], [1, 0], [1, 1], [1, 3]]), np.array([0, 1, 0, 1]), np.array([1, 2])
CALLS = {
    "computeCost": lambda X, y, t, lam=1: ml.computeCost(X, y, t, lam),
    "linearRegCostFunction": lambda X, y, t, lam=1: ml.linearRegCostFunction(X, y, t, lam),
    "gradientDescent": lambda X, y, t, lam=1: ml.gradientDescent(X, y, t, 0.01, 3, lam),
    "logisticDescent": lambda X, y, t, lam=1: ml.logisticGradientDescent(X, y, t, 0.01, 3, lam),
    "costFunctionReg": lambda X, y, t, lam=1: ml.costFunctionReg(t, X, y, lam),
    "normalEqn": lambda X, y, t, lam=1: ml.normalEqn(X, y, lam),
}


def frozen(array):
    array = array.astype(float)
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    "table, vector",
    [
        (np.ndarray.tolist, np.ndarray.tolist),
        (pd.DataFrame, pd.Series),
        (pd.DataFrame, pd.DataFrame),
        (np.matrix, np.matrix),
        (np.asfortranarray, lambda v: v[:, None]),
        (np.float32, lambda v: v[None].astype(np.uint8)),
        (frozen, frozen),
    ],
)
def test_forms_agree(name, table, vector):
    got, want = CALLS[name](table(X), vector(y), vector(theta)), CALLS[name](X * 1.0, y, theta)
    assert_allclose(np.r_[got], np.r_[want], 1e-13)


def test_a_column_of_labels_does_not_broadcast():
    assert ml.computeCost([[1, 0], [1, 1], [1, 2]], [[1], [3], [5]], [1, 2]) == 0


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    "args, words",
    [
        ((X, y[:3], theta), "4 rows but y has 3"),
        ((X.T, y, theta), "transposed"),
        ((np.where(X == 3, np.nan, X), y, theta), r"X\[3, 1\] is NaN"),
        ((X, [0, np.inf, 0, 1], theta), r"y\[1\] is infinite"),
        ((np.ma.masked_equal(X, 3), y, theta), "NaN"),
        ((pd.DataFrame(X, dtype="Int64").replace(3, pd.NA), y, theta), "missing"),
        ((X[:0], y[:0], theta), "empty"),
        ((X, X, theta), "y must be a vector"),
        ((X * 1j, y, theta), "real numbers"),
        (([[1, 2], [1]], y, theta), "equal length"),
        ((scipy.sparse.csr_array(X), y, theta), "sparse"),
        ((X, y, theta, -1), "lam.*negative"),
        ((X, y, theta, np.nan), "lam"),
    ],
)
def test_bad_arguments(name, args, words):
    with pytest.raises(ValueError, match=words):
        CALLS[name](*args)


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: ml.costFunction(theta, X, y + 1), "0 or 1, but they are 1, 2"),
        (lambda: ml.costFunction(theta, X, y / 2), "0 or 1"),
        (lambda: ml.predict(theta, X[:, 1:]), "addIntercept"),
        (lambda: ml.computeCost(X[:, 1], y, theta), "addIntercept"),
        (lambda: ml.predict([1, 2], [[1, 2, 3]]), "3 columns but theta has 2.*left over"),
        (lambda: ml.gradientDescent(X, y, theta, 0, 5), "alpha must be positive"),
        (lambda: ml.gradientDescent(X, y, theta, 5, 0.01), "num_iters must be a whole"),
        (lambda: ml.mapFeature([1, 2], [1]), "X1 has 2"),
        (lambda: ml.mapFeature(1, 2, 500), "125,751 columns"),
        (lambda: ml.mapFeature(1e100, 2), "overflow"),
        (lambda: ml.sigmoid([0, np.nan]), "NaN"),
        (lambda: ml.sigmoid(np.nan), "NaN"),
        (lambda: ml.gaussJordanInverse(X), "square"),
        (lambda: ml.dataset("trucks"), "food_trucks"),
    ],
)
def test_errors_name_the_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_first_column_that_is_not_ones_is_computed_as_the_course_does():
    magic, labels, t = np.array([[8, 1, 6], [3, 5, 7], [4, 9, 2]]), [1, 0, 1], [-0.2, 0.1, 0.3]
    plain = ml.costFunctionReg(t, magic, labels, 0)
    with pytest.warns(ml.DataWarning, match="not all ones"):
        J, grad = ml.costFunctionReg(t, magic, labels, 3)
    assert_allclose([J - plain[0], *(grad - plain[1])], [0.05, 0, 0.1, 0.3])


def test_results_never_alias_arguments():
    start = np.zeros(2)
    ml.gradientDescent(X, y, start, 0.1, 0)[0][:] = 9
    assert_array_equal(start, 0)
