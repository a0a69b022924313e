"""svmTrain against the course's values, libsvm and the duality gap."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.svm import SVC

import mlcourse as ml
from mlcourse.solver import kernels


def test_the_courses_kernel_values():
    assert_allclose(ml.gaussianKernel([1, 2, 1], [[0], [4], [-1]], 2), np.exp(-9 / 8))
    k = np.arange(1, 11)
    assert_allclose(ml.gaussianKernel(np.sin(k), np.cos(k), 2), 0.31061944)
    assert_allclose(ml.gaussianKernel(np.uint8([0]), np.uint8([16]), 16), np.exp(-0.5))


@pytest.mark.parametrize(
    "C, w, b, wrong",
    [(1, [1.40667, 2.13320], -10.3450, [50]), (100, [4.6838, 13.0960], -53.157, [])],
)
def test_the_courses_lines(course, C, w, b, wrong):
    X, y = course("ex6data1")
    model = ml.svmTrain(X, y, C)
    assert_allclose([*model.w, model.b], [*w, b], rtol=1e-3)
    assert np.flatnonzero(ml.svmPredict(model, X) != y.ravel()).tolist() == wrong


def test_the_courses_curves(course):
    X, y = course("ex6data2")
    assert np.sum(ml.svmTrain(X, y, 1, 0.1).predict(X) == y.ravel()) == 854
    X, y, Xval, yval = course("ex6data3", "X y Xval yval")
    for pair, errors in {(1, 0.1): 7, (1, 0.3): 7, (3, 0.1): 7, (0.3, 0.1): 8}.items():
        assert np.sum(ml.svmTrain(X, y, *pair).predict(Xval) != yval.ravel()) == errors
    assert ml.dataset3Params(X, y, Xval, yval) == (1, 0.1)


def gap(model, X, y, C):
    """The cost less its dual, as a share of the cost. It is 0 at the optimum and nowhere else."""
    beta, signs = model.weights, 2 * y - 1
    assert abs(beta.sum()) < 1e-6 * C and (beta * signs[model.support] > 0).all()
    assert abs(beta).max() <= C
    length = beta @ (model.score(X[model.support]) - model.score(X[:1])[0])
    cost = C * np.maximum(0, 1 - signs * model.score(X)).sum() + length / 2
    return (cost - abs(beta).sum() + length / 2) / (cost + C)


@given(st.integers(0, 10**6), st.integers(2, 700), st.integers(1, 12), st.booleans())
def test_awkward_problems_reach_the_optimum(seed, m, n, linear):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n)).round(rng.integers(0, 3))  # coarse values repeat rows
    y = (X[:, 0] > rng.normal(rng.uniform(0, 2), rng.random(), m)).astype(int)
    y[:2] = 0, 1
    C, sigma = 10 ** rng.uniform(-2, 2), None if linear else 10 ** rng.uniform(-1, 1)
    assert abs(gap(ml.svmTrain(X, y, C, sigma), X, y, C)) < 0.02


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("sigma", [None, 0.3])
def test_scores_are_libsvms_at_any_offset(sigma, offset):
    X, y = make_moons(1500, noise=0.3, random_state=1)
    peer = SVC(kernel="rbf" if sigma else "linear", C=3, gamma=1 / 0.18, tol=1e-6).fit(X, y)
    model = ml.svmTrain(X + offset, y, 3, sigma)
    assert_allclose(model.score(X[::-1] + offset), peer.decision_function(X[::-1]), atol=0.01)


def test_far_apart_groups_keep_their_own_detail():
    X, y = make_moons(200, noise=0.2, random_state=0)
    near, far = (np.vstack([X, X + shift]) for shift in (100, 1e9))
    scores = [ml.svmTrain(rows, np.tile(y, 2), 1, 0.3).score(rows) for rows in (near, far)]
    assert_allclose(*scores, atol=0.01)


def test_unscaled_features_are_solved_or_refused():
    X, y = load_breast_cancer(return_X_y=True)
    assert abs(gap(ml.svmTrain(X, y, 1), X, y, 1)) < 1e-3
    X, y = make_moons(100, noise=0.3, random_state=0)
    with pytest.raises(ValueError, match="Scale the features"):
        ml.svmTrain(X * 1e9, y, 1)
    with pytest.warns(ml.DataWarning, match="scaled"):
        ml.dataset3Params(X[:50] * 1e5, y[:50], X[50:] * 1e5, y[50:])


def test_memory_is_bounded_even_if_every_row_is_a_support_vector(peak, monkeypatch):
    monkeypatch.setattr(kernels, "KEPT", 10**6)
    X = np.random.default_rng(0).normal(size=(5000, 10))
    assert peak(lambda: ml.svmTrain(X, X[:, 0] > 0, 10, 0.7).predict(X)) < 40  # K is 200 MB


BAD = [
    ("both classes", lambda: ml.svmTrain([[0], [1]], [1, 1], 1)),
    ("0 or 1", lambda: ml.svmTrain([[0], [1]], [-1, 1], 1)),
    ("C must be positive", lambda: ml.svmTrain([[0], [1]], [0, 1], 0)),
    ("sigma must be positive", lambda: ml.svmTrain([[0], [1]], [0, 1], 1, 0)),
    (r"X\[1, 0\] is NaN", lambda: ml.svmTrain([[0], [np.nan]], [0, 1], 1, 1)),
    ("overflow", lambda: ml.svmTrain([[0], [1e200]], [0, 1], 1)),
    ("limit is 500,000", lambda: ml.svmTrain(np.zeros(500_001), np.zeros(500_001), 1)),
    ("1 features but X has 2", lambda: ml.svmTrain([[0], [1]], [0, 1], 1).predict([[1, 2]])),
    ("fitted SVM", lambda: ml.svmPredict(np.ones(3), [[1]])),
    ("x1 has 2", lambda: ml.gaussianKernel([1, 2], [1], 1)),
    ("validation set", lambda: ml.dataset3Params([[0], [1]], [0, 1], [[0], [1]], [1, 2])),
]


@pytest.mark.parametrize("message, call", BAD)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()
