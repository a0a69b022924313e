"""Chapters 10 and 11 against Octave and scikit-learn."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import mlcourse as ml

STRICT = {"solver": "newton-cholesky", "tol": 1e-12}


def test_ex5(shared):
    path = shared / "course" / "ex5data1.mat"
    (X, y), (Xval, yval), (Xtest, ytest) = (ml.loadData(path, t) for t in ("y", "yval", "ytest"))
    J, grad = ml.linearRegCostFunction(ml.addIntercept(X), y, [1, 1], 1)
    assert_allclose([J, *grad], [303.9931922, -15.30301567, 598.2507442])
    _, mu, sigma = ml.featureNormalize(X ** np.arange(1, 9))
    A, Aval = (ml.addIntercept((rows ** np.arange(1, 9) - mu) / sigma) for rows in (X, Xval))
    lams, _, error_val = ml.validationCurve(A, y, Aval, yval)
    assert lams[error_val.argmin()] == 3
    assert_allclose([error_val.min(), ml.learningCurve(A, y, Aval, yval, 3)[1][-1]], 3.822906874)
    model = ml.fitLinear(X, y, 3, degree=8, standardize=True)
    assert_allclose(np.mean((model.predict(Xtest) - ytest) ** 2) / 2, 3.859888105)


def test_a_learning_curve_leaves_the_penalty_out_of_its_errors():
    X, y = ml.loadData(ml.dataset("food_trucks"))
    A = ml.addIntercept(X)
    train, val = ml.learningCurve(A[:9], y[:9], A[9:], y[9:], 5)
    for i in range(1, 10):
        squares = (Ridge(5).fit(X[:i], y[:i]).predict(X) - y) ** 2 / 2
        assert_allclose(
            [train[i - 1], val[i - 1]], [squares[:i].mean(), squares[9:].mean()], atol=1e-9
        )


@given(st.lists(st.integers(0, 3), min_size=5, max_size=60), st.integers(2, 5))
def test_folds_are_even_in_size_and_in_each_class(labels, k):
    y, fold = np.array(labels), ml.kFolds(labels, k, stratify=True)
    assert_array_equal(fold, ml.kFolds(labels, k, stratify=True))
    for rows in [y >= 0, *(y == label for label in range(4))]:
        assert np.ptp(np.bincount(fold[rows], minlength=k)) <= 1


@pytest.mark.parametrize("logistic", [True, False])
def test_cross_validation_scales_within_each_fold(logistic):
    X, y = (part[:45] for part in ml.loadData(ml.dataset("microchips" if logistic else "houses")))
    lams, split = [3, 0.1, 30], PredefinedSplit(ml.kFolds(y, 5, logistic))
    sweep = ml.crossValidate(X, y, lams, logistic, degree=3, standardize=True)
    for lam, error in zip(lams, sweep.errors, strict=True):
        lam *= 36 / 35  # StandardScaler divides by m, and we by m - 1
        model = LogisticRegression(C=1 / lam, **STRICT) if logistic else Ridge(lam)
        steps = make_pipeline(PolynomialFeatures(3, include_bias=False), StandardScaler(), model)
        scoring = "neg_log_loss" if logistic else "neg_mean_squared_error"
        theirs = -cross_val_score(steps, X, y, cv=split, scoring=scoring).mean()
        assert_allclose(error, theirs if logistic else theirs / 2, 1e-6)
    assert sweep.lam == lams[sweep.errors.argmin()]


def test_one_vs_all():
    X, y = load_iris(return_X_y=True)
    peer = OneVsRestClassifier(LogisticRegression(C=0.5, **STRICT)).fit(X, y)
    all_theta = ml.oneVsAll(X, y, 3, 2)
    assert_allclose(all_theta, [[*e.intercept_, *e.coef_[0]] for e in peer.estimators_], 1e-6)
    assert_array_equal(ml.predictOneVsAll(all_theta, X), peer.predict(X))
    with pytest.raises(ValueError, match="y % 3"):
        ml.oneVsAll(X, y + 1, 3, 1)
    with pytest.raises(ValueError, match="no ones column"):
        ml.predictOneVsAll(all_theta, ml.addIntercept(X))


def test_poly_features():
    assert ml.polyFeatures([[2], [-3]], 3).tolist() == [[2, 4, 8], [-3, 9, -27]]


def curveByLstsq(X, y, Xval, yval, lam):
    ridge = np.sqrt(lam) * np.eye(X.shape[1])[1:]
    for i in range(1, len(y) + 1):
        theta = np.linalg.lstsq(np.r_[X[:i], ridge], np.r_[y[:i], np.zeros(len(ridge))])[0]
        yield np.mean((X[:i] @ theta - y[:i]) ** 2) / 2, np.mean((Xval @ theta - yval) ** 2) / 2


@pytest.mark.parametrize("lam", [0, 2])
@pytest.mark.parametrize("columns", [[], [0], [0, 1, 2], [0, 1, 1]])
@pytest.mark.parametrize("first", [1, 3])
def test_every_point_of_a_learning_curve_is_the_fit_of_its_rows(lam, columns, first):
    rng = np.random.default_rng(0)
    features = rng.normal(size=(90, 3))
    features[:20, 0] = 2  # constant at first, so that the early fits are not unique
    X, y = np.c_[np.full(90, first), features[:, columns]], features.sum(axis=1) ** 2
    with warnings.catch_warnings(action="ignore", category=ml.DataWarning):  # about the threes
        curves = ml.learningCurve(X[:60], y[:60], X[60:], y[60:], lam)
    expected = list(curveByLstsq(X[:60], y[:60], X[60:], y[60:], lam))
    assert_allclose(np.transpose(curves), expected, rtol=1e-8, atol=1e-12)


def test_a_learning_curve_keeps_its_digits_under_a_large_offset():
    rng = np.random.default_rng(0)
    X, y = ml.addIntercept(rng.integers(0, 50, (300, 2))), rng.normal(size=300)
    moved = X + np.array([0, 1.7e9, 0])
    curves = ml.learningCurve(moved[:200], y[:200], moved[200:], y[200:])
    expected = list(curveByLstsq(X[:200], y[:200], X[200:], y[200:], 0))
    assert_allclose(np.transpose(curves)[5:], expected[5:], rtol=1e-7)
    assert_allclose(curves[0][5:], np.array(expected)[5:, 0], rtol=1e-11)


def test_held_out_columns_are_matched_by_name():
    table = pd.DataFrame({"one": 1, "a": [0, 1, 2, 5], "b": [3, 1, 4, 1]})
    y = table.a - 2 * table.b
    assert_allclose(
        ml.validationCurve(table, y, table[["b", "one", "a"]], y, [0])[2], 0, atol=1e-20
    )


def test_folds_deal_out_text_labels():
    labels = np.array(["cat", "dog", "dog"] * 10)
    fold = ml.kFolds(labels.tolist(), 5, stratify=True)
    assert np.bincount(fold[labels == "cat"]).tolist() == [2] * 5


def test_a_lambda_with_no_optimum_is_not_chosen():
    x = np.append(np.linspace(-3, -1, 20), np.linspace(1, 3, 20))  # any fold is separable
    found = ml.crossValidate(x, x > 0, [0, 1, 10], logistic=True)
    assert found.errors.argmin() == 0 and found.lam == 1
    assert ml.crossValidate(x, x > 0, [0], logistic=True).lam == 0
