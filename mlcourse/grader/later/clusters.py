"""The parts of k-means."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Layout, Parts
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.later.conventions import Later, each, squaredDistances
from mlcourse.grader.probes import Formula, Probe, holdsIntegers
from mlcourse.grader.regression.conventions import column

SIZES = ((5, 2), (6, 2), (7, 3), (9, 4), (12, 3))
FAR_PROBE, FAR = 3, 1e9  # no number that stands in for infinity is so large
SETTLED = 10  # rounds; the probes stop changing within half as many


def nearest(X: Any, centroids: Any) -> Any:
    """Each row's nearest centroid."""
    return squaredDistances(X, centroids).argmin(axis=1)


def means(X: Array, idx: Any, K: int) -> Array:
    """Each cluster's mean, or zeros if it is empty."""
    return np.array([X[idx == k].sum(axis=0) / max(np.sum(idx == k), 1) for k in range(K)])


def gaps(p: Probe) -> Array:
    """Each row less each centroid."""
    return p.X[:, None] - p.centroids


def scattered(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Rows with no ties, whose first and last are not in cluster 0. Absolute distance errs."""
    K, unit = 3 + k // 3, FAR if k == FAR_PROBE else 1
    while True:
        X, centroids = rng.integers(0, 10, (m, n)), rng.integers(0, 10, (K, n))
        D, idx = np.sort(squaredDistances(X, centroids)), nearest(X, centroids)
        by_absolute = np.abs(X[:, None] - centroids).sum(axis=2).argmin(axis=1)
        telling = idx[0] and idx[-1] and len(set(idx)) == K and (by_absolute != idx).any()
        if telling and (D[:, 0] < D[:, 1]).all() and D.min() > 0:
            rows = X if holdsIntegers(k) else X * float(unit)
            return {
                "X": rows,
                "centroids": centroids * float(unit),
                "idx": idx,
                "K": K,
                "unit": unit,
            }


def without(row: int) -> Formula:
    """The assignment, with one row left in cluster 0."""
    return lambda p: np.where(np.arange(p.m) == row % p.m, 0, p.idx)


def asBytes(p: Probe) -> dict[str, Any]:
    """The same problem in pixels' own type."""
    return {name: (25 * getattr(p, name)).astype(np.uint8) for name in ("X", "centroids")}


def travelling(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A start that takes three to five rounds to settle, and never leaves a cluster empty."""
    while True:
        X = rng.normal(5, 2, (m + 8, n)).round(2)
        p = Probe(X=X, centroids=X[:3].copy(), K=3, max_iters=2 if k == 0 else SETTLED)
        steps = [rounds(p, count)[0] for count in (2, 3, 5, 6)]
        if not np.allclose(steps[0], steps[1]) and np.allclose(steps[2], steps[3]):
            return vars(p)


def rounds(p: Probe, count: int | None = None) -> tuple[Array, Any]:
    """The centroids after some rounds, and the clusters that they are the means of."""
    centroids = p.centroids
    for _ in range(count or p.max_iters):
        centroids = means(p.X, idx := nearest(p.X, centroids), p.K)
    return centroids, idx


class Histories(Later):
    """Some return the centroids of every round, and some choose the number of rounds."""

    def defaults(self, probe: Probe) -> dict[str, Any]:
        """Enough rounds."""
        return {"max_iters": SETTLED}

    def groupings(self, parts: Parts, *_: Any) -> Iterator[Parts]:
        """The last centroids of a history."""
        yield [part[-1] if part is not None and part.ndim == 3 else part for part in parts]


class Start(IntEnum):
    """What some starting centroids are like. Each name but the first is also a message's key."""

    fine = 1
    centroidShape = 2
    notRows = 3
    rowsRepeated = 4
    firstRows = 5


def describe(centroids: Array, p: Probe) -> Start:
    """The first thing that is wrong with some starting centroids."""
    if centroids.shape != (p.K, p.X.shape[1]):
        return Start.centroidShape
    if not (squaredDistances(centroids, p.X).min(axis=1) < 1e-9).all():
        return Start.notRows
    if len(np.unique(centroids, axis=0)) < p.K:
        return Start.rowsRepeated
    return Start.firstRows if nearest(centroids, p.X).max() < p.K else Start.fine


def nearlyAll(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """So many centroids that repeats are certain, and the first K rows never come by chance."""
    return {"X": rng.permutation(m * n).reshape(m, n) / 10, "K": m - 12}


FROM_ONE = "clustersFromOne"
EXERCISES = [
    Exercise(
        name="findClosestCentroids",
        signature="X centroids K?",
        make=scattered,
        reference=lambda p: p.idx,
        outputs={
            "result": each(
                lambda idx: idx + 1,
                {
                    "firstRowSkipped": without(0),
                    "lastRowSkipped": without(-1),
                    "twoColumns": lambda p: nearest(p.X[:, :2], p.centroids[:, :2]),
                    "absoluteDistance": lambda p: np.abs(gaps(p)).sum(axis=2).argmin(axis=1),
                    "summedFirst": lambda p: (gaps(p).sum(axis=2) ** 2).argmin(axis=1),
                    "distanceNotSquared": lambda p: gaps(p).sum(axis=2).argmin(axis=1),
                    "wrongAxis": lambda p: nearest(p.centroids, p.X),
                    "farthest": lambda p: squaredDistances(p.X, p.centroids).argmax(axis=1),
                    "centroidSkipped": lambda p: nearest(p.X, p.centroids[:-1]),
                },
            )
            | {
                "distanceReturned": [
                    lambda p, s=s: squaredDistances(p.X, p.centroids).min(axis=1) ** s
                    for s in (1, 0.5)
                ],
                "countsFromOne": lambda p: p.idx + 1,
            }
        },
        conventions=Later(),
        sizes=SIZES,
        aliases="findCentroids findClosetCentroids findCloseCenter",
        hint="clos.*cent|nearest|assign",
        readings=[(FROM_ONE, lambda p: p.idx + 1)],
        clues={"finiteInfinity": lambda p: {"X": p.X / p.unit, "centroids": p.centroids / p.unit}},
        stress={"bytesWrap": asBytes},
        surplus=True,
        positions=True,
        borrowed="nearestCentroids",
    ),
    Exercise(
        name="computeCentroids",
        signature="X idx K?",
        make=scattered,
        reference=lambda p: means(p.X, p.idx, p.K),
        outputs={
            "result": {
                "meanOfAll": [
                    lambda p: [p.X[p.idx == k].mean() for k in range(p.K)],
                    lambda p: [[p.X[p.idx == k].mean()] * p.X.shape[1] for k in range(p.K)],
                ],
                "dividedByAll": lambda p: np.eye(p.K)[p.idx].T @ p.X / p.m,
                "noMean": lambda p: np.eye(p.K)[p.idx].T @ p.X,
                "clustersShifted": [
                    lambda p: np.ma.masked_invalid(
                        np.vstack([means(p.X, p.idx, p.K)[1:], np.nan * p.X[0]])
                    )
                ],
                "meansTruncated": [
                    lambda p, kind=kind: means(p.X, p.idx, p.K).astype(kind or p.X.dtype)
                    for kind in (None, np.int64)
                ],
            }
        },
        conventions=Later(
            Layout(),
            Layout(note=FROM_ONE, forms={"idx": lambda idx: idx + 1}),
            Layout(note="columns", forms={"idx": column}),
            Layout(note=f"{FROM_ONE} columns", forms={"idx": lambda idx: column(idx + 1)}),
        ),
        sizes=SIZES,
        aliases="computeCentros computeCenter",
        hint="(compute|update|move).*cent",
        keeps_shape={"centroidLost": lambda p: {"K": p.K + 1}},
        stress={"emptyCluster": lambda p: {"K": p.K + 1, "idx": np.where(p.idx, p.idx + 1, 0)}},
        effect=lambda p, found: np.isfinite(found),  # its centroid may be anything but NaN
        strictly={"signature": "X idx K"},
    ),
    Exercise(
        name="kMeansInitCentroids",
        signature="X K",
        make=nearlyAll,
        reference=lambda p: Start.fine,
        outputs={"result": {kind.name: lambda p, kind=kind: kind for kind in list(Start)[1:]}},
        conventions=Later(),
        sizes=[(48 + k, 2) for k in range(12)],
        observe=describe,
        aliases="initCentroids randomCentroids chooseKRandomCentroids",
        hint="(init|rand).*cent",
        errors={"rowPastEnd": "IndexError: index {m} is out"},
    ),
    Exercise(
        name="runkMeans",
        signature="X centroids max_iters? K?",
        make=travelling,
        reference=rounds,
        outputs={
            "centroids": {
                "startReused": lambda p: rounds(p, 1)[0],
                "roundCount": [lambda p, d=d: rounds(p, p.max_iters + d)[0] for d in (-1, 1)],
            },
            "idx": {"countsFromOne": lambda p: rounds(p)[1] + 1},
        },
        conventions=Histories(),
        sizes=SIZES[:3],
        hint="kmeans(?!.*init)",
        optional="idx",
        surplus=True,
        readings=[
            ("", lambda p: (last := rounds(p)[0], nearest(p.X, last))),
            (FROM_ONE, lambda p: (rounds(p)[0], rounds(p)[1] + 1)),
            (FROM_ONE, lambda p: (last := rounds(p)[0], nearest(p.X, last) + 1)),
        ],
        strictly={"signature": "X centroids max_iters"},
        borrowed="fitKMeans",
    ),
]
