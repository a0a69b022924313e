"""The fits of chapters 17 to 22 beside their peers, at the course's sizes and above them."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.cluster import KMeans
from sklearn.datasets import load_breast_cancer, make_blobs
from sklearn.decomposition import PCA
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import mlcourse as ml
from mlcourse.core.arrays import Array
from mlcourse.lesson import loadArrays, loadDigits, loadPhoto

from .timing import Result, best_time

# How near our cost the dense method must come. The course's 100 iterations end 0.03% above it.
NEARNESS = (1e-3, 1e-5)


def enlarged(X: Array, times: int, blur: float) -> Array:
    """Copies of the rows, each moved a little."""
    if times == 1:
        return X
    return np.tile(X, (times, 1)) + np.random.default_rng(0).normal(
        0, blur, (len(X) * times, X.shape[1])
    )


def sized(name: str, X: Array) -> str:
    """A case's name with its shape."""
    return f"{name}, {len(X):,} × {X.shape[1]:,}"


def words(m: int) -> tuple[Array, Array]:
    """Zeros and ones with the width and the density of the course's spam matrix."""
    rng, y = np.random.default_rng(0), np.arange(m) % 3 == 0
    chances = np.minimum(12 / np.arange(10, 1909), 1) * rng.lognormal(0, 0.25, (2, 1899))
    return (rng.random((m, 1899)) < chances[y.astype(int)]).astype(float), y.astype(float)


def machineCases() -> Iterator[tuple[Any, ...]]:
    """Each case's name, rows, labels, C and sigma."""
    for name, sigma, blur in [
        ("two_groups", None, 0.3),
        ("overlap", 0.1, 0.03),
        ("waves", 0.1, 0.01),
    ]:
        X, y = loadArrays(ml.dataset(name), "X", "y")
        for times in (1, 10, 100):
            yield name, enlarged(X, times, blur), np.tile(y, times), 1, sigma
    for m in (4000, 16_000):
        yield "words", *words(m), 0.1, None
    X, digit = loadDigits(ml.dataset("digits"))
    yield "digits, 0 or not", X, (digit == 0).astype(float), 1, 5
    yield "digits, odd or even", X, digit % 2.0, 10, 3
    yield "breast cancer, unscaled", *load_breast_cancer(return_X_y=True), 1, None


def machines() -> Iterator[Result]:
    """Both stop at a tolerance of 0.001."""
    for name, X, y, C, sigma in machineCases():
        peer = SVC(C=C, kernel="rbf", gamma=0.5 / sigma**2) if sigma else SVC(C=C, kernel="linear")
        ours, theirs = (
            best_time(partial(ml.svmTrain, X, y, C, sigma)),
            best_time(partial(peer.fit, X, y)),
        )
        assert (
            np.mean(ml.svmTrain(X, y, C, sigma).predict(X[:5000]) == peer.predict(X[:5000])) > 0.98
        )
        kernel = "Gaussian" if sigma else "linear"
        yield Result(case=f"{sized(name, X)}, {kernel}", ours=ours, rival="SVC", theirs=theirs)


def clusterCases() -> Iterator[tuple[str, Array, int]]:
    """Each case's name, rows and K."""
    [X], pixels = (
        loadArrays(ml.dataset("three_groups"), "X"),
        loadPhoto(ml.dataset("cat")).reshape(-1, 3),
    )
    for times in (1, 10, 100):
        yield "three_groups", enlarged(X, times, 0.3), 3
    for times in (1, 10, 100):
        yield "pixels", enlarged(pixels[:32_768:2] * 1.0, times, 2), 16
    yield "digits", loadDigits(ml.dataset("digits"))[0], 10
    yield "blobs", make_blobs(100_000, 50, centers=20, cluster_std=8, random_state=0)[0], 20


def clustersFromStart() -> Iterator[Result]:
    """From one start to a fixed point, against the faster of the peer's two algorithms."""
    for name, X, K in clusterCases():
        start = ml.kMeansInitCentroids(X, K, seed=0) + np.random.default_rng(0).normal(
            0, 1e-4, (K, X.shape[1])
        )
        peers = {
            x: KMeans(K, init=start, tol=0, max_iter=9999, algorithm=x) for x in ("lloyd", "elkan")
        }
        theirs, rival = min((best_time(partial(peer.fit, X)), x) for x, peer in peers.items())
        assert np.isclose(ml.fitKMeans(X, K, start).cost * len(X), peers[rival].inertia_)
        ours = best_time(partial(ml.fitKMeans, X, K, start))
        yield Result(case=f"{sized(name, X)}, K = {K}", ours=ours, rival=rival, theirs=theirs)


