"""Rows of two features with what a model made of them: a margin, clusters, a density, shadows."""

from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array
from mlcourse.plots.boundary import Surface, onGrid, window
from mlcourse.plots.regions import REGIONS
from mlcourse.plots.style import BLUE, INK, ORANGE, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CROWDED = 300  # rows, from which full-sized markers hide one another


def plotMargin(
    score: Surface, X: Array, y: ArrayLike, ax: "Axes", edges: bool = True, size: int = 120
) -> None:
    """Two classes, the boundary where the score is 0, and the edges where it is 1 and -1."""
    x1, x2, z = onGrid(score, window(X), size)
    ax.contourf(x1, x2, np.sign(z), [-2, 0, 2], colors=["white", "#e1eff8"])
    for level, style in [(0, "-"), (-1, "--"), (1, "--")] if edges else [(0, "-")]:
        if z.min() < level < z.max():
            width = 1 if level else 1.8
            ax.contour(x1, x2, z, [level], colors=BLUE, linestyles=style, linewidths=width)
    dot, y = 5 if len(X) < CROWDED else 3, np.ravel(y)
    ax.plot(*X[y == 1].T, "+", color=INK, ms=dot + 1, mew=dot / 4, label="y = 1")
    ax.plot(*X[y == 0].T, "o", color=INK, mfc=ORANGE, ms=dot - 1, mew=0.4, label="y = 0")
    ax.grid(False)


def plotClusters(X: Array, idx: ArrayLike, centroids: ArrayLike, ax: "Axes") -> None:
    """Each cluster in its own colour and marker. Several sets of centroids are drawn as paths."""
    path = np.array(centroids, ndmin=3)
    for k, (colour, marker) in zip(range(path.shape[1]), cycle(REGIONS)):
        ax.plot(*X[np.equal(idx, k)].T, marker, color=colour, ms=3.5, mew=0, alpha=0.7)
        ax.plot(*path[:, k].T, ".-", color=INK, lw=1, ms=4)
    ax.plot(*path[-1].T, "X", color=INK, mec="white", ms=11)
    ax.set_aspect("equal", "datalim")  # so that near looks near


def plotDensity(log_density: Surface, X: Array, level: float, ax: "Axes") -> None:
    """The rows over contours of their density, with rings on those whose log is below `level`."""
    x1, x2, z = onGrid(log_density, window(X), 150)
    ax.contour(
        x1, x2, z, z.max() - np.array([5, 4, 3, 2, 1]) ** 2 / 2, colors="0.8", linestyles="-"
    )
    if z.min() < level < z.max():
        ax.contour(x1, x2, z, [level], colors=RED, linestyles="--")
    ax.plot(*X.T, ".", color=BLUE, ms=4)
    ax.plot(*X[log_density(X) < level].T, "o", color=RED, mfc="none", ms=10)
    ax.grid(False)


def plotShadows(X: Array, shadows: Array, ax: "Axes") -> None:
    """Each row, joined to the point on a line that stands for it."""
    far = np.linalg.norm(shadows - shadows[0], axis=1).argmax()
    if (shadows[far] != shadows[0]).any():
        ax.axline(tuple(shadows[0]), tuple(shadows[far]), color=INK, ls="-", lw=0.7)
    ax.plot(*np.stack([X.T, shadows.T], axis=1), "-", color="0.7", lw=0.7)
    ax.plot(*X.T, "o", color=BLUE, ms=4, label="original")
    ax.plot(*shadows.T, "x", color=RED, ms=4, label="recovered")
    ax.set_aspect("equal")
