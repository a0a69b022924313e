"""k-means against the course's values, scikit-learn and exact distances."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits, make_blobs

import mlcourse as ml
from mlcourse.lesson import loadPhoto

START = [[3, 3], [6, 2], [8, 5]]


def test_the_courses_values(course):
    [X] = course("ex7data2", "X")
    idx = ml.findClosestCentroids(X, START)
    assert (*idx[:3], *np.bincount(idx)) == (0, 2, 1, 191, 103, 6)
    moved = [[2.42830111, 3.15792418], [5.81350331, 2.63365645], [7.11938687, 3.61668440]]
    assert_allclose(ml.computeCentroids(X, idx[:, None], 3), moved)
    last = [[1.95399466, 5.02557006], [3.04367119, 1.01541041], [6.03366736, 3.00052511]]
    for rounds, want, cost in [(1, moved, 3.65925648), (10, last, 0.88886173)]:
        centroids, idx = ml.runkMeans(X, START, rounds)
        assert_allclose(centroids, want)
        assert_allclose(np.sum((X - centroids[idx]) ** 2) / 300, cost)
    clusters = ml.fitKMeans(X, 3, START)
    assert_allclose(clusters.centroids, last)
    assert np.bincount(clusters.labels).tolist() == [98, 102, 100]
    assert_allclose(ml.fitKMeans(X, 3).cost, 0.88886173)


def test_the_bird_does_not_wrap_round(course, shared):
    [A] = course("bird_small", "A")
    assert_array_equal(loadPhoto(shared / "course" / "bird_small.png"), A)
    pixels = A.reshape(-1, 3)
    assert len(np.unique(pixels, axis=0)) == 13_930
    assert_array_equal(
        ml.findClosestCentroids(pixels, pixels[::1000]),
        cdist(pixels, pixels[::1000], "sqeuclidean").argmin(axis=1),
    )
    peer = KMeans(16, n_init=3, random_state=0).fit(pixels * 1.0)
    assert ml.fitKMeans(pixels, 16).cost < 1.02 * peer.inertia_ / len(pixels)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("m, n, K", [(500, 2, 7), (40_000, 3, 16), (3000, 300, 5)])
def test_it_ends_where_scikit_learn_does(m, n, K, offset):
    X = make_blobs(m, n, centers=K, cluster_std=4, random_state=0)[0] + offset
    peer = KMeans(K, init=X[:K] - offset, tol=0, max_iter=2000).fit(X - offset)
    clusters = ml.fitKMeans(X, K, start=X[:K])
    assert np.mean(clusters.labels == peer.labels_) > 0.999
    assert_allclose(clusters.cost, peer.inertia_ / m, rtol=1e-5)


@given(st.integers(0, 10**6), st.integers(1, 9), st.integers(1, 5))
def test_any_result_is_an_exact_fixed_point(seed, K, n):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 12, (80, n)) * 10.0 ** rng.integers(-30, 30)  # many repeats and ties
    if seed % 3 == 0:
        X[rng.integers(80)] *= 10.0 ** rng.integers(3, 25)
    start = None if seed % 2 else np.repeat(X[:1], K, axis=0)  # all but one start empty
    before, clusters = X.copy(), ml.fitKMeans(X, K, start, seed)
    D = cdist(X, clusters.centroids, "sqeuclidean")
    assert_allclose(D[np.arange(80), clusters.labels], D.min(axis=1), rtol=1e-9)
    means = [X[clusters.labels == k].mean(axis=0) for k in range(K)]
    assert_allclose(clusters.centroids, means, atol=1e-9 * np.median(X))
    assert_array_equal(clusters.predict(X), D.argmin(axis=1))
    assert_array_equal(X, before)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("K, n", [(15, 2), (64, 2), (40, 30)])
def test_clear_clusters_of_unequal_sizes_are_all_found(K, n, seed):
    rng = np.random.default_rng(seed)
    centres = 12.0 * np.indices((8, 8)).reshape(2, -1).T[:K] if n == 2 else rng.normal(0, 3, (K, n))
    X, truth = make_blobs(rng.integers(20, 150, K), centers=centres, random_state=seed)
    labels = ml.fitKMeans(X, K, seed=seed).labels
    assert len(set(zip(truth, labels, strict=True))) == K


def test_unclear_clusters_cost_about_what_ten_starts_do():
    X = load_digits().data
    assert ml.fitKMeans(X, 10).cost < 1.01 * KMeans(10, n_init=10, random_state=0).fit(
        X
    ).inertia_ / len(X)


def test_an_empty_cluster_takes_the_worst_served_row():
    assert_array_equal(ml.computeCentroids([[0], [1], [8]], [0, 0, 0], 2), [[3], [8]])


def test_a_random_start_never_repeats_a_row():
    X = np.repeat([[0.0], [-0.0], [1], [2]], 50, axis=0)
    assert sorted(ml.kMeansInitCentroids(X, 3, seed=0).ravel()) == [0, 1, 2]


def test_no_table_of_all_the_distances_is_made(peak):
    X = np.random.default_rng(0).random((100_000, 2))
    assert peak(lambda: ml.findClosestCentroids(X, X[:1000])) < 40  # it would be 800 MB


BAD = [
    ("only 2 rows", lambda: ml.fitKMeans([[0], [1]], 3)),
    ("only 1 different", lambda: ml.fitKMeans(np.ones((9, 2)), 2)),
    ("K must be a whole", lambda: ml.fitKMeans([[0], [1]], 1.5)),
    ("limit is 10,000", lambda: ml.fitKMeans(np.arange(20_000), 10_001)),
    (r"X\[2, 0\] is NaN", lambda: ml.fitKMeans([[0], [1], [np.nan]], 2)),
    ("overflow", lambda: ml.fitKMeans([[0], [1e200]], 2)),
    ("start has 1 rows", lambda: ml.fitKMeans([[0], [1]], 2, start=[[0]])),
    ("centroids has 2", lambda: ml.findClosestCentroids(np.eye(3), np.eye(2))),
    ("subtract 1", lambda: ml.computeCentroids([[0], [1]], [1, 2], 2)),
    ("idx has 1", lambda: ml.computeCentroids([[0], [1]], [0], 2)),
]


@pytest.mark.parametrize("message, call", BAD)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()
