"""The short table and the picture that open docs/speed.md, from the full tables below them."""

import re
from pathlib import Path
from statistics import geometric_mean

import matplotlib.pyplot as plt
import numpy as np

from mlcourse.plots.style import BLUE, INK, bookStyle

GOAL = 2
# Each section's function, and what it is timed against.
ALGORITHMS = {
    "logistic": ("fitLogistic", "the fastest of scikit-learn and glum"),
    "linear": ("fitLinear", "the faster of Ridge and LinearRegression"),
    "sweep": ("crossValidate", "LogisticRegressionCV"),
    "network": ("fitNetwork", "MLPClassifier"),
    "svm": ("svmTrain", "SVC"),
    "kmeans": ("fitKMeans, from one start", "KMeans, from the same start"),
    "search": ("fitKMeans, by default", "KMeans, with ten starts"),
    "pca": ("fitPCA", "PCA"),
    "ratings": ("fitRatings", "the course's dense method"),
    "loading": ("readData", "pandas.read_csv"),
}


def speedUps(page: str, section: str) -> list[float]:
    """Those in one table, except where no peer reached the result."""
    table = page.partition(f"<!-- {section} -->")[2].partition("<!-- end -->")[0]
    rows = [line for line in table.splitlines() if "*" not in line]
    return [float(ratio) for ratio in re.findall(r"\| ([\d.]+)× \|", "\n".join(rows))]


def summary(page: str) -> list[str]:
    """The lines of the short table."""
    lines = ["| Function | Against | Cases | Geometric mean | Lowest |", "|---|---|--:|--:|--:|"]
    for section, (name, peer) in ALGORITHMS.items():
        ratios = speedUps(page, section)
        figures = f"{len(ratios)} | {geometric_mean(ratios):.1f}× | {min(ratios):.1f}×"
        lines.append(f"| {name} | {peer} | {figures} |")
    return lines


def chart(page: str, path: Path) -> None:
    """A dot for every case, and a bar at each function's mean."""
    ax = bookStyle(plt.subplots(figsize=(8, 4.2), dpi=100, layout="constrained")[1])
    for row, section in enumerate(ALGORITHMS):
        ratios = speedUps(page, section)
        ax.plot(ratios, np.full(len(ratios), row), "o", color=BLUE, alpha=0.45, mew=0)
        ax.plot(geometric_mean(ratios), row, "|", color=INK, ms=16, mew=2)
    ax.axvline(1, color=INK, lw=1)
    ax.axvline(GOAL, color=INK, lw=1, ls="--")
    ax.set(xscale="log", xlabel="Times as fast as the peer")
    ticks = [0.2, 0.5, 1, 2, 5, 10, 20, 50]
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set_yticks(range(len(ALGORITHMS)), [name for name, _ in ALGORITHMS.values()])
    ax.invert_yaxis()
    ax.minorticks_off()
    plt.savefig(path)
