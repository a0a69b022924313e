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
    expected = np.c_[
        y, cross_val_predict(LinearRegression(), X, y, cv=PredefinedSplit(ml.kFolds(y)))
    ]
    assert_allclose(in_order(ax.lines[0].get_xydata()), in_order(expected))
    assert ax.get_xlabel() == "Actual price"
    assert "held-out" in ax.get_title()


def test_a_confusion_matrix_of_held_out_predictions():
    X, y, ax = drawn("penguins", "species", ["bill_depth_mm", "body_mass_g", "year"])
    folds = PredefinedSplit(ml.kFolds(y, 5, stratify=True))
    counts = confusion_matrix(y, cross_val_predict(OneVsRestClassifier(peer()), X, y, cv=folds))
    assert (counts != counts.T).any()
    assert_array_equal(np.reshape([int(text.get_text()) for text in ax.texts], (3, 3)), counts)


def test_decision_regions():
    X, y, ax = drawn("penguins", "species", ["bill_length_mm", "bill_depth_mm"])
    assert_array_equal(in_order(ax.lines[2].get_xydata()), in_order(X[y == 2]))
    image = ax.images[0].get_array()[::57, ::57]
    left, right, bottom, top = ax.images[0].get_extent()
    grid = [[a, b] for b in np.linspace(bottom, top, 8) for a in np.linspace(left, right, 8)]
    assert_array_equal(image.ravel(), OneVsRestClassifier(peer()).fit(X, y).predict(grid))
    assert "training" in ax.get_title()
