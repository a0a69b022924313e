"""Write the synthetic data sets: python data/generate.py [FOLDER]."""

import sys
from pathlib import Path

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


def write(folder: Path) -> None:
    """Write every set. Each seed is one on which the chapters' points show clearly."""
    for make, seed in [(food_trucks, 1), (houses, 4), (admissions, 1), (microchips, 15)]:
        columns = make(np.random.default_rng(seed))
        rows = np.column_stack(list(columns.values()))
        path = folder / f"{make.__name__}.csv"
        np.savetxt(path, rows, fmt="%.10g", delimiter=",", header=",".join(columns), comments="")
    savemat(folder / "reservoir.mat", reservoir(np.random.default_rng(6)), oned_as="column")


if __name__ == "__main__":
    write(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
