"""Write the synthetic data sets: python data/generate.py [FOLDER]."""

import sys
from pathlib import Path

import films
import messages
import numpy as np
from numpy.typing import NDArray
from scipy.io import savemat
from scipy.special import expit

Columns = dict[str, NDArray[np.floating]]


def food_trucks(rng: np.random.Generator) -> Columns:
    """Profit grows along a line with the city's size; most cities are small."""
    population = 5 + 17 * rng.beta(0.8, 2.8, 97)
    profit = -4 + 1.2 * population + rng.normal(0, 2.6, 97)
    return {"population": population.round(2), "profit": profit.round(2)}


def houses(rng: np.random.Generator) -> Columns:
    """Two features whose scales differ a thousandfold."""
    area = rng.lognormal(7.55, 0.36, 47)
    bedrooms = np.clip(1.7 + area / 1400 + rng.normal(0, 0.65, 47), 1, 5).round()
    price = 60_000 + 130 * area + 9000 * bedrooms + rng.normal(0, 50_000, 47)
    return {"area": area.round(), "bedrooms": bedrooms, "price": price.round(-2)}


def admissions(rng: np.random.Generator) -> Columns:
    """Two classes that overlap along a straight boundary."""
    exam1, exam2 = rng.uniform(30, 100, (2, 100)).round(1)
    admitted = rng.random(100) < expit(-22 + 0.19 * exam1 + 0.165 * exam2)
    return {"exam1": exam1, "exam2": exam2, "admitted": admitted * 1.0}


def microchips(rng: np.random.Generator) -> Columns:
    """Two classes that overlap along a tilted ellipse."""
    radius, angle = rng.uniform(0, 1, 118) ** 0.5, rng.uniform(0, 2 * np.pi, 118)
    along, across = 1.15 * radius * np.cos(angle), 0.9 * radius * np.sin(angle)
    test1, test2 = 0.1 + 0.8 * along + 0.6 * across, 0.15 - 0.6 * along + 0.8 * across
    passed = rng.random(118) < expit(7 * (0.5 - radius**2))
    return {"test1": test1.round(3), "test2": test2.round(3), "passed": passed * 1.0}


def reservoir(rng: np.random.Generator) -> Columns:
    """A curved relation, split into 12 training, 21 validation and 21 test rows."""
    parts = {}
    for suffix, m in [("", 12), ("val", 21), ("test", 21)]:
        level = rng.permutation(np.linspace(-45, 40, m)) + rng.uniform(-4, 4, m)
        flow = 7.5 * np.exp(level / 26) + rng.normal(0, 1.8, m) + 2
        parts["X" + suffix], parts["y" + suffix] = level.round(2), flow.round(2)
    return parts


def two_groups(rng: np.random.Generator) -> Columns:
    """Two classes with a wide gap between them, and in the last row one stray of class 1."""
    y = np.repeat([1.0, 0], [20, 30])
    along, across = rng.uniform(-1.7, 1.7, 50), (2 * y - 1) * rng.uniform(0.5, 1.3, 50)
    X = np.array([2.3, 3]) + np.outer(along, [0.8, -0.6]) + np.outer(across, [0.6, 0.8])
    return {"X": np.vstack([X, [0.3, 3.85]]).round(2), "y": np.append(y, 1)}


def waves(rng: np.random.Generator) -> Columns:
    """Two classes on either side of a wave, with an island of class 0."""
    X = rng.uniform([0, 0.3], [1, 1], (863, 2))
    above = X[:, 1] - 0.55 - 0.13 * np.sin(9 * X[:, 0])
    outside = np.hypot(X[:, 0] - 0.55, X[:, 1] - 0.82) - 0.11
    return {"X": X.round(3), "y": (np.minimum(above, outside) > rng.normal(0, 0.008, 863)) * 1.0}


def overlap(rng: np.random.Generator) -> Columns:
    """A curved and noisy boundary, with 211 training and 200 validation rows."""
    X = rng.normal(0, 0.25, (411, 2)).clip(-0.65, 0.65)
    y = (X[:, 1] + 0.17 * np.sin(7 * X[:, 0]) > rng.normal(0, 0.06, 411)) * 1.0
    return {"X": X[:211].round(3), "y": y[:211], "Xval": X[211:].round(3), "yval": y[211:]}


def three_groups(rng: np.random.Generator) -> Columns:
    """Three round clusters of 100 rows."""
    centres = np.repeat([[1.8, 5], [3.2, 1], [6.4, 3.4]], 100, axis=0)
    return {"X": rng.permutation(centres + rng.normal(0, 0.65, (300, 2))).round(2)}


def ellipse(rng: np.random.Generator) -> Columns:
    """Two features that rise together."""
    return {"X": rng.multivariate_normal([4, 6], [[1.8, 0.95], [0.95, 0.8]], 50).round(2)}


def servers(rng: np.random.Generator) -> Columns:
    """Throughput and latency rise together. Of 12 faults, 4 are odd only in their combination."""
    X = rng.multivariate_normal([15, 14], [[2, 1.5], [1.5, 1.7]], 595).round(2)
    angle = rng.uniform(0, 2 * np.pi, 8)
    far = rng.uniform(6, 9, (8, 1)) * np.column_stack([np.cos(angle), np.sin(angle)])
    crossed = np.array([[2, -1.9], [-1.8, 1.9], [1.4, -2.2], [-2.3, 1.3]])
    Xval = np.vstack([X[300:], np.array([15, 14]) + np.vstack([far, crossed])]).round(2)
    return {"X": X[:300], "Xval": Xval, "yval": np.repeat([0.0, 1], [295, 12])}


def servers_wide(rng: np.random.Generator) -> Columns:
    """Eleven independent measurements. In a fault, three of them are far out."""
    Z = rng.normal(size=(1100, 11))
    for row in Z[-10:]:
        row[rng.choice(11, 3, replace=False)] = rng.choice([-1, 1], 3) * rng.uniform(2.4, 4.2, 3)
    X = (rng.uniform(-10, 10, 11) + rng.uniform(4, 9, 11) * Z).round(2)
    return {"X": X[:1000], "Xval": X[1000:], "yval": np.repeat([0.0, 1], [90, 10])}


def write(folder: Path) -> None:
    """Write every set. Each seed is one on which the chapters' points show clearly."""
    for make, seed in [(food_trucks, 1), (houses, 4), (admissions, 1), (microchips, 15)]:
        columns = make(np.random.default_rng(seed))
        rows = np.column_stack(list(columns.values()))
        path = folder / f"{make.__name__}.csv"
        np.savetxt(path, rows, fmt="%.10g", delimiter=",", header=",".join(columns), comments="")
    seeds = {reservoir: 6, two_groups: 2, waves: 0, overlap: 0, three_groups: 0, ellipse: 1}
    for make, seed in (seeds | {servers: 0, servers_wide: 0}).items():
        matrices = make(np.random.default_rng(seed))
        savemat(folder / f"{make.__name__}.mat", matrices, oned_as="column", do_compression=True)
    films.write(folder)
    messages.write(folder)


if __name__ == "__main__":
    write(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
