"""Clusters, components, densities and ratings."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array, Integers, Mask
from mlcourse.core.checked.general import (
    atMost,
    count,
    finite,
    indices,
    inOrderOf,
    matrix,
    namesAmong,
    numbers,
    rowsFor,
    squarable,
    table,
    vector,
)
from mlcourse.core.notices import listed, warn

MOST_CLUSTERS = 10_000  # seeding alone makes a pass over the rows for each
MOST_AXES = 10_000  # a side of the matrix that PCA factors: 800 MB, and a few minutes
OFF_CENTRE = 0.1  # the mean's share of the squares; a part of centred rows stays below it
FAR_OFF_CENTRE = 0.5  # the same for one column, whose mean then exceeds its deviation
SURE_MEAN = 30  # rows, whose mean is a deviation from the true one in under 1 of 100,000 draws
ROUNDED_MEAN = 1e-6  # of the widest column's squares; a smaller offset moves no component
MOST_VANISHED = 0.5  # of the densities: anomalies are rare, so more means ordinary rows too
LOG_RANGE = 708  # exp of anything larger overflows, and of its negative loses digits
SINGULAR = 1e-12  # a correlation matrix's least eigenvalue; below it, rounding decides


def centroids(value: ArrayLike, width: int, name: str = "centroids", K: int | None = None) -> Array:
    """Centroids for rows of this width."""
    found = matrix(value, name, width)
    if found.shape[1] != width:
        raise ValueError(f"X has {width} columns but {name} has {found.shape[1]}.")
    if K not in (None, len(found)):
        raise ValueError(f"K is {K}, but {name} has {len(found)} rows.")
    atMost(len(found), MOST_CLUSTERS, "clusters")
    return found


def assignment(X: ArrayLike, idx: ArrayLike, K: Any) -> tuple[Array, Integers, int]:
    """Rows, the cluster of each, and the number of clusters."""
    X, K = squarable(matrix(X)), atMost(count(K, "K", least=1), MOST_CLUSTERS, "clusters")
    if len(idx := indices(idx, "idx", K)) != len(X):
        raise ValueError(f"X has {len(X)} rows but idx has {len(idx)} entries.")
    return X, idx, K


def differentRows(X: Any, order: Iterable[Any], K: int) -> list[int]:
    """The first K rows, in this order, that differ from each other."""
    K, found = atMost(count(K, "K", least=1), MOST_CLUSTERS, "clusters"), dict[bytes, int]()
    if K > X.shape[0]:
        raise ValueError(f"K is {K}, but X has only {X.shape[0]} rows.")
    for row in order:
        found.setdefault((X[row] + 0.0).tobytes(), int(row))  # adding turns -0.0 into 0.0
        if len(found) == K:
            return list(found.values())
    finite(X[:].astype(float), "X")
    raise ValueError(f"K is {K}, but X has only {len(found)} different rows.")


def components(K: Any, most: int, limited_by: str) -> int:
    """A number of principal components."""
    if (K := count(K, "K", least=1)) > most:
        raise ValueError(f"K is {K}, but {limited_by} allows {most} components at most.")
    return K


def axes(U: ArrayLike, K: Any) -> Array:
    """The first K columns of U."""
    U = matrix(U, "U")
    return U[:, : components(K, U.shape[1], f"a U of shape {U.shape}")]


def gaussian(X: ArrayLike, mu: ArrayLike, sigma2: ArrayLike) -> tuple[Array, Array, Array]:
    """Rows, means, and variances or a covariance matrix. Named columns follow a named mu."""
    if hasattr(mu, "iloc") and hasattr(mu, "index"):  # a Series; a list's index is a method
        X = inOrderOf(namesAmong(mu.index), X)
    mu = vector(mu, "mu")
    return rowsFor(X, len(mu), "mu"), mu, spread(sigma2, len(mu))


def coordinates(Z: ArrayLike, K: int) -> Array:
    """Rows of K coordinates."""
    Z = matrix(Z, "Z", K)
    if Z.shape[1] != K:
        raise ValueError(f"Z has {Z.shape[1]} columns, but there are {K} components.")
    return Z


def centred(X: ArrayLike) -> Array:
    """Rows for pca, with a warning if nobody has subtracted their mean."""
    X = squarable(matrix(X))
    atMost(X.shape[1], MOST_AXES, "columns")
    means, squares = X.mean(axis=0) ** 2, np.einsum("ij,ij->j", X, X) / len(X)
    # A wide column can hide another's offset in the total, so each is also tested alone.
    alone = (means > FAR_OFF_CENTRE * squares) & (means > ROUNDED_MEAN * squares.max())
    if means.sum() > OFF_CENTRE * squares.sum() or (len(X) >= SURE_MEAN and alone.any()):
        warn(
            "X is not centred, so one component will point at its mean. "
            "Subtract the mean of each column first, or use fitPCA."
        )
    return X


def spread(sigma2: ArrayLike, n: int) -> Array:
    """Positive variances for n columns, or their symmetric covariance matrix."""
    found = numbers(sigma2, "sigma2")
    found = finite(found, "sigma2") if n > 1 and found.shape == (n, n) else vector(found, "sigma2")
    if len(found) != n:
        raise ValueError(f"mu has {n} entries but sigma2 has {len(found)}.")
    variances = found if found.ndim == 1 else found.diagonal()
    if len(flat := np.flatnonzero(variances <= 0)):
        raise ValueError(
            f"The variance of column {listed(flat.tolist())} is not positive, so it has no "
            "density. Leave out any column that never varies."
        )
    if found.ndim == 2:
        correlations = found / np.sqrt(variances) / np.sqrt(variances)[:, None]
        if not np.allclose(correlations, correlations.T, atol=1e-6):
            raise ValueError("A covariance matrix is symmetric, but sigma2 is not.")
        if np.linalg.eigvalsh(correlations)[0] < SINGULAR:
            raise ValueError(
                "The covariance matrix has no inverse: a column follows from the others, or there "
                "are no more rows than columns. Leave such columns out, or pass the variances."
            )
    return found


def exponents(logs: Array) -> Array:
    """Log densities whose densities a float can hold. A few far rows may round to 0."""
    if logs.max() > LOG_RANGE or np.mean(logs < -LOG_RANGE) > MOST_VANISHED:
        warn(
            "These densities are beyond the range of a float, so they come out as 0 or infinity "
            "and cannot be compared. Use logDensity, whose results selectThreshold takes too."
        )
    return logs


def densities(yval: ArrayLike, pval: ArrayLike) -> tuple[Array, Array]:
    """Labels with at least one anomaly, and a density or its logarithm for each."""
    p = finite(numbers(pval, "pval").squeeze(), "pval", allow_inf=True)
    y = vector(yval, "yval")
    if p.ndim > 1 or p.size != len(y):
        raise ValueError(f"yval has {len(y)} entries, but the shape of pval is {np.shape(pval)}.")
    if not np.isin(y, (0, 1)).all():
        raise ValueError("yval must hold 1 for an anomaly and 0 otherwise. It comes before pval.")
    if not y.any():
        raise ValueError("yval has no anomaly, so every threshold has an F1 of 0.")
    return y, p.ravel()


def ratingTable(Y: ArrayLike, R: ArrayLike) -> tuple[Array, Mask]:
    """Y with zeros where nothing is rated, whatever stood there, and R as a mask."""
    Y, R = table(numbers(Y, "Y"), "Y"), matrix(R, "R")
    if Y.shape != R.shape:
        raise ValueError(f"Y has the shape {Y.shape} but R has {R.shape}.")
    if np.count_nonzero(R != (rated := R > 0)):
        raise ValueError("R must hold 1 where there is a rating and 0 elsewhere. Y comes before R.")
    return finite(np.where(rated, Y, 0), "Y"), rated


def factors(params: ArrayLike, shape: tuple[int, ...], *sizes: Any) -> tuple[Array, Array]:
    """X and Theta, from their vector and the numbers of users, movies and features."""
    names = ("num_users", "num_movies", "num_features")
    users, movies, n = (count(size, name, 1) for size, name in zip(sizes, names, strict=True))
    if shape != (movies, users):
        raise ValueError(
            f"Y needs a row for each of {movies} movies and a column for each of {users} users, "
            f"but its shape is {shape}. num_users comes before num_movies."
        )
    if len(params := vector(params, "params")) != (movies + users) * n:
        raise ValueError(
            f"X and Theta have {(movies + users) * n} entries, but params has {len(params)}."
        )
    return params[: movies * n].reshape(movies, n), params[movies * n :].reshape(users, n)


def paired(users: Integers, items: Integers) -> tuple[Integers, ...]:
    """As many users as items, where a single one goes with all the others."""
    if len(users) != len(items) and 1 not in (len(users), len(items)):
        raise ValueError(f"There are {len(users)} users but {len(items)} items; they go in pairs.")
    return np.broadcast_arrays(users, items)
