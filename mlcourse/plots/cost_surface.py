"""Pictures of a cost with two parameters, and of a descent's path across it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.plots.style import BLUE, INK, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Range = tuple[float, float]


def costGrid(cost: Callable[[Array], float], first: Range, second: Range) -> list[Array]:
    """Both parameters and the cost, on a grid over their ranges."""
    a, b = np.meshgrid(np.linspace(*first, 90), np.linspace(*second, 90))
    J = [cost(theta) for theta in np.column_stack([a.ravel(), b.ravel()])]
    return [a, b, np.reshape(J, a.shape)]


def plotContours(grid: list[Array], ax: "Axes", path: Array | None = None) -> None:
    """Contour lines of the cost, closer together near its minimum, and a path over them."""
    a, b, J = grid
    levels = J.min() + np.ptp(J) * np.geomspace(3e-4, 0.7, 9)
    ax.contour(a, b, J, levels, colors=BLUE, linewidths=0.8, alpha=0.7)
    ax.grid(False)
    if path is not None:
        ax.plot(*path.T, "o-", color=RED, ms=3, lw=1.2)
        ax.plot(*path[0], "s", color=INK, ms=6)
    ax.set(xlim=(a.min(), a.max()), ylim=(b.min(), b.max()))


def plotSurface(
    grid: list[Array], path: Array, heights: list[float], lowest: Array | None = None
) -> None:
    """The cost as a surface in space beside its contours, with the same path on both."""
    import matplotlib.pyplot as plt
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    figure = plt.figure(figsize=(8.6, 3.9), dpi=110, layout=ConstrainedLayoutEngine(wspace=0.12))
    space: Any = figure.add_subplot(121, projection="3d", computed_zorder=False)
    space.plot_surface(*grid, color="#cfe5f3", edgecolor=BLUE, lw=0.3, rcount=18, ccount=18,
                       shade=False, alpha=0.8)  # fmt: skip
    space.plot(*path.T, heights, "o-", color=RED, ms=3, lw=1.2)
    space.plot(*path[0], heights[0], "s", color=INK)
    space.set(xlabel=r"$\theta_0$", ylabel=r"$\theta_1$", zlabel="$J$", title=r"Cost $J(\theta)$")
    space.view_init(36, 138)  # from down the valley, so that the path is seen to descend
    space.locator_params(nbins=4, integer=True)
    flat = figure.add_subplot(122, xlabel=r"$\theta_0$", ylabel=r"$\theta_1$", title="From above")
    plotContours(grid, flat, path)
    if lowest is not None:
        flat.plot(*lowest, "*", color=INK, ms=11)