def clustersByDefault() -> Iterator[Result]:
    """The default search, against ten starts of the peer."""
    for name, X, K in clusterCases():
        peer = KMeans(K, n_init=10, random_state=0)
        ours, theirs = best_time(partial(ml.fitKMeans, X, K)), best_time(partial(peer.fit, X))
        excess = ml.fitKMeans(X, K).cost * len(X) / peer.inertia_ - 1
        case = f"{sized(name, X)}, K = {K}; cost {round(excess, 3) + 0:+.1%}"
        yield Result(case=case, ours=ours, rival="KMeans, ten starts", theirs=theirs)


def components() -> Iterator[Result]:
    """Against the fastest of the peer's solvers that finds the same variances."""
    rng = np.random.default_rng(0)
    sizes = [(50, 2, 1), (500, 2, 1), (5000, 2, 1), (100_000, 50, 2), (5000, 400, 50)]
    for m, n, K in [*sizes, (5000, 1024, 100), (50_000, 1024, 100), (400, 4096, 50)]:
        X = rng.normal(size=(m, n)) / np.arange(1, n + 1) ** 0.5 + 3
        shares, times = ml.fitPCA(X, K).shares, []
        for solver in ["randomized", "covariance_eigh" if m > n else "full"]:
            peer = PCA(K, svd_solver=solver, random_state=0)
            if np.allclose(peer.fit(X).explained_variance_ratio_, shares, rtol=1e-6, atol=0):
                times.append((best_time(partial(peer.fit, X)), solver))
        yield Result(
            case=f"{m:,} × {n:,}, K = {K}",
            ours=best_time(partial(ml.fitPCA, X, K)),
            rival=min(times)[1],
            theirs=min(times)[0],
            bound=best_time(partial(np.matmul, *((X.T, X) if m > n else (X, X.T)))),
        )


def rated(films: int, users: int, size: int) -> tuple[Any, Any, Array]:
    """About so many ratings from 1 to 5, of which popular films and keen users have most."""
    rng = np.random.default_rng(0)
    i, u = ((n * rng.random(int(1.1 * size)) ** 2).astype(int) for n in (films, users))
    i, u = np.divmod(rng.permutation(np.unique(i * users + u))[:size], users)
    X, Theta = rng.normal(size=(films, 20)) / np.arange(2, 22), rng.normal(size=(users, 20))
    return u, i, np.clip(np.round(rng.normal(3.5 + np.sum(X[i] * Theta[u], axis=1), 0.7)), 1, 5)


def denseTime(users: Any, items: Any, stars: Array, near: float) -> float:
    """The time in which L-BFGS-B on the course's dense cost comes this near to our cost."""
    taste = ml.fitRatings(users, items, stars)
    u, i = taste.users.places(users), taste.items.places(items)
    Y, R = np.zeros((2, len(taste.items), len(taste.users)))
    Y[i, u], R[i, u] = stars - taste.mean - taste.user_offsets[u] - taste.item_offsets[i], 1

    def cost(params: Array) -> tuple[float, Array]:
        X, Theta = np.split(params.reshape(-1, 10), [len(Y)])
        E = X @ Theta.T
        E -= Y
        E *= R
        return np.vdot(E, E) / 2 + 5 * params @ params, np.append(E @ Theta, E.T @ X) + 10 * params

    goal = cost(np.append(taste.X, taste.Theta))[0] * (1 + near)

    def stop(intermediate_result: Any) -> None:
        if intermediate_result.fun < goal:
            raise StopIteration

    start = np.random.default_rng(0).normal(size=10 * sum(Y.shape))
    run = partial(minimize, cost, start, jac=True, method="L-BFGS-B", callback=stop)
    with threadpool_limits(1):  # SciPy's and NumPy's threads can fight, so it gets the better way
        alone = best_time(run)
    return min(alone, best_time(run))


def ratings() -> Iterator[Result]:
    """Ten features and lam = 10. At ten million ratings the dense table would not fit in memory."""
    given = rated(1682, 943, 10**5)
    ours = best_time(partial(ml.fitRatings, *given))
    for near in NEARNESS:
        case, rival = f"{len(given[0]):,} ratings", f"dense, to within {100 * near:g}%"
        yield Result(case=case, ours=ours, rival=rival, theirs=denseTime(*given, near))
    given = rated(3900, 6040, 10**6)
    ours, rival = best_time(partial(ml.fitRatings, *given)), f"dense, to within {NEARNESS[0]:.1%}"
    yield Result(
        case=f"{len(given[0]):,} ratings",
        ours=ours,
        rival=rival,
        theirs=denseTime(*given, NEARNESS[0]),
    )
    given = rated(20_000, 100_000, 10**7)
    larger, rival = best_time(partial(ml.fitRatings, *given)), "* ten times our time above"
    yield Result(case=f"{len(given[0]):,} ratings", ours=larger, rival=rival, theirs=10 * ours)
