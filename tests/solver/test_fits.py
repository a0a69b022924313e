"""fitLinear and fitLogistic reach the optimum on hard data, and say when there is none."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures
from test_course_values import DIGITS
from threadpoolctl import threadpool_info, threadpool_limits

import mlcourse as ml
from mlcourse.core.notices import showProblems
from mlcourse.solver.factors import Cholesky
from mlcourse.solver.least_squares import Normal, refined
from mlcourse.solver.rows import Rows

KINDS = ["plain", "unscaled", "correlated", "twins", "sorted", "periodic", "rare class",
         "rare columns", "offsets", "outliers"]  # fmt: skip


def problem(kind, m, n, seed=0):
    """X, labels and numeric targets."""
    rng = np.random.default_rng(seed)
    X = rng.standard_t(2, (m, n)) if kind == "outliers" else rng.normal(size=(m, n))
    z = np.clip(X @ rng.normal(size=n) * 1.5 / n**0.5, -6, 6) - 5 * (kind == "rare class")
    if kind == "periodic":
        X[:, 0] = np.arange(m) % 16 == 0
        X[:, 1] *= 1 + 50 * (np.arange(m) % 28 == 3)
    y = (rng.random(m) < expit(z)) * 1.0
    if kind == "rare columns":
        X[:, :2] = 0
        X[5:9, 0], X[-6:, 1], y[5:9], y[-6:] = 1, 300, [1, 1, 1, 0], [0, 0, 0, 0, 0, 1]
    if kind == "correlated":
        X = X.cumsum(axis=1).cumsum(axis=1)
    if kind == "twins":  # the signal hides in a tiny difference
        X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
    if kind == "unscaled":
        X = (X + 3) * np.geomspace(1e-5, 1e6, n)
    if kind == "offsets":
        X += np.geomspace(1e9, 10, n)
    order = np.lexsort([z, y]) if kind == "sorted" else slice(None)
    return X[order], y[order], (z + rng.normal(size=m))[order]


def optimum(X, y, lam, logistic):
    """Plain damped Newton on an orthonormal basis of the columns."""
    n = X.shape[1]
    A = np.vstack([np.c_[np.ones(len(X)), X - X[0]], np.c_[np.zeros(n), lam**0.5 * np.eye(n)]])
    Q, P = np.split(np.linalg.qr(A)[0], [len(X)])

    def cost(t):
        z = Q @ t
        loss = np.logaddexp(0, (1 - 2 * y) * z) if logistic else (z - y) ** 2 / 2
        return (loss.sum() + np.sum((P @ t) ** 2) / 2) / len(y)

    if not logistic:
        return cost(Q.T @ y)
    t, last = np.zeros(n + 1), np.inf
    while cost(t) < last * (1 - 1e-14):
        h, last = expit(Q @ t), cost(t)
        H = Q.T @ (Q * (h * (1 - h))[:, None]) + P.T @ P
        step = np.linalg.solve(H, Q.T @ np.where(y, -expit(-Q @ t), h) + P.T @ P @ t)
        t = next(t - step / 2**k for k in range(99) if cost(t - step / 2**k) <= last)
    return cost(t)


def assert_optimal(X, y, lam, logistic):
    with threadpool_limits(2):
        model = (ml.fitLogistic if logistic else ml.fitLinear)(X, y, lam)
    X = np.asarray(X, float)
    best, A = optimum(X, y, lam, logistic), ml.addIntercept(X - X[0])
    theta = np.append(model.scores(X[:1]), model.theta[1:])
    at = ml.costFunctionReg(theta, A, y, lam)[0] if logistic else ml.computeCost(A, y, theta, lam)
    assert model.converged
    assert best * (1 - 1e-4) < at < best * (1 + 1e-9)  # the reference may itself stop short
    assert_allclose(model.cost, at, 1e-9)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("m, n", [(900, 3), (70_000, 9), (6000, 100)])
@pytest.mark.parametrize("lam", [0, 1])
def test_hard_data(kind, m, n, lam):
    X, labels, numbers = problem(kind, m, n if kind != "rare class" else min(n, 40))
    assert_optimal(X, labels, lam, logistic=True)
    assert_optimal(X, numbers, lam, logistic=False)


@pytest.mark.parametrize("kind", ["plain", "unscaled", "offsets", "twins"])
@pytest.mark.parametrize("lam", [0.01, 50])
def test_more_columns_than_rows(kind, lam):
    X, labels, numbers = problem(kind, 30, 200)
    X[1] = X[2] if kind == "twins" else X[1]
    assert_optimal(X, labels, lam, logistic=True)
    assert_optimal(X, numbers, lam, logistic=False)


def test_more_columns_than_rows_without_a_penalty():
    X, labels, y = problem("plain", 10, 30)
    with pytest.warns(ml.DataWarning, match="than rows"):
        model = ml.fitLinear(X, y)
    assert_allclose(model.theta[1:], np.linalg.pinv(X - X.mean(0), 1e-10) @ y, atol=1e-10)
    assert_allclose(model.predict(X), y)
    with pytest.warns(ml.ConvergenceWarning, match="separable"):
        assert not ml.fitLogistic(X, labels).converged


@pytest.mark.parametrize("n", [5, 120])
@pytest.mark.parametrize("noise", [0, 1e-6])
def test_a_nearly_exact_line(n, noise):
    X, _, wobble = problem("plain", 5000, n)
    y = 7 + X @ np.arange(1, n + 1) + noise * wobble
    model = ml.fitLinear(X, y)
    assert_allclose(model.theta, np.linalg.lstsq(ml.addIntercept(X), y)[0], 1e-9)
    assert_allclose(model.cost, optimum(X, y, 0, False), 1e-6, 1e-20)


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.float32,
        lambda X: (X * 9).astype(np.int16),
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        pd.DataFrame,
        lambda X: pd.DataFrame(dict(enumerate(X.T))).astype({0: np.float32}).assign(b=X[:, 1] > 0),
    ],
)
def test_forms_of_a_large_x(form):
    X, labels, numbers = problem("plain", 110_000, 20)
    assert_optimal(form(X), labels, 1, logistic=True)
    assert_optimal(form(X), numbers, 1, logistic=False)


@given(st.integers(0, 10**6), st.integers(4, 14), st.integers(1, 3))
def test_separation_agrees_with_linear_programming(seed, m, n):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-2, 3, (m, n)), np.append([0, 1], rng.integers(0, 2, m - 2))
    signed = ml.addIntercept(X) * (2 * y - 1)[:, None]
    separable = linprog(-signed.sum(0), -signed, np.zeros(m), bounds=(-1, 1)).fun < -1e-7
    with showProblems():
        assert ml.fitLogistic(X, y).converged != separable


@pytest.mark.parametrize("m, n", [(200, 3), (70_000, 9), (6000, 100)])
@pytest.mark.parametrize("wholly", [True, False])
def test_separable_data_has_no_optimum(m, n, wholly):
    X, y, _ = problem("plain", m, n)
    if wholly:
        y = X[:, 0] > X[:, 1]
    else:  # three rows alone have a feature, and all three are in one class
        X[:, 0], X[7:10, 0], y[7:10] = 0, 1, 1
        X[:, 0] += X[:, 1]
    with pytest.warns(ml.ConvergenceWarning, match="no finite optimum.*lam > 0"):
        model = ml.fitLogistic(X, y)
    assert not model.converged
    assert np.isfinite(model.theta).all()
    assert_optimal(X, y * 1.0, 1e-3, logistic=True)


@pytest.mark.parametrize("fit", [ml.fitLinear, ml.fitLogistic])
@pytest.mark.parametrize("m", [60, 70_000])
@pytest.mark.parametrize("standardize", [False, True])
def test_dependent_columns_are_named(fit, m, standardize):
    X, y, _ = problem("plain", m, 3)
    frame = pd.DataFrame(X + 5, columns=["a", "b", "c"])
    more = frame.assign(total=frame.a + 1000 * frame.c, fixed=0.1)
    with pytest.warns(ml.DataWarning, match="dependent: (the intercept, )?a, c, total, fixed"):
        model = fit(more, y, standardize=standardize)
    assert model.converged
    assert_allclose(model.scores(more.assign(fixed=9)), fit(frame, y).scores(frame), atol=1e-5)


@pytest.mark.parametrize("name", DIGITS)
def test_nist(nist, name):
    X, y, certified = nist(name)
    assert_allclose(ml.fitLinear(X, y).theta, certified, 10 ** -DIGITS[name])


def test_the_courses_optima(shared):
    X, y = ml.loadData(shared / "course" / "ex2data2.txt")
    for lam, cost in [(0, 0.219290401394), (1, 0.529002729713), (100, 0.686483833873)]:
        model = ml.fitLogistic(X, y, lam, degree=6)
        assert model.converged
        assert_allclose(model.cost, cost, 1e-10)
    model = ml.fitLogistic(*ml.loadData(shared / "course" / "ex2data1.txt"))
    assert_allclose(model.theta, [-25.1613335666, 0.206231713294, 0.201471600442], 1e-7)
    assert_allclose(model.probability([45, 85]), 0.77629069)


@pytest.mark.parametrize("m", [12, 80])
def test_a_model_scales_and_expands_new_rows(m):
    X, labels, y = problem("plain", m + 5, 3)
    terms = PolynomialFeatures(3, include_bias=False).fit_transform(X * 4 + 2)
    terms = (terms - terms[:m].mean(0)) / terms[:m].std(0, ddof=1)
    old, new = np.split(X * 4 + 2, [m])
    model = pickle.loads(pickle.dumps(ml.fitLinear(old, y[:m], 2, 3, standardize=True)))
    peer = Ridge(2).fit(terms[:m], y[:m])
    assert_allclose(model.theta, [peer.intercept_, *peer.coef_])
    assert_allclose(model.predict(new), peer.predict(terms[m:]))
    model = ml.fitLogistic(old, labels[:m], 2, 3, standardize=True)
    peer = LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-12).fit(terms[:m], labels[:m])
    assert_allclose(model.probability(new), peer.predict_proba(terms[m:])[:, 1], 1e-5)
    assert_array_equal(model.predict(new), peer.predict(terms[m:]))


def test_a_large_expansion_is_made_in_blocks():
    X, _, y = problem("plain", 70_000, 4)
    whole = PolynomialFeatures(3, include_bias=False).fit_transform(X)
    assert_allclose(
        ml.fitLinear(X, y, 1, degree=3).predict(X), Ridge(1).fit(whole, y).predict(whole), atol=1e-9
    )


def test_new_columns_are_matched_by_name():
    frame = pd.DataFrame({"a": [0, 1, 2, 5], "b": [1, 0, 4, 4]})
    model = ml.fitLinear(frame, frame.a * 2 - frame.b)
    assert_allclose(model.predict(pd.DataFrame({"b": [1], "c": ["x"], "a": [10]})), 19)
    with pytest.raises(ValueError, match="lacks the columns b"):
        model.predict(frame.rename(columns={"b": "c"}))


@pytest.mark.parametrize("fit", [ml.fitLinear, ml.fitLogistic])
@pytest.mark.parametrize("m, n", [(50, 3), (70_000, 9), (3000, 100), (5, 20)])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_bad_value_is_found_wherever_it_is(fit, m, n, bad):
    X, y, _ = problem("plain", m, n)
    y[:2] = 0, 1
    model = fit(X, y, 1)
    X[m - 3, 2] = bad
    for call in (lambda: fit(X, y, 1), lambda: fit(X, y, 1, 1, True), lambda: model.predict(X)):
        with pytest.raises(ValueError, match=rf"X\[{m - 3}, 2\] is (NaN|infinite)"):
            call()


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: ml.fitLinear(np.ones((3, 50)), [1, 2, 3], degree=6), "32,468,436 columns"),
        (lambda: ml.fitLinear([[1, np.nan], [2, 3]], [1, 2], degree=2), r"X\[0, 1\] is NaN"),
        (lambda: ml.fitLinear([1, 2], [1, 2], degree=0), "degree"),
        (lambda: ml.fitLinear([1, 2], [1, 2], lam=-1), "lam"),
        (lambda: ml.fitLinear(np.broadcast_to(1, (10**5, 10**5)), np.ones(10**5)), "at most"),
        (lambda: ml.fitLogistic([1e200, 2, 3], [0, 1, 0]), "overflow"),
        (lambda: ml.fitLogistic([1, 2], [1, 1], 1), "both classes"),
        (lambda: ml.fitLogistic([1, 2], [1, 2]), "0 or 1"),
        (lambda: ml.fitLinear([1, 2], [1, 2]).predict([[1, 2]]), "no ones column"),
        (lambda: ml.fitLinear([1, 2], [1, 2]).probability([1]), "linear model"),
    ],
)
def test_errors(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_million_mapped_rows_take_little_memory(tmp_path, dtype):
    rng = np.random.default_rng(0)
    X = np.memmap(tmp_path / "X", dtype, "w+", shape=(10**6, 20))
    rng.standard_normal(dtype=dtype, out=X)
    y = (rng.random(10**6) < expit(X[:, 0])).astype(int)
    X.flags.writeable = False
    for fit in (ml.fitLinear, ml.fitLogistic):
        tracemalloc.start()
        with threadpool_limits(2):
            model = fit(X, y, standardize=True)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < X.nbytes / 4
    assert_allclose(model.theta, np.eye(21)[1], atol=0.01)


@threadpool_limits.wrap(2)
def test_results_repeat_and_blas_is_left_as_found():
    X, y, _ = problem("plain", 70_000, 9)
    before = threadpool_info()
    with ThreadPoolExecutor(3) as pool:
        thetas = list(pool.map(lambda _: ml.fitLogistic(X, y).theta, range(6)))
    assert_array_equal(thetas, [ml.fitLogistic(X, y).theta] * 6)
    with pytest.raises(ValueError, match="NaN"):
        ml.fitLinear(np.where(X > 4, np.nan, X), y)
    assert threadpool_info() == before


@pytest.mark.parametrize("stiffness", [1e6, 1e8])
def test_corrections_that_do_not_close_give_no_solution(stiffness):
    rng = np.random.default_rng(0)
    rows, ridge = Rows(rng.normal(size=(3000, 4)), rng.normal(size=3000)), np.zeros(5)
    too_stiff = Normal(rows, np.full(5, stiffness), level=0, single=True)
    assert refined(too_stiff, rows, ridge) is None


def test_the_condition_estimate_sees_two_nearly_equal_columns():
    G, smallest = np.eye(100), 1e-5
    G[1, 2] = G[2, 1] = 1 - smallest  # the eigenvalues are 1, 2 - smallest and smallest
    assert smallest / 2 < Cholesky(G, np.zeros(100)).rcond < 3 * smallest
