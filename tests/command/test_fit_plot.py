"""The picture that mlcourse fit draws shows the data and the model, as scikit-learn has it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier

import mlcourse as ml
from mlcourse.command.fit_analysis import analyse
from mlcourse.command.fit_plot import draw

pytestmark = pytest.mark.usefixtures("plt")


def peer():
    return LogisticRegression(solver="newton-cholesky", tol=1e-12)


def drawn(name, *columns, lam=1):
    data = ml.readData(ml.dataset(name), *columns, skip_bad=True)
    return data.X, data.y, draw(analyse(data, lam=lam, degree=1, standardize=False))


def in_order(points):
    return points[np.lexsort(points.T[::-1])]


def test_a_fitted_line():
    X, y, ax = drawn("food_trucks", lam=0)
    points, curve = (line.get_xydata() for line in ax.lines)
    assert_array_equal(in_order(points), in_order(np.c_[X, y]))
    assert_allclose(curve[:, 1], LinearRegression().fit(X, y).predict(curve[:, :1]))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("population", "profit")


def test_a_probability_curve():
    X, y, ax = drawn("admissions", "admitted", ["exam1"])
    curve = ax.lines[1].get_xydata()
    assert_allclose(curve[:, 1], peer().fit(X, y).predict_proba(curve[:, :1])[:, 1], 1e-5)


def test_a_boundary():
    X, y, ax = drawn("admissions")
    assert_array_equal(in_order(ax.lines[0].get_xydata()), in_order(X[y == 1]))
    assert ax.lines[0].get_label().strip() == "admitted = 1"
    boundary = ax.collections[0].get_paths()[0].vertices
    assert_allclose(peer().fit(X, y).decision_function(boundary), 0, atol=1e-4)


def test_predicted_against_actual():
    X, y, ax = drawn("houses", lam=0)
    expected = np.c_[y, LinearRegression().fit(X, y).predict(X)]
    assert_allclose(in_order(ax.lines[0].get_xydata()), in_order(expected))
    assert ax.get_xlabel() == "Actual price"


def test_a_confusion_matrix_of_held_out_predictions():
    X, y, ax = drawn("penguins", "species", ["bill_depth_mm", "body_mass_g", "year"])
    folds = PredefinedSplit(ml.kFolds(y, 5, stratify=True))
    counts = confusion_matrix(y, cross_val_predict(OneVsRestClassifier(peer()), X, y, cv=folds))
    assert (counts != counts.T).any()
    assert_array_equal(np.reshape([int(text.get_text()) for text in ax.texts], (3, 3)), counts)
