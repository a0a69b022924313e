"""Outliers, far origins, indicators and a forgotten intercept."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge

import mlcourse as ml
from mlcourse.solver.newton import LEAST_SAMPLE, solveLogistic
from mlcourse.solver.rows import Rows, sampled


@pytest.mark.parametrize("m, n", [(200, 1), (4000, 60), (60_000, 5)])
@pytest.mark.parametrize("huge", [1e6, 9999999999, 1e20, 1e38])
@pytest.mark.parametrize("lam", [0, 1])
def test_a_huge_value_on_its_own_side_changes_nothing(m, n, huge, lam):
    rng = np.random.default_rng(m)
    X = rng.normal(size=(m, n))
    y = rng.random(m) < expit(2 * X[:, 0])
    peer = LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cholesky", tol=1e-12)
    peer.fit(X[1:], y[1:])
    X[0, 0], y[0] = huge, 1
    best = ml.costFunctionReg([*peer.intercept_, *peer.coef_[0]], ml.addIntercept(X), y, lam)[0]
    model = ml.fitLogistic(X, y, lam)
    assert model.converged
    assert_allclose(
        [model.cost, ml.costFunctionReg(model.theta, ml.addIntercept(X), y, lam)[0]], best, 1e-9
    )


@pytest.mark.parametrize("m", [200, 60_000])
@pytest.mark.parametrize("huge", [9999999999, 1e38])
def test_a_huge_value_on_the_wrong_side_silences_its_column(m, huge):
    rng = np.random.default_rng(m)
    X = rng.normal(size=(m, 3))
    y = rng.random(m) < expit(X.sum(axis=1))
    X[0, 0], y[0] = huge, 0
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X[1:, 1:], y[1:])
    model = ml.fitLogistic(X, y)
    assert model.converged
    assert_allclose(model.theta, [*peer.intercept_, 0, *peer.coef_[0]], atol=1e-4)


@pytest.mark.parametrize("score", [12, 15, 20])
@pytest.mark.parametrize("lam", [0, 1])
def test_a_huge_value_in_the_sample_does_not_hide_its_column(score, lam):
    rng, m, huge = np.random.default_rng(0), 56_000, 1e13
    X = rng.normal(size=(m, 2))
    y = (rng.random(m) < expit(X.sum(axis=1))).astype(float)
    row = sampled(m, LEAST_SAMPLE)[0]
    X[row], y[row] = (huge, 0), 1
    peer = LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cholesky", tol=1e-12)
    others, labels = np.delete(X, row, axis=0), np.delete(y, row)
    # At this start only the huge value's column is wrong, and its row supplies the curvature.
    peer.fit(others[:, 1:], labels)
    start = np.array([*peer.intercept_, score / huge, *peer.coef_[0]])
    fit = solveLogistic(Rows(X, y), np.array([0.0, lam, lam]), start)
    peer.fit(others, labels)
    assert_allclose(fit.theta, [*peer.intercept_, *peer.coef_[0]], atol=1e-4)


@pytest.mark.parametrize("seed", [0, 1, 7])
def test_several_huge_values_do_not_stall_a_fit(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 110))
    y = rng.random(300) < expit(X.mean(axis=1))
    X[range(10), range(10)] = rng.choice([-1e12, 1e12], 10)
    model = ml.fitLogistic(X, y, lam=1)
    assert model.converged
    A = ml.addIntercept(X)
    for nudge in 1e-4 * np.eye(111):  # at a minimum, no parameter can do better alone
        for theta in (model.theta + nudge, model.theta - nudge):
            assert ml.costFunctionReg(theta, A, y, 1)[0] > model.cost


@pytest.mark.parametrize("m", [2100, 2500])
def test_two_huge_values_in_one_row_leave_a_linear_fit_at_its_optimum(m):
    rng = np.random.default_rng(m)
    X = rng.normal(size=(m, 100))
    y = X.sum(axis=1) + 3 * X[:, 0] + rng.normal(size=m)
    for huge in np.geomspace(1e5, 1e8, 40):
        X[0, :2] = huge, 1.7 * huge
        best = np.linalg.lstsq(ml.addIntercept(X), y)[0]
        assert_allclose(ml.fitLinear(X, y).theta, best, atol=1e-6)


@pytest.mark.parametrize(
    "x", [1.7e9 + np.arange(0, 86400, 600), 20240101 + np.arange(28), 1990 + np.arange(30)]
)
@pytest.mark.parametrize("degree", [3, 6])
@pytest.mark.parametrize("standardize", [False, True])
def test_powers_of_dates_and_times(x, degree, standardize):
    y = np.sin(5 * (x - x.mean()) / np.ptp(x))
    model = ml.fitLinear(x, y, degree=degree, standardize=standardize)
    later = x + 0.5
    assert_allclose(
        model.predict(later), np.polynomial.Polynomial.fit(x, y, degree)(later), atol=1e-7
    )


def test_indicators_are_not_squared():
    x, shop = np.random.default_rng(0).normal(size=60), np.arange(60) % 3
    X = np.c_[x, shop == 1, shop == 2]
    model = ml.fitLinear(X, x**2 + x * (shop == 2), degree=2)
    assert model.terms() == ["x1", "x2", "x3", "x1^2", "x1*x2", "x1*x3"]
    assert_allclose(model.theta, [0, 0, 0, 0, 1, 0, 1], atol=1e-9)


def test_a_series_is_matched_by_name():
    frame = pd.DataFrame({"area": [50, 60, 80, 90], "rooms": [1, 3, 2, 4]})
    model = ml.fitLinear(frame, 2 * frame.area + frame.rooms)
    assert_allclose(model.predict(pd.Series({"rooms": 2, "city": "x", "area": 70})), 142)
    with pytest.raises(ValueError, match="lacks the columns rooms"):
        model.predict(pd.Series({"size": 2, "area": 70}))


@pytest.mark.parametrize(
    "fit",
    [
        ml.normalEqn,
        lambda X, y: ml.gradientDescent(X, y, np.zeros(X.shape[1]), 1e-5, 1),
        lambda X, y: ml.logisticGradientDescent(X, y, np.zeros(X.shape[1]), 1e-5, 1),
        lambda X, y: ml.learningCurve(X, y, X, y),
        lambda X, y: ml.validationCurve(X, y, X, y, [0]),
    ],
)
def test_forgetting_the_ones_is_pointed_out(fit):
    X, y = ml.loadData(ml.dataset("admissions"))
    for features in (X, ml.featureNormalize(X)[0]):
        with pytest.warns(ml.DataWarning, match="no constant column.*addIntercept"):
            fit(features, y)
    fit(np.c_[X, np.full(len(y), 2)], y)  # any constant column will do, and any warning fails


def peak(call):
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_wide_normal_equation_takes_memory_in_proportion():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 20_000)), rng.normal(size=20)
    theta, used = peak(lambda: ml.normalEqn(ml.addIntercept(X), y, 3))
    assert_allclose(theta[1:], Ridge(3).fit(X, y).coef_, atol=1e-12)
    assert used < 10 * X.nbytes
    with pytest.warns(ml.DataWarning, match="rank 20 but 20001 columns"):
        theta = ml.normalEqn(ml.addIntercept(X), y)
    assert_allclose(theta, np.linalg.pinv(ml.addIntercept(X)) @ y, atol=1e-12)


@pytest.mark.parametrize("shape, degree", [((15_000, 15_000), 1), ((10**6, 200), 3)])
def test_cross_validation_refuses_before_it_copies(shape, degree):
    X, y = np.broadcast_to(np.float32(2), shape), np.ones(shape[0])

    def refused():
        with pytest.raises(ValueError, match=r"at most|the limit"):
            ml.crossValidate(X, y, [1], degree=degree)

    _, used = peak(refused)
    assert used < 2e7


def test_two_first_fits_at_once_leave_blas_as_it_was():
    code = """
import time
from concurrent.futures import ThreadPoolExecutor
import numpy as np, scipy.linalg, threadpoolctl, mlcourse as ml
threadpoolctl.threadpool_limits(2)
made, find = [], threadpoolctl.ThreadpoolController.select
slowly = lambda *a, **k: made.append(time.sleep(0.2)) or find(*a, **k)
threadpoolctl.ThreadpoolController.select = slowly
X = np.random.default_rng(0).normal(size=(20_000, 30))
with ThreadPoolExecutor(2) as pool:
    list(pool.map(lambda lam: ml.fitLinear(X, X[:, 0], lam), [1, 2]))
print(len(made), {info["num_threads"] for info in threadpoolctl.threadpool_info()})"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1 {2}"
