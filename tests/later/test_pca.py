"""PCA against the course's values and scikit-learn's SVD."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

import mlcourse as ml


def test_the_courses_values(course):
    X, mu, sigma = ml.featureNormalize(*course("ex7data1", "X"))
    assert_allclose([*mu, *sigma], [3.98926528, 5.00280585, 1.17304991, 1.02340778])
    U, S = ml.pca(X)
    assert_allclose([*abs(U[:, 0]), *S], [0.70710678, 0.70710678, 1.70081977, 0.25918023])
    Z = ml.projectData(X, U, 1)
    assert_allclose(
        [abs(Z[0, 0]), *ml.recoverData(Z, U, 1)[0]], [1.48127391, -1.04741883, -1.04741883]
    )
    basis = ml.fitPCA(X, 1, scale=True)  # which divides by m
    assert_allclose([basis.shares[0], abs(basis.project(X)[0, 0])], [0.86776519, 1.49631261])


@pytest.mark.parametrize("offset", [0, 20, 1e9])
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("m, n, K", [(40, 5, 5), (5000, 150, 10), (30, 900, 8)])
def test_it_agrees_with_scikit_learn(m, n, K, scale, offset):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, 12)) * np.arange(1, 13) @ rng.normal(size=(12, n)) + offset
    basis, plain = ml.fitPCA(X, K, scale), (X - offset) / (X.std(axis=0) if scale else 1)
    peer = PCA(K, svd_solver="full").fit(plain)
    assert_allclose(basis.variances, peer.explained_variance_ * (m - 1) / m)
    assert_allclose(basis.shares, peer.explained_variance_ratio_)
    assert_allclose(basis.project(X), peer.transform(plain), atol=1e-5)
    back = peer.inverse_transform(peer.transform(plain)) * basis.sigma + offset
    assert_allclose(basis.recover(basis.project(X)), back, rtol=0, atol=1e-5)


def test_pixels_do_not_wrap_round():
    X = np.random.default_rng(0).integers(0, 256, (3000, 20)).astype(np.uint8)
    assert_allclose(
        ml.fitPCA(X, 3).project(X), PCA(3, svd_solver="full").fit_transform(X * 1.0), atol=1e-6
    )


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("shape", [(50, 4), (4, 50), (3000, 6)])
def test_directions_with_no_variance_are_still_at_right_angles(shape, scale):
    X = np.random.default_rng(0).random(shape)
    X[:, 0], X[:, 1] = 0.1, X[:, 2]
    basis = ml.fitPCA(X, min(shape), scale)
    assert_allclose(basis.U.T @ basis.U, np.eye(min(shape)), atol=1e-12)
    assert_allclose([basis.shares.sum(), basis.U[0, 0]], [1, 0], atol=1e-9)
    assert_allclose(basis.recover(basis.project(X)), X)


def test_a_small_variance_beside_a_huge_one_keeps_its_digits():
    columns = np.linalg.qr(np.c_[np.ones(100), np.random.default_rng(0).random((100, 2))])[0][:, 1:]
    X = columns * [1e9, 1] @ [[0.6, 0.8], [-0.8, 0.6]]
    assert_allclose(ml.fitPCA(X, 2).variances * 100, [1e18, 1], rtol=1e-5)


def test_pca_does_not_centre_but_says_so():
    with pytest.warns(ml.DataWarning, match="not centred"):
        assert_array_equal(abs(ml.pca([[9, 1], [9, -1]])[0]), np.eye(2))


BAD = [
    ("2 components at most", lambda: ml.fitPCA(np.eye(2), 3)),
    ("whole number", lambda: ml.fitPCA(np.eye(2), 0.95)),
    ("are the same", lambda: ml.fitPCA(np.full((5000, 3), 0.1), 1)),
    ("NaN", lambda: ml.fitPCA([[0, 1], [np.nan, 2]], 1)),
    ("limit is 10,000", lambda: ml.fitPCA(np.broadcast_to(0.0, (10_001, 10_001)), 1)),
    ("limit is 10,000", lambda: ml.pca(np.zeros((2, 10_001)))),
    ("U is for 2", lambda: ml.projectData(np.eye(3), np.eye(2), 1)),
    ("Z has 2", lambda: ml.recoverData(np.eye(2), np.eye(2), 1)),
]


@pytest.mark.parametrize("message, call", BAD)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_wide_column_does_not_hide_anothers_offset():
    X = np.random.default_rng(0).normal([0, 3, 0], [10, 0.1, 1], (500, 3))
    with pytest.warns(ml.DataWarning, match="not centred"):
        ml.pca(X)
    centred = np.column_stack([X, np.full(500, 0.1)])
    assert_allclose(ml.pca(centred - centred.mean(axis=0))[1][:3], [100, 1, 0.01], rtol=0.2)
